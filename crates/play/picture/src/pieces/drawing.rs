//! How the pieces look. They are drawn layer by layer, so that each picture is one draw call.

use std::f32::consts::FRAC_PI_2;

use picture_rules::{Axis, Block, PALETTE, State};
use scene::ease::{self, Seconds};
use scene::{Color, Rect, Tile, Vec2, vec2};
use stage::symbols::SYMBOLS;
use stage::{Comfort, Picture};
use ui::{Painter, Style, icons, theme};

use super::{Marks, Pieces, SHAKE_SECONDS};
use crate::goals::Goals;
use crate::grid::{Grid, draw_body, face_of, point, shaded};

/// The share of a block's side that is left clear around its picture.
const PICTURE_MARGIN: f32 = 0.1;
/// How bright a held piece is.
const HELD_BRIGHTNESS: f32 = 0.7;

/// What everything on the board is drawn from.
pub struct Scenery<'a> {
    pub state: &'a State,
    pub grid: &'a Grid,
    pub now: Seconds,
    pub comfort: Comfort,
}

/// One block's colour and pictures.
#[derive(Clone, Copy)]
pub struct Art {
    pub color: Color,
    pub picture: Picture,
    /// A pale panel, whose edges show which sides of a piece are the picture's outside.
    backing: Picture,
}

impl Art {
    /// `whole` is where the entire block would be.
    pub fn draw_backing(
        &self,
        painter: &mut Painter,
        tile: Tile,
        whole: Rect,
        cell: f32,
        tint: Color,
    ) {
        let panel = face_of(Tile::new(whole, 0.0), cell).rect.grown(-0.15 * cell);
        painter.canvas.picture_on(face_of(tile, cell), self.backing.texture, panel, tint);
    }

    pub fn draw_picture(
        &self,
        painter: &mut Painter,
        tile: Tile,
        whole: Rect,
        cell: f32,
        tint: Color,
    ) {
        let middle = face_of(Tile::new(whole, 0.0), cell).rect.center();
        let place = self
            .picture
            .fitted(Rect::centered(middle, whole.size() * (1.0 - 2.0 * PICTURE_MARGIN)));
        painter.canvas.picture_on(face_of(tile, cell), self.picture.texture, place, tint);
    }
}

#[derive(Clone, Copy)]
enum Layer {
    Shadow,
    Body,
    Backing,
    Picture,
    Signs,
}

const LAYERS: [Layer; 5] =
    [Layer::Shadow, Layer::Body, Layer::Backing, Layer::Picture, Layer::Signs];

/// A piece as it is drawn in this frame.
#[derive(Clone, Copy)]
struct Pose {
    piece: usize,
    head: Vec2,
    scale: f32,
    lift: f32,
    has_cursor: bool,
}

impl Pieces {
    pub fn art(&self, number: usize, block: &Block) -> Art {
        Art {
            color: Color::hex(PALETTE[block.color].1),
            picture: self.pictures[number],
            backing: self.backing,
        }
    }

    pub fn draw(&self, scenery: &Scenery, goals: &Goals, marks: Marks, painter: &mut Painter) {
        let (now, parts) = (scenery.now, scenery.state.parts());
        let pose = |piece: usize| {
            let motion = &self.motions[piece];
            let head = marks
                .held
                .filter(|held| held.0 == piece)
                .map_or(motion.head.at(now), |held| held.1);
            let shake = 0.07 * ease::wobble(ease::progress(now, motion.refused_at, SHAKE_SECONDS));
            let (scale, has_cursor) = (self.scale(piece, now), marks.cursor == Some(piece));
            Pose {
                piece,
                head: head + vec2(shake, 0.0),
                scale,
                lift: motion.lift.at(now),
                has_cursor,
            }
        };
        let on_top =
            marks.held.map(|held| held.0).or(self.ghost.map(|ghost| ghost.piece)).or(marks.cursor);
        let shown = |piece: &usize| goals.shows_pieces(parts.pieces[*piece].block, now);
        for layer in LAYERS {
            for piece in
                (0..self.motions.len()).filter(shown).filter(|&piece| Some(piece) != on_top)
            {
                self.draw_layer(scenery, pose(piece), layer, painter);
            }
        }
        if let Some(ghost) = self.ghost {
            let pose = Pose {
                piece: ghost.piece,
                head: point(ghost.head),
                scale: 1.0,
                lift: 0.0,
                has_cursor: false,
            };
            self.draw_ghost(scenery, pose, ghost.opacity(now), painter);
        }
        if let Some(piece) = on_top.filter(shown) {
            LAYERS
                .into_iter()
                .for_each(|layer| self.draw_layer(scenery, pose(piece), layer, painter));
        }
    }

