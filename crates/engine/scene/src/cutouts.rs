//! Cutouts: cells of a picture with shaped sides, by the thousand. Their list is kept on the device,
//! so moving the view uploads nothing, and each glides to a new place by itself.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, UVec2, Vec2, uvec2, vec2};
use lyon::path::{Event, Path, iterator::PathIterator};

use crate::{Color, CutoutsId, Texture, TextureId, TextureKind};

/// The part of a side's own space that its tile of the field covers, from this corner. x runs along
/// the side, and y out of the cell.
pub const TILE_CORNER: Vec2 = vec2(-0.5, -0.1875);
/// A tile's width and height, in proportion.
pub const TILE_SHAPE: UVec2 = uvec2(8, 5);
/// The distances that the red and alpha channels reach, either way.
pub const SPREADS: [f32; 2] = [0.32, 0.03];
const FIELD_WIDTH: u32 = 1024;

/// The shape of one side of a [`Cutout`]: one more than its tile in the field, and three flags.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Side(pub u16);

impl Side {
    pub const STRAIGHT: Self = Self(0);
    /// The shape bulges into the cell.
    pub const INWARD: u16 = 1 << 12;
    pub const MIRRORED: u16 = 1 << 13;
    /// Another cutout continues the picture here. The two overlap by a pixel, and neither is bevelled.
    pub const JOINED: u16 = 1 << 14;

    pub fn shaped(tile: u16, inward: bool, mirrored: bool, joined: bool) -> Self {
        let flag = |is_set: bool, flag: u16| u16::from(is_set) * flag;
        Self(
            (tile + 1)
                | flag(inward, Self::INWARD)
                | flag(mirrored, Self::MIRRORED)
                | flag(joined, Self::JOINED),
        )
    }
}

/// One instance. Lengths are in the units of [`CutoutLayer::cell`], and turns are clockwise radians.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Cutout {
    pub center: Vec2,
    pub turn: f32,
    /// When its glide began, on the clock of [`CutoutLayer::time`].
    pub since: f32,
    /// Where it glides from: turned by `from_turn` about `pivot`, and then moved by `from_shift`.
    pub pivot: Vec2,
    pub from_shift: Vec2,
    pub from_turn: f32,
    /// Its column and row in the picture.
    pub cell: [u16; 2],
    /// Clockwise from the top.
    pub sides: [Side; 4],
}

impl Cutout {
    /// Draws nothing.
    pub fn hidden() -> Self {
        Self { cell: [u16::MAX; 2], ..Self::default() }
    }

    /// Its middle and its turn, when it has `left` of its glide to go.
    pub fn gliding(&self, left: f32) -> (Vec2, f32) {
        let swung = Vec2::from_angle(self.from_turn * left).rotate(self.center - self.pivot);
        (self.pivot + swung + self.from_shift * left, self.turn + self.from_turn * left)
    }
}

/// What fills a cutout's outline.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub enum Body {
    /// `relief` is the strength of the bevel, and `seams` that of the line between joined cutouts.
    Picture { relief: f32, seams: f32 },
    /// Cutouts that are joined all round are left out.
    Plain(Color),
}

/// One draw call over a list of cutouts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct CutoutLayer {
    pub list: CutoutsId,
    pub picture: TextureId,
    /// Columns and rows of the picture.
    pub grid: UVec2,
    pub cell: Vec2,
    /// From [`side_field`], with the number of shapes that it holds.
    pub field: (TextureId, usize),
    /// What a shape's two units become: on the top and bottom sides, and on the left and right ones.
    pub side_scales: [Vec2; 2],
    /// To pixels. It must keep angles.
    pub transform: Affine2,
    pub time: f32,
    /// A glide eases out, as [`crate::ease::out`] does, over this long.
    pub glide_seconds: f32,
    pub body: Body,
    /// A soft light or shadow round the outline, and how far it reaches.
    pub halo: (Color, f32),
}

impl CutoutLayer {
    /// The width of a pixel in the layer's units, as far as edges are softened: the field knows no
    /// distance that is much over a quarter of a cell.
    pub fn pixel(&self) -> f32 {
        self.transform.matrix2.x_axis.length_recip().min(0.5 * self.cell.min_element())
    }
}

