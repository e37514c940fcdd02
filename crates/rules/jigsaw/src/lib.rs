//! Jigsaw: a picture cut into pieces, which join their true neighbours on a table.
//!
//! [`Cut`] is the cutter, and needs nothing else here. [`State`] is the table.

mod cut;
mod generator;
mod layout;
mod moves;
mod picker;
mod solver;
mod state;
#[cfg(test)]
mod tests;

pub use cut::{Cut, Edge, MAX_PIECES, REACH, SIDES, Style, grid_for};
pub use generator::Settings;
pub use layout::{Layout, OWN_PICTURE};
pub use moves::{Move, Piece};
pub use picker::Picker;
use puzzle::{
    Diagnosis, Events, Facts, Outcome, Problem, Refusal, Rules, Search, SearchOptions, Wanted,
};
pub use state::{Event, Figures, Geometry, Group, Pose, State, TRAYS, tray_center, tray_of};

/// The rules of Jigsaw.
#[derive(Debug)]
pub struct Jigsaw;

impl Rules for Jigsaw {
    const GAME: &'static str = "jigsaw";
    // Neither winds the stopwatch back, and a restart can itself be undone.
    const UNDO: Option<Move> = Some(Move::Undo);
    const RESTART: Option<Move> = Some(Move::Restart);

    type Layout = Layout;
    type Figures = Figures;
    type State = State;
    type Move = Move;
    type Event = Event;

    fn validate(layout: &Layout) -> Vec<Problem> {
        layout.validate()
    }

    fn facts(layout: &Layout) -> Facts {
        let figures =
            [("rows", layout.rows), ("cols", layout.cols), ("pieces", layout.rows * layout.cols)];
        figures.into_iter().map(|(name, figure)| (name.to_owned(), figure.into())).collect()
    }

    fn pictures(layout: &Layout) -> Vec<(String, String)> {
        layout.shipped_picture().map(|name| ("picture".to_owned(), name)).into_iter().collect()
    }

    fn start(layout: &Layout, figures: &Figures) -> State {
        State::new(layout, *figures)
    }

    fn play(
        state: &mut State,
        play: &Move,
        events: &mut impl Events<Event>,
    ) -> Result<(), Refusal> {
        state.play(play, events)
    }

    fn tick(state: &State) -> u64 {
        state.tick
    }

    fn advance(state: &mut State, tick: u64, _: &mut impl Events<Event>) {
        state.advance(tick);
    }

    fn outcome(state: &State) -> Outcome {
        if state.joins_left() == 0 { Outcome::Won } else { Outcome::Playing }
    }

    fn stopwatch(state: &State) -> Option<u64> {
        state.elapsed()
    }

    fn percent_done(state: &State) -> Option<u8> {
        Some(state.percent_done())
    }

    fn can_undo(state: &State) -> bool {
        state.can_undo()
    }

    fn search(state: &State, _: SearchOptions) -> Box<dyn Search<Move>> {
        Box::new(solver::Assembler::new(state))
    }

    fn diagnose_while(state: &State, _: Wanted) -> Diagnosis<Move> {
        solver::diagnose(state)
    }
}
