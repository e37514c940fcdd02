//! What every game's view stands on: the [`View`] trait, assets, effects and shared looks.

mod effects;
mod imports;
mod jobs;
mod lens;
mod pictures;
mod pool;
mod screen;
pub mod sheet;
mod sparks;
pub mod symbols;
mod view;

use content::Content;
pub use effects::{Backend, Effect, Effects};
pub use imports::{Imported, Imports};
pub use jobs::{Job, Progress, Source, Supply, Task, draw_progress_ring};
pub use lens::Lens;
use pictures::Pictures;
pub use pictures::{Photo, Picture, photo_texture};
pub use pool::{Pool, PoolUse};
use scene::{Canvas, Resources, Texture};
pub use screen::Screen;
pub use sparks::{Burst, Sparks};
use ui::{Painter, Text};
pub use view::{About, Change, Context, Control, Fade, GameInput, Gesture, Loss, Tool, View, Wish};

/// Whether this build was made with `--profile`: optimised, with the developer panel and the overlay.
pub const PROFILING: bool = option_env!("QUINTET_PROFILE").is_some();
/// Whether this build has the developer panel and its cheats. All of them stand behind this, so any
/// other build holds none.
pub const DEVELOPER: bool = cfg!(debug_assertions) || PROFILING;

const FONT: &str = "assets/fonts/fredoka-bold.ttf";

/// The settings that change how a game is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Comfort {
    /// Each colour also carries its own symbol.
    pub symbols: bool,
    /// No shaking, confetti, flying debris or idle motion.
    pub reduced_motion: bool,
    /// Marks what can no longer be saved, in a game that can tell.
    pub warnings: bool,
}

/// What the shell and the games share while they run.
pub struct Stage {
    pub content: Content,
    pub resources: Resources,
    pub effects: Effects,
    pub comfort: Comfort,
    /// How strongly idle animation plays, from 0 to 1. It dies away when nothing is touched.
    pub liveliness: f32,
    pub screen: Screen,
    /// Those that the host has yet to take.
    pub jobs: Vec<Job>,
    /// See [`Imported::decoded`].
    pub decoded: Option<(Photo, Texture)>,
    /// Whether the screen is a phone's, whose controls must keep their size when it is turned.
    pub handheld: bool,
    text: Text,
    pictures: Pictures,
}

impl Stage {
    pub fn new(content: Content) -> Result<Self, String> {
        let mut resources = Resources::default();
        let font = content.get(FONT).expect("the font is embedded");
        let text = Text::new(font.bytes.to_vec(), &mut resources)
            .map_err(|_| format!("{}: this is not a TrueType or OpenType font", font.origin))?;
        Ok(Self {
            content,
            resources,
            effects: Effects::default(),
            comfort: Comfort::default(),
            liveliness: 0.0,
            screen: Screen::default(),
            text,
            jobs: Vec::new(),
            decoded: None,
            handheld: false,
            pictures: Pictures::default(),
        })
    }

    /// Call before drawing each frame.
    pub fn begin(&mut self, canvas: &mut Canvas) {
        self.collect_thumbnails();
        self.text.begin(canvas, &mut self.resources);
    }

    pub fn painter<'a>(&'a mut self, canvas: &'a mut Canvas) -> Painter<'a> {
        Painter { canvas, resources: &mut self.resources, lettering: &mut self.text }
    }

    /// Has the host find a file, and do `work` with it away from the frame.
    pub fn start<T: Send + 'static>(
        &mut self,
        source: Source,
        work: impl FnOnce(Supply, &Progress) -> T + Send + 'static,
    ) -> Task<T> {
        let (task, job) = Task::of(source, work);
        self.jobs.push(job);
        task
    }
}
