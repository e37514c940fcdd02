//! What the player hears and feels.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use audio::{Audible, Audio, Command, Cue, KiraOffline};
use content::Content;
use haptics::{AndroidPlan, Guarded, Haptics, NoHaptics, Pulse};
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

/// The loudest sample of the next `seconds`.
fn peak(mixer: &mut KiraOffline, seconds: f32) -> f32 {
    let mut samples = vec![0.0; (48_000.0 * seconds) as usize];
    mixer.listen(&mut samples);
    samples.into_iter().fold(0.0, |peak, sample: f32| peak.max(sample.abs()))
}

#[test]
fn a_level_reaches_the_backends_as_sound_and_haptics() {
    let (recorder, folder) = (Recorder::default(), tempfile::tempdir().unwrap());
    let (audio, haptics) = (Box::new(recorder.clone()), Box::new(recorder.clone()));
    let mut app =
        App::new(Content::embedded(), host::Files::new(folder.path().into()), audio, haptics)
            .unwrap();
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
    let (asked, mut mixer): (BTreeSet<_>, _) =
        (asked.collect(), KiraOffline::start(Content::embedded().sounds()));
    assert!(asked.len() >= 16);
    for sound in asked {
        mixer.send(Command::Play(Cue { sound, pitch: 1.0 }));
        assert!((0.05..0.7).contains(&peak(&mut mixer, 3.0)), "{sound}");
        assert_eq!(peak(&mut mixer, 0.1), 0.0, "{sound} goes on too long");
    }
    mixer.send(Command::Music("music"));
    assert!(peak(&mut mixer, 45.0) > 0.1 && peak(&mut mixer, 2.0) > 0.05, "it loops");
    mixer.send(Command::Volumes { music: 0.0, effects: 1.0 });
    peak(&mut mixer, 0.2);
    assert_eq!(peak(&mut mixer, 1.0), 0.0);
}

#[test]
fn kira_passes_the_conformance_kit() {
    conformance::audio(KiraOffline::start).assert();
}

/// kira, given commands that have been spoiled.
struct Broken(KiraOffline, fn(Command) -> Command);

impl Audio for Broken {
    fn send(&mut self, command: Command) {
        self.0.send(self.1(command));
    }
}

impl Audible for Broken {
    fn listen(&mut self, samples: &mut [f32]) {
        self.0.listen(samples);
    }
}

#[test]
fn a_broken_audio_backend_fails_the_kit() {
    let failed = |spoil| conformance::audio(|bank| Broken(KiraOffline::start(bank), spoil)).failed;
    let flat = |command| {
        if let Command::Play(cue) = command {
            Command::Play(Cue { pitch: 1.0, ..cue })
        } else {
            command
        }
    };
    assert_eq!(failed(flat), ["pitch"]);
    let sleepless = |command| {
        if let Command::Suspended(_) = command { Command::Suspended(false) } else { command }
    };
    assert_eq!(failed(sleepless), ["suspension"]);
}

#[test]
fn web_and_android_haptics_pass_the_conformance_kit() {
    conformance::haptics(|motor| haptics::web_haptics(move |length| motor.vibrate(length)))
        .assert();
    for level in [26, 36] {
        conformance::haptics(|motor| {
            Guarded::new(move |pulse| motor.vibrate(AndroidPlan::new(level, pulse)))
        })
        .assert();
    }
}

#[test]
fn a_broken_haptics_backend_fails_the_kit() {
    struct Unguarded(conformance::TestMotor);
    impl Haptics for Unguarded {
        fn pulse(&mut self, pulse: Pulse) {
            _ = self.0.vibrate(pulse);
        }
    }
    assert_eq!(conformance::haptics(Unguarded).failed, ["bursts_are_thinned", "a_failure_ends_it"]);
    assert_eq!(conformance::haptics(|_| NoHaptics).failed.len(), 3);
}

#[test]
fn another_audio_backend_takes_over_with_the_music_and_volumes() {
    struct Next(Recorder);
    impl host::Alternatives for Next {
        fn turn_to_next_renderer(&mut self) {}

        fn start_next_audio(&mut self) -> (&'static str, Box<dyn Audio>) {
            ("next", Box::new(self.0.clone()))
        }
    }
    let (first, next, folder) =
        (Recorder::default(), Recorder::default(), tempfile::tempdir().unwrap());
    let mut app = crate::lifecycle::app(folder.path(), &first, Some((4, "classic/1")));
    app.alternatives = Some(Box::new(Next(next.clone())));
    app.input(Duration::ZERO, Input::Key(ui::Key::Function(3)));
    let volumes = Command::Volumes { music: 0.6, effects: 0.9 };
    assert_eq!(next.0.take().0, [volumes, Command::Music("circuit"), Command::Suspended(false)]);
    assert_eq!(app.shell.notice(), Some("Audio: next"));
    first.0.take();
    app.input(Duration::from_secs(1), Input::Key(ui::Key::Back));
    assert_eq!([first, next].map(|backend| backend.0.take().0.len()), [0, 1]);
}
