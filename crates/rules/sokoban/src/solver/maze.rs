//! The level as the solver sees it, and a position in it.

use super::bits::Bits;
use crate::{Board, Cargo, Cell, Tile, Way};

/// Which bit each cell of the board is. Only the part that the player can reach is kept, with a wall
/// before the first row, after the last, and at the end of each.
#[derive(Clone, Copy)]
pub struct Frame {
    corner: [usize; 2],
    pub stride: usize,
    pub bits: usize,
    board_width: usize,
}

impl Frame {
    pub fn of(board: &Board, inside: &[bool]) -> Self {
        let places = || board.cells().filter(|&cell| inside[cell]).map(|cell| board.place(cell));
        let [left, top] = [0, 1].map(|axis| places().map(|place| place[axis]).min().unwrap_or(0));
        let [right, bottom] =
            [0, 1].map(|axis| places().map(|place| place[axis]).max().unwrap_or(0));
        let stride = right - left + 2;
        Self {
            corner: [left, top],
            stride,
            bits: stride * (bottom - top + 3),
            board_width: board.width(),
        }
    }

    fn bit(&self, cell: Cell) -> usize {
        (cell / self.board_width - self.corner[1] + 1) * self.stride + cell % self.board_width
            - self.corner[0]
    }

    pub fn cell(&self, bit: usize) -> Cell {
        (bit / self.stride - 1 + self.corner[1]) * self.board_width
            + bit % self.stride
            + self.corner[0]
    }

    pub fn step(&self, bit: usize, way: Way) -> usize {
        let [right, down] = way.offset();
        bit.wrapping_add_signed(right + down * self.stride as isize)
    }
}

#[derive(Clone, Copy)]
pub struct Position<const N: usize> {
    pub boxes: Bits<N>,
    pub key_boxes: Bits<N>,
    pub holes: Bits<N>,
    pub fragile: Bits<N>,
    pub keycodes: Bits<N>,
    pub is_unlocked: bool,
    pub player: usize,
}

pub struct Maze<const N: usize> {
    pub frame: Frame,
    /// Where the player could ever be, and where a box could.
    pub floor: Bits<N>,
    pub box_floor: Bits<N>,
    pub goals: Bits<N>,
    pub terminals: Bits<N>,
    pub doors: Bits<N>,
    pub has_door: bool,
    /// Whether it has only walls, goals, and a box for each.
    pub is_classic: bool,
    /// Whether something that a win needs is walled off.
    pub is_hopeless: bool,
    pub start: Position<N>,
}

impl<const N: usize> Maze<N> {
    pub fn new(board: &Board, inside: &[bool], frame: Frame) -> Self {
        let bits = |holds: &dyn Fn(Cell) -> bool| {
            let mut bits = Bits::NONE;
            board
                .cells()
                .filter(|&cell| inside[cell] && holds(cell))
                .for_each(|cell| bits.flip(frame.bit(cell)));
            bits
        };
        let tiles = |tile: Tile| bits(&|cell| board.tile(cell) == tile);
        let start = Position {
            boxes: bits(&|cell| board.cargo(cell).is_some()),
            // With no hole to lose it in, a key box is like any other.
            key_boxes: if (tiles(Tile::Hole) | tiles(Tile::Fragile)).any() {
                bits(&|cell| board.cargo(cell) == Some(Cargo::KeyBox))
            } else {
                Bits::NONE
            },
            holes: tiles(Tile::Hole),
            fragile: tiles(Tile::Fragile),
            keycodes: tiles(Tile::Keycode),
            is_unlocked: board.is_unlocked(),
            player: frame.bit(board.player()),
        };
        let (floor, goals, terminals, doors) =
            (bits(&|_| true), tiles(Tile::Goal), tiles(Tile::Terminal), tiles(Tile::Door));
        let [keycodes, open_goals] = board.missing();
        let is_walled_off = (goals - start.boxes).count() < open_goals
            || board.has_door() && start.keycodes.count() < keycodes;
        Self {
            is_classic: !board.has_door()
                && !(start.holes | start.fragile | start.keycodes | terminals).any()
                && start.boxes.count() == goals.count(),
            is_hopeless: !start.is_unlocked && is_walled_off
                || board.outcome() == puzzle::Outcome::Lost,
            has_door: board.has_door(),
            box_floor: floor - terminals - doors,
            frame,
            floor,
            goals,
            terminals,
            doors,
            start,
        }
    }

    #[inline]
    pub fn moved(&self, cells: Bits<N>, way: Way) -> Bits<N> {
        cells.moved(way, self.frame.stride)
    }

