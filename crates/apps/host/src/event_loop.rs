//! The window and its loop. A frame is drawn only when input or the client asks for one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use scene::{Insets, RenderError, Renderer, UVec2, uvec2};
use shell::{Input, Wake};
use stage::Screen;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use crate::{Client, Display, translate::Translator};

/// The most time that background work takes from one frame.
const THINKING: Duration = Duration::from_millis(4);
const RETRY: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error(
        "cannot open a window: {0}\nWith no display, `quintet capture` draws a frame to a PNG file."
    )]
    NoDisplay(String),
    #[error(transparent)]
    Render(#[from] RenderError),
}

#[derive(Clone, Copy, Debug)]
pub enum WindowSize {
    /// A phone's shape, as tall as the monitor comfortably allows.
    Portrait,
    Exactly(UVec2),
}

type MakeRenderer<'a> = &'a dyn Fn(Arc<Window>) -> Result<Box<dyn Renderer>, RenderError>;

/// Runs until the window is closed or the client stops.
pub fn run(
    client: &mut dyn Client,
    size: WindowSize,
    make_renderer: MakeRenderer,
) -> Result<(), HostError> {
    let no_display = |error: winit::error::EventLoopError| HostError::NoDisplay(cause(&error));
    let event_loop = EventLoop::new().map_err(no_display)?;
    let mut host = Host {
        client,
        size,
        make_renderer,
        display: None,
        window: None,
        translator: Translator::default(),
        started: Instant::now(),
        wake: Wake::NextFrame,
        failure: None,
    };
    let ended = event_loop.run_app(&mut host);
    // Going to the background is what saves.
    host.send(Input::Background(true));
    host.failure.map_or(ended.map_err(no_display), Err)
}

/// winit's message, less the place in its own source that it begins with.
fn cause(error: &dyn std::error::Error) -> String {
    let message = error.to_string();
    let is_located = message.starts_with("os error at ");
    message.split_once(": ").filter(|_| is_located).map_or(&*message, |(_, cause)| cause).to_owned()
}

struct Host<'a> {
    client: &'a mut dyn Client,
    size: WindowSize,
    make_renderer: MakeRenderer<'a>,
    /// Absent while the app has no surface.
    display: Option<Display<'a>>,
    window: Option<Arc<Window>>,
    translator: Translator,
    started: Instant,
    wake: Wake,
    failure: Option<HostError>,
}

impl Host<'_> {
    fn send(&mut self, input: Input) {
        self.client.input(self.started.elapsed(), input);
        self.wake = Wake::NextFrame;
    }

    fn resize(&mut self, size: PhysicalSize<u32>) {
        self.send(Input::Screen(Screen {
            size: uvec2(size.width, size.height),
            insets: Insets::default(),
        }));
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), HostError> {
        let window = match self.window.clone() {
            Some(window) => window,
            None => Arc::new(create_window(event_loop, self.size)?),
        };
        self.window = Some(window.clone());
        self.resize(window.inner_size());
        let make_renderer = self.make_renderer;
        self.display = Some(Display::new(Box::new(move || make_renderer(window.clone())))?);
        Ok(())
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), HostError> {
        let Some(display) = &mut self.display else { return Ok(()) };
        let began = Instant::now();
        while self.client.think() && began.elapsed() < THINKING {}
        self.wake = self.client.update(self.started.elapsed());

        let (frame, resources) = self.client.scene();
        if frame.size.min_element() == 0 {
            // Nothing can be seen until a resize, which wakes the loop.
            self.wake = Wake::Idle;
            return Ok(());
        }
        match display.render(frame, resources)? {
            Some((renderer, stats)) => {
                if self.client.presented(renderer, stats).is_break() {
                    event_loop.exit();
                }
            }
            None => self.wake = Wake::At(self.started.elapsed() + RETRY),
        }
        Ok(())
    }

    fn stop_on_failure(&mut self, event_loop: &ActiveEventLoop, result: Result<(), HostError>) {
        if let Err(failure) = result {
            self.failure.get_or_insert(failure);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Host<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = self.open(event_loop);
        self.stop_on_failure(event_loop, opened);
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.display = None;
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while its display is still connected.
        (self.display, self.window) = (None, None);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => self.resize(size),
            WindowEvent::RedrawRequested if !event_loop.exiting() => {
                let drawn = self.draw(event_loop);
                self.stop_on_failure(event_loop, drawn);
            }
            event => self.translator.translate(&event, |input| {
                self.client.input(self.started.elapsed(), input);
                self.wake = Wake::NextFrame;
            }),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let window = self.window.as_ref().filter(|_| self.display.is_some());
        event_loop.set_control_flow(match (self.wake, window) {
            (Wake::Idle, _) | (_, None) => ControlFlow::Wait,
            (Wake::At(time), _) if time > self.started.elapsed() => {
                ControlFlow::WaitUntil(self.started + time)
            }
            (_, Some(window)) => {
                window.request_redraw();
                ControlFlow::Wait
            }
        });
    }
}

fn create_window(event_loop: &ActiveEventLoop, size: WindowSize) -> Result<Window, HostError> {
    let attributes = Window::default_attributes().with_title("Quintet");
    let attributes = match size {
        WindowSize::Exactly(size) => {
            attributes.with_inner_size(PhysicalSize::new(size.x, size.y)).with_resizable(false)
        }
        WindowSize::Portrait => {
            let monitor =
                event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
            let room =
                monitor.map(|monitor| f64::from(monitor.size().height) / monitor.scale_factor());
            let height = room.map_or(800.0, |room| (room * 0.86).clamp(480.0, 960.0));
            attributes
                .with_inner_size(LogicalSize::new(height * 9.0 / 16.0, height))
                .with_min_inner_size(LogicalSize::new(200.0, 320.0))
        }
    };
    event_loop.create_window(attributes).map_err(|error| HostError::NoDisplay(cause(&error)))
}
