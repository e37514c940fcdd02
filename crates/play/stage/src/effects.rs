//! What the shell asks of the world outside it.

use audio::{Command, Cue};
use haptics::Pulse;
use puzzle::Rng;

/// How far either way a sound's pitch is varied, so that repeats do not drone.
const PITCH_VARIATION: f32 = 0.04;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Audio(Command),
    Pulse(Pulse),
    /// Replace a stored file, atomically.
    Store {
        name: String,
        text: String,
    },
    /// Store a file that never changes, before any other.
    Keep {
        name: String,
        bytes: Vec<u8>,
    },
    Remove {
        name: String,
    },
    /// Keep a corrupt stored file under another name.
    SetAside {
        name: String,
    },
    /// Put a file where a developer can get at it.
    Export {
        name: &'static str,
        text: String,
    },
    /// Put this on the clipboard.
    Copy(String),
    /// Answer with the clipboard's text.
    Paste,
    /// Back was pressed at the hub. A phone sends the app to the background.
    Leave,
    /// Go on with the next backend of this kind that the app has.
    Swap(Backend),
    /// A message for standard error.
    Report(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    Renderer,
    Audio,
}

pub struct Effects {
    /// Whether the player wants haptics.
    pub haptics: bool,
    queue: Vec<Effect>,
    rng: Rng,
}

impl Default for Effects {
    fn default() -> Self {
        Self { haptics: true, queue: Vec::with_capacity(1024), rng: Rng::new(0) }
    }
}

impl Effects {
    pub fn push(&mut self, effect: Effect) {
        self.queue.push(effect);
    }

    pub fn sound(&mut self, sound: &'static str) {
        self.pitched(sound, 1.0);
    }

    pub fn pitched(&mut self, sound: &'static str, pitch: f32) {
        let pitch = pitch * (1.0 + PITCH_VARIATION * self.rng.spread());
        self.push(Effect::Audio(Command::Play(Cue { sound, pitch })));
    }

    pub fn pulse(&mut self, pulse: Pulse) {
        if self.haptics {
            self.push(Effect::Pulse(pulse));
        }
    }

    /// The answer to any input that cannot be obeyed.
    pub fn refuse(&mut self) {
        self.sound("refuse");
        self.pulse(Pulse::Soft);
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Effect> {
        self.queue.drain(..)
    }
}
