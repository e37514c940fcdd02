//! Editing a board that is rows of letters.

use puzzle::MAX_SIDE;

use crate::board::Cell;

pub fn size(rows: &[String]) -> Cell {
    [rows.iter().map(|row| row.chars().count()).max().unwrap_or(0), rows.len()]
        .map(|side| side.clamp(1, MAX_SIDE))
}

pub fn get(rows: &[String], [x, y]: Cell) -> Option<char> {
    rows.get(y)?.chars().nth(x)
}

/// A row that is too short is filled out with `blank`.
pub fn set(rows: &mut Vec<String>, [x, y]: Cell, letter: char, blank: char) {
    if get(rows, [x, y]).unwrap_or(blank) != letter {
        rows.resize(rows.len().max(y + 1), String::new());
        let mut row: Vec<_> = rows[y].chars().collect();
        row.resize(row.len().max(x + 1), blank);
        row[x] = letter;
        rows[y] = row.into_iter().collect();
    }
}

pub fn drawn([columns, rows]: Cell, letter: impl Fn(Cell) -> char) -> Vec<String> {
    (0..rows).map(|y| (0..columns).map(|x| letter([x, y])).collect()).collect()
}
