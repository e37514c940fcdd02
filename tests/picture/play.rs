//! Picture Blocks, played by touch and by keys.

use std::time::Duration;

use puzzle::Outcome;
use scene::{Paint, Rect, Vec2};
use shell::{Input, Wake};
use ui::{Direction, Key};

use super::{SAVE, at, drag, drawn_level, on, regular, ruler, saved_state};
use crate::player::{Player, SCREENS, line, shipped};

fn seconds(player: &Player) -> u64 {
    player.session().countdown().unwrap().seconds()
}

#[test]
fn every_shipped_level_is_won_at_one_drag_each_two_seconds_and_leads_on_by_itself() {
    let mut player = regular(SCREENS[0]);
    player.choose("Picture Blocks");
    for (index, name) in shipped("picture").iter().enumerate() {
        let screen = SCREENS[index % SCREENS.len()];
        player.input(Input::Screen(screen));
        let (size, pixel) = (saved_state(&player).size(), ruler(&player));
        let board = Rect {
            min: pixel(-0.7, -0.7),
            max: pixel(f32::from(size.x) - 0.3, f32::from(size.y) - 0.3),
        };
        assert!(
            screen.safe_pixels().encloses(board)
                && player.shell.widgets().iter().all(|w| !w.rect.overlaps(board))
        );

        for written in line("picture", name, "solution") {
            player.wait_ms(2000);
            assert!(player.frame().draw_calls() <= 24);
            drag(&mut player, &written);
        }
        assert_eq!(player.outcome(), Outcome::Won, "{name}");
        (0..4).for_each(|_| player.wait_ms(1700));
    }
    assert_eq!(player.stored_json("picture.progress.json")["won"].as_array().unwrap().len(), 505);
}

#[test]
fn the_welcome_stops_the_clock_and_comes_back_until_its_box_is_ticked() {
    let mut player = Player::new();
    player.choose("Picture Blocks");
    player.wait_ms(30_000);
    assert_eq!((seconds(&player), player.wake), (90, Wake::Idle));
    let mut player = player.relaunched("Picture Blocks");
    player.choose("Do not show again");
    player.choose("Play");
    assert!(player.relaunched("Picture Blocks").sees("Pause"));
}

#[test]
fn a_countdown_wakes_once_a_second_is_saved_each_time_and_ends_in_a_loss() {
    let mut player = at(3);
    let limit = seconds(&player);
    let mut wakes = 0;
    while let Wake::At(time) = player.wake {
        let wait = time - player.now();
        player.step(wait);
        wakes += 1;
        assert_eq!(saved_state(&player).countdown().seconds(), limit.saturating_sub(wakes));
    }
    player.settle();
    assert_eq!((wakes, player.outcome(), player.heard("tick")), (limit + 1, Outcome::Lost, 6));
    assert!(player.sees("Retry") && player.wake == Wake::Idle);
}

#[test]
fn the_clock_stops_when_paused_in_the_background_and_at_the_hub_and_survives_a_kill() {
    let mut player = at(40);
    drag(&mut player, &line("picture", "journey/40", "solution")[0]);
    player.wait_ms(7000);
    player.press("Pause").unwrap();
    let paused = saved_state(&player);
    player.wait_ms(90_000);
    player.choose("Home");
    player.wait_ms(90_000);
    assert_eq!(saved_state(&player), paused);

    let mut again = player.relaunched("Picture Blocks");
    again.input(Input::Background(true));
    again.step(Duration::from_secs(900));
    assert!(paused.countdown().seconds() - seconds(&again) <= 2 && again.wake == Wake::Idle);
    assert_eq!((saved_state(&again).heads(), again.session().can_undo()), (paused.heads(), true));
}

#[test]
fn the_keyboard_alone_wins() {
    let mut player = on("l... .... ...o", 0);
    let [up, left, right] = [Direction::Up, Direction::Left, Direction::Right].map(Key::Arrow);
    for key in [right, right, Key::Confirm, right, up, up, left, left, Key::Confirm] {
        player.key(key);
    }
    assert_eq!((player.outcome(), player.heard("refuse")), (Outcome::Won, 1));
}

#[test]
fn the_slices_make_one_undistorted_picture_with_a_margin_of_a_tenth() {
    let player = on("l... .... ...o", 0);
    let (pixel, flats) = (ruler(&player), player.frame().canvas.flats());
    let cell = pixel(1.0, 1.0) - pixel(0.0, 0.0);
    let slices: Vec<_> = flats
        .iter()
        .filter(|flat| flat.paint == Paint::Picture as u32 && flat.figures[3] > 0.0)
        .collect();
    // The last two are the fox. Each is where it would be if its piece were at home.
    for (slice, anchor) in slices[2..].iter().zip([pixel(0.0, 0.0), pixel(2.0, 2.0)]) {
        let size = 2.0 * (slice.axes[0] + slice.axes[1]) / (slice.uv[1] - slice.uv[0]);
        let middle = slice.origin + (0.5 - slice.uv[0].midpoint(slice.uv[1])) * size;
        assert!((size / cell).distance(Vec2::splat(1.6)) < 0.001);
        assert!(((middle - anchor) / cell).distance(Vec2::splat(0.5)) < 0.05);
    }
    assert_eq!(slices.len(), 4);
}

#[test]
fn an_unknown_sprite_is_reported_and_plays_with_a_placeholder() {
    let mut level = drawn_level("l... .... ...o", 0);
    level["blocks"][0]["spriteName"] = "../../trophy".into();
    let mut player = regular(SCREENS[0]);
    player.open_text("picture", &level.to_string());
    assert!(player.effects.iter().any(
        |effect| matches!(effect, stage::Effect::Report(text) if text.contains("../../trophy"))
    ));
    drag(&mut player, "3,2>1,0");
    assert_eq!(player.outcome(), Outcome::Won);
}

#[test]
fn steady_frames_allocate_nothing() {
    let (mut player, solution) = (at(500), line("picture", "journey/500", "solution"));
    for rehearsed in [false, true] {
        player.choose("Restart");
        for step in ["Time Freeze", "Grid Expander"]
            .into_iter()
            .chain(solution[..solution.len() - 1].iter().map(|m| &**m))
        {
            if step.contains('>') {
                drag(&mut player, step)
            } else {
                player.press(step).unwrap()
            }
            match rehearsed {
                true => assert!(crate::counts::assert_steady(&mut player) > 3),
                false => player.frames(90),
            }
        }
    }
}

#[test]
fn the_sample_of_format_1_opens_whole() {
    let mut player = Player::with(
        host::Files::read(&crate::player::repository().join("tests/samples/format-1")),
        SCREENS[0],
    );
    player.choose("Picture Blocks");
    let state = saved_state(&player);
    assert_eq!(
        (player.stored_json(SAVE)["level"]["id"].as_str(), player.session().moves()),
        (Some("picture-lesson-4"), 6)
    );
    assert_eq!(
        (state.size().y, state.heads()[0].unwrap().x, state.countdown().seconds()),
        (6, 2, 85)
    );
}
