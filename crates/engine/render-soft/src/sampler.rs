//! Reading textures: bilinear, held to their edges, and blended between mipmaps.

use scene::glam::Vec4;
use scene::{Texture, srgb};

use crate::lanes::{Colors, Lanes, Mask, WIDTH, each, floor, mix, transposed, whole};

/// For each lane, the four texels around a point, and how far it is across and down between them.
struct Footprint {
    first: [usize; WIDTH],
    steps: [usize; 2],
    shares: [Lanes; 2],
}

impl Footprint {
    #[inline(always)]
    fn new([width, height]: [u32; 2], [u, v]: [Lanes; 2]) -> Self {
        let along = |place: Lanes, side: u32| {
            let texel =
                (place * side as f32 - 0.5).max(Lanes::ZERO).min(Lanes::splat((side - 1) as f32));
            let first = floor(texel).min(Lanes::splat(side.saturating_sub(2) as f32));
            (whole(first), texel - first)
        };
        let ((x, across), (y, down), stride) = (along(u, width), along(v, height), width as usize);
        Self {
            first: each(
                #[inline(always)]
                |lane| y[lane] * stride + x[lane],
            ),
            steps: [usize::from(width > 1), usize::from(height > 1) * stride],
            shares: [across, down],
        }
    }

    #[inline(always)]
    fn around<T: Copy>(&self, lane: usize, texels: &[T]) -> [T; 4] {
        let (first, [right, down]) = (self.first[lane], self.steps);
        [texels[first], texels[first + right], texels[first + down], texels[first + down + right]]
    }

    /// For texels of one figure. `read` gets the four around a lane's point.
    #[inline(always)]
    fn filter<T: Copy>(&self, texels: &[T], read: impl Fn([T; 4]) -> Vec4) -> Lanes {
        let [a, b, c, d] = transposed(each(
            #[inline(always)]
            |lane| read(self.around(lane, texels)),
        ));
        let [across, down] = self.shares;
        mix(mix(a, b, across), mix(c, d, across), down)
    }

    /// For texels of four figures. Lanes that are not `wanted` are 0.
    #[inline(always)]
    fn filter_four(
        &self,
        bytes: &[u8],
        wanted: Mask,
        read: impl Fn([u8; 4]) -> Vec4,
    ) -> [Lanes; 4] {
        let (mut filtered, wanted) = ([Vec4::ZERO; WIDTH], wanted.bitmask());
        for lane in (0..WIDTH).filter(|lane| wanted >> lane & 1 == 1) {
            let [a, b, c, d] = self.around(lane, bytes.as_chunks().0);
            let [across, down] =
                [Vec4::splat(self.shares[0][lane]), Vec4::splat(self.shares[1][lane])];
            filtered[lane] =
                mix(mix(read(a), read(b), across), mix(read(c), read(d), across), down);
        }
        transposed(filtered)
    }
}

#[inline(always)]
fn widened([a, b, c, d]: [u8; 4]) -> Vec4 {
    Vec4::new(a.into(), b.into(), c.into(), d.into())
}

#[inline(always)]
pub fn distances(texture: &Texture, uv: [Lanes; 2]) -> Lanes {
    Footprint::new(texture.size.into(), uv).filter(&texture.levels[0], widened) * (1.0 / 255.0)
}

/// From -1 to 1.
#[inline(always)]
pub fn signed_numbers(texture: &Texture, uv: [Lanes; 2], wanted: Mask) -> [Lanes; 4] {
    let [a, b, c, d] =
        Footprint::new(texture.size.into(), uv).filter_four(&texture.levels[0], wanted, widened);
    let signed = |bytes: Lanes| bytes * (2.0 / 255.0) - 1.0;
    [signed(a), signed(b), signed(c), signed(d)]
}

/// A colour texture, as seen at one scale.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    texture: &'a Texture,
    level: f32,
}

impl<'a> Picture<'a> {
    pub fn new(texture: &'a Texture, texels_to_a_pixel: f32) -> Self {
        Self {
            texture,
            level: texels_to_a_pixel.max(1.0).log2().min((texture.levels.len() - 1) as f32),
        }
    }

    #[inline(always)]
    pub fn colors(self, uv: [Lanes; 2], wanted: Mask) -> Colors {
        let table = &*srgb::DECODE;
        let linear = |[red, green, blue, alpha]: [u8; 4]| {
            let decoded = |byte: u8| table[usize::from(byte)];
            Vec4::new(decoded(red), decoded(green), decoded(blue), f32::from(alpha) * (1.0 / 255.0))
        };
        let (level, share) = (self.level as usize, self.level - (self.level as usize) as f32);
        let mut colors = [Lanes::ZERO; 4];
        for (level, share) in [(level, 1.0 - share), (level + 1, share)] {
            if share > 0.0 {
                let footprint = Footprint::new(self.texture.level_size(level).into(), uv);
                let read = footprint.filter_four(&self.texture.levels[level], wanted, linear);
                colors.iter_mut().zip(read).for_each(|(sum, read)| *sum += read * share);
            }
        }
        colors
    }
}
