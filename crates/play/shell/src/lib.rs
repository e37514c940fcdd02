//! Hub, level select, HUD, menus and the list of games.
//!
//! The [`Shell`] is a function from input and time to a frame, effects and a wake time. It owns no
//! window, clock or device, so tests, captures and benchmarks drive the code that players run.

mod actions;
mod additions;
mod celebration;
mod developer;
mod dialogs;
mod games;
mod input;
mod library;
mod notice;
mod opening;
mod pages;
mod play;
mod profiler;
mod progress;
mod rehearsal;
mod session;
mod settings;
mod store;
mod transition;

use std::time::Duration;

pub use actions::Action;
use additions::Importing;
use audio::Command;
use content::Content;
use developer::Developer;
use dialogs::{Dialogs, Ornaments};
pub use games::{GAMES, Game, game_named};
pub use input::Input;
use library::Library;
use notice::Notice;
pub use opening::Opening;
use play::Playing;
pub use rehearsal::Rehearsal;
use scene::ease::{self, Seconds};
use scene::glam::Affine2;
use scene::{Frame, Quality, Resources, Vec2};
pub use session::Session;
use settings::Settings;
use spans::Span;
use stage::{About, Effect, Job, Stage, draw_progress_ring};
use store::Store;
pub use store::{OWN_SUFFIX, Stored, is_progress_of, progress_files, reconciled, stored_files};
use transition::Transition;
use ui::{Scroll, Widget, Widgets};

/// Idle animation stops after this long untouched, so that a forgotten phone can sleep.
const IDLE_SECONDS: f32 = 10.0;
/// A file dialog can stay open for minutes, so it is not waited for frame by frame.
const IMPORT_POLL_SECONDS: Seconds = 0.1;

/// When the shell next needs to draw, if no input comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wake {
    Idle,
    At(Duration),
    NextFrame,
}

/// Games are numbered by their place in [`GAMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Hub,
    Levels { game: usize, pack: usize },
    Play { game: usize },
}

impl Page {
    pub fn game(self) -> Option<usize> {
        match self {
            Self::Hub => None,
            Self::Levels { game, .. } | Self::Play { game } => Some(game),
        }
    }

    fn music(self) -> &'static str {
        self.game().map_or(About::PLAIN.music, |game| GAMES[game].about().music)
    }
}

pub struct Shell {
    stage: Stage,
    frame: Frame,
    store: Store,
    settings: Settings,
    libraries: Vec<Library>,
    /// Each game's level in progress, once it has been opened.
    playing: Vec<Option<Playing>>,
    page: Page,
    page_shown_at: Seconds,
    dialogs: Dialogs,
    ornaments: Ornaments,
    transition: Transition,
    notice: Notice,
    widgets: Widgets<Action>,
    scroll: Scroll,
    clock: Duration,
    touched_at: Seconds,
    in_background: bool,
    /// When it last came back from the background.
    returned_at: Seconds,
    /// Whether the host can have the player choose a file.
    can_pick: bool,
    importing: Vec<Importing>,
    /// The best that this device is trusted with.
    best_quality: Quality,
    developer: Option<Developer>,
}

impl Shell {
    /// Starts at the hub, at time zero. `seed` shuffles the order of endless packs.
    pub fn new(content: Content, stored: Stored, seed: u64) -> Result<Self, String> {
        let mut stage = Stage::new(content)?;
        let mut store = Store::new(stored);
        let settings: Settings = store.load_json(settings::FILE, &mut stage);
        settings.apply(&mut stage);
        stage.effects.push(Effect::Audio(Command::Music(Page::Hub.music())));
        let libraries =
            GAMES.iter().map(|&game| Library::new(game, &mut stage, &mut store, seed)).collect();
        let mut widgets = Widgets::default();
        widgets.set_focus(Some(Action::Resume(0)));
        Ok(Self {
            ornaments: Ornaments::new(&mut stage.resources),
            stage,
            frame: Frame::default(),
            store,
            settings,
            libraries,
            playing: GAMES.iter().map(|_| None).collect(),
            page: Page::Hub,
            page_shown_at: 0.0,
            dialogs: Dialogs::default(),
            transition: Transition::default(),
            notice: Notice::default(),
            widgets,
            scroll: Scroll::default(),
            clock: Duration::ZERO,
            touched_at: 0.0,
            in_background: false,
            returned_at: ease::LONG_AGO,
            can_pick: false,
            importing: Vec::new(),
            best_quality: Quality::Full,
            developer: None,
        })
    }

    /// Brings everything up to `now`, and fills the frame.
    pub fn update(&mut self, now: Duration) -> Wake {
        self.advance(now);
        self.draw();
        self.wake()
    }

    /// What to render, as of the last [`Shell::update`].
    pub fn scene(&self) -> (&Frame, &Resources) {
        (&self.frame, &self.stage.resources)
    }

    pub fn take_effects(&mut self) -> impl Iterator<Item = Effect> {
        self.stage.effects.drain()
    }

    /// Slow work, to be run away from the frame. The shell looks for the results by itself.
    pub fn take_jobs(&mut self) -> impl Iterator<Item = Job> {
        self.stage.jobs.drain(..)
    }

