//! Cutouts. They are drawn as in `cutout.wgsl`, which gives the reasons.

use scene::glam::{Affine2, DVec3, Vec4};
use scene::{
    Body, Color, Cutout, CutoutLayer, Resources, SPREADS, Side, TILE_CORNER, TILE_SHAPE, Texture,
    Vec2, field_tiles, vec2,
};

use crate::lanes::{Colors, Lanes, Mask, each, length, mix, saturate};
use crate::raster::{Area, Plane, Shape, any_of};
use crate::sampler::{Picture, signed_numbers};
use crate::tile::{SAMPLES, Tile};

const TILE_HEIGHT: f32 = TILE_SHAPE.y as f32 / TILE_SHAPE.x as f32;
const TAB_REACH: f32 = 0.29;
const SHOULDER_REACH: f32 = 0.06;
const BEVEL: f32 = 0.034;
const LIGHT: Vec2 = vec2(-0.5, -0.866);

/// A cutout where it is in this frame.
pub struct Placed {
    /// From the middle of its cell.
    to_pixels: Affine2,
    corners: [Vec2; 4],
    light: Vec2,
    cell: [u16; 2],
    sides: [Side; 4],
}

fn has(side: Side, flag: u16) -> f32 {
    f32::from(side.0 & flag != 0)
}

fn tile_of(side: Side) -> Option<u32> {
    u32::from(side.0 & (Side::INWARD - 1)).checked_sub(1)
}

impl Placed {
    /// `None` if it draws nothing.
    pub fn of(cutout: &Cutout, layer: &CutoutLayer) -> Option<Self> {
        let is_surrounded = cutout.sides.iter().all(|side| side.0 & Side::JOINED != 0);
        if cutout.cell == Cutout::hidden().cell
            || is_surrounded && matches!(layer.body, Body::Plain(_))
        {
            return None;
        }
        let left =
            1.0 - ((layer.time - cutout.since) / layer.glide_seconds.max(1e-4)).clamp(0.0, 1.0);
        let (center, turn) = cutout.gliding(left * left * left);
        let turned = Affine2::from_angle_translation(turn, center);
        let to_pixels = layer.transform * turned;
        let [top, right, bottom, left] = each(
            #[inline(always)]
            |number| {
                let side = cutout.sides[number];
                let reach = if has(side, Side::INWARD) > 0.0 { SHOULDER_REACH } else { TAB_REACH };
                tile_of(side).map_or(0.0, |_| reach * layer.side_scales[number % 2].y)
            },
        );
        let margin = layer.cell / 2.0 + layer.halo.1 + layer.pixel();
        let (min, max) = (-margin - vec2(left, top), margin + vec2(right, bottom));
        let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
            .map(|corner| to_pixels.transform_point2(corner));
        let light = turned.matrix2.transpose() * LIGHT;
        Some(Self { to_pixels, corners, light, cell: cutout.cell, sides: cutout.sides })
    }

    pub fn area(&self) -> Area {
        Area::around(self.corners)
    }

