//! The three pages. Each draws itself and lists its controls, in design units.

mod gallery;
mod hub;
mod hud;
mod lesson;
mod levels;
mod tools;

pub use hud::board_room;
use scene::{Rect, Vec2};

/// The height of the bar at the top of a page.
const BAR: f32 = 196.0;
/// The height of the bar at the bottom, in a game that has tools.
const TOOL_BAR: f32 = 240.0;
const MARGIN: f32 = 28.0;

/// Takes the room for one round button from an end of a bar.
fn round_button(place: Rect) -> Rect {
    Rect::centered(place.center(), Vec2::new(132.0, 140.0))
}
