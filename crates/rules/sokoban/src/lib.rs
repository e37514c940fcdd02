//! Subcurrent: Sokoban, with keycodes, a terminal and a door, holes, key boxes and fragile floor.

mod board;
mod collection;
mod generator;
mod layout;
mod moves;
mod routes;
mod solver;
mod state;
#[cfg(test)]
mod tests;

pub use board::{Board, Cargo, Cell, Step, Tile};
pub use collection::read_unchecked;
pub use generator::Settings;
pub use layout::{LETTERS, Layout, Line, Trigger};
pub use moves::{Move, Way};
use puzzle::{
    Collection, Diagnosis, Events, Facts, Level, Outcome, Problem, Refusal, Rules, Score, Search,
    SearchOptions, Timed, Wanted,
};
pub use routes::{Pushes, walk};
pub use solver::dead_boxes;
pub use state::{Event, Figures, State};

/// The rules of Subcurrent.
#[derive(Debug)]
pub struct Sokoban;

impl Rules for Sokoban {
    const GAME: &'static str = "sokoban";
    // As moves, both can be taken back in turn.
    const UNDO: Option<Move> = Some(Move::Undo);
    const RESTART: Option<Move> = Some(Move::Restart);
    const COLLECTIONS: &'static [&'static str] = &["sok", "xsb", "txt", "slc"];

    type Layout = Layout;
    type Figures = Figures;
    type State = State;
    type Move = Move;
    type Event = Event;

    fn validate(layout: &Layout) -> Vec<Problem> {
        let place = |row: Option<usize>| row.map_or("rows".into(), |row| format!("rows[{row}]"));
        layout.faults(place).into_iter().chain(layout.story_problems()).collect()
    }

    fn facts(layout: &Layout) -> Facts {
        layout.facts()
    }

    fn pictures(layout: &Layout) -> Vec<(String, String)> {
        let lines = layout.story.iter().flat_map(|trigger| &trigger.lines);
        lines.map(|line| (format!("story, speaker {}", line.speaker), line.portrait())).collect()
    }

    fn read_line(text: &str) -> Result<Vec<Timed<Move>>, Problem> {
        moves::read(text)
    }

    fn write_line(moves: &[Move]) -> String {
        moves.iter().map(|play| play.letter()).collect()
    }

    fn read_collection(
        bytes: &[u8],
        companion: Option<&str>,
    ) -> Result<Collection<Level<Self>>, Problem> {
        collection::read(bytes, companion)
    }

    fn write_collection(level: &Level<Self>) -> Option<String> {
        Some(collection::write(level))
    }

    fn start(layout: &Layout, _: &Figures) -> State {
        State::new(Board::new(layout))
    }

    fn play(
        state: &mut State,
        play: &Move,
        events: &mut impl Events<Event>,
    ) -> Result<(), Refusal> {
        state.play(*play, events)
    }

    fn tick(state: &State) -> u64 {
        state.tick
    }

    fn advance(state: &mut State, tick: u64, _: &mut impl Events<Event>) {
        state.tick = state.tick.max(tick);
    }

    fn outcome(state: &State) -> Outcome {
        state.board().outcome()
    }

    fn score(state: &State) -> Option<Score> {
        Some(Score {
            moves: state.moves(),
            pushes: state.pushes(),
            solution: Self::write_line(&state.line()),
        })
    }

    fn can_undo(state: &State) -> bool {
        state.can_undo()
    }

    fn step_back(state: &mut State) -> usize {
        state.step_back()
    }

    fn search(state: &State, options: SearchOptions) -> Box<dyn Search<Move>> {
        solver::search(state.board(), options)
    }

    fn hint(state: &State, solution: &[Move]) -> Box<dyn Search<Move>> {
        solver::hint(state, solution)
    }

    fn diagnose_while(state: &State, wanted: Wanted) -> Diagnosis<Move> {
        solver::diagnose(state.board(), wanted)
    }
}
