//! Playing: refusals, undo, hints, keys, pools and saves.

use jam_play::Table;
use jam_rules::Cell;
use playthrough::Hint;
use puzzle::Outcome;
use scene::vec2;
use shell::Wake;
use ui::{Direction, Key};

use super::{Watcher, on_board, saved_state};
use crate::counts::assert_steady;
use crate::player::{Player, SCREENS, line, shipped};

#[test]
fn a_sleeper_a_box_and_bare_floor_are_refused_with_feedback() {
    let (mut player, _) = on_board(&["RrB", "BRB", "#.#"]);
    let floor = player
        .frame()
        .world
        .camera
        .project(Table::of(&saved_state(&player)).cell("1,2".parse().unwrap()));
    for at in ["0,0", "1,0"]
        .map(|tap| player.session().locate(tap).unwrap().from)
        .into_iter()
        .chain([floor])
    {
        player.tap(at);
        assert!(player.session().is_moving());
        player.settle();
    }
    assert_eq!((player.session().moves(), player.heard("refuse")), (0, 3));
}

#[test]
fn a_runner_keeps_to_free_floor() {
    let (mut player, watcher) = on_board(&["R....", "####.", ".....", ".####", ".RR##"]);
    let state = saved_state(&player);
    let table = Table::of(&state);
    player.make("0,0");
    let mut visited = Vec::new();
    while watcher.bar(&player).is_empty() {
        player.wait_ms(5);
        let runner = watcher.bodies(&player).last().unwrap().position.with_y(0.0);
        let under = state
            .spots()
            .find(|&spot| (table.cell(spot) - runner).abs().max_element() < 0.5 * table.pitch);
        visited.extend(under);
    }
    visited.dedup();
    assert!(
        visited.len() == 13 && visited.iter().all(|&spot| state.cell(spot) != Cell::Hole),
        "{visited:?}"
    );
}

#[test]
fn undo_puts_everything_back_even_in_the_middle_of_a_pop() {
    let mut player = Player::at("jam", "classic/5");
    let (watcher, mut states) = (Watcher::of(&player), Vec::new());
    for tap in &line("jam", "classic/5", "solution")[..14] {
        states.push(saved_state(&player));
        player.make(tap);
        player.frames(9);
    }
    while let Some(state) = states.pop() {
        player.choose("Undo");
        let now = saved_state(&player);
        assert!(
            now.bar() == state.bar() && now.spots().all(|spot| now.cell(spot) == state.cell(spot))
        );
        watcher.assert_shows_the_rules(&player);
    }
}

#[test]
fn hints_win_the_hardest_level_and_lead_back_from_a_loss() {
    let mut player = Player::at("jam", "journey/200");
    let losing = line("jam", "journey/200", "losing");
    player.play(&losing);
    player.choose("Undo");
    while player.outcome() == Outcome::Playing {
        player.choose("Hint");
        match player.session().hint() {
            Hint::Move(gesture) => player.tap(gesture.unwrap().from),
            _ => player.key(Key::Confirm),
        }
        player.settle();
    }
    assert_eq!(player.outcome(), Outcome::Won);
}

#[test]
fn a_level_is_won_by_the_keyboard_alone() {
    let (mut player, _) = on_board(&["RRR", "GBG", "BGB"]);
    let (left, right) = (Key::Arrow(Direction::Left), Key::Arrow(Direction::Right));
    let held = |player: &Player| {
        saved_state(player).bar().iter().map(|held| held.0.to_string()).collect::<Vec<_>>()
    };
    for key in [
        Key::Confirm,
        right,
        Key::Confirm,
        left,
        left,
        Key::Confirm,
        Key::Next,
        Key::Next,
        Key::Confirm,
    ] {
        player.key(key);
    }
    assert_eq!(held(&player), ["2,2", "0,2", "1,2"]);
    (0..6).for_each(|_| player.key(Key::Confirm));
    assert_eq!(player.outcome(), Outcome::Won);
}

#[test]
fn the_card_after_a_loss_leaves_the_bar_bright_and_in_sight() {
    for (screen, name) in
        SCREENS.into_iter().flat_map(|screen| [(screen, "classic/2"), (screen, "journey/200")])
    {
        let mut player = Player::with(Default::default(), screen);
        player.open("jam", name);
        let (watcher, bright) = (Watcher::of(&player), player.frame().backdrop);
        player.play(&line("jam", name, "losing"));
        let bar = player.session().loss().unwrap().evidence.unwrap();
        assert!(
            player.sees("Retry")
                && player.shell.widgets().iter().all(|widget| !widget.rect.overlaps(bar))
        );
        assert!(bar.min.y > 1250.0 * screen.unit(), "the card has no room under the HUD");
        assert!(
            watcher.bar(&player).len() == 7
                && player.frame().backdrop.top.contrast(bright.top) > 3.0
        );
        player.choose("Retry");
        assert_eq!(player.frame().backdrop, bright);
    }
}

