//! The seven shapes of piece.

use crate::Cell;

const fn at(x: i16, y: i16) -> Cell {
    Cell::new(x, y)
}

/// By `shapeType`: the cells, from the head.
const CELLS: [&[Cell]; 7] = [
    &[at(0, 0), at(1, 0)],
    &[at(0, 0), at(0, 1)],
    &[at(0, 0), at(1, 0), at(1, 1)],
    &[at(0, 0), at(0, 1), at(1, 1)],
    &[at(0, 0)],
    &[at(0, 0), at(1, 0), at(2, 0)],
    &[at(0, 0), at(0, 1), at(0, 2)],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(u8);

impl Shape {
    pub const COUNT: usize = CELLS.len();

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The shape that a `shapeType` names.
    pub fn numbered(number: i64) -> Option<Self> {
        Self::all().find(|shape| i64::from(shape.0) == number)
    }

    pub fn number(self) -> usize {
        self.0.into()
    }

    /// The head comes first, and the far corner last.
    pub fn cells(self) -> &'static [Cell] {
        CELLS[self.number()]
    }

    pub fn size(self) -> Cell {
        self.cells()[self.cells().len() - 1] + at(1, 1)
    }

    /// The corner of its box that an L leaves empty.
    pub fn notch(self) -> Option<Cell> {
        self.size().all_within().find(|cell| !self.cells().contains(cell))
    }
}
