//! The editor's real interface, driven by the names of its controls.

mod frame;
mod making;
mod saving;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use editor::{Editor, Setup};
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use render_soft::SoftRenderer;

use crate::commands::Desk;
use crate::player::{Player, SCREENS, repository};
use crate::window::eventually;

pub struct Designer {
    ui: Harness<'static, Box<dyn Editor>>,
    /// It holds `levels` and `assets`.
    desk: Rc<Desk>,
    game: &'static str,
    pack: PathBuf,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

/// Each file in a folder, by name.
fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let read = |entry: std::fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap())
    };
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(read).collect()
}

fn write_files(folder: &Path, files: &BTreeMap<String, Vec<u8>>) {
    _ = std::fs::remove_dir_all(folder);
    std::fs::create_dir_all(folder).unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
}

/// A desk with a copy of the shipped pack that holds `path`, such as `classic` or `story/Chapter_1.sok`.
fn desk_with(game: &str, path: &str) -> Rc<Desk> {
    let (desk, pack) = (Desk::new(), format!("levels/{game}/{}", path.split('/').next().unwrap()));
    write_files(&desk.0.path().join(&pack), &files_in(&repository().join(&pack)));
    Rc::new(desk)
}

impl Designer {
    /// `path` is inside the game's folder of levels. With none, packs are offered.
    fn at(desk: &Rc<Desk>, game: &'static str, path: Option<&str>) -> Self {
        let (root, exports) = (desk.0.path().to_owned(), desk.0.path().to_owned());
        let inside = |path: &str| root.join("levels").join(game).join(path);
        let setup = Setup {
            path: path.map(inside),
            root: root.clone(),
            renderer: Rc::new(|| Ok(Box::new(SoftRenderer::offscreen()?))),
            audio: Box::new(audio::Silent),
            ask_where: Box::new(move |name| Some(exports.join(name))),
        };
        let show = |ui: &mut egui::Ui, editor: &mut Box<dyn Editor>| editor.show(ui);
        let ui = Harness::builder()
            .with_size([1300.0, 1000.0])
            .build_ui_state(show, editor::open(game, setup).unwrap());
        let pack = inside(path.unwrap_or("").split('/').next().unwrap());
        let mut designer = Self { ui, desk: desk.clone(), game, pack };
        designer.ui.run_steps(2);
        designer
    }

    fn shipped(game: &'static str, path: &str) -> Self {
        Self::at(&desk_with(game, path), game, Some(path))
    }

    /// With a blank level, in a pack that is not on disk yet.
    fn beginning(game: &'static str) -> Self {
        let mut designer = Self::at(&Rc::new(Desk::new()), game, Some("mine"));
        designer.click(&["Add"]);
        designer
    }

    fn click(&mut self, labels: &[&str]) {
        for label in labels {
            self.ui.get_all_by_label(label).last().unwrap().click();
            self.ui.run_steps(3);
        }
    }

    fn center(&self, label: &str) -> Pos2 {
        self.ui.get_by_label(label).rect().center()
    }

    fn stroke(&mut self, button: PointerButton, points: &[Pos2]) {
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = points.iter().map(|&pos| Event::PointerMoved(pos));
        let mut events: Vec<_> = moves.chain([press(points[points.len() - 1], false)]).collect();
        events.insert(1, press(points[0], true));
        events.into_iter().for_each(|event| self.ui.event(event));
        self.ui.run_steps(3);
    }

    fn drag(&mut self, from: &str, to: &str) {
        self.stroke(PointerButton::Primary, &[self.center(from), self.center(to)]);
    }

    fn type_in(&mut self, label: &str, text: &str) {
        self.click(&[label]);
        self.ui.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.ui.event(Event::Text(text.into()));
        self.ui.key_press(Key::Tab);
        self.ui.key_press(Key::Escape);
        self.ui.run_steps(3);
    }

    fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        let path = self.desk.0.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        self.ui.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.ui.run_steps(3);
    }

    fn sees(&self, text: &str) -> bool {
        self.ui.query_all_by_label_contains(text).next().is_some()
    }

    fn can(&self, label: &str) -> bool {
        !self.ui.get_by_label(label).accesskit_node().is_disabled()
    }

    fn wait_for(&mut self, text: &str) {
        eventually(text, || {
            self.ui.step();
            self.sees(text).then_some(())
        });
    }

    fn save(&mut self) {
        self.click(&["Save All"]);
        let said = self
            .ui
            .query_all_by_label_contains("aved")
            .map(|node| node.value())
            .collect::<Vec<_>>();
        assert!(self.sees("Saved.") && !self.sees("Unsaved"), "{said:?}");
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        files_in(&self.pack)
    }

    fn saved(&self, number: usize) -> serde_json::Value {
        serde_json::from_slice(&self.files()[&format!("Level_{number}.json")]).unwrap()
    }

    /// The game, with no rebuild, at a level of the designer's.
    fn player(&self, level: &str) -> Player {
        let mut player = Player::of(
            content::Content::overridden(self.desk.0.path()).unwrap(),
            Default::default(),
            SCREENS[0],
        );
        player.open(self.game, level);
        player
    }
}
