//! The 2D part of a frame, in pixels from the top left. Later things cover earlier ones.
//!
//! Boxes, glyphs and pictures share one kind of instance, so a whole menu is a draw call or two.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, Vec2, vec2};

use crate::{Color, CutoutLayer, MeshId, Rect, TextureId};

const RESERVED_FLATS: usize = 4096;
const RESERVED_BATCHES: usize = 64;

/// How a [`Flat`] is filled, which also gives its `figures` their meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// The batch's texture, times the vertex colour, times the fill. With the `figures` of a box, it
    /// is cut to that box, and is clear beyond its own edges.
    Picture = 0,
    /// A rounded box. `figures`: half width, half height, corner radius, and the width of its soft
    /// edge. The quad reaches that much beyond the box.
    Box = 1,
    /// A distance field in the frame's atlas. `figures`: the distance at its edge (0.5 as it was
    /// drawn, less for fatter), and the width of its soft edge in the same measure.
    Field = 2,
}

/// One instance of a 2D mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Flat {
    /// Where the mesh's x and y axes go.
    pub axes: [Vec2; 2],
    /// What the mesh's texture coordinates (0, 0) and (1, 1) become.
    pub uv: [Vec2; 2],
    pub figures: [f32; 4],
    pub origin: Vec2,
    /// See [`Tile::notch`].
    pub notch: Vec2,
    /// The fill where the mesh's v coordinate is 0, and where it is 1.
    pub fill: [Color; 2],
    /// A [`Paint`].
    pub paint: u32,
}

impl Flat {
    /// A mesh at `origin`, with one of its units `scale` pixels long.
    pub fn new(origin: Vec2, scale: Vec2, color: Color) -> Self {
        Self {
            axes: [vec2(scale.x, 0.0), vec2(0.0, scale.y)],
            uv: [Vec2::ZERO, Vec2::ONE],
            figures: [0.0; 4],
            origin,
            notch: Vec2::ZERO,
            fill: [color; 2],
            paint: Paint::Picture as u32,
        }
    }

    /// [`MeshId::QUAD`] over `rect`.
    pub fn over(rect: Rect, color: Color) -> Self {
        Self::new(rect.center(), rect.size() / 2.0, color)
    }

    /// Turned clockwise about its origin.
    pub fn turned(self, radians: f32) -> Self {
        let turn = Vec2::from_angle(radians);
        Self { axes: self.axes.map(|axis| turn.rotate(axis)), ..self }
    }
}

/// A rounded box, which may have a corner cut out of it to make an L.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub rect: Rect,
    pub radius: f32,
    /// The size of the cut. Its signs say which corner: positive for right and for bottom.
    pub notch: Vec2,
}

impl Tile {
    pub fn new(rect: Rect, radius: f32) -> Self {
        Self { rect, radius, notch: Vec2::ZERO }
    }

    /// Larger by `margin` all round, or smaller if it is negative.
    pub fn grown(self, margin: f32) -> Self {
        Self { rect: self.rect.grown(margin), radius: (self.radius + margin).max(0.0), ..self }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { rect: self.rect.moved(by), ..self }
    }
}

/// One draw call.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct FlatBatch {
    pub mesh: MeshId,
    pub texture: TextureId,
    /// Nothing is drawn outside this.
    pub clip: Option<Rect>,
    /// Its part of [`Canvas::flats`].
    pub flats: Range<u32>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Canvas {
    /// The distance texture that [`Paint::Field`] reads.
    pub atlas: TextureId,
    /// Applies to whatever is added next.
    pub transform: Affine2,
    /// Applies to whatever is added next.
    pub opacity: f32,
    /// Applies to whatever is added next. It is not transformed.
    pub clip: Option<Rect>,
    flats: Vec<Flat>,
    batches: Vec<FlatBatch>,
    cutout_layers: Vec<(usize, CutoutLayer)>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            atlas: TextureId::WHITE,
            transform: Affine2::IDENTITY,
            opacity: 1.0,
            clip: None,
            flats: Vec::with_capacity(RESERVED_FLATS),
            batches: Vec::with_capacity(RESERVED_BATCHES),
            cutout_layers: Vec::with_capacity(16),
        }
    }
}

impl Canvas {
    pub(crate) fn clear(&mut self) {
        (self.transform, self.opacity, self.clip) = (Affine2::IDENTITY, 1.0, None);
        self.flats.clear();
        self.batches.clear();
        self.cutout_layers.clear();
    }

    pub fn flats(&self) -> &[Flat] {
        &self.flats
    }

    pub fn batches(&self) -> &[FlatBatch] {
        &self.batches
    }

    /// Each comes after so many of the batches. They are never clipped.
    pub fn cutout_layers(&self) -> &[(usize, CutoutLayer)] {
        &self.cutout_layers
    }

