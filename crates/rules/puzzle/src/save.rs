//! A save: a level and a log of timed moves. It is also a replay and a benchmark input.

use std::borrow::Cow;
use std::cell::OnceCell;

use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use crate::{Level, Problem, Problems, Rules, Timed, json, line};

#[derive(Debug)]
pub struct Save<R: Rules> {
    pub level: Level<R>,
    pub figures: R::Figures,
    /// Every move carries its tick.
    pub log: Vec<Timed<R::Move>>,
    /// How far the clock had run.
    pub tick: u64,
    /// Whatever the game's view wants back, such as where the camera was.
    pub view: Option<Value>,
    /// A save is written after every move, and its level need be turned into text only once.
    level_text: OnceCell<Box<RawValue>>,
}

#[derive(Serialize, Deserialize)]
struct Written<'a, Level, Figures> {
    format: u32,
    game: String,
    tick: u32,
    log: Cow<'a, str>,
    figures: Figures,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    view: Option<Value>,
    level: Level,
}

/// Whether `text` is a save, rather than a bare level.
pub fn is_save(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Probe {
        log: Option<IgnoredAny>,
        level: Option<IgnoredAny>,
    }
    serde_json::from_str::<Probe>(text).is_ok_and(|file| file.log.and(file.level).is_some())
}

impl<R: Rules> Save<R> {
    /// A level with nothing played yet.
    pub fn fresh(level: Level<R>) -> Self {
        Self {
            level,
            figures: R::Figures::default(),
            log: Vec::new(),
            tick: 0,
            view: None,
            level_text: OnceCell::new(),
        }
    }

    /// Reads a save, or a bare level as a fresh one. The log is played, to prove it legal.
    pub fn read(text: &str) -> Result<Self, Problems> {
        if !is_save(text) {
            return Level::read(text).map(Self::fresh);
        }
        json::newer_format(text).map_or(Ok(()), Err)?;
        let file: Written<&RawValue, R::Figures> = json::read(text)?;
        let level = Level::read(file.level.get()).map_err(|Problems(problems)| {
            Problems(problems.into_iter().map(|problem| problem.within("level")).collect())
        })?;
        let log = R::read_line(&file.log).map_err(|problem| problem.within("log"))?;
        let save = Self {
            figures: file.figures,
            log,
            tick: file.tick.into(),
            view: file.view,
            ..Self::fresh(level)
        };
        save.state()?;
        Ok(save)
    }

    pub fn rename(&mut self, id: String) {
        (self.level.id, self.level_text) = (id, OnceCell::new());
    }

    pub fn write(&self) -> String {
        self.write_with(&line::write(&self.log))
    }

    /// The same, for a caller that has kept the log's text.
    pub fn write_with(&self, log: &str) -> String {
        let file = Written {
            format: json::FORMAT,
            game: R::GAME.into(),
            tick: self.tick.try_into().unwrap_or(u32::MAX),
            log: log.into(),
            view: self.view.clone(),
            figures: &self.figures,
            level: self
                .level_text
                .get_or_init(|| to_raw_value(&self.level).expect("keys are strings")),
        };
        let mut text = Vec::with_capacity(log.len() + file.level.get().len() + 1024);
        serde_json::to_writer(&mut text, &file).expect("keys are strings");
        String::from_utf8(text).expect("JSON is text") + "\n"
    }

    /// The level's first state, under the figures that it is played with.
    pub fn start(&self) -> R::State {
        R::start(&self.level.layout, &self.figures)
    }

    /// The state that the log and the clock lead to.
    pub fn state(&self) -> Result<R::State, Problem> {
        let mut state = self.start();
        line::replay::<R>(&mut state, &self.log).map_err(|problem| problem.within("log"))?;
        R::advance(&mut state, self.tick, &mut ());
        Ok(state)
    }
}
