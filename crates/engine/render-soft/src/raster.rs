//! The rasteriser: which samples a convex shape covers.
//!
//! Edges are worked out from homogeneous corners, so a triangle that reaches behind the eye needs no
//! clipping. Two shapes that share an edge get exactly opposite figures for it, so each sample belongs
//! to just one of them.

use scene::glam::{DVec3, IVec2};
use scene::{UVec2, Vec2, Vec3};

use crate::lanes::{COUNTING, Lanes, Mask, WIDTH, each};

/// Pixels from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub min: IVec2,
    pub max: IVec2,
}

impl Area {
    pub const ALL: Self = Self { min: IVec2::ZERO, max: IVec2::MAX };

    pub fn of(size: UVec2) -> Self {
        Self { min: IVec2::ZERO, max: size.as_ivec2() }
    }

    /// The pixels that have a sample between the points. No sample is nearer a pixel's edge than an eighth.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let nowhere = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let (min, max) =
            points.into_iter().fold(nowhere, |(min, max), at| (min.min(at), max.max(at)));
        Self { min: (min + 0.12).as_ivec2(), max: (max + 0.88).as_ivec2() }
    }

    #[inline]
    pub fn within(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmplt(max).all().then_some(Self { min, max })
    }
}

/// A figure that varies evenly over the screen: its slope across, its slope down, and its value at the origin.
#[derive(Clone, Copy)]
pub struct Plane(pub DVec3);

impl Plane {
    /// At the middles of a span's pixels.
    #[inline(always)]
    pub fn at(self, [x, y]: [i32; 2]) -> Lanes {
        let first = self.0.y * (f64::from(y) + 0.5) + self.0.z + self.0.x * (f64::from(x) + 0.5);
        first as f32 + COUNTING * self.0.x as f32
    }

    #[inline(always)]
    pub fn slope(self) -> Vec2 {
        self.0.truncate().as_vec2()
    }
}

/// Four pixels side by side, of which at least one sample is covered.
pub struct Span<const EDGES: usize, const SAMPLES: usize> {
    pub at: [i32; 2],
    pub covered: [Mask; SAMPLES],
    /// How far inside each edge the pixels' middles are, in that edge's own measure.
    pub inside: [Lanes; EDGES],
}

impl<const SAMPLES: usize> Span<3, SAMPLES> {
    /// The share of each corner, with perspective.
    #[inline(always)]
    pub fn weights(&self) -> [Lanes; 3] {
        let [a, b, c] = self.inside;
        let scale = (a + b + c).recip();
        [a * scale, b * scale, c * scale]
    }
}

pub struct Shape<const EDGES: usize> {
    /// Positive inside. In a triangle, each is opposite the corner of its number.
    edges: [Plane; EDGES],
    volume: f64,
}

impl<const EDGES: usize> Shape<EDGES> {
    /// From each corner's x, y and w, either way round. `None` if it has no area.
    #[inline(always)]
    pub fn new(corners: [Vec3; EDGES]) -> Option<Self> {
        let corner = |number: usize| corners[number % EDGES].as_dvec3();
        let edges: [_; EDGES] = each(
            #[inline(always)]
            |number| corner(number + 1).cross(corner(number + 2)),
        );
        let volume = edges[0].dot(corner(0));
        let edges = each(
            #[inline(always)]
            |number| Plane(edges[number] * volume.signum()),
        );
        volume.is_normal().then_some(Self { edges, volume: volume.abs() })
    }

