//! Teaching: a line of text, and the hand that shows a move.

use std::f32::consts::TAU;

use playthrough::Hint;
use scene::ease::{self, Seconds};
use scene::{Color, Rect, Vec2, vec2};
use ui::{Style, theme};

use super::{BAR, TOOL_BAR};
use crate::Shell;

const HAND_SECONDS: f32 = 0.25;
const HAND_SIZE: f32 = 190.0;
const TAP_SECONDS: Seconds = 1.1;
const DRAG_SECONDS: Seconds = 1.9;

impl Shell {
    /// The text goes at the top, or at the bottom in a game that has tools.
    pub(super) fn draw_lesson(&mut self, has_tools: bool) {
        self.draw_hand();
        let Some(playing) = self.current() else { return };
        let (Some(lesson), shown @ 0.001..) = (playing.teaches, playing.lesson.at(self.now()))
        else {
            return;
        };
        let (mut column, style) =
            (self.stage.screen.column(), Style::new(54.0, theme::INK).fitted(930.0));
        let center = match has_tools {
            true => column.take_bottom(TOOL_BAR + 76.0).at(0.5, 0.0),
            false => column.take_top(BAR + 80.0).at(0.5, 1.0),
        };
        self.stage.painter(&mut self.frame.canvas).layer(|painter| {
            let size =
                painter.measure(lesson, style).min(vec2(style.max_width, 100.0)) + vec2(90.0, 44.0);
            painter.canvas.opacity = shown;
            painter.canvas.pivot(center, 0.85 + 0.15 * shown, 0.0);
            painter.panel(Rect::centered(center, size), 56.0);
            painter.text(lesson, center, style);
        });
    }

    pub(crate) fn hand_is_moving(&self, since: Seconds) -> bool {
        self.liveliness() > 0.0 || ease::progress(self.now(), since, HAND_SECONDS) < 1.0
    }

    fn draw_hand(&mut self) {
        let Some(playing) = self.current() else { return };
        let (Some(since), Hint::Move(Some(gesture))) =
            (playing.pointing_since, playing.session.hint())
        else {
            return;
        };
        let (liveliness, is_tap) = (self.liveliness(), gesture.from == gesture.to);
        let arrived = ease::out(ease::progress(self.now(), since, HAND_SECONDS));
        let beat =
            ((self.now() - since) / if is_tap { TAP_SECONDS } else { DRAG_SECONDS }).fract() as f32;
        // A drag goes out pressed, and comes back lifted.
        let [out, back] = [(0.12, 0.45), (0.72, 0.28)]
            .map(|(start, length)| ease::progress(beat.into(), start, length));
        let along = liveliness * (ease::in_out(out) - ease::in_out(back));
        let lift = if is_tap { 0.5 - 0.5 * (beat * TAU).cos() } else { 2.0 * ease::arch(back) };

        let (at, hand) = (
            gesture.from.lerp(gesture.to, along) / self.stage.screen.unit(),
            self.stage.picture("hand"),
        );
        self.stage.painter(&mut self.frame.canvas).layer(|painter| {
            painter.canvas.opacity = arrived;
            let ripple = Rect::centered(at, Vec2::splat(120.0 + 130.0 * ease::out(beat)));
            painter.canvas.rounded(
                ripple,
                200.0,
                Color::WHITE.faded(0.5 * liveliness * (1.0 - beat)),
            );
            // The fingertip stops short of the middle, to leave what it points at readable.
            let tip =
                at + vec2(0.6, 1.0) * (26.0 + 60.0 * (1.0 - arrived) + 24.0 * liveliness * lift);
            painter.canvas.pivot(tip, 1.0, -0.45);
            hand.draw(
                painter.canvas,
                Rect::new(tip - vec2(0.4, 0.06) * HAND_SIZE, Vec2::splat(HAND_SIZE)),
            );
        });
    }
}
