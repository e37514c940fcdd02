//! A message that slides up from the bottom for a few seconds, and blocks nothing.

use scene::ease::{self, LONG_AGO, Seconds};
use scene::{Color, Rect, vec2};
use ui::{Painter, Style, theme};

const SLIDE_SECONDS: f32 = 0.25;
const STAY_SECONDS: Seconds = 7.0;

pub struct Notice {
    text: String,
    shown_at: Seconds,
}

impl Default for Notice {
    fn default() -> Self {
        Self { text: String::new(), shown_at: LONG_AGO }
    }
}

impl Notice {
    pub fn show(&mut self, text: String, now: Seconds) {
        *self = Self { text, shown_at: now };
    }

    /// How far it has come in, and how far it has gone out again.
    fn slides(&self, now: Seconds) -> [f32; 2] {
        [self.shown_at, self.shown_at + STAY_SECONDS]
            .map(|start| ease::progress(now, start, SLIDE_SECONDS))
    }

    pub fn text(&self, now: Seconds) -> Option<&str> {
        (self.slides(now)[1] < 1.0).then_some(&self.text)
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.text(now).is_some() && (self.slides(now)[0] < 1.0 || self.leaves_at(now).is_none())
    }

    pub fn leaves_at(&self, now: Seconds) -> Option<Seconds> {
        Some(self.shown_at + STAY_SECONDS).filter(|&at| at > now + 1e-3)
    }

    pub fn draw(&self, painter: &mut Painter, mut column: Rect, now: Seconds) {
        let Some(text) = self.text(now) else { return };
        let [arrived, left] = self.slides(now).map(ease::out);
        let style = Style::new(theme::BODY_TEXT, Color::WHITE).wrapped(900.0);
        let height = painter.measure(text, style).y + 64.0;
        let rect = column
            .take_bottom(height + 80.0)
            .grown(-40.0)
            .moved(vec2(0.0, 80.0 * (1.0 - arrived + left)));
        painter.layer(|painter| {
            painter.canvas.opacity = arrived - left;
            painter.canvas.rounded(rect, 44.0, theme::INK);
            painter.text(text, rect.center(), style);
        });
    }
}
