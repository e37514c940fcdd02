//! Lines in which each piece is dragged at most once, straight to its place.

use rustc_hash::FxHashSet;

use crate::Cell;
use crate::bits::Bits;
use crate::board::{Board, Position, Slide, bits_for};

/// Budgets, in bits flooded.
const QUICK_BUDGET: usize = 20_000;
const MOST_BUDGET: usize = 1_500_000;
const PROOF_BUDGET: usize = 8_000_000;
/// On a huge level, only this many pictures are tried at a time.
const MAX_PICTURES_TRIED: usize = 8;
/// Keeps the recursion shallow.
const MAX_LINE: usize = 200;

#[derive(Debug, PartialEq, Eq)]
pub enum Straight {
    Found(Vec<Slide>),
    Impossible,
    Unknown,
}

/// The shortest such line found that finishes one picture, moving only its own pieces.
pub fn any_picture<B: Bits>(board: &Board<B>, position: &Position<B>) -> Option<Vec<Slide>> {
    let found =
        board.blocks_left(position).take(MAX_PICTURES_TRIED).filter_map(|block| {
            match search(board, position, &[block], QUICK_BUDGET) {
                Straight::Found(line) => Some(line),
                _ => None,
            }
        });
    found.min_by_key(Vec::len)
}

pub fn whole_level<B: Bits>(board: &Board<B>, mut position: Position<B>) -> Straight {
    if position.heads.len() > MAX_LINE {
        return Straight::Unknown;
    }
    // A picture that needs no help only frees room and uses up no other's drag, so it can go first.
    let mut line = Vec::new();
    while let Some(slides) = any_picture(board, &position) {
        slides.iter().for_each(|&slide| _ = board.slide(&mut position, slide));
        line.extend(slides);
    }
    match search(board, &position, &board.blocks_left(&position).collect::<Vec<_>>(), PROOF_BUDGET)
    {
        Straight::Found(rest) => Straight::Found([line, rest].concat()),
        other => other,
    }
}

fn search<B: Bits>(
    board: &Board<B>,
    position: &Position<B>,
    blocks: &[usize],
    budget: usize,
) -> Straight {
    // Even with no wrong turn, each drag floods every piece that is still to move.
    let pieces: usize = blocks.iter().map(|&block| board.parts.blocks[block].pieces.len()).sum();
    let floods = (budget / bits_for(board.size))
        .max((pieces * pieces).min(MOST_BUDGET / bits_for(board.size)))
        .max(24);
    let mut walk = Walk {
        board,
        start: position,
        blocks,
        floods,
        failed: FxHashSet::default(),
        line: Vec::new(),
    };
    match walk.wins_from(position) {
        true => Straight::Found(walk.line),
        false if walk.floods == 0 => Straight::Unknown,
        false => Straight::Impossible,
    }
}

struct Walk<'a, B> {
    board: &'a Board<B>,
    start: &'a Position<B>,
    /// The pictures to finish. No other's pieces move.
    blocks: &'a [usize],
    floods: usize,
    failed: FxHashSet<Vec<Option<Cell>>>,
    line: Vec<Slide>,
}

impl<B: Bits> Walk<'_, B> {
    fn pieces(&self) -> impl Iterator<Item = usize> + use<'_, B> {
        self.blocks.iter().flat_map(|&block| self.board.parts.blocks[block].pieces.clone())
    }

    fn wins_from(&mut self, position: &Position<B>) -> bool {
        let heads: Vec<_> = self.pieces().map(|piece| position.heads[piece]).collect();
        if heads.iter().all(Option::is_none) {
            return true;
        }
        if self.line.len() == MAX_LINE {
            self.floods = 0;
        }
        if self.floods == 0 || !self.failed.insert(heads) {
            return false;
        }
        for slide in self.slides(position) {
            let mut next = position.clone();
            self.board.slide(&mut next, slide);
            self.line.push(slide);
            if self.wins_from(&next) {
                return true;
            }
            self.line.pop();
            if self.floods == 0 {
                break;
            }
        }
        false
    }

    /// The drags home of pieces that have not moved, those that join more of their picture first.
    fn slides(&mut self, position: &Position<B>) -> Vec<Slide> {
        let (board, mut slides) = (self.board, Vec::new());
        for &block in self.blocks {
            let pieces = board.parts.blocks[block].pieces.clone();
            let has_moved = |piece: &usize| position.heads[*piece] != self.start.heads[*piece];
            // The first piece to move settles where its picture will be.
            let anchors = match pieces.clone().find(has_moved) {
                Some(moved) => board.set_of(board.anchor(position, moved)),
                None => board.anchors_for(block),
            };
            let mut claimed: Vec<_> =
                pieces.clone().filter_map(|piece| board.anchor(position, piece)).collect();
            claimed.sort();
            let joined = |anchor| {
                claimed.partition_point(|&a| a <= anchor) - claimed.partition_point(|&a| a < anchor)
            };
            for piece in pieces
                .filter(|piece| position.heads[*piece].is_some() && !has_moved(piece))
                .take(self.floods)
            {
                let home = board.parts.pieces[piece].home;
                let homes = board
                    .reach(position, piece)
                    .and(&anchors.raised(board.bit(home)))
                    .each()
                    .map(|bit| board.cell(bit));
                let homes = homes.filter(|&to| Some(to) != position.heads[piece]);
                slides.extend(homes.map(|to| (joined(to - home), Slide { piece, to })));
                self.floods -= 1;
            }
        }
        slides.sort_by_key(|&(joined, _)| std::cmp::Reverse(joined));
        slides.into_iter().map(|(_, slide)| slide).collect()
    }
}
