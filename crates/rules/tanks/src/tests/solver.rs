use puzzle::{
    Chance, Effort, Generate, Level, Order, Outcome, Rules, SearchOptions, Timed, Verdict, line,
};

use super::{layout, random_layout, start};
use crate::{Lane, Settings, State, Tanks};

/// The share of random play that wins, with no memo and no move ordering.
fn brute_force(state: &State) -> f64 {
    if state.outcome() != Outcome::Playing {
        return f64::from(state.outcome() == Outcome::Won);
    }
    let after = |lane| {
        let mut next = state.clone();
        next.tap(lane, &mut ()).ok()?;
        next.settle(&mut ());
        Some(brute_force(&next))
    };
    let shares: Vec<_> = Lane::all().filter_map(after).collect();
    shares.iter().sum::<f64>() / shares.len() as f64
}

fn ending(state: &State, moves: Vec<Lane>) -> Outcome {
    let moves: Vec<_> = moves.into_iter().map(Timed::at_rest).collect();
    line::outcome::<Tanks>(state.clone(), &moves).unwrap()
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let mut unsolvable = 0;
    for seed in 0..1500 {
        let state = start(&random_layout(seed));
        let (share, diagnosis) = (brute_force(&state), Tanks::diagnose(&state));
        assert!((diagnosis.random_wins.unwrap().share() - share).abs() < 1e-9, "seed {seed}");
        let lost = diagnosis.losing.map(|moves| ending(&state, moves));
        assert_eq!(lost, (share < 1.0 - 1e-9).then_some(Outcome::Lost), "seed {seed}");

        let mut search = Tanks::search(&state, SearchOptions::DEFAULT);
        let node_by_node = std::iter::repeat_with(|| search.run(1)).flatten().next().unwrap();
        for verdict in [diagnosis.verdict, node_by_node] {
            match verdict {
                Verdict::Solved(moves) => assert_eq!(ending(&state, moves), Outcome::Won),
                verdict => assert_eq!((verdict, share), (Verdict::Unsolvable, 0.0), "seed {seed}"),
            }
        }
        unsolvable += usize::from(share == 0.0);
    }
    assert!(unsolvable >= 5, "only {unsolvable} of the boards could not be won");
}

#[test]
fn running_out_of_memory_is_unknown_and_no_proof() {
    let state = start(&layout("b r", &["b1", "r1"]));
    let options = SearchOptions { memory_bytes: 1, ..SearchOptions::DEFAULT };
    assert_eq!(Tanks::search(&state, options).run(100), Some(Verdict::Unknown));
}

#[test]
fn one_order_gives_one_level_as_hard_as_asked() {
    let order = Order { seed: 7, serial: 3, effort: Effort(500) };
    let make = |order| Tanks::generate(&Settings::default(), order).unwrap().text;
    assert_eq!(make(order), make(order));
    assert_ne!(make(order), make(Order { seed: 8, ..order }));

    let level = Level::<Tanks>::read(&make(order)).unwrap();
    let random_wins = Tanks::diagnose(&level.start()).random_wins.unwrap();
    assert!((Chance::of(1, 11)..Chance::of(1, 5)).contains(&random_wins));
}
