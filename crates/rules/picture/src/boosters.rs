//! The boosters. A new one is a type here, and an entry in [`BOOSTERS`].

use puzzle::{Refusal, Rng};

use crate::{Drag, Layout, State};

/// In the order of their buttons.
pub const BOOSTERS: &[&dyn Booster] = &[&TimeFreeze, &Hint, &Shuffle, &GridExpander];

/// A place in [`BOOSTERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoosterId(pub usize);

/// The one booster that needs a search before it is used.
pub const HINT: BoosterId = BoosterId(1);

pub trait Booster {
    /// Its name in a line of moves, and the name of its picture.
    fn word(&self) -> &'static str;

    /// Its title, and what the player is told when it is first used.
    fn description(&self) -> [&'static str; 2];

    /// The number of the first level in which its button works.
    fn unlock_level(&self) -> usize;

    /// The level file's field that gives its uses, and that field's value.
    fn uses(&self, layout: &Layout) -> (&'static str, i64);

    /// Why it could do nothing just now. This is asked every frame.
    fn refusal(&self, _state: &State) -> Option<Refusal> {
        None
    }

    /// Whether its move carries drags.
    fn makes_drags(&self) -> bool {
        false
    }

    /// Chooses the drags that it will make.
    fn plan(&self, _state: &State, _rng: &mut Rng) -> Vec<Drag> {
        Vec::new()
    }

    /// Changes nothing if it is refused.
    fn apply(&self, state: &mut State, drags: &[Drag]) -> Result<(), Refusal>;
}

struct TimeFreeze;

impl Booster for TimeFreeze {
    fn word(&self) -> &'static str {
        "freeze"
    }

    fn description(&self) -> [&'static str; 2] {
        ["Time Freeze", "The clock stands still for a while."]
    }

    fn unlock_level(&self) -> usize {
        1
    }

    fn uses(&self, layout: &Layout) -> (&'static str, i64) {
        ("undoBoosterCount", layout.freeze_booster_count)
    }

    fn refusal(&self, state: &State) -> Option<Refusal> {
        (state.countdown().frozen_ticks > 0).then_some(Refusal("time is frozen already"))
    }

    fn apply(&self, state: &mut State, _: &[Drag]) -> Result<(), Refusal> {
        state.freeze();
        Ok(())
    }
}

struct Hint;

impl Booster for Hint {
    fn word(&self) -> &'static str {
        "hint"
    }

    fn description(&self) -> [&'static str; 2] {
        ["Hint", "A ghost shows where a piece should go next."]
    }

    fn unlock_level(&self) -> usize {
        2
    }

    fn uses(&self, layout: &Layout) -> (&'static str, i64) {
        ("hintBoosterCount", layout.hint_booster_count)
    }

    /// It only shows something, so the rules have nothing to do but count the use.
    fn apply(&self, _: &mut State, _: &[Drag]) -> Result<(), Refusal> {
        Ok(())
    }
}

struct Shuffle;

impl Booster for Shuffle {
    fn word(&self) -> &'static str {
        "shuffle"
    }

    fn description(&self) -> [&'static str; 2] {
        ["Shuffle", "The pieces move to new places. The level can still be won."]
    }

    fn unlock_level(&self) -> usize {
        3
    }

    fn uses(&self, layout: &Layout) -> (&'static str, i64) {
        ("shuffleBoosterCount", layout.shuffle_booster_count)
    }

    fn refusal(&self, state: &State) -> Option<Refusal> {
        (!state.can_stir()).then_some(Refusal("no piece can move"))
    }

    fn makes_drags(&self) -> bool {
        true
    }

    fn plan(&self, state: &State, rng: &mut Rng) -> Vec<Drag> {
        state.stirring(rng)
    }

    fn apply(&self, state: &mut State, drags: &[Drag]) -> Result<(), Refusal> {
        state.reseat(drags)
    }
}

struct GridExpander;

impl Booster for GridExpander {
    fn word(&self) -> &'static str {
        "expand"
    }

    fn description(&self) -> [&'static str; 2] {
        ["Grid Expander", "The grid gains a free row, and next time a column."]
    }

    fn unlock_level(&self) -> usize {
        4
    }

    fn uses(&self, layout: &Layout) -> (&'static str, i64) {
        ("gridExpanderBoosterCount", layout.grid_expander_booster_count)
    }

    fn refusal(&self, state: &State) -> Option<Refusal> {
        state.expanded_size().is_none().then_some(Refusal("the grid can grow no larger"))
    }

    fn apply(&self, state: &mut State, _: &[Drag]) -> Result<(), Refusal> {
        state.expand();
        Ok(())
    }
}
