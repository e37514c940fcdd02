//! The shipped levels are what the game's design says they are, and are won by real taps.

use std::collections::BTreeSet;

use jam_rules::{Jam, Settings};
use puzzle::{Effort, Generate, Level, Order, Outcome, Rules, SearchOptions, Verdict};

use crate::player::{Player, SCREENS, level_text, line, shipped};

fn level(name: &str) -> Level<Jam> {
    Level::read(&level_text("jam", name)).unwrap()
}

#[test]
fn every_level_is_won_slowly_and_at_one_tap_a_frame_and_every_losing_line_loses() {
    let mut players = SCREENS.map(|screen| Player::with(Default::default(), screen));
    for (number, name) in shipped("jam").iter().enumerate() {
        let player = &mut players[number % SCREENS.len()];
        let mut games = vec![("solution", 2500, "Continue"), ("solution", 17, "Continue")];
        games.extend(level(name).losing.map(|_| ("losing", 17, "Retry")));
        for (field, gap_ms, button) in games {
            player.open("jam", name);
            for tap in line("jam", name, field) {
                assert_eq!(player.outcome(), Outcome::Playing);
                player.make(&tap);
                player.wait_ms(gap_ms);
            }
            player.settle();
            assert!(player.sees(button) && player.heard("refuse") == 0, "{name}, {field}");
            player.effects.clear();
        }
    }
}

#[test]
fn the_classic_levels_bring_in_one_thing_at_a_time() {
    let lesson = |number| {
        let level = level(&format!("classic/{number}"));
        let (facts, start) = (Jam::facts(&level.layout), level.start());
        [start.ready().count() < start.standing(), facts["holes"] != 0, facts["boxes"] != 0]
    };
    let (no, yes) = (false, true);
    assert_eq!(
        [1, 2, 3, 4, 5].map(lesson),
        [[no; 3], [yes, no, no], [yes, yes, no], [yes; 3], [yes; 3]]
    );
}

#[test]
fn the_journey_has_200_shaped_levels_in_rising_difficulty() {
    let ids: BTreeSet<_> = shipped("jam").iter().map(|name| level(name).id).collect();
    assert_eq!(ids.len(), 205);
    let mut last = Default::default();
    for number in 1..=200 {
        let level = level(&format!("journey/{number}"));
        let (start, diagnosis) = (level.start(), Jam::diagnose(&level.start()));
        assert!(
            start.width() <= 8 && start.height() <= 10 && Jam::facts(&level.layout)["holes"] != 0
        );
        assert!(number < 10 || level.losing.is_some(), "{number} stores no losing line");
        assert!(
            number <= 150 || diagnosis.random_wins.unwrap().share() < 0.1,
            "{number} is won by luck"
        );
        assert!(diagnosis.difficulty >= last, "{number} is easier than the level before");
        last = diagnosis.difficulty;
        let verdict = Jam::search(&start, SearchOptions::HINT).run(100_000);
        assert!(matches!(verdict, Some(Verdict::Solved(_))), "{number}");
    }
}

#[test]
fn the_generator_still_gives_the_shipped_levels() {
    let texts: Vec<_> = shipped("jam").iter().map(|name| level_text("jam", name)).collect();
    for &order in
        Jam::orders(Jam::SHIPPED.unwrap().seed, 0, Jam::SHIPPED.unwrap().count).iter().step_by(22)
    {
        assert!(texts.contains(&Jam::generate(&Settings::default(), order).unwrap().text));
    }
}

#[test]
#[ignore = "a soak"]
fn the_default_settings_can_be_met_for_any_seed() {
    for serial in 0..2000 {
        let order = Order { seed: 99, serial, effort: Effort(serial as u32 % 1001) };
        assert!(Jam::generate(&Settings::default(), order).is_ok(), "{order:?}");
    }
}
