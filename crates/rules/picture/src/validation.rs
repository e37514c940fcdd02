//! Everything that can be wrong with a level file.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use puzzle::{MAX_SIDE, Problem};

use crate::palette::color_named;
use crate::{Axis, BOOSTERS, BlockData, Cell, Layout, PALETTE, Point, Shape};

/// A little over a year, which keeps every tick within a save's range.
const MAX_SECONDS: i64 = 36_000_000;

/// The one fault that scrambling mends.
pub const STARTS_COMPLETE: &str = "the picture starts complete";

/// What lies on a cell.
#[derive(Clone, Copy)]
enum Owner {
    Wall(usize),
    Piece(usize, usize),
}

impl Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Wall(index) => write!(f, "obstacles[{index}]"),
            Self::Piece(block, piece) => write!(f, "blocks[{block}].pieceDatas[{piece}]"),
        }
    }
}

fn outside(field: impl Display, figure: i64, low: i64, high: i64) -> Option<Problem> {
    let cause = || {
        if figure < low {
            format!("{figure} is below {low}")
        } else {
            format!("{figure} is over the limit of {high}")
        }
    };
    (!(low..=high).contains(&figure)).then(|| Problem::new(field, cause()))
}

pub fn validate(layout: &Layout) -> Vec<Problem> {
    let sides = [("cols", layout.cols), ("rows", layout.rows)];
    let mut problems: Vec<_> = sides
        .iter()
        .filter_map(|&(field, side)| outside(field, side, 1, MAX_SIDE as i64))
        .collect();
    if !problems.is_empty() {
        return problems;
    }
    problems.extend(outside("timeLimit", layout.time_limit, 1, MAX_SECONDS));
    for booster in BOOSTERS {
        let (field, uses) = booster.uses(layout);
        problems.extend(outside(field, uses, 0, u32::MAX.into()));
    }
    if layout.blocks.is_empty() {
        problems.push(Problem::new("blocks", "there is no picture to complete"));
    }
    for (index, block) in layout.blocks.iter().enumerate() {
        validate_block(index, block, &mut problems);
    }
    validate_placing(layout, &mut problems);
    problems
}

fn validate_block(index: usize, block: &BlockData, problems: &mut Vec<Problem>) {
    let mut fault = |field: &str, cause: String| {
        let cells =
            block.piece_datas.iter().flat_map(|piece| piece.cells()).map(|cell| [cell.x, cell.y]);
        problems.push(Problem::new(format!("blocks[{index}]{field}"), cause).on(cells))
    };
    let pieces = &block.piece_datas;
    if color_named(&block.color_key).is_none() {
        let known: Vec<_> = PALETTE.iter().map(|(name, _)| *name).collect();
        fault(
            ".colorKey",
            format!("unknown colour `{}`; the colours are {}", block.color_key, known.join(", ")),
        );
    }
    for (number, piece) in pieces.iter().enumerate() {
        if Shape::numbered(piece.shape_type).is_none() {
            let cause = format!(
                "unknown shape {}; the shapes are 0 to {}",
                piece.shape_type,
                Shape::COUNT - 1
            );
            fault(&format!(".pieceDatas[{number}].shapeType"), cause);
        }
        if Axis::numbered(piece.move_axis).is_none() {
            let cause = format!(
                "unknown axis {}; write 0 for free, 1 for sideways or 2 for up and down",
                piece.move_axis
            );
            fault(&format!(".pieceDatas[{number}].moveAxis"), cause);
        }
    }
    let zeros = pieces.iter().filter(|piece| piece.is_zero_pos).count();
    if zeros != 1 {
        fault("", format!("it has {zeros} zero pieces; exactly one must have isZeroPos"));
    }
    let anchor = |piece: &crate::PieceData| piece.start_pos.cell() - piece.head_position.cell();
    if pieces.len() < 2 {
        fault("", format!("a picture needs two or more pieces, and this has {}", pieces.len()));
    } else if let Some(cause) = tiling_fault(block) {
        fault(
            "",
            format!(
                "its pieces do not tile the {} x {} block: {cause}",
                block.block_size.x, block.block_size.y
            ),
        );
    } else if pieces.iter().all(|piece| anchor(piece) == anchor(&pieces[0])) {
        fault("", STARTS_COMPLETE.into());
    }
}

/// `None` too while a shape is unknown, which is named already.
fn tiling_fault(block: &BlockData) -> Option<String> {
    let (size, mut owners) = (block.block_size.cell(), BTreeMap::new());
    for (number, piece) in block.piece_datas.iter().enumerate() {
        for &offset in Shape::numbered(piece.shape_type)?.cells() {
            let cell = piece.head_position.cell() + offset;
            if !cell.is_within(size) {
                return Some(format!("pieceDatas[{number}] reaches outside it"));
            }
            if let Some(other) = owners.insert(cell, number) {
                return Some(format!(
                    "pieceDatas[{other}] and [{number}] both cover {}",
                    Point::from(cell)
                ));
            }
        }
    }
    let gap = size.all_within().find(|cell| !owners.contains_key(cell))?;
    Some(format!("nothing covers {}", Point::from(gap)))
}

fn validate_placing(layout: &Layout, problems: &mut Vec<Problem>) {
    let mut owners = BTreeMap::new();
    let mut place = |owner: Owner, head: Point, offsets: &[Cell]| {
        let fault = offsets.iter().find_map(|&offset| {
            let cell = head.cell() + offset;
            if !cell.is_within(layout.size()) {
                return Some(format!(
                    "at {head} it is off the {} x {} grid",
                    layout.cols, layout.rows
                ));
            }
            // A wall that is listed twice is still one wall.
            let other = owners.insert(cell, owner).filter(|_| matches!(owner, Owner::Piece(..)))?;
            Some(format!("it overlaps {other} at {}", Point::from(cell)))
        });
        let cells = offsets.iter().map(|&offset| head.cell() + offset).map(|cell| [cell.x, cell.y]);
        problems.extend(fault.map(|cause| Problem::new(owner, cause).on(cells)));
    };
    for (index, &wall) in layout.obstacles.iter().enumerate() {
        place(Owner::Wall(index), wall, &[Cell::default()]);
    }
    for (index, block) in layout.blocks.iter().enumerate() {
        for (number, piece) in block.piece_datas.iter().enumerate() {
            let cells = Shape::numbered(piece.shape_type).map_or(&[][..], Shape::cells);
            place(Owner::Piece(index, number), piece.start_pos, cells);
        }
    }
}
