//! `quintet edit`: one window for making the levels of any game.
//!
//! The frame is written once: the list, undo, saving, the canvas, the solver's report, the plot and the
//! generator. A game adds only a `Workshop`, which is its tools.

mod analysis;
mod assets;
mod background;
mod board;
mod canvas;
mod disk;
mod frame;
mod games;
mod generator;
mod pack;
mod places;
mod widgets;
mod workshop;

use std::path::PathBuf;
use std::rc::Rc;

pub use disk::Step;
pub use games::{open, schemas};
use scene::{RenderError, Renderer, UVec2};

pub type MakeRenderer = Rc<dyn Fn() -> Result<Box<dyn Renderer>, RenderError>>;

/// Asks where to write a file, given a name for it.
pub type AskWhere = Box<dyn Fn(&str) -> Option<PathBuf>>;

/// What the editor is given.
pub struct Setup {
    /// A pack's folder, a level or a collection. With none, the shipped packs are offered.
    pub path: Option<PathBuf>,
    /// The folder that holds `levels` and `assets`, unless `path` is inside another such.
    pub root: PathBuf,
    /// Draws off screen.
    pub renderer: MakeRenderer,
    pub audio: Box<dyn audio::Audio>,
    pub ask_where: AskWhere,
}

/// An editor with its game's types erased.
pub trait Editor {
    fn show(&mut self, ui: &mut egui::Ui);

    /// The canvas as the game drew it, with no marks: its size, and RGBA.
    fn canvas(&self) -> (UVec2, &[u8]);

    /// What Save All would do, in order.
    fn steps_to_save(&self) -> Result<Vec<Step>, String>;
}

struct Window(Box<dyn Editor>);

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }
}

/// Runs until the window is closed.
pub fn run(editor: Box<dyn Editor>, title: &str) -> Result<(), String> {
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size([1400.0, 860.0])
        .with_min_inner_size([1080.0, 560.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native(title, options, Box::new(|_| Ok(Box::new(Window(editor)))))
        .map_err(|error| format!("cannot open a window: {error}"))
}

/// The system's dialog, for [`Setup::ask_where`].
pub fn save_dialog(name: &str) -> Option<PathBuf> {
    rfd::FileDialog::new().set_file_name(name).save_file()
}
