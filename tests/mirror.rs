//! Playing a real app by way of a twin with no window, which says where things are drawn.

use scene::Vec2;
use serde_json::{Value, json};
use shell::GAMES;
use stage::Gesture;
use ui::Phase;

use crate::player::{Player, line};
use crate::window::eventually;

/// A window or a page.
pub trait Remote {
    /// Presses at the first pixel, goes through the others, and lets go.
    fn stroke(&self, pixels: &[Vec2]);

    /// Returns once frames have stopped coming.
    fn wait_for_rest(&self);

    /// The text of a stored file.
    fn stored(&self, name: &str) -> Option<String>;
}

pub struct Mirror<'a> {
    pub twin: Player,
    pub remote: &'a dyn Remote,
}

impl Mirror<'_> {
    fn stroke(&mut self, pixels: &[Vec2]) {
        self.twin.touch(Phase::Down, pixels[0]);
        pixels[1..].iter().for_each(|&at| self.twin.touch(Phase::Move, at));
        self.twin.touch(Phase::Up, pixels[pixels.len() - 1]);
        self.twin.settle();
        self.remote.stroke(pixels);
        self.remote.wait_for_rest();
    }

    pub fn choose(&mut self, label: &str) {
        let widgets = self.twin.shell.widgets();
        let labels = || widgets.iter().map(|widget| widget.label).collect::<Vec<_>>();
        let widget = widgets.iter().find(|widget| widget.label == *label);
        self.stroke(&[widget
            .unwrap_or_else(|| panic!("no {label} in {:?}", labels()))
            .rect
            .center()]);
    }

    fn make(&mut self, written: &str) {
        let Gesture { from, to } = self.twin.session().locate(written).unwrap();
        // A swipe goes on stepping while it is held, which a slow frame would do. So a step is a tap on
        // the next cell, and a push is one on the box and one beyond it.
        match written {
            "l" | "u" | "r" | "d" => self.stroke(&[to]),
            "L" | "U" | "R" | "D" => {
                [to, 2.0 * to - from].into_iter().for_each(|at| self.stroke(&[at]))
            }
            _ if from == to => self.stroke(&[from]),
            _ => self.stroke(&[from, from.midpoint(to), to]),
        }
    }

    /// Idle animation would otherwise go on for ten seconds after each move.
    pub fn reduce_motion(&mut self) {
        ["Settings", "Reduced motion", "Done"].into_iter().for_each(|label| self.choose(label));
    }

    /// From the hub of a new player, and back to it.
    pub fn win_first_level(&mut self, game: usize) {
        self.choose(GAMES[game].about().title);
        let name = GAMES[game].name();
        let moves = match name {
            "tanks" | "jam" => line(name, "classic/1", "solution"),
            "picture" => {
                self.choose("Play");
                line(name, "journey/1", "solution")
            }
            "jigsaw" => {
                let state = crate::jigsaw::saved_state(&self.twin);
                let home = |piece| (piece, -state.group(piece).pose.at);
                (0..6).map(home).map(|(piece, by)| format!("{piece}:{},{}", by.x, by.y)).collect()
            }
            _ => {
                let solution = crate::sokoban::levels()
                    .into_iter()
                    .find(|(_, level)| level.id == self.twin.session().level_id());
                solution.unwrap().1.solution.unwrap().chars().map(String::from).collect()
            }
        };
        let id = self.twin.session().level_id().to_owned();
        for written in &moves {
            self.read_story(game);
            self.make(written);
        }
        self.read_story(game);
        // Some games go on to the next level by themselves.
        self.twin.wait_ms(3000);
        self.twin.settle();
        let file = format!("{name}.progress.json");
        let standing = |text: &str| {
            let mut progress: Value = serde_json::from_str(text).unwrap();
            [progress["won"].take(), progress["current"].take()]
        };
        let wanted = standing(self.twin.stored_text(&file));
        assert_eq!(wanted[0], json!([id]));
        eventually(&format!("the win of {id}"), || {
            (standing(&self.remote.stored(&file)?) == wanted).then_some(())
        });
        self.remote.wait_for_rest();
        if !self.twin.sees("Home") {
            self.choose("Pause");
        }
        self.choose("Home");
    }

    /// Its panel covers the bar.
    fn read_story(&mut self, game: usize) {
        while GAMES[game].name() == "sokoban" && self.twin.sees("Pause") && !self.twin.sees("Redo")
        {
            self.stroke(&[self.twin.frame().size.as_vec2() * Vec2::new(0.5, 0.9)]);
        }
    }
}
