//! Whether a line forgives a player who does not wait for rest.

use puzzle::Outcome;

use crate::{Lane, State};

const GAPS: std::ops::RangeInclusive<u64> = 1..=60;

/// Whether `line` wins at every fixed gap between taps from 1 to 60 ticks. A refused tap is tried
/// again, and it must not matter whether that is a whole gap later or on the next tick.
pub fn wins_at_every_pace(start: &State, line: &[Lane]) -> bool {
    GAPS.into_iter().all(|gap| wins(start, line, gap, gap) && wins(start, line, gap, 1))
}

fn wins(start: &State, line: &[Lane], gap: u64, retry_gap: u64) -> bool {
    let mut state = start.clone();
    for &lane in line {
        while state.tap(lane, &mut ()).is_err() {
            if state.at_rest() {
                return false;
            }
            state.advance(state.tick() + retry_gap, &mut ());
        }
        state.advance(state.tick() + gap, &mut ());
    }
    state.settle(&mut ());
    state.outcome() == Outcome::Won
}
