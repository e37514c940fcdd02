//! The level file: a cut, and how it is laid out to play.

use glam::{UVec2, uvec2};
use puzzle::{Problem, json};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Cut, Geometry, MAX_PIECES, Style};

/// A `picture` that begins so is one of the player's own, and the rest is its fingerprint.
pub const OWN_PICTURE: &str = "own:";
/// Pieces may be this many times longer than they are wide.
const THINNEST: i64 = 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Layout {
    pub picture: String,
    #[serde(deserialize_with = "json::whole")]
    pub rows: i64,
    #[serde(deserialize_with = "json::whole")]
    pub cols: i64,
    #[serde(default)]
    pub style: Style,
    #[serde(default, deserialize_with = "json::seed")]
    pub seed: u64,
    /// Whether pieces start turned, and can be turned.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rotation: bool,
    /// The picture's width and height, which the game fills in as a puzzle begins. Without them,
    /// pieces are square.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "json::pair")]
    pub size: Option<[u32; 2]>,
    /// Whether pieces are spread for a wide screen. The game fills this in too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub landscape: bool,
}

impl Layout {
    /// Columns and rows.
    pub fn grid(&self) -> UVec2 {
        uvec2(self.cols as u32, self.rows as u32)
    }

    /// In table units.
    pub fn cut(&self) -> Cut {
        Cut::new(self.grid(), Geometry::of(self).board().as_vec2(), self.style, self.seed)
    }

    /// Its name among the game's pictures, unless it is the player's own.
    pub fn shipped_picture(&self) -> Option<String> {
        (!self.picture.starts_with(OWN_PICTURE)).then(|| format!("photos/{}", self.picture.trim()))
    }

    pub fn validate(&self) -> Vec<Problem> {
        let sides =
            [("rows", self.rows), ("cols", self.cols)].into_iter().filter(|(_, count)| *count < 1);
        let mut problems: Vec<_> = sides
            .map(|(name, count)| Problem::new(name, format!("{count} is less than 1")))
            .collect();
        let pieces = self.rows.saturating_mul(self.cols);
        if problems.is_empty() && !(2..=MAX_PIECES.into()).contains(&pieces) {
            let cause = format!(
                "{} rows of {} is outside the limits of 2 and 20,000 pieces",
                self.rows, self.cols
            );
            problems.push(Problem::new("rows", cause));
        }
        if let Some([width, height]) = self.size.filter(|_| problems.is_empty()) {
            let (across, down) = (i64::from(width) * self.rows, i64::from(height) * self.cols);
            if across.min(down) * THINNEST < across.max(down).max(1) {
                let cause = format!(
                    "pieces of a {width} x {height} picture would be over {THINNEST} times longer than wide"
                );
                problems.push(Problem::new("rows", cause));
            }
        }
        let own = self.picture.strip_prefix(OWN_PICTURE);
        if self.picture.trim().is_empty()
            || own.is_some_and(|name| u64::from_str_radix(name, 16).is_err())
        {
            problems.push(Problem::new(
                "picture",
                format!("`{}` is not the name of a picture", self.picture),
            ));
        }
        problems
    }
}
