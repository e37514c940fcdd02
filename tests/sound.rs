//! What the player hears and feels.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use audio::{Audio, Command, Cue, Mixer, VOICES};
use content::Content;
use haptics::{Haptics, Pulse};
use host::{App, Client};
use shell::{Input, Opening};
use stage::Effect;

use crate::player::{Player, line};

#[derive(Clone, Default)]
pub struct Recorder(pub Rc<RefCell<(Vec<Command>, Vec<Pulse>)>>);

impl Audio for Recorder {
    fn send(&mut self, command: Command) {
        self.0.borrow_mut().0.push(command);
    }
}

impl Haptics for Recorder {
    fn pulse(&mut self, pulse: Pulse) {
        self.0.borrow_mut().1.push(pulse);
    }
}

fn mixer() -> Mixer {
    Mixer::new(Content::embedded().sounds(), |problem| panic!("{problem}"))
}

/// The loudest sample of the next `seconds`.
fn peak(mixer: &mut Mixer, seconds: f32) -> f32 {
    let mut samples = vec![0.0; (48_000.0 * seconds) as usize];
    mixer.samples().fill(&mut samples, 1);
    samples.into_iter().fold(0.0, |peak, sample: f32| peak.max(sample.abs()))
}

#[test]
fn a_level_reaches_the_backends_as_sound_and_haptics() {
    let (recorder, folder) = (Recorder::default(), tempfile::tempdir().unwrap());
    let (audio, haptics) = (Box::new(recorder.clone()), Box::new(recorder.clone()));
    let mut app = App::new(Content::embedded(), folder.path().into(), audio, haptics).unwrap();
    app.shell.open(0, Opening::Named("classic/1".into())).unwrap();
    for (turn, lane) in (0..).zip(line("tanks", "classic/1", "solution")) {
        app.input(
            Duration::from_secs(5 * turn),
            Input::Key(ui::Key::Character(lane.parse().unwrap())),
        );
    }
    app.update(Duration::from_secs(60));

    let (commands, pulses) = recorder.0.take();
    let pitches = |name| {
        commands.iter().filter_map(move |command| match command {
            Command::Play(cue) if cue.sound == name => Some(cue.pitch),
            _ => None,
        })
    };
    assert_eq!(
        ["select", "shot", "pop", "leave", "win"].map(|name| pitches(name).count()),
        [6, 50, 50, 6, 1]
    );
    assert!(pitches("shot").all(|pitch| (0.95..1.05).contains(&pitch)));
    assert!(pitches("shot").map(f32::to_bits).collect::<BTreeSet<_>>().len() > 40);
    assert!(commands.contains(&Command::Music("music")));
    let felt = [Pulse::Light, Pulse::Soft, Pulse::Heavy]
        .map(|kind| pulses.iter().filter(|&&pulse| pulse == kind).count());
    assert_eq!(felt, [6, 50, 1]);
}

#[test]
fn every_sound_that_is_asked_for_is_baked_and_audible() {
    let mut player = Player::new();
    crate::menus::tour(&mut player, |_| {});
    player.open("tanks", "classic/3");
    player.choose("Hint");
    player.choose("Undo");
    player.open("picture", "journey/5");
    for label in [
        "Play",
        "Time Freeze",
        "Got it",
        "Shuffle",
        "Got it",
        "Undo",
        "Grid Expander",
        "Got it",
        "Undo",
    ] {
        player.choose(label);
    }
    line("picture", "journey/5", "solution")
        .iter()
        .for_each(|drag| crate::picture::drag(&mut player, drag));
    let asked = player.effects.iter().filter_map(|effect| match effect {
        Effect::Audio(Command::Play(cue)) => Some(cue.sound),
        _ => None,
    });
    let (asked, mut mixer): (BTreeSet<_>, _) = (asked.collect(), mixer());
    assert!(asked.len() >= 16);
    for sound in asked {
        mixer.apply(Command::Play(Cue { sound, pitch: 1.0 }));
        assert!((0.05..0.7).contains(&peak(&mut mixer, 3.0)), "{sound}");
        assert_eq!(peak(&mut mixer, 0.1), 0.0, "{sound} goes on too long");
    }
    mixer.apply(Command::Music("music"));
    assert!(peak(&mut mixer, 45.0) > 0.1 && peak(&mut mixer, 2.0) > 0.05, "it loops");
    mixer.apply(Command::Volumes { music: 0.0, effects: 1.0 });
    peak(&mut mixer, 0.2);
    assert_eq!(peak(&mut mixer, 1.0), 0.0);
}

#[test]
fn no_more_than_eight_voices_sound_at_once() {
    let loudness = |copies| {
        let mut mixer = mixer();
        mixer.apply(Command::Volumes { music: 0.0, effects: 0.3 });
        (0..copies).for_each(|_| mixer.apply(Command::Play(Cue { sound: "win", pitch: 1.0 })));
        peak(&mut mixer, 0.05);
        peak(&mut mixer, 1.0)
    };
    assert!((loudness(30) / loudness(1) - VOICES as f32).abs() < 0.01);
    assert_eq!(VOICES, 8);
}
