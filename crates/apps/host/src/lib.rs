//! winit's loop around the shell: window, surface, lifecycle, frame pacing and stored files.

mod app;
mod backlog;
mod display;
mod event_loop;
#[cfg(not(target_arch = "wasm32"))]
mod files;
mod governor;
mod lifecycle;
mod memory;
#[cfg(not(target_arch = "wasm32"))]
mod phone;
mod platform;
mod surroundings;
mod translate;
mod trial;

use std::ops::ControlFlow;
use std::time::Duration;

pub use app::{Alternatives, App};
pub use backlog::{Backlog, Change, names_aside};
pub use display::Display;
pub use event_loop::HostError;
#[cfg(target_arch = "wasm32")]
pub use event_loop::spawn;
#[cfg(not(target_arch = "wasm32"))]
pub use event_loop::{run, run_on};
#[cfg(not(target_arch = "wasm32"))]
pub use files::{Files, Picker};
pub use governor::Governor;
pub use lifecycle::Lifecycle;
pub use memory::memory_mb;
#[cfg(not(target_arch = "wasm32"))]
pub use phone::{Phone, log_panics};
pub use platform::{Desktop, PHONE_FRAME, Platform};
use scene::{Frame, RenderStats, Renderer, Resources};
use shell::{Input, Wake};
pub use stage::{PROFILING, Screen};
pub use surroundings::{Clipboard, Surroundings};
pub use trial::{Tier, Trial};
pub use winit::window::Window;

/// What the loop runs: the game, or a benchmark. Times count from the loop's start.
pub trait Client {
    fn input(&mut self, now: Duration, input: Input);

    /// Fills the frame.
    fn update(&mut self, now: Duration) -> Wake;

    fn scene(&self) -> (&Frame, &Resources);

    /// One short step of background work. Returns whether there is more.
    fn think(&mut self) -> bool {
        false
    }

    /// Whether Back has been pressed with nothing left to go back to.
    fn take_wish_to_leave(&mut self) -> bool {
        false
    }

    /// Whether to drop the renderer, and make another.
    fn take_wish_for_new_renderer(&mut self) -> bool {
        false
    }

    /// Whether a phone may be turned on its side just now.
    fn may_turn(&self) -> bool {
        false
    }

    /// Called after each frame is presented. `Break` ends the loop.
    fn presented(&mut self, _renderer: &mut dyn Renderer, _stats: RenderStats) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}
