//! The shipped levels are what the game's design says they are, and are won by real input.

use puzzle::{Effort, Generate, Order, Outcome, Rules, SearchOptions, Verdict};
use sokoban_rules::{Board, Layout, Settings, Sokoban, State};
use ui::{Key, Phase};

use super::{arrow, levels, moves};
use crate::player::{Player, SCREENS, repository};

/// `None` if there is no way to win.
fn fewest_pushes(rows: &[String], changes: &[(char, &str)]) -> Option<usize> {
    let changed =
        |row: &String| changes.iter().fold(row.clone(), |row, &(old, new)| row.replace(old, new));
    let layout = Layout { rows: rows.iter().map(changed).collect(), ..Layout::default() };
    let mut state = State::new(Board::new(&layout));
    let options = SearchOptions { optimal: true, ..SearchOptions::DEFAULT };
    match Sokoban::search(&state, options).run(50_000_000).unwrap() {
        Verdict::Solved(line) => {
            line.into_iter().for_each(|play| state.play(play, &mut ()).unwrap());
            Some(state.pushes())
        }
        verdict => {
            assert!(matches!(verdict, Verdict::Unsolvable));
            None
        }
    }
}

fn skip_story(player: &mut Player) {
    while !player.sees("Redo") && player.outcome() == Outcome::Playing {
        player.key(Key::Confirm);
        player.settle();
    }
}

#[test]
fn every_level_is_won_by_key_presses() {
    let mut players = SCREENS.map(|screen| Player::with(Default::default(), screen));
    let wasd =
        |letter: char| Key::Character("awds".chars().nth("lurd".find(letter).unwrap()).unwrap());
    for (number, (name, level)) in levels().into_iter().enumerate() {
        let (player, solution) = (&mut players[number % SCREENS.len()], level.solution.unwrap());
        player.open("sokoban", &name);
        for letter in solution.to_lowercase().chars() {
            assert_eq!(player.outcome(), Outcome::Playing);
            player.key(if number % 2 == 0 { arrow(letter) } else { wasd(letter) });
            player.wait_ms([0, 40, 200][number % 3]);
        }
        // The last words come before the card.
        for _ in 0..20 {
            player.settle();
            if !player.sees("Continue") {
                player.key(Key::Confirm);
            }
        }
        assert!(player.sees("Continue") && player.heard("bump") == 0, "{name}");
        assert_eq!(moves(player), solution);
        player.effects.clear();
    }
}

#[test]
fn levels_are_won_by_swipes_and_by_taps() {
    let mut player = Player::new();
    for (number, (name, level)) in levels().into_iter().step_by(11).enumerate() {
        player.open("sokoban", &name);
        for letter in level.solution.unwrap().chars() {
            skip_story(&mut player);
            let swipe = player.session().locate(&letter.to_string()).unwrap();
            if number % 2 == 0 {
                player.touch(Phase::Down, swipe.from);
                player.touch(Phase::Move, swipe.to);
                player.touch(Phase::Up, swipe.to);
            } else {
                // On these maps a swipe is one cell long.
                let cell = swipe.to - swipe.from;
                player.tap(swipe.from + cell);
                if letter.is_uppercase() {
                    player.tap(swipe.from + 2.0 * cell);
                }
            }
            player.settle();
        }
        assert_eq!(player.outcome(), Outcome::Won, "{name}");
    }
}

#[test]
fn each_story_level_needs_what_its_chapter_brings_in() {
    let story = levels().into_iter().filter(|(name, _)| name.starts_with("story"));
    let mut fewest = Vec::new();
    for (number, (name, level)) in story.enumerate() {
        let rows = &level.layout.rows;
        let pushes = fewest_pushes(rows, &[]).unwrap();
        let needs_it = match number / 6 {
            0 => pushes > 0,
            1 => rows.concat().matches('k').count() > 1,
            2 => fewest_pushes(rows, &[('o', "#")]).is_none(),
            3 => fewest_pushes(rows, &[('~', "#")]).is_none(),
            _ => {
                let no_goals = [('.', " "), ('*', "$"), ('&', "%"), ('+', "@")];
                fewest_pushes(rows, &no_goals) < Some(pushes)
            }
        };
        assert!(needs_it && !level.layout.story.is_empty(), "{name}");
        fewest.push(pushes);
    }
    assert_eq!(
        fewest.chunks(6).collect::<Vec<_>>(),
        [
            [2, 3, 5, 7, 9, 12],
            [5, 6, 9, 12, 15, 18],
            [3, 8, 10, 13, 18, 22],
            [1, 5, 9, 13, 17, 22],
            [5, 12, 17, 21, 28, 35]
        ]
    );
}

#[test]
fn the_classic_pack_has_100_levels_in_rising_difficulty() {
    let classic = levels().into_iter().filter(|(name, _)| name.starts_with("classic"));
    let difficulties: Vec<_> =
        classic.map(|(_, level)| Sokoban::diagnose(&level.start()).difficulty).collect();
    assert!(difficulties.len() == 100 && difficulties.is_sorted(), "{difficulties:?}");
}

#[test]
fn the_generator_still_gives_the_shipped_levels() {
    let path = |number| repository().join(format!("levels/sokoban/classic/Level_{number}.sok"));
    let texts: Vec<_> = (1..=100).map(|n| std::fs::read_to_string(path(n)).unwrap()).collect();
    let recipe = Sokoban::SHIPPED.unwrap();
    for &order in Sokoban::orders(recipe.seed, 0, recipe.count).iter().step_by(11) {
        assert!(texts.contains(&Sokoban::generate(&Settings::default(), order).unwrap().text));
    }
}

#[test]
#[ignore = "a soak"]
fn the_default_settings_can_be_met_for_any_seed() {
    for serial in 0..1001 {
        let order = Order { seed: 99, serial, effort: Effort(serial as u32) };
        assert!(Sokoban::generate(&Settings::default(), order).is_ok(), "{order:?}");
    }
}