    /// The layer's own transform takes the place of the canvas's.
    pub fn cutouts(&mut self, layer: CutoutLayer) {
        self.cutout_layers.push((self.batches.len(), layer));
    }

    /// How many pixels one unit of the present transform is.
    pub fn scale(&self) -> f32 {
        self.transform.matrix2.x_axis.length().max(1e-4)
    }

    /// Scales and turns whatever is added next, about `pivot`.
    pub fn pivot(&mut self, pivot: Vec2, scale: f32, radians: f32) {
        let turn = Mat2::from_scale_angle(Vec2::splat(scale), radians);
        self.transform *= Affine2::from_mat2_translation(turn, pivot - turn * pivot);
    }

    /// A mesh, such as a lyon shape, in plain colour.
    pub fn shape(&mut self, mesh: MeshId, flat: Flat) {
        self.add(mesh, Some(TextureId::WHITE), flat);
    }

    pub fn picture(&mut self, texture: TextureId, rect: Rect) {
        self.add(MeshId::QUAD, Some(texture), Flat::over(rect, Color::WHITE));
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, color: Color) {
        self.soft_box(rect, radius, 0.0, [color; 2]);
    }

    /// A rounded box that shades from top to bottom, with its edge blurred over `blur`.
    pub fn soft_box(&mut self, rect: Rect, radius: f32, blur: f32, fill: [Color; 2]) {
        self.tile(Tile::new(rect, radius), blur, fill);
    }

    pub fn tile(&mut self, tile: Tile, blur: f32, fill: [Color; 2]) {
        self.add(
            MeshId::QUAD,
            None,
            Flat { fill, paint: Paint::Box as u32, ..self.covering(tile, blur) },
        );
    }

    /// The part of a picture at `place` that lies on `tile`, multiplied by `tint`.
    pub fn picture_on(&mut self, tile: Tile, texture: TextureId, place: Rect, tint: Color) {
        let flat = self.covering(tile, 0.0);
        let reach = flat.axes[0] + flat.axes[1];
        let uv = [-reach, reach].map(|corner| (flat.origin + corner - place.min) / place.size());
        self.add(MeshId::QUAD, Some(texture), Flat { uv, fill: [tint; 2], ..flat });
    }

    fn covering(&self, Tile { rect, radius, notch }: Tile, blur: f32) -> Flat {
        let (half, edge) = (rect.size() / 2.0, blur.max(1.3 / self.scale()));
        let figures = [half.x, half.y, radius.min(half.min_element()), edge];
        Flat { figures, notch, ..Flat::new(rect.center(), half + edge, Color::WHITE) }
    }

    /// Adds any instance. With no `texture`, it does not mind which its batch has.
    pub fn add(&mut self, mesh: MeshId, texture: Option<TextureId>, flat: Flat) {
        let fill = flat.fill.map(|color| color.faded(self.opacity));
        if fill.iter().all(|color| color.0[3] == 0) {
            return;
        }
        let index = self.flats.len() as u32;
        let joins = |batch: &FlatBatch| {
            let suits = |texture| batch.texture == texture || !self.is_textured(batch);
            batch.mesh == mesh && batch.clip == self.clip && texture.is_none_or(suits)
        };
        let follows_cutouts =
            self.cutout_layers.last().is_some_and(|(after, _)| *after == self.batches.len());
        if follows_cutouts || !self.batches.last().is_some_and(joins) {
            let (texture, clip) = (TextureId::WHITE, self.clip);
            self.batches.push(FlatBatch { mesh, texture, clip, flats: index..index });
        }
        let batch = self.batches.last_mut().expect("there is a batch");
        batch.texture = texture.unwrap_or(batch.texture);
        batch.flats.end += 1;
        self.flats.push(Flat {
            axes: flat.axes.map(|axis| self.transform.transform_vector2(axis)),
            origin: self.transform.transform_point2(flat.origin),
            fill,
            ..flat
        });
    }

    fn is_textured(&self, batch: &FlatBatch) -> bool {
        let flats = &self.flats[batch.flats.start as usize..];
        flats.iter().rev().any(|flat| flat.paint == Paint::Picture as u32)
    }
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use super::*;
    use crate::{Resources, Texture};

    #[test]
    fn a_batch_ends_only_where_the_texture_must_change() {
        let mut resources = Resources::default();
        let [a, b] =
            [0; 2].map(|_| resources.add_texture(Texture::picture(UVec2::ONE, vec![9; 4])));
        let (mut canvas, rect) = (Canvas::default(), Rect::new(Vec2::ZERO, Vec2::ONE));
        for texture in [a, a, b] {
            canvas.rounded(rect, 0.0, Color::WHITE);
            canvas.picture(texture, rect);
        }
        let batches: Vec<_> =
            canvas.batches().iter().map(|b| (b.texture, b.flats.clone())).collect();
        assert_eq!(batches, [(a, 0..5), (b, 5..6)]);
    }
}