/// The texels of one tile, and how many tiles there are to a row. Fewer shapes get finer tiles.
pub fn field_tiles(shapes: usize) -> (UVec2, u32) {
    let abreast = ((shapes.max(1) - 1).isqrt() as u32 + 1).next_power_of_two().clamp(4, 16);
    (TILE_SHAPE * (FIELD_WIDTH / abreast / TILE_SHAPE.x), abreast)
}

/// Bakes open paths that leave the x axis after -0.5, and are back on it before 0.5. Red and alpha
/// hold the distance to the path, coarse and fine, which is positive on the side of lesser y. Green
/// and blue hold the direction in which it grows.
pub fn side_field(shapes: &[Path]) -> Texture {
    let (tile, abreast) = field_tiles(shapes.len());
    let size = tile * uvec2(abreast, (shapes.len() as u32).div_ceil(abreast));
    let (mut texels, [width, height]) =
        (vec![0; 4 * size.element_product() as usize], tile.as_usizevec2().into());
    let byte = |value: f32| (128.0 + 127.5 * value) as u8;
    for (number, shape) in (0..).zip(shapes) {
        let (distances, corner) = (
            signed_distances(shape, tile),
            (uvec2(number % abreast, number / abreast) * tile).as_usizevec2(),
        );
        for y in 0..height {
            let [above, here, below] = [y.saturating_sub(1), y, (y + 1).min(height - 1)]
                .map(|y| &distances[y * width..][..width]);
            let row = &mut texels[4 * ((corner.y + y) * size.x as usize + corner.x)..][..4 * width];
            for (x, texel) in row.chunks_exact_mut(4).enumerate() {
                let slope = vec2(
                    here[(x + 1).min(width - 1)] - here[x.saturating_sub(1)],
                    below[x] - above[x],
                );
                let slope = slope.normalize_or(Vec2::NEG_Y);
                texel.copy_from_slice(
                    &[here[x] / SPREADS[0], slope.x, slope.y, here[x] / SPREADS[1]].map(byte),
                );
            }
        }
    }
    Texture { kind: TextureKind::Numbers, size, levels: vec![texels] }
}

fn signed_distances(shape: &Path, tile: UVec2) -> Vec<f32> {
    let (scale, width) = (tile.x as f32, tile.x as usize);
    let mut points = vec![vec2(-1.0, 0.0)];
    points.extend(shape.iter().flattened(0.03 / scale).filter_map(|event| match event {
        Event::Begin { at } | Event::Line { to: at, .. } => Some(vec2(at.x, at.y)),
        _ => None,
    }));
    points.push(vec2(1.0, 0.0));

    let columns: Vec<f32> = (0..width).map(|x| TILE_CORNER.x + (x as f32 + 0.5) / scale).collect();
    let mut distances = vec![f32::INFINITY; tile.element_product() as usize];
    for (row, nearest) in distances.chunks_exact_mut(width).enumerate() {
        let (y, mut crossings) = (TILE_CORNER.y + (row as f32 + 0.5) / scale, Vec::new());
        for pair in points.windows(2) {
            let (a, along) = (pair[0], pair[1] - pair[0]);
            let inverse_length = along.length_squared().max(1e-12).recip();
            // Written out, and with no `min` or `clamp`, so that it is vectorised.
            for (nearest, x) in nearest.iter_mut().zip(&columns) {
                let t = ((x - a.x) * along.x + (y - a.y) * along.y) * inverse_length;
                let t = if t > 0.0 { t } else { 0.0 };
                let t = if t < 1.0 { t } else { 1.0 };
                let squared = (x - a.x - along.x * t).powi(2) + (y - a.y - along.y * t).powi(2);
                *nearest = if squared < *nearest { squared } else { *nearest };
            }
            if (a.y <= y) != (pair[1].y <= y) {
                crossings.push(a.x + (y - a.y) / along.y * along.x);
            }
        }
        for (nearest, x) in nearest.iter_mut().zip(&columns) {
            let is_under = (crossings.iter().filter(|&at| at < x).count() % 2 == 1) != (y < 0.0);
            *nearest = nearest.sqrt() * if is_under { 1.0 } else { -1.0 };
        }
    }
    distances
}
