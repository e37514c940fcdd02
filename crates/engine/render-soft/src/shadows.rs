//! The key light's depth map.

use rayon::prelude::*;
use scene::{Frame, Lights, Material, Resources, UVec2, Vec2};

use crate::geometry::Geometry;
use crate::lanes::{Lanes, WIDTH, each, floor, mix, transposed, whole};
use crate::raster::Area;
use crate::tile::{TILE_ROWS, tile_area};

const SIDE: usize = Lights::SHADOW_SIDE as usize;
const SIZE: UVec2 = UVec2::splat(Lights::SHADOW_SIDE);
/// The side of the square of texels that a point's light is taken from.
const WINDOW: usize = WIDTH;

pub struct ShadowMap {
    casters: Geometry,
    depths: Vec<f32>,
}

impl ShadowMap {
    pub fn new(threads: usize) -> Self {
        Self { casters: Geometry::new(threads), depths: Vec::new() }
    }

    /// Returns how many triangles it looked at.
    pub fn draw(&mut self, frame: &Frame, resources: &Resources) -> usize {
        let view = (frame.world.lights.world_to_shadow(), SIZE);
        let triangles = self.casters.project((frame, resources), &[Material::Lit], view);
        self.depths.resize(SIDE * SIDE, 1.0);
        self.depths.par_chunks_mut(SIDE * TILE_ROWS).enumerate().for_each(|(number, depths)| {
            depths.fill(1.0);
            for (area, triangle) in self.casters.in_tile(tile_area(number, Area::of(SIZE))) {
                let Some((shape, depth)) = triangle.shape() else { continue };
                // So that a slanting surface does not shadow itself.
                let bias = 2.0 * depth.slope().abs().max_element() + f32::EPSILON;
                shape.cover(area, [Vec2::ZERO], |span| {
                    let [x, y] = span.at;
                    let stored = &mut depths[y as usize % TILE_ROWS * SIDE + x as usize..][..WIDTH];
                    let (old, new) = (Lanes::from_slice(stored), depth.at(span.at) + bias);
                    Lanes::select(span.covered[0], new.min(old), old).write_to_slice(stored);
                });
            }
        });
        triangles
    }

    /// How much of the key light reaches each point, given in the map's own measure. It is the mean over
    /// a square of three texels a side, which is about as soft as the four taps of `world.wgsl`, and
    /// can be read a row at a time.
    #[inline(always)]
    pub fn sunlight(&self, [u, v, depth]: [Lanes; 3]) -> Lanes {
        let along = |place: Lanes| {
            let texel = (place * SIDE as f32 - 1.5)
                .max(Lanes::ZERO)
                .min(Lanes::splat((SIDE - WINDOW) as f32));
            let first = floor(texel);
            (whole(first), texel - first)
        };
        let ((x, across), (y, down)) = (along(u), along(v));
        let [first, second, third, last] = transposed(each(
            #[inline(always)]
            |lane| {
                let window =
                    &self.depths[y[lane] * SIDE + x[lane]..][..(WINDOW - 1) * SIDE + WINDOW];
                let row = |row: usize, weight: f32| {
                    let is_lit =
                        Lanes::from_slice(&window[row * SIDE..]).cmpge(Lanes::splat(depth[lane]));
                    Lanes::select(is_lit, Lanes::splat(weight), Lanes::ZERO)
                };
                row(0, 1.0 - down[lane]) + row(1, 1.0) + row(2, 1.0) + row(3, down[lane])
            },
        ));
        (mix(first, last, across) + second + third) * (1.0 / 9.0)
    }
}
