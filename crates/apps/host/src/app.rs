//! The shell, with its effects carried out.

use std::time::Duration;

use audio::Audio;
use haptics::Haptics;
use scene::{Frame, Resources};
use shell::{Input, Shell, Wake};
use stage::Effect;

use crate::{Client, Files};

pub struct App {
    pub shell: Shell,
    pub audio: Box<dyn Audio>,
    pub haptics: Box<dyn Haptics>,
    pub files: Files,
}

impl App {
    fn carry_out_effects(&mut self) {
        for effect in self.shell.take_effects() {
            match effect {
                Effect::Audio(command) => self.audio.send(command),
                Effect::Pulse(pulse) => self.haptics.pulse(pulse),
                Effect::Store { name, text } => self.files.store(name, text),
                Effect::SetAside { name } => self.files.set_aside(name),
                Effect::Report(message) => eprintln!("{message}"),
            }
        }
    }
}

impl Client for App {
    fn input(&mut self, now: Duration, input: Input) {
        self.shell.input(now, input);
        self.carry_out_effects();
    }

    fn update(&mut self, now: Duration) -> Wake {
        if let Some(cause) = self.files.take_failure() {
            self.shell.input(now, Input::StoreFailed(cause));
        }
        let wake = self.shell.update(now);
        self.carry_out_effects();
        wake
    }

    fn scene(&self) -> (&Frame, &Resources) {
        self.shell.scene()
    }

    fn think(&mut self) -> bool {
        self.shell.think()
    }
}
