//! Baked sounds and music, behind one small trait.

#[cfg(feature = "kira")]
mod kira;
#[cfg(target_arch = "wasm32")]
mod web;

use std::borrow::Cow;
use std::time::Duration;

#[cfg(feature = "kira")]
pub use kira::{KiraAudio, KiraOffline};
#[cfg(target_arch = "wasm32")]
pub use web::WebAudio;

/// The most effects that sound at once. A further one cuts off the oldest.
pub const VOICES: usize = 8;
/// How long one piece of music takes to give way to another.
pub const MUSIC_FADE: Duration = Duration::from_millis(600);

/// One playing of a sound effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub sound: &'static str,
    /// The playback rate: 2 is an octave up.
    pub pitch: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Play(Cue),
    /// Fades to this looping music.
    Music(&'static str),
    /// Sliders, each from 0 to 1. The square is the amplitude, which sounds even along their length.
    Volumes {
        music: f32,
        effects: f32,
    },
    /// All sound stops while the app is in the background.
    Suspended(bool),
}

/// Ogg Vorbis files, by the names that commands use.
pub type Bank = Vec<(String, Cow<'static, [u8]>)>;

pub trait Audio {
    /// Must return at once.
    fn send(&mut self, command: Command);
}

/// A backend that plays into memory, which is how the conformance kit hears it.
pub trait Audible: Audio {
    /// Fills `samples` with what comes next, in mono at 48 kHz.
    fn listen(&mut self, samples: &mut [f32]);
}

pub struct Silent;

impl Audio for Silent {
    fn send(&mut self, _: Command) {}
}
