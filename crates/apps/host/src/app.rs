//! The shell, with its effects carried out.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use audio::Audio;
use content::Content;
use haptics::Haptics;
use scene::{Frame, RenderStats, Renderer, Resources};
use shell::{Input, Shell, Wake};
use stage::Effect;

use crate::{Client, Clipboard, Files, Picker, Surroundings, Tier, Trial};

pub struct App {
    pub shell: Shell,
    audio: Box<dyn Audio>,
    haptics: Box<dyn Haptics>,
    files: Files,
    folder: PathBuf,
    picker: Option<Picker>,
    pub clipboard: Option<Box<dyn Clipboard>>,
    /// The clipboard's text, until the shell has been given it.
    pasted: Option<String>,
    trial: Option<Trial>,
    wishes_to_leave: bool,
}

impl App {
    /// At the hub, with the saves in `folder`.
    pub fn new(
        content: Content,
        folder: PathBuf,
        audio: Box<dyn Audio>,
        haptics: Box<dyn Haptics>,
    ) -> Result<Self, String> {
        let seed = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
        let shell = Shell::new(content, Files::read(&folder), seed)?;
        Ok(Self {
            shell,
            audio,
            haptics,
            files: Files::new(folder.clone()),
            folder,
            picker: None,
            clipboard: None,
            pasted: None,
            trial: None,
            wishes_to_leave: false,
        })
    }

    pub fn offer_picker(&mut self, picker: Picker) {
        self.picker = Some(picker);
        self.shell.offer_picking();
    }

    pub fn put_on_trial(&mut self, trial: Trial) {
        if trial.tier() == Tier::Safe {
            self.shell.forbid_high_quality();
        }
        self.trial = Some(trial);
    }

    fn carry_out_effects(&mut self) {
        for effect in self.shell.take_effects() {
            match effect {
                Effect::Audio(command) => self.audio.send(command),
                Effect::Pulse(pulse) => self.haptics.pulse(pulse),
                Effect::Store { name, text } => self.files.store(name, text),
                Effect::Keep { name, bytes } => self.files.keep(name, bytes),
                Effect::Remove { name } => self.files.remove(name),
                Effect::SetAside { name } => self.files.set_aside(name),
                Effect::Copy(text) => {
                    _ = self.clipboard.as_mut().map(|clipboard| clipboard.copy(text))
                }
                Effect::Paste => {
                    self.pasted = self.clipboard.as_mut().and_then(|clipboard| clipboard.paste())
                }
                Effect::Leave => self.wishes_to_leave = true,
                Effect::Report(message) => eprintln!("{message}"),
            }
        }
        for job in self.shell.take_jobs() {
            let outside = Surroundings {
                folder: self.folder.clone(),
                written: Some(self.files.marker()),
                picker: self.picker,
            };
            std::thread::spawn(move || job(&outside));
        }
    }
}

impl Client for App {
    fn input(&mut self, now: Duration, input: Input) {
        let leaves_the_screen = input == Input::Background(true);
        self.shell.input(now, input);
        self.carry_out_effects();
        // A phone may freeze or kill the process from here on.
        if leaves_the_screen {
            self.files.wait();
            self.trial.iter().for_each(Trial::end);
        }
    }

    fn update(&mut self, now: Duration) -> Wake {
        if let Some(cause) = self.files.take_failure() {
            self.shell.input(now, Input::StoreFailed(cause));
        }
        if let Some(text) = self.pasted.take() {
            self.shell.input(now, Input::Pasted(text));
        }
        let wake = self.shell.update(now);
        self.carry_out_effects();
        wake
    }

    fn scene(&self) -> (&Frame, &Resources) {
        self.shell.scene()
    }

    fn take_wish_to_leave(&mut self) -> bool {
        std::mem::take(&mut self.wishes_to_leave)
    }

    fn may_turn(&self) -> bool {
        self.shell.may_turn()
    }

    fn presented(&mut self, _: &mut dyn Renderer, _: RenderStats) -> ControlFlow<()> {
        self.trial.iter_mut().for_each(Trial::frame_drawn);
        ControlFlow::Continue(())
    }

    fn think(&mut self) -> bool {
        self.shell.think()
    }
}
