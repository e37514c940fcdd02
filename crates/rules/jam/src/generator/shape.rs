//! Boards that are the same from left to right: an outline, holes inside it, and boxes.

use puzzle::Rng;

use crate::{CONFIG, Cell, Color};

/// The least share of its rectangle that a board fills.
const FILLED_PERCENT: usize = 66;

/// Where a cell is: how far from the nearer side, the back, the front and the middle column.
#[derive(Clone, Copy)]
struct Place {
    side: usize,
    back: usize,
    front: usize,
    middle: usize,
}

/// Each says whether a cell is a hole, given a size of 1 or 2.
type Cut = fn(Place, usize) -> bool;

const OUTLINES: [Cut; 9] = [
    // An octagon, a funnel, a dome and a cross.
    |at, size| at.side + at.back.min(at.front) < size,
    |at, size| at.side + at.front <= size,
    |at, size| at.side + at.back <= size,
    |at, size| at.side < size && at.back.min(at.front) < size,
    // A heart, an hourglass and a castle.
    |at, size| at.side + at.front <= size || at.back == 0 && (at.side == 0 || at.middle == 0),
    |at, size| at.side + at.back.abs_diff(at.front) / 2 < size,
    |at, size| at.back == 0 && at.side % 2 == 1 || at.front == 0 && at.side < size,
    // Two legs, and a mushroom.
    |at, size| at.middle == 0 && at.front < size || at.side + at.back == 0,
    |at, size| at.side < size && at.front < 2 || at.side + at.back == 0,
];

const INSIDES: [Cut; 6] = [
    |_, _| false,
    // A pond, two eyes, pillars, shelves and a gate.
    |at, size| at.middle == 0 && at.back.abs_diff(at.front) <= size,
    |at, size| at.middle == 1 && at.back == size,
    |at, size| at.side == size && at.back % 3 == 2 && at.front > 0,
    |at, size| at.side < size && at.front % 4 == 3 && at.back > 0,
    |at, size| at.middle < size && at.side > 1 && at.front == 2 && at.back > 0,
];

/// Characters of one colour, in whole matches. `None` if the cuts left too little.
pub fn shaped(
    width: usize,
    height: usize,
    boxed_percent: usize,
    rng: &mut Rng,
) -> Option<Vec<Cell>> {
    let cuts =
        [(*rng.pick(&OUTLINES)?, rng.between(1, 2)), (*rng.pick(&INSIDES)?, rng.between(1, 2))];
    let mut cells = vec![Cell::Hole; width * height];
    for (back, side) in (0..height).flat_map(|y| (0..width.div_ceil(2)).map(move |x| (y, x))) {
        let at = Place { side, back, front: height - 1 - back, middle: (width - 1) / 2 - side };
        if !cuts.iter().any(|(cut, size)| cut(at, *size)) {
            let boxed = at.front > 0 && rng.percent(boxed_percent);
            let cell = if boxed { Cell::Boxed(Color(0)) } else { Cell::Blocked(Color(0)) };
            (cells[back * width + side], cells[back * width + width - 1 - side]) = (cell, cell);
        }
    }
    // Those that are left over become floor, nearest the middle of the front.
    let mut filled: Vec<_> = (0..cells.len()).filter(|&index| cells[index] != Cell::Hole).collect();
    filled.sort_by_key(|index| (height - index / width, (2 * (index % width) + 1).abs_diff(width)));
    for &index in &filled[..filled.len() % CONFIG.figures.match_size] {
        cells[index] = Cell::Floor;
    }
    (filled.len() * 100 >= cells.len() * FILLED_PERCENT).then_some(cells)
}
