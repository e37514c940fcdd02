//! Shortening a winning line, by merging two drags of one piece wherever the drags between allow.

use crate::bits::Bits;
use crate::board::{Board, Position, Slide};

/// Drags farther apart than this are not merged, which keeps a pass linear.
const MAX_GAP: usize = 48;
const MAX_PASSES: usize = 8;

/// It takes a slide at a time, since a hint may have a long history to work through.
pub struct Shortener<B> {
    root: Position<B>,
    /// This pass has kept `kept`, which leads to `position`, and has yet to see `line[next..]`.
    line: Vec<Slide>,
    next: usize,
    kept: Vec<Slide>,
    position: Position<B>,
    passes: usize,
}

impl<B: Bits> Shortener<B> {
    /// `line` must win from `root`. It may move pieces that have left the board; those slides go too.
    pub fn new(root: Position<B>, line: Vec<Slide>) -> Self {
        Self { position: root.clone(), root, line, next: 0, kept: Vec::new(), passes: 0 }
    }

    /// Returns the line once it will get no shorter.
    pub fn step(&mut self, board: &Board<B>) -> Option<Vec<Slide>> {
        let Some(&slide) = self.line.get(self.next) else {
            let (kept, passes) = (std::mem::take(&mut self.kept), self.passes + 1);
            if kept.len() == self.line.len() || passes == MAX_PASSES {
                return Some(kept);
            }
            *self = Self { passes, ..Self::new(self.root.clone(), kept) };
            return None;
        };
        self.next += 1;
        if !is_idle(&self.position, slide) && !self.merge(board, slide) {
            board.slide(&mut self.position, slide);
            self.kept.push(slide);
        }
        None
    }

    /// Merges `slide` with its piece's next one, if that can be done.
    fn merge(&mut self, board: &Board<B>, slide: Slide) -> bool {
        let rest = &self.line[self.next..];
        let Some(gap) = rest.iter().take(MAX_GAP).position(|later| later.piece == slide.piece)
        else {
            return false;
        };
        let (between, second) = (rest[..gap].iter().copied(), rest[gap]);
        let unmerged = after(
            board,
            &self.position,
            [slide].into_iter().chain(between.clone()).chain([second]),
        );
        // The rest of the line may count on any picture that the unmerged slides finish.
        let serves = |merged: Option<Position<B>>| {
            let ends = merged.as_ref().zip(unmerged.as_ref());
            ends.is_some_and(|(a, b)| {
                a.heads.iter().zip(&b.heads).all(|(a, b)| a.is_none() || a == b)
            })
        };
        // The piece waits where it is, and makes one drag later; or else makes it now.
        let waits = serves(after(board, &self.position, between.clone().chain([second])));
        let hurries =
            !waits && serves(after(board, &self.position, [second].into_iter().chain(between)));
        if hurries {
            self.line[self.next..=self.next + gap].rotate_right(1);
        }
        waits || hurries
    }
}

fn is_idle<B>(position: &Position<B>, slide: Slide) -> bool {
    position.heads[slide.piece].is_none_or(|head| head == slide.to)
}

/// Where the slides lead, or `None` if one is illegal.
fn after<B: Bits>(
    board: &Board<B>,
    position: &Position<B>,
    slides: impl IntoIterator<Item = Slide>,
) -> Option<Position<B>> {
    let mut position = position.clone();
    for slide in slides {
        if !is_idle(&position, slide) {
            board.can_slide(&position, slide).then(|| board.slide(&mut position, slide))?;
        }
    }
    Some(position)
}
