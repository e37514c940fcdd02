//! The shell, with its effects carried out.

use std::ops::ControlFlow;
use std::time::Duration;

use audio::Audio;
use content::Content;
use haptics::Haptics;
use scene::{Frame, Material, Quality, RenderStats, Renderer, Resources};
use shell::{Input, Shell, Wake};
use stage::{Backend, Effect};
use web_time::{Instant, SystemTime};

use crate::{Change, Client, Clipboard, Governor, Surroundings, Tier, Trial, memory_mb};

/// The backends of an app that has several.
pub trait Alternatives {
    /// The next renderer to be made will be of another kind.
    fn turn_to_next_renderer(&mut self);

    /// With its name.
    fn start_next_audio(&mut self) -> (&'static str, Box<dyn Audio>);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Swap {
    Wanted,
    Made,
}

pub struct App {
    pub shell: Shell,
    pub clipboard: Option<Box<dyn Clipboard>>,
    pub alternatives: Option<Box<dyn Alternatives>>,
    audio: Box<dyn Audio>,
    haptics: Box<dyn Haptics>,
    surroundings: Box<dyn Surroundings>,
    /// The clipboard's text, until the shell has been given it.
    pasted: Option<String>,
    trial: Option<Trial>,
    renderer_swap: Option<Swap>,
    wishes_to_leave: bool,
    frame_began: Instant,
    governor: Governor,
    /// When the last frame was, if it asked for this one at once.
    animating_since: Option<Duration>,
}

impl App {
    /// At the hub.
    pub fn new(
        content: Content,
        mut surroundings: impl Surroundings + 'static,
        audio: Box<dyn Audio>,
        haptics: Box<dyn Haptics>,
    ) -> Result<Self, String> {
        let seed = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
        let mut shell = Shell::new(content, surroundings.stored(), seed)?;
        if surroundings.can_pick() {
            shell.offer_picking();
        }
        shell.offer_developer_panel();
        Ok(Self {
            shell,
            frame_began: Instant::now(),
            governor: Governor::default(),
            animating_since: None,
            clipboard: None,
            alternatives: None,
            audio,
            haptics,
            surroundings: Box::new(surroundings),
            pasted: None,
            trial: None,
            renderer_swap: None,
            wishes_to_leave: false,
        })
    }

    pub fn put_on_trial(&mut self, trial: Trial) {
        if trial.tier() == Tier::Safe {
            self.shell.limit_quality(Quality::Saver);
        }
        self.trial = Some(trial);
    }

    fn carry_out_effects(&mut self) {
        let (mut swap, mut exported) = (None, None);
        for effect in self.shell.take_effects() {
            match effect {
                Effect::Audio(command) => self.audio.send(command),
                Effect::Pulse(pulse) => self.haptics.pulse(pulse),
                Effect::Store { name, text } => self.surroundings.change(Change::Store(name, text)),
                Effect::Keep { name, bytes } => self.surroundings.change(Change::Keep(name, bytes)),
                Effect::Remove { name } => self.surroundings.change(Change::Remove(name)),
                Effect::SetAside { name } => self.surroundings.change(Change::SetAside(name)),
                Effect::Copy(text) => {
                    _ = self.clipboard.as_mut().map(|clipboard| clipboard.copy(text))
                }
                Effect::Paste => {
                    self.pasted = self.clipboard.as_mut().and_then(|clipboard| clipboard.paste())
                }
                Effect::Export { name, text } => {
                    exported = Some(self.surroundings.export(name, &text))
                }
                Effect::Leave => self.wishes_to_leave = true,
                Effect::Swap(backend) => swap = Some(backend),
                Effect::Report(message) => self.surroundings.report(&message),
            }
        }
        self.shell.take_jobs().for_each(|job| self.surroundings.run(job));
        exported.into_iter().for_each(|news| self.shell.announce(news));
        if let Some(backend) = swap {
            self.swap(backend);
        }
    }

    fn govern(&mut self, now: Duration, wake: Wake) {
        let last =
            std::mem::replace(&mut self.animating_since, (wake == Wake::NextFrame).then_some(now));
        let frame = self.shell.scene().0;
        let has_casters = frame.world.batches().any(|batch| batch.material == Material::Lit);
        let may_change =
            has_casters && (frame.quality == Quality::Full || self.governor.is_trying());
        if let Some(best) =
            last.filter(|_| may_change).and_then(|last| self.governor.note(now - last))
        {
            self.shell.limit_quality(best);
        }
    }

    fn swap(&mut self, backend: Backend) {
        let Some(alternatives) = &mut self.alternatives else {
            return self.shell.announce("There is no other here.".into());
        };
        if backend == Backend::Renderer {
            alternatives.turn_to_next_renderer();
            return self.renderer_swap = Some(Swap::Wanted);
        }
        let name;
        (name, self.audio) = alternatives.start_next_audio();
        self.shell.announce(format!("Audio: {name}"));
        self.shell.restate_sound();
        self.carry_out_effects();
    }
}

impl Client for App {
    fn input(&mut self, now: Duration, input: Input) {
        let leaves_the_screen = input == Input::Background(true);
        self.shell.input(now, input);
        self.carry_out_effects();
        // A phone may freeze or kill the process from here on.
        if leaves_the_screen {
            self.surroundings.wait();
            self.trial.iter().for_each(Trial::end);
        }
    }

    fn update(&mut self, now: Duration) -> Wake {
        self.frame_began = Instant::now();
        if let Some(cause) = self.surroundings.take_failure() {
            self.shell.input(now, Input::StoreFailed(cause));
        }
        if let Some(text) = self.pasted.take() {
            self.shell.input(now, Input::Pasted(text));
        }
        let wake = self.shell.update(now);
        self.govern(now, wake);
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

    fn take_wish_for_new_renderer(&mut self) -> bool {
        let is_wanted = self.renderer_swap == Some(Swap::Wanted);
        self.renderer_swap = self.renderer_swap.map(|_| Swap::Made);
        is_wanted
    }

    fn presented(&mut self, renderer: &mut dyn Renderer, stats: RenderStats) -> ControlFlow<()> {
        self.shell.note_frame(self.frame_began, stats, || memory_mb("VmRSS:"));
        if self.renderer_swap.take_if(|swap| *swap == Swap::Made).is_some() {
            self.shell.announce(format!("Renderer: {}", renderer.describe()));
        }
        self.trial.iter_mut().for_each(Trial::frame_drawn);
        ControlFlow::Continue(())
    }

    fn think(&mut self) -> bool {
        self.shell.think()
    }
}
