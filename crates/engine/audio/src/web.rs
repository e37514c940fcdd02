//! The browser's backend. Web Audio decodes and mixes on threads of its own, so a slow frame is not heard.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AudioBuffer, AudioContext, AudioScheduledSourceNode, GainNode, OfflineAudioContext};

use crate::{Audio, Command, Cue, MUSIC_FADE, VOICES};

/// Silent until [`WebAudio::wake`] is called. Clones share everything.
#[derive(Clone, Default)]
pub struct WebAudio(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    desk: Option<Desk>,
    sounds: HashMap<String, AudioBuffer>,
    /// The sliders for music and effects.
    volumes: Option<[f32; 2]>,
    wanted_music: Option<&'static str>,
    is_suspended: bool,
}

/// What exists once the browser allows sound.
struct Desk {
    context: AudioContext,
    /// For music and effects.
    buses: [GainNode; 2],
    voices: VecDeque<Voice>,
    music: Option<(&'static str, Voice)>,
}

struct Voice {
    source: AudioScheduledSourceNode,
    gain: GainNode,
    ends_at: f64,
}

impl WebAudio {
    /// Decodes an Ogg Vorbis file. Until then, its sound is silent.
    pub async fn add(&self, name: &str, bytes: &[u8]) -> Result<(), JsValue> {
        // This kind of context needs no gesture, and its buffers play in any other.
        let decoder = OfflineAudioContext::new_with_number_of_channels_and_length_and_sample_rate(
            1, 1, 48_000.0,
        )?;
        let decoding = decoder.decode_audio_data(&js_sys::Uint8Array::from(bytes).buffer())?;
        let sound = JsFuture::from(decoding).await?.into();
        let state = &mut *self.0.borrow_mut();
        state.sounds.insert(name.to_owned(), sound);
        state.catch_up()
    }

    /// Call at each tap or key: a browser starts sound, or starts it again, only within a gesture.
    pub fn wake(&self) -> Result<(), JsValue> {
        let state = &mut *self.0.borrow_mut();
        if state.desk.is_none() {
            state.desk = Some(Desk::new()?);
        }
        state.catch_up()
    }
}

impl Audio for WebAudio {
    fn send(&mut self, command: Command) {
        let state = &mut *self.0.borrow_mut();
        match command {
            Command::Play(cue) => return drop(state.play(cue)),
            Command::Music(name) => state.wanted_music = Some(name),
            Command::Volumes { music, effects } => state.volumes = Some([music, effects]),
            Command::Suspended(is_suspended) => state.is_suspended = is_suspended,
        }
        _ = state.catch_up();
    }
}

impl State {
    fn play(&mut self, cue: Cue) -> Result<(), JsValue> {
        let desk = self.desk.as_mut().filter(|_| !self.is_suspended);
        let Some((desk, sound)) = desk.zip(self.sounds.get(cue.sound)) else { return Ok(()) };
        let now = desk.context.current_time();
        desk.voices.retain(|voice| voice.ends_at > now);
        if desk.voices.len() == VOICES {
            desk.voices.pop_front().map_or(Ok(()), |oldest| oldest.fade_out(now, 0.004))?;
        }
        let voice = desk.start(sound, cue.pitch, false)?;
        desk.voices.push_back(voice);
        Ok(())
    }

    /// Makes the desk do what has been asked for.
    fn catch_up(&mut self) -> Result<(), JsValue> {
        let Some(desk) = &mut self.desk else { return Ok(()) };
        let (now, fade) = (desk.context.current_time(), MUSIC_FADE.as_secs_f64());
        _ = if self.is_suspended { desk.context.suspend() } else { desk.context.resume() };
        for (bus, slider) in desk.buses.iter().zip(self.volumes.unwrap_or([1.0; 2])) {
            bus.gain().set_value(slider * slider);
        }
        if let Some((_, old)) = desk.music.take_if(|(name, _)| Some(*name) != self.wanted_music) {
            old.fade_out(now, fade)?;
        }
        let wanted = self.wanted_music.filter(|_| desk.music.is_none());
        if let Some((name, sound)) = wanted.and_then(|name| Some((name, self.sounds.get(name)?))) {
            let voice = desk.start(sound, 1.0, true)?;
            voice
                .gain
                .gain()
                .set_value_at_time(0.0, now)?
                .linear_ramp_to_value_at_time(1.0, now + fade)?;
            desk.music = Some((name, voice));
        }
        Ok(())
    }
}

impl Desk {
    fn new() -> Result<Self, JsValue> {
        let context = AudioContext::new()?;
        let buses = [context.create_gain()?, context.create_gain()?];
        for bus in &buses {
            bus.connect_with_audio_node(&context.destination())?;
        }
        Ok(Self { context, buses, voices: VecDeque::new(), music: None })
    }

    fn start(&self, sound: &AudioBuffer, pitch: f32, is_music: bool) -> Result<Voice, JsValue> {
        let (source, gain) = (self.context.create_buffer_source()?, self.context.create_gain()?);
        source.set_buffer(Some(sound));
        source.set_loop(is_music);
        source.playback_rate().set_value(pitch);
        source
            .connect_with_audio_node(&gain)?
            .connect_with_audio_node(&self.buses[usize::from(!is_music)])?;
        let ends_at = self.context.current_time() + sound.duration() / f64::from(pitch);
        let source = AudioScheduledSourceNode::from(source);
        source.start().map(|()| Voice { source, gain, ends_at })
    }
}

impl Voice {
    fn fade_out(self, now: f64, seconds: f64) -> Result<(), JsValue> {
        let (gain, level) = (self.gain.gain(), self.gain.gain().value());
        gain.cancel_scheduled_values(now)?
            .set_value_at_time(level, now)?
            .linear_ramp_to_value_at_time(0.0, now + seconds)?;
        self.source.stop_with_when(now + seconds)
    }
}
