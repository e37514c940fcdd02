//! The world's triangles as one view sees them.

use rayon::prelude::*;
use scene::glam::{Mat4, Vec4, Vec4Swizzles};
use scene::{Frame, Material, MeshId, Quat, Resources, Solid, UVec2, Vec2};

use crate::bins::Bins;
use crate::raster::{Area, Plane, Shape};

pub struct Triangle {
    /// In pixels, not yet divided by w.
    corners: [Vec4; 3],
    pub mesh: MeshId,
    /// Where it begins among the mesh's indices.
    pub first_index: u32,
    /// The place of its batch in the world, and of its solid in that.
    pub solid: [u32; 2],
}

impl Triangle {
    /// With its depth.
    #[inline(always)]
    pub fn shape(&self) -> Option<(Shape<3>, Plane)> {
        let [a, b, c] = self.corners;
        let shape = Shape::new([a.xyw(), b.xyw(), c.xyw()])?;
        let depth = shape.plane([a.z, b.z, c.z]);
        Some((shape, depth))
    }
}

/// One thread's share of the solids.
#[derive(Default)]
struct Share {
    bins: Bins<Triangle>,
    /// One solid's vertices, before and after the division by w.
    projected: Vec<(Vec4, Vec2)>,
}

pub struct Geometry(Vec<Share>);

impl Geometry {
    pub fn new(threads: usize) -> Self {
        Self(std::iter::repeat_with(Share::default).take(threads).collect())
    }

    /// Sorts the triangles that face the view into tiles. Returns how many it looked at.
    pub fn project(
        &mut self,
        (frame, resources): (&Frame, &Resources),
        materials: &[Material],
        (world_to_clip, size): (Mat4, UVec2),
    ) -> usize {
        let half = size.as_vec2() / 2.0;
        let to_pixels = Mat4::from_translation(half.extend(0.0))
            * Mat4::from_scale((half.x, -half.y, 1.0).into())
            * world_to_clip;
        let batches = || {
            let wanted = (0..)
                .zip(frame.world.batches())
                .filter(|(_, batch)| materials.contains(&batch.material));
            wanted.filter_map(|(number, batch)| Some((number, batch, resources.mesh(batch.mesh)?)))
        };
        let solids: usize = batches().map(|(_, batch, _)| batch.solids.len()).sum();
        let each = solids.div_ceil(self.0.len());
        self.0.par_iter_mut().enumerate().for_each(|(number, share)| {
            share.bins.reset(size);
            let solids = batches().flat_map(|(number, batch, mesh)| {
                (0..)
                    .zip(&batch.solids)
                    .map(move |(index, solid)| ([number, index], solid, batch.mesh, mesh))
            });
            for (place, solid, id, mesh) in solids.skip(number * each).take(each) {
                share.add(to_pixels * placement(solid), (id, mesh), place);
            }
        });
        batches().map(|(_, batch, mesh)| batch.solids.len() * mesh.triangles()).sum()
    }

    /// In the order in which they were drawn.
    pub fn in_tile(&self, tile: Area) -> impl Iterator<Item = (Area, &Triangle)> {
        self.0.iter().flat_map(move |share| share.bins.in_tile(tile))
    }
}

fn placement(solid: &Solid) -> Mat4 {
    Mat4::from_scale_rotation_translation(
        solid.scale,
        Quat::from_array(solid.rotation),
        solid.position,
    )
}

impl Share {
    fn add(&mut self, to_pixels: Mat4, (id, mesh): (MeshId, &scene::Mesh), solid: [u32; 2]) {
        self.projected.clear();
        self.projected.extend(mesh.vertices.iter().map(|vertex| {
            let corner = to_pixels * vertex.position.extend(1.0);
            (corner, (corner / corner.w).xy())
        }));
        for (number, indices) in (0..).zip(mesh.indices.as_chunks::<3>().0) {
            let corner = |corner: usize| self.projected[indices[corner] as usize];
            let ((a, at_a), (b, at_b), (c, at_c)) = (corner(0), corner(1), corner(2));
            // With y downward, a triangle that faces the view has a negative area.
            let area = if a.min(b).min(c).w > 0.0 {
                ((at_b - at_a).perp_dot(at_c - at_a) < 0.0)
                    .then(|| Area::around([at_a, at_b, at_c]))
            } else {
                (a.max(b).max(c).w > 0.0 && a.xyw().dot(b.xyw().cross(c.xyw())) < 0.0)
                    .then_some(Area::ALL)
            };
            if let Some(area) = area {
                self.bins.add(area, || Triangle {
                    corners: [a, b, c],
                    mesh: id,
                    first_index: 3 * number,
                    solid,
                });
            }
        }
    }
}
