//! The cutter. A cut has a few hundred shapes of edge. Each inner edge takes one, perhaps mirrored,
//! and both of its pieces use that same path.

mod export;
mod styles;

use glam::{UVec2, Vec2, uvec2, vec2};
use lyon::math::{Point, Transform, point};
use lyon::path::{Event, Path, PathEvent, path::Builder};
use puzzle::Rng;
pub use styles::{REACH, Style};

pub const MAX_PIECES: u32 = 20_000;
/// The way out of a piece through each of its sides, clockwise from the top.
pub const SIDES: [[i32; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/// One inner side of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// Its place in [`Cut::shapes`].
    pub shape: u16,
    /// Whether the shape runs from right to left, or from bottom to top.
    pub mirrored: bool,
    /// Otherwise it is a blank.
    pub is_tab: bool,
}

/// Pieces are numbered in reading order. Lengths are in the units of `size`, from the top left.
#[derive(Clone, Debug)]
pub struct Cut {
    grid: UVec2,
    size: Vec2,
    style: Style,
    shapes: Vec<Path>,
    /// Each piece's right side and bottom side, if they are inner ones.
    edges: Vec<[Option<Edge>; 2]>,
}

/// The columns and rows that come nearest to `pieces`, each nearly square.
pub fn grid_for(pieces: u32, [width, height]: [u32; 2]) -> UVec2 {
    let miss = |a: f64, b: f64| (a / b).max(b / a) - 1.0;
    let cost = |grid: &UVec2| {
        let (across, down) =
            (f64::from(width) / f64::from(grid.x), f64::from(height) / f64::from(grid.y));
        miss(across, down) + 3.0 * miss(grid.element_product().into(), pieces.into())
    };
    let grids = (1..=pieces)
        .flat_map(|cols| [pieces / cols, pieces.div_ceil(cols)].map(|rows| uvec2(cols, rows)));
    let allowed = grids.filter(|grid| grid.element_product() <= MAX_PIECES.max(pieces));
    allowed.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(UVec2::ONE)
}

impl Cut {
    /// `grid` is columns and rows. The same arguments give the same pieces everywhere.
    pub fn new(grid: UVec2, size: Vec2, style: Style, seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        let inner_edges = (2 * grid.element_product() - grid.x - grid.y) as usize;
        let shapes: Vec<_> =
            (0..inner_edges.clamp(1, style.shapes())).map(|_| style.shape(rng)).collect();
        // Dealt like cards, so that no shape recurs before all have been used.
        let mut deck = Vec::new();
        let mut edge = || {
            if deck.is_empty() {
                deck.extend(0..shapes.len() as u16);
                rng.shuffle(&mut deck);
            }
            Edge {
                shape: deck.pop().expect("it was dealt"),
                mirrored: rng.percent(50),
                is_tab: rng.percent(50),
            }
        };
        let sides = |piece: u32| {
            [piece % grid.x + 1 < grid.x, piece / grid.x + 1 < grid.y]
                .map(|is_inner| is_inner.then(&mut edge))
        };
        let edges = (0..grid.element_product()).map(sides).collect();
        Self { grid, size, style, shapes, edges }
    }

    pub fn grid(&self) -> UVec2 {
        self.grid
    }

    pub fn pieces(&self) -> u32 {
        self.grid.element_product()
    }

    /// The size of a piece without its tabs.
    pub fn cell(&self) -> Vec2 {
        self.size / self.grid.as_vec2()
    }

    /// A piece's column and row.
    pub fn place(&self, piece: u32) -> UVec2 {
        uvec2(piece % self.grid.x, piece / self.grid.x)
    }

    /// Each leaves the x axis after -0.5 and is back on it before 0.5. Its tab stands toward positive y.
    pub fn shapes(&self) -> &[Path] {
        &self.shapes
    }

    /// What a shape's two units become: on the top and bottom sides, and on the left and right ones.
    pub fn edge_scales(&self) -> [Vec2; 2] {
        let cell = self.cell();
        if self.style.stretches() {
            [cell, vec2(cell.y, cell.x)]
        } else {
            [Vec2::splat(cell.min_element()); 2]
        }
    }

    /// In the order of [`SIDES`]. A border is `None`.
    pub fn edges(&self, piece: u32) -> [Option<Edge>; 4] {
        let (place, [right, bottom]) = (self.place(piece), self.edges[piece as usize]);
        let of = |other: u32, side: usize| {
            self.edges[other as usize][side].map(|edge| Edge { is_tab: !edge.is_tab, ..edge })
        };
        let top = (place.y > 0).then(|| of(piece - self.grid.x, 1)).flatten();
        let left = (place.x > 0).then(|| of(piece - 1, 0)).flatten();
        [top, right, bottom, left]
    }

    /// A piece's closed outline, clockwise from its top left corner.
    pub fn outline(&self, piece: u32) -> Path {
        let mut path = Path::builder();
        for side in 0..4 {
            let side_path = self.side(piece, side);
            match side {
                0 => follow(&mut path, side_path.iter(), Builder::begin),
                1 => follow(&mut path, side_path.iter(), |_, _| {}),
                _ => follow(&mut path, side_path.reversed(), |_, _| {}),
            }
        }
        path.close();
        path.build()
    }

    /// One side, from left to right or from top to bottom. Both of its pieces get the same points.
    pub fn side(&self, piece: u32, side: usize) -> Path {
        let (is_level, out) =
            (side.is_multiple_of(2), vec2(SIDES[side][0] as f32, SIDES[side][1] as f32));
        let corner =
            |at: UVec2| (at.as_dvec2() * self.size.as_dvec2() / self.grid.as_dvec2()).as_vec2();
        let first = self.place(piece) + out.max(Vec2::ZERO).as_uvec2();
        let [from, to] = [first, first + if is_level { UVec2::X } else { UVec2::Y }].map(corner);

        let mut path = Path::builder();
        path.begin(point(from.x, from.y));
        if let Some(edge) = self.edges(piece)[side] {
            let (scale, middle) = (self.edge_scales()[side % 2], from.midpoint(to));
            let along = if is_level { Vec2::X } else { Vec2::Y }
                * if edge.mirrored { -scale.x } else { scale.x };
            let across = out * if edge.is_tab { scale.y } else { -scale.y };
            let transform =
                Transform::new(along.x, along.y, across.x, across.y, middle.x, middle.y);
            let shape = self.shapes[usize::from(edge.shape)].clone().transformed(&transform);
            match edge.mirrored {
                true => follow(&mut path, shape.reversed(), Builder::line_to),
                false => follow(&mut path, shape.iter(), Builder::line_to),
            }
        }
        path.line_to(point(to.x, to.y));
        path.end(false);
        path.build()
    }
}

/// Adds the segments of an open path. `start` deals with its first point.
fn follow<T>(
    path: &mut Builder,
    events: impl Iterator<Item = PathEvent>,
    start: fn(&mut Builder, Point) -> T,
) {
    for event in events {
        match event {
            Event::Begin { at } => _ = start(path, at),
            Event::Line { to, .. } => _ = path.line_to(to),
            Event::Quadratic { ctrl, to, .. } => _ = path.quadratic_bezier_to(ctrl, to),
            Event::Cubic { ctrl1, ctrl2, to, .. } => _ = path.cubic_bezier_to(ctrl1, ctrl2, to),
            Event::End { .. } => {}
        }
    }
}
