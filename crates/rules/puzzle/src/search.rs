//! What any game's solver looks like from outside.

use crate::{Chance, Difficulty, Facts};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<M> {
    /// Moves that win, each played at rest.
    Solved(Vec<M>),
    /// A proof that nothing wins.
    Unsolvable,
    /// Time or memory ran out.
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct SearchOptions {
    pub memory_bytes: usize,
    /// Asks for the shortest win, in games where wins differ in length.
    pub optimal: bool,
}

impl SearchOptions {
    pub const DEFAULT: Self = Self { memory_bytes: 512 << 20, optimal: false };
    pub const HINT: Self = Self { memory_bytes: 64 << 20, optimal: false };
}

/// Asked now and then by long work, which gives up once it says no. The result then means nothing.
pub type Wanted<'a> = &'a (dyn Fn() -> bool + Sync);

/// Positions searched between two askings.
const NODES_PER_STEP: u64 = 1024;

/// A search that runs in steps. The caller owns the clock, so results repeat everywhere.
pub trait Search<M>: Send {
    /// Visits up to `nodes` more positions. `None` means that there is more to do.
    fn run(&mut self, nodes: u64) -> Option<Verdict<M>>;

    /// Visits up to `nodes` positions, and is unknown if they are not enough.
    fn run_while(&mut self, nodes: u64, wanted: Wanted) -> Verdict<M> {
        let mut steps = (0..nodes.div_ceil(NODES_PER_STEP)).take_while(|_| wanted());
        steps.find_map(|_| self.run(NODES_PER_STEP)).unwrap_or(Verdict::Unknown)
    }

    /// Positions visited so far.
    fn nodes(&self) -> u64;
}

/// What a designer wants to know of a level.
#[derive(Clone, Debug)]
pub struct Diagnosis<M> {
    pub verdict: Verdict<M>,
    pub losing: Option<Vec<M>>,
    pub states: u64,
    /// The share of random play that wins, in games where random play ends.
    pub random_wins: Option<Chance>,
    /// False where the level is too large to explore, and random play was sampled.
    pub exact: bool,
    pub difficulty: Difficulty,
    /// Whatever else the game measures.
    pub facts: Facts,
}