    fn draw_ghost(&self, scenery: &Scenery, pose: Pose, opacity: f32, painter: &mut Painter) {
        let piece = scenery.state.parts().pieces[pose.piece];
        let art = self.art(piece.block, &scenery.state.parts().blocks[piece.block]);
        let tile = scenery.grid.piece_tile(pose.head, piece.shape);
        painter.layer(|painter| {
            painter.canvas.opacity = opacity;
            painter.canvas.tile(tile, 0.0, [Color::WHITE.faded(0.7); 2]);
            painter.canvas.tile(tile.grown(-0.05 * scenery.grid.cell), 0.0, [art.color; 2]);
            self.draw_layer(scenery, pose, Layer::Picture, painter);
        });
    }

    fn draw_layer(&self, scenery: &Scenery, pose: Pose, layer: Layer, painter: &mut Painter) {
        let (grid, piece) = (scenery.grid, scenery.state.parts().pieces[pose.piece]);
        let block = &scenery.state.parts().blocks[piece.block];
        let (art, tile, cell) =
            (self.art(piece.block, block), grid.piece_tile(pose.head, piece.shape), grid.cell);
        let whole = Rect::new(grid.pixel(pose.head - point(piece.home)), point(block.size) * cell);
        let darkened = |color: Color| color.mix(Color::BLACK, (1.0 - HELD_BRIGHTNESS) * pose.lift);
        if pose.scale < 0.01 {
            return;
        }
        painter.layer(|painter| {
            painter.canvas.pivot(tile.rect.center(), pose.scale, 0.0);
            match layer {
                Layer::Shadow if pose.has_cursor => {
                    painter.canvas.tile(tile.grown(0.1 * cell), 0.0, [theme::INK; 2]);
                    painter.canvas.tile(tile.grown(0.07 * cell), 0.0, [Color::WHITE; 2]);
                }
                Layer::Shadow => {
                    let drop = cell * (0.05 + 0.07 * pose.lift);
                    painter.canvas.tile(
                        tile.moved(vec2(0.0, drop)),
                        2.4 * drop,
                        [Color::hex(0x0e0830).faded(0.7); 2],
                    );
                }
                Layer::Body => draw_body(painter, tile, darkened(art.color), cell),
                Layer::Backing => {
                    art.draw_backing(painter, tile, whole, cell, darkened(Color::WHITE))
                }
                Layer::Picture => {
                    art.draw_picture(painter, tile, whole, cell, darkened(Color::WHITE))
                }
                Layer::Signs => {
                    let style = |size: f32| {
                        Style::new(size * cell, darkened(Color::WHITE))
                            .outlined(shaded(art.color, 0.7))
                    };
                    if scenery.comfort.symbols {
                        painter.icon(
                            SYMBOLS[block.color % SYMBOLS.len()],
                            grid.pixel(pose.head + 0.24),
                            style(0.25),
                        );
                    }
                    if piece.axis != Axis::Free {
                        // An L's middle is off the piece, so its arrow goes on its elbow.
                        let elbow = piece
                            .shape
                            .notch()
                            .map(|_| grid.pixel(pose.head + point(piece.shape.cells()[1]) + 0.5));
                        let at = elbow.unwrap_or(tile.rect.center()) - vec2(0.0, 0.04 * cell);
                        painter.canvas.pivot(
                            at,
                            1.0,
                            if piece.axis == Axis::UpAndDown { FRAC_PI_2 } else { 0.0 },
                        );
                        painter.icon(icons::DOUBLE_ARROW, at, style(0.5));
                    }
                }
            }
        });
    }
}
