//! The browser's calls, in Rust's terms.

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::{Closure, JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Document, Event, EventTarget, HtmlInputElement, Response, Window};

pub fn window() -> Window {
    web_sys::window().expect("the game runs in a page")
}

pub fn document() -> Document {
    window().document().expect("a page has a document")
}

pub fn report(message: &str) {
    web_sys::console::error_1(&message.into());
}

/// What an exception says.
pub fn cause(error: JsValue) -> String {
    js_sys::Object::from(error).to_string().into()
}

/// For as long as the page lasts, and ahead of the canvas's own listeners.
pub fn listen(target: &EventTarget, event: &str, act: impl FnMut(Event) + 'static) {
    let act = Closure::<dyn FnMut(Event)>::new(act).into_js_value();
    _ = target.add_event_listener_with_callback_and_bool(event, act.unchecked_ref(), true);
}

/// Returns once a frame has been shown.
pub async fn next_frame() {
    let drawn = Promise::new(&mut |resolve, _| _ = window().request_animation_frame(&resolve));
    _ = JsFuture::from(drawn).await;
    _ = JsFuture::from(Promise::new(&mut |resolve, _| {
        _ = window().set_timeout_with_callback(&resolve)
    }))
    .await;
}

async fn bytes(buffer: Promise) -> Result<Vec<u8>, String> {
    Ok(Uint8Array::new(&JsFuture::from(buffer).await.map_err(cause)?).to_vec())
}

/// A file that is served beside the page.
pub async fn fetch(name: &str) -> Result<Vec<u8>, String> {
    let response: Response =
        JsFuture::from(window().fetch_with_str(name)).await.map_err(cause)?.into();
    match response.ok() {
        true => bytes(response.array_buffer().map_err(cause)?).await,
        false => Err(format!("the server answered {}", response.status())),
    }
}

/// A file of the player's, unless it is over `limit` bytes.
pub async fn read(file: web_sys::File, limit: u64) -> Result<content::File, String> {
    let read = async {
        content::check_size(file.size() as u64, limit)?;
        bytes(file.array_buffer()).await
    };
    content::File::named(file.name(), read.await)
}

/// Opens the system's picker. It must follow closely on a tap.
pub async fn pick(imports: stage::Imports) -> Option<web_sys::File> {
    let input: HtmlInputElement = document().create_element("input").ok()?.unchecked_into();
    input.set_type("file");
    // A phone may grey out files of a kind that it does not know, as it would collections of text.
    if !imports.pastes {
        input.set_accept(&format!(".{}", imports.extensions.join(",.")));
    }
    input.set_hidden(true);
    // Safari reports nothing from an input that is not in the page.
    document().body()?.append_child(&input).ok()?;
    let closed = Promise::new(&mut |resolve, _| {
        for event in ["change", "cancel"] {
            _ = input.add_event_listener_with_callback(event, &resolve);
        }
    });
    input.click();
    _ = JsFuture::from(closed).await;
    input.remove();
    input.files()?.get(0)
}

pub fn download(name: &str, text: &str) -> Result<(), JsValue> {
    let file = web_sys::Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into()))?;
    let link: web_sys::HtmlElement = document().create_element("a")?.unchecked_into();
    link.set_attribute("href", &web_sys::Url::create_object_url_with_blob(&file)?)?;
    link.set_attribute("download", name).map(|()| link.click())
}
