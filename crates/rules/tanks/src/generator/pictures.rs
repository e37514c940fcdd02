//! Walls that form pixel pictures, smallest first.

use super::Wall;

const DRAWINGS: &str = include_str!("pictures.txt");

/// Pictures repeat once `index` has passed them all.
pub fn picture(index: usize) -> Wall {
    let drawings = DRAWINGS.lines().filter_map(|line| line.split_once(':'));
    let (_name, drawing) = drawings.cycle().nth(index).expect("there are pictures");
    Wall::drawn(drawing)
}
