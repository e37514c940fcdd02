//! A few toy instruments, mixed into one mono track.

use std::f32::consts::TAU;

use puzzle::Rng;

pub const RATE: u32 = 32_000;

/// An instrument's partials: frequency ratio, loudness, and how much faster than the note it dies.
pub type Timbre = &'static [(f32, f32, f32)];

pub const MARIMBA: Timbre = &[(1.0, 1.0, 1.0), (4.0, 0.22, 4.0), (9.8, 0.05, 9.0)];
pub const BELL: Timbre = &[(1.0, 1.0, 1.0), (2.0, 0.3, 1.6), (3.0, 0.12, 2.4), (5.4, 0.06, 5.0)];
pub const PIANO: Timbre = &[(1.0, 1.0, 1.0), (1.003, 0.4, 1.0), (2.0, 0.3, 1.5), (3.0, 0.08, 2.5)];
pub const BASS: Timbre = &[(1.0, 1.0, 1.0), (2.0, 0.45, 1.6), (3.0, 0.15, 2.6)];

/// The frequency of a MIDI note: 60 is middle C.
pub fn pitch(note: i32) -> f32 {
    440.0 * ((note - 69) as f32 / 12.0).exp2()
}

#[derive(Default)]
pub struct Track(Vec<f32>);

impl Track {
    /// Mixes in `wave`, with a short attack and a decay that reaches silence after `length`.
    fn add(
        &mut self,
        start: f32,
        length: f32,
        gain: f32,
        mut wave: impl FnMut(f32) -> f32,
    ) -> &mut Self {
        let [first, count] = [start, length].map(|seconds| (seconds * RATE as f32) as usize);
        self.0.resize(self.0.len().max(first + count), 0.0);
        for (index, sample) in self.0[first..first + count].iter_mut().enumerate() {
            let time = index as f32 / RATE as f32;
            let envelope =
                (time / 0.003).min(1.0) * (-4.0 * time / length).exp() * (1.0 - time / length);
            *sample += gain * envelope * wave(time);
        }
        self
    }

    pub fn note(
        &mut self,
        timbre: Timbre,
        note: i32,
        start: f32,
        length: f32,
        gain: f32,
    ) -> &mut Self {
        for &(ratio, loudness, haste) in timbre {
            let frequency = pitch(note) * ratio;
            if frequency < RATE as f32 * 0.4 {
                self.add(start, length / haste, gain * loudness, |time| {
                    (TAU * frequency * time).sin()
                });
            }
        }
        self
    }

    /// Notes one after another, `gap` seconds apart.
    pub fn run(
        &mut self,
        timbre: Timbre,
        notes: &[i32],
        gap: f32,
        length: f32,
        gain: f32,
    ) -> &mut Self {
        for (index, &note) in notes.iter().enumerate() {
            self.note(timbre, note, index as f32 * gap, length, gain);
        }
        self
    }

    /// A tone that slides between two frequencies: a bubble going up, or a thump going down.
    pub fn glide(&mut self, [from, to]: [f32; 2], start: f32, length: f32, gain: f32) -> &mut Self {
        let mut phase = 0.0;
        self.add(start, length, gain, |time| {
            phase += TAU * (to + (from - to) * (-5.0 * time / length).exp()) / RATE as f32;
            phase.sin() + 0.15 * (2.0 * phase).sin()
        })
    }

    /// Noise, from dull (`brightness` near 0) to hissing (1).
    pub fn puff(&mut self, brightness: f32, start: f32, length: f32, gain: f32) -> &mut Self {
        let (mut rng, mut smoothed) = (Rng::new(start.to_bits().into()), 0.0);
        self.add(start, length, gain, |_| {
            smoothed += brightness * (rng.spread() - smoothed);
            smoothed
        })
    }

    /// A small room: a few fading echoes.
    pub fn room(&mut self, wet: f32) -> &mut Self {
        let dry = self.0.clone();
        for (delay, share) in
            [(0.047, 0.8), (0.083, 0.65), (0.131, 0.5), (0.199, 0.35), (0.293, 0.2)]
        {
            let delay = (delay * RATE as f32) as usize;
            self.0.resize(self.0.len().max(dry.len() + delay), 0.0);
            self.0[delay..]
                .iter_mut()
                .zip(&dry)
                .for_each(|(sample, dry)| *sample += dry * wet * share);
        }
        self
    }

    /// Folds whatever rings on past `length` back onto the start, so that it loops without a seam.
    pub fn looped(&mut self, length: f32) -> &mut Self {
        let length = (length * RATE as f32) as usize;
        self.0.resize(self.0.len().max(length), 0.0);
        let tail = self.0.split_off(length);
        self.0.iter_mut().zip(tail).for_each(|(sample, tail)| *sample += tail);
        self
    }

    /// The finished track, scaled so that its loudest sample is `peak`.
    pub fn peaking_at(&mut self, peak: f32) -> Self {
        let loudest = self.0.iter().fold(0.0, |most: f32, sample| most.max(sample.abs()));
        Self(self.0.iter().map(|sample| sample * peak / loudest).collect())
    }

    /// 16-bit little-endian samples.
    pub fn pcm(&self) -> Vec<u8> {
        self.0.iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes()).collect()
    }
}
