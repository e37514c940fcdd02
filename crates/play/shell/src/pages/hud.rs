//! The bar that the shell draws over a game: buttons, the level's name and the countdown.

use playthrough::Hint;
use puzzle::{Countdown, Outcome};
use scene::{Color, Rect, vec2};
use stage::Screen;
use ui::theme::{self, Tone};
use ui::{Button, Painter, Style, icons, label};

use super::{BAR, MARGIN, TOOL_BAR, round_button};
use crate::{Action, GAMES, Page, Shell};

const BUTTON_PITCH: f32 = 152.0;
/// A countdown turns red from this many seconds down.
const HURRY_SECONDS: u64 = 10;
const ICE: Tone = Tone::new(0xb8f0ff, 0x2b9fd8, 0x16669e);

/// The pixels that the HUD leaves for the board.
pub fn board_room(screen: &Screen, has_tools: bool) -> Rect {
    let mut room = screen.safe_pixels().grown(-14.0 * screen.unit());
    room.take_top((BAR - 14.0) * screen.unit());
    room.take_bottom(if has_tools { TOOL_BAR * screen.unit() } else { 0.0 });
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
        let about = GAMES[game].about();
        self.draw_lesson(about.has_tools);
        let Some(playing) = &mut self.playing[game] else { return };
        playing.session.controls(&mut self.widgets, &mut self.frame.canvas, &mut self.stage);
        if about.own_hud {
            return;
        }
        let (session, packs) = (&playing.session, &self.libraries[game].packs);
        let mut bar = self.stage.screen.column().take_top(BAR).grown(-MARGIN + 6.0);
        let (mut left, mut right) =
            (bar.take_left(2.0 * BUTTON_PITCH), bar.take_right(2.0 * BUTTON_PITCH));
        let painter = &mut self.stage.painter(&mut self.frame.canvas);

        let title = match playing.place {
            Some(place) if packs.len() == 1 => label(format_args!("Level {}", place.level + 1)),
            Some(place) => label(format_args!("{} {}", packs[place.pack].title, place.level + 1)),
            None => label(format_args!("Custom")),
        };
        let pill = painter.pill(bar, about.tone);
        painter.text(
            &title,
            pill.center(),
            Style::new(60.0, Color::WHITE).fitted(pill.size().x - 56.0),
        );
        if let Some(countdown) = session.countdown() {
            draw_countdown(painter, right.grown(8.0), countdown, about.tone);
        }

        let mut add = |place: Rect, action, button| {
            self.widgets.button(painter, round_button(place), action, button)
        };
        let restart = Button::new("Restart", icons::RESTART, Tone::PURPLE)
            .enabled(session.outcome() != Outcome::Won);
        add(
            left.take_left(BUTTON_PITCH),
            Action::Pause,
            Button::new("Pause", icons::PAUSE, Tone::PURPLE),
        );
        add(left, Action::Restart, restart);
        let undo = Button::new("Undo", icons::UNDO, Tone::ORANGE).enabled(session.can_undo());
        if about.has_tools {
            return self.draw_tools(undo);
        }
        let tone = if session.hint() == Hint::None || playing.is_guided() {
            Tone::ORANGE
        } else {
            Tone::GREEN
        };
        let hint =
            Button::new("Hint", icons::HINT, tone).enabled(session.outcome() == Outcome::Playing);
        add(right.take_left(BUTTON_PITCH), Action::Undo, undo);
        add(right, Action::Hint, hint);
    }
}

fn draw_countdown(painter: &mut Painter, room: Rect, countdown: Countdown, tone: Tone) {
    let (seconds, frozen) = (countdown.seconds(), countdown.frozen_seconds());
    let (tone, icon) = match seconds {
        _ if frozen > 0 => (ICE, icons::SNOWFLAKE),
        ..=HURRY_SECONDS => (Tone::RED, icons::CLOCK),
        _ => (tone, icons::CLOCK),
    };
    let mut pill = painter.pill(room, tone);
    if frozen > 0 {
        let badge = Rect::centered(pill.at(0.5, 1.0) + vec2(0.0, 16.0), vec2(130.0, 60.0));
        painter.canvas.rounded(badge, 30.0, ICE.face);
        painter.text(
            &label(format_args!("+{frozen}")),
            badge.center(),
            Style::new(theme::BODY_TEXT, theme::INK),
        );
    }
    painter.icon(icon, pill.take_left(96.0).at(0.62, 0.5), Style::new(56.0, Color::WHITE));
    let reading = label(format_args!("{}:{:02}", seconds / 60, seconds % 60));
    painter.text(
        &reading,
        pill.at(0.04, 0.5),
        Style::new(62.0, Color::WHITE).from_left().fitted(pill.size().x - 30.0),
    );
}
