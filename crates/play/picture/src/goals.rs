//! The goal icons, and the flight of a finished picture to its own.

use std::f32::consts::TAU;

use picture_rules::{Cell, State};
use scene::ease::{self, LONG_AGO, Seconds};
use scene::{Color, Rect, Tile, Vec2, vec2};
use ui::theme::{self, Tone};
use ui::{Painter, Style, icons};

use crate::grid::{draw_body, point};
use crate::pieces::{Pieces, Scenery};

/// The height of the row of goal icons, in design units.
pub const SHELF: f32 = 164.0;
const ICON: f32 = 116.0;
const STARS: usize = 14;

/// A finished picture's stages: when each begins, and how long it takes.
const MERGE: (f32, f32) = (0.06, 0.2);
const SWELL: (f32, f32) = (0.16, 0.34);
const BURST: (f32, f32) = (0.16, 0.65);
const FLIGHT: (f32, f32) = (0.5, 0.38);
const BOUNCE: (f32, f32) = (0.88, 0.36);

#[derive(Clone, Copy)]
struct Finish {
    anchor: Cell,
    at: Seconds,
}

impl Finish {
    fn stage(self, now: Seconds, (delay, seconds): (f32, f32)) -> f32 {
        ease::progress(now, self.at + f64::from(delay), seconds)
    }
}

/// For each block, how it was finished, if it has been.
#[derive(Default)]
pub struct Goals(Vec<Option<Finish>>);

impl Goals {
    pub fn new(state: &State) -> Self {
        let earlier = Finish { anchor: Cell::default(), at: LONG_AGO };
        let mut goals = Self(vec![Some(earlier); state.parts().blocks.len()]);
        goals.follow(state);
        goals
    }

    /// Reopens the goals whose pieces are back on the board.
    pub fn follow(&mut self, state: &State) {
        for (finish, block) in self.0.iter_mut().zip(&state.parts().blocks) {
            finish.take_if(|_| state.heads()[block.pieces.start].is_some());
        }
    }

    pub fn complete(&mut self, block: usize, anchor: Cell, now: Seconds) {
        self.0[block] = Some(Finish { anchor, at: now });
    }

    pub fn is_met(&self, block: usize) -> bool {
        self.0[block].is_some()
    }

    /// Pieces stay until the whole picture has faded in over them.
    pub fn shows_pieces(&self, block: usize, now: Seconds) -> bool {
        self.0[block].is_none_or(|finish| finish.stage(now, MERGE) < 1.0)
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.0.iter().flatten().any(|finish| finish.stage(now, BOUNCE) < 1.0)
    }

    fn icon(&self, block: usize, shelf: Rect, unit: f32) -> Rect {
        let count = self.0.len() as f32;
        let pitch = ((ICON + 18.0) * unit).min(shelf.size().x.min(1000.0 * unit) / count);
        let center =
            shelf.center() + vec2((block as f32 - (count - 1.0) / 2.0) * pitch, 6.0 * unit);
        Rect::centered(center, Vec2::splat(pitch * ICON / (ICON + 18.0)))
    }

    pub fn draw_shelf(
        &self,
        scenery: &Scenery,
        pieces: &Pieces,
        painter: &mut Painter,
        shelf: Rect,
        unit: f32,
    ) {
        // A level that is being made may have no picture yet.
        let Some(last) = self.0.len().checked_sub(1) else { return };
        let ends = [self.icon(0, shelf, unit).min, self.icon(last, shelf, unit).max];
        painter.canvas.rounded(
            Rect::around(ends).grown(14.0 * unit),
            42.0 * unit,
            Color::WHITE.faded(0.6),
        );
        for (number, block) in scenery.state.parts().blocks.iter().enumerate() {
            let (art, icon) = (pieces.art(number, block), self.icon(number, shelf, unit));
            let (side, landed) = (
                icon.size().x,
                self.0[number].map_or(0.0, |finish| finish.stage(scenery.now, BOUNCE)),
            );
            painter.layer(|painter| {
                painter.canvas.pivot(icon.center(), 1.0 + 0.3 * ease::arch(landed), 0.0);
                draw_body(painter, Tile::new(icon, 0.26 * side), art.color, side);
                art.picture
                    .draw(painter.canvas, icon.grown(-0.1 * side).moved(vec2(0.0, -0.035 * side)));
                if landed > 0.0 {
                    let badge = Rect::centered(
                        icon.at(0.84, 0.84),
                        Vec2::splat(0.5 * side * ease::overshoot(landed)),
                    );
                    painter.canvas.rounded(badge.grown(0.04 * side), side, Color::WHITE);
                    painter.canvas.rounded(badge, side, Tone::GREEN.lip);
                    painter.icon(
                        icons::CHECK,
                        badge.center(),
                        Style::new(badge.size().x * 0.7, Color::WHITE),
                    );
                }
            });
        }
    }

    pub fn draw_flights(
        &self,
        scenery: &Scenery,
        pieces: &Pieces,
        painter: &mut Painter,
        shelf: Rect,
        unit: f32,
    ) {
        let (grid, now) = (scenery.grid, scenery.now);
        for (number, block) in scenery.state.parts().blocks.iter().enumerate() {
            let Some(finish) = self.0[number].filter(|finish| finish.stage(now, FLIGHT) < 1.0)
            else {
                continue;
            };
            let (art, tile) =
                (pieces.art(number, block), grid.tile(point(finish.anchor), block.size));
            let whole = Rect::new(grid.pixel(point(finish.anchor)), point(block.size) * grid.cell);
            if !scenery.comfort.reduced_motion {
                draw_stars(painter, whole, grid.cell, finish.stage(now, BURST));
            }
            let (icon, flown) =
                (self.icon(number, shelf, unit), ease::in_out(finish.stage(now, FLIGHT)));
            let shrunk = 1.0 + (icon.size().x / whole.size().max_element() - 1.0) * flown;
            painter.layer(|painter| {
                painter.canvas.opacity = finish.stage(now, MERGE);
                painter.canvas.transform.translation += (icon.center() - whole.center()) * flown;
                painter.canvas.pivot(
                    whole.center(),
                    shrunk * (1.0 + 0.12 * ease::arch(finish.stage(now, SWELL))),
                    0.0,
                );
                draw_body(painter, tile, art.color, grid.cell);
                art.draw_backing(painter, tile, whole, grid.cell, Color::WHITE);
                art.draw_picture(painter, tile, whole, grid.cell, Color::WHITE);
            });
        }
    }
}

fn draw_stars(painter: &mut Painter, from: Rect, cell: f32, t: f32) {
    for star in (0..STARS).filter(|_| t > 0.0 && t < 1.0) {
        let (direction, is_large) =
            (Vec2::from_angle(TAU * star as f32 / STARS as f32 + 0.2), star % 2 == 0);
        let reach = from.size() * 0.45 + cell * ease::out(t) * if is_large { 1.1 } else { 0.7 };
        let (at, size) =
            (from.center() + direction * reach, cell * if is_large { 0.55 } else { 0.34 });
        let color = if is_large { theme::FOCUS } else { Color::WHITE };
        painter.layer(|painter| {
            painter.canvas.pivot(at, 1.0 - t * t * t, 2.0 * t + star as f32);
            painter.icon(icons::STAR, at, Style::new(size, color).outlined(Tone::ORANGE.lip));
        });
    }
}
