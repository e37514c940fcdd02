//! Boards that are written as rows of letters.

/// The column and row of each letter that `is_meant`.
pub fn cells_of(rows: &[String], is_meant: impl Fn(char) -> bool) -> Vec<[usize; 2]> {
    let letters = rows
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.chars().enumerate().map(move |(x, letter)| ([x, y], letter)));
    letters.filter(|&(_, letter)| is_meant(letter)).map(|(cell, _)| cell).collect()
}
