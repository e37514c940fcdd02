use std::collections::{BTreeSet, VecDeque};

use puzzle::{
    Effort, Generate, Level, Order, Outcome, Rng, Rules, SearchOptions, Timed, Verdict, line,
};

use super::{layout, plain_drags, random_layout, start};
use crate::{Layout, Move, Picture, Settings, State, needs_detour};

/// The fewest drags that win, by plain breadth-first search.
fn brute_force(start: &State) -> Option<usize> {
    let (mut seen, mut queue) = (BTreeSet::new(), VecDeque::from([(start.clone(), 0)]));
    while let Some((state, drags)) = queue.pop_front() {
        if state.outcome() == Outcome::Won {
            return Some(drags);
        }
        for drag in plain_drags(&state) {
            let mut next = state.clone();
            next.play(&drag, &mut ()).unwrap();
            if seen.insert(next.heads().to_vec()) {
                queue.push_back((next, drags + 1));
            }
        }
    }
    None
}

/// Whether some line wins in which no piece is dragged twice.
fn wins_straight(start: &State, state: &State) -> bool {
    let is_fresh = |drag: &Move| matches!(drag, Move::Drag(drag) if start.piece_with_head(drag.from) == state.piece_with_head(drag.from));
    state.outcome() == Outcome::Won
        || plain_drags(state).iter().filter(|drag| is_fresh(drag)).any(|drag| {
            let mut next = state.clone();
            next.play(drag, &mut ()).unwrap();
            wins_straight(start, &next)
        })
}

/// The length of the winning line, which is checked.
fn length(state: &State, verdict: Verdict<Move>) -> Option<usize> {
    let Verdict::Solved(moves) = verdict else {
        assert_eq!(verdict, Verdict::Unsolvable);
        return None;
    };
    let moves: Vec<_> = moves.into_iter().map(Timed::at_rest).collect();
    assert_eq!(line::outcome::<Picture>(state.clone(), &moves), Ok(Outcome::Won));
    Some(moves.len())
}

fn solve(state: &State, optimal: bool) -> Option<usize> {
    let mut search = Picture::search(state, SearchOptions { optimal, ..SearchOptions::DEFAULT });
    length(state, std::iter::repeat_with(|| search.run(1)).flatten().next().unwrap())
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let (mut unsolvable, mut detours) = (0, 0);
    for seed in 0..600 {
        let state = start(&random_layout(seed));
        let fewest = brute_force(&state);
        assert_eq!(
            (solve(&state, true), solve(&state, false).is_some()),
            (fewest, fewest.is_some()),
            "seed {seed}"
        );
        assert_eq!(needs_detour(&state), !wins_straight(&state, &state), "seed {seed}");
        unsolvable += usize::from(fewest.is_none());
        detours += usize::from(fewest.is_some() && needs_detour(&state));
    }
    assert!(unsolvable > 50 && detours > 20, "{unsolvable} unsolvable, {detours} with detours");
}

#[test]
fn a_grid_too_large_for_128_bits_gives_the_same_answers() {
    for seed in 0..100 {
        let small = random_layout(seed);
        let mut wide = Layout { cols: 70, rows: 5, ..small.clone() };
        wide.obstacles.extend(
            wide.size()
                .all_within()
                .filter(|cell| !cell.is_within(small.size()))
                .map(crate::Point::from),
        );
        assert_eq!(solve(&start(&wide), true), solve(&start(&small), true), "seed {seed}");
    }
    let largest = layout((256, 256), &[], &[&[(0, (0, 0), (254, 254)), (0, (0, 1), (0, 0))]]);
    assert_eq!(solve(&start(&largest), false), Some(1));
}

#[test]
fn the_way_back_is_a_win_that_needs_no_search() {
    for seed in 0..2000 {
        let (mut state, rng) = (start(&random_layout(seed)), &mut Rng::new(seed));
        let Some(Verdict::Solved(solution)) =
            Picture::search(&state, SearchOptions::DEFAULT).run(u64::MAX)
        else {
            continue;
        };
        for _ in 0..30 {
            let boost = |number: usize, rng: &mut Rng| {
                Move::Boost(crate::BoosterId(number), crate::BOOSTERS[number].plan(&state, rng))
            };
            let moves =
                [plain_drags(&state), vec![Move::Undo, boost(2, rng), boost(3, rng)]].concat();
            if state.outcome() == Outcome::Playing {
                _ = state.play(rng.pick(&moves).unwrap(), &mut ());
            }
        }
        let mut shortener = crate::solver::Shortener::new(
            state.position.clone(),
            state.way_back_and(&solution).unwrap(),
        );
        let slides =
            std::iter::repeat_with(|| shortener.step(&state.board)).flatten().next().unwrap();
        let moves = crate::solver::written(&state.board, state.position.clone(), &slides);
        assert!(length(&state, Verdict::Solved(moves)).unwrap() <= 30);
    }
}

#[test]
fn effort_follows_the_power_of_0_55() {
    for index in 0..500 {
        let exact = 1000.0 * (index as f64 / 500.0).powf(0.55);
        assert!((f64::from(Picture::effort(index, 500).0) - exact).abs() < 0.6, "{index}");
    }
}

#[test]
fn generated_levels_follow_their_settings() {
    let mut locks = 0;
    for serial in 0..20 {
        let order = Order { seed: 5, serial, effort: Effort::FULL };
        let text = Picture::generate(&Settings::default(), order).unwrap().text;
        assert_eq!(text, Picture::generate(&Settings::default(), order).unwrap().text);
        let level = Level::<Picture>::read(&text).unwrap();
        let Layout { cols, rows, obstacles, blocks, time_limit, .. } = level.layout;
        assert!((cols, rows, blocks.len()) == (8, 10, 5) && (17..=22).contains(&obstacles.len()));
        assert!(time_limit as usize >= 6 * level.solution.unwrap().split(' ').count());
        for block in blocks {
            let locked = block.piece_datas.iter().filter(|piece| piece.move_axis != 0).count();
            assert!(locked <= 1);
            locks += locked;
        }
    }
    assert!(locks > 10);
}

#[test]
fn a_picture_of_many_pieces_on_an_open_grid_is_no_trouble() {
    for side in [5, 7] {
        let single = |i: i16| (4, (i % side, i / side), (2 * (i % side), 2 * (i / side)));
        let pieces: Vec<_> = (0..side * side).map(single).collect();
        let mut level = layout((2 * i64::from(side) + 2, 2 * i64::from(side) + 2), &[], &[&pieces]);
        level.blocks[0].block_size = crate::Cell::new(side, side).into();
        let state = start(&level);
        let verdict = Picture::search(&state, SearchOptions::DEFAULT).run(100_000).unwrap();
        assert_eq!(length(&state, verdict), Some(pieces.len() - 1));
    }
}
