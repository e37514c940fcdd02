//! The solver: best-first search for any one picture, again and again, and then a pass that shortens
//! the line. An exhausted search is a proof, since finishing a picture never spoils a level.

mod estimate;
mod frontier;
mod shorten;
mod straight;

pub use estimate::Estimator;
use frontier::{Frontier, Progress};
use puzzle::{Diagnosis, Difficulty, Facts, Search, SearchOptions, Verdict, Wanted};
pub use shorten::Shortener;
use straight::Straight;

use crate::bits::{Bits, Wide};
use crate::board::{Board, Position, Slide, bits_for};
use crate::{Drag, Move, State};

/// A hint that has a line to fall back on searches no longer than this.
const NODES_BEFORE_FALLBACK: u64 = 20_000;
/// How many nodes one step of shortening counts as.
const SHORTENING_COST: u64 = 8;
const DIAGNOSIS_NODES: u64 = 3_000_000;

/// Runs `$work` with a board and position in the narrowest kind of bits that holds the grid.
macro_rules! with_board {
    ($state:expr, |$board:ident, $position:ident| $work:expr) => {
        if bits_for($state.size()) <= u128::BITS as usize {
            let ($board, $position) = narrowed::<u128>($state);
            $work
        } else {
            let ($board, $position) = narrowed::<Wide>($state);
            $work
        }
    };
}

fn narrowed<B: Bits>(state: &State) -> (Board<B>, Position<B>) {
    let board = Board::new(state.board.parts.clone(), state.size());
    let position = board.position(state.heads().iter().copied());
    (board, position)
}

/// `fallback` is a line that wins, for when the search takes too long.
pub fn search(
    state: &State,
    options: SearchOptions,
    fallback: Option<Vec<Slide>>,
) -> Box<dyn Search<Move>> {
    with_board!(state, |board, position| Box::new(Solver::new(board, position, options, fallback)))
}

/// Whether it is proven that no line wins in which each piece is dragged at most once, straight to
/// its place: something must first be moved out of the way.
pub fn needs_detour(state: &State) -> bool {
    with_board!(state, |board, position| straight::whole_level(&board, position)
        == Straight::Impossible)
}

/// Each drag beyond the fewest that could assemble the pictures is a detour to be thought of.
pub fn difficulty(state: &State, moves: usize) -> Difficulty {
    let fewest = state.parts().pieces.len() - state.parts().blocks.len();
    let thought = 30 * moves.saturating_sub(fewest) + 35 * usize::from(needs_detour(state));
    Difficulty::new(thought as u32 + 2 * state.parts().walls.len().min(30) as u32, moves)
}

pub fn diagnose(state: &State, wanted: Wanted) -> Diagnosis<Move> {
    let mut search = search(state, SearchOptions::DEFAULT, None);
    let verdict = search.run_while(DIAGNOSIS_NODES, wanted);
    let moves = if let Verdict::Solved(line) = &verdict { line.len() } else { 0 };
    Diagnosis {
        exact: verdict != Verdict::Unknown,
        verdict,
        losing: None,
        states: search.nodes(),
        random_wins: None,
        difficulty: difficulty(state, moves),
        facts: Facts::from_iter([("needs_detour".to_owned(), needs_detour(state).into())]),
    }
}

/// A legal line as moves.
pub fn written<B: Bits>(
    board: &Board<B>,
    mut position: Position<B>,
    slides: &[Slide],
) -> Vec<Move> {
    let write = |&slide: &Slide| {
        let from = position.heads[slide.piece].expect("the line is legal");
        board.slide(&mut position, slide);
        Move::Drag(Drag { from, to: slide.to })
    };
    slides.iter().map(write).collect()
}

