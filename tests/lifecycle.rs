//! A phone's life, played through the host's own logic with real files.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use host::{App, Files, Lifecycle, Tier, Trial};
use scene::{Frame, Quality, RenderError, RenderStats, Renderer, Resources, Vec2};
use shell::{Input, Opening};
use ui::{Key, Phase, Pointer};

use crate::player::{Player, SCREENS};
use crate::sound::Recorder;

/// The frames that reached the screen: the top of their highest 2D shape, and their quality.
#[derive(Clone, Default)]
struct Glass(Rc<RefCell<Vec<(f32, Quality)>>>);

impl Renderer for Glass {
    fn describe(&self) -> String {
        "a recorder".into()
    }

    fn render(&mut self, frame: &Frame, _: &Resources) -> Result<RenderStats, RenderError> {
        let top = frame.canvas.flats().iter().map(|flat| flat.origin.y).fold(f32::MAX, f32::min);
        self.0.borrow_mut().push((top, frame.quality));
        Ok(RenderStats::default())
    }

    fn capture(&mut self, _: &Frame, _: &Resources) -> Result<Vec<u8>, RenderError> {
        Err(RenderError::NotReady)
    }

    fn finish(&mut self) -> Option<Duration> {
        None
    }
}

struct Handset<'a> {
    life: Lifecycle<'a>,
    glass: Glass,
    now: Duration,
}

impl<'a> Handset<'a> {
    fn launch(app: &'a mut App) -> Self {
        let life = Lifecycle::new(app, Duration::from_secs(1) / 60);
        let mut handset = Self { life, glass: Glass::default(), now: Duration::ZERO };
        handset.surface_ready();
        handset.life.set_screen(handset.now, SCREENS[0]);
        handset
    }

    fn surface_ready(&mut self) {
        let glass = self.glass.clone();
        self.life.surface_ready(self.now, Box::new(move || Ok(Box::new(glass.clone())))).unwrap();
    }

    fn send(&mut self, input: Input) {
        self.life.input(self.now, input);
    }

    /// Lets time pass on a 120 Hz display. Returns how many frames were drawn.
    fn run(&mut self, seconds: u32) -> usize {
        let before = self.glass.0.borrow().len();
        for _ in 0..120 * seconds {
            self.now += Duration::from_secs(1) / 120;
            if self.life.next_frame().is_some_and(|due| due <= self.now) {
                assert!(self.life.draw(self.now).unwrap().is_continue());
            }
        }
        self.glass.0.borrow().len() - before
    }

    fn last_frame(&self) -> (f32, Quality) {
        *self.glass.0.borrow().last().unwrap()
    }
}

pub fn app(folder: &Path, sound: &Recorder, level: Option<(usize, &str)>) -> App {
    let (audio, haptics) = (Box::new(sound.clone()), Box::new(haptics::NoHaptics));
    let mut app =
        App::new(content::Content::embedded(), Files::new(folder.into()), audio, haptics).unwrap();
    level
        .into_iter()
        .for_each(|(game, name)| app.shell.open(game, Opening::Named(name.into())).unwrap());
    app
}

/// What a new process would find on the disk at this instant.
fn after_a_kill(folder: &Path, title: &str) -> Player {
    let mut player = Player::with(Files::read(folder), SCREENS[0]);
    player.choose(title);
    player
}

#[test]
fn the_background_and_a_lost_surface_stop_everything_and_lose_nothing() {
    let (folder, sound) = (tempfile::tempdir().unwrap(), Recorder::default());
    let mut app = app(folder.path(), &sound, Some((1, "journey/4")));
    let mut phone = Handset::launch(&mut app);
    phone.send(Input::Key(Key::Confirm));
    phone.run(2);
    assert_eq!(phone.run(5), 5, "a countdown draws once a second");
    phone.send(Input::Key(Key::Character('4')));
    phone.send(Input::Key(Key::Confirm));
    phone.send(Input::Pointer(Pointer { id: 0, phase: Phase::Down, at: Vec2::new(800.0, 650.0) }));

    for loses_focus_first in [true, false] {
        if loses_focus_first {
            phone.send(Input::Background(true));
        }
        phone.life.surface_lost(phone.now);
        let killed = after_a_kill(folder.path(), "Picture Blocks");
        let seconds = killed.session().countdown().unwrap().seconds();
        assert_eq!(
            (killed.session().moves(), seconds),
            (1, if loses_focus_first { 84 } else { 81 })
        );
        assert_eq!(sound.0.borrow().0.last(), Some(&audio::Command::Suspended(true)));
        assert_eq!((phone.life.next_frame(), phone.run(600)), (None, 0));

        phone.surface_ready();
        assert_eq!(sound.0.borrow().0.last(), Some(&audio::Command::Suspended(false)));
        assert!(phone.run(3) >= 3);
    }
}

