//! The key light's depth map.

use rayon::prelude::*;
use scene::glam::Vec4;
use scene::{Frame, Lights, Material, Resources, UVec2, Vec2};

use crate::geometry::Geometry;
use crate::lanes::{Lanes, WIDTH};
use crate::raster::Area;
use crate::sampler::Footprint;
use crate::tile::{TILE_ROWS, tile_area};

const SIDE: usize = Lights::SHADOW_SIDE as usize;
const SIZE: UVec2 = UVec2::splat(Lights::SHADOW_SIDE);
/// In texels, on a turned square.
const TAPS: [[f32; 2]; 4] = [[1.4, 0.5], [-0.5, 1.4], [-1.4, -0.5], [0.5, -1.4]];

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

    /// How much of the key light reaches each point, given in the map's own measure.
    #[inline(always)]
    pub fn sunlight(&self, [u, v, depth]: [Lanes; 3]) -> Lanes {
        let mut lit = Lanes::ZERO;
        for [across, down] in TAPS {
            let footprint =
                Footprint::new(SIZE.into(), [u + across / SIDE as f32, v + down / SIDE as f32]);
            lit += footprint.filter(&self.depths, |stored, lane| {
                Vec4::select(
                    Vec4::from(stored).cmpge(Vec4::splat(depth[lane])),
                    Vec4::ONE,
                    Vec4::ZERO,
                )
            });
        }
        lit / TAPS.len() as f32
    }
}
