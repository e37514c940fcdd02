//! The colours and sizes that make the menus one family.

use scene::Color;

/// Text and outlines.
pub const INK: Color = Color::hex(0x2d2553);
/// Secondary text on [`PAPER`].
pub const SOFT_INK: Color = Color::hex(0x635b86);
pub const PAPER: Color = Color::hex(0xfffaf0);
/// Grooves and tracks in [`PAPER`].
pub const GROOVE: Color = Color::hex(0xe6dccf);
pub const FOCUS: Color = Color::hex(0xffe14d);

/// 16 dp.
pub const BODY_TEXT: f32 = 48.0;
/// 48 dp: the least that a finger is asked to hit.
pub const TOUCH: f32 = 144.0;
/// How far a button stands above its base.
pub const LIP: f32 = 12.0;

/// The colours of one toy-like surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tone {
    pub face: Color,
    pub lip: Color,
    /// Outlines white lettering on the face.
    pub deep: Color,
}

impl Tone {
    pub const GREEN: Self = Self::new(0x4ccb4c, 0x2b9a3a, 0x1a6a2b);
    pub const BLUE: Self = Self::new(0x3fa2ff, 0x2472d8, 0x1a4c9e);
    pub const ORANGE: Self = Self::new(0xffb22e, 0xe07d12, 0x94480a);
    pub const RED: Self = Self::new(0xff6470, 0xd63a52, 0x921f3a);
    pub const PURPLE: Self = Self::new(0x9a72ff, 0x6e48d8, 0x472a9c);
    pub const GREY: Self = Self::new(0xb4bad0, 0x8d94b0, 0x596080);

    pub const fn new(face: u32, lip: u32, deep: u32) -> Self {
        Self { face: Color::hex(face), lip: Color::hex(lip), deep: Color::hex(deep) }
    }
}
