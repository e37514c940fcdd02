//! A game's rules with their types erased: text in, reports out. The tools stand on this.

use std::marker::PhantomData;

use serde::Serialize;
use serde_json::json;

use crate::{
    Collection, Diagnosis, Facts, Generate, Generated, Order, Outcome, Problem, Problems, Recipe,
    Save, SearchOptions, Verdict, is_save, json, line,
};

/// Positions searched between two looks at the caller's clock.
const NODES_PER_STEP: u64 = 256;

#[derive(Debug, Default)]
pub struct Checked {
    pub id: Option<String>,
    pub problems: Vec<Problem>,
    pub facts: Facts,
    /// See [`crate::Rules::pictures`].
    pub pictures: Vec<(String, String)>,
}

#[derive(Debug, Serialize)]
pub struct Solved {
    pub status: &'static str,
    pub solution: Option<String>,
    pub nodes: u64,
}

#[derive(Debug, Serialize)]
pub struct Replayed {
    pub outcome: Outcome,
    pub moves: usize,
}

/// Makes the level for an order. Threads may share one.
pub type Generator = Box<dyn Fn(Order) -> Result<Generated, Problems> + Sync>;

/// Each `text` is a level file or a save.
pub trait Toolkit: Sync {
    fn game(&self) -> &'static str;

    /// See [`crate::Rules::COLLECTIONS`].
    fn extensions(&self) -> &'static [&'static str];

    /// The levels of a collection, each as the text of a level file.
    fn split(&self, bytes: &[u8], companion: Option<&str>) -> Result<Collection<String>, Problem>;

    fn id(&self, text: &str) -> Option<String>;

    /// Its level and itself as a save, with an id that only this very text gets.
    fn renamed(&self, text: &str) -> Result<(String, String), Problems>;

    /// Validates, and plays the stored lines. With `solve`, also searches and scores.
    fn check(&self, text: &str, solve: bool) -> Checked;

    /// Searches from the level's start until there is a verdict or `keep_going` says no.
    fn solve(
        &self,
        text: &str,
        options: SearchOptions,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Solved, Problems>;

    /// Plays `moves`, or else a save's log or a level's solution.
    fn replay(&self, text: &str, moves: Option<&str>) -> Result<Replayed, Problems>;

    /// `settings` is the text of a settings file.
    fn generator(&self, settings: Option<&str>) -> Result<Generator, Problems>;

    /// See [`Generate::orders`].
    fn orders(&self, seed: u64, existing: usize, count: usize) -> Vec<Order>;

    fn shipped(&self) -> Option<Recipe>;
}

/// The [`Toolkit`] of game `R`.
pub struct Tools<R>(PhantomData<fn() -> R>);

impl<R> Tools<R> {
    pub const NEW: Self = Self(PhantomData);
}

impl<R: Generate> Toolkit for Tools<R> {
    fn game(&self) -> &'static str {
        R::GAME
    }

    fn extensions(&self) -> &'static [&'static str] {
        R::COLLECTIONS
    }

    fn split(&self, bytes: &[u8], companion: Option<&str>) -> Result<Collection<String>, Problem> {
        let Collection { title, levels } = R::read_collection(bytes, companion)?;
        Ok(Collection {
            title,
            levels: levels.into_iter().map(|level| Ok(level?.write())).collect(),
        })
    }

    fn id(&self, text: &str) -> Option<String> {
        crate::level::id_of::<R>(text)
    }

    fn renamed(&self, text: &str) -> Result<(String, String), Problems> {
        let mut save = Save::<R>::read(text)?;
        save.rename(format!("{}-{}", R::GAME, crate::fingerprint(text.as_bytes())));
        Ok((save.level.write(), save.write()))
    }

    fn check(&self, text: &str, solve: bool) -> Checked {
        let save = match Save::<R>::read(text) {
            Ok(save) => save,
            Err(Problems(problems)) => return Checked { problems, ..Checked::default() },
        };
        let mut checked = Checked {
            id: Some(save.level.id.clone()),
            problems: save.level.check_lines(),
            facts: R::facts(&save.level.layout),
            pictures: R::pictures(&save.level.layout),
        };
        if solve {
            add_diagnosis::<R>(&mut checked, R::diagnose(&save.start()));
        }
        checked
    }

    fn solve(
        &self,
        text: &str,
        options: SearchOptions,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Solved, Problems> {
        let mut search = R::search(&Save::<R>::read(text)?.start(), options);
        let verdict = loop {
            match search.run(NODES_PER_STEP) {
                Some(verdict) => break verdict,
                None if keep_going() => {}
                None => break Verdict::Unknown,
            }
        };
        let (status, solution) = match verdict {
            Verdict::Solved(moves) => ("solved", Some(R::write_line(&moves))),
            Verdict::Unsolvable => ("unsolvable", None),
            Verdict::Unknown => ("unknown", None),
        };
        Ok(Solved { status, solution, nodes: search.nodes() })
    }

    fn replay(&self, text: &str, moves: Option<&str>) -> Result<Replayed, Problems> {
        let save = Save::<R>::read(text)?;
        let (field, line) = match (moves, &save.level.solution) {
            (Some(moves), _) => ("--moves", moves),
            (None, _) if is_save(text) => {
                let outcome = line::outcome::<R>(save.state()?, &[])?;
                return Ok(Replayed { outcome, moves: save.log.len() });
            }
            (None, Some(solution)) => ("solution", solution.as_str()),
            (None, None) => {
                return Err(Problem::new("solution", "the level stores none; give --moves").into());
            }
        };
        let replayed = R::read_line(line).and_then(|moves| {
            Ok(Replayed { outcome: line::outcome::<R>(save.start(), &moves)?, moves: moves.len() })
        });
        Ok(replayed.map_err(|problem| problem.within(field))?)
    }

    fn generator(&self, settings: Option<&str>) -> Result<Generator, Problems> {
        let settings: R::Settings = settings.map(json::read).transpose()?.unwrap_or_default();
        Problems::check(R::validate_settings(&settings))?;
        Ok(Box::new(move |order| R::generate(&settings, order)))
    }

    fn orders(&self, seed: u64, existing: usize, count: usize) -> Vec<Order> {
        R::orders(seed, existing, count)
    }

    fn shipped(&self) -> Option<Recipe> {
        R::SHIPPED
    }
}

fn add_diagnosis<R: Generate>(checked: &mut Checked, diagnosis: Diagnosis<R::Move>) {
    let winning = match diagnosis.verdict {
        Verdict::Solved(moves) => Ok(R::write_line(&moves)),
        Verdict::Unsolvable => Err("it cannot be won"),
        Verdict::Unknown => Err("the search gave up before it found a win"),
    };
    checked.problems.extend(winning.as_ref().err().map(|cause| Problem::new("level", cause)));
    let facts = [
        ("states", json!(diagnosis.states)),
        ("exact", json!(diagnosis.exact)),
        ("random_wins", json!(diagnosis.random_wins.map(|chance| chance.share()))),
        ("difficulty", json!(winning.is_ok().then(|| diagnosis.difficulty.score()))),
        ("winning", json!(winning.ok())),
        ("losing", json!(diagnosis.losing.as_deref().map(R::write_line))),
    ];
    checked.facts.extend(facts.map(|(name, value)| (name.to_owned(), value)));
    checked.facts.extend(diagnosis.facts);
}
