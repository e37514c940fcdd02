//! Taking things back: one move, or all of them.

use puzzle::{Events, Refusal};

use super::{Event, Pose, State};
use crate::Piece;

/// How to take back one part of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Began,
    Moved { group: Piece, pose: Pose },
    Joined { kept: Piece, absorbed: Piece },
    Parted { kept: Piece, absorbed: Piece },
    Timed(Option<u64>),
}

impl State {
    pub(super) fn restart(&mut self, events: &mut impl Events<Event>) {
        self.history.push(Step::Timed(self.elapsed.take()));
        for piece in 0..self.geometry.pieces() {
            self.dissolve(piece);
        }
        for (piece, pose) in (0..).zip(self.scattered()) {
            self.put(piece, pose, events);
            self.bring_to_top(piece, events);
        }
    }

    /// Parts a group into single pieces, last join first.
    fn dissolve(&mut self, kept: Piece) {
        if self.leader(kept) != kept {
            return;
        }
        // Each absorbed group begins with its own leader, and its length leads on to the next.
        let pieces = &self.group(kept).pieces;
        let next = |&at: &usize| Some(at + self.groups[*pieces.get(at)? as usize].pieces.len());
        let parts: Vec<_> =
            std::iter::successors(Some(1), next).map_while(|at| pieces.get(at).copied()).collect();
        for absorbed in parts.into_iter().rev() {
            self.part(kept, absorbed);
            self.history.push(Step::Parted { kept, absorbed });
            self.dissolve(absorbed);
        }
    }

    fn part(&mut self, kept: Piece, absorbed: Piece) {
        let [keeper, joiner] =
            self.groups.get_disjoint_mut([kept as usize, absorbed as usize]).expect("they differ");
        keeper.pieces.truncate(keeper.pieces.len() - joiner.pieces.len());
        joiner.pieces.iter().for_each(|&piece| self.group_of[piece as usize] = absorbed);
        self.joins_left += 1;
    }

    pub(super) fn undo(&mut self, events: &mut impl Events<Event>) -> Result<(), Refusal> {
        loop {
            let changed = match self.history.pop().ok_or(Refusal("there is nothing to undo"))? {
                Step::Began => return Ok(()),
                Step::Timed(elapsed) => {
                    self.elapsed = elapsed;
                    continue;
                }
                Step::Moved { group, pose } => {
                    self.groups[group as usize].pose = pose;
                    [group; 2]
                }
                Step::Joined { kept, absorbed } => {
                    self.part(kept, absorbed);
                    [kept, absorbed]
                }
                Step::Parted { kept, absorbed } => {
                    self.join(kept, absorbed);
                    [kept; 2]
                }
            };
            changed.into_iter().for_each(|piece| self.bring_to_top(piece, events));
        }
    }
}
