//! Faults in what people write: where, and why.

use std::fmt::{self, Display};

use serde::Serialize;

/// One fault. Whoever opened the file adds its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub at: String,
    pub message: String,
    /// The columns and rows of the board that it is about, for an editor to mark.
    #[serde(skip)]
    pub cells: Vec<[usize; 2]>,
}

impl Problem {
    pub fn new(at: impl Display, message: impl Display) -> Self {
        Self { at: at.to_string(), message: message.to_string(), cells: Vec::new() }
    }

    /// A cell with a negative figure is left out.
    pub fn on<N: TryInto<usize>>(self, cells: impl IntoIterator<Item = [N; 2]>) -> Self {
        let cells =
            cells.into_iter().filter_map(|[x, y]| Some([x.try_into().ok()?, y.try_into().ok()?]));
        Self { cells: cells.collect(), ..self }
    }

    /// The same fault, in something that is nested under `field`.
    pub fn within(self, field: &str) -> Self {
        Self { at: format!("{field}, {}", self.at), ..self }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.at, self.message)
    }
}

impl std::error::Error for Problem {}

/// Every fault of one file. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// `Ok` when the list is empty.
    pub fn check(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self(problems)) }
    }

    /// One line for each fault, each naming `file`.
    pub fn in_file(&self, file: impl Display) -> String {
        let lines: Vec<_> = self.0.iter().map(|problem| format!("{file}: {problem}")).collect();
        lines.join("\n")
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}
