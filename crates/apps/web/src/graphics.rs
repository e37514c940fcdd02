//! The renderer, which a browser makes in its own time and can take away again.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use render_wgpu::WgpuRenderer;
use scene::{Frame, RenderError, RenderStats, Renderer, Resources};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlCanvasElement;

use crate::{Mailbox, dom, page};

/// wgpu does not watch for the loss of a WebGL context.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Sound,
    Lost,
    /// It is back, with none of what was in it.
    Emptied,
}

pub struct Graphics {
    canvas: HtmlCanvasElement,
    uses_webgpu: bool,
    context: Rc<Cell<Context>>,
    mailbox: Mailbox,
}

impl Graphics {
    pub async fn new(canvas: HtmlCanvasElement, may_use_webgpu: bool, mailbox: Mailbox) -> Self {
        let context = Rc::new(Cell::new(Context::Sound));
        for (event, state) in
            [("webglcontextlost", Context::Lost), ("webglcontextrestored", Context::Emptied)]
        {
            let (context, mailbox) = (context.clone(), mailbox.clone());
            dom::listen(&canvas, event, move |event| {
                // This asks for the context back.
                event.prevent_default();
                context.set(state);
                mailbox.post_visibility();
            });
        }
        Self {
            canvas,
            uses_webgpu: may_use_webgpu && WgpuRenderer::has_webgpu().await,
            context,
            mailbox,
        }
    }

    pub fn renderer(&self) -> Box<dyn Renderer> {
        let (made, mailbox) = (Rc::new(RefCell::new(None)), self.mailbox.clone());
        let (making, slot) =
            (WgpuRenderer::on_canvas(self.canvas.clone(), self.uses_webgpu), made.clone());
        spawn_local(async move {
            slot.replace(Some(making.await));
            mailbox.post_visibility();
        });
        Box::new(Awaited { made, context: self.context.clone(), has_drawn: false })
    }
}

/// It is not ready until the real one has been made.
struct Awaited {
    made: Rc<RefCell<Option<Result<WgpuRenderer, RenderError>>>>,
    context: Rc<Cell<Context>>,
    has_drawn: bool,
}

impl Renderer for Awaited {
    fn describe(&self) -> String {
        match &*self.made.borrow() {
            Some(Ok(renderer)) => renderer.describe(),
            _ => "wgpu, starting".into(),
        }
    }

    fn render(&mut self, frame: &Frame, resources: &Resources) -> Result<RenderStats, RenderError> {
        let stats = match (self.context.get(), &mut *self.made.borrow_mut()) {
            (Context::Lost, _) | (_, None) => Err(RenderError::NotReady),
            (Context::Emptied, _) => {
                self.context.set(Context::Sound);
                Err(RenderError::Lost("the browser took it".into()))
            }
            (_, Some(Ok(renderer))) => renderer.render(frame, resources),
            (_, Some(Err(error))) => Err(RenderError::Unavailable(error.to_string())),
        }?;
        if !std::mem::replace(&mut self.has_drawn, true) {
            page::announce("quintet-drawn", &self.describe());
        }
        Ok(stats)
    }

    fn capture(&mut self, _: &Frame, _: &Resources) -> Result<Vec<u8>, RenderError> {
        Err(RenderError::Unavailable("a page cannot wait for its pixels".into()))
    }

    fn finish(&mut self) -> Option<Duration> {
        None
    }
}
