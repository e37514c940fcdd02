//! Players that never look ahead. Levels are measured by how often they win.

use puzzle::{Events, Outcome, Rng};

use crate::{COLORS, Color, Event, Spot, State};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Chooses evenly among the legal taps.
    Random,
    /// Completes a match if one is in sight, and otherwise gets as near to one as it can.
    Casual,
}

/// The characters that can be sent, by colour.
#[derive(Default)]
struct Sendable([Vec<Spot>; COLORS]);

impl Events<Event> for Sendable {
    fn record(&mut self, _: u64, event: Event) {
        if let Event::Freed { spot, color, .. } = event {
            self.0[color.index()].push(spot);
        }
    }
}

pub struct Player {
    style: Style,
    rng: Rng,
    sendable: Sendable,
    /// The taps of the last game.
    pub line: Vec<Spot>,
}

impl Player {
    pub fn new(style: Style, seed: u64) -> Self {
        Self { style, rng: Rng::new(seed), sendable: Sendable::default(), line: Vec::new() }
    }

    /// Plays one game, in time proportional to its length.
    pub fn wins(&mut self, start: &State) -> bool {
        let mut state = start.clone();
        self.line.clear();
        self.sendable.0.iter_mut().for_each(Vec::clear);
        start.ready().for_each(|(spot, color)| self.sendable.0[color.index()].push(spot));
        while state.outcome() == Outcome::Playing {
            let spot = self.choose(&state);
            state.send(spot, &mut self.sendable).expect("it was ready");
            self.line.push(spot);
        }
        state.outcome() == Outcome::Won
    }

    fn choose(&mut self, state: &State) -> Spot {
        let mut counts = self.sendable.0.each_ref().map(Vec::len);
        if self.style == Style::Casual {
            let costs: [_; COLORS] =
                std::array::from_fn(|color| cost(state, Color(color as u8), counts[color]));
            let least = costs.into_iter().fold(usize::MAX, usize::min);
            counts =
                std::array::from_fn(|color| if costs[color] == least { counts[color] } else { 0 });
        }
        let mut choice = self.rng.below(counts.iter().sum());
        for (spots, count) in self.sendable.0.iter_mut().zip(counts) {
            if choice < count {
                return spots.swap_remove(choice);
            }
            choice -= count;
        }
        unreachable!("the choice is below the sum")
    }
}

/// How little a casual player likes a colour of which `ready` can be sent.
fn cost(state: &State, color: Color, ready: usize) -> usize {
    let needs = state.needs(color);
    match ready {
        0 => usize::MAX,
        _ => {
            256 * usize::from(!state.has_room_for(color)) + 16 * needs.saturating_sub(ready) + needs
        }
    }
}
