//! A frame as plain data, and the [`Renderer`] trait that draws it.
//!
//! A [`Frame`] has a backdrop, a lit 3D [`World`], and a 2D [`Canvas`] over both. It refers to
//! meshes and textures by handles into [`Resources`], which outlive any renderer. Batching is done
//! here, as the frame is filled, so a backend only walks lists.

mod camera;
mod canvas;
mod color;
mod cutouts;
#[cfg(feature = "dump")]
pub mod dump;
pub mod ease;
mod frame;
mod mesh;
mod rect;
mod renderer;
mod resources;
pub mod shapes;
pub mod solids;
pub mod srgb;
mod texture;
mod world;

pub use camera::{Camera, Ray};
pub use canvas::{Canvas, Flat, FlatBatch, Paint, Tile};
pub use color::Color;
pub use cutouts::{
    Body, Cutout, CutoutLayer, SPREADS, Side, TILE_CORNER, TILE_SHAPE, field_tiles, side_field,
};
pub use frame::{Backdrop, Frame, Quality};
pub use glam::{Quat, UVec2, Vec2, Vec3, uvec2, vec2, vec3};
pub use mesh::{Mesh, Vertex};
pub use rect::{Insets, Rect};
pub use renderer::{RenderError, RenderOptions, RenderStats, Renderer};
pub use resources::{CutoutList, CutoutsId, MeshId, Resources, Revision, TextureId};
pub use texture::{Texture, TextureKind};
pub use world::{Lights, Material, Solid, SolidBatch, World};
pub use {glam, lyon};
