//! A shell with a clock of its own and no window, for captures, benchmarks and tests.

use std::time::Duration;

use content::{Content, File};
use scene::Vec2;
use stage::{Effect, Job, Screen, Source, Supply};
use ui::{Key, Phase, Pointer};

use crate::{Input, Shell, Stored, Wake};

/// Long enough for anything to come to rest, on a board of any size.
const LONGEST_STEP: Duration = Duration::from_secs(3600);

pub struct Rehearsal {
    pub shell: Shell,
    /// Every effect so far, apart from stored files.
    pub effects: Vec<Effect>,
    /// What a disk would now hold.
    pub stored: Stored,
    /// What the player will choose in the next file dialog.
    pub picked: Option<File>,
    /// As of the last frame.
    pub wake: Wake,
    now: Duration,
}

impl Rehearsal {
    /// A sixtieth of a second, rounded up so that each frame is a tick.
    pub const FRAME: Duration = Duration::from_nanos(16_666_667);

    pub fn new(content: Content, stored: Stored, screen: Screen) -> Result<Self, String> {
        let mut shell = Shell::new(content, stored.clone(), 0)?;
        shell.offer_picking();
        let mut rehearsal = Self {
            shell,
            effects: Vec::new(),
            stored,
            picked: None,
            wake: Wake::NextFrame,
            now: Duration::ZERO,
        };
        rehearsal.input(Input::Screen(screen));
        Ok(rehearsal)
    }

    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn input(&mut self, input: Input) {
        self.shell.input(self.now, input);
        self.collect_effects();
    }

    pub fn key(&mut self, key: Key) {
        self.input(Input::Key(key));
    }

    pub fn touch(&mut self, phase: Phase, at: Vec2) {
        self.input(Input::Pointer(Pointer { id: 0, phase, at }));
    }

    pub fn tap(&mut self, at: Vec2) {
        self.touch(Phase::Down, at);
        self.touch(Phase::Up, at);
    }

    /// Taps the control that has this label.
    pub fn press(&mut self, label: &str) -> Result<(), String> {
        let widgets = self.shell.widgets();
        let found = widgets.iter().find(|widget| widget.label == *label).ok_or_else(|| {
            format!(
                "no `{label}` among {:?}",
                widgets.iter().map(|widget| widget.label).collect::<Vec<_>>()
            )
        })?;
        self.tap(found.rect.center());
        Ok(())
    }

    /// One frame, `time` after the last. Any search has had all the time that it wants.
    pub fn step(&mut self, time: Duration) {
        while self.shell.think() {}
        self.collect_effects();
        self.now += time;
        self.wake = self.shell.update(self.now);
        self.collect_effects();
    }

    /// Lets time pass until nothing moves.
    pub fn settle(&mut self) {
        let mut time = Self::FRAME;
        self.step(time);
        while self.wake == Wake::NextFrame {
            time = (time * 2).min(LONGEST_STEP);
            self.step(time);
        }
    }

    /// Plays moves as the rules time them. It stops `after` the last of them, or else at rest.
    pub fn perform(&mut self, moves: &str, after: Option<Duration>) -> Result<(), String> {
        self.shell.hold_for_capture();
        if !moves.trim().is_empty() {
            let until_last = self.shell.schedule(Some(moves))?;
            self.step(until_last);
        }
        self.step(Duration::ZERO);
        let Some(mut left) = after else {
            self.settle();
            return Ok(());
        };
        while !left.is_zero() {
            let time = Self::FRAME.max(left / 600).min(left);
            self.step(time);
            left -= time;
        }
        Ok(())
    }

    fn collect_effects(&mut self) {
        for effect in self.shell.take_effects() {
            match effect {
                Effect::Store { name, text } => _ = self.stored.insert(name, Ok(text.into_bytes())),
                Effect::Keep { name, bytes } => _ = self.stored.insert(name, Ok(bytes)),
                Effect::Remove { name } => _ = self.stored.remove(&name),
                Effect::SetAside { name } => {
                    let file = self.stored.remove(&name);
                    self.stored.extend(file.map(|file| (name + ".damaged", file)));
                }
                other => self.effects.push(other),
            }
        }
        for Job { source, work } in self.shell.take_jobs().collect::<Vec<_>>() {
            work(self.supply(source));
        }
    }

    fn supply(&self, source: Source) -> Supply {
        match source {
            Source::Given(file) => file,
            Source::Stored(name) => {
                let bytes = self.stored.get(&name).cloned();
                Some(File::named(name, bytes.unwrap_or(Err("there is no such file".into()))))
            }
            Source::Hosted(name) => Some(File::read(name.as_ref(), u64::MAX)),
            Source::Dropped(path, limit) => Some(File::read(&path, limit)),
            Source::Picker(_) => self.picked.clone().map(Ok),
        }
    }
}