    #[inline(always)]
    pub fn draw(
        &self,
        tile: &mut Tile,
        area: Area,
        layer: &CutoutLayer,
        resources: &Resources,
    ) -> Option<()> {
        let (picture, field) =
            resources.texture(layer.picture).zip(resources.texture(layer.field.0))?;
        let shape = Shape::new(self.corners.map(|corner| corner.extend(1.0)))?;
        let (Affine2 { matrix2, translation }, pixel) = (self.to_pixels.inverse(), layer.pixel());
        let [across, down] =
            [0, 1].map(|axis| Plane(DVec3::from(matrix2.row(axis).extend(translation[axis]))));
        let [level, upright] = [(0, [0, 2]), (1, [3, 1])]
            .map(|(axis, pair)| Pair::new(pair.map(|side| self.sides[side]), axis, layer, field));

        let per_unit = (layer.grid.as_vec2() * layer.cell).recip();
        let middle = (Vec2::from(self.cell.map(f32::from)) + 0.5) / layer.grid.as_vec2();
        let picture =
            Picture::new(picture, (picture.size.as_vec2() * per_unit * pixel).max_element());
        let body = if let Body::Plain(color) = layer.body { color } else { Color::WHITE };
        let [body, halo] = [body, layer.halo.0].map(Color::premultiplied);

        shape.cover(
            area,
            SAMPLES,
            #[inline(always)]
            |span| {
                let (x, y, wanted) = (across.at(span.at), down.at(span.at), any_of(span.covered));
                let sides = [level.nearer(x, y, wanted), upright.nearer(y, x, wanted)];
                let covered =
                    |side: &Nearer| saturate(side.inside * pixel.recip() + 0.5 + side.joined);
                let coverage = covered(&sides[0]) * covered(&sides[1]);
                let color = match layer.body {
                    Body::Plain(_) => {
                        flat_with_halo(&sides, coverage, [body, halo], (pixel, layer.halo.1))
                    }
                    Body::Picture { .. } if coverage == Lanes::ZERO => return,
                    Body::Picture { relief, seams } => {
                        let uv = [middle.x + x * per_unit.x, middle.y + y * per_unit.y];
                        let texel = picture.colors(uv, wanted & coverage.cmpgt(Lanes::ZERO));
                        let [shade, gleam] =
                            bevel(&sides, self.light, [relief, seams], layer, pixel);
                        let lit = |channel: usize| {
                            mix(texel[channel] * (1.0 - shade), Lanes::ONE, gleam) * coverage
                        };
                        [lit(0), lit(1), lit(2), coverage]
                    }
                };
                tile.blend(span.at, span.covered, color);
            },
        );
        Some(())
    }
}

#[inline(always)]
fn flat_with_halo(
    [level, upright]: &[Nearer; 2],
    coverage: Lanes,
    [body, halo]: [Vec4; 2],
    (pixel, reach): (f32, f32),
) -> Colors {
    let outside = length(level.inside.min(Lanes::ZERO), upright.inside.min(Lanes::ZERO));
    let near = saturate(1.0 - outside * (reach + pixel).recip());
    let ours =
        |side: &Nearer| mix(Lanes::ONE, saturate(side.inside * pixel.recip() + 0.5), side.joined);
    let glow = near * near * ours(level) * ours(upright);
    each(
        #[inline(always)]
        |channel| mix(glow * halo[channel], Lanes::splat(body[channel]), coverage),
    )
}

#[inline(always)]
fn bevel_width(layer: &CutoutLayer, pixel: f32) -> f32 {
    (BEVEL * layer.cell.min_element()).max(1.2 * pixel)
}

/// How much the edges darken the picture, and how much they whiten it.
#[inline(always)]
fn bevel(
    sides: &[Nearer; 2],
    light: Vec2,
    [relief, seams]: [f32; 2],
    layer: &CutoutLayer,
    pixel: f32,
) -> [Lanes; 2] {
    let bevel = BEVEL * layer.cell.min_element();
    let (width, [mut shine, mut dimming]) = (bevel_width(layer, pixel), [Lanes::ZERO; 2]);
    for (side, [along, out]) in sides.iter().zip([[light.x, light.y], [light.y, light.x]]) {
        let facing = -(side.inward[0] * along + side.inward[1] * out);
        let slant = saturate(1.0 - side.inside.abs() / (width * (1.0 - 0.55 * side.joined)));
        let strength = slant * slant * (relief + (seams - relief) * side.joined) * (bevel / width);
        let flipped = (side.inside * pixel.recip()).max(Lanes::NEG_ONE).min(Lanes::ONE);
        shine += strength * facing * mix(Lanes::ONE, flipped, side.joined);
        dimming += strength * slant;
    }
    [saturate(0.62 * (-shine).max(Lanes::ZERO) + 0.4 * dimming), 0.3 * saturate(shine)]
}

