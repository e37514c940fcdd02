mod collections;
mod levels;
mod play;
mod story;

use puzzle::{Level, Rules, Save};
use sokoban_rules::{Sokoban, State};
use ui::{Direction, Key};

use crate::player::{Player, shipped, shipped_texts};

/// Each shipped level with its name.
pub fn levels() -> Vec<(String, Level<Sokoban>)> {
    let levels = shipped_texts("sokoban").into_iter().map(|text| Level::read(&text).unwrap());
    shipped("sokoban").into_iter().zip(levels).collect()
}

/// The rules' state, as the save has it.
pub fn state(player: &mut Player) -> State {
    Save::<Sokoban>::read(&player.shell.session_save().unwrap()).unwrap().state().unwrap()
}

/// The moves that stand, after any undoing.
pub fn moves(player: &mut Player) -> String {
    Sokoban::write_line(&state(player).line())
}

pub fn arrow(letter: char) -> Key {
    Key::Arrow(match letter.to_ascii_lowercase() {
        'l' => Direction::Left,
        'u' => Direction::Up,
        'r' => Direction::Right,
        _ => Direction::Down,
    })
}

/// Presses an arrow for each letter, with no time between, and waits for rest.
pub fn type_in(player: &mut Player, letters: &str) {
    letters.chars().for_each(|letter| player.key(arrow(letter)));
    player.settle();
}

pub fn on_map(rows: &[&str]) -> Player {
    let mut player = Player::new();
    player.open_text("sokoban", &serde_json::json!({"rows": rows}).to_string());
    player
}
