//! Input, free of any platform.

use scene::{Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Down,
    Move,
    Up,
    /// The system took the touch away. It must do nothing.
    Cancel,
}

/// A finger or the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub id: u64,
    pub phase: Phase,
    /// In pixels.
    pub at: Vec2,
}

impl Pointer {
    /// The mouse's id. No finger has it.
    pub const MOUSE: u64 = u64::MAX;
    /// Its id while the middle button is the one that is down.
    pub const MIDDLE_BUTTON: u64 = u64::MAX - 1;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// On the screen, where y is down.
    pub fn vector(self) -> Vec2 {
        match self {
            Self::Up => vec2(0.0, -1.0),
            Self::Down => vec2(0.0, 1.0),
            Self::Left => vec2(-1.0, 0.0),
            Self::Right => vec2(1.0, 0.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Arrow(Direction),
    /// Tab.
    Next,
    /// Shift and Tab.
    Previous,
    /// Enter or Space.
    Confirm,
    /// Escape, or a phone's Back.
    Back,
    /// Control and C, or V.
    Copy,
    Paste,
    /// An arrow with Control.
    Leap(Direction),
    /// F1 is 1.
    Function(u8),
    /// In lower case.
    Character(char),
}
