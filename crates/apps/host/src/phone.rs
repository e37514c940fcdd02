//! Starting the game on a phone.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Once};

use audio::{Audio, Bank};
use content::Content;
use haptics::Haptics;
use scene::{RenderError, Renderer};
use winit::event_loop::EventLoop;
use winit::window::Window;

use crate::{Alternatives, App, Files, Platform, Tier, Trial, event_loop::run_on};

/// The version and, in a packaged app, the build number.
const VERSION: &str = match option_env!("QUINTET_VERSION") {
    Some(version) => version,
    None => env!("CARGO_PKG_VERSION"),
};

type Made = Result<Box<dyn Renderer>, RenderError>;

/// The backends that a phone's app has picked.
pub struct Phone {
    /// The app's own folder, for saves.
    pub folder: PathBuf,
    /// One that a developer's computer can read.
    pub exports: PathBuf,
    pub audio: fn(Bank) -> Box<dyn Audio>,
    pub haptics: Box<dyn Haptics>,
    pub renderer: fn(Arc<Window>, Tier) -> Made,
}

impl Phone {
    /// # Panics
    /// If the game cannot go on. A phone has no terminal, and a panic is what gets logged.
    pub fn run(self, event_loop: EventLoop<()>, platform: &mut dyn Platform) {
        let (content, trial) = (Content::embedded(), Trial::new(&self.folder, VERSION));
        let audio = (self.audio)(content.sounds());
        let mut files = Files::new(self.folder);
        files.exports = self.exports;
        let mut app =
            App::new(content, files, audio, self.haptics).expect("the embedded content is sound");
        app.shell.set_handheld();
        app.put_on_trial(trial.clone());
        let tier = Rc::new(Cell::new(trial.tier()));
        app.alternatives = Some(Box::new(Swaps { tier: tier.clone(), audio: self.audio }));
        let first_renderer = Once::new();
        let make_renderer = |window| {
            first_renderer.call_once(|| trial.begin());
            (self.renderer)(window, tier.get())
        };
        if let Err(error) = run_on(event_loop, &mut app, platform, &make_renderer) {
            panic!("{error}");
        }
    }
}

/// A phone has one backend of each kind. Its renderer changes tier, and its audio starts afresh.
struct Swaps {
    tier: Rc<Cell<Tier>>,
    audio: fn(Bank) -> Box<dyn Audio>,
}

impl Alternatives for Swaps {
    fn turn_to_next_renderer(&mut self) {
        self.tier.update(|tier| if tier == Tier::Full { Tier::Safe } else { Tier::Full });
    }

    fn start_next_audio(&mut self) -> (&'static str, Box<dyn Audio>) {
        ("started again", (self.audio)(Content::embedded().sounds()))
    }
}

/// Has any panic written to `folder/crash.log`, as well as to standard error.
pub fn log_panics(folder: PathBuf) {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let thread = std::thread::current();
        let report = format!(
            "Quintet {VERSION}, thread {}\n{panic}\n",
            thread.name().unwrap_or("without a name")
        );
        _ = std::fs::create_dir_all(&folder)
            .and_then(|()| std::fs::write(folder.join("crash.log"), report));
        usual(panic);
    }));
}
