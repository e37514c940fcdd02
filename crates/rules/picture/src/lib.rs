//! Picture Blocks: slide the pieces of each picture together before the clock runs out.
//!
//! Every drag can be dragged back, and a finished picture only frees room. So a level that can be
//! won stays winnable, and the solver may finish pictures one at a time, in any order.

mod bits;
mod board;
mod boosters;
mod cell;
mod generator;
mod layout;
mod moves;
mod palette;
mod parts;
mod shape;
mod solver;
mod state;
#[cfg(test)]
mod tests;
mod validation;

pub use boosters::{BOOSTERS, Booster, BoosterId, HINT};
pub use cell::Cell;
pub use generator::{SPRITES, Settings, scrambled};
pub use layout::{BlockData, Layout, PieceData, Point};
pub use moves::{Drag, Move};
pub use palette::{PALETTE, color_named};
pub use parts::{Axis, Block, Parts, Piece};
use puzzle::{
    Countdown, Diagnosis, Events, Facts, Outcome, Problem, Refusal, Rules, Search, SearchOptions,
    Wanted,
};
pub use shape::Shape;
pub use solver::needs_detour;
pub use state::{Event, Figures, Reach, State};
pub use validation::STARTS_COMPLETE;

/// The rules of Picture Blocks.
#[derive(Debug)]
pub struct Picture;

impl Rules for Picture {
    const GAME: &'static str = "picture";
    const UNDO: Option<Move> = Some(Move::Undo);

    type Layout = Layout;
    type Figures = Figures;
    type State = State;
    type Move = Move;
    type Event = Event;

    fn validate(layout: &Layout) -> Vec<Problem> {
        validation::validate(layout)
    }

    fn facts(layout: &Layout) -> Facts {
        layout.facts()
    }

    fn pictures(layout: &Layout) -> Vec<(String, String)> {
        let blocks = layout.blocks.iter().enumerate();
        blocks
            .map(|(index, block)| (format!("blocks[{index}].spriteName"), block.picture()))
            .collect()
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
        state.tick()
    }

    fn advance(state: &mut State, tick: u64, _: &mut impl Events<Event>) {
        state.advance(tick);
    }

    fn outcome(state: &State) -> Outcome {
        state.outcome()
    }

    fn countdown(state: &State) -> Option<Countdown> {
        Some(state.countdown())
    }

    fn can_undo(state: &State) -> bool {
        state.can_undo()
    }

    fn search(state: &State, options: SearchOptions) -> Box<dyn Search<Move>> {
        solver::search(state, options, None)
    }

    fn hint(state: &State, solution: &[Move]) -> Box<dyn Search<Move>> {
        solver::search(state, SearchOptions::HINT, state.way_back_and(solution))
    }

    fn diagnose_while(state: &State, wanted: Wanted) -> Diagnosis<Move> {
        solver::diagnose(state, wanted)
    }
}