#[test]
fn frames_hold_60_hz_on_a_faster_display_and_stop_when_idle() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = app(folder.path(), &Recorder::default(), Some((0, "classic/1")));
    let mut phone = Handset::launch(&mut app);
    assert!((299..=302).contains(&phone.run(5)), "the lesson's hand is moving");
    phone.run(7);
    phone.life.set_screen(phone.now, SCREENS[0]);
    assert_eq!((phone.life.next_frame(), phone.run(60)), (None, 0));
}

#[test]
fn new_insets_wake_a_sleeping_game_and_move_its_controls() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = app(folder.path(), &Recorder::default(), Some((0, "classic/2")));
    let mut phone = Handset::launch(&mut app);
    phone.run(2);
    assert!(phone.last_frame().0 < 141.0);
    phone.life.set_screen(phone.now, SCREENS[2]);
    assert!(phone.run(1) == 1 && phone.last_frame().0 > 141.0);
}

#[test]
fn back_leaves_only_from_the_hub_and_the_game_then_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = app(folder.path(), &Recorder::default(), Some((0, "classic/2")));
    let mut phone = Handset::launch(&mut app);
    let press = |phone: &mut Handset, keys: &[Key]| {
        keys.iter().for_each(|&key| phone.send(Input::Key(key)));
        phone.run(1);
        phone.life.take_wish_to_leave()
    };
    // A move, Back to pause, and then Home, the card's fourth button.
    assert!(!press(&mut phone, &[Key::Character('4'), Key::Back]));
    assert!(!press(&mut phone, &[Key::Next, Key::Next, Key::Next, Key::Next, Key::Confirm]));
    assert!(press(&mut phone, &[Key::Back]));
    phone.life.surface_lost(phone.now);
    assert_eq!(after_a_kill(folder.path(), "Color Tanks").session().moves(), 1);
    phone.surface_ready();
    assert!(!press(&mut phone, &[Key::Confirm]));
    drop(phone);
    assert_eq!(app.shell.session().unwrap().moves(), 1);
}

#[test]
fn a_start_that_never_drew_falls_back_until_the_next_version() {
    let folder = tempfile::tempdir().unwrap();
    let start = |version: &str, seconds: u32, leaves: bool| {
        let (trial, mut app) =
            (Trial::new(folder.path(), version), app(folder.path(), &Recorder::default(), None));
        app.put_on_trial(trial.clone());
        trial.begin();
        let mut phone = Handset::launch(&mut app);
        let quality = (phone.run(seconds) > 0).then(|| phone.last_frame().1);
        if leaves {
            phone.life.surface_lost(phone.now);
        }
        (trial.tier(), quality)
    };
    assert_eq!(start("1", 1, false), (Tier::Full, Some(Quality::Full)));
    assert_eq!(start("1", 0, true), (Tier::Full, None), "the player leaves at once");
    assert_eq!(start("1", 0, false), (Tier::Full, None), "the driver kills this one");
    assert_eq!(
        [start("1", 1, false), start("1", 1, false)],
        [(Tier::Safe, Some(Quality::Saver)); 2]
    );
    assert_eq!(start("2", 1, false).0, Tier::Full);
}

#[test]
fn a_panic_is_written_to_the_log() {
    const FOLDER: &str = "QUINTET_TEST_CRASH_FOLDER";
    // The hook belongs to the whole process, so the panic happens in a copy of this one.
    if let Some(folder) = std::env::var_os(FOLDER) {
        host::log_panics(folder.into());
        panic!("on purpose");
    }
    let folder = tempfile::tempdir().unwrap();
    let mut copy = std::process::Command::new(std::env::current_exe().unwrap());
    copy.arg("a_panic_is_written_to_the_log").env(FOLDER, folder.path()).output().unwrap();
    let log = std::fs::read_to_string(folder.path().join("crash.log")).unwrap();
    assert!(
        log.starts_with("Quintet ") && log.contains("lifecycle.rs") && log.contains("on purpose")
    );
}
