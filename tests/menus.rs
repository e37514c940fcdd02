//! The shell's pages and cards.

use std::time::Duration;

use scene::{Insets, vec2};
use shell::{Input, Page, Wake};
use stage::{Effect, Screen};
use ui::theme::{self, Tone};
use ui::{Direction, Key, Phase, Pointer};

use crate::player::{Player, SCREENS, line};

/// Visits every page and card.
pub fn tour(player: &mut Player, mut look: impl FnMut(&mut Player)) {
    look(player);
    for label in [
        "Settings",
        "Credits",
        "Back",
        "Done",
        "Color Tanks levels",
        "Journey",
        "Classic",
        "2",
        "Pause",
        "Resume",
    ] {
        player.choose(label);
        look(player);
    }
    for (field, button) in [("losing", "Retry"), ("solution", "Home")] {
        player.play(&line("tanks", "classic/2", field));
        look(player);
        player.choose(button);
    }
}

fn assert_controls_are_usable(player: &Player, screen: Screen) {
    let (safe, touch) = (screen.safe_pixels().grown(0.5), theme::TOUCH * screen.unit() - 0.5);
    let scrolls = |label: &str| label.parse::<usize>().is_ok();
    for widget in player.shell.widgets() {
        assert!(widget.rect.size().min_element() >= touch, "{} is too small", widget.label);
        assert!(
            scrolls(&widget.label) || safe.encloses(widget.rect),
            "{} is under a notch",
            widget.label
        );
    }
}

#[test]
fn controls_are_large_and_stay_clear_of_insets_that_change() {
    let sideways = Screen {
        insets: Insets { left: 130.0, right: 60.0, bottom: 48.0, top: 0.0 },
        ..SCREENS[3]
    };
    tour(&mut Player::new(), |player| {
        for screen in SCREENS.into_iter().chain([sideways]) {
            player.input(Input::Screen(screen));
            assert_controls_are_usable(player, screen);
        }
    });
}

#[test]
fn every_control_can_be_reached_by_keys_and_nothing_moves_when_left_alone() {
    tour(&mut Player::new(), |player| {
        assert_eq!(player.wake, Wake::Idle);
        if !player.sees("Pause") {
            let mut reached = Vec::new();
            for _ in 0..=player.shell.widgets().len() {
                player.key(Key::Next);
                reached.extend(player.shell.focus());
            }
            assert!(player.shell.widgets().iter().all(|widget| reached.contains(&widget.action)));
            player.settle();
        }
        if player.sees("Classic") {
            player.choose("Classic");
        }
    });
}

#[test]
fn lettering_stands_out_from_what_is_behind_it() {
    for tone in [Tone::GREEN, Tone::BLUE, Tone::ORANGE, Tone::RED, Tone::PURPLE, Tone::GREY] {
        assert!(tone.deep.contrast(scene::Color::WHITE) >= 4.5);
    }
    assert!(theme::SOFT_INK.contrast(theme::PAPER) >= 4.5);
}

#[test]
fn a_cancelled_or_wandering_touch_presses_nothing_and_a_second_finger_takes_nothing_over() {
    let mut player = Player::at("tanks", "classic/2");
    let [pause, restart] = [0, 1].map(|index| player.shell.widgets()[index].rect.center());
    for (ending, at) in [(Phase::Cancel, pause), (Phase::Up, vec2(500.0, 600.0))] {
        player.touch(Phase::Down, pause);
        player.touch(ending, at);
        assert!(!player.sees("Resume"));
    }
    player.play(&["1"]);
    player.touch(Phase::Down, pause);
    for phase in [Phase::Down, Phase::Up] {
        player.input(Input::Pointer(Pointer { id: 1, phase, at: restart }));
    }
    player.touch(Phase::Up, pause);
    assert_eq!((player.sees("Resume"), player.session().moves()), (true, 1));
}

