//! Trio Jam: characters run off a board into a bar, where three of a colour leave together.
//!
//! [`State::send`] settles each tap at once, for play, solver, hints, generator and replays alike.

mod config;
mod generator;
mod layout;
mod measure;
mod player;
mod route;
mod solver;
mod state;
#[cfg(test)]
mod tests;

pub use config::{CONFIG, Config, Figures, MAX_SLOTS};
pub use generator::Settings;
pub use layout::{COLORS, Color, LETTERS, Layout, NAMES, Spot};
use puzzle::{
    Diagnosis, Events, Explore, Facts, Outcome, Problem, Refusal, Rules, Search, SearchOptions,
    Wanted,
};
pub use route::Router;
pub use state::{Cell, Event, State};

/// The rules of Trio Jam.
#[derive(Debug)]
pub struct Jam;

impl Rules for Jam {
    const GAME: &'static str = "jam";

    type Layout = Layout;
    type Figures = Figures;
    type State = State;
    type Move = Spot;
    type Event = Event;

    fn validate(layout: &Layout) -> Vec<Problem> {
        layout.validate()
    }

    fn facts(layout: &Layout) -> Facts {
        layout.facts()
    }

    fn start(layout: &Layout, figures: &Figures) -> State {
        State::new(layout, *figures)
    }

    fn play(
        state: &mut State,
        spot: &Spot,
        events: &mut impl Events<Event>,
    ) -> Result<(), Refusal> {
        state.send(*spot, events)
    }

    fn tick(state: &State) -> u64 {
        state.tick
    }

    fn advance(state: &mut State, tick: u64, _: &mut impl Events<Event>) {
        state.tick = state.tick.max(tick);
    }

    fn outcome(state: &State) -> Outcome {
        state.outcome()
    }

    /// Every win sends every character, so any win is the shortest.
    fn search(state: &State, options: SearchOptions) -> Box<dyn Search<Spot>> {
        Box::new(solver::Solver::new(state, options))
    }

    fn diagnose_while(state: &State, wanted: Wanted) -> Diagnosis<Spot> {
        measure::diagnose(state, wanted)
    }
}

impl Explore for Jam {
    fn moves(state: &State, moves: &mut Vec<Spot>) {
        moves.extend(state.ready().map(|(spot, _)| spot));
    }

    fn key(state: &State, key: &mut Vec<u8>) {
        state.write_key(key, |_| true);
    }

    fn heap_bytes(state: &State) -> usize {
        state.area()
    }

    fn move_cost(state: &State) -> u64 {
        1 + state.area() as u64 / 200
    }
}
