//! The order in which pieces are sorted by colour.

use jigsaw_rules::{Cut, Piece};
use scene::{Texture, UVec2, Vec3, uvec2};

/// Enough for a few texels to each of 20,000 pieces.
const SWATCH_TEXELS: u32 = 400_000;
const HUES: f32 = 12.0;
/// A colour whose channels differ by less than this counts as a grey.
const GREY_CHROMA: f32 = 24.0;

/// A small copy of the picture.
#[derive(Default)]
pub struct Swatch {
    size: UVec2,
    texels: Vec<u8>,
}

impl Swatch {
    pub fn of(texture: &Texture) -> Self {
        let level = texture.level_within(SWATCH_TEXELS);
        Self { size: texture.level_size(level), texels: texture.levels[level].clone() }
    }

    /// Round the colour wheel and then the greys, and in each from dark to light.
    pub fn rank(&self, cut: &Cut, piece: Piece) -> (u8, u16) {
        let low = cut.place(piece) * self.size / cut.grid();
        let high = ((cut.place(piece) + 1) * self.size / cut.grid()).max(low + 1).min(self.size);
        let texel = |at: UVec2| {
            Vec3::from_array(std::array::from_fn(|channel| {
                self.texels[4 * (at.y * self.size.x + at.x) as usize + channel].into()
            }))
        };
        let sum: Vec3 = (low.y..high.y)
            .flat_map(|y| (low.x..high.x).map(move |x| uvec2(x, y)))
            .map(texel)
            .sum();
        let mean = sum / (high - low).element_product().max(1) as f32;

        let angle = (3_f32.sqrt() * (mean.y - mean.z)).atan2(2.0 * mean.x - mean.y - mean.z);
        let hue = (angle / std::f32::consts::TAU * HUES).round().rem_euclid(HUES);
        let is_grey = mean.max_element() - mean.min_element() < GREY_CHROMA;
        (if is_grey { HUES } else { hue } as u8, mean.element_sum() as u16)
    }
}
