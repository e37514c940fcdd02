//! Dealing tanks into lanes, until random play wins about as rarely as wanted.

use puzzle::{Chance, Rng, Rules, Survey, Wanted, random_play};

use super::Wall;
use crate::{Color, Figures, LANES, Layout, Tank, Tanks};

type Lanes = [Vec<Tank>; LANES];

/// A level with more positions than this is dropped, which also keeps its hints quick.
const SURVEY_NODES: u64 = 120_000;
const DEALS_PER_WALL: usize = 40;

/// Deals `tanks` tanks whose charges match the wall, so that the level can be won and random play
/// needs about `luck` (see [`Chance::luck`]). `None` if no deal of a few did.
pub fn deal(
    wall: &Wall,
    tanks: usize,
    luck: u32,
    rng: &mut Rng,
) -> Option<(Layout, Survey<Tanks>)> {
    let tolerance = 8 + luck / 10;
    let wanted = luck.saturating_sub(tolerance)..=luck + tolerance;
    let mut layout = wall.with_lanes(&Lanes::default());
    for _ in 0..DEALS_PER_WALL {
        let mut tanks = in_order_of_need(wall, tanks, rng);
        disorder(&mut tanks, luck, rng);
        layout.set_lanes(&queued(&tanks));
        // Sampling is far cheaper than a survey, and turns most deals away.
        let start = Tanks::start(&layout, &Figures::default());
        if random_play::seems_to_need::<Tanks>(&start, &wanted, rng) {
            let mut survey = Survey::<Tanks>::whole(&start, SURVEY_NODES, &|| true)?;
            let random_wins = survey.random_wins();
            if random_wins > Chance::NEVER && wanted.contains(&random_wins.luck()) {
                return Some((layout, survey));
            }
        }
    }
    None
}

/// Lanes for any wall, however odd, with which it can be won. They need about `luck` if some deal does.
pub fn deal_for(layout: &Layout, tanks: usize, luck: u32, rng: &mut Rng, wanted: Wanted) -> Layout {
    let wall = Wall::of(layout);
    // Sampling games is slow on a large wall, and a designer is waiting.
    let is_small = (1..=400).contains(&wall.sweep().count()) && tanks <= 20;
    let mut lucks =
        [luck, luck, luck / 2, luck / 4].into_iter().take_while(|_| is_small && wanted());
    let mut dealt = layout.clone();
    match lucks.find_map(|luck| deal(&wall, tanks, luck, rng)) {
        Some((found, _)) => dealt.lanes = found.lanes,
        None if wall.colors().is_empty() => dealt.set_lanes(&Lanes::default()),
        None => dealt.set_lanes(&queued(&in_order_of_need(&wall, tanks, rng))),
    }
    dealt
}

/// Shares each colour's cubes among its tanks, and orders the tanks by when a sweep of the wall
/// first needs each. Tapped in that order, no two of a colour ever wait together, so it wins.
fn in_order_of_need(wall: &Wall, count: usize, rng: &mut Rng) -> Vec<Tank> {
    let whole = |color| Tank { color, charges: wall.cubes(color) as u32 };
    let mut tanks: Vec<_> = wall.colors().into_iter().map(whole).collect();
    while tanks.len() < count {
        let largest = tanks.iter_mut().max_by_key(|tank| tank.charges).expect("the wall has cubes");
        if largest.charges < 2 {
            break;
        }
        let third = (largest.charges as usize).div_ceil(3);
        let charges = rng.between(third, largest.charges as usize - third) as u32;
        largest.charges -= charges;
        let color = largest.color;
        tanks.push(Tank { color, charges });
    }
    rng.shuffle(&mut tanks);

    let (mut ordered, mut loaded) = (Vec::new(), [0; Color::ALL.len()]);
    for color in wall.sweep() {
        if loaded[color as usize] == 0 {
            let next =
                tanks.iter().position(|tank| tank.color == color).expect("charges match cubes");
            loaded[color as usize] = tanks[next].charges;
            ordered.push(tanks.swap_remove(next));
        }
        loaded[color as usize] -= 1;
    }
    ordered
}

/// Stirs the order, the more so for more luck, and holds back colours that are needed early. What
/// makes a level hard is having to dig for those with few slots to spare.
fn disorder(tanks: &mut [Tank], luck: u32, rng: &mut Rng) {
    let count = tanks.len();
    let stir = count * (luck as usize + 20).min(200) / 50;
    let held_back: Vec<_> = (0..rng.below(luck as usize / 150 + 2).min(2))
        .map(|_| tanks[rng.below(count.min(3))].color)
        .collect();
    let mut ranked: Vec<_> = (0..)
        .zip(tanks.iter())
        .map(|(place, &tank)| {
            let earliest = if held_back.contains(&tank.color) { stir * 2 / 3 } else { 0 };
            (place + rng.between(earliest, stir), tank)
        })
        .collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    tanks.iter_mut().zip(ranked).for_each(|(tank, (_, ranked))| *tank = ranked);
}

/// Row by row, with a short last row kept to the middle lanes.
fn queued(tanks: &[Tank]) -> Lanes {
    let mut lanes = Lanes::default();
    for row in tanks.chunks(LANES) {
        let first = (LANES - row.len()) / 2;
        lanes[first..].iter_mut().zip(row).for_each(|(lane, &tank)| lane.push(tank));
    }
    lanes
}
