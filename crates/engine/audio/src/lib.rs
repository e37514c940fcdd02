//! Baked sounds and music, behind one small trait.

mod mixer;
mod output;
mod player;

use std::borrow::Cow;

pub use mixer::{Mixer, Samples, VOICES};
pub use player::KiraAudio;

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
    /// Each from 0 to 1.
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
    /// Must return at once, and must not allocate.
    fn send(&mut self, command: Command);
}

pub struct Silent;

impl Audio for Silent {
    fn send(&mut self, _: Command) {}
}
