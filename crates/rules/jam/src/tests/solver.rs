use std::collections::HashSet;

use puzzle::{Outcome, Rng, Rules, Search, SearchOptions, Verdict};

use super::{small_layout, start};
use crate::solver::Solver;
use crate::{Figures, Jam, Layout, Spot, State};

/// Whether some order of taps ends in `wanted`, trying every cell in every position.
fn can_end(state: &State, wanted: Outcome, gone: u32, seen: &mut HashSet<u32>) -> bool {
    if state.outcome() != Outcome::Playing {
        return state.outcome() == wanted;
    }
    seen.insert(gone)
        && state.spots().enumerate().any(|(number, spot)| {
            let mut next = state.clone();
            next.send(spot, &mut ()).is_ok() && can_end(&next, wanted, gone | 1 << number, seen)
        })
}

fn wins(mut state: State, line: &[Spot]) -> bool {
    line.iter().all(|&spot| state.send(spot, &mut ()).is_ok()) && state.outcome() == Outcome::Won
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let (mut won, mut jammed) = (0, 0);
    for seed in 0..6000 {
        let rng = &mut Rng::new(seed);
        // Short bars make small boards tight.
        let figures = Figures { slots: rng.between(4, 7), match_size: 3 };
        let mut state = State::new(&small_layout(rng), figures);
        for _ in 0..rng.below(4) {
            let ready: Vec<_> = state.ready().collect();
            rng.pick(&ready).map(|&(spot, _)| state.send(spot, &mut ()));
        }
        let winnable = can_end(&state, Outcome::Won, 0, &mut HashSet::new());
        let solver = || Solver::new(&state, SearchOptions::DEFAULT);
        for mut solver in [solver(), solver().without_casual_games()] {
            match solver.run(u64::MAX).unwrap() {
                Verdict::Solved(line) => assert!(wins(state.clone(), &line), "seed {seed}"),
                verdict => assert!(verdict == Verdict::Unsolvable && !winnable, "seed {seed}"),
            }
        }
        won += usize::from(winnable);
        jammed += usize::from(!winnable && state.leaving_order(|_| 0).is_some());
    }
    assert!(won > 1000 && jammed > 200, "{won} were won, and {jammed} lost for want of slots");
}

#[test]
fn whether_a_level_can_be_lost_agrees_with_brute_force() {
    for seed in 0..120 {
        let state = State::new(&small_layout(&mut Rng::new(seed)), Figures::default());
        let losable = can_end(&state, Outcome::Lost, 0, &mut HashSet::new());
        assert_eq!(Jam::diagnose(&state).facts["can_lose"], losable, "seed {seed}");
    }
}

#[test]
fn a_character_that_is_walled_in_is_a_proof_at_once() {
    let state = start(&["R#GBYPOC", "##GBYPOC", "RRGBYPOC"]);
    let mut solver = Solver::new(&state, SearchOptions::DEFAULT);
    assert_eq!(solver.run(200), Some(Verdict::Unsolvable));
}

#[test]
fn the_largest_board_is_solved_in_about_as_many_steps_as_it_has_cells() {
    let row = |y| "RGBYPOC".chars().cycle().skip(y).take(252).collect::<String>() + "....";
    let state = State::new(&Layout { rows: (0..256).map(row).collect() }, Figures::default());
    let mut solver = Solver::new(&state, SearchOptions::HINT);
    let Some(Verdict::Solved(line)) = solver.run(u64::MAX) else { panic!("it was not solved") };
    assert!(wins(state, &line) && solver.nodes() <= 4 * 256 * 256);
}

#[test]
fn running_out_of_memory_is_no_proof() {
    let options = SearchOptions { memory_bytes: 100, optimal: false };
    let mut solver = Solver::new(&start(&["RRR"]), options).without_casual_games();
    assert_eq!(solver.run(u64::MAX), Some(Verdict::Unknown));
}
