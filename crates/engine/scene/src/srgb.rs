//! Tables between sRGB bytes and linear colour.

use std::sync::LazyLock;

use crate::color::{to_linear, to_srgb};

/// Enough that the darkest bytes are each reached.
pub const ENCODE_STEPS: usize = 8192;

/// The linear colour of each byte.
pub static DECODE: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|i| to_linear(i as u8)));
/// The byte for each step of linear colour from 0 to 1.
pub static ENCODE: LazyLock<[u8; ENCODE_STEPS + 1]> =
    LazyLock::new(|| std::array::from_fn(|i| to_srgb(i as f32 / ENCODE_STEPS as f32)));
