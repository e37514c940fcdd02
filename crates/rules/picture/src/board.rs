//! Sliding and completing: the one implementation behind play, solver and generator.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::bits::Bits;
use crate::{Axis, Cell, Parts, Shape};

/// A drag as the rules see it: which piece, and where its head ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    pub piece: usize,
    pub to: Cell,
}

/// Where everything is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position<B> {
    /// `None` once the piece's picture has left the board.
    pub heads: SmallVec<[Option<Cell>; 24]>,
    /// Cells with no wall or piece.
    pub free: B,
}

/// A grid of one size. Each row of bits ends in one that is never free, so nothing wraps round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board<B> {
    pub parts: Arc<Parts>,
    pub size: Cell,
    /// Cells with no wall.
    pub floor: B,
    stride: usize,
}

/// How many bits a grid needs.
pub fn bits_for(size: Cell) -> usize {
    (size.x as usize + 1) * size.y as usize
}

impl<B: Bits> Board<B> {
    pub fn new(parts: Arc<Parts>, size: Cell) -> Self {
        let mut board =
            Self { floor: B::empty(bits_for(size)), stride: size.x as usize + 1, parts, size };
        board.floor = board
            .set_of(size.all_within())
            .without(&board.set_of(board.parts.walls.iter().copied()));
        board
    }

    pub fn bit(&self, cell: Cell) -> usize {
        cell.y as usize * self.stride + cell.x as usize
    }

    pub fn cell(&self, bit: usize) -> Cell {
        Cell::new((bit % self.stride) as i16, (bit / self.stride) as i16)
    }

    pub fn holds(&self, set: &B, cell: Cell) -> bool {
        cell.is_within(self.size) && set.has(self.bit(cell))
    }

    /// `cells` must be distinct.
    pub fn set_of(&self, cells: impl IntoIterator<Item = Cell>) -> B {
        let mut set = B::empty(bits_for(self.size));
        cells.into_iter().for_each(|cell| set.flip(self.bit(cell)));
        set
    }

    /// Takes a piece's cells out of `set`, or puts them back.
    pub fn flip_piece(&self, set: &mut B, piece: usize, head: Cell) {
        self.parts.pieces[piece]
            .shape
            .cells()
            .iter()
            .for_each(|&offset| set.flip(self.bit(head + offset)));
    }

    pub fn position(&self, heads: impl IntoIterator<Item = Option<Cell>>) -> Position<B> {
        let mut position =
            Position { heads: heads.into_iter().collect(), free: self.floor.clone() };
        for (piece, head) in position.heads.iter().enumerate() {
            head.inspect(|&head| self.flip_piece(&mut position.free, piece, head));
        }
        position
    }

    /// The heads at which the whole of `shape` lies on `free` cells.
    pub fn fits(&self, shape: Shape, free: &B) -> B {
        let others = shape.cells()[1..].iter();
        others.fold(free.clone(), |fits, &offset| fits.and(&free.lowered(self.bit(offset))))
    }

    /// Where the top left corner of a whole picture could be, among the walls.
    pub fn anchors_for(&self, block: usize) -> B {
        let size = self.parts.blocks[block].size;
        let along = |set: B, count: i16, step: usize| {
            (1..count as usize).fold(set.clone(), |all, n| all.and(&set.lowered(n * step)))
        };
        along(along(self.floor.clone(), size.x, 1), size.y, self.stride)
    }

    /// The heads at which a piece would fit, if it were lifted off the board.
    pub fn room_for(&self, position: &Position<B>, piece: usize, head: Cell) -> B {
        let mut free = position.free.clone();
        self.flip_piece(&mut free, piece, head);
        self.fits(self.parts.pieces[piece].shape, &free)
    }

    /// `set`, and whatever is one step from it.
    pub fn spread(&self, set: &B, axis: Axis) -> B {
        let both_ways = |by| set.raised(by).or(&set.lowered(by));
        set.or(&match axis {
            Axis::Free => both_ways(1).or(&both_ways(self.stride)),
            Axis::Sideways => both_ways(1),
            Axis::UpAndDown => both_ways(self.stride),
        })
    }

    /// `seed`, and whatever can be walked to from it over `open` cells.
    pub fn flood(&self, mut seed: B, open: &B, axis: Axis) -> B {
        let open = open.or(&seed);
        loop {
            let grown = self.spread(&seed, axis).and(&open);
            if grown == seed {
                return seed;
            }
            seed = grown;
        }
    }

    /// Every head that one drag can give a piece, its present one included. Empty if it has left.
    pub fn reach(&self, position: &Position<B>, piece: usize) -> B {
        let Some(head) = position.heads[piece] else { return self.set_of([]) };
        self.flood(
            self.set_of([head]),
            &self.room_for(position, piece, head),
            self.parts.pieces[piece].axis,
        )
    }

    pub fn can_slide(&self, position: &Position<B>, slide: Slide) -> bool {
        self.holds(&self.reach(position, slide.piece), slide.to)
    }

    /// Puts a piece somewhere, or takes it off the board, with no questions asked.
    pub fn put(&self, position: &mut Position<B>, piece: usize, head: Option<Cell>) {
        let former = std::mem::replace(&mut position.heads[piece], head);
        former
            .into_iter()
            .chain(head)
            .for_each(|head| self.flip_piece(&mut position.free, piece, head));
    }

    /// Where a piece says that its picture's top left corner is.
    pub fn anchor(&self, position: &Position<B>, piece: usize) -> Option<Cell> {
        Some(position.heads[piece]? - self.parts.pieces[piece].home)
    }

    /// Whether `slide` would leave every piece of its picture agreeing on one anchor.
    pub fn completes(&self, position: &Position<B>, slide: Slide) -> bool {
        let moved = self.parts.pieces[slide.piece];
        let mut others =
            self.parts.blocks[moved.block].pieces.clone().filter(|&piece| piece != slide.piece);
        others.all(|piece| self.anchor(position, piece) == Some(slide.to - moved.home))
    }

    /// Makes a legal slide. A picture that it completes leaves the board, and true is returned.
    pub fn slide(&self, position: &mut Position<B>, slide: Slide) -> bool {
        let completes = self.completes(position, slide);
        if completes {
            let block = &self.parts.blocks[self.parts.pieces[slide.piece].block];
            block.pieces.clone().for_each(|piece| self.put(position, piece, None));
        } else {
            self.put(position, slide.piece, Some(slide.to));
        }
        completes
    }

    /// The pictures that are still on the board.
    pub fn blocks_left<'a>(
        &'a self,
        position: &'a Position<B>,
    ) -> impl Iterator<Item = usize> + 'a {
        (0..self.parts.blocks.len())
            .filter(|&block| position.heads[self.parts.blocks[block].pieces.start].is_some())
    }
}
