//! The level file, and how a move is written.

use std::fmt::{self, Display};
use std::str::FromStr;

use puzzle::{Facts, MAX_SIDE, Problem, grid};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{CONFIG, Cell};

pub const COLORS: usize = 7;
pub const LETTERS: [char; COLORS] = ['R', 'G', 'B', 'Y', 'P', 'O', 'C'];
pub const NAMES: [&str; COLORS] = ["red", "green", "blue", "yellow", "purple", "orange", "cyan"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Color(pub(crate) u8);

impl Color {
    /// Its place among red, green, blue, yellow, purple, orange and cyan.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A cell of the board, from the top left. It is also the move that taps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub x: u8,
    pub y: u8,
}

impl Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Spot {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let spot = word
            .split_once(',')
            .and_then(|(x, y)| Some(Self { x: x.parse().ok()?, y: y.parse().ok()? }));
        spot.ok_or_else(|| {
            format!("`{word}` is not a cell: write x,y with no space, each from 0 to 255")
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Layout {
    /// The last is the front.
    pub rows: Vec<String>,
}

/// What a letter means, before any path is looked for.
pub(crate) fn cell_of(letter: char) -> Option<Cell> {
    let color =
        || Some(Color(LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))? as u8));
    match letter {
        '#' => Some(Cell::Hole),
        '.' => Some(Cell::Floor),
        'a'..='z' => color().map(Cell::Boxed),
        _ => color().map(Cell::Blocked),
    }
}

pub(crate) fn letter_of(cell: Cell) -> char {
    match cell {
        Cell::Hole => '#',
        Cell::Floor | Cell::Open => '.',
        Cell::Boxed(color) => LETTERS[color.index()].to_ascii_lowercase(),
        Cell::Blocked(color) | Cell::Ready(color) => LETTERS[color.index()],
    }
}

impl Layout {
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, |row| row.chars().count())
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.iter().flat_map(|row| row.chars().filter_map(cell_of))
    }

    pub fn counts(&self) -> [usize; COLORS] {
        let mut counts = [0; COLORS];
        self.cells().filter_map(Cell::color).for_each(|color| counts[color.index()] += 1);
        counts
    }

    pub fn validate(&self) -> Vec<Problem> {
        let (width, height) = (self.width(), self.rows.len());
        if width.max(height) > MAX_SIDE {
            let cause = format!(
                "the board is {width} x {height}, over the limit of {MAX_SIDE} x {MAX_SIDE}"
            );
            return vec![Problem::new("rows", cause)];
        }
        let mut problems = Vec::new();
        for (y, row) in self.rows.iter().enumerate() {
            if let Some((x, letter)) =
                row.chars().enumerate().find(|&(_, letter)| cell_of(letter).is_none())
            {
                let cause = format!(
                    "unknown letter {letter:?}; use R G B Y P O C, lower case for a box, `.` for floor and `#` for a hole"
                );
                problems.push(Problem::new(format!("rows[{y}], cell {x},{y}"), cause).on([[x, y]]));
            }
            let length = row.chars().count();
            if length != width {
                let cause = format!(
                    "ragged rows: this one's length is {length}, and the first's is {width}"
                );
                problems.push(Problem::new(format!("rows[{y}]"), cause));
            }
        }
        let (counts, match_size) = (self.counts(), CONFIG.figures.match_size);
        for (color, count) in
            counts.iter().enumerate().filter(|(_, count)| *count % match_size != 0)
        {
            let (name, letter) = (NAMES[color], LETTERS[color]);
            let cause = format!(
                "the count of {name} ({letter}) is {count}, which is no multiple of {match_size}"
            );
            problems.push(
                Problem::new("rows", cause)
                    .on(grid::cells_of(&self.rows, |found| found.eq_ignore_ascii_case(&letter))),
            );
        }
        if problems.is_empty() && counts == [0; COLORS] {
            problems.push(Problem::new("rows", "the board has no characters"));
        }
        problems
    }

    pub fn facts(&self) -> Facts {
        let counts = self.counts();
        let figures = [
            ("width", self.width()),
            ("height", self.rows.len()),
            ("characters", counts.iter().sum()),
            ("colors", counts.iter().filter(|&&count| count > 0).count()),
            ("boxes", self.cells().filter(|cell| matches!(cell, Cell::Boxed(_))).count()),
            ("holes", self.cells().filter(|&cell| cell == Cell::Hole).count()),
        ];
        figures.into_iter().map(|(name, figure)| (name.to_owned(), figure.into())).collect()
    }
}
