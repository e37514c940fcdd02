//! The library of ways to cut a near-square picture into pieces.

use crate::{Cell, Shape};

/// A piece's shape, and where its head is in the picture.
pub type Tiling = Vec<(Shape, Cell)>;

pub const SIZES: [Cell; 4] = [Cell::new(2, 2), Cell::new(2, 3), Cell::new(3, 2), Cell::new(3, 3)];
const MAX_PIECES: usize = 4;

/// Every tiling of `size` by a few pieces, of which at most one is a single cell.
pub fn tilings(size: Cell) -> Vec<Tiling> {
    let mut found = Vec::new();
    extend(size, &mut Tiling::new(), &mut found);
    found
}

fn extend(size: Cell, so_far: &mut Tiling, found: &mut Vec<Tiling>) {
    let is_open = |so_far: &Tiling, cell: Cell| {
        cell.is_within(size)
            && !so_far.iter().any(|&(shape, head)| shape.cells().contains(&(cell - head)))
    };
    // Every shape's head is its first cell in reading order.
    let Some(head) = size.all_within().find(|&cell| is_open(so_far, cell)) else {
        return found.push(so_far.clone());
    };
    for shape in Shape::all() {
        let second_single =
            shape.cells().len() == 1 && so_far.iter().any(|&(other, _)| other == shape);
        if so_far.len() < MAX_PIECES
            && !second_single
            && shape.cells().iter().all(|&offset| is_open(so_far, head + offset))
        {
            so_far.push((shape, head));
            extend(size, so_far, found);
            so_far.pop();
        }
    }
}
