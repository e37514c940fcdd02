//! The fade between pages.

use scene::ease::{self, LONG_AGO, Seconds};
use scene::{Color, Frame, Rect};
use stage::Fade;

use crate::Action;

const USUAL: Fade = Fade { color: Color::hex(0x8f9cf5), seconds: [0.13, 0.22] };

pub struct Transition {
    /// What to do once the screen is covered.
    pending: Option<Action>,
    /// When the present half began.
    since: Seconds,
    fade: Fade,
}

impl Default for Transition {
    fn default() -> Self {
        Self { pending: None, since: LONG_AGO, fade: USUAL }
    }
}

impl Transition {
    pub fn begin(&mut self, action: Action, fade: Option<Fade>, now: Seconds) {
        *self = Self { pending: Some(action), since: now, fade: fade.unwrap_or(USUAL) };
    }

    fn seconds(&self) -> f32 {
        self.fade.seconds[usize::from(!self.is_leaving())]
    }

    fn progress(&self, now: Seconds) -> f32 {
        ease::progress(now, self.since, self.seconds())
    }

    /// Plays the rest of a slow fade at the usual speed.
    pub fn hurry(&mut self, now: Seconds) {
        let progress @ ..1.0 = self.progress(now) else { return };
        self.fade.seconds = USUAL.seconds;
        self.since = now - f64::from(progress * self.seconds());
    }

    /// Keeps the screen covered, if it has only just been.
    pub fn hold(&mut self, now: Seconds) {
        if !self.is_leaving() && self.is_moving(now) {
            self.since = now;
        }
    }

    pub fn take_due(&mut self, now: Seconds) -> Option<Action> {
        if !self.is_leaving() || self.progress(now) < 1.0 {
            return None;
        }
        self.since += f64::from(self.seconds());
        self.pending.take()
    }

    pub fn is_leaving(&self) -> bool {
        self.pending.is_some()
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.is_leaving() || self.progress(now) < 1.0
    }

    pub fn draw(&self, frame: &mut Frame, screen: Rect, now: Seconds) {
        let cover = if self.is_leaving() { self.progress(now) } else { 1.0 - self.progress(now) };
        frame.canvas.rounded(screen.grown(8.0), 0.0, self.fade.color.faded(ease::in_out(cover)));
    }
}
