//! What boosters can do to a state.

use puzzle::{MAX_SIDE, Refusal, Rng, TICKS_PER_SECOND};

use super::{Deed, State};
use crate::bits::Bits;
use crate::board::{Slide, bits_for};
use crate::{Cell, Drag};

const STIRS_PER_PIECE: usize = 5;
/// Bounds the work of a shuffle, in bits flooded, so that a huge grid gets fewer slides.
const STIRRING_BUDGET: usize = 100_000;

impl State {
    pub fn freeze(&mut self) {
        self.frozen_ticks = u64::from(self.figures.freeze_seconds) * TICKS_PER_SECOND;
    }

    /// A row at the bottom and a column at the right, in turn.
    pub fn expanded_size(&self) -> Option<Cell> {
        let size = self.size()
            + if self.expansions.is_multiple_of(2) { Cell::new(0, 1) } else { Cell::new(1, 0) };
        (size.x.max(size.y) as usize <= MAX_SIDE).then_some(size)
    }

    pub fn expand(&mut self) {
        if let Some(size) = self.expanded_size() {
            self.deeds.push(Deed::Expansion { former_size: self.size() });
            self.expansions += 1;
            self.resize(size);
        }
    }

    /// Whether some piece can take a step that completes nothing.
    pub fn can_stir(&self) -> bool {
        self.first_stir().is_some()
    }

    fn first_stir(&self) -> Option<Drag> {
        let (board, position) = (&self.board, &self.position);
        self.heads().iter().enumerate().find_map(|(piece, &head)| {
            let (from, part) = (head?, self.parts().pieces[piece]);
            let is_clear = |step: Cell, offset: Cell| {
                part.shape.cells().contains(&(offset + step))
                    || board.holds(&position.free, from + offset + step)
            };
            let step = Cell::STEPS.into_iter().find(|&step| {
                part.axis.allows(step)
                    && part.shape.cells().iter().all(|&offset| is_clear(step, offset))
                    && !board.completes(position, Slide { piece, to: from + step })
            })?;
            Some(Drag { from, to: from + step })
        })
    }

    /// Random legal drags that complete nothing, and that leave the board changed if they can.
    pub fn stirring(&self, rng: &mut Rng) -> Vec<Drag> {
        let (board, mut position, mut drags) = (&self.board, self.position.clone(), Vec::new());
        let mut pieces: Vec<_> =
            (0..self.heads().len()).filter(|&piece| self.heads()[piece].is_some()).collect();
        rng.shuffle(&mut pieces);
        let tries =
            (STIRS_PER_PIECE * pieces.len()).min(STIRRING_BUDGET / bits_for(self.size()) + 1);
        for &piece in pieces.iter().cycle().take(tries) {
            let (from, reach) =
                (position.heads[piece].expect("it is on the board"), board.reach(&position, piece));
            let choice = rng.below(reach.count() as usize);
            let slide =
                Slide { piece, to: board.cell(reach.each().nth(choice).expect("it was counted")) };
            if slide.to != from && !board.completes(&position, slide) {
                board.slide(&mut position, slide);
                drags.push(Drag { from, to: slide.to });
            }
        }
        if position == self.position { self.first_stir().into_iter().collect() } else { drags }
    }

    /// Makes all of the drags as one deed, or none of them.
    pub fn reseat(&mut self, drags: &[Drag]) -> Result<(), Refusal> {
        let (mut position, mut back) = (self.position.clone(), Vec::new());
        for &drag in drags {
            let slide = self.slide_of(&position, drag)?;
            if self.board.slide(&mut position, slide) {
                return Err(Refusal("a shuffle may not complete a picture"));
            }
            back.push(Slide { to: drag.from, ..slide });
        }
        if position == self.position {
            return Err(Refusal(
                "it moves nothing; write its drags, as in shuffle:2,3>0,1;1,1>1,2",
            ));
        }
        self.position = position;
        self.deeds.push(Deed::Reseating(back));
        Ok(())
    }
}
