//! Builders of 3D meshes. Y is up, and each is centred on the origin.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use crate::{Color, Mesh, Vertex};

/// A box whose edges are rounded by `radius`, in twice `steps` strips. With none, they are sharp.
pub fn rounded_box(size: Vec3, radius: f32, steps: usize) -> Mesh {
    let core = size / 2.0 - radius;
    // Each face carries half of the rounding of its edges: 45 degrees.
    let lines = 2 * steps + 2;
    let line = |index: usize| {
        let (side, step) =
            if index <= steps { (-1.0, steps - index) } else { (1.0, index - steps - 1) };
        (side, side * (FRAC_PI_4 * step as f32 / steps.max(1) as f32).tan())
    };
    let face = |out: Vec3| {
        let right = vec3(out.z, out.x, out.y);
        let up = out.cross(right);
        Mesh::grid(lines, lines, |column, row| {
            let ((side_right, lean_right), (side_up, lean_up)) = (line(column), line(row));
            let normal = (out + right * lean_right + up * lean_up).normalize();
            Vertex::new((out + right * side_right + up * side_up) * core + normal * radius, normal)
        })
    };
    Vec3::AXES.into_iter().flat_map(|axis| [face(axis), face(-axis)]).collect()
}

/// A box with its edges cut off flat, in 44 triangles. They shade as if rounded.
pub fn chamfered_box(size: Vec3, chamfer: f32) -> Mesh {
    let mut mesh = rounded_box(size, chamfer, 0);
    let vertex = |face: Vec3, corner: Vec3| {
        let is_it = |vertex: &Vertex| vertex.normal == face && vertex.position.signum() == corner;
        mesh.vertices.iter().position(is_it).expect("each face has four corners") as u32
    };
    let mut bridges = Vec::new();
    for (a, b) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
        for (a, b) in [(a, b), (b, -a), (-a, -b), (-b, a)] {
            let (edge, along) = (a + b, a.cross(b));
            let [a0, a1, b0, b1] = [(a, -along), (a, along), (b, -along), (b, along)]
                .map(|(face, end)| vertex(face, edge + end));
            bridges.extend([a0, b0, b1, a0, b1, a1]);
            // The four edges that run along z end in all eight corners.
            if along == Vec3::Z {
                bridges.extend([
                    a1,
                    b1,
                    vertex(along, edge + along),
                    b0,
                    a0,
                    vertex(-along, edge - along),
                ]);
            }
        }
    }
    mesh.indices.extend(bridges);
    mesh
}

/// A point of a profile: how far out and up it is, and which way its surface faces.
#[derive(Clone, Copy, Debug)]
pub struct ProfilePoint {
    pub at: Vec2,
    pub facing: Vec2,
}

/// The points of a profile that curves round `center`. Angle 0 faces outward, and a quarter turn up.
pub fn arc(center: Vec2, radius: f32, from: f32, to: f32, steps: usize) -> Vec<ProfilePoint> {
    let point = |step: usize| {
        let facing = Vec2::from_angle(from + (to - from) * step as f32 / steps.max(1) as f32);
        ProfilePoint { at: center + facing * radius, facing }
    };
    (0..=steps).map(point).collect()
}

/// Sweeps a profile, listed from the bottom outside to the top inside, round a level rectangle that
/// reaches `half` each way. Each corner takes `steps` strips. With `half` zero this is a lathe.
pub fn swept(profile: &[ProfilePoint], half: Vec2, steps: usize) -> Mesh {
    let per_corner = steps + 1;
    Mesh::grid(4 * per_corner + 1, profile.len(), |column, row| {
        let (corner, step) = (column / per_corner % 4, column % per_corner);
        let side = [vec2(1.0, -1.0), vec2(-1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)][corner];
        let (sin, cos) = (FRAC_PI_2 * (corner as f32 + step as f32 / steps as f32)).sin_cos();
        let turned = |point: Vec2| vec3(cos * point.x, point.y, -sin * point.x);
        let ProfilePoint { at, facing } = profile[row];
        Vertex::new(vec3(side.x * half.x, 0.0, side.y * half.y) + turned(at), turned(facing))
    })
}

