//! Drawing the table: the board, the pieces, and the marks over them.

use std::f32::consts::FRAC_PI_2;

use jigsaw_rules::State;
use scene::ease::{self, Seconds};
use scene::glam::Affine2;
use scene::{Backdrop, Canvas, Color, Frame, Rect, Tile, Vec2, vec2};
use stage::Context;
use ui::theme::{self, Tone};

use super::{FINALE_SECONDS, SNAP_SECONDS, Table};
use crate::bars::Bars;
use crate::hand::Hand;
use crate::skin::{GLIDE_SECONDS, Sight};

pub const HINT_SECONDS: f32 = 2.4;

const TRAY: Backdrop = Backdrop { top: Color::hex(0xaab4f2), bottom: Color::hex(0xdcd9fa) };
const DARK: Backdrop = Backdrop { top: Color::hex(0x1f4a3c), bottom: Color::hex(0x2c6350) };
const MAT: [Color; 2] = [Color::hex(0xd39aa6), Color::hex(0xdcaab0)];
/// A tint would falsify the ghost's colours.
const GREY_MAT: [Color; 2] = [Color::hex(0x9c989c); 2];
const GHOST: Color = Color([255, 255, 255, 120]);
const GLOW: Color = Color::hex(0xfff04d);
/// How far a carried piece rises, and where its shadow then falls, as shares of its side.
const RISE: Vec2 = vec2(-0.02, -0.05);
const FALL: Vec2 = vec2(0.05, 0.09);

impl Table {
    pub(super) fn raised(&self, now: Seconds) -> Vec2 {
        RISE * self.skin.side() * self.height.at(now)
    }

    pub fn draw(&mut self, state: &State, frame: &mut Frame, hand: &Hand, context: &mut Context) {
        let (now, canvas, unit) = (context.now, &mut frame.canvas, Bars::of(context.stage).unit);
        let finale = self
            .finished_at
            .map_or(0.0, |since| ease::in_out(ease::progress(now, since, FINALE_SECONDS / 2.0)));
        if self.habits.dark {
            frame.backdrop = DARK;
        }
        if self.stowed.is_some() {
            let size = state.geometry().board().as_vec2() * self.lens.scale();
            return self.draw_framed(
                canvas,
                Rect::centered(self.lens.to_pixels(Vec2::ZERO), size),
                unit,
            );
        }
        if self.habits.tray == 0 {
            self.draw_board(state, canvas, 1.0 - finale, unit);
        } else if !self.habits.dark {
            frame.backdrop = TRAY;
        }

        // A puzzle that was finished on its side is turned upright.
        let pose = state.group(0).pose;
        let (middle, quarters) = (self.local(pose.at), f32::from((pose.turn + 1) % 4) - 1.0);
        let upright = Affine2::from_angle_translation(-FRAC_PI_2 * quarters * finale, middle)
            * Affine2::from_translation(-middle);
        let arrival = 0.94 + 0.06 * ease::out(ease::progress(now, self.shown_at, GLIDE_SECONDS));
        let transform =
            scaled(self.lens.room.center(), if self.finished_at.is_some() { 1.0 } else { arrival })
                * self.lens.transform()
                * upright;
        let sight = Sight { transform, time: self.time(now), relief: 1.0 - finale };
        for list in self
            .pieces
            .resting
            .into_iter()
            .filter(|&list| !context.stage.resources.cutouts(list).is_empty())
        {
            self.skin.draw(canvas, list, sight);
        }
        self.draw_hint(state, canvas, sight, context);
        self.draw_lifted(canvas, sight, hand.is_carrying_one(), now);
        self.draw_snap(state, canvas, now);
        hand.draw(self, canvas, unit);
        if self.habits.preview > 0 {
            let room = self.lens.room.grown(-24.0 * unit);
            let size = self.skin.picture.fitted(Rect::new(Vec2::ZERO, room.size() * 0.42)).size();
            self.draw_framed(canvas, Rect::new(vec2(room.max.x - size.x, room.min.y), size), unit);
        }
    }

