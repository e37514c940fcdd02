//! The editor's window, for any game.

mod bench;
mod chooser;
mod list;
mod plot;
mod report;
mod toolbar;

use std::path::{Path, PathBuf};

use egui::{Panel, Ui};
use puzzle::Rules;
use scene::UVec2;
use toolbar::Question;

use crate::analysis::Analyst;
use crate::assets::Assets;
use crate::board::Pen;
use crate::canvas::Canvas;
use crate::disk::{Disk, Step};
use crate::generator::Generator;
use crate::pack::{Entry, Pack};
use crate::places::{self, Offer};
use crate::workshop::{LayoutOf, Workshop};
use crate::{Editor, Setup};

/// The pack that is being edited.
struct Open<W: Workshop> {
    path: PathBuf,
    disk: Disk<W>,
    pack: Pack<W::Rules>,
}

/// A line of the solver's that is being stepped through.
#[derive(Clone, PartialEq)]
struct Stepping {
    /// The [`Entry::print`] of the level that it is a line of.
    print: String,
    is_winning: bool,
    moves: usize,
}

pub struct Frame<W: Workshop> {
    setup: Setup,
    assets: Assets,
    canvas: Canvas,
    /// With none, packs are offered.
    open: Option<Open<W>>,
    offers: Vec<Offer>,
    new_pack: String,
    workshop: W,
    analyst: Analyst<W::Rules>,
    generator: Generator<W>,
    pen: Pen,
    /// The place of the level that the tools were last given.
    on_bench: usize,
    /// The layout from before this drag of a side, so that overshooting cuts nothing off.
    unresized: Option<LayoutOf<W>>,
    stepping: Option<Stepping>,
    /// The print of the level that is being played.
    played: String,
    shows_plot: bool,
    question: Option<Question>,
    message: Option<Result<String, String>>,
    may_close: bool,
}

impl<W: Workshop> Frame<W> {
    const GAME: &'static str = W::Rules::GAME;

    pub fn new(setup: Setup) -> Result<Self, String> {
        let own_root = setup.path.as_deref().and_then(|path| places::root_of(path, Self::GAME));
        let assets = Assets::open(own_root.map_or(setup.root.clone(), |(root, _)| root))?;
        let mut frame = Self {
            canvas: Self::canvas_for(&assets, &setup)?,
            setup,
            assets,
            open: None,
            offers: Vec::new(),
            new_pack: String::new(),
            workshop: W::default(),
            analyst: Analyst::default(),
            generator: Generator::default(),
            pen: Pen::default(),
            on_bench: 0,
            unresized: None,
            stepping: None,
            played: String::new(),
            shows_plot: false,
            question: None,
            message: None,
            may_close: false,
        };
        match frame.setup.path.take() {
            Some(path) => frame.open_path(&path)?,
            None => frame.offer_packs(),
        }
        Ok(frame)
    }

    fn canvas_for(assets: &Assets, setup: &Setup) -> Result<Canvas, String> {
        Canvas::new(shell::game_named(Self::GAME).expect("it is a game"), assets, &setup.renderer)
    }

    fn levels_folder(&self) -> PathBuf {
        self.assets.root.join("levels").join(Self::GAME)
    }

    fn offer_packs(&mut self) {
        (self.open, self.generator) = (None, Generator::default());
        self.offers = places::offers(&self.levels_folder(), Self::GAME, W::Rules::COLLECTIONS);
    }