    pub fn beside(&self, cells: Bits<N>) -> Bits<N> {
        cells.beside(self.frame.stride)
    }

    pub fn flood(&self, from: Bits<N>, open: Bits<N>) -> Bits<N> {
        from.flooded(open, self.frame.stride)
    }

    /// The cells on which a step changes something, or wins.
    pub fn special(&self, position: &Position<N>) -> Bits<N> {
        let is_ready = self.has_door && !(position.keycodes | (self.goals - position.boxes)).any();
        let lock = match position.is_unlocked {
            true => self.doors,
            false if is_ready => self.terminals,
            false => Bits::NONE,
        };
        (position.fragile | position.keycodes | lock) - position.boxes
    }

    /// The cells that can be crossed with nothing changing.
    pub fn open(&self, position: &Position<N>) -> Bits<N> {
        match self.is_classic {
            true => self.floor - position.boxes,
            false => {
                self.floor - position.boxes - position.holes - self.doors - self.special(position)
            }
        }
    }

    /// Where the player can walk with nothing changing. Any step off fragile floor changes it.
    pub fn reach(&self, position: &Position<N>) -> Bits<N> {
        let player = Bits::one(position.player);
        let is_held = !self.is_classic
            && (position.fragile.has(position.player) || self.doors.has(position.player));
        if is_held { player } else { self.flood(player, self.open(position)) }
    }

    pub fn is_won(&self, position: &Position<N>) -> bool {
        if self.has_door {
            self.doors.has(position.player)
        } else {
            !(self.goals - position.boxes).any()
        }
    }

    /// Steps into `cell`, pushing any box that is there.
    pub fn enter(&self, position: &mut Position<N>, cell: usize, way: Way) {
        let (from, beyond) = (self.frame.step(cell, way.opposite()), self.frame.step(cell, way));
        if position.boxes.has(cell) {
            position.boxes.flip(cell);
            if position.holes.has(beyond) {
                position.holes.flip(beyond)
            } else {
                position.boxes.flip(beyond)
            }
            if position.key_boxes.has(cell) {
                [cell, beyond].into_iter().for_each(|bit| position.key_boxes.flip(bit));
            }
        } else if position.keycodes.has(cell) {
            position.keycodes.flip(cell);
        } else if self.terminals.has(cell) {
            position.is_unlocked |= self.special(position).has(cell);
        }
        if position.fragile.has(from) {
            position.fragile.flip(from);
            position.holes.flip(from);
        }
        position.player = cell;
    }

    /// Takes a push back: the box on `cell` follows the player one step that way.
    pub fn pull(&self, position: &mut Position<N>, cell: usize, way: Way) {
        let to = self.frame.step(cell, way);
        [cell, to].into_iter().for_each(|bit| position.boxes.flip(bit));
        position.player = self.frame.step(to, way);
    }

    /// Bytes that are equal exactly when two positions are, given the same cell for the player.
    pub fn write_key(&self, position: &Position<N>, key: &mut Vec<u8>) {
        key.clear();
        key.extend_from_slice(
            &(2 * position.player as u32 + u32::from(position.is_unlocked)).to_le_bytes()[..3],
        );
        let planes = [
            &position.boxes,
            &position.key_boxes,
            &position.holes,
            &position.fragile,
            &position.keycodes,
        ];
        for plane in &planes[..if self.is_classic { 1 } else { planes.len() }] {
            let end = key.len() + self.frame.bits.div_ceil(8);
            plane.0[..self.frame.bits.div_ceil(64)]
                .iter()
                .for_each(|word| key.extend_from_slice(&word.to_le_bytes()));
            key.truncate(end);
        }
    }

    pub fn read_key(&self, key: &[u8]) -> Position<N> {
        let (mut position, player) = (self.start, u32::from_le_bytes([key[0], key[1], key[2], 0]));
        (position.player, position.is_unlocked) = (player as usize / 2, player % 2 == 1);
        let Position { boxes, key_boxes, holes, fragile, keycodes, .. } = &mut position;
        for (plane, bytes) in [boxes, key_boxes, holes, fragile, keycodes]
            .into_iter()
            .zip(key[3..].chunks(self.frame.bits.div_ceil(8)))
        {
            let (words, rest) = bytes.as_chunks();
            plane
                .0
                .iter_mut()
                .zip(words)
                .for_each(|(word, &bytes)| *word = u64::from_le_bytes(bytes));
            if !rest.is_empty() {
                plane.0[words.len()] =
                    rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            }
        }
        position
    }
}
