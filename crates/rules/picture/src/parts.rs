//! What never changes while a level is played: its pieces, pictures and walls.

use std::ops::Range;

use crate::palette::color_named;
use crate::{Cell, Layout, Shape};

/// By `moveAxis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Free = 0,
    Sideways = 1,
    UpAndDown = 2,
}

impl Axis {
    pub fn numbered(number: i64) -> Option<Self> {
        [Self::Free, Self::Sideways, Self::UpAndDown]
            .into_iter()
            .find(|&axis| axis as i64 == number)
    }

    pub fn allows(self, step: Cell) -> bool {
        match self {
            Self::Free => true,
            Self::Sideways => step.y == 0,
            Self::UpAndDown => step.x == 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub block: usize,
    pub shape: Shape,
    pub axis: Axis,
    /// Where its head is in the picture.
    pub home: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub pieces: Range<usize>,
    pub size: Cell,
    /// Its place in [`crate::PALETTE`].
    pub color: usize,
    pub picture: String,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Parts {
    /// Block by block.
    pub pieces: Vec<Piece>,
    pub blocks: Vec<Block>,
    pub walls: Vec<Cell>,
}

impl Parts {
    /// From a layout whose shapes, axes and colours are valid. Also returns each piece's first cell.
    pub(crate) fn of(layout: &Layout) -> (Self, Vec<Cell>) {
        let (mut parts, mut heads) = (Self::default(), Vec::new());
        for (block, data) in layout.blocks.iter().enumerate() {
            let first = parts.pieces.len();
            for piece in &data.piece_datas {
                let (shape, axis) =
                    (Shape::numbered(piece.shape_type), Axis::numbered(piece.move_axis));
                let (shape, axis) = shape.zip(axis).expect("the layout is valid");
                parts.pieces.push(Piece { block, shape, axis, home: piece.head_position.cell() });
                heads.push(piece.start_pos.cell());
            }
            parts.blocks.push(Block {
                pieces: first..parts.pieces.len(),
                size: data.block_size.cell(),
                color: color_named(&data.color_key).expect("the layout is valid"),
                picture: data.picture(),
            });
        }
        parts.walls = layout.obstacles.iter().map(|wall| wall.cell()).collect();
        parts.walls.sort();
        parts.walls.dedup();
        (parts, heads)
    }
}
