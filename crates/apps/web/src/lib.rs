//! Quintet for browsers: picks the backends, and starts the host on a canvas. `site/` is the page round it.
#![cfg(target_arch = "wasm32")]

mod browser;
mod database;
mod dom;
mod graphics;
mod page;

use audio::WebAudio;
use browser::Browser;
use content::Content;
use graphics::Graphics;
use host::App;
use page::{Mailbox, Page};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlCanvasElement;
use winit::event_loop::EventLoop;

/// Starts the game. `may_use_webgpu` is false once that has failed.
#[wasm_bindgen]
pub async fn start(canvas: HtmlCanvasElement, may_use_webgpu: bool) -> Result<(), JsValue> {
    std::panic::set_hook(Box::new(|panic| page::announce("quintet-failed", &panic.to_string())));
    let event_loop = EventLoop::new().map_err(|error| error.to_string())?;
    let (content, mailbox) = (Content::embedded(), Mailbox::new(&event_loop));
    let (audio, haptics) = (start_audio(&content), haptics::web_haptics(haptics::vibrate_browser));
    let browser = Browser::open(mailbox.clone()).await;
    let mut app = App::new(content, browser, Box::new(audio), Box::new(haptics))?;
    app.clipboard = Some(Box::new(mailbox.clone()));
    if dom::window().match_media("(pointer: coarse)")?.is_some_and(|query| query.matches()) {
        app.shell.set_handheld();
    }
    let graphics = Graphics::new(canvas.clone(), may_use_webgpu, mailbox.clone()).await;
    host::spawn(event_loop, app, Page::new(canvas, mailbox), move |_| Ok(graphics.renderer()));
    Ok(())
}

/// The sounds follow the game's own download, each playing as soon as it has come.
fn start_audio(content: &Content) -> WebAudio {
    let audio = WebAudio::default();
    for gesture in ["pointerup", "keydown"] {
        let audio = audio.clone();
        dom::listen(&dom::window(), gesture, move |_| _ = audio.wake());
    }
    for file in content.hosted() {
        let name = file.strip_prefix("assets/sounds/").and_then(|name| name.strip_suffix(".ogg"));
        let (Some(name), audio) = (name, audio.clone()) else { continue };
        spawn_local(async move {
            let added =
                async { audio.add(name, &dom::fetch(file).await?).await.map_err(dom::cause) };
            if let Err(cause) = added.await {
                dom::report(&format!("{file}: {cause}"));
            }
        });
    }
    audio
}
