//! The way that a character runs.

use crate::{Cell, Spot, State};

/// Finds shortest paths, in memory that it keeps from one to the next.
pub struct Router {
    /// Each cell that was reached, with the place in this list of the one before it.
    reached: Vec<(Spot, usize)>,
    seen: Vec<bool>,
}

impl Router {
    pub fn with_room_for(cells: usize) -> Self {
        Self { reached: Vec::with_capacity(cells), seen: Vec::with_capacity(cells) }
    }

    /// The cells of a shortest path over free floor, from the front row back to `from`. It is empty
    /// if there is none.
    pub fn route(&mut self, state: &State, from: Spot) -> impl Iterator<Item = Spot> {
        let end = self.search(state, from);
        let reached = &self.reached;
        let back = move |&at: &usize| (at > 0).then(|| reached[at].1);
        std::iter::successors(end, back).map(move |at| reached[at].0)
    }

    fn search(&mut self, state: &State, from: Spot) -> Option<usize> {
        self.seen.clear();
        self.seen.resize(state.width() * state.height(), false);
        self.reached.clear();
        self.reached.push((from, 0));
        for at in 0.. {
            let Spot { x, y } = self.reached.get(at)?.0;
            if usize::from(y) + 1 == state.height() {
                return Some(at);
            }
            let steps = [(0, 1), (-1, 0), (1, 0), (0, -1)].map(|(right, down)| {
                Some(Spot { x: x.checked_add_signed(right)?, y: y.checked_add_signed(down)? })
            });
            for next in steps.into_iter().flatten() {
                let cell = usize::from(next.y) * state.width() + usize::from(next.x);
                if matches!(state.cell(next), Cell::Floor | Cell::Open) && !self.seen[cell] {
                    self.seen[cell] = true;
                    self.reached.push((next, at));
                }
            }
        }
        None
    }
}
