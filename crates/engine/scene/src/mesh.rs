//! Triangle meshes, for both 3D and 2D.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3};

use crate::Color;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// How much of the instance's colour multiplies `color`: 1 for all of it, 0 for none.
    pub tint: f32,
    pub uv: Vec2,
    pub color: Color,
}

impl Vertex {
    /// A white vertex that takes the instance's colour.
    pub fn new(position: Vec3, normal: Vec3) -> Self {
        Self { position, normal, tint: 1.0, uv: Vec2::ZERO, color: Color::WHITE }
    }

    /// A vertex of a 2D mesh, textured by its position.
    pub fn flat(position: Vec2) -> Self {
        Self { uv: position, ..Self::new(position.extend(0.0), Vec3::Z) }
    }
}

/// In 3D a triangle shows from the side on which it runs anticlockwise. In 2D it always shows.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Mesh {
    /// A surface through `rows` of `columns` vertices each. It faces the side from which columns
    /// run to the right and rows run up. Triangles of no area are left out.
    pub fn grid(columns: usize, rows: usize, vertex: impl Fn(usize, usize) -> Vertex) -> Self {
        let vertices: Vec<_> =
            (0..rows * columns).map(|index| vertex(index % columns, index / columns)).collect();
        let has_area = |triangle: &[usize; 3]| {
            let [a, b, c] = triangle.map(|index| vertices[index].position);
            (b - a).cross(c - a).length_squared() > 1e-14
        };
        let indices = (0..rows - 1)
            .flat_map(|row| (0..columns - 1).map(move |column| row * columns + column))
            .flat_map(|at| [[at, at + 1, at + columns + 1], [at, at + columns + 1, at + columns]])
            .filter(has_area)
            .flat_map(|triangle| triangle.map(|index| index as u32))
            .collect();
        Self { vertices, indices }
    }

    pub fn triangles(&self) -> usize {
        self.indices.len() / 3
    }

    /// Both meshes as one.
    pub fn and(mut self, other: Self) -> Self {
        let first = self.vertices.len() as u32;
        self.indices.extend(other.indices.iter().map(|index| index + first));
        self.vertices.extend(other.vertices);
        self
    }

    pub fn edited(mut self, edit: impl FnMut(&mut Vertex)) -> Self {
        self.vertices.iter_mut().for_each(edit);
        self
    }

    pub fn moved(self, by: Vec3) -> Self {
        self.edited(|vertex| vertex.position += by)
    }

    pub fn transformed(self, transform: Affine3A) -> Self {
        let for_normals = transform.matrix3.inverse().transpose();
        self.edited(|vertex| {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = (for_normals * vertex.normal).normalize_or_zero();
        })
    }

    /// In one colour, whatever the instance's is.
    pub fn painted(self, color: Color) -> Self {
        self.edited(|vertex| (vertex.color, vertex.tint) = (color, 0.0))
    }

    /// In the instance's colour, multiplied by `shade`.
    pub fn shaded(self, shade: Color) -> Self {
        self.edited(|vertex| vertex.color = shade)
    }
}

impl FromIterator<Mesh> for Mesh {
    fn from_iter<I: IntoIterator<Item = Mesh>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Self::and)
    }
}
