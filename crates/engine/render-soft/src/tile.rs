//! A few rows of the screen while they are drawn: linear colour and depth for each sample.

use scene::{Frame, Vec2, srgb, vec2};

use crate::lanes::{COUNTING, Colors, Lanes, Mask, WIDTH, saturate, whole};
use crate::raster::Area;

pub const TILE_ROWS: usize = 16;
/// The standard pattern of GPUs, from a pixel's middle.
pub const SAMPLES: [Vec2; 4] =
    [vec2(-0.125, -0.375), vec2(0.375, -0.125), vec2(-0.375, 0.125), vec2(0.125, 0.375)];

pub type PerSample<T> = [T; SAMPLES.len()];

#[derive(Default)]
pub struct Tile {
    pub area: Area,
    spans_abreast: usize,
    colors: Vec<PerSample<[Lanes; 3]>>,
    depths: Vec<PerSample<Lanes>>,
}

/// The pixels of a tile, on a screen that is `screen` large.
pub fn tile_area(number: usize, mut screen: Area) -> Area {
    screen.min.y = (number * TILE_ROWS) as i32;
    screen.max.y = screen.max.y.min(screen.min.y + TILE_ROWS as i32);
    screen
}

impl Tile {
    /// Fills it with the backdrop, as `common.wgsl` does.
    #[inline(always)]
    pub fn begin(&mut self, number: usize, frame: &Frame) {
        self.area = tile_area(number, Area::of(frame.size));
        self.spans_abreast = (frame.size.x as usize).div_ceil(WIDTH);
        self.colors.resize(self.spans_abreast * TILE_ROWS, Default::default());
        let [top, bottom] =
            [frame.backdrop.top, frame.backdrop.bottom].map(|color| color.linear().sqrt());
        let grain = if frame.backdrop.is_plain() { 0.0 } else { 1.0 / 255.0 };
        let fract = |lanes: Lanes| lanes - lanes.floor();
        for (y, row) in
            (self.area.min.y..self.area.max.y).zip(self.colors.chunks_mut(self.spans_abreast))
        {
            let y = y as f32 + 0.5;
            let root = top.lerp(bottom, y / frame.size.y as f32);
            for (number, span) in row.iter_mut().enumerate() {
                let x = COUNTING + ((number * WIDTH) as f32 + 0.5);
                let noise =
                    (fract(52.982_918 * fract(x * 0.067_110_56 + y * 0.005_837_15)) - 0.5) * grain;
                let [red, green, blue] = [root.x + noise, root.y + noise, root.z + noise];
                *span = [[red * red, green * green, blue * blue]; _];
            }
        }
    }

    pub fn clear_depths(&mut self) {
        self.depths.clear();
        self.depths.resize(self.colors.len(), [Lanes::ONE; _]);
    }

    #[inline(always)]
    fn index(&self, [x, y]: [i32; 2]) -> usize {
        (y - self.area.min.y) as usize * self.spans_abreast + x as usize / WIDTH
    }

    #[inline(always)]
    pub fn depths(&mut self, at: [i32; 2]) -> &mut PerSample<Lanes> {
        let index = self.index(at);
        &mut self.depths[index]
    }

    #[inline(always)]
    pub fn blend(&mut self, at: [i32; 2], covered: PerSample<Mask>, color: Colors) {
        let (index, kept) = (self.index(at), 1.0 - color[3]);
        for (sample, covered) in self.colors[index].iter_mut().zip(covered) {
            for (under, over) in sample.iter_mut().zip(color) {
                *under = Lanes::select(covered, over + *under * kept, *under);
            }
        }
    }

    /// Writes its rows as `0x00RRGGBB`.
    #[inline(always)]
    pub fn resolve(&self, pixels: &mut [u32]) {
        let table = &*srgb::ENCODE;
        let rows = pixels.chunks_mut(self.area.max.x as usize);
        for (row, spans) in rows.zip(self.colors.chunks(self.spans_abreast)) {
            for (pixels, samples) in row.chunks_mut(WIDTH).zip(spans) {
                let mut packed = [0; WIDTH];
                for channel in 0..3 {
                    let sum = samples.iter().fold(Lanes::ZERO, |sum, sample| sum + sample[channel]);
                    let steps =
                        whole(saturate(sum / SAMPLES.len() as f32) * srgb::ENCODE_STEPS as f32);
                    for (packed, step) in packed.iter_mut().zip(steps) {
                        *packed = *packed << 8 | u32::from(table[step]);
                    }
                }
                match <&mut [u32; WIDTH]>::try_from(&mut *pixels) {
                    Ok(span) => *span = packed,
                    Err(_) => pixels.copy_from_slice(&packed[..pixels.len()]),
                }
            }
        }
    }
}
