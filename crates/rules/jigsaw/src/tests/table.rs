use glam::{IVec2, ivec2};
use lyon::algorithms::aabb::bounding_box;
use puzzle::{Level, Outcome, Rng, Rules, SearchOptions, Verdict};

use crate::{Figures, Jigsaw, Layout, Move, Picker, Piece, Pose, State, Style, TRAYS};

fn any_layout(rng: &mut Rng) -> Layout {
    Layout {
        picture: "fig".into(),
        rows: rng.between(1, 7) as i64,
        cols: rng.between(2, 7) as i64,
        style: Style::all().nth(rng.below(2)).unwrap(),
        seed: rng.next_u64(),
        rotation: rng.percent(50),
        size: Some([0; 2].map(|_| rng.between(300, 2000) as u32)),
        landscape: rng.percent(50),
    }
}

fn plain(cols: i64, rows: i64) -> State {
    State::new(&Layout { rows, cols, ..Layout::default() }, Figures::default())
}

/// Carries `piece` to `miss` from where it would fit `other`.
fn toward(state: &State, piece: Piece, other: Piece, miss: IVec2) -> Move {
    Move::Carry {
        pieces: vec![piece],
        by: state.group(other).pose.at - state.group(piece).pose.at + miss,
    }
}

fn any_move(state: &State, rng: &mut Rng) -> Move {
    let count = state.geometry().pieces() as usize;
    let piece = rng.below(count) as Piece;
    match rng.below(20) {
        0 => Move::Restart,
        1..4 => Move::Spread {
            pieces: (0..rng.between(1, 3)).map(|_| rng.below(count) as Piece).collect(),
            tray: rng.below(TRAYS) / 3,
            landscape: rng.percent(50),
        },
        4..9 => Move::Turn(piece),
        _ => toward(state, piece, (piece + 1) % count as Piece, ivec2(rng.below(300) as i32, 0)),
    }
}

fn table(state: &State) -> Vec<(Pose, Vec<Piece>)> {
    state.groups().map(|group| (group.pose, group.pieces.clone())).collect()
}

/// Whether any two groups' outlines have bounding boxes that overlap, or one lies on the board.
fn is_cluttered(state: &State, layout: &Layout, moved: &[Piece]) -> bool {
    let cut = layout.cut();
    let bounds = |piece: Piece| {
        let outline = bounding_box(&cut.outline(piece));
        let middle = (cut.place(piece).as_vec2() + 0.5) * cut.cell();
        let turn = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
            [usize::from(state.group(piece).pose.turn)];
        let [a, b] = [outline.min, outline.max].map(|at| {
            state.center(piece) + turn.rotate((glam::vec2(at.x, at.y) - middle).as_ivec2())
        });
        [a.min(b), a.max(b)]
    };
    let overlap = |[a, b]: [[IVec2; 2]; 2]| a[0].cmplt(b[1]).all() && b[0].cmplt(a[1]).all();
    let board = [-state.geometry().board() / 2, state.geometry().board() / 2];
    moved.iter().any(|&piece| {
        let mut others =
            (0..cut.pieces()).filter(|&other| state.leader(other) != state.leader(piece));
        overlap([bounds(piece), board])
            || others.any(|other| overlap([bounds(piece), bounds(other)]))
    })
}

#[test]
fn pieces_start_clear_of_each_other_and_of_the_board_and_are_spread_so() {
    for seed in 0..100 {
        let rng = &mut Rng::new(seed);
        let layout = any_layout(rng);
        let mut state = State::new(&layout, Figures::default());
        assert!(
            !is_cluttered(&state, &layout, &Vec::from_iter(0..state.geometry().pieces())),
            "seed {seed}"
        );
        (0..12).for_each(|_| _ = state.play(&any_move(&state, rng), &mut ()));
        let pieces: Vec<_> =
            state.groups().map(|group| group.pieces[0]).filter(|_| rng.percent(60)).collect();
        let all: Vec<_> =
            pieces.iter().flat_map(|&piece| state.group(piece).pieces.clone()).collect();
        _ = state.play(&Move::Spread { pieces, tray: rng.below(2), landscape: true }, &mut ());
        assert!(!is_cluttered(&state, &layout, &all), "seed {seed}");
    }
}

#[test]
fn only_true_neighbours_that_are_near_enough_join() {
    let mut state = plain(3, 2);
    let mut play = |piece, other, miss| {
        state.play(&toward(&state, piece, other, miss), &mut ()).unwrap();
        state.joins_left()
    };
    assert_eq!(play(1, 0, ivec2(200, 170)), 5, "too far");
    assert_eq!(play(5, 3, IVec2::ZERO), 5, "not neighbours");
    assert_eq!(play(4, 3, ivec2(180, -180)), 3, "it bridges two");
    assert_eq!(play(1, 0, IVec2::ZERO), 2);
    let before = state.group(4).pose;
    state.play(&toward(&state, 0, 4, ivec2(9, 9)), &mut ()).unwrap();
    assert_eq!(
        (state.group(0).pose, state.group(0).pieces.len(), state.percent_done()),
        (before, 5, 80)
    );
}

