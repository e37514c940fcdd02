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
/// The side of a block. Half of it is more than the taps reach.
const BLOCK: usize = 8;
const BLOCKS: usize = SIDE / BLOCK;
/// In texels, on a turned square.
const TAPS: [[f32; 2]; 4] = [[1.4, 0.5], [-0.5, 1.4], [-1.4, -0.5], [0.5, -1.4]];

pub struct ShadowMap {
    casters: Geometry,
    depths: Vec<f32>,
    /// The least depth in each block.
    nearest: Vec<f32>,
}

impl ShadowMap {
    pub fn new(threads: usize) -> Self {
        Self { casters: Geometry::new(threads), depths: Vec::new(), nearest: Vec::new() }
    }

    /// Returns how many triangles it looked at.
    pub fn draw(&mut self, frame: &Frame, resources: &Resources) -> usize {
        let view = (frame.world.lights.world_to_shadow(), SIZE);
        let triangles = self.casters.project((frame, resources), &[Material::Lit], view);
        self.depths.resize(SIDE * SIDE, 1.0);
        self.nearest.resize(BLOCKS * BLOCKS, 1.0);
        let blocks = self.nearest.par_chunks_mut(BLOCKS * TILE_ROWS / BLOCK);
        let tiles = self.depths.par_chunks_mut(SIDE * TILE_ROWS).zip(blocks);
        tiles.enumerate().for_each(|(number, (depths, nearest))| {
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
            for (block, nearest) in nearest.iter_mut().enumerate() {
                let rows =
                    depths[block / BLOCKS * BLOCK * SIDE + block % BLOCKS * BLOCK..].chunks(SIDE);
                let spans = rows.take(BLOCK).flat_map(|row| row[..BLOCK].as_chunks().0);
                *nearest =
                    spans.fold(Lanes::ONE, |least, &span| least.min(span.into())).min_element();
            }
        });
        triangles
    }

    /// How much of the key light reaches each point, given in the map's own measure.
    #[inline(always)]
    pub fn sunlight(&self, [u, v, depth]: [Lanes; 3]) -> Lanes {
        let is_lit = |stored: [f32; 4], lane: usize| {
            Vec4::select(Vec4::from(stored).cmpge(Vec4::splat(depth[lane])), Vec4::ONE, Vec4::ZERO)
        };
        // Most points are far from any shadow.
        if Footprint::new([BLOCKS as u32; 2], [u, v]).filter(&self.nearest, is_lit) == Lanes::ONE {
            return Lanes::ONE;
        }
        let mut lit = Lanes::ZERO;
        for [across, down] in TAPS {
            let tap = [u + across / SIDE as f32, v + down / SIDE as f32];
            lit += Footprint::new(SIZE.into(), tap).filter(&self.depths, is_lit);
        }
        lit / TAPS.len() as f32
    }
}
