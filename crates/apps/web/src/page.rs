//! The page, as a platform.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use host::{Clipboard, HostError, Platform};
use shell::Input;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{CustomEvent, CustomEventInit, HtmlCanvasElement};
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::WindowAttributes;

use crate::dom;

/// Tells the page's own script.
pub fn announce(event: &str, detail: &str) {
    let init = CustomEventInit::new();
    init.set_detail(&detail.into());
    _ = CustomEvent::new_with_event_init_dict(event, &init)
        .map(|event| dom::window().dispatch_event(&event));
}

/// Carries inputs from the browser's callbacks to the loop.
#[derive(Clone)]
pub struct Mailbox(Rc<RefCell<VecDeque<Input>>>, EventLoopProxy<()>);

impl Mailbox {
    pub fn new(event_loop: &EventLoop<()>) -> Self {
        Self(Rc::default(), event_loop.create_proxy())
    }

    pub fn post(&self, input: Input) {
        self.0.borrow_mut().push_back(input);
        _ = self.1.send_event(());
    }

    /// It also has a frame drawn.
    pub fn post_visibility(&self) {
        self.post(Input::Background(dom::document().hidden()));
    }
}

/// A page that is not served securely has no clipboard, and an older browser's cannot be read.
fn clipboard(call: &str) -> Option<web_sys::Clipboard> {
    Some(dom::window().navigator().clipboard())
        .filter(|clipboard| js_sys::Reflect::has(clipboard, &call.into()) == Ok(true))
}

impl Clipboard for Mailbox {
    fn copy(&mut self, text: String) {
        _ = clipboard("writeText").map(|clipboard| clipboard.write_text(&text));
    }

    /// The browser may ask the player first, so the text comes later.
    fn paste(&mut self) -> Option<String> {
        let (reading, mailbox) = (JsFuture::from(clipboard("readText")?.read_text()), self.clone());
        spawn_local(async move {
            if let Some(text) = reading.await.ok().and_then(|text| text.as_string()) {
                mailbox.post(Input::Pasted(text));
            }
        });
        None
    }
}

pub struct Page {
    canvas: HtmlCanvasElement,
    mailbox: Mailbox,
}

impl Page {
    pub fn new(canvas: HtmlCanvasElement, mailbox: Mailbox) -> Self {
        let poster = mailbox.clone();
        dom::listen(&dom::document(), "visibilitychange", move |_| poster.post_visibility());
        Self { canvas, mailbox }
    }
}

impl Platform for Page {
    fn window_attributes(&self, _: &ActiveEventLoop, plain: WindowAttributes) -> WindowAttributes {
        plain.with_canvas(Some(self.canvas.clone()))
    }

    /// The browser paces frames, and a timer of ours would make some miss their turn.
    fn frame_interval(&self) -> Duration {
        Duration::ZERO
    }

    fn take_input(&mut self) -> Option<Input> {
        self.mailbox.0.borrow_mut().pop_front()
    }

    fn failed(&mut self, error: &HostError) {
        announce("quintet-graphics-failed", &error.to_string());
    }
}
