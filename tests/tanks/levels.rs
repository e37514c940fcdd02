//! The shipped levels are what the game's design says they are.

use std::collections::BTreeSet;

use puzzle::{Effort, Generate, Level, Order, Rules, SearchOptions, Verdict};
use tanks_rules::{Color, Lane, Settings, Tanks, wins_at_every_pace};

use crate::player::{level_text, line, shipped};

fn level(name: &str) -> Level<Tanks> {
    Level::read(&level_text("tanks", name)).unwrap()
}

#[test]
fn the_classic_levels_have_their_figures() {
    let designs = [
        ([8, 7, 50, 50, 0, 6], 3, 1.0..=1.0),
        ([9, 7, 57, 57, 0, 7], 4, 0.82..=0.88),
        ([9, 8, 64, 77, 13, 10], 4, 0.52..=0.58),
        ([10, 8, 72, 90, 18, 10], 5, 0.04..=0.06),
        ([10, 10, 92, 122, 30, 15], 5, 0.0001..=0.01),
    ];
    for (number, (figures, colors, wins)) in (1..).zip(designs) {
        let level = level(&format!("classic/{number}"));
        let facts = Tanks::facts(&level.layout);
        assert_eq!(
            ["width", "height", "cells", "layers", "stacked", "tanks"]
                .map(|name| facts[name].clone()),
            figures
        );
        let used: BTreeSet<_> = level.layout.cells.iter().flat_map(|cell| &cell.layers).collect();
        assert_eq!(used.len(), colors);
        let diagnosis = Tanks::diagnose(&level.start());
        assert!(
            diagnosis.exact && wins.contains(&diagnosis.random_wins.unwrap().share()),
            "level {number}"
        );
    }
    for start in ["classic/2", "classic/3"].map(|name| level(name).start()) {
        assert!((0..9).all(|x| start.column(x)[0].color == Color::Red));
    }
}

#[test]
fn the_journey_has_200_proven_levels_in_rising_difficulty() {
    let names = shipped("tanks");
    let ids: BTreeSet<_> = names.iter().map(|name| level(name).id).collect();
    assert_eq!((names.len(), ids.len()), (205, 205));

    let mut last = Default::default();
    for number in 1..=200 {
        let name = format!("journey/{number}");
        let (level, start) = (level(&name), level(&name).start());
        assert_eq!(level.check_lines(), []);
        assert!(number < 10 || level.losing.is_some(), "{name} stores no losing line");
        assert!(level.layout.cells.iter().all(|cell| cell.layers.len() <= 2));

        let solution: Vec<Lane> =
            line("tanks", &name, "solution").iter().map(|m| m.parse().unwrap()).collect();
        assert!(number > 20 || wins_at_every_pace(&start, &solution), "{name} punishes quick taps");
        let difficulty = Tanks::diagnose(&start).difficulty;
        assert!(difficulty >= last, "{name} is easier than the level before");
        last = difficulty;
    }
}

#[test]
fn every_level_is_solved_in_few_positions() {
    for name in shipped("tanks") {
        let verdict = Tanks::search(&level(&name).start(), SearchOptions::HINT).run(100_000);
        assert!(matches!(verdict, Some(Verdict::Solved(_))), "{name}");
    }
}

#[test]
fn the_generator_still_gives_the_shipped_levels() {
    let texts: Vec<_> = shipped("tanks").iter().map(|name| level_text("tanks", name)).collect();
    let orders = Tanks::orders(Tanks::SHIPPED.unwrap().seed, 0, Tanks::SHIPPED.unwrap().count);
    for &order in orders.iter().step_by(33) {
        assert!(texts.contains(&Tanks::generate(&Settings::default(), order).unwrap().text));
    }
}

#[test]
#[ignore = "a soak"]
fn the_default_settings_can_be_met_for_any_seed() {
    for serial in 0..2000 {
        let order = Order { seed: 99, serial, effort: Effort(serial as u32 % 1001) };
        assert!(Tanks::generate(&Settings::default(), order).is_ok(), "{order:?}");
    }
}
