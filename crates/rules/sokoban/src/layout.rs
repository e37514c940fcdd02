//! A level: its map, its title and its story.

use puzzle::{Facts, MAX_SIDE, Problem, grid, json};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const LETTERS: &str = "# -_@+$*.kTEo~%&";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Layout {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// A short row is filled out with floor.
    pub rows: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub story: Vec<Trigger>,
}

/// Lines that are spoken once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Trigger {
    /// The cell whose entering sets it off, from the top left. With none, entering the level does.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "json::pair")]
    pub at: Option<[usize; 2]>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Line {
    pub speaker: String,
    pub text: String,
}

impl Line {
    /// Its name among the game's pictures.
    pub fn portrait(&self) -> String {
        format!("portraits/{}", self.speaker.trim().to_lowercase())
    }
}

impl Layout {
    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0)
    }

    pub(crate) fn count(&self, letters: &str) -> usize {
        self.rows
            .iter()
            .flat_map(|row| row.chars())
            .filter(|&letter| letters.contains(letter))
            .count()
    }

    /// What is wrong with the map. `place` names a row, or with none the whole map.
    pub(crate) fn faults(&self, place: impl Fn(Option<usize>) -> String) -> Vec<Problem> {
        let (width, height) = (self.width(), self.rows.len());
        if width.max(height) > MAX_SIDE {
            let cause =
                format!("the map is {width} x {height}, over the limit of {MAX_SIDE} x {MAX_SIDE}");
            return vec![Problem::new(place(None), cause)];
        }
        let unknown = |(row, text): (usize, &String)| {
            let (column, letter) =
                text.chars().enumerate().find(|&(_, letter)| !LETTERS.contains(letter))?;
            Some(
                Problem::new(place(Some(row)), format!("unknown letter {letter:?} in the map"))
                    .on([[column, row]]),
            )
        };
        let [players, boxes, goals, doors, terminals] =
            ["@+", "$*%&", ".*+&", "E", "T"].map(|letters| self.count(letters));
        let fault = |letters: &str, cause: String| {
            Problem::new(place(None), cause)
                .on(grid::cells_of(&self.rows, |letter| letters.contains(letter)))
        };
        let checks = [
            (players != 1)
                .then(|| fault("@+", format!("the map needs one player, and has {players}"))),
            (boxes < goals).then(|| {
                fault(".+", format!("there are fewer boxes ({boxes}) than goals ({goals})"))
            }),
            (doors > 0 && terminals == 0)
                .then(|| fault("E", "there is a door, and no terminal to unlock it".into())),
            (doors + goals == 0)
                .then(|| fault("", "there is no goal and no door, so nothing to do".into())),
        ];
        self.rows
            .iter()
            .enumerate()
            .filter_map(unknown)
            .chain(checks.into_iter().flatten())
            .collect()
    }

    pub(crate) fn story_problems(&self) -> impl Iterator<Item = Problem> {
        self.story.iter().enumerate().filter_map(|(number, trigger)| {
            let [x, y] = trigger.at?;
            let letter = self.rows.get(y).and_then(|row| row.chars().nth(x));
            matches!(letter, None | Some('#')).then(|| {
                Problem::new(format!("story[{number}].at"), format!("nobody can stand on {x},{y}"))
                    .on([[x, y]])
            })
        })
    }

    pub fn facts(&self) -> Facts {
        let counts = [
            ("boxes", "$*%&"),
            ("goals", ".*+&"),
            ("keycodes", "k"),
            ("holes", "o"),
            ("fragile", "~"),
        ];
        let sizes = [("width", self.width()), ("height", self.rows.len())];
        let figures =
            sizes.into_iter().chain(counts.map(|(name, letters)| (name, self.count(letters))));
        let figures = figures.map(|(name, figure)| (name.to_owned(), figure.into()));
        [("title".to_owned(), self.title.clone().into())].into_iter().chain(figures).collect()
    }
}