pub struct Solver<B> {
    board: Board<B>,
    root: Position<B>,
    options: SearchOptions,
    fallback: Option<Vec<Slide>>,
    /// The line so far, and where it leads.
    line: Vec<Slide>,
    position: Position<B>,
    frontier: Option<Frontier<B>>,
    /// The winning lines that are still to be shortened, once the search is over.
    shorteners: Vec<Shortener<B>>,
    shortest: Option<Vec<Slide>>,
    nodes: u64,
    /// How many ordinary nodes one node costs on this grid.
    node_cost: u64,
}

impl<B: Bits> Solver<B> {
    pub fn new(
        board: Board<B>,
        root: Position<B>,
        options: SearchOptions,
        fallback: Option<Vec<Slide>>,
    ) -> Self {
        let words = bits_for(board.size).div_ceil(128) as u64;
        let node_cost = words
            * (words.isqrt() + 3 * u64::from(words > 1))
            * (1 + root.heads.len().min(256) as u64 / 24);
        Self {
            position: root.clone(),
            line: Vec::new(),
            frontier: None,
            shorteners: Vec::new(),
            shortest: None,
            nodes: 0,
            node_cost,
            board,
            root,
            options,
            fallback,
        }
    }

    /// As [`Search::run`], but in slides.
    pub fn find(&mut self, nodes: u64) -> Option<Verdict<Slide>> {
        let mut budget = nodes.div_ceil(self.node_cost);
        while budget > 0 {
            let (verdict, cost) = if self.shorteners.is_empty() {
                (self.search(), 1)
            } else {
                (self.shorten(), SHORTENING_COST)
            };
            if verdict.is_some() {
                return verdict;
            }
            budget = budget.saturating_sub(cost);
        }
        None
    }

    fn search(&mut self) -> Option<Verdict<Slide>> {
        let is_won = self.board.blocks_left(&self.position).next().is_none();
        let gives_up =
            self.fallback.is_some() && self.nodes * self.node_cost >= NODES_BEFORE_FALLBACK;
        if !is_won && !gives_up {
            self.nodes += 1;
            match self.step() {
                Progress::Searching => return None,
                Progress::Found(slides) => {
                    slides
                        .iter()
                        .for_each(|&slide| _ = self.board.slide(&mut self.position, slide));
                    self.line.extend(slides);
                    self.frontier = None;
                    return None;
                }
                Progress::Exhausted => return Some(Verdict::Unsolvable),
                Progress::OutOfMemory => {}
            }
        }
        let lines = self.fallback.take().into_iter().chain(is_won.then(|| self.line.clone()));
        self.shorteners.extend(lines.map(|line| Shortener::new(self.root.clone(), line)));
        self.shorteners.is_empty().then_some(Verdict::Unknown)
    }

    /// The verdict is the shorter of what was found and the fallback.
    fn shorten(&mut self) -> Option<Verdict<Slide>> {
        let line = self.shorteners.last_mut()?.step(&self.board)?;
        self.shorteners.pop();
        self.shortest = self.shortest.take().into_iter().chain([line]).min_by_key(Vec::len);
        self.shortest.take_if(|_| self.shorteners.is_empty()).map(Verdict::Solved)
    }

    fn step(&mut self) -> Progress {
        if let Some(frontier) = &mut self.frontier {
            return frontier.step(&self.board);
        }
        if let Some(slides) =
            straight::any_picture(&self.board, &self.position).filter(|_| !self.options.optimal)
        {
            return Progress::Found(slides);
        }
        self.frontier = Frontier::new(&self.board, &self.position, self.options);
        if self.frontier.is_some() { Progress::Searching } else { Progress::Exhausted }
    }
}

impl<B: Bits> Search<Move> for Solver<B> {
    fn run(&mut self, nodes: u64) -> Option<Verdict<Move>> {
        Some(match self.find(nodes)? {
            Verdict::Solved(slides) => {
                Verdict::Solved(written(&self.board, self.root.clone(), &slides))
            }
            Verdict::Unsolvable => Verdict::Unsolvable,
            Verdict::Unknown => Verdict::Unknown,
        })
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
