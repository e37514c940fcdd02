//! The fade between pages.

use scene::ease::{self, LONG_AGO, Seconds};
use scene::{Color, Frame, Rect};

use crate::Action;

const OUT_SECONDS: f32 = 0.13;
const IN_SECONDS: f32 = 0.22;
const VEIL: Color = Color::hex(0x8f9cf5);

pub struct Transition {
    /// What to do once the screen is covered.
    pending: Option<Action>,
    /// When the present half began.
    since: Seconds,
}

impl Default for Transition {
    fn default() -> Self {
        Self { pending: None, since: LONG_AGO }
    }
}

impl Transition {
    pub fn begin(&mut self, action: Action, now: Seconds) {
        *self = Self { pending: Some(action), since: now };
    }

    pub fn take_due(&mut self, now: Seconds) -> Option<Action> {
        let action =
            self.pending.take_if(|_| ease::progress(now, self.since, OUT_SECONDS) == 1.0)?;
        self.since += f64::from(OUT_SECONDS);
        Some(action)
    }

    pub fn is_leaving(&self) -> bool {
        self.pending.is_some()
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.is_leaving() || ease::progress(now, self.since, IN_SECONDS) < 1.0
    }

    pub fn draw(&self, frame: &mut Frame, screen: Rect, now: Seconds) {
        let cover = match self.pending {
            Some(_) => ease::progress(now, self.since, OUT_SECONDS),
            None => 1.0 - ease::progress(now, self.since, IN_SECONDS),
        };
        frame.canvas.rounded(screen.grown(8.0), 0.0, VEIL.faded(ease::in_out(cover)));
    }
}
