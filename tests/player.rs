//! Playing the shell as a player does: by looking at it and touching it.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::time::Duration;

use content::Content;
use puzzle::Outcome;
use scene::{Frame, Insets, uvec2};
use serde_json::Value;
use shell::{Opening, Rehearsal, Session, Stored, game_named};
use stage::{Effect, Screen};

const NO_NOTCH: Insets = Insets { top: 0.0, right: 0.0, bottom: 0.0, left: 0.0 };
pub const SCREENS: [Screen; 4] = [
    Screen { size: uvec2(1080, 1920), insets: NO_NOTCH },
    Screen { size: uvec2(720, 1600), insets: NO_NOTCH },
    Screen { size: uvec2(1170, 2532), insets: Insets { top: 141.0, bottom: 102.0, ..NO_NOTCH } },
    Screen { size: uvec2(1280, 720), insets: NO_NOTCH },
];

pub fn repository() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../..")
}

pub fn screen(width: u32, height: u32) -> Screen {
    Screen { size: uvec2(width, height), insets: NO_NOTCH }
}

/// The text of a shipped level, such as `classic/3`.
pub fn level_text(game: &str, name: &str) -> String {
    let path = format!("levels/{game}/{}.json", name.replace('/', "/Level_"));
    std::fs::read_to_string(repository().join(path)).unwrap()
}

/// The moves of a shipped level's `solution` or `losing` line.
pub fn line(game: &str, name: &str, field: &str) -> Vec<String> {
    let level: Value = serde_json::from_str(&level_text(game, name)).unwrap();
    level[field].as_str().unwrap().split_whitespace().map(String::from).collect()
}

fn packs(game: &str) -> std::collections::BTreeMap<String, Vec<content::File>> {
    Content::embedded()
        .packs(shell::GAMES[game_named(game).unwrap()].tools(), |problem| panic!("{problem}"))
}

/// The text of each of a game's shipped levels, in the order of [`shipped`].
pub fn shipped_texts(game: &str) -> Vec<String> {
    packs(game)
        .into_values()
        .flatten()
        .map(|file| String::from_utf8(file.bytes.into()).unwrap())
        .collect()
}

/// The names of a game's shipped levels, in order.
pub fn shipped(game: &str) -> Vec<String> {
    let names =
        |(pack, files): (String, Vec<_>)| (1..=files.len()).map(move |n| format!("{pack}/{n}"));
    packs(game).into_iter().flat_map(names).collect()
}

pub struct Player(Rehearsal);

impl Player {
    /// At the hub, with whatever an earlier run stored.
    pub fn with(stored: Stored, screen: Screen) -> Self {
        Self::of(Content::embedded(), stored, screen)
    }

    pub fn of(content: Content, stored: Stored, screen: Screen) -> Self {
        let mut player = Self(Rehearsal::new(content, stored, screen).unwrap());
        player.settle();
        player
    }

    pub fn new() -> Self {
        Self::with(Stored::new(), SCREENS[0])
    }

    pub fn at(game: &str, level: &str) -> Self {
        let mut player = Self::new();
        player.open(game, level);
        player
    }

    pub fn open(&mut self, game: &str, level: &str) {
        self.shell.open(game_named(game).unwrap(), Opening::Named(level.into())).unwrap();
        self.settle();
    }

    pub fn open_text(&mut self, game: &str, text: &str) {
        let file =
            content::File { origin: "level.json".into(), bytes: text.as_bytes().to_vec().into() };
        self.shell.open(game_named(game).unwrap(), Opening::File(file)).unwrap();
        self.settle();
    }

    /// The app after a kill, which leaves only what was stored, and one tap on a game's card.
    pub fn relaunched(&self, title: &str) -> Self {
        let mut player = Self::with(self.stored.clone(), SCREENS[0]);
        player.choose(title);
        player
    }

    pub fn session(&self) -> &dyn Session {
        self.shell.session().expect("a level is open")
    }

    pub fn outcome(&self) -> Outcome {
        self.session().outcome()
    }

    pub fn frame(&self) -> &Frame {
        self.shell.scene().0
    }

    pub fn sees(&self, label: &str) -> bool {
        self.shell.widgets().iter().any(|widget| widget.label == *label)
    }

    /// Taps a control, and waits for what follows.
    pub fn choose(&mut self, label: &str) {
        self.press(label).unwrap();
        self.settle();
    }

    /// Taps where a move is drawn.
    pub fn make(&mut self, written: &str) {
        let gesture =
            self.session().locate(written).unwrap_or_else(|| panic!("{written} is not on screen"));
        self.tap(gesture.from);
    }

    /// Makes each move, and waits for rest after it.
    pub fn play(&mut self, moves: &[impl AsRef<str>]) {
        for written in moves {
            self.make(written.as_ref());
            self.settle();
        }
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.step(Rehearsal::FRAME));
    }

    pub fn wait_ms(&mut self, milliseconds: u64) {
        self.step(Duration::from_millis(milliseconds));
    }

    pub fn stored_text(&self, name: &str) -> &str {
        std::str::from_utf8(self.stored[name].as_ref().unwrap()).unwrap()
    }

    pub fn stored_json(&self, name: &str) -> Value {
        serde_json::from_str(self.stored_text(name)).unwrap()
    }

    /// How often a sound has been played.
    pub fn heard(&self, name: &str) -> usize {
        let is_it = |effect: &&Effect| matches!(effect, Effect::Audio(audio::Command::Play(cue)) if cue.sound == name);
        self.effects.iter().filter(is_it).count()
    }
}

impl Deref for Player {
    type Target = Rehearsal;

    fn deref(&self) -> &Rehearsal {
        &self.0
    }
}

impl DerefMut for Player {
    fn deref_mut(&mut self) -> &mut Rehearsal {
        &mut self.0
    }
}
