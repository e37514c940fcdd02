//! The board: where its cells are on screen, and its floor, walls and frost.

use picture_rules::{Cell, Shape, State};
use scene::ease::{self, Seconds, Tween};
use scene::{Color, Rect, Tile, Vec2, vec2};
use ui::{Painter, icons};

use crate::style::Style;

/// In design units.
const LARGEST_CELL: f32 = 220.0;
/// Below this many pixels a cell, the floor is plain.
const SMALLEST_TILED_CELL: f32 = 10.0;
const GROW_SECONDS: f32 = 0.4;
const FROST: Color = Color::hex(0xaeeaff);

pub fn point(cell: Cell) -> Vec2 {
    vec2(cell.x.into(), cell.y.into())
}

pub fn nearest_cell(point: Vec2) -> Cell {
    Cell::new(point.x.round() as i16, point.y.round() as i16)
}

pub struct Grid {
    style: Style,
    /// Columns and rows, which glide when the grid grows.
    size: Tween<Vec2>,
    frost: Tween<f32>,
    /// As of the last frame: the pixel of its top left corner, and the pixels to a cell.
    origin: Vec2,
    pub cell: f32,
}

impl Grid {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            size: Tween::resting(Vec2::ONE),
            frost: Tween::resting(0.0),
            origin: Vec2::ZERO,
            cell: 1.0,
        }
    }

    pub fn open(&mut self, state: &State) {
        (self.size, self.frost) = (Tween::resting(point(state.size())), Tween::resting(0.0));
    }

    pub fn follow(&mut self, state: &State, now: Seconds) {
        self.size.go(point(state.size()), now, GROW_SECONDS, ease::out);
    }

    pub fn set_frost(&mut self, frozen: bool, now: Seconds) {
        self.frost.go(f32::from(frozen), now, 0.35, ease::out);
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.size.is_moving(now) || self.frost.is_moving(now)
    }

    pub fn fit(&mut self, room: Rect, unit: f32, now: Seconds) {
        let (size, room) = (self.size.at(now), room.grown(-18.0 * unit));
        let with_border = size + 2.0 * (self.style.border_width + self.style.cell_spacing);
        self.cell = (room.size() / with_border).min_element().min(LARGEST_CELL * unit).max(1e-3);
        self.origin = room.center() - size * self.cell / 2.0;
    }

    /// From cells to pixels.
    pub fn pixel(&self, point: Vec2) -> Vec2 {
        self.origin + point * self.cell
    }

    /// From pixels to cells.
    pub fn point(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.cell
    }

    /// The tile that covers `size` cells from `corner`, less the spacing.
    pub fn tile(&self, corner: Vec2, size: Cell) -> Tile {
        let rect = Rect::new(self.pixel(corner), point(size) * self.cell);
        Tile::new(
            rect.grown(-self.style.cell_spacing * self.cell / 2.0),
            self.style.corner_radius * self.cell,
        )
    }

    pub fn piece_tile(&self, head: Vec2, shape: Shape) -> Tile {
        let notch =
            shape.notch().map_or(Vec2::ZERO, |corner| (point(corner) * 2.0 - 1.0) * self.cell);
        Tile { notch, ..self.tile(head, shape.size()) }
    }

    pub fn draw(&self, state: &State, painter: &mut Painter, now: Seconds) {
        let (Style { tile, floor, wall, .. }, size, frost) =
            (self.style, self.size.at(now), self.frost.at(now));
        let spacing = self.style.cell_spacing * self.cell;
        let inside = Tile::new(
            Rect::new(self.origin, size * self.cell),
            self.style.corner_radius * self.cell,
        )
        .grown(spacing / 2.0);
        let (outside, border) = (
            inside.grown(self.style.border_width * self.cell),
            self.style.border.mix(FROST, frost),
        );
        let depth = vec2(0.0, 0.1 * self.cell);

        let glow = Color::hex(0x0c4a3c).faded(0.4).mix(Color::WHITE, frost);
        painter.canvas.tile(
            outside.moved(depth * 2.0 * (1.0 - frost)).grown(depth.y * 2.0 * frost),
            self.cell * 0.6,
            [glow; 2],
        );
        painter.canvas.tile(outside.moved(depth), 0.0, [shaded(border, 0.22); 2]);
        painter.canvas.tile(outside, 0.0, [border.mix(Color::WHITE, 0.6), border]);
        painter.canvas.tile(inside, 0.0, [shaded(floor, 0.25), floor]);

        let tiled = if self.cell < SMALLEST_TILED_CELL { Vec2::ZERO } else { size.ceil() };
        for cell in nearest_cell(tiled).all_within() {
            // A row or column that is growing in is cut short.
            let mut shape = self.tile(point(cell), Cell::new(1, 1));
            shape.rect.max = shape.rect.max.min(inside.rect.max - spacing).max(shape.rect.min);
            painter.canvas.tile(shape, 0.0, [tile; 2]);
        }
        for &cell in &state.parts().walls {
            let shape = self.tile(point(cell), Cell::new(1, 1));
            draw_body(painter, Tile { radius: shape.radius * 0.55, ..shape }, wall, self.cell);
            let groove = Tile::new(
                shape.rect.grown(-0.24 * self.cell).moved(-depth * 0.4),
                0.07 * self.cell,
            );
            painter.canvas.tile(groove, 0.0, [shaded(wall, 0.17), shaded(wall, 0.08)]);
        }
        for corner in
            [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].into_iter().filter(|_| frost > 0.01)
        {
            let at = outside.rect.grown(-0.14 * self.cell).at(corner.0, corner.1);
            painter.icon(
                icons::SNOWFLAKE,
                at,
                ui::Style::new(0.46 * self.cell * frost, Color::WHITE)
                    .outlined(Color::hex(0x2b9fd8)),
            );
        }
    }
}

/// Darker, toward the shadows' purple rather than black.
pub fn shaded(color: Color, amount: f32) -> Color {
    color.mix(Color::hex(0x2a1450), amount)
}

/// The face of a bevelled tile: all but its lower lip.
pub fn face_of(tile: Tile, cell: f32) -> Tile {
    let lip = 0.075 * cell;
    Tile { rect: Rect { max: tile.rect.max - vec2(0.0, lip), ..tile.rect }, ..tile }
}

/// A rounded, bevelled tile: a dark lip, a bright rim, and the face inside that.
pub fn draw_body(painter: &mut Painter, tile: Tile, color: Color, cell: f32) {
    let face = face_of(tile, cell);
    painter.canvas.tile(tile, 0.0, [shaded(color, 0.34); 2]);
    painter.canvas.tile(face, 0.0, [color.mix(Color::WHITE, 0.5), color.mix(Color::WHITE, 0.12)]);
    let inner = face.grown(-0.028 * cell).moved(vec2(0.0, 0.012 * cell));
    painter.canvas.tile(inner, 0.03 * cell, [color.mix(Color::WHITE, 0.08), shaded(color, 0.03)]);
}