/// Two opposite sides.
struct Pair<'a> {
    /// Of each: its tile's column and row, its bulge, its mirroring, whether it is joined, and how
    /// deep into the cell its shape can be seen.
    figures: [[f32; 6]; 2],
    scale: Vec2,
    half_cell: f32,
    field: &'a Texture,
    /// One tile of the field in texture coordinates, and half a texel in the tile's own measure.
    tile: Vec2,
    rim: Vec2,
}

/// The side of a pair that is nearer to each pixel.
struct Nearer {
    inside: Lanes,
    /// The way inward: along the side, and across the cell.
    inward: [Lanes; 2],
    joined: Lanes,
}

impl<'a> Pair<'a> {
    fn new(sides: [Side; 2], axis: usize, layer: &CutoutLayer, field: &'a Texture) -> Self {
        let (texels, abreast) = field_tiles(layer.field.1);
        let figures = sides.map(|side| {
            let (tile, sign) = (tile_of(side), |flag| 1.0 - 2.0 * has(side, flag));
            let [column, row] = tile.map_or([0; 2], |tile| [tile % abreast, tile / abreast]);
            let bulge = tile.map_or(0.0, |_| sign(Side::INWARD));
            let reach = if bulge < 0.0 { TAB_REACH } else { SHOULDER_REACH };
            let depth = reach * layer.side_scales[axis].y + bevel_width(layer, layer.pixel());
            [column as f32, row as f32, bulge, sign(Side::MIRRORED), has(side, Side::JOINED), depth]
        });
        Self {
            figures,
            scale: layer.side_scales[axis].recip(),
            half_cell: layer.cell[1 - axis] / 2.0,
            field,
            tile: texels.as_vec2() / field.size.as_vec2(),
            rim: 0.5 / texels.as_vec2(),
        }
    }

    #[inline(always)]
    fn nearer(&self, along: Lanes, across: Lanes, wanted: Mask) -> Nearer {
        let is_second = across.cmpgt(Lanes::ZERO);
        let pick =
            |first, second| Lanes::select(is_second, Lanes::splat(second), Lanes::splat(first));
        let [column, row, bulge, mirror, joined, depth] = each(
            #[inline(always)]
            |figure| pick(self.figures[0][figure], self.figures[1][figure]),
        );
        let (out, toward) = (across.abs() - self.half_cell, pick(-1.0, 1.0));
        let is_shaped = bulge.cmpne(Lanes::ZERO) & out.cmpgt(-depth) & wanted;
        if !is_shaped.any() {
            return Nearer { inside: -out, inward: [Lanes::ZERO, -toward], joined };
        }
        let flip = [mirror * self.scale.x, bulge * self.scale.y];
        let [u, v] = [
            along * flip[0] - TILE_CORNER.x,
            (out * flip[1] - TILE_CORNER.y) * TILE_HEIGHT.recip(),
        ];
        let held =
            |place: Lanes, rim: f32| place.max(Lanes::splat(rim)).min(Lanes::splat(1.0 - rim));
        let [held_u, held_v] = [held(u, self.rim.x), held(v, self.rim.y)];
        let uv = [(column + held_u) * self.tile.x, (row + held_v) * self.tile.y];
        let [coarse, slope_x, slope_y, fine] = signed_numbers(self.field, uv, is_shaped);

        let (coarse, slope_y) = (coarse * SPREADS[0], slope_y - 1e-3);
        let distance = mix(fine * SPREADS[1], coarse, saturate(coarse.abs() * 200.0 - 1.6))
            + (held_v - v) * TILE_HEIGHT;
        let slope = [slope_x * flip[0], slope_y * flip[1]];
        let scale = bulge / length(slope[0], slope[1]).max(Lanes::splat(1e-20));
        Nearer {
            inside: Lanes::select(is_shaped, distance * length(slope_x, slope_y) * scale, -out),
            inward: [
                slope[0] * scale,
                Lanes::select(is_shaped, slope[1] * scale, Lanes::NEG_ONE) * toward,
            ],
            joined,
        }
    }
}
