//! Taps that the player feels.

#[cfg(target_os = "android")]
mod android;
mod android_plan;
mod guarded;
#[cfg(target_os = "ios")]
mod ios;
mod web;

#[cfg(target_os = "android")]
pub use android::AndroidHaptics;
pub use android_plan::{AndroidEffect, AndroidPlan};
pub use guarded::{Guarded, Motor};
#[cfg(target_os = "ios")]
pub use ios::ImpactGenerators;
#[cfg(target_arch = "wasm32")]
pub use web::vibrate_browser;
pub use web::web_haptics;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pulse {
    /// A crisp tick: a press or a selection.
    Light,
    /// A dull touch: an impact or a refusal.
    Soft,
    /// A thud: a win or a loss.
    Heavy,
}

pub trait Haptics {
    /// Must return at once. A backend may drop pulses that come too close together.
    fn pulse(&mut self, pulse: Pulse);
}

/// For machines that cannot vibrate.
pub struct NoHaptics;

impl Haptics for NoHaptics {
    fn pulse(&mut self, _: Pulse) {}
}
