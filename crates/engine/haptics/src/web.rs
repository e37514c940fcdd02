//! The browser's vibration, which has a length and no strength.

use crate::{Guarded, Haptics, Pulse};

/// `vibrate` runs the motor for so many milliseconds.
pub fn web_haptics(mut vibrate: impl FnMut(u32) -> Result<(), String>) -> impl Haptics {
    Guarded::new(move |pulse| {
        vibrate(match pulse {
            Pulse::Light => 10,
            Pulse::Soft => 16,
            Pulse::Heavy => 45,
        })
    })
}

#[cfg(target_arch = "wasm32")]
pub fn vibrate_browser(milliseconds: u32) -> Result<(), String> {
    let navigator = web_sys::window().ok_or("there is no window")?.navigator();
    // Safari lacks the first, and older browsers the second.
    if ["vibrate", "userActivation"]
        .into_iter()
        .any(|name| js_sys::Reflect::has(&navigator, &name.into()) != Ok(true))
    {
        return Err("this browser cannot vibrate".into());
    }
    // Before the first tap has ended, the call is refused with an error on the console.
    if navigator.user_activation().has_been_active() {
        navigator.vibrate_with_duration(milliseconds);
    }
    Ok(())
}
