//! The 3D part of a frame.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Quat, Vec3};

use crate::{Camera, Color, MeshId};

/// Room is made up front, so that a busier frame than the last still allocates nothing.
const RESERVED_BATCHES: usize = 24;
const RESERVED_SOLIDS: usize = 1024;

/// How a mesh in the world is shaded. Backends draw them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub enum Material {
    /// Opaque and lit. It casts and receives shadows.
    Lit,
    /// The same but casting none, for small details and for floors.
    Trim,
    /// Unlit and see-through. Opaque things hide it, and it hides nothing.
    Glow,
}

/// One instance of a mesh: scaled, then turned, then moved.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Solid {
    pub position: Vec3,
    /// How far a lit solid is washed toward white, from 0 to 1.
    pub flash: f32,
    /// A unit quaternion.
    pub rotation: [f32; 4],
    pub scale: Vec3,
    pub color: Color,
}

impl Solid {
    #[inline]
    pub fn new(position: Vec3, color: Color) -> Self {
        Self { position, flash: 0.0, rotation: Quat::IDENTITY.into(), scale: Vec3::ONE, color }
    }

    #[inline]
    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation: rotation.into(), ..self }
    }

    #[inline]
    pub fn sized(self, scale: f32) -> Self {
        self.stretched(Vec3::splat(scale))
    }

    #[inline]
    pub fn stretched(self, scale: Vec3) -> Self {
        Self { scale: self.scale * scale, ..self }
    }
}

/// One draw call.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct SolidBatch {
    pub mesh: MeshId,
    pub material: Material,
    pub solids: Vec<Solid>,
}

/// Colours are linear, and directions point toward the light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Lights {
    /// The key light casts shadows.
    pub key_direction: Vec3,
    pub key: Vec3,
    pub fill_direction: Vec3,
    pub fill: Vec3,
    /// Ambient light on what faces up.
    pub sky: Vec3,
    /// Ambient light on what faces down.
    pub ground: Vec3,
    /// Opposite corners of the box inside which shadows fall.
    pub shadow_box: [Vec3; 2],
}

impl Lights {
    /// The texels along each side of the shadow map.
    pub const SHADOW_SIDE: u32 = 1024;

    /// The size of one of those texels, in the world.
    pub fn shadow_texel(&self) -> f32 {
        let scale = |axis| self.world_to_shadow().row(axis).truncate().length();
        2.0 / Self::SHADOW_SIDE as f32 / scale(0).min(scale(1))
    }

    /// The corners of the box between two opposite ones.
    pub fn corners([low, high]: [Vec3; 2]) -> [Vec3; 8] {
        std::array::from_fn(|i| Vec3::select([1, 2, 4].map(|bit| i & bit == 0).into(), low, high))
    }

    /// The key light's view of the shadow box, with depth from 0 to 1.
    pub fn world_to_shadow(&self) -> Mat4 {
        let toward_light = self.key_direction.normalize_or(Vec3::Y);
        let up = if toward_light.z.abs() < 0.9 { Vec3::NEG_Z } else { Vec3::Y };
        let view = view::look_to_mat4(Vec3::ZERO, -toward_light, up);
        let seen = Self::corners(self.shadow_box).map(|corner| view.transform_point3(corner));
        let low = seen.into_iter().fold(Vec3::INFINITY, Vec3::min) - 0.1;
        let high = seen.into_iter().fold(Vec3::NEG_INFINITY, Vec3::max) + 0.1;
        directx::orthographic(low.x, high.x, low.y, high.y, -high.z, -low.z) * view
    }
}

/// Instances are gathered by mesh and material as they are added, so nothing needs sorting.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct World {
    pub camera: Camera,
    pub lights: Lights,
    batches: Vec<SolidBatch>,
    used: usize,
}

impl Default for World {
    fn default() -> Self {
        let batches = std::iter::repeat_with(spare_batch).take(RESERVED_BATCHES).collect();
        Self { camera: Camera::default(), lights: Lights::default(), batches, used: 0 }
    }
}

fn spare_batch() -> SolidBatch {
    let solids = Vec::with_capacity(RESERVED_SOLIDS);
    SolidBatch { mesh: MeshId::QUAD, material: Material::Lit, solids }
}

impl World {
    pub(crate) fn clear(&mut self) {
        self.batches[..self.used].iter_mut().for_each(|batch| batch.solids.clear());
        self.used = 0;
    }

    /// Between the key light and the eye. Lenses are long, so one direction serves the whole scene.
    pub fn halfway(&self) -> Vec3 {
        (self.lights.key_direction.normalize_or_zero() - self.camera.forward()).normalize_or_zero()
    }

    pub fn add(&mut self, mesh: MeshId, material: Material, solid: Solid) {
        self.solids(mesh, material).push(solid);
    }

    /// The instances of one batch, for adding many. Batches of one material are drawn in the order
    /// in which they were first asked for, so ask for a floor after what stands on it.
    pub fn solids(&mut self, mesh: MeshId, material: Material) -> &mut Vec<Solid> {
        let matches = |batch: &SolidBatch| batch.mesh == mesh && batch.material == material;
        let index = self.batches[..self.used].iter().position(matches).unwrap_or(self.used);
        if index == self.batches.len() {
            self.batches.push(spare_batch());
        }
        self.used = self.used.max(index + 1);
        let batch = &mut self.batches[index];
        (batch.mesh, batch.material) = (mesh, material);
        &mut batch.solids
    }

    /// The batches that have something in them.
    pub fn batches(&self) -> impl Iterator<Item = &SolidBatch> {
        self.batches[..self.used].iter().filter(|batch| !batch.solids.is_empty())
    }
}
