//! What the loop decides, with no window in it: when to draw, and what a lost surface, a new screen
//! or the background mean. Desktop tests play a phone's sequences through this.

use std::ops::ControlFlow;
use std::time::Duration;

use scene::RenderError;
use shell::{Input, Wake};
use stage::Screen;
use web_time::Instant;

use crate::display::MakeRenderer;
use crate::{Client, Display};

/// The most time that background work takes from one frame.
const THINKING: Duration = Duration::from_millis(4);
const RETRY: Duration = Duration::from_millis(100);
/// A paced frame may begin this much early, so that it makes the refresh it is meant for.
const PACING_SLACK: Duration = Duration::from_millis(3);

pub struct Lifecycle<'a> {
    client: &'a mut dyn Client,
    /// Absent while the app has no surface.
    display: Option<Display<'a>>,
    screen: Option<Screen>,
    wake: Wake,
    /// The least time between frames, and when the next is due by that.
    pace: (Duration, Duration),
}

impl<'a> Lifecycle<'a> {
    /// With an `interval` of zero, only the display limits the frame rate.
    pub fn new(client: &'a mut dyn Client, interval: Duration) -> Self {
        Self {
            client,
            display: None,
            screen: None,
            wake: Wake::NextFrame,
            pace: (interval, Duration::ZERO),
        }
    }

    pub fn input(&mut self, now: Duration, input: Input) {
        self.client.input(now, input);
        self.wake = Wake::NextFrame;
    }

    /// Nothing happens unless it has changed, so it can be polled.
    pub fn set_screen(&mut self, now: Duration, screen: Screen) {
        if self.screen.replace(screen) != Some(screen) {
            self.input(now, Input::Screen(screen));
        }
    }

    pub fn surface_ready(
        &mut self,
        now: Duration,
        make: MakeRenderer<'a>,
    ) -> Result<(), RenderError> {
        // A window takes one surface at a time.
        self.display = None;
        self.display = Some(Display::new(make)?);
        self.input(now, Input::Background(false));
        Ok(())
    }

    /// The system may end the process at any time after this, so everything is saved by its return.
    pub fn surface_lost(&mut self, now: Duration) {
        self.input(now, Input::Background(true));
        self.display = None;
    }

    pub fn has_surface(&self) -> bool {
        self.display.is_some()
    }

    /// Whether Back has been pressed with nothing left to go back to.
    pub fn take_wish_to_leave(&mut self) -> bool {
        self.client.take_wish_to_leave()
    }

    /// Whether a phone may be turned on its side just now.
    pub fn may_turn(&self) -> bool {
        self.client.may_turn()
    }

    /// When to draw next. With `None`, the app can sleep until there is input.
    pub fn next_frame(&self) -> Option<Duration> {
        match self.wake {
            _ if !self.has_surface() => None,
            Wake::Idle => None,
            Wake::At(time) => Some(time),
            Wake::NextFrame => Some(self.pace.1.saturating_sub(PACING_SLACK)),
        }
    }

    /// `Break` if the client wants to stop.
    pub fn draw(&mut self, now: Duration) -> Result<ControlFlow<()>, RenderError> {
        let Some(display) = &mut self.display else { return Ok(ControlFlow::Continue(())) };
        let (interval, due) = self.pace;
        self.pace.1 = due.clamp(now.saturating_sub(PACING_SLACK), now + PACING_SLACK.min(interval))
            + interval;
        let began = Instant::now();
        while self.client.think() && began.elapsed() < THINKING {}
        self.wake = self.client.update(now);

        if self.client.take_wish_for_new_renderer() {
            display.renew();
            // The client may have something to show once it has met the new one.
            self.wake = Wake::NextFrame;
        }
        let (frame, resources) = self.client.scene();
        if frame.size.min_element() == 0 {
            // Nothing can be seen until a resize, which wakes the loop.
            self.wake = Wake::Idle;
        } else if let Some((renderer, stats)) = display.render(frame, resources)? {
            return Ok(self.client.presented(renderer, stats));
        } else {
            self.wake = Wake::At(now + RETRY);
        }
        Ok(ControlFlow::Continue(()))
    }
}