    /// A numbered level is opened with the rest of its pack. A folder of collections offers them.
    fn open_path(&mut self, path: &Path) -> Result<(), String> {
        let packs = if path.is_dir() {
            places::packs_in(path, W::Rules::COLLECTIONS)
        } else {
            vec![path.into()]
        };
        if packs[0] != path {
            self.offers = packs.into_iter().map(Offer::OnDisk).collect();
            return Ok(());
        }
        let folder =
            std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.to_owned()));
        let folder = folder.filter(|_| path.is_file() && content::level_number(path).is_some());
        let among = folder.and_then(|folder| {
            let disk = Disk::open(&folder).ok()?;
            Some((disk.place_of(path)?, disk, folder))
        });
        let (selected, disk, path) =
            among.map_or_else(|| Disk::open(path).map(|disk| (0, disk, path.to_owned())), Ok)?;
        self.workshop.put_down();
        self.open = Some(Open { pack: Pack::new(disk.levels(), selected), disk, path });
        Ok(())
    }

    fn report(&mut self, result: Result<(), String>) {
        self.message = result.err().map(Err).or(self.message.take());
    }

    /// Keeps everything that follows the selected level in step with it.
    fn follow(&mut self, ui: &Ui) {
        if self.canvas.revision != self.assets.revision {
            let made =
                Self::canvas_for(&self.assets, &self.setup).map(|canvas| self.canvas = canvas);
            self.canvas.revision = self.assets.revision;
            self.report(made);
        }
        let Some(Open { pack, .. }) = &mut self.open else { return };
        let is_typing = ui.ctx().text_edit_focused();
        let begins_gesture = |event: &egui::Event| match event {
            egui::Event::PointerButton { pressed, .. } => *pressed,
            egui::Event::Key { pressed, key, .. } => {
                *pressed && (!is_typing || *key == egui::Key::Tab)
            }
            egui::Event::Paste(_) => !is_typing,
            _ => false,
        };
        if ui.input(|input| {
            input.events.iter().any(begins_gesture) || !input.raw.dropped_files.is_empty()
        }) {
            pack.end_gesture();
            self.unresized = None;
        }
        // A question is about the levels as they are, so a batch waits for its answer.
        let made = if self.question.is_none() {
            self.generator.show(ui.ctx(), pack.entries().len())
        } else {
            Vec::new()
        };
        if !made.is_empty() {
            self.message = Some(Ok(format!("Levels appended: {}", made.len())));
            pack.end_gesture();
            pack.change(|entries, _| {
                let first = entries.len();
                entries.extend(made.into_iter().map(Entry::new));
                first
            });
            pack.end_gesture();
        }
        if std::mem::replace(&mut self.on_bench, pack.selected()) != pack.selected() {
            self.workshop.put_down();
        }
        let current = pack.current();
        let is_current =
            |print: &String| current.as_ref().is_some_and(|entry| entry.print == *print);
        self.stepping.take_if(|stepping| !is_current(&stepping.print));
        if !is_current(&self.played) {
            self.canvas.stop();
        }
        self.analyst.follow(
            ui.ctx(),
            current.as_slice(),
            if self.shows_plot { pack.entries() } else { &[] },
        );
    }
}

impl<W: Workshop> Editor for Frame<W> {
    fn show(&mut self, ui: &mut Ui) {
        ui.ctx().set_theme(egui::Theme::Dark);
        ui.ctx().all_styles_mut(|style| {
            style.spacing.button_padding = egui::vec2(8.0, 3.0);
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(200);
        });
        ui.set_style(ui.ctx().global_style());
        self.follow(ui);
        self.ask(ui);
        Panel::bottom("status").show(ui, |ui| self.status(ui));
        if self.open.is_none() {
            egui::CentralPanel::default().show(ui, |ui| self.chooser(ui));
            return;
        }
        let before = self.open.as_ref().and_then(|open| open.pack.current());
        Panel::top("toolbar").show(ui, |ui| self.toolbar(ui));
        if self.shows_plot {
            Panel::bottom("plot").exact_size(150.0).resizable(false).show(ui, |ui| self.plot(ui));
        }
        Panel::left("levels").exact_size(220.0).resizable(false).show(ui, |ui| self.list(ui));
        Panel::right("report").exact_size(260.0).resizable(false).show(ui, |ui| self.verdict(ui));
        Panel::right("tools").exact_size(420.0).resizable(false).show(ui, |ui| self.tools(ui));
        egui::CentralPanel::default().show(ui, |ui| self.stage(ui));
        // The panels that came first have yet to see what the later ones changed.
        let after = self.open.as_ref().and_then(|open| open.pack.current());
        if before.as_ref().map(std::sync::Arc::as_ptr) != after.as_ref().map(std::sync::Arc::as_ptr)
        {
            ui.ctx().request_repaint();
        }
    }

    fn canvas(&self) -> (UVec2, &[u8]) {
        (self.canvas.size, &self.canvas.pixels)
    }

    fn steps_to_save(&self) -> Result<Vec<Step>, String> {
        let Some(Open { disk, pack, .. }) = &self.open else { return Ok(Vec::new()) };
        let levels: Vec<_> = pack.entries().iter().map(|entry| &entry.level).collect();
        disk.steps_to_save(&levels, &|level| self.analyst.finished(level, W::KEEPS_FOUND_LINES))
    }
}
