use puzzle::{Outcome, Refusal, Rng};

use super::{layout, plain_drags, play, random_layout, start, two_bars};
use crate::{BOOSTERS, BoosterId, Cell, Drag, Move};

#[test]
fn exactly_the_drags_that_fit_at_every_step_are_legal() {
    for seed in 0..300 {
        let state = start(&random_layout(seed));
        let (legal, beyond) = (plain_drags(&state), state.size() + Cell::new(1, 1));
        for (from, to) in
            beyond.all_within().flat_map(|from| beyond.all_within().map(move |to| (from, to)))
        {
            let (drag, mut tried) = (Move::Drag(Drag { from, to }), state.clone());
            let accepted = tried.play(&drag, &mut ()).is_ok();
            assert_eq!(
                (accepted, tried != state),
                (legal.contains(&drag), accepted),
                "seed {seed}: {drag}"
            );
        }
    }
}

#[test]
fn pieces_count_by_identity_and_the_zero_piece_may_move() {
    let mut state = start(&two_bars());
    play(&mut state, "0,0>0,2 2,3>0,1").unwrap();
    assert_eq!(state.outcome(), Outcome::Playing, "the halves are swapped");
    play(&mut state, "0,2>0,0").unwrap();
    assert_eq!(state.outcome(), Outcome::Won);
}

#[test]
fn a_complete_picture_frees_its_cells_and_undo_brings_it_back() {
    let pictures: [&[_]; 2] =
        [&[(1, (0, 0), (1, 0)), (1, (1, 0), (3, 0))], &[(1, (0, 0), (0, 0)), (1, (1, 0), (4, 0))]];
    let mut state = start(&layout((5, 2), &[], &pictures));
    let before = state.clone();
    assert_eq!(play(&mut state, "4,0>1,0"), Err(Refusal("the piece cannot get there")));
    play(&mut state, "3,0>2,0 undo").unwrap();
    assert_eq!(state, before);
    play(&mut state, "3,0>2,0 4,0>1,0").unwrap();
    assert_eq!(state.outcome(), Outcome::Won);
}

#[test]
fn a_win_on_the_last_instant_counts() {
    let mut state = start(&two_bars());
    state.advance(3600);
    let mut late = state.clone();
    late.advance(3601);
    assert_eq!((state.countdown().seconds(), late.outcome()), (0, Outcome::Lost));
    play(&mut state, "2,3>0,1").unwrap();
    state.advance(9999);
    assert_eq!(state.outcome(), Outcome::Won);
}

#[test]
fn time_freeze_stops_the_clock_for_ten_seconds_and_is_refused_while_active() {
    let mut state = start(&crate::Layout { freeze_booster_count: 3, ..two_bars() });
    play(&mut state, "freeze").unwrap();
    state.advance(599);
    assert_eq!(play(&mut state, "freeze"), Err(Refusal("time is frozen already")));
    state.advance(660);
    assert_eq!((state.countdown().seconds(), state.uses(BoosterId(0))), (59, 2));
    play(&mut state, "freeze 2,3>0,1").unwrap();
    assert_eq!(state.countdown().frozen_ticks, 0, "the frost goes when the level ends");
}

#[test]
fn the_grid_grows_by_a_row_and_a_column_in_turn_and_undo_refunds_nothing() {
    let mut state = start(&crate::Layout { grid_expander_booster_count: 3, ..two_bars() });
    let before = state.clone();
    play(&mut state, "expand 2,3>2,4 expand 2,4>3,4").unwrap();
    assert_eq!(state.size(), Cell::new(5, 5));
    state.advance(600);
    play(&mut state, "undo undo undo undo").unwrap();
    assert_eq!((state.size(), state.heads()), (before.size(), before.heads()));
    assert_eq!(
        (state.countdown().seconds(), state.uses(BoosterId(3)), state.can_undo()),
        (50, 1, false)
    );
    play(&mut state, "expand").unwrap();
    assert_eq!((state.size(), play(&mut state, "expand").is_err()), (Cell::new(4, 5), true));

    let tallest = start(&crate::Layout { rows: 256, ..two_bars() });
    assert_eq!(tallest.refusal(BoosterId(3)), Some(Refusal("the grid can grow no larger")));
}

#[test]
fn a_shuffle_changes_the_board_completes_nothing_and_is_one_undo() {
    let (shuffle, mut refused) = (BoosterId(2), 0);
    for seed in 0..1000 {
        let before = start(&random_layout(seed));
        let mut state = before.clone();
        let written =
            Move::Boost(shuffle, BOOSTERS[2].plan(&state, &mut Rng::new(seed))).to_string();
        if play(&mut state, &written).is_err() {
            assert!(state == before && state.refusal(shuffle).is_some(), "seed {seed}");
            refused += 1;
            continue;
        }
        assert!(state.heads() != before.heads() && state.heads().iter().all(Option::is_some));
        play(&mut state, "undo").unwrap();
        assert_eq!((&state.position, state.uses(shuffle)), (&before.position, 0));
    }
    assert!((1..200).contains(&refused));
    assert_eq!(
        play(&mut start(&two_bars()), "shuffle:2,3>0,1"),
        Err(Refusal("a shuffle may not complete a picture"))
    );
}
