//! Moves, and the run-length form in which both moves and rows are written.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use puzzle::line::MAX_MOVES;
use puzzle::{Problem, Timed};

const MAX_NESTING: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Up,
    Right,
    Down,
    Left,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// To the right, and down.
    pub fn offset(self) -> [isize; 2] {
        [[0, -1], [1, 0], [0, 1], [-1, 0]][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// `pushes` is only how it is written: the board decides whether a step pushes.
    Step {
        way: Way,
        pushes: bool,
    },
    Undo,
    Redo,
    Restart,
}

impl Move {
    pub fn letter(self) -> char {
        match self {
            Self::Step { way, pushes } => {
                [['u', 'r', 'd', 'l'], ['U', 'R', 'D', 'L']][usize::from(pushes)][way as usize]
            }
            Self::Undo => 'z',
            Self::Redo => 'y',
            Self::Restart => 'x',
        }
    }

    fn of(letter: char) -> Option<Self> {
        let steps = Way::ALL.map(|way| Self::Step { way, pushes: letter.is_ascii_uppercase() });
        steps
            .into_iter()
            .chain([Self::Undo, Self::Redo, Self::Restart])
            .find(|play| play.letter() == letter)
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char(self.letter())
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        word.parse()
            .ok()
            .and_then(Self::of)
            .ok_or_else(|| format!("`{word}` is not a move: the moves are l, u, r and d"))
    }
}

/// Why a run-length text cannot be expanded.
#[derive(Debug, PartialEq, Eq)]
pub enum Runs {
    TooLong,
    TooDeep,
    Malformed(&'static str),
}

/// Expands counts and brackets, as in `3r2(ul)`, to at most `limit` bytes.
pub fn expand(text: &str, limit: usize) -> Result<String, Runs> {
    let (mut expanded, mut open, mut count) = (String::new(), Vec::new(), None::<usize>);
    for letter in text.chars() {
        let (start, times) = match letter {
            '0'..='9' => {
                count = Some(
                    count
                        .unwrap_or(0)
                        .saturating_mul(10)
                        .saturating_add(letter as usize - '0' as usize),
                );
                continue;
            }
            _ if count == Some(0) => return Err(Runs::Malformed("a count is 0")),
            '(' if open.len() == MAX_NESTING => return Err(Runs::TooDeep),
            '(' => {
                open.push((expanded.len(), count.take().unwrap_or(1)));
                continue;
            }
            ')' if count.is_none() => open.pop().ok_or(Runs::Malformed("a `)` has no `(`"))?,
            ')' => break,
            _ => {
                expanded.push(letter);
                (expanded.len() - letter.len_utf8(), count.take().unwrap_or(1))
            }
        };
        let length = expanded.len() - start;
        if length.saturating_mul(times).saturating_add(start) > limit {
            return Err(Runs::TooLong);
        }
        (1..times.min(limit * length))
            .for_each(|_| expanded.extend_from_within(start..start + length));
    }
    match (count, open.len()) {
        (Some(_), _) => Err(Runs::Malformed("a count has nothing after it")),
        (_, 1..) => Err(Runs::Malformed("a `(` has no `)`")),
        _ => Ok(expanded),
    }
}

/// Reads a line in either case and any run-length form, or a save's log with its ticks.
pub fn read(text: &str) -> Result<Vec<Timed<Move>>, Problem> {
    if text.contains('@') {
        return puzzle::line::parse(text);
    }
    let letters =
        expand(&text.split_whitespace().collect::<String>(), MAX_MOVES).map_err(|fault| {
            Problem::new(
                "moves",
                match fault {
                    Runs::TooLong => "a line may hold at most 10 million moves",
                    Runs::TooDeep => "brackets may nest at most 64 deep",
                    Runs::Malformed(cause) => cause,
                },
            )
        })?;
    let read = |(index, letter): (usize, char)| {
        let play = letter.encode_utf8(&mut [0; 4]).parse();
        play.map(Timed::at_rest)
            .map_err(|cause: String| Problem::new(format!("move {}", index + 1), cause))
    };
    letters.chars().enumerate().map(read).collect()
}
