//! Color Tanks: tanks drive to five slots and shoot the cubes of their own colour.
//!
//! [`State`] is the one simulation behind play, solver, hints, generator and replays.

mod board;
mod color;
mod generator;
mod layout;
mod pace;
mod state;
#[cfg(test)]
mod tests;

pub use board::{Board, Cube, Tank};
pub use color::Color;
pub use generator::{Settings, Wall, deal_for};
pub use layout::{Cell, LaneEntry, Layout};
pub use pace::wins_at_every_pace;
use puzzle::{
    Diagnosis, Events, Explore, Facts, Outcome, Problem, Refusal, Rules, Search, SearchOptions,
    Survey, Wanted,
};
pub use state::{Event, Figures, Lane, Shot, State, Stationed, TankId};

/// Lanes of waiting tanks.
pub const LANES: usize = 5;
/// Places to fire from.
pub const SLOTS: usize = 5;

/// The rules of Color Tanks.
#[derive(Debug)]
pub struct Tanks;

impl Rules for Tanks {
    const GAME: &'static str = "tanks";

    type Layout = Layout;
    type Figures = Figures;
    type State = State;
    type Move = Lane;
    type Event = Event;

    fn validate(layout: &Layout) -> Vec<Problem> {
        layout.validate()
    }

    fn facts(layout: &Layout) -> Facts {
        layout.facts()
    }

    fn start(layout: &Layout, figures: &Figures) -> State {
        State::new(Board::new(layout), *figures)
    }

    fn play(
        state: &mut State,
        lane: &Lane,
        events: &mut impl Events<Event>,
    ) -> Result<(), Refusal> {
        state.tap(*lane, events)
    }

    fn tick(state: &State) -> u64 {
        state.tick()
    }

    fn advance(state: &mut State, tick: u64, events: &mut impl Events<Event>) {
        state.advance(tick, events);
    }

    fn settle(state: &mut State, events: &mut impl Events<Event>) {
        state.settle(events);
    }

    fn at_rest(state: &State) -> bool {
        state.at_rest()
    }

    fn outcome(state: &State) -> Outcome {
        state.outcome()
    }

    /// Every win taps every tank, so any win is the shortest.
    fn search(state: &State, options: SearchOptions) -> Box<dyn Search<Lane>> {
        Box::new(Survey::<Self>::first_win(state, options))
    }

    fn diagnose_while(state: &State, wanted: Wanted) -> Diagnosis<Lane> {
        Survey::<Self>::diagnose(state, wanted)
    }
}

impl Explore for Tanks {
    fn moves(state: &State, moves: &mut Vec<Lane>) {
        if state.free_slot().is_none() {
            return;
        }
        for can_fire in [false, true] {
            let suits = |tank: Tank| state.is_open(tank.color) == can_fire;
            moves.extend(Lane::all().rev().filter(|&lane| state.front(lane).is_some_and(suits)));
        }
    }

    fn key(state: &State, key: &mut Vec<u8>) {
        state.write_key(key);
    }

    /// Each shot looks along the wall for its target.
    fn move_cost(state: &State) -> u64 {
        let tanks: usize = Lane::all().map(|lane| state.waiting(lane).len()).sum();
        1 + (state.cubes_left() * (state.board().width() + 20) / tanks.max(1) / 1000) as u64
    }

    fn heap_bytes(state: &State) -> usize {
        5 * state.board().width()
    }
}
