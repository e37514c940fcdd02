//! What the shell draws over a game: the bar of buttons, the pointing hand and the lesson.

use std::f32::consts::TAU;

use playthrough::Hint;
use puzzle::Outcome;
use scene::ease::{self, Seconds};
use scene::{Color, Rect, Vec2, vec2};
use stage::Screen;
use ui::theme::{self, Tone};
use ui::{Button, Style, icons, label};

use super::{BAR, MARGIN, round_button};
use crate::{Action, GAMES, Page, Shell};

const HAND_SECONDS: f32 = 0.25;
const HAND_SIZE: f32 = 190.0;
const BUTTON_PITCH: f32 = 152.0;

/// The pixels that the HUD leaves for the board.
pub fn board_room(screen: &Screen) -> Rect {
    let mut room = screen.safe_pixels().grown(-14.0 * screen.unit());
    room.take_top((BAR - 14.0) * screen.unit());
    room
}

impl Shell {
    pub(crate) fn draw_board(&mut self) {
        if let Page::Play { game } = self.page
            && let Some(playing) = &mut self.playing[game]
        {
            playing.session.draw(&mut self.frame, &mut self.stage);
        }
    }

    pub(crate) fn draw_hud(&mut self, game: usize) {
        self.draw_lesson(game);
        self.draw_hand();
        let Some(playing) = &self.playing[game] else { return };
        let (session, about) = (&playing.session, GAMES[game].about());
        let mut bar = self.stage.screen.column().take_top(BAR).grown(-MARGIN + 6.0);
        let painter = &mut self.stage.painter(&mut self.frame.canvas);

        let (in_play, won) =
            (session.outcome() == Outcome::Playing, session.outcome() == Outcome::Won);
        let hint_tone = if session.hint() == Hint::None || playing.in_lesson() {
            Tone::ORANGE
        } else {
            Tone::GREEN
        };
        let buttons = [
            (
                bar.take_left(BUTTON_PITCH),
                Action::Pause,
                Button::new("Pause", icons::PAUSE, Tone::PURPLE),
            ),
            (
                bar.take_left(BUTTON_PITCH),
                Action::Restart,
                Button::new("Restart", icons::RESTART, Tone::PURPLE).enabled(!won),
            ),
            (
                bar.take_right(BUTTON_PITCH),
                Action::Hint,
                Button::new("Hint", icons::HINT, hint_tone).enabled(in_play),
            ),
            (
                bar.take_right(BUTTON_PITCH),
                Action::Undo,
                Button::new("Undo", icons::UNDO, Tone::ORANGE).enabled(session.can_undo()),
            ),
        ];
        for (place, action, button) in buttons {
            self.widgets.button(painter, round_button(place), action, button);
        }

        let pill = Rect::centered(bar.center() - vec2(0.0, 4.0), vec2(bar.size().x - 36.0, 112.0));
        let title = match playing.place {
            Some(place) => label(format_args!(
                "{} {}",
                self.libraries[game].packs[place.pack].title,
                place.level + 1
            )),
            None => label(format_args!("Custom")),
        };
        painter.canvas.rounded(pill.grown(6.0), 70.0, Color::WHITE.faded(0.75));
        painter.canvas.soft_box(
            pill,
            70.0,
            0.0,
            [about.tone.deep, about.tone.lip.mix(about.tone.deep, 0.5)],
        );
        painter.text(
            &title,
            pill.center(),
            Style::new(60.0, Color::WHITE).fitted(pill.size().x - 56.0),
        );
    }

    fn draw_lesson(&mut self, game: usize) {
        let shown = self.current().map_or(0.0, |playing| playing.lesson.at(self.now()));
        if shown == 0.0 {
            return;
        }
        let (lesson, style) =
            (GAMES[game].about().lesson, Style::new(56.0, theme::INK).fitted(920.0));
        let top = self.stage.screen.column().take_top(BAR + 24.0).at(0.5, 1.0);
        let painter = &mut self.stage.painter(&mut self.frame.canvas);
        let size =
            painter.measure(lesson, style).min(vec2(style.max_width, 100.0)) + vec2(90.0, 44.0);
        let bubble = Rect::centered(top + vec2(0.0, size.y / 2.0), size);
        painter.layer(|painter| {
            painter.canvas.opacity = shown;
            painter.canvas.pivot(bubble.center(), 0.85 + 0.15 * shown, 0.0);
            painter.panel(bubble, 56.0);
            painter.text(lesson, bubble.center(), style);
        });
    }

    pub(crate) fn hand_is_moving(&self, since: Seconds) -> bool {
        self.liveliness() > 0.0 || ease::progress(self.now(), since, HAND_SECONDS) < 1.0
    }

    fn draw_hand(&mut self) {
        let Some(playing) = self.current() else { return };
        let (Some(since), Hint::Move(Some(pixel))) =
            (playing.pointing_since, playing.session.hint())
        else {
            return;
        };
        let (at, liveliness) = (pixel / self.stage.screen.unit(), self.liveliness());
        let arrived = ease::out(ease::progress(self.now(), since, HAND_SECONDS));
        let beat = ((self.now() - since) / 1.1).fract() as f32;
        let lift = 60.0 * (1.0 - arrived) + 24.0 * liveliness * (0.5 - 0.5 * (beat * TAU).cos());
        let hand = self.stage.picture("hand");
        self.stage.painter(&mut self.frame.canvas).layer(|painter| {
            painter.canvas.opacity = arrived;
            let ripple = Rect::centered(at, Vec2::splat(120.0 + 130.0 * ease::out(beat)));
            painter.canvas.rounded(
                ripple,
                200.0,
                Color::WHITE.faded(0.5 * liveliness * (1.0 - beat)),
            );
            // The fingertip stops short of the middle, to leave what it points at readable.
            let tip = at + vec2(0.6, 1.0) * (26.0 + lift);
            painter.canvas.pivot(tip, 1.0, -0.45);
            painter.canvas.picture(
                hand,
                Rect::new(tip - vec2(0.4, 0.06) * HAND_SIZE, Vec2::splat(HAND_SIZE)),
            );
        });
    }
}