    fn draw_board(&self, state: &State, canvas: &mut Canvas, opacity: f32, unit: f32) {
        let board = Rect::centered(
            self.lens.to_pixels(Vec2::ZERO),
            state.geometry().board().as_vec2() * self.lens.scale(),
        );
        canvas.opacity = opacity;
        canvas.rounded(board.grown(9.0 * unit), 14.0 * unit, Color::WHITE.faded(0.7));
        canvas.soft_box(
            board,
            4.0 * unit,
            0.0,
            if self.habits.ghost || self.habits.dark { GREY_MAT } else { MAT },
        );
        if self.habits.ghost {
            canvas.picture_on(Tile::new(board, 0.0), self.skin.picture.texture, board, GHOST);
        }
        canvas.opacity = 1.0;
    }

    /// A carried piece has a shadow, and a selection a glow.
    fn draw_lifted(&self, canvas: &mut Canvas, sight: Sight, is_carrying_one: bool, now: Seconds) {
        let gone = ease::progress(now, self.leaving.0, GLIDE_SECONDS);
        if self.lifted.is_empty() && gone == 1.0 {
            return;
        }
        let flight = scaled(
            self.leaving.1,
            if gone < 1.0 { 1.0 - ease::in_out(gone).min(0.99) } else { 1.0 },
        );
        let moved = |by: Vec2| Sight {
            transform: flight * sight.transform * Affine2::from_translation(self.carried + by),
            ..sight
        };
        let (list, height) = (self.pieces.lifted, self.height.at(now));
        if is_carrying_one {
            let shadow = Color([50, 10, 30, 90]).faded(height);
            self.skin.draw_halo(
                canvas,
                list,
                moved(FALL * self.skin.side() * height),
                shadow,
                (shadow, 0.16),
            );
        } else {
            self.skin.draw_halo(canvas, list, moved(self.raised(now)), GLOW, (GLOW, 0.26));
        }
        self.skin.draw(canvas, list, moved(self.raised(now)));
    }

    fn draw_hint(&self, state: &State, canvas: &mut Canvas, sight: Sight, context: &mut Context) {
        let Some((pair, since)) = self.hint else { return };
        let list = context.stage.resources.edit_cutouts(self.hinted);
        list.truncate(0);
        let beats = 3.0 * ease::progress(context.now, since, HINT_SECONDS);
        for piece in pair
            .into_iter()
            .filter(|&piece| self.shows(state, piece) && !self.is_lifted(state, piece))
        {
            let (center, turn) = (
                self.local(state.center(piece)),
                f32::from(state.group(piece).pose.turn) * FRAC_PI_2,
            );
            list.push(self.skin.cutout(piece, center, turn, [false; 4]));
            // Ripples find it for the eye, however small it is drawn.
            let size = (2.4 * self.skin.side() * self.lens.scale())
                .max(0.2 * self.lens.room.size().min_element());
            let ripple = Rect::centered(
                self.lens.to_pixels(center),
                Vec2::splat(size * ease::out(beats.fract())),
            );
            canvas.rounded(ripple, size, GLOW.faded(0.7 * (1.0 - beats.fract())));
        }
        self.skin.draw_halo(canvas, self.hinted, sight, Color::CLEAR, (GLOW, 0.24));
    }

    fn draw_snap(&self, state: &State, canvas: &mut Canvas, now: Seconds) {
        let (piece, since) = self.snapped;
        if let t @ ..1.0 = ease::progress(now, since, SNAP_SECONDS)
            && self.shows(state, piece)
        {
            let size = self.skin.side() * self.lens.scale() * (0.8 + 0.9 * ease::out(t));
            let flash = Rect::centered(
                self.lens.to_pixels(self.local(state.center(piece))),
                Vec2::splat(size),
            );
            canvas.soft_box(
                flash,
                size,
                0.7 * size,
                [Color::WHITE.faded(0.4 * (1.0 - t).powi(2)); 2],
            );
        }
    }

    fn draw_framed(&self, canvas: &mut Canvas, place: Rect, unit: f32) {
        canvas.soft_box(
            place.grown(10.0 * unit).moved(Vec2::Y * 10.0 * unit),
            30.0 * unit,
            36.0 * unit,
            [Tone::RED.deep.faded(0.4); 2],
        );
        canvas.rounded(place.grown(12.0 * unit), 28.0 * unit, theme::PAPER);
        canvas.picture_on(
            Tile::new(place, 18.0 * unit),
            self.skin.picture.texture,
            place,
            Color::WHITE,
        );
    }
}

fn scaled(about: Vec2, scale: f32) -> Affine2 {
    Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, about * (1.0 - scale))
}
