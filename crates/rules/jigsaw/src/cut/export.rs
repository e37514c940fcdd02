//! A cut as an SVG of its lines, or as a picture of its pieces. Both are in pixels.

use std::fmt::Write;

use glam::{DVec2, UVec2, dvec2};
use lyon::math::Point;
use lyon::path::{Event, iterator::PathIterator};

use super::{Cut, REACH};

/// A pixel is sampled this many times down, and this many across.
const SAMPLES: [usize; 2] = [4, 16];
const WHOLE: u32 = (SAMPLES[0] * SAMPLES[1]) as u32;
const TOLERANCE_PIXELS: f32 = 0.05;

impl Cut {
    /// Every edge once, in one stroke for each line of the grid, and last the border.
    pub fn svg(&self) -> String {
        let ([width, height], [cols, rows]) = (self.size.to_array(), self.grid.to_array());
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             fill=\"none\" stroke=\"black\" stroke-width=\"{:.3}\">\n",
            (self.cell().min_element() / 100.0).clamp(0.01, 1.0)
        );
        for row in 1..rows {
            self.write_line(&mut svg, (0..cols).map(|col| row * cols + col), 0);
        }
        for col in 1..cols {
            self.write_line(&mut svg, (0..rows).map(|row| row * cols + col), 3);
        }
        svg + &format!("<path d=\"M0 0L{width} 0L{width} {height}L0 {height}Z\"/>\n</svg>\n")
    }

    fn write_line(&self, svg: &mut String, pieces: impl Iterator<Item = u32>, side: usize) {
        *svg += "<path d=\"";
        let mut command = |letter: char, points: &[Point]| {
            for (index, at) in points.iter().enumerate() {
                _ = write!(svg, "{}{:.3} {:.3}", if index == 0 { letter } else { ' ' }, at.x, at.y);
            }
        };
        for (index, piece) in pieces.enumerate() {
            for event in &self.side(piece, side) {
                match event {
                    Event::Begin { at } if index == 0 => command('M', &[at]),
                    Event::Line { to, .. } => command('L', &[to]),
                    Event::Quadratic { ctrl, to, .. } => command('Q', &[ctrl, to]),
                    Event::Cubic { ctrl1, ctrl2, to, .. } => command('C', &[ctrl1, ctrl2, to]),
                    Event::Begin { .. } | Event::End { .. } => {}
                }
            }
        }
        *svg += "\"/>\n";
    }

    /// The least gap at which no piece touches another.
    pub fn clear_gap(&self) -> u32 {
        let [level, upright] = self.edge_scales();
        (1.25 * REACH * level.y.max(upright.y)).ceil() as u32 + 2
    }

    pub fn size_apart(&self, gap: u32) -> [u64; 2] {
        (self.size.as_u64vec2() + (self.grid - 1).as_u64vec2() * u64::from(gap)).into()
    }

    /// The pieces of `picture`, which is opaque RGBA, with `gap` more pixels between their places.
    /// Every sample falls in exactly one piece, so with no gap this is the picture again.
    pub fn drawn_apart(&self, picture: &[u8], gap: u32) -> Vec<u8> {
        let ([width, height], from_width) =
            (self.size_apart(gap).map(|side| side as usize), self.size.x as usize);
        // Until the end, alpha holds the number of samples.
        let mut drawn = vec![0; 4 * width * height];
        for piece in 0..self.pieces() {
            let shift = (self.place(piece) * gap).as_usizevec2();
            self.cover(piece, |at, samples| {
                let (x, y) = (at.x as usize, at.y as usize);
                let from = &picture[4 * (y * from_width + x)..][..3];
                let to = &mut drawn[4 * ((y + shift.y) * width + x + shift.x)..][..4];
                let beneath = u32::from(to[3]).min(WHOLE - samples);
                let all = beneath + samples;
                for (to, &from) in to.iter_mut().zip(from) {
                    let mixed =
                        || (u32::from(*to) * beneath + u32::from(from) * samples + all / 2) / all;
                    *to = if beneath == 0 { from } else { mixed() as u8 };
                }
                to[3] = all as u8;
            });
        }
        drawn
            .chunks_exact_mut(4)
            .for_each(|pixel| pixel[3] = (u32::from(pixel[3]) * 255 / WHOLE) as u8);
        drawn
    }

    /// Visits each pixel that a piece touches, with how many of its samples are inside.
    pub(crate) fn cover(&self, piece: u32, mut visit: impl FnMut(UVec2, u32)) {
        let [down, across] = SAMPLES;
        let in_samples =
            |at: Point| dvec2(at.x.into(), at.y.into()) * dvec2(across as f64, down as f64);
        let mut crossings = Vec::new();
        // Side by side, and not round the outline, so that neighbours flatten a curve alike.
        for side in 0..4 {
            for event in self.side(piece, side).iter().flattened(TOLERANCE_PIXELS) {
                let Event::Line { from, to } = event else { continue };
                let [a, b]: [DVec2; 2] = [from, to].map(in_samples);
                for line in a.y.min(b.y).round() as usize..a.y.max(b.y).round() as usize {
                    let x = a.x + (line as f64 + 0.5 - a.y) / (b.y - a.y) * (b.x - a.x);
                    crossings.push((line, x.round() as usize));
                }
            }
        }
        crossings.sort_unstable();
        let mut counts = Vec::new();
        for row in crossings.chunk_by(|a, b| a.0 / down == b.0 / down) {
            let first = row.iter().fold(usize::MAX, |least, at| least.min(at.1)) / across;
            counts.clear();
            for span in row.chunks_exact(2) {
                let (from, to) = (span[0].1, span[1].1);
                counts.resize(counts.len().max(to.div_ceil(across) - first), 0);
                for x in from / across..to.div_ceil(across) {
                    counts[x - first] += (to.min((x + 1) * across) - from.max(x * across)) as u32;
                }
            }
            for (x, &samples) in (first..).zip(&counts).filter(|(_, samples)| **samples > 0) {
                visit(UVec2::new(x as u32, (row[0].0 / down) as u32), samples);
            }
        }
    }
}