/// A level slab with corners of radius `corner`, and its upper and lower edges rounded by `bevel`.
pub fn slab(size: Vec3, corner: f32, bevel: f32, steps: usize) -> Mesh {
    let (top, bevel_steps) = (size.y / 2.0, steps.div_ceil(2));
    let middle = |facing: Vec2| vec![ProfilePoint { at: facing * top, facing }];
    let profile = [
        middle(Vec2::NEG_Y),
        arc(vec2(corner - bevel, bevel - top), bevel, -FRAC_PI_2, 0.0, bevel_steps),
        arc(vec2(corner - bevel, top - bevel), bevel, 0.0, FRAC_PI_2, bevel_steps),
        middle(Vec2::Y),
    ];
    let half = vec2(size.x, size.z) / 2.0 - corner;
    swept(&profile.concat(), half, steps).and(plate(half * 2.0).moved(Vec3::Y * top))
}

/// An upright cylinder with rounded edges.
pub fn drum(radius: f32, height: f32, bevel: f32, steps: usize) -> Mesh {
    slab(vec3(2.0 * radius, height, 2.0 * radius), radius, bevel, steps)
}

/// A sphere with `steps` strips to each quarter turn.
pub fn sphere(radius: f32, steps: usize) -> Mesh {
    swept(&arc(Vec2::ZERO, radius, -FRAC_PI_2, PI - FRAC_PI_2, 2 * steps), Vec2::ZERO, steps)
}

/// A level rectangle that faces up.
pub fn plate(size: Vec2) -> Mesh {
    Mesh::grid(2, 2, |column, row| {
        Vertex::new(vec3((column as f32 - 0.5) * size.x, 0.0, (0.5 - row as f32) * size.y), Vec3::Y)
    })
}

/// A level patch for [`crate::Material::Glow`]: solid over `size`, fading to nothing over `blur`.
pub fn haze(size: Vec2, blur: f32) -> Mesh {
    const RINGS: usize = 7;
    let ring = |index: usize| {
        let at = vec2(blur * (1.0 - index as f32 / (RINGS - 1) as f32), 0.0);
        ProfilePoint { at, facing: Vec2::Y }
    };
    let fade = |vertex: &mut Vertex| {
        let outside =
            (vec2(vertex.position.x, vertex.position.z).abs() - size / 2.0).max(Vec2::ZERO);
        let near = 1.0 - (outside.length() / blur).min(1.0);
        vertex.color = Color::WHITE.faded(0.5 - 0.5 * (near * TAU / 2.0).cos());
    };
    swept(&std::array::from_fn::<_, RINGS, _>(ring), size / 2.0, 6).and(plate(size)).edited(fade)
}

/// A 2D mesh laid level, facing up, with its top toward negative z.
pub fn laid_flat(mut mesh: Mesh) -> Mesh {
    for triangle in mesh.indices.chunks_exact_mut(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].position);
        if (b - a).cross(c - a).z > 0.0 {
            triangle.swap(1, 2);
        }
    }
    mesh.edited(|vertex| {
        vertex.position = vec3(vertex.position.x, 0.0, vertex.position.y);
        vertex.normal = Vec3::Y;
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shapes;

    #[test]
    fn every_triangle_faces_the_way_of_its_normals() {
        let size = vec3(1.0, 2.0, 3.0);
        let meshes = [
            rounded_box(size, 0.0, 0),
            rounded_box(size, 0.2, 2),
            slab(size, 0.4, 0.1, 4),
            sphere(1.0, 4),
            chamfered_box(size, 0.1),
            haze(Vec2::ONE, 1.0),
            laid_flat(shapes::filled(&shapes::path("M0 0 L1 0 L1 1 Z M2 0 L3 1 L3 0 Z"), 0.1)),
        ];
        for (number, mesh) in meshes.iter().enumerate() {
            assert!(mesh.triangles() > 0);
            for triangle in mesh.indices.chunks_exact(3) {
                let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]);
                let facing = (b.position - a.position).cross(c.position - a.position);
                assert!(facing.dot(a.normal + b.normal + c.normal) > 0.0, "mesh {number}");
            }
        }
        assert_eq!([0, 3, 4].map(|number| meshes[number].triangles()), [12, 224, 44]);
    }
}
