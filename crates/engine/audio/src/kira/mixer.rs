//! kira's mixer, with no device: commands in, samples out.

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;
use std::io::Cursor;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use crate::{Bank, Command, Cue, MUSIC_FADE, VOICES};

const FIRST_SAMPLE_RATE: u32 = 48_000;

/// The end of the mixer that a device pulls samples from. It outlives any one device.
#[derive(Clone, Default)]
pub struct Samples(Arc<Mutex<Option<Renderer>>>);

impl Samples {
    pub fn set_rate(&self, sample_rate: u32) {
        self.with(|renderer| renderer.on_change_sample_rate(sample_rate));
    }

    /// Fills `out` with interleaved samples.
    pub fn fill(&self, out: &mut [f32], channels: u16) {
        self.with(|renderer| {
            renderer.on_start_processing();
            renderer.process(out, channels);
        });
    }

    /// The lock is contended only while devices are being changed.
    fn with(&self, act: impl FnOnce(&mut Renderer)) {
        if let Ok(Some(renderer)) = self.0.lock().as_deref_mut() {
            act(renderer);
        }
    }
}

impl Backend for Samples {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self::default(), FIRST_SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Arc::new(Mutex::new(Some(renderer)));
        Ok(())
    }
}

pub struct Mixer {
    manager: AudioManager<Samples>,
    sounds: HashMap<String, StaticSoundData>,
    voices: VecDeque<StaticSoundHandle>,
    music: Option<(&'static str, StaticSoundHandle)>,
    music_volume: Decibels,
    effects_volume: Decibels,
}

impl Mixer {
    /// Decodes the bank. A file that cannot be decoded is passed to `report`, and stays silent.
    pub fn new(bank: Bank, mut report: impl FnMut(String)) -> Self {
        let decode = |(name, bytes)| match StaticSoundData::from_cursor(Cursor::new(bytes)) {
            Ok(sound) => Some((name, sound)),
            Err(error) => {
                report(format!("sounds/{name}.ogg: {error}"));
                None
            }
        };
        let Ok(manager) = AudioManager::new(AudioManagerSettings::default());
        Self {
            manager,
            sounds: bank.into_iter().filter_map(decode).collect(),
            voices: VecDeque::new(),
            music: None,
            music_volume: Decibels::IDENTITY,
            effects_volume: Decibels::IDENTITY,
        }
    }

    pub fn samples(&mut self) -> Samples {
        self.manager.backend_mut().clone()
    }

    /// Suspending is the device's business, and changes nothing here.
    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Play(cue) => self.play(cue),
            Command::Music(name) => self.change_music(name),
            Command::Volumes { music, effects } => {
                (self.music_volume, self.effects_volume) = (decibels(music), decibels(effects));
                if let Some((_, handle)) = &mut self.music {
                    handle.set_volume(self.music_volume, fade(Duration::from_millis(60)));
                }
            }
            Command::Suspended(_) => {}
        }
    }

    fn play(&mut self, cue: Cue) {
        let Some(sound) = self.sounds.get(cue.sound) else { return };
        self.voices.retain(|voice| voice.state() != PlaybackState::Stopped);
        if self.voices.len() == VOICES
            && let Some(mut oldest) = self.voices.pop_front()
        {
            oldest.stop(fade(Duration::from_millis(4)));
        }
        let sound = sound.volume(self.effects_volume).playback_rate(f64::from(cue.pitch));
        self.voices.extend(self.manager.play(sound));
    }

    fn change_music(&mut self, name: &'static str) {
        if let Some((_, mut old)) = self.music.take_if(|(playing, _)| *playing != name) {
            old.stop(fade(MUSIC_FADE));
        }
        if let (None, Some(sound)) = (&self.music, self.sounds.get(name)) {
            let sound =
                sound.volume(self.music_volume).loop_region(..).fade_in_tween(fade(MUSIC_FADE));
            self.music = self.manager.play(sound).ok().map(|handle| (name, handle));
        }
    }
}

fn decibels(slider: f32) -> Decibels {
    Decibels((40.0 * slider.log10()).clamp(Decibels::SILENCE.0, 0.0))
}

fn fade(duration: Duration) -> Tween {
    Tween { duration, ..Tween::default() }
}
