//! The colours that a block can have.

/// Each `colorKey`, and its sRGB. A new entry here is all that a new colour needs.
pub const PALETTE: &[(&str, u32)] = &[
    ("yellow", 0xffc933),
    ("red", 0xff5a5f),
    ("magenta", 0xf45fc4),
    ("purple", 0x9d66f7),
    ("blue", 0x409cff),
    ("mint", 0x35d6b0),
    ("lime", 0x94d93a),
];

/// A colour's place in [`PALETTE`], by its key in any letter case.
pub fn color_named(key: &str) -> Option<usize> {
    PALETTE.iter().position(|(name, _)| name.eq_ignore_ascii_case(key.trim()))
}