#[test]
fn a_turned_piece_joins_only_once_it_lies_the_same_way() {
    let layout = Layout { rows: 1, cols: 2, rotation: true, ..Layout::default() };
    let starts =
        (0..).map(|seed| State::new(&Layout { seed, ..layout.clone() }, Figures::default()));
    let mut state = starts
        .into_iter()
        .find(|state| [0, 1].map(|piece| state.group(piece).pose.turn) == [1, 3])
        .unwrap();
    let by = state.geometry().center(1, state.group(0).pose) - state.center(1);
    for play in [Move::Carry { pieces: vec![1], by }, Move::Turn(1), Move::Turn(1)] {
        assert_eq!(Jigsaw::outcome(&state), Outcome::Playing);
        state.play(&play, &mut ()).unwrap();
    }
    assert_eq!(Jigsaw::outcome(&state), Outcome::Won);
}

#[test]
fn undo_returns_each_former_table_and_a_refused_move_changes_nothing() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let (mut state, mut former) =
            (State::new(&any_layout(rng), Figures::default()), Vec::new());
        for _ in 0..60 {
            let (before, play) = (state.clone(), any_move(&state, rng));
            assert_eq!(play.to_string().parse(), Ok(play.clone()));
            match state.play(&play, &mut ()) {
                Ok(()) => former.push(table(&before)),
                Err(_) => assert_eq!(state, before),
            }
            assert_eq!(state.groups().count(), state.joins_left() + 1);
        }
        while let Some(before) = former.pop() {
            state.play(&Move::Undo, &mut ()).unwrap();
            assert_eq!(table(&state), before, "seed {seed}");
        }
        assert!(state.play(&Move::Undo, &mut ()).is_err());
    }
}

#[test]
fn the_solver_finishes_any_table_and_levels_read_back() {
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let level = Level::<Jigsaw> {
            id: "a".into(),
            layout: any_layout(rng),
            solution: None,
            losing: None,
        };
        assert_eq!(Level::<Jigsaw>::read(&level.write()).unwrap().layout, level.layout);
        let mut state = level.start();
        (0..20).for_each(|_| _ = state.play(&any_move(&state, rng), &mut ()));
        let Some(Verdict::Solved(line)) =
            Jigsaw::search(&state, SearchOptions::DEFAULT).run(10_000)
        else {
            panic!("seed {seed}")
        };
        line.iter().for_each(|play| state.play(play, &mut ()).unwrap());
        assert_eq!(state.joins_left(), 0);
    }
}

#[test]
fn picking_follows_the_outline_and_looks_at_few_pieces() {
    let layout = Layout { rows: 100, cols: 100, rotation: true, ..Layout::default() };
    let (state, cut) = (State::new(&layout, Figures::default()), layout.cut());
    let picker = Picker::new(&state);
    for piece in (0..10_000).step_by(37) {
        let (center, turn) = (state.center(piece), usize::from(state.group(piece).pose.turn));
        assert!(picker.near(center).count() <= 9 && picker.under(&state, &cut, center).eq([piece]));
        for (side, edge) in cut.edges(piece).into_iter().enumerate() {
            let out = IVec2::from(crate::SIDES[(side + turn) % 4]);
            let holds =
                |distance: i32| picker.under(&state, &cut, center + out * distance).eq([piece]);
            let is_tab = edge.map(|edge| edge.is_tab);
            assert_eq!(
                [holds(512 - 150), holds(512 + 150)],
                [is_tab != Some(false), is_tab == Some(true)]
            );
        }
    }
}

#[test]
fn each_fault_is_named() {
    let fault = |text: &str| Level::<Jigsaw>::read(text).unwrap_err().in_file("f");
    assert_eq!(fault(r#"{"picture": "a", "rows": 0, "cols": 3}"#), "f: rows: 0 is less than 1");
    assert!(fault(r#"{"picture": "a", "rows": 200, "cols": 101}"#).contains("20,000 pieces"));
    assert!(
        fault(r#"{"picture": "a", "rows": 2, "cols": 2, "style": "wavy"}"#)
            .contains("the styles are classic, square")
    );
    assert!(fault(r#"{"picture": "own:../a", "rows": 2, "cols": 2}"#).starts_with("f: picture:"));
    assert!(
        fault(r#"{"picture": "a", "rows": 2, "cols": 2, "size": [0, 5]}"#)
            .contains("longer than wide")
    );
}