#[test]
fn the_camera_fits_any_board() {
    let tall: Vec<_> = std::iter::repeat_n("R", 30).collect();
    for rows in [vec!["RRR"], vec![&*"RGB".repeat(12)], tall, vec![&*"RGB".repeat(85); 255]] {
        let mut player = Player::new();
        player.open_text("jam", &serde_json::json!({"rows": rows}).to_string());
        let (state, screen) = (saved_state(&player), player.frame().size.as_vec2());
        for spot in state.spots() {
            let at = player.session().locate(&spot.to_string()).unwrap().from;
            assert!(at.cmpgt(vec2(0.0, 196.0)).all() && at.cmplt(screen).all());
        }
    }
}

#[test]
fn nothing_is_created_after_start_up_in_any_level() {
    let mut player = Player::at("jam", "classic/1");
    let created = |player: &Player| {
        player.session().pools().iter().map(|pool| pool.created).collect::<Vec<_>>()
    };
    let (at_start, revision) = (created(&player), player.shell.scene().1.revision());
    for name in shipped("jam").iter().step_by(6) {
        player.open("jam", name);
        line("jam", name, "solution").iter().for_each(|tap| player.make(tap));
        player.settle();
        assert_eq!(
            (created(&player), player.session().pools()[0].in_use),
            (at_start.clone(), player.session().moves())
        );
    }
    assert_eq!((at_start.len(), player.shell.scene().1.meshes_since(revision).count()), (5, 0));
}

#[test]
fn steady_frames_allocate_nothing_and_take_at_most_24_draws() {
    let mut player = Player::new();
    for label in ["Settings", "Color symbols", "Done"] {
        player.choose(label);
    }
    // The first time through shapes the words of the cards.
    for counted in [false, true] {
        for field in ["solution", "losing"] {
            player.open("jam", "journey/200");
            line("jam", "journey/200", field).iter().for_each(|tap| player.make(tap));
            match counted {
                true => assert!(assert_steady(&mut player) > 100),
                false => player.frames(1500),
            }
        }
    }
}

#[test]
fn the_characters_fidget_for_ten_seconds_and_then_no_frame_is_drawn() {
    let mut player = Player::at("jam", "journey/9");
    player.key(Key::Next);
    player.wait_ms(9_900);
    assert_eq!(player.wake, Wake::NextFrame);
    player.wait_ms(200);
    assert_eq!(player.wake, Wake::Idle);
}

#[test]
fn a_kill_in_the_middle_of_a_run_loses_nothing() {
    let mut player = Player::at("jam", "journey/30");
    let (watcher, solution) = (Watcher::of(&player), line("jam", "journey/30", "solution"));
    solution[..8].iter().for_each(|tap| player.make(tap));
    let mut player = player.relaunched("Trio Jam");
    assert_eq!(player.session().moves(), 8);
    watcher.assert_shows_the_rules(&player);
    // The win counts from the tap, before it has been shown.
    solution[8..].iter().for_each(|tap| player.make(tap));
    assert_eq!(player.stored_json("jam.progress.json")["won"].as_array().unwrap().len(), 1);
}

#[test]
fn settings_clear_the_game_on_screen_or_from_the_hub_every_game() {
    let mut player = Player::new();
    for game in ["tanks", "jam"] {
        player.open(game, "classic/1");
        player.play(&line(game, "classic/1", "solution"));
        player.choose("Continue");
    }
    let wins = |player: &Player| {
        ["tanks", "jam"].map(|game| {
            player.stored_json(&format!("{game}.progress.json"))["won"].as_array().unwrap().len()
        })
    };
    for label in ["Pause", "Settings", "Reset", "Keep", "Reset"] {
        player.choose(label);
        assert_eq!(wins(&player), [1, 1]);
    }
    player.choose("Erase");
    assert_eq!(
        (wins(&player), player.relaunched("Trio Jam").session().level_id()),
        ([1, 0], "jam-classic-1")
    );

    let mut player = Player::with(player.stored.clone(), SCREENS[0]);
    for label in ["Settings", "Reset", "Erase"] {
        player.choose(label);
    }
    assert!(player.stored.is_empty() && player.sees("Trio Jam"));
}

#[test]
fn a_loss_with_room_in_the_bar_does_not_blame_the_bar() {
    let (mut player, _) = on_board(&["RRR", "###", "BBB"]);
    let bright = player.frame().backdrop;
    player.play(&["0,2", "1,2", "2,2"]);
    assert!(player.sees("Retry") && player.session().loss().unwrap().evidence.is_none());
    assert_eq!(player.frame().backdrop, bright);
}

#[test]
fn a_level_that_was_left_as_it_was_lost_starts_afresh_from_the_grid() {
    let mut player = Player::at("jam", "classic/2");
    line("jam", "classic/2", "losing").iter().for_each(|tap| player.make(tap));
    for label in ["Pause", "Levels", "2"] {
        player.choose(label);
    }
    assert_eq!(player.session().moves(), 0);
}