#[test]
fn the_game_and_its_sound_stop_in_the_background_and_under_the_pause_card() {
    let mut player = Player::at("tanks", "classic/2");
    player.make("4");
    player.frames(20);
    let shots = player.heard("shot");
    player.input(Input::Background(true));
    assert!(player.effects.contains(&Effect::Audio(audio::Command::Suspended(true))));
    player.wait_ms(60_000);
    assert_eq!((player.heard("shot"), player.wake), (shots, Wake::Idle));

    player.input(Input::Background(false));
    player.choose("Pause");
    player.wait_ms(60_000);
    assert_eq!(player.heard("shot"), shots);
    player.choose("Resume");
    assert_eq!(player.heard("shot"), 11);
}

#[test]
fn the_grid_scrolls_by_drag_wheel_and_keys_and_a_drag_opens_nothing() {
    let mut player = Player::new();
    player.choose("Color Tanks levels");
    player.choose("Journey");
    let tile = |player: &Player, label: &str| {
        player.shell.widgets().iter().find(|w| w.label == *label).unwrap().rect.center()
    };
    let start = tile(&player, "2");
    player.touch(Phase::Down, start);
    player.touch(Phase::Move, start - vec2(0.0, 60.0));
    player.wait_ms(300);
    player.touch(Phase::Up, start - vec2(0.0, 60.0));
    player.input(Input::Wheel { pixels: 100.0, at: scene::Vec2::ZERO });
    player.settle();
    assert_eq!(
        (player.shell.page(), tile(&player, "2")),
        (Page::Levels { game: 0, pack: 1 }, start - vec2(0.0, 160.0))
    );

    (0..45).for_each(|_| player.key(Key::Arrow(Direction::Down)));
    player.settle();
    assert!(SCREENS[0].safe_pixels().contains(tile(&player, "196")));
    player.choose("196");
    assert_eq!(player.heard("refuse"), 1, "it is still locked");
}

#[test]
fn settings_take_effect_and_are_kept() {
    let mut player = Player::new();
    for label in ["Settings", "Vibration", "High quality", "Music"] {
        player.choose(label);
    }
    let mut player = player.relaunched("Color Tanks");
    player.play(&["3"]);
    assert!(
        player
            .effects
            .contains(&Effect::Audio(audio::Command::Volumes { music: 0.5, effects: 0.9 }))
    );
    assert!(!player.effects.iter().any(|effect| matches!(effect, Effect::Pulse(_))));
    assert!(!player.frame().has_shadows());
}

#[test]
fn a_faulty_level_in_a_pack_is_named_and_the_others_still_play() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("levels/tanks/Classic");
    std::fs::create_dir_all(&pack).unwrap();
    std::fs::write(
        pack.join("LEVEL_1.JSON"),
        r#"{"width": 0, "height": 1, "cells": [], "lanes": []}"#,
    )
    .unwrap();
    let content = content::Content::overridden(folder.path()).unwrap();
    let mut app = shell::Rehearsal::new(content, Default::default(), SCREENS[0]).unwrap();
    app.settle();
    app.press("Color Tanks").unwrap();
    app.step(Duration::from_secs(1));
    assert!(app.shell.notice().unwrap().ends_with("LEVEL_1.JSON: width: 0 is outside 1 to 256"));
    app.press("2").unwrap();
    app.settle();
    assert_eq!(app.shell.session().unwrap().level_id(), "tanks-classic-2");
}

#[test]
fn only_wins_open_further_levels() {
    let mut player = Player::new();
    for label in ["Color Tanks levels", "Journey", "3", "Pause", "Levels", "4"] {
        player.choose(label);
    }
    assert_eq!(player.heard("refuse"), 1);
    player.choose("3");
    player.play(&line("tanks", "journey/3", "solution"));
    player.choose("Levels");
    assert_eq!(
        player.shell.widgets().iter().rfind(|widget| widget.enabled).unwrap().label.as_str(),
        "6"
    );
}
