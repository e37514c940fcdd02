//! Signed distance fields, measured exactly from outlines.

use scene::lyon::path::{Event, Path, iterator::PathIterator};
use scene::{Rect, Vec2, shapes, vec2};

use crate::Icon;

pub const EM_TEXELS: f32 = 56.0;
/// How far the field reaches either side of an edge.
const SPREAD_TEXELS: f32 = 9.0;
/// How much the field's value, from 0 to 1, changes over one em.
pub const VALUE_PER_EM: f32 = EM_TEXELS / (2.0 * SPREAD_TEXELS);

const ICON_SCALE: f32 = EM_TEXELS / 24.0;
const ICON_CORNER: f32 = 1.2 * ICON_SCALE;
const ICON_PEN: f32 = 1.75 * ICON_SCALE;

type Segment = [Vec2; 2];

/// A shape in texels.
pub struct Outline {
    filled: Vec<Segment>,
    /// How far the filled part is grown.
    rounding: f32,
    stroked: Vec<Segment>,
}

impl Outline {
    pub fn glyph(path: &Path) -> Self {
        Self { filled: segments(path, 1.0), rounding: 0.0, stroked: Vec::new() }
    }

    pub fn icon(icon: Icon) -> Self {
        let read = |data| segments(&shapes::path(data), ICON_SCALE);
        Self { filled: read(icon.fill), rounding: ICON_CORNER, stroked: read(icon.stroke) }
    }

    /// The texels that the field covers, and their values. `None` if the shape is empty.
    pub fn field(&self) -> Option<(Rect, Vec<u8>)> {
        self.filled.first().or(self.stroked.first())?;
        let reach = SPREAD_TEXELS + if self.stroked.is_empty() { self.rounding } else { ICON_PEN };
        let points = self.filled.iter().chain(&self.stroked).flatten().copied();
        let loose = Rect::around(points).grown(reach);
        let bounds = Rect { min: loose.min.floor(), max: loose.max.ceil() };

        let to_edge =
            distances(self.filled.iter().filter(|&&edge| self.is_boundary(edge)), bounds, reach);
        let to_stroke = distances(self.stroked.iter(), bounds, reach);
        let width = bounds.size().x as usize;
        let (mut values, mut crossings) = (Vec::with_capacity(to_edge.len()), Vec::new());
        for (index, (to_edge, to_stroke)) in to_edge.into_iter().zip(to_stroke).enumerate() {
            let at = bounds.min + vec2((index % width) as f32, (index / width) as f32) + 0.5;
            if index % width == 0 {
                crossings.clear();
                crossings.extend(self.crossings(at.y));
            }
            let signed =
                if is_inside(crossings.iter().copied(), at.x) { to_edge } else { -to_edge };
            let inside = (signed + self.rounding).max(ICON_PEN - to_stroke);
            values.push(((0.5 + inside / (2.0 * SPREAD_TEXELS)) * 255.0).round() as u8);
        }
        Some((bounds, values))
    }

    /// Where the level line at `y` crosses the filled part's edges, and in which direction.
    fn crossings(&self, y: f32) -> impl Iterator<Item = (f32, i32)> {
        let crossing = self.filled.iter().filter(move |[a, b]| (a.y <= y) != (b.y <= y));
        crossing.map(move |[a, b]| {
            (a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x), if b.y > a.y { 1 } else { -1 })
        })
    }

    /// A glyph's strokes may overlap, and an edge that is buried in another stroke is no edge.
    fn is_boundary(&self, [a, b]: Segment) -> bool {
        let (middle, aside) = (a.midpoint(b), (b - a).perp().normalize_or_zero() * 0.1);
        ![middle + aside, middle - aside].iter().all(|at| is_inside(self.crossings(at.y), at.x))
    }
}

fn is_inside(crossings: impl Iterator<Item = (f32, i32)>, x: f32) -> bool {
    crossings.filter(|&(at, _)| at < x).map(|(_, direction)| direction).sum::<i32>() != 0
}

/// Each texel's distance to the nearest segment, or infinity beyond `reach`.
fn distances<'a>(
    segments: impl Iterator<Item = &'a Segment>,
    bounds: Rect,
    reach: f32,
) -> Vec<f32> {
    let size = bounds.size().as_uvec2();
    let mut squared = vec![f32::INFINITY; size.element_product() as usize];
    for segment in segments {
        let [a, b] = segment.map(|end| end - bounds.min - 0.5);
        let (along, near) = (b - a, Rect::around([a, b]).grown(reach + 1.0));
        let inverse_length = along.length_squared().max(1e-12).recip();
        let (low, high) = (near.min.as_uvec2(), near.max.ceil().as_uvec2().min(size));
        for y in low.y..high.y {
            let row = &mut squared[(y * size.x + low.x) as usize..(y * size.x + high.x) as usize];
            for (x, nearest) in (low.x as i32..).zip(row) {
                let from_a = vec2(x as f32, y as f32) - a;
                let t = (from_a.dot(along) * inverse_length).clamp(0.0, 1.0);
                *nearest = nearest.min((from_a - along * t).length_squared());
            }
        }
    }
    squared.into_iter().map(f32::sqrt).collect()
}

/// Short straight pieces, so that each is either buried or not.
fn segments(path: &Path, scale: f32) -> Vec<Segment> {
    const LONGEST: f32 = 3.0;
    let mut segments = Vec::new();
    for event in path.iter().flattened(0.02 / scale) {
        if let Event::Line { from, to } | Event::End { last: from, first: to, close: true } = event
        {
            let [from, to] = [from, to].map(|end| vec2(end.x, end.y) * scale);
            let pieces = (from.distance(to) / LONGEST).ceil() as usize;
            let at = |piece| {
                if piece == pieces {
                    to
                } else {
                    from + (to - from) * (piece as f32 / pieces as f32)
                }
            };
            segments.extend((0..pieces).map(|piece| [at(piece), at(piece + 1)]));
        }
    }
    segments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_strokes_leave_no_seam() {
        let field = |data| Outline::glyph(&shapes::path(data)).field().unwrap();
        let (bounds, whole) = field("M0 0 H42 V24 H0 Z");
        assert_eq!(field("M0 0 H24 V24 H0 Z M18 0 H42 V24 H18 Z").1, whole);

        let value = |x: f32, y: f32| {
            whole[((y - bounds.min.y) * bounds.size().x + x - bounds.min.x) as usize]
        };
        assert_eq!([value(21.0, 12.0), value(21.0, 0.0), value(21.0, -1.0)], [255, 135, 120]);
    }
}
