mod files;
mod simulation;
mod solver;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle::{Rng, Rules};

use crate::generator::Wall;
use crate::{Color, Figures, LANES, Layout, State, Tank, Tanks};

fn seeded(cases: u32) -> ProptestConfig {
    let config = ProptestConfig::with_cases(cases);
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..config }
}

/// A wall drawn far row first, and lanes such as `["r2 b1", "b3"]`.
fn layout(drawing: &str, lanes: &[&str]) -> Layout {
    let tank = |word: &str| Tank {
        color: Color::ALL.into_iter().find(|color| color.name()[..1] == word[..1]).unwrap(),
        charges: word[1..].parse().unwrap(),
    };
    let lane = |index| lanes.get(index).unwrap_or(&"").split_whitespace().map(tank).collect();
    Wall::drawn(drawing).with_lanes(&std::array::from_fn(lane))
}

fn start(layout: &Layout) -> State {
    assert_eq!(Tanks::validate(layout), []);
    Tanks::start(layout, &Figures::default())
}

/// A small valid level with gaps and deep stacks. It may or may not be winnable.
fn random_layout(seed: u64) -> Layout {
    let rng = &mut Rng::new(seed);
    let (width, height) = (rng.between(1, 2), rng.between(3, 5));
    let mut stack = |least| (0..rng.between(least, 3)).map(|_| Color::ALL[rng.below(4)]).collect();
    let rows = (0..height).map(|y| (0..width).map(|_| stack(usize::from(y == 0))).collect());
    let wall = Wall::new(rows.collect());

    let mut lanes: [Vec<Tank>; LANES] = Default::default();
    for color in wall.colors() {
        let mut cubes = wall.cubes(color);
        while cubes > 0 {
            let charges = rng.between(1, cubes);
            lanes[rng.below(2)].push(Tank { color, charges: charges as u32 });
            cubes -= charges;
        }
    }
    wall.with_lanes(&lanes)
}
