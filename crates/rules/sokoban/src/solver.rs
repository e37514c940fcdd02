//! One solver for classic and extended rules. See [`search`](mod@search).

pub(crate) mod bits;
mod corral;
pub(crate) mod course;
mod frontier;
mod matching;
pub(crate) mod maze;
mod search;

use bits::NARROW_WORDS;
use course::Course;
use matching::Matching;
use maze::{Frame, Maze};
use puzzle::{Diagnosis, Difficulty, Facts, Outcome, Search, SearchOptions, Verdict, Wanted};
use search::Solver;

use crate::{Board, Cell, Move, State};

/// A hint looks this long for a shortest win, before it settles for any.
const SHORTEST_HINT_NODES: u64 = 100_000;
const DIAGNOSIS_NODES: u64 = 10_000_000;

/// Evaluates `$body` with `$maze` the narrowest [`Maze`] that holds the board.
macro_rules! with_maze {
    ($board:expr, $maze:ident => $body:expr) => {{
        let inside = $board.inside();
        let frame = Frame::of($board, &inside);
        with_maze!(@ $board, inside, frame, $maze => $body; 2 4 8 32 128 1040)
    }};
    (@ $board:expr, $inside:ident, $frame:ident, $maze:ident => $body:expr; $($words:literal)*) => {
        match $frame.bits.div_ceil(64) {
            $(words if words <= $words && ($frame.stride < 64 || $words > NARROW_WORDS) => {
                let $maze = Maze::<$words>::new($board, &$inside, $frame);
                $body
            })*
            _ => unreachable!("no map is larger"),
        }
    };
}

pub fn search(board: &Board, options: SearchOptions) -> Box<dyn Search<Move>> {
    with_maze!(board, maze => Box::new(Solver::new(board, maze, options)))
}

/// The boxes that can never reach a goal, while the goals need more than the others.
pub fn dead_boxes(board: &Board) -> Vec<Cell> {
    fn find<const N: usize>(maze: &Maze<N>) -> Vec<Cell> {
        let (course, boxes) = (Course::bare(maze), maze.start.boxes);
        let frozen = course.frozen(maze, boxes, course.needs_every_box(maze, &maze.start));
        let dead = ((boxes - course.live) | frozen) - maze.goals;
        let is_fatal = !maze.start.is_unlocked && (boxes - dead).count() < maze.goals.count();
        dead.iter().filter(|_| is_fatal).map(|bit| maze.frame.cell(bit)).collect()
    }
    with_maze!(board, maze => find(&maze))
}

struct Hinter {
    /// The rest of the stored solution, if the player has kept to it.
    known: Option<Vec<Move>>,
    board: Board,
    search: Option<Box<dyn Search<Move>>>,
    has_settled_for_any: bool,
}

pub fn hint(state: &State, solution: &[Move]) -> Box<dyn Search<Move>> {
    let (mut board, mut rest) = (state.board().clone(), Vec::new());
    for play in solution.iter().skip(state.moves()) {
        let Move::Step { way, .. } = *play else { break };
        let Some(step) = board.try_step(way).ok().filter(|_| board.outcome() == Outcome::Playing)
        else {
            break;
        };
        board.apply(step);
        rest.push(step.into());
    }
    let known = (board.outcome() == Outcome::Won).then_some(rest);
    Box::new(Hinter {
        known,
        board: state.board().clone(),
        search: None,
        has_settled_for_any: false,
    })
}

impl Search<Move> for Hinter {
    fn run(&mut self, nodes: u64) -> Option<Verdict<Move>> {
        if let Some(line) = self.known.take() {
            return Some(Verdict::Solved(line));
        }
        let options = SearchOptions { optimal: !self.has_settled_for_any, ..SearchOptions::HINT };
        let search = self.search.get_or_insert_with(|| search(&self.board, options));
        let verdict = search.run(nodes);
        let gives_up = verdict
            .as_ref()
            .map_or(search.nodes() > SHORTEST_HINT_NODES, |verdict| *verdict == Verdict::Unknown);
        if gives_up && !std::mem::replace(&mut self.has_settled_for_any, true) {
            self.search = None;
            return None;
        }
        verdict
    }

    fn nodes(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.nodes())
    }
}

/// Pushes, boxes, and most of all the pushes that lead away from the goals.
pub(crate) fn difficulty(board: &Board, line: &[Move]) -> Difficulty {
    fn bound<const N: usize>(maze: &Maze<N>) -> (usize, usize) {
        let mut matching = Matching::default();
        matching.solve(&Course::new(maze, false), maze.start.boxes, maze.start.boxes);
        (matching.total as usize, maze.start.boxes.count())
    }
    let (least, boxes) = with_maze!(board, maze => bound(&maze));
    Difficulty::new((20 * pushes(line).saturating_sub(least) + 40 * boxes) as u32, pushes(line))
}

fn pushes(line: &[Move]) -> usize {
    line.iter().filter(|play| matches!(play, Move::Step { pushes: true, .. })).count()
}

pub fn diagnose(board: &Board, wanted: Wanted) -> Diagnosis<Move> {
    let attempt = |optimal| {
        let mut search = search(board, SearchOptions { optimal, ..SearchOptions::DEFAULT });
        (search.run_while(DIAGNOSIS_NODES, wanted), search.nodes(), optimal)
    };
    let (verdict, states, exact) = Some(attempt(true))
        .filter(|found| found.0 != Verdict::Unknown)
        .unwrap_or_else(|| attempt(false));
    let line = if let Verdict::Solved(line) = &verdict { Some(line) } else { None };
    Diagnosis {
        difficulty: line.map(|line| difficulty(board, line)).unwrap_or_default(),
        facts: Facts::from_iter([("pushes".into(), line.map(|line| pushes(line)).into())]),
        losing: None,
        random_wins: None,
        verdict,
        states,
        exact,
    }
}
