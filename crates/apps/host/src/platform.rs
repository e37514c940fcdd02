//! What differs between a desktop, each kind of phone and a browser.

use std::time::Duration;

use scene::{Insets, UVec2, uvec2};
use shell::Input;
use stage::Screen;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use crate::HostError;

/// A phone holds 60 Hz, to spare its battery.
pub const PHONE_FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

pub trait Platform {
    fn window_attributes(
        &self,
        _event_loop: &ActiveEventLoop,
        plain: WindowAttributes,
    ) -> WindowAttributes {
        plain
    }

    fn window_created(&mut self, _window: &Window) {}

    /// Polled, since a phone's insets can change with no event.
    fn screen(&mut self, window: &Window) -> Screen {
        let size = window.inner_size();
        Screen { size: uvec2(size.width, size.height), insets: Insets::default() }
    }

    /// The least time between frames.
    fn frame_interval(&self) -> Duration {
        PHONE_FRAME
    }

    /// Lets a phone be turned on its side, or holds it upright again.
    fn allow_turning(&mut self, _window: &Window, _allowed: bool) {}

    /// An input that did not come through the window. Wake the loop to have it collected.
    fn take_input(&mut self) -> Option<Input> {
        None
    }

    /// The game cannot go on.
    fn failed(&mut self, _error: &HostError) {}

    /// Back was pressed at the hub.
    fn leave(&mut self) {}

    /// Asked whenever the loop wakes with no surface: whether the system has ended the app.
    fn has_ended(&mut self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Desktop {
    /// A window of a phone's shape, as tall as the monitor comfortably allows.
    Portrait,
    /// As tall, and wide.
    Landscape,
    Exactly(UVec2),
}

impl Platform for Desktop {
    fn window_attributes(
        &self,
        event_loop: &ActiveEventLoop,
        plain: WindowAttributes,
    ) -> WindowAttributes {
        if let Self::Exactly(size) = self {
            return plain.with_inner_size(PhysicalSize::new(size.x, size.y)).with_resizable(false);
        }
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let room = monitor.map(|monitor| f64::from(monitor.size().height) / monitor.scale_factor());
        let height = room.map_or(800.0, |room| (room * 0.86).clamp(480.0, 960.0));
        let shape = if let Self::Landscape = self { 1.5 } else { 9.0 / 16.0 };
        plain
            .with_inner_size(LogicalSize::new(height * shape, height))
            .with_min_inner_size(LogicalSize::new(200.0, 320.0))
    }

    fn frame_interval(&self) -> Duration {
        Duration::ZERO
    }
}
