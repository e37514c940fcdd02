//! A piece in the hand. It is swept toward the finger in small steps, so it cannot tunnel.
//!
//! Between cells, a piece overlaps the footprints of all the whole cells around its head. So a
//! place is legal exactly when the rules can reach each of those.

use picture_rules::{Axis, Cell, Reach, State};
use scene::{Vec2, vec2};

use crate::grid::{nearest_cell, point};

const STEP: f32 = 0.25;
/// A piece that misses an opening by less than this many cells is steered into it.
const CORNER_REACH: f32 = 0.65;
const CORNER_FADE: f32 = 0.25;

pub struct Hold {
    pub piece: usize,
    pub from: Cell,
    /// Its head, in cells.
    pub at: Vec2,
    reach: Reach,
}

impl Hold {
    pub fn new(state: &State, piece: usize, from: Cell) -> Self {
        Self { piece, from, at: point(from), reach: state.reach(piece) }
    }

    /// Whether the board is still as it was when the piece was taken, as far as the piece can tell.
    pub fn is_current(&self, state: &State) -> bool {
        state.heads()[self.piece] == Some(self.from) && state.reach(self.piece) == self.reach
    }

    pub fn can_move(&self, state: &State) -> bool {
        Cell::STEPS.iter().any(|&step| state.reaches(&self.reach, self.from + step))
    }

    /// Where it would be put down.
    pub fn landing(&self) -> Cell {
        nearest_cell(self.at)
    }

    /// Moves as near to `target` as sliding allows. Returns how far it leapt on slipping into an
    /// opening, which the eye should be shown gradually.
    pub fn sweep(&mut self, state: &State, target: Vec2) -> Vec2 {
        let free = match state.parts().pieces[self.piece].axis {
            Axis::Free => Vec2::ONE,
            Axis::Sideways => Vec2::X,
            Axis::UpAndDown => Vec2::Y,
        };
        let target = target.clamp(Vec2::splat(-2.0), point(state.size()) + 2.0) * free
            + self.at * (1.0 - free);
        let (start, mut slipped) = (self.at, false);
        for _ in 0..24 * (state.size().x + state.size().y) {
            let gap = (target - self.at).abs();
            let axes = if gap.x >= gap.y { [0, 1] } else { [1, 0] };
            if let Some(next) =
                axes.iter().find_map(|&axis| self.stepped(state, self.at, axis, target))
            {
                self.at = next;
            } else if axes.iter().any(|&axis| self.round_corner(state, axis, target)) {
                slipped = true;
            } else {
                break;
            }
        }
        let leap = self.at - start;
        if slipped && leap.length() < 1.0 { leap } else { Vec2::ZERO }
    }

    fn is_legal(&self, state: &State, at: Vec2) -> bool {
        let (low, high) = (at.floor(), at.ceil());
        let corners = [low, vec2(high.x, low.y), vec2(low.x, high.y), high];
        corners.iter().all(|&corner| state.reaches(&self.reach, nearest_cell(corner)))
    }

    /// One step along `axis` toward `target`, which stops at the next whole cell.
    fn stepped(&self, state: &State, from: Vec2, axis: usize, target: Vec2) -> Option<Vec2> {
        let (here, mut next) = (from[axis], from);
        next[axis] = target[axis]
            .clamp((here - STEP).max(here.ceil() - 1.0), (here + STEP).min(here.floor() + 1.0));
        (next != from && self.is_legal(state, next)).then_some(next)
    }

    /// For a piece that is blocked along `axis` just beside an opening: the harder it is pushed, the
    /// farther it slides toward that. Returns true once it is in.
    fn round_corner(&mut self, state: &State, axis: usize, target: Vec2) -> bool {
        let (across, push) = (1 - axis, (target[axis] - self.at[axis]).abs());
        let lines = [self.at[across].floor(), self.at[across].ceil()];
        for line in lines.into_iter().filter(|_| lines[0] != lines[1]) {
            let (mut lined_up, miss) = (self.at, (target[across] - line).abs());
            lined_up[across] = line;
            let Some(inside) =
                self.stepped(state, lined_up, axis, target).filter(|_| miss < CORNER_REACH)
            else {
                continue;
            };
            let slide = line - self.at[across];
            if push >= slide.abs() {
                self.at = inside;
                return true;
            }
            // The pull fades toward the edge of its reach, so that it never sets in with a jerk.
            self.at[across] +=
                (push * ((CORNER_REACH - miss) / CORNER_FADE).min(1.0)).copysign(slide);
            return false;
        }
        false
    }
}
