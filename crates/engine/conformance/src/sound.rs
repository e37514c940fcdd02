//! What any audio backend must play, with assertions on its samples.

use std::f32::consts::TAU;

use audio::{Audible, Bank, Command, Cue, MUSIC_FADE, VOICES};

use crate::Verdict;

const RATE: f32 = 48_000.0;
/// Each tone is a sine of this amplitude, and lasts a second.
const AMPLITUDE: f32 = 0.1;
const LOW: (&str, f32) = ("low", 300.0);
const HIGH: (&str, f32) = ("high", 1000.0);

type Start<'a> = &'a dyn Fn() -> Ear;

/// Runs every check, each on a new backend from `start`.
pub fn audio<A: Audible + 'static>(start: impl Fn(Bank) -> A) -> Verdict {
    let files: [(_, &[u8]); 3] = [
        (LOW.0, include_bytes!("../tones/low.ogg")),
        (HIGH.0, include_bytes!("../tones/high.ogg")),
        ("damaged", b"OggS, and then nothing that makes sense"),
    ];
    let start: Start =
        &|| Ear(Box::new(start(files.map(|(name, bytes)| (name.into(), bytes.into())).into())));
    checked![start; effect_plays_once, pitch, volumes, voice_limit, music_loops_and_changes, suspension, unplayable_sounds]
}

struct Ear(Box<dyn Audible>);

impl Ear {
    fn play(&mut self, sound: &'static str, pitch: f32) {
        self.0.send(Command::Play(Cue { sound, pitch }));
    }

    fn next(&mut self, seconds: f32) -> Vec<f32> {
        let mut samples = vec![0.0; (seconds * RATE) as usize];
        self.0.listen(&mut samples);
        samples
    }

    /// Lets a tenth of a second pass, and listens for another. Levels are multiples of one tone's.
    #[track_caller]
    fn expect(&mut self, levels: &[(f32, f32)]) {
        self.next(0.1);
        let samples = self.next(0.1);
        let sum = |wave: fn(f32) -> f32, hertz: f32| -> f32 {
            (0..)
                .zip(&samples)
                .map(|(at, sample)| sample * wave(TAU * hertz * at as f32 / RATE))
                .sum()
        };
        for &(hertz, wanted) in levels {
            let level = 2.0 * sum(f32::sin, hertz).hypot(sum(f32::cos, hertz))
                / samples.len() as f32
                / AMPLITUDE;
            assert!(
                (level - wanted).abs() <= 0.01 + 0.08 * wanted,
                "{hertz} Hz is at {level}, not {wanted}"
            );
        }
        let is_silent = samples.iter().all(|sample| sample.abs() < 1e-4);
        assert_eq!(is_silent, levels.is_empty(), "whether it is silent");
    }
}

fn effect_plays_once(start: Start) {
    let mut ear = start();
    ear.expect(&[]);
    ear.play(LOW.0, 1.0);
    ear.expect(&[(LOW.1, 1.0), (HIGH.1, 0.0)]);
    ear.play(HIGH.0, 1.0);
    ear.expect(&[(LOW.1, 1.0), (HIGH.1, 1.0)]);
    ear.next(0.8);
    ear.expect(&[]);
}

fn pitch(start: Start) {
    let mut ear = start();
    ear.play(LOW.0, 2.0);
    ear.expect(&[(LOW.1, 0.0), (2.0 * LOW.1, 1.0)]);
    ear.next(0.3);
    ear.expect(&[]);
}

fn volumes(start: Start) {
    let mut ear = start();
    ear.0.send(Command::Music(LOW.0));
    for (music, effects) in [(0.5, 1.0), (1.0, 0.5), (0.0, 1.0), (1.0, 0.0)] {
        ear.0.send(Command::Volumes { music, effects });
        ear.next(1.0);
        ear.play(HIGH.0, 1.0);
        ear.expect(&[(LOW.1, music * music), (HIGH.1, effects * effects)]);
    }
}

fn voice_limit(start: Start) {
    let mut ear = start();
    ear.play(LOW.0, 1.0);
    (0..VOICES).for_each(|_| ear.play(HIGH.0, 1.0));
    ear.expect(&[(LOW.1, 0.0), (HIGH.1, VOICES as f32)]);
}

fn music_loops_and_changes(start: Start) {
    let mut ear = start();
    ear.0.send(Command::Music(LOW.0));
    ear.next(2.3);
    // Asking for what is playing does not start it again.
    ear.0.send(Command::Music(LOW.0));
    ear.expect(&[(LOW.1, 1.0)]);
    ear.0.send(Command::Music(HIGH.0));
    ear.next(MUSIC_FADE.as_secs_f32());
    ear.expect(&[(LOW.1, 0.0), (HIGH.1, 1.0)]);
}

/// An effect that is asked for in the background must not sound later.
fn suspension(start: Start) {
    let mut ear = start();
    ear.0.send(Command::Music(LOW.0));
    ear.next(1.2);
    ear.0.send(Command::Suspended(true));
    ear.play(HIGH.0, 1.0);
    ear.expect(&[]);
    ear.0.send(Command::Suspended(false));
    ear.expect(&[(LOW.1, 1.0), (HIGH.1, 0.0)]);
}

fn unplayable_sounds(start: Start) {
    let mut ear = start();
    for name in ["damaged", "missing"] {
        ear.play(name, 1.0);
        ear.0.send(Command::Music(name));
    }
    ear.expect(&[]);
    ear.play(LOW.0, 1.0);
    ear.expect(&[(LOW.1, 1.0)]);
}
