//! Dialogue and scene changes.

use serde_json::json;
use shell::Page;
use ui::Key;

use super::{arrow, type_in};
use crate::player::Player;

/// The first step takes 125 ms, and sets off a line of ten graphemes in many more bytes.
fn teller() -> Player {
    let line = json!({"speaker": "Pip", "text": "abcdefgh👩‍👩‍👧e\u{301}"});
    let rows = ["#######", "#@  $.#", "#######"];
    let mut player = Player::new();
    let level = json!({"rows": rows, "story": [{"at": [2, 1], "lines": [line]}]});
    player.open_text("sokoban", &level.to_string());
    player.key(arrow('r'));
    player
}

/// The panel covers the bar.
fn is_talking(player: &mut Player) -> bool {
    player.settle();
    !player.sees("Redo")
}

#[test]
fn a_line_is_typed_at_50_ms_a_grapheme_and_a_press_completes_it_before_it_advances() {
    for (after_ms, is_typed) in [(490, false), (510, true)] {
        let mut player = teller();
        player.wait_ms(125 + after_ms);
        player.key(Key::Confirm);
        assert_eq!(is_talking(&mut player), !is_typed);
        player.tap(scene::vec2(540.0, 1700.0));
        assert!(!is_talking(&mut player));
    }
}

#[test]
fn neither_undo_nor_a_relaunch_replays_a_line() {
    let mut player = teller();
    assert!(is_talking(&mut player));
    player.key(Key::Confirm);
    player.key(Key::Character('z'));
    type_in(&mut player, "rl");
    assert!(!is_talking(&mut player));
    let mut player = player.relaunched("Subcurrent");
    type_in(&mut player, "r");
    assert!(!is_talking(&mut player));
}

#[test]
fn a_line_that_was_not_read_returns_after_a_kill() {
    let mut player = teller();
    assert!(is_talking(&mut player.relaunched("Subcurrent")));
    player.settle();
    type_in(&mut player, "l");
    assert!(is_talking(&mut player.relaunched("Subcurrent")));
}

#[test]
fn the_fade_to_black_takes_a_second_unless_a_tap_shortens_it() {
    for (taps, at_least_ms, at_most_ms) in [(false, 980, 40), (true, 100, 140)] {
        let mut player = Player::new();
        player.press("Subcurrent").unwrap();
        player.wait_ms(at_least_ms);
        assert_eq!(player.shell.page(), Page::Hub);
        if taps {
            player.tap(scene::Vec2::ONE);
        }
        player.wait_ms(at_most_ms);
        assert_eq!(player.shell.page(), Page::Play { game: 4 });
    }
}
