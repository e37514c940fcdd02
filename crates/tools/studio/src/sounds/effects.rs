//! The one-shot sounds. All are in C major, like the music. Those that come in volleys are quiet,
//! so that eight voices together do not clip.

use super::synth::{BELL, MARIMBA, PIANO, Track};

pub fn all() -> Vec<(&'static str, Track)> {
    let new = Track::default;
    vec![
        (
            "click",
            new().glide([520.0, 880.0], 0.0, 0.07, 1.0).puff(0.5, 0.0, 0.012, 0.4).peaking_at(0.3),
        ),
        (
            "refuse",
            new()
                .glide([300.0, 196.0], 0.0, 0.12, 1.0)
                .glide([250.0, 165.0], 0.1, 0.17, 1.0)
                .peaking_at(0.4),
        ),
        ("undo", new().run(MARIMBA, &[79, 74], 0.06, 0.22, 1.0).peaking_at(0.3)),
        ("hint", new().run(BELL, &[84, 88, 91], 0.06, 0.5, 1.0).room(0.25).peaking_at(0.28)),
        ("win", win()),
        (
            "lose",
            new()
                .run(PIANO, &[67, 64, 62, 57], 0.17, 0.9, 1.0)
                .glide([140.0, 70.0], 0.51, 0.4, 1.0)
                .room(0.2)
                .peaking_at(0.45),
        ),
        (
            "select",
            new()
                .glide([260.0, 620.0], 0.0, 0.15, 1.0)
                .note(MARIMBA, 60, 0.15, 0.14, 0.7)
                .puff(0.15, 0.15, 0.05, 0.8)
                .peaking_at(0.34),
        ),
        (
            "shot",
            new()
                .glide([760.0, 210.0], 0.0, 0.075, 1.0)
                .puff(0.35, 0.0, 0.03, 0.6)
                .peaking_at(0.13),
        ),
        (
            "pop",
            new().glide([480.0, 1050.0], 0.0, 0.08, 1.0).puff(0.7, 0.0, 0.01, 0.5).peaking_at(0.17),
        ),
        (
            "leave",
            new()
                .run(MARIMBA, &[76, 79, 84], 0.055, 0.25, 1.0)
                .puff(0.12, 0.16, 0.16, 1.0)
                .peaking_at(0.25),
        ),
        ("pick", new().glide([380.0, 620.0], 0.0, 0.06, 1.0).peaking_at(0.22)),
        (
            "drop",
            new().note(MARIMBA, 55, 0.0, 0.13, 1.0).puff(0.25, 0.0, 0.025, 0.9).peaking_at(0.34),
        ),
        (
            "complete",
            new()
                .run(BELL, &[76, 79, 84, 88], 0.065, 0.6, 1.0)
                .puff(0.8, 0.2, 0.3, 0.12)
                .room(0.25)
                .peaking_at(0.4),
        ),
        (
            "dash",
            new().glide([420.0, 840.0], 0.0, 0.09, 1.0).puff(0.3, 0.02, 0.12, 0.5).peaking_at(0.2),
        ),
        (
            "hop",
            new()
                .glide([330.0, 560.0], 0.0, 0.1, 0.5)
                .note(MARIMBA, 60, 0.21, 0.16, 1.0)
                .peaking_at(0.2),
        ),
        (
            "unbox",
            new()
                .puff(0.6, 0.0, 0.09, 1.0)
                .note(MARIMBA, 55, 0.0, 0.08, 0.6)
                .puff(0.4, 0.05, 0.1, 0.6)
                .peaking_at(0.14),
        ),
        (
            "trio",
            new()
                .puff(0.7, 0.0, 0.03, 0.8)
                .run(BELL, &[72, 76, 79], 0.04, 0.35, 1.0)
                .room(0.2)
                .peaking_at(0.3),
        ),
        (
            "snap",
            new()
                .puff(0.9, 0.0, 0.012, 1.0)
                .puff(0.6, 0.035, 0.02, 0.9)
                .note(MARIMBA, 79, 0.035, 0.16, 0.6)
                .peaking_at(0.36),
        ),
        (
            "step",
            new().glide([300.0, 220.0], 0.0, 0.04, 1.0).puff(0.5, 0.0, 0.015, 0.5).peaking_at(0.1),
        ),
        (
            "push",
            new().glide([130.0, 170.0], 0.0, 0.12, 1.0).puff(0.15, 0.0, 0.12, 1.2).peaking_at(0.22),
        ),
        ("bump", new().glide([170.0, 110.0], 0.0, 0.08, 1.0).peaking_at(0.22)),
        ("keycode", new().run(BELL, &[88, 95], 0.07, 0.45, 1.0).room(0.2).peaking_at(0.3)),
        (
            "hole",
            new().glide([520.0, 90.0], 0.0, 0.2, 1.0).puff(0.1, 0.17, 0.14, 1.4).peaking_at(0.34),
        ),
        (
            "crumble",
            new()
                .puff(0.5, 0.0, 0.05, 1.0)
                .puff(0.35, 0.05, 0.06, 0.8)
                .puff(0.2, 0.11, 0.14, 0.7)
                .peaking_at(0.22),
        ),
        ("dock", new().run(MARIMBA, &[72, 79], 0.05, 0.25, 1.0).peaking_at(0.26)),
        ("terminal", new().run(MARIMBA, &[84, 91, 88, 96], 0.05, 0.12, 1.0).peaking_at(0.26)),
        ("denied", new().run(PIANO, &[57, 53], 0.12, 0.22, 1.0).peaking_at(0.3)),
        (
            "door",
            new()
                .glide([140.0, 520.0], 0.2, 0.4, 1.0)
                .puff(0.3, 0.2, 0.4, 0.6)
                .room(0.2)
                .peaking_at(0.28),
        ),
        ("blip", new().glide([700.0, 760.0], 0.0, 0.035, 1.0).peaking_at(0.06)),
        ("tick", new().note(MARIMBA, 88, 0.0, 0.06, 1.0).peaking_at(0.2)),
        (
            "freeze",
            new()
                .run(BELL, &[100, 96, 91, 88], 0.05, 0.7, 1.0)
                .puff(0.95, 0.0, 0.6, 0.5)
                .room(0.35)
                .peaking_at(0.3),
        ),
        (
            "shuffle",
            new()
                .run(MARIMBA, &[67, 74, 69, 76, 72, 79], 0.05, 0.14, 1.0)
                .puff(0.2, 0.0, 0.35, 1.2)
                .peaking_at(0.34),
        ),
        (
            "expand",
            new()
                .glide([180.0, 420.0], 0.0, 0.35, 1.0)
                .note(MARIMBA, 72, 0.24, 0.25, 0.5)
                .peaking_at(0.36),
        ),
    ]
}

fn win() -> Track {
    let mut track = Track::default();
    track.run(MARIMBA, &[67, 72, 76, 79], 0.09, 0.4, 1.0);
    for (index, note) in [72, 76, 79, 84, 88].into_iter().enumerate() {
        track.note(BELL, note, 0.42 + 0.015 * index as f32, 1.5, 0.5);
    }
    track.note(PIANO, 48, 0.42, 1.4, 0.7).room(0.3).peaking_at(0.55)
}
