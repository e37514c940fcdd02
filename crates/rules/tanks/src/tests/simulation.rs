use std::num::NonZeroU8;

use proptest::prelude::*;
use puzzle::{Outcome, Refusal, Rng, Rules};

use super::{layout, random_layout, seeded, start};
use crate::{Color, Event, Figures, Lane, State, Tanks};

fn lane(number: usize) -> Lane {
    Lane::new(number - 1).unwrap()
}

/// Taps the lanes on the present tick, and runs to rest.
fn run(state: &mut State, lanes: &[usize]) -> Vec<(u64, Event)> {
    let mut events = Vec::new();
    lanes.iter().for_each(|&number| state.tap(lane(number), &mut events).unwrap());
    state.settle(&mut events);
    events
}

/// The tick, slot and column of each shot.
fn shots(events: &[(u64, Event)]) -> Vec<(u64, usize, usize)> {
    let shot = |&(tick, event): &(u64, Event)| match event {
        Event::Fired { slot, column, .. } => Some((tick, slot, column)),
        _ => None,
    };
    events.iter().filter_map(shot).collect()
}

#[test]
fn columns_close_up_on_load_and_keep_their_order() {
    let state = start(&layout("b . r .", &["r1", "b1"]));
    let cubes: Vec<_> = state.column(0).iter().map(|cube| (cube.color, cube.row)).collect();
    assert_eq!(cubes, [(Color::Red, 0), (Color::Blue, 1)]);
}

#[test]
fn a_tank_drives_for_11_ticks_and_fires_every_4() {
    let events = run(&mut start(&layout("rrrr", &["r4"])), &[1]);
    assert_eq!(shots(&events), [(11, 0, 0), (15, 0, 1), (19, 0, 2), (23, 0, 3)]);
}

#[test]
fn a_tank_with_no_match_waits_and_spends_nothing() {
    let mut state = start(&layout("b r", &["b1", "r1"]));
    assert_eq!(shots(&run(&mut state, &[1])), []);
    assert_eq!(state.slots()[0].unwrap().charges, 1);
    run(&mut state, &[2]);
    assert_eq!(state.outcome(), Outcome::Won);
}

#[test]
fn only_the_top_layer_can_be_hit() {
    let mut layout = layout("b", &["b1", "r1"]);
    layout.cells[0].layers.push("red".into());
    let mut state = start(&layout);
    assert_eq!(shots(&run(&mut state, &[1])), []);
    assert_eq!(shots(&run(&mut state, &[2])), [(22, 1, 0), (32, 0, 0)]);
}

#[test]
fn a_slot_aims_at_the_nearest_column_and_the_lower_wins_a_tie() {
    let mut state = start(&layout("bb... rrrrr", &["b1", "b1", "r5"]));
    run(&mut state, &[1, 2]);
    let events = run(&mut state, &[3]);
    let from_middle = shots(&events).into_iter().filter(|shot| shot.1 == 2).map(|shot| shot.2);
    assert_eq!(from_middle.collect::<Vec<_>>(), [2, 1, 3, 0, 4]);
}

#[test]
fn the_lower_slot_chooses_first_and_a_reserved_cube_is_closed() {
    let events = run(&mut start(&layout("r r", &["r1", "r1"])), &[1, 2]);
    assert_eq!(shots(&events), [(11, 0, 0), (21, 1, 0)]);
}

#[test]
fn at_most_six_shots_are_in_flight() {
    let figures = Figures { flight: NonZeroU8::new(40).unwrap(), ..Figures::default() };
    let events = run(&mut Tanks::start(&layout("rrrrrrrr", &["r8"]), &figures), &[1]);
    let ticks: Vec<_> = shots(&events).iter().map(|shot| shot.0).collect();
    assert_eq!(ticks, [11, 15, 19, 23, 27, 31, 51, 55]);
}

#[test]
fn a_slot_is_free_on_the_tick_that_the_exit_ends() {
    let mut state = start(&layout("b b b b g r", &["r1 g1", "b1", "b1", "b1", "b1"]));
    (1..=5).for_each(|number| state.tap(lane(number), &mut ()).unwrap());
    state.advance(11 + 10 + 13, &mut ());
    let before = state.clone();
    assert_eq!(state.tap(lane(1), &mut ()), Err(Refusal("no slot is free")));
    assert_eq!((&state, state.outcome()), (&before, Outcome::Playing));
    state.advance(11 + 10 + 14, &mut ());
    run(&mut state, &[1]);
    assert_eq!(state.outcome(), Outcome::Won);
}

#[test]
fn a_loss_comes_only_at_rest() {
    let mut state = start(&layout("b b b b b r", &["b1 r1", "b1", "b1", "b1", "b1"]));
    (1..=5).for_each(|number| state.tap(lane(number), &mut ()).unwrap());
    state.advance(10, &mut ());
    assert_eq!(state.outcome(), Outcome::Playing);
    state.advance(11, &mut ());
    assert_eq!(state.outcome(), Outcome::Lost);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn skipping_idle_ticks_changes_nothing(seed: u64) {
        let (mut skipping, rng) = (start(&random_layout(seed)), &mut Rng::new(seed));
        let mut stepping = skipping.clone();
        let (mut skipped, mut stepped) = (Vec::new(), Vec::new());
        for _ in 0..20 {
            let lane = lane(rng.between(1, 3));
            prop_assert_eq!(skipping.tap(lane, &mut skipped), stepping.tap(lane, &mut stepped));
            let until = skipping.tick() + rng.below(40) as u64;
            skipping.advance(until, &mut skipped);
            (0..=until).for_each(|tick| stepping.advance(tick, &mut stepped));
            prop_assert_eq!(&skipping, &stepping);

            let waiting = Lane::all().flat_map(|lane| skipping.waiting(lane)).map(|t| t.charges);
            let stationed = skipping.slots().iter().flatten().map(|tank| tank.charges);
            let unspent = waiting.chain(stationed).sum::<u32>() as usize;
            prop_assert_eq!(unspent + skipping.shots().len(), skipping.cubes_left());
        }
        skipping.settle(&mut skipped);
        while !stepping.at_rest() {
            stepping.advance(stepping.tick() + 1, &mut stepped);
        }
        prop_assert_eq!((skipping, skipped), (stepping, stepped));
    }
}
