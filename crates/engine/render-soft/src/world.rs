//! The 3D passes. Depth goes first, so that only what is seen is shaded.

use scene::{Frame, Material, Resources, Solid, Vertex};

use crate::geometry::{Geometry, Triangle};
use crate::lanes::{Lanes, Mask, each, interpolated, saturate};
use crate::lighting::{Lighting, premultiplied, tinted};
use crate::raster::{Area, Span, any_of};
use crate::shadows::ShadowMap;
use crate::tile::{PerSample, SAMPLES, Tile};

pub struct WorldPass {
    lighting: Lighting,
    shadows: ShadowMap,
    has_shadows: bool,
    opaque: Geometry,
    glowing: Geometry,
}

impl WorldPass {
    pub fn new(threads: usize) -> Self {
        Self {
            lighting: Lighting::default(),
            shadows: ShadowMap::new(threads),
            has_shadows: false,
            opaque: Geometry::new(threads),
            glowing: Geometry::new(threads),
        }
    }

    /// Returns how many triangles it looked at.
    pub fn draw_shadows(&mut self, frame: &Frame, resources: &Resources) -> usize {
        self.has_shadows = frame.has_shadows();
        if self.has_shadows { self.shadows.draw(frame, resources) } else { 0 }
    }

    /// Returns how many triangles it looked at.
    pub fn prepare(&mut self, frame: &Frame, resources: &Resources) -> usize {
        self.lighting = Lighting::of(&frame.world);
        let (scene, view) = ((frame, resources), (frame.world.camera.world_to_clip(), frame.size));
        self.opaque.project(scene, &[Material::Lit, Material::Trim], view)
            + self.glowing.project(scene, &[Material::Glow], view)
    }

    #[inline(always)]
    pub fn draw(&self, tile: &mut Tile, frame: &Frame, resources: &Resources) {
        let whole = tile.area;
        if self.opaque.in_tile(whole).chain(self.glowing.in_tile(whole)).next().is_none() {
            return;
        }
        tile.clear_depths();
        for (area, triangle) in self.opaque.in_tile(whole) {
            visit_seen(
                tile,
                area,
                triangle,
                #[inline(always)]
                |tile, span, depths| {
                    for ((stored, seen), depth) in
                        tile.depths(span.at).iter_mut().zip(span.covered).zip(depths)
                    {
                        *stored = Lanes::select(seen, depth, *stored);
                    }
                },
            );
        }
        let shadows = Some(&self.shadows).filter(|_| self.has_shadows);
        for (area, triangle) in self.opaque.in_tile(whole) {
            let mut surface = None;
            visit_seen(
                tile,
                area,
                triangle,
                #[inline(always)]
                |tile, span, _| {
                    let surface = surface.get_or_insert_with(|| {
                        let (vertices, solid) = source(triangle, frame, resources);
                        self.lighting.surface(vertices, solid)
                    });
                    tile.blend(
                        span.at,
                        span.covered,
                        self.lighting.shade(surface, span.weights(), shadows),
                    );
                },
            );
        }
        for (area, triangle) in self.glowing.in_tile(whole) {
            let (vertices, solid) = source(triangle, frame, resources);
            let colors = vertices.map(|vertex| premultiplied(tinted(vertex, solid.color.srgb())));
            visit_seen(
                tile,
                area,
                triangle,
                #[inline(always)]
                |tile, span, _| {
                    tile.blend(
                        span.at,
                        span.covered,
                        interpolated(colors, span.weights()).map(saturate),
                    );
                },
            );
        }
    }
}

fn source<'a>(
    triangle: &Triangle,
    frame: &'a Frame,
    resources: &'a Resources,
) -> ([&'a Vertex; 3], &'a Solid) {
    let (mesh, [batch, solid]) = (resources.mesh(triangle.mesh), triangle.solid);
    let (mesh, batch) =
        mesh.zip(frame.world.batches().nth(batch as usize)).expect("it was projected");
    let vertex =
        |corner| &mesh.vertices[mesh.indices[triangle.first_index as usize + corner] as usize];
    ([0, 1, 2].map(vertex), &batch.solids[solid as usize])
}

/// Visits the spans of a triangle that nothing hides, with only those samples covered, and their depths.
#[inline(always)]
fn visit_seen(
    tile: &mut Tile,
    area: Area,
    triangle: &Triangle,
    mut visit: impl FnMut(&mut Tile, Span<3, { SAMPLES.len() }>, PerSample<Lanes>),
) {
    let Some((shape, depth)) = triangle.shape() else { return };
    let offsets = SAMPLES.map(|sample| depth.slope().dot(sample));
    shape.cover(
        area,
        SAMPLES,
        #[inline(always)]
        |span| {
            let (middle, stored) = (depth.at(span.at), *tile.depths(span.at));
            let depths: PerSample<_> = each(
                #[inline(always)]
                |sample| middle + offsets[sample],
            );
            let covered: PerSample<Mask> = each(
                #[inline(always)]
                |sample| {
                    span.covered[sample]
                        & depths[sample].cmple(stored[sample])
                        & depths[sample].cmpge(Lanes::ZERO)
                },
            );
            if any_of(covered).any() {
                visit(tile, Span { covered, ..span }, depths);
            }
        },
    );
}
