//! The shipped levels, and hints in them.

use std::collections::BTreeSet;

use picture_rules::{BOOSTERS, BoosterId, Move, Picture, SPRITES, Settings, needs_detour};
use playthrough::{Hint, Playthrough};
use puzzle::{Generate, Level, Outcome, Rng, Rules, Save, SearchOptions, Verdict};

use super::random_drag;
use crate::player::{level_text, shipped};

fn levels() -> Vec<Level<Picture>> {
    shipped("picture")
        .iter()
        .map(|name| Level::read(&level_text("picture", name)).unwrap())
        .collect()
}

#[test]
fn there_are_505_levels_with_over_60_pictures_and_the_last_need_detours() {
    let (levels, content) = (levels(), content::Content::embedded());
    let ids: BTreeSet<_> = levels.iter().map(|level| &level.id).collect();
    let pictures: BTreeSet<_> =
        levels.iter().flat_map(|level| &level.layout.blocks).map(|block| block.picture()).collect();
    assert_eq!((ids.len(), pictures.len()), (505, SPRITES.len()));
    assert!(pictures.len() >= 60 && pictures.iter().all(|name| content.picture(name).is_some()));
    assert!(levels[405..].iter().filter(|level| needs_detour(&level.start())).count() >= 50);
    assert_eq!(
        [0, 1, 2, 3, 4].map(|index| needs_detour(&levels[index].start())),
        [false, false, false, false, true]
    );
}

#[test]
fn every_level_is_solved_without_its_stored_line() {
    for level in levels() {
        let verdict = Picture::search(&level.start(), SearchOptions::DEFAULT).run(300_000);
        assert!(matches!(verdict, Some(Verdict::Solved(_))), "{}", level.id);
    }
}

#[test]
fn the_generator_still_gives_the_shipped_levels() {
    let texts: Vec<_> = levels().iter().map(Level::write).collect();
    for &order in Picture::orders(Picture::SHIPPED.unwrap().seed, 5, 500).iter().step_by(71) {
        assert!(texts.contains(&Picture::generate(&Settings::default(), order).unwrap().text));
    }
}

/// Plays at random, with shuffles, undos and a grown grid, and then follows hints to the end.
fn wander_and_follow_hints(seed: u64) {
    let rng = &mut Rng::new(seed);
    for level in levels() {
        let mut play = Playthrough::new(Save::fresh(level)).unwrap();
        for _ in 0..rng.below(120) {
            let boost = |number: usize, rng: &mut Rng| {
                Some(Move::Boost(BoosterId(number), BOOSTERS[number].plan(play.state(), rng)))
            };
            let chosen = match rng.below(60) {
                0..3 => boost(2, rng),
                3 => boost(3, rng),
                4..8 => Some(Move::Undo),
                _ => random_drag(play.state(), rng).map(Move::Drag),
            };
            chosen.into_iter().for_each(|chosen| _ = play.play(chosen));
        }
        let moves_before = play.moves();
        while play.outcome() == Outcome::Playing {
            play.ask_for_hint();
            let steps = std::iter::from_fn(|| play.think().then_some(())).count();
            let Hint::Move(hinted) = play.hint().clone() else {
                panic!("{}: {:?}", play.level().id, play.hint())
            };
            play.play(hinted).unwrap();
            assert!(steps <= 130 && play.moves() - moves_before < 80, "{}", play.level().id);
        }
        assert_eq!(play.outcome(), Outcome::Won);
    }
}

#[test]
fn following_hints_wins_every_level_from_wherever_random_play_leads() {
    wander_and_follow_hints(0);
}

#[test]
#[ignore = "a soak"]
fn following_hints_wins_after_much_more_random_play() {
    (1..40).for_each(wander_and_follow_hints);
}
