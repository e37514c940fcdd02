//! winit's loop, which tells the [`Lifecycle`] what happens and draws when that asks.

use std::sync::Arc;
use std::time::Duration;

use scene::{RenderError, Renderer};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use crate::{Client, Lifecycle, Platform, translate::Translator};

/// How often the screen is looked at while frames are being drawn.
const SCREEN_POLL: Duration = Duration::from_millis(500);

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error(
        "cannot open a window: {0}\nWith no display, `quintet capture` draws a frame to a PNG file."
    )]
    NoDisplay(String),
    #[error(transparent)]
    Render(#[from] RenderError),
}

type MakeRenderer<'a> = &'a dyn Fn(Arc<Window>) -> Result<Box<dyn Renderer>, RenderError>;

/// Runs until the window is closed or the client stops.
#[cfg(not(target_arch = "wasm32"))]
pub fn run(
    client: &mut dyn Client,
    platform: &mut dyn Platform,
    make_renderer: MakeRenderer,
) -> Result<(), HostError> {
    run_on(EventLoop::new().map_err(no_display)?, client, platform, make_renderer)
}

#[cfg(not(target_arch = "wasm32"))]
pub fn run_on(
    event_loop: EventLoop<()>,
    client: &mut dyn Client,
    platform: &mut dyn Platform,
    make_renderer: MakeRenderer,
) -> Result<(), HostError> {
    let mut host = Host::new(client, platform, make_renderer);
    let ended = event_loop.run_app(&mut host);
    host.failure.map_or(ended.map_err(no_display), Err)
}

/// Hands the loop to the browser, and returns. A failure goes to [`Platform::failed`].
#[cfg(target_arch = "wasm32")]
pub fn spawn(
    event_loop: EventLoop<()>,
    client: impl Client + 'static,
    platform: impl Platform + 'static,
    make_renderer: impl Fn(Arc<Window>) -> Result<Box<dyn Renderer>, RenderError> + 'static,
) {
    use winit::platform::web::EventLoopExtWebSys;
    // They last as long as the page does.
    let (client, platform) = (Box::leak(Box::new(client)), Box::leak(Box::new(platform)));
    event_loop.spawn_app(Host::new(client, platform, Box::leak(Box::new(make_renderer))));
}

/// With winit's message, less the place in its own source that it begins with.
fn no_display(error: impl std::error::Error) -> HostError {
    let message = error.to_string();
    let is_located = message.starts_with("os error at ");
    HostError::NoDisplay(
        message
            .split_once(": ")
            .filter(|_| is_located)
            .map_or(&*message, |(_, cause)| cause)
            .to_owned(),
    )
}

struct Host<'a> {
    lifecycle: Lifecycle<'a>,
    platform: &'a mut dyn Platform,
    make_renderer: MakeRenderer<'a>,
    window: Option<Arc<Window>>,
    translator: Translator,
    started: Instant,
    screen_seen_at: Duration,
    may_turn: bool,
    failure: Option<HostError>,
}

impl<'a> Host<'a> {
    fn new(
        client: &'a mut dyn Client,
        platform: &'a mut dyn Platform,
        make_renderer: MakeRenderer<'a>,
    ) -> Self {
        Self {
            lifecycle: Lifecycle::new(client, platform.frame_interval()),
            platform,
            make_renderer,
            window: None,
            translator: Translator::default(),
            started: Instant::now(),
            screen_seen_at: Duration::ZERO,
            may_turn: false,
            failure: None,
        }
    }

    fn look_at_screen(&mut self) {
        if let Some(window) = self.window.as_ref().filter(|_| self.lifecycle.has_surface()) {
            self.screen_seen_at = self.started.elapsed();
            self.lifecycle.set_screen(self.screen_seen_at, self.platform.screen(window));
        }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), HostError> {
        if self.window.is_none() {
            let attributes = self
                .platform
                .window_attributes(event_loop, Window::default_attributes().with_title("Quintet"));
            let window = event_loop.create_window(attributes).map_err(no_display)?;
            self.platform.window_created(self.window.insert(Arc::new(window)));
        }
        let (window, make_renderer) =
            (self.window.clone().expect("it was just made"), self.make_renderer);
        self.lifecycle.surface_ready(
            self.started.elapsed(),
            Box::new(move || make_renderer(window.clone())),
        )?;
        self.look_at_screen();
        Ok(())
    }

    fn stop(&mut self, event_loop: &ActiveEventLoop, failure: Option<HostError>) {
        failure.iter().for_each(|failure| self.platform.failed(failure));
        self.failure = self.failure.take().or(failure);
        event_loop.exit();
    }
}

impl ApplicationHandler for Host<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Err(failure) = self.open(event_loop) {
            self.stop(event_loop, Some(failure));
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        while let Some(input) = self.platform.take_input() {
            self.lifecycle.input(self.started.elapsed(), input);
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.lifecycle.surface_lost(self.started.elapsed());
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while its display is still connected.
        self.lifecycle.surface_lost(self.started.elapsed());
        self.window = None;
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let now = self.started.elapsed();
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.stop(event_loop, None),
            WindowEvent::Resized(_) => self.look_at_screen(),
            WindowEvent::RedrawRequested if !event_loop.exiting() => match self.lifecycle.draw(now)
            {
                Ok(flow) if flow.is_continue() => {}
                ending => self.stop(event_loop, ending.err().map(HostError::from)),
            },
            event => self.translator.translate(&event, |input| self.lifecycle.input(now, input)),
        }
        if let Some(window) =
            self.window.as_ref().filter(|_| self.may_turn != self.lifecycle.may_turn())
        {
            self.may_turn ^= true;
            self.platform.allow_turning(window, self.may_turn);
        }
        if self.lifecycle.take_wish_to_leave() {
            self.platform.leave();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !self.lifecycle.has_surface() && self.platform.has_ended() {
            return self.stop(event_loop, None);
        }
        let now = self.started.elapsed();
        let will_sleep = self.lifecycle.next_frame().is_none_or(|at| at > now + SCREEN_POLL);
        if will_sleep || now > self.screen_seen_at + SCREEN_POLL {
            self.look_at_screen();
        }
        // iOS honours a request to redraw only from here.
        event_loop.set_control_flow(match self.lifecycle.next_frame().zip(self.window.as_ref()) {
            Some((time, _)) if time > now => ControlFlow::WaitUntil(self.started + time),
            Some((_, window)) => {
                window.request_redraw();
                ControlFlow::Wait
            }
            None => ControlFlow::Wait,
        });
    }
}
