//! Texture data, ready for any backend to upload.

use glam::UVec2;

use crate::srgb::{DECODE, ENCODE, ENCODE_STEPS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub enum TextureKind {
    /// Four bytes a texel: sRGB colour that was multiplied by alpha while linear, then alpha.
    Color,
    /// One byte a texel: a signed distance, with 128 on the edge and more inside.
    Distance,
    /// Four bytes a texel that are no colour, and are filtered as they stand.
    Numbers,
}

impl TextureKind {
    pub fn texel_bytes(self) -> u32 {
        match self {
            Self::Color | Self::Numbers => 4,
            Self::Distance => 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Texture {
    pub kind: TextureKind,
    pub size: UVec2,
    /// Rows from the top: the full size first, then any mipmaps, each half the one before.
    pub levels: Vec<Vec<u8>>,
}

fn encode(linear: f32) -> u8 {
    ENCODE[(linear * ENCODE_STEPS as f32 + 0.5) as usize]
}

impl Texture {
    /// From sRGB bytes with straight alpha. It gets mipmaps, so that it shrinks without shimmer.
    pub fn picture(size: UVec2, mut rgba: Vec<u8>) -> Self {
        assert_eq!(rgba.len(), 4 * size.x as usize * size.y as usize);
        for texel in rgba.chunks_exact_mut(4).filter(|texel| texel[3] < 255) {
            let alpha = f32::from(texel[3]) / 255.0;
            texel[..3].iter_mut().for_each(|c| *c = encode(DECODE[usize::from(*c)] * alpha));
        }
        let mut texture = Self { kind: TextureKind::Color, size, levels: vec![rgba] };
        for level in 0..size.max_element().ilog2() as usize {
            texture.levels.push(texture.halved(level));
        }
        texture
    }

    /// A distance texture in which everything is far outside.
    pub fn blank_distances(size: UVec2) -> Self {
        let levels = vec![vec![0; size.element_product() as usize]];
        Self { kind: TextureKind::Distance, size, levels }
    }

    pub fn level_size(&self, level: usize) -> UVec2 {
        (self.size >> level as u32).max(UVec2::ONE)
    }

    /// The largest mipmap that has at most so many texels.
    pub fn level_within(&self, texels: u32) -> usize {
        (0..self.levels.len() - 1)
            .take_while(|&level| self.level_size(level).element_product() > texels)
            .count()
    }

    fn halved(&self, level: usize) -> Vec<u8> {
        let (from, to, texels) =
            (self.level_size(level), self.level_size(level + 1), &self.levels[level]);
        let (decode, encode) = (&*DECODE, &*ENCODE);
        let row = |y: u32| {
            texels[(4 * y.min(from.y - 1) * from.x) as usize..][..4 * from.x as usize]
                .as_chunks::<4>()
                .0
        };
        let mut halved = vec![0; 4 * to.element_product() as usize];
        for (y, line) in (0..).zip(halved.chunks_exact_mut(4 * to.x as usize)) {
            let pairs = row(2 * y).chunks(2).zip(row(2 * y + 1).chunks(2));
            for (texel, (upper, lower)) in line.chunks_exact_mut(4).zip(pairs) {
                let four = [upper[0], upper[upper.len() - 1], lower[0], lower[lower.len() - 1]];
                for channel in 0..3 {
                    let sum: f32 =
                        four.iter().map(|texel| decode[usize::from(texel[channel])]).sum();
                    texel[channel] = encode[(sum * (ENCODE_STEPS / 4) as f32 + 0.5) as usize];
                }
                texel[3] =
                    ((four.iter().map(|texel| u32::from(texel[3])).sum::<u32>() + 2) / 4) as u8;
            }
        }
        halved
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mipmaps_average_light_and_ignore_the_colour_of_clear_texels() {
        let texture = Texture::picture(UVec2::new(2, 1), vec![255, 0, 0, 255, 0, 255, 0, 0]);
        assert_eq!(texture.levels, [vec![255, 0, 0, 255, 0, 0, 0, 0], vec![188, 0, 0, 128]]);
    }
}
