//! The handful of widgets that the games need.
//!
//! A screen is drawn afresh each frame. Drawing a widget also lists it in [`Widgets`], with its
//! label and its action, and input is answered from that list: what is seen is what is hit.
//! Sizes are design units, in which a phone is 1080 wide and three units are one dp.

mod controls;
pub mod icons;
mod input;
mod painter;
mod scroll;
pub mod theme;
mod widgets;

pub use controls::Button;
pub use input::{Direction, Key, Phase, Pointer};
pub use painter::{Label, Painter, label};
pub use scroll::Scroll;
pub use text::{Icon, NoFont, Style, Text};
pub use widgets::{Look, Response, Widget, Widgets};