    /// Tells a new audio backend what should be sounding.
    pub fn restate_sound(&mut self) {
        self.settings.apply(&mut self.stage);
        for command in [Command::Music(self.page.music()), Command::Suspended(self.in_background)] {
            self.stage.effects.push(Effect::Audio(command));
        }
    }

    /// Shows the player a line of text for a while.
    pub fn announce(&mut self, text: String) {
        self.notice.show(text, self.now());
    }

    /// For a host that serves [`stage::Source::Picker`].
    pub fn offer_picking(&mut self) {
        self.can_pick = true;
    }

    pub fn set_handheld(&mut self) {
        self.stage.handheld = true;
    }

    /// Whether what is on screen suits a phone that is turned on its side.
    pub fn may_turn(&self) -> bool {
        self.page.game().is_some_and(|game| GAMES[game].about().turns)
    }

    /// One short step of background work. Call it between frames for as long as it returns true
    /// and there is time to spare.
    pub fn think(&mut self) -> bool {
        let _span = Span::Search.enter();
        self.current_mut().is_some_and(|playing| playing.session.think())
    }

    /// For a device that is slow, or whose driver has failed. It holds whatever the settings say.
    pub fn limit_quality(&mut self, best: Quality) {
        self.best_quality = best;
    }

    pub fn page(&self) -> Page {
        self.page
    }

    /// The controls that can be used just now.
    pub fn widgets(&self) -> &[Widget<Action>] {
        self.widgets.all()
    }

    /// The control that the keyboard is on.
    pub fn focus(&self) -> Option<Action> {
        self.widgets.focused().map(|widget| widget.action)
    }

    /// The message that the player is being shown, if any.
    pub fn notice(&self) -> Option<&str> {
        self.notice.text(self.now())
    }

    /// The level on screen.
    pub fn session(&self) -> Option<&dyn Session> {
        self.current().map(|playing| &*playing.session)
    }

    /// The text of its save, as of now.
    pub fn session_save(&mut self) -> Option<String> {
        self.current_mut().map(|playing| playing.session.save())
    }

    fn now(&self) -> Seconds {
        self.clock.as_secs_f64()
    }

    fn advance(&mut self, now: Duration) {
        let passed = now.saturating_sub(self.clock);
        self.clock += passed;
        self.advance_play(passed);
        if let Some(action) = self.dialogs.take_due(self.now()) {
            self.carry_out(action);
        }
        if let Some(action) = self.transition.take_due(self.now()) {
            self.arrive(action);
        }
        self.finish_imports();
        if let Some(message) = self.store.take_message() {
            self.notice.show(message, self.now());
        }
    }

    fn draw(&mut self) {
        let _span = Span::Batching.enter();
        let (now, screen) = (self.now(), self.stage.screen);
        self.stage.liveliness = self.liveliness();
        self.frame.clear();
        (self.frame.size, self.frame.quality) =
            (screen.size, self.settings.quality().min(self.best_quality));
        self.stage.begin(&mut self.frame.canvas);
        self.widgets.begin(now);
        self.draw_board();

        self.frame.canvas.transform = Affine2::from_scale(Vec2::splat(screen.unit()));
        match self.page {
            Page::Hub => self.draw_hub(),
            Page::Levels { game, pack } => self.draw_levels(game, pack),
            Page::Play { game } => self.draw_hud(game),
        }
        self.draw_dialog();
        self.draw_developer_marks();
        self.notice.draw(&mut self.stage.painter(&mut self.frame.canvas), screen.column(), now);
        let loading = self.session().and_then(Session::loading);
        if loading.is_some() {
            self.transition.hold(now);
        }
        self.transition.draw(&mut self.frame, screen.whole(), now);
        let importing = self
            .importing
            .first()
            .map(|importing| importing.task.share_done())
            .filter(|&share| share > 0.0);
        if let Some(share) = loading.or(importing) {
            draw_progress_ring(
                &mut self.stage.painter(&mut self.frame.canvas),
                screen.column().center(),
                share,
            );
        }
    }

    /// How strongly idle animation plays: 1 after a touch, easing to exactly 0 when it is due to stop.
    fn liveliness(&self) -> f32 {
        let fading =
            ease::progress(self.now(), self.touched_at + f64::from(IDLE_SECONDS - 1.0), 1.0);
        if self.stage.comfort.reduced_motion { 0.0 } else { 1.0 - fading }
    }

    fn wake(&self) -> Wake {
        let now = self.now();
        let page_moves = match self.page {
            Page::Hub => self.hub_is_moving(),
            Page::Levels { .. } => self.scroll.is_moving(now) || self.stage.is_loading_thumbnails(),
            Page::Play { .. } => self.play_is_moving(),
        };
        let moves = page_moves
            || self.widgets.is_moving(now)
            || self.dialogs.is_moving(now)
            || self.transition.is_moving(now)
            || self.notice.is_moving(now);
        let reading =
            self.session().filter(|_| !self.play_is_paused()).and_then(Session::next_reading);
        let import = self.importing.first().map(|_| now + IMPORT_POLL_SECONDS);
        let deadlines =
            [self.notice.leaves_at(now), self.dialogs.due_at(), import].into_iter().flatten();
        match deadlines
            .map(Duration::from_secs_f64)
            .chain(reading.map(|time| self.clock + time))
            .min()
        {
            _ if moves => Wake::NextFrame,
            Some(at) => Wake::At(at),
            None => Wake::Idle,
        }
    }
}
