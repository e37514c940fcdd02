use puzzle::{Outcome, Rng};

use super::{play, small_layout, start};
use crate::{Board, Move, Pushes, State, Tile, Way, walk};

fn after(rows: &[&str], moves: &str) -> Result<Outcome, &'static str> {
    let mut state = start(rows);
    play(&mut state, moves).map(|()| state.board().outcome()).map_err(|refusal| refusal.0)
}

#[test]
fn a_level_with_a_hole_a_keycode_and_a_door_is_won_in_that_order() {
    let rows = ["#####E#", "#@$o k#", "#### T#", "#######"];
    assert_eq!(after(&rows, "Rrrrduu"), Ok(Outcome::Won));
    assert_eq!(after(&rows, "Rrrru"), Err("the door is locked"));
    assert_eq!(
        after(&rows, "Rrrdruu"),
        Err("the door is locked"),
        "the terminal came before the keycode"
    );
}

#[test]
fn walls_edges_holes_and_other_things_block() {
    for row in ["@#.$", "@o.$", "@$$..", "@$k.", "@$T.", "@$ET.", "@$#."] {
        assert!(after(&[row], "r").is_err(), "{row}");
    }
    assert!(["l", "u", "d", "rrr"].into_iter().all(|moves| after(&["@$ ."], moves).is_err()));
}

#[test]
fn a_key_box_in_a_hole_loses_and_that_can_be_undone() {
    assert_eq!(
        ["r", "rz"].map(|moves| after(&["@%o$."], moves)),
        [Ok(Outcome::Lost), Ok(Outcome::Playing)]
    );
    assert_eq!(after(&["@%."], "r"), Ok(Outcome::Won));
}

#[test]
fn fragile_floor_bears_a_box_and_falls_behind_the_player() {
    assert_eq!(after(&["@$~  ."], "rrl"), Ok(Outcome::Playing));
    assert_eq!(after(&["@$~  ."], "rrrl"), Err("a hole is in the way"));
}

#[test]
fn the_door_stays_unlocked_and_goals_alone_do_not_win() {
    assert_eq!(after(&["ET@$. "], "r"), Ok(Outcome::Playing));
    assert_eq!(after(&["ET@$. "], "rllrrrllll"), Ok(Outcome::Won));
    assert_eq!(after(&["ET@$. "], "ll"), Err("the door is locked"));
}

#[test]
fn undo_and_redo_restore_everything_through_every_mechanic_and_restarts() {
    for seed in 0..1500 {
        let rng = &mut Rng::new(seed);
        let mut state = State::new(Board::new(&small_layout(rng)));
        let look = |state: &State| (state.board().clone(), state.moves(), state.pushes());
        let mut history = vec![look(&state)];
        for _ in 0..60 {
            let step = Move::Step { way: Way::ALL[rng.below(4)], pushes: false };
            let (before, lost) = (state.clone(), state.board().outcome() != Outcome::Playing);
            match state.play(if lost || rng.percent(4) { Move::Restart } else { step }, &mut ()) {
                Ok(()) => history.push(look(&state)),
                Err(_) => assert_eq!(state, before),
            }
        }
        for (play, expected) in history
            .iter()
            .rev()
            .skip(1)
            .map(|look| (Move::Undo, look))
            .chain(history[1..].iter().map(|look| (Move::Redo, look)))
        {
            state.play(play, &mut ()).unwrap();
            assert_eq!(look(&state), *expected, "seed {seed}");
        }
        assert!(!state.can_redo());
    }
}

#[test]
fn a_walk_spares_fragile_floor_and_a_planned_push_moves_only_its_box() {
    assert_eq!(walk(start(&["@~ *", "   #"]).board(), 2).unwrap().len(), 4);
    assert_eq!(walk(start(&["@~ *"]).board(), 2).unwrap().len(), 2);
    for seed in 0..1500 {
        let board = Board::new(&small_layout(&mut Rng::new(seed)));
        for pushes in board
            .cells()
            .filter(|&cell| board.cargo(cell).is_some())
            .map(|cell| Pushes::of(&board, cell))
        {
            for place in pushes.places() {
                let mut moved = board.clone();
                pushes
                    .to(place)
                    .unwrap()
                    .into_iter()
                    .for_each(|way| moved.apply(moved.try_step(way).unwrap()));
                assert!(
                    moved.outcome() != Outcome::Lost
                        && (moved.cargo(place).is_some() || moved.tile(place) == Tile::Filled)
                );
                assert!(board.cells().all(|cell| [place, pushes.start()].contains(&cell)
                    || moved.cargo(cell) == board.cargo(cell)));
            }
        }
    }
}
