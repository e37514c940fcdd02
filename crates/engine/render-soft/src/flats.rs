//! The 2D paints. They are those of `canvas.wgsl`.

use scene::glam::Vec4;
use scene::{Flat, FlatBatch, Paint, Resources, TextureId, Vec2, Vertex, vec2};

use crate::lanes::{Colors, Lanes, each, interpolated, length, saturate, soft_edge};
use crate::lighting::{premultiplied, tinted};
use crate::raster::{Area, Shape, any_of};
use crate::sampler::{Picture, distances};
use crate::tile::{SAMPLES, Tile};

#[inline]
pub fn pixel_of(vertex: &Vertex, flat: &Flat) -> Vec2 {
    flat.origin + flat.axes[0] * vertex.position.x + flat.axes[1] * vertex.position.y
}

#[inline(always)]
pub fn draw(
    tile: &mut Tile,
    area: Area,
    (batch, flat): (&FlatBatch, &Flat),
    atlas: TextureId,
    resources: &Resources,
) -> Option<()> {
    let (mesh, texture) = resources.mesh(batch.mesh).zip(resources.texture(batch.texture))?;
    let ([edge, softness, _, blur], atlas) = (flat.figures, resources.texture(atlas)?);
    let (reach, [top, bottom]) = (vec2(edge, softness) + blur, flat.fill.map(|fill| fill.srgb()));
    let is_field = flat.paint == Paint::Field as u32;
    let is_picture = flat.paint == Paint::Picture as u32;
    for indices in mesh.indices.as_chunks::<3>().0 {
        let vertices = indices.map(|index| &mesh.vertices[index as usize]);
        let corners = vertices.map(|vertex| pixel_of(vertex, flat));
        let Some(area) = Area::around(corners).within(area) else { continue };
        let Some(shape) = Shape::new(corners.map(|corner| corner.extend(1.0))) else { continue };
        let colors = vertices.map(|vertex| {
            premultiplied(tinted(vertex, top.lerp(bottom, vertex.uv.y.clamp(0.0, 1.0))))
        });
        let places = vertices.map(|vertex| {
            Vec4::from((
                flat.uv[0] + (flat.uv[1] - flat.uv[0]) * vertex.uv,
                vertex.position.truncate() * reach,
            ))
        });
        let picture = (is_picture && batch.texture != TextureId::WHITE).then(|| {
            let slope = |axis: usize| {
                shape.plane(places.map(|place| place[axis])).slope() * texture.size[axis] as f32
            };
            let (u, v) = (slope(0), slope(1));
            Picture::new(texture, (u * u + v * v).max_element().sqrt())
        });
        shape.cover(
            area,
            SAMPLES,
            #[inline(always)]
            |span| {
                let weights = span.weights();
                let [u, v, x, y] = interpolated(places, weights);
                let coverage = if is_field {
                    soft_edge((distances(atlas, [u, v]) - edge) / softness)
                } else if !is_picture {
                    box_coverage([x, y], flat)
                } else if blur == 0.0 {
                    Lanes::ONE
                } else {
                    Lanes::select(
                        u.cmpeq(saturate(u)) & v.cmpeq(saturate(v)),
                        box_coverage([x, y], flat),
                        Lanes::ZERO,
                    )
                };
                if coverage == Lanes::ZERO {
                    return;
                }
                let texel = picture.map_or([Lanes::ONE; 4], |picture| {
                    picture.colors([u, v], any_of(span.covered))
                });
                let color = interpolated(colors, weights);
                let color: Colors = each(
                    #[inline(always)]
                    |channel| saturate(color[channel]) * texel[channel] * coverage,
                );
                tile.blend(span.at, span.covered, color);
            },
        );
    }
    Some(())
}

/// The signed distance to where two signed distances are both negative, with that corner rounded.
#[inline(always)]
fn both(x: Lanes, y: Lanes, radius: f32) -> Lanes {
    let (x, y) = (x + radius, y + radius);
    length(x.max(Lanes::ZERO), y.max(Lanes::ZERO)) + x.max(y).min(Lanes::ZERO) - radius
}

#[inline(always)]
fn box_coverage([x, y]: [Lanes; 2], flat: &Flat) -> Lanes {
    let ([half_width, half_height, radius, blur], notch) = (flat.figures, flat.notch);
    let mut outside = both(x.abs() - half_width, y.abs() - half_height, radius);
    if notch.x != 0.0 {
        let across = half_width - notch.x.abs() - x * notch.x.signum();
        let down = half_height - notch.y.abs() - y * notch.y.signum();
        outside = both(outside, -both(across, down, radius * 0.6), radius);
    }
    soft_edge(outside * -blur.recip())
}
