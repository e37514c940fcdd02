//! The music: two unhurried loops.

use super::synth::{BASS, BELL, MARIMBA, PIANO, Track};

/// An eighth note, at 92 beats a minute.
const EIGHTH: f32 = 30.0 / 92.0;
/// Off-beats come a little late.
const SWING: f32 = 0.12;

/// The bass note, and the notes over it.
type Chord = (i32, [i32; 3]);
const C: Chord = (48, [64, 67, 71]);
const D_MINOR: Chord = (50, [60, 65, 69]);
const E_MINOR: Chord = (52, [62, 67, 71]);
const F: Chord = (41, [60, 64, 69]);
const G: Chord = (43, [62, 67, 71]);
const A_MINOR: Chord = (45, [60, 64, 67]);

/// Each bar's chord, and its tune in eighths. 0 is a rest.
const BARS: [(Chord, [i32; 8]); 16] = [
    (C, [76, 0, 79, 0, 0, 76, 74, 72]),
    (A_MINOR, [76, 0, 0, 0, 0, 0, 0, 0]),
    (F, [72, 0, 76, 0, 0, 72, 69, 72]),
    (G, [74, 0, 0, 0, 0, 0, 0, 0]),
    (C, [76, 0, 79, 0, 0, 81, 79, 76]),
    (A_MINOR, [84, 0, 0, 81, 0, 0, 0, 0]),
    (D_MINOR, [77, 0, 76, 0, 74, 0, 72, 0]),
    (G, [74, 0, 0, 0, 0, 0, 0, 0]),
    (F, [0, 0, 81, 0, 79, 0, 81, 84]),
    (E_MINOR, [83, 0, 0, 79, 0, 0, 0, 0]),
    (D_MINOR, [0, 0, 77, 0, 76, 0, 77, 81]),
    (C, [79, 0, 0, 76, 0, 0, 0, 0]),
    (F, [72, 0, 76, 0, 81, 0, 79, 0]),
    (G, [74, 0, 0, 79, 0, 0, 74, 0]),
    (C, [72, 0, 0, 0, 0, 0, 0, 0]),
    (G, [0, 0, 0, 0, 0, 67, 69, 74]),
];

pub fn tune() -> Track {
    let mut track = Track::default();
    for (bar, ((bass, chord), melody)) in BARS.into_iter().enumerate() {
        let at = |eighth: usize| ((8 * bar + eighth) as f32 + SWING * (eighth % 2) as f32) * EIGHTH;
        track.note(BASS, bass, at(0), 2.2, 0.5).note(BASS, bass + 7, at(5), 1.0, 0.25);
        for (place, note) in chord.into_iter().enumerate() {
            track.note(PIANO, note, at(0) + 0.02 * place as f32, 3.4, 0.13);
            track.note(MARIMBA, note, at([2, 3, 6][place]), 0.6, 0.16);
        }
        for (eighth, note) in melody.into_iter().enumerate() {
            track.puff(0.9, at(eighth), 0.05, if eighth % 4 == 2 { 0.05 } else { 0.018 });
            if note > 0 {
                track.note(BELL, note, at(eighth), 1.5, 0.27);
            }
        }
    }
    track.room(0.22).looped(8.0 * EIGHTH * BARS.len() as f32).peaking_at(0.42)
}

/// Subcurrent's: a steady arpeggio in A minor, like a clock, under a few slow bells.
pub fn circuit() -> Track {
    const BARS: [(Chord, i32); 8] = [
        (A_MINOR, 81),
        (A_MINOR, 0),
        (F, 84),
        (F, 0),
        (D_MINOR, 77),
        (E_MINOR, 79),
        (A_MINOR, 76),
        (G, 74),
    ];
    const ARPEGGIO: [usize; 8] = [0, 2, 1, 2, 0, 2, 1, 0];
    let mut track = Track::default();
    for (bar, ((bass, chord), bell)) in BARS.into_iter().enumerate() {
        let at = |eighth: usize| (8 * bar + eighth) as f32 * EIGHTH;
        track.note(BASS, bass, at(0), 2.6, 0.55).note(BASS, bass, at(3), 1.4, 0.25);
        for (eighth, place) in ARPEGGIO.into_iter().enumerate() {
            track.note(
                MARIMBA,
                chord[place],
                at(eighth),
                0.5,
                if eighth % 4 == 0 { 0.22 } else { 0.14 },
            );
            track.puff(0.95, at(eighth) + EIGHTH / 2.0, 0.02, 0.02);
        }
        if bell > 0 {
            track.note(BELL, bell, at(2), 2.8, 0.2).note(BELL, bell, at(5), 2.0, 0.07);
        }
    }
    track.room(0.35).looped(8.0 * EIGHTH * BARS.len() as f32).peaking_at(0.38)
}
