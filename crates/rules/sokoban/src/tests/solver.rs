use std::collections::{HashSet, VecDeque};

use puzzle::{Outcome, Rng, SearchOptions, Verdict};

use super::{layout, small_layout};
use crate::{Board, Layout, Move, Way, dead_boxes, solver};

/// The fewest pushes, by trying every step from every board. `None` if that is too much to try.
fn brute_force(board: &Board) -> Option<Option<usize>> {
    let (mut waiting, mut seen) = (VecDeque::from([(board.clone(), 0)]), HashSet::new());
    while let Some((board, pushes)) = waiting.pop_front() {
        match board.outcome() {
            Outcome::Won => return Some(Some(pushes)),
            _ if seen.len() > 6000 => return None,
            Outcome::Playing if seen.insert(board.clone()) => {}
            _ => continue,
        }
        for step in Way::ALL.into_iter().filter_map(|way| board.try_step(way).ok()) {
            let mut next = board.clone();
            next.apply(step);
            if step.pushed.is_some() {
                waiting.push_back((next, pushes + 1))
            } else {
                waiting.push_front((next, pushes))
            }
        }
    }
    Some(None)
}

/// The pushes of the solver's line, once it has been seen to win. `None` for a proof that none does.
fn solved(board: &Board, optimal: bool) -> Option<usize> {
    let line = match solver::search(board, SearchOptions { optimal, ..SearchOptions::DEFAULT })
        .run(u64::MAX)
        .unwrap()
    {
        Verdict::Solved(line) => line,
        verdict => return (verdict != Verdict::Unsolvable).then(|| panic!("it gave up")),
    };
    let (mut board, mut pushes) = (board.clone(), 0);
    for play in line {
        let Move::Step { way, .. } = play else { panic!("{play} is no step") };
        assert_eq!(board.outcome(), Outcome::Playing);
        let step = board.try_step(way).unwrap();
        assert_eq!(Move::from(step), play);
        board.apply(step);
        pushes += usize::from(step.pushed.is_some());
    }
    assert_eq!(board.outcome(), Outcome::Won);
    Some(pushes)
}

/// Returns whether it can be won, if brute force can tell.
fn compare(board: &Board, seed: u64) -> Option<bool> {
    let fewest = brute_force(board)?;
    assert_eq!(
        (solved(board, true), solved(board, false).is_some()),
        (fewest, fewest.is_some()),
        "seed {seed}"
    );
    assert!(
        fewest.is_none() || dead_boxes(board).is_empty(),
        "seed {seed}: a winnable position has a dead box"
    );
    Some(fewest.is_some())
}

fn wander(board: &mut Board, steps: usize, rng: &mut Rng) {
    for _ in 0..steps {
        if let Some(step) = board
            .try_step(Way::ALL[rng.below(4)])
            .ok()
            .filter(|_| board.outcome() == Outcome::Playing)
        {
            board.apply(step);
        }
    }
}

fn compare_on_random_maps(seeds: std::ops::Range<u64>) {
    // Lost and won, without a door and with one.
    let mut tally = [[0; 2]; 2];
    for seed in seeds.clone() {
        let rng = &mut Rng::new(seed);
        let mut board = Board::new(&small_layout(rng));
        wander(&mut board, rng.below(3) * rng.below(12), rng);
        compare(&board, seed)
            .into_iter()
            .for_each(|is_won| tally[usize::from(board.has_door())][usize::from(is_won)] += 1);
    }
    assert!(
        tally.as_flattened().iter().all(|&count| count * 50 > seeds.end - seeds.start),
        "{tally:?}"
    );
}

#[test]
fn the_solver_agrees_with_brute_force_under_every_mechanic() {
    compare_on_random_maps(0..8000);
}

#[test]
#[ignore = "a soak"]
fn the_solver_agrees_with_brute_force_on_many_more_maps() {
    compare_on_random_maps(8000..300_000);
}

/// Random maps are seldom tight enough for corrals to matter. Generated ones are.
#[test]
fn pruning_never_calls_a_winnable_position_of_a_tight_room_lost() {
    use puzzle::{Effort, Generate, Order, Ramp};
    let settings = crate::Settings {
        width: Ramp(5, 5),
        height: Ramp(5, 5),
        boxes: Ramp(3, 4),
        wall_percent: Ramp(12, 24),
        pushes: Ramp(8, 12),
    };
    let mut tally = [0; 2];
    for seed in 0..250 {
        let (rng, order) =
            (&mut Rng::new(seed), Order { seed, serial: 0, effort: Effort(seed as u32 * 4) });
        let Some(proven) = crate::Sokoban::attempt(&settings, order, rng) else { continue };
        let mut board = Board::new(&proven.layout);
        for play in proven.solution.iter().take(rng.below(proven.solution.len())) {
            let Move::Step { way, .. } = *play else { continue };
            board.apply(board.try_step(way).unwrap());
        }
        for _ in 0..4 {
            compare(&board, seed).into_iter().for_each(|is_won| tally[usize::from(is_won)] += 1);
            wander(&mut board, 5, rng);
        }
    }
    assert!(tally.iter().all(|&count| count > 150), "{tally:?}");
}

#[test]
fn moving_a_box_that_no_goal_needs_does_not_raise_the_bound() {
    let rows =
        ["##E######", "#  ###k #", "#k     $#", "#  # #$ #", "## # #@##", "## $ $T##", "##  #k###"];
    assert_eq!(solved(&Board::new(&layout(&rows)), true), Some(15));
}

#[test]
fn boxes_that_no_goal_needs_are_not_dead() {
    let dead = |rows: &[&str]| dead_boxes(&Board::new(&layout(rows)));
    assert_eq!(
        [dead(&["$ @ .", "     "]), dead(&["$@$ .", "     "]), dead(&["$ @TE", "     "])],
        [vec![0], vec![], vec![]]
    );
}

#[test]
fn wide_tall_and_huge_maps_are_solved_and_memory_is_a_limit() {
    let room = |width: usize, height: usize| {
        let mut rows = vec![" ".repeat(width); height];
        rows[1].replace_range(1..3, "@$");
        rows[height - 2].replace_range(width - 2..width - 1, ".");
        Board::new(&Layout { rows, ..Layout::default() })
    };
    for (width, height) in [(62, 4), (63, 4), (130, 5), (5, 200), (256, 256)] {
        assert_eq!(solved(&room(width, height), true), Some(width + height - 7));
    }
    let options = SearchOptions { memory_bytes: 2000, optimal: true };
    assert_eq!(solver::search(&room(62, 40), options).run(u64::MAX), Some(Verdict::Unknown));
}
