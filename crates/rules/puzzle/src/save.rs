//! A save: a level and a log of timed moves. It is also a replay and a benchmark input.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize, de::IgnoredAny};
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
    /// A save is written after every move, and its level need be turned into text only once.
    level_text: OnceCell<Box<RawValue>>,
}

#[derive(Serialize, Deserialize)]
struct Written<Level, Figures> {
    format: u32,
    game: String,
    tick: u32,
    log: String,
    figures: Figures,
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
        let log = line::parse(&file.log).map_err(|problem| problem.within("log"))?;
        let save =
            Self { figures: file.figures, log, tick: file.tick.into(), ..Self::fresh(level) };
        save.state()?;
        Ok(save)
    }

    pub fn rename(&mut self, id: String) {
        (self.level.id, self.level_text) = (id, OnceCell::new());
    }

    pub fn write(&self) -> String {
        let file = Written {
            format: json::FORMAT,
            game: R::GAME.into(),
            tick: self.tick.try_into().unwrap_or(u32::MAX),
            log: line::write(&self.log),
            figures: &self.figures,
            level: self
                .level_text
                .get_or_init(|| to_raw_value(&self.level).expect("keys are strings")),
        };
        serde_json::to_string(&file).expect("keys are strings") + "\n"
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