    /// Visits each span in `area` that has a covered sample. Samples are measured from a pixel's middle.
    #[inline(always)]
    pub fn cover<const SAMPLES: usize>(
        &self,
        area: Area,
        samples: [Vec2; SAMPLES],
        mut visit: impl FnMut(Span<EDGES, SAMPLES>),
    ) {
        // A sample that is exactly on an edge belongs to the shape on its right, or else below.
        let thresholds: [[Lanes; EDGES]; SAMPLES] = each(
            #[inline(always)]
            |sample| {
                each(
                    #[inline(always)]
                    |edge| {
                        let slope = self.edges[edge].slope();
                        let (on_edge, owns) =
                            (-slope.dot(samples[sample]), (slope.x, slope.y) > (0.0, 0.0));
                        Lanes::splat(if owns { on_edge.next_down() } else { on_edge })
                    },
                )
            },
        );
        let [left, right] = [area.min.x, area.max.x].map(|x| Lanes::splat(x as f32));
        for y in area.min.y..area.max.y {
            let [from, to] = self.columns(area, y);
            for x in (from & !(WIDTH as i32 - 1)..to).step_by(WIDTH) {
                let (mut inside, columns) = ([Lanes::ZERO; EDGES], COUNTING + x as f32);
                let mut covered = [columns.cmpge(left) & columns.cmplt(right); SAMPLES];
                for edge in 0..EDGES {
                    inside[edge] = self.edges[edge].at([x, y]);
                    for sample in 0..SAMPLES {
                        covered[sample] &= inside[edge].cmpgt(thresholds[sample][edge]);
                    }
                }
                if any_of(covered).any() {
                    visit(Span { at: [x, y], covered, inside });
                }
            }
        }
    }

    /// The columns of a row that may be covered. A narrow shape is not worth the divisions.
    #[inline(always)]
    fn columns(&self, area: Area, y: i32) -> [i32; 2] {
        let [mut from, mut to] = [area.min.x, area.max.x];
        if to - from > 3 * WIDTH as i32 {
            for Plane(edge) in self.edges {
                let most = edge.y * (f64::from(y) + 0.5) + edge.z + edge.y.abs() / 2.0;
                if edge.x > 0.0 {
                    from = from.max((-most / edge.x - 1.0) as i32);
                } else if edge.x < 0.0 {
                    to = to.min((-most / edge.x + 1.0) as i32);
                }
            }
        }
        [from, to]
    }
}

impl Shape<3> {
    /// A figure that is given at each corner, divided by w.
    #[inline(always)]
    pub fn plane(&self, figures: [f32; 3]) -> Plane {
        let part = |corner: usize| self.edges[corner].0 * f64::from(figures[corner]);
        Plane((part(0) + part(1) + part(2)) * self.volume.recip())
    }
}

/// The pixels that have any of their samples set.
#[inline(always)]
pub fn any_of<const SAMPLES: usize>(masks: [Mask; SAMPLES]) -> Mask {
    masks.iter().fold(Mask::FALSE, |any, &mask| any | mask)
}

#[cfg(test)]
mod tests {
    use scene::{uvec2, vec2};

    use super::*;
    use crate::tile::SAMPLES;

    /// Corners on a grid of eighths put a great many samples exactly on edges.
    #[test]
    fn triangles_that_share_edges_cover_each_sample_once() {
        let (size, corners) =
            (uvec2(40, 24), [(-3.0, -2.0), (45.0, -1.0), (43.0, 30.0), (-1.0, 27.0)]);
        let rim = corners.map(|(x, y)| vec2(x, y));
        for number in 0..160 * 12_u16 {
            let middle = vec2((number % 160).into(), (number / 160 * 13).into()) / 8.0;
            let mut counts = vec![0; SAMPLES.len() * size.element_product() as usize];
            for side in 0..rim.len() {
                let corners = [middle, rim[side], rim[(side + 1) % rim.len()]];
                let area = Area::around(corners).within(Area::of(size));
                let shape = Shape::new(corners.map(|corner| corner.extend(1.0))).unwrap();
                shape.cover(area.unwrap_or_default(), SAMPLES, |span| {
                    for (lane, sample) in (0..WIDTH)
                        .flat_map(|lane| (0..SAMPLES.len()).map(move |sample| (lane, sample)))
                    {
                        let pixel = (span.at[1] * size.x as i32 + span.at[0]) as usize + lane;
                        counts[SAMPLES.len() * pixel + sample] +=
                            u8::from(span.covered[sample].test(lane));
                    }
                });
            }
            assert!(counts.iter().all(|&count| count == 1), "{middle}");
        }
    }
}
