//! What every game's rules share.
//!
//! A game implements [`Rules`]. In return it gets level files ([`Level`]), move lines
//! ([`mod@line`]), saves ([`Save`]), search ([`Survey`]), a generator driver ([`Generate`]) and the
//! command line ([`Toolkit`]).
//!
//! Nothing here reads a clock or a file, or decides with a float.

mod difficulty;
mod generate;
pub mod grid;
pub mod json;
mod level;
pub mod line;
mod positions;
mod problem;
mod rng;
mod rules;
mod save;
mod search;
mod survey;
mod toolkit;

pub use difficulty::{Chance, Difficulty};
pub use generate::{Effort, Generate, Generated, Order, Proven, Ramp, Recipe};
pub use level::{Collection, Level, MAX_FILE_BYTES, MAX_SIDE, fingerprint, game_of};
pub use line::Timed;
pub use positions::{Positions, write_number};
pub use problem::{Problem, Problems};
pub use rng::Rng;
pub use rules::{Countdown, Events, Facts, Outcome, Refusal, Rules, Score, TICKS_PER_SECOND};
pub use save::{Save, is_save};
pub use search::{Diagnosis, Search, SearchOptions, Verdict, Wanted};
pub use survey::{Explore, Survey, random_play};
pub use toolkit::{Checked, Generator, Replayed, Solved, Toolkit, Tools};
