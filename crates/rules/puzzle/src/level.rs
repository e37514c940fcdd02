//! The fields that every game's level file has.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Outcome, Problem, Problems, Rules, json, line};

/// Larger level files are refused before they are read.
pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// The most cells along either side of a board.
pub const MAX_SIDE: usize = 256;

/// A level of game `R`.
#[derive(Debug)]
pub struct Level<R: Rules> {
    /// Progress follows this, and not the level's number.
    pub id: String,
    pub layout: R::Layout,
    pub solution: Option<String>,
    pub losing: Option<String>,
}

/// A file of many levels. One that is faulty keeps its place.
pub struct Collection<L> {
    pub title: Option<String>,
    pub levels: Vec<Result<L, Problems>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(expecting = "a level: a JSON object")]
struct Header {
    /// A newer one than the game knows is refused.
    #[serde(default = "first_format", deserialize_with = "json::whole")]
    format: i64,
    game: Option<String>,
    /// Progress follows it, so it must be unique and should never change.
    id: Option<String>,
    /// A line of moves that wins.
    solution: Option<String>,
    /// A line of moves that loses.
    losing: Option<String>,
}

fn first_format() -> i64 {
    1
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only gives the schema its shape")]
struct Whole<Layout> {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    layout: Layout,
}

#[derive(Serialize)]
struct Written<'a, Layout> {
    format: u32,
    game: &'a str,
    id: &'a str,
    #[serde(flatten)]
    layout: &'a Layout,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    losing: Option<&'a str>,
}

/// The `game` field of a level or save.
pub fn game_of(text: &str) -> Result<Option<String>, Problem> {
    Ok(json::read::<Header>(text)?.game)
}

/// The id of a level, without reading more of it than that takes. `None` if it is faulty.
pub(crate) fn id_of<R: Rules>(text: &str) -> Option<String> {
    let given = given(json::read::<Header>(text).ok()?.id);
    given.or_else(|| Some(Level::<R>::read(text).ok()?.id))
}

fn given(field: Option<String>) -> Option<String> {
    field.filter(|text| !text.trim().is_empty())
}

/// A short name for some content that is the same on every platform (FNV-1a).
pub fn fingerprint(bytes: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

impl<R: Rules> Level<R> {
    /// Parses and validates a level file. Its stored lines are not played.
    pub fn read(text: &str) -> Result<Self, Problems> {
        let level = Self::read_unchecked(text)?;
        Problems::check(R::validate(&level.layout)).map(|()| level)
    }

    /// Only parses, so the level may be faulty or unfinished.
    pub fn read_unchecked(text: &str) -> Result<Self, Problem> {
        let header: Header = json::read(text)?;
        json::check_format(header.format)?;
        if let Some(game) = header.game.filter(|game| !game.trim().eq_ignore_ascii_case(R::GAME)) {
            let cause = format!("this is a level of `{game}`, not of `{}`", R::GAME);
            return Err(Problem::new("game", cause));
        }
        let layout: R::Layout = json::read(text)?;
        let id = given(header.id).unwrap_or_else(|| Self::id_for(&layout));
        Ok(Self { id, layout, solution: given(header.solution), losing: given(header.losing) })
    }

    /// The JSON Schema of a level file.
    pub fn schema() -> schemars::Schema {
        let mut schema = schemars::schema_for!(Whole<R::Layout>);
        schema.insert("title".into(), format!("A Quintet level of `{}`", R::GAME).into());
        schema.remove("description");
        schema
    }

    /// A level with no stored lines.
    pub fn of(layout: R::Layout) -> Self {
        Self { id: Self::id_for(&layout), layout, solution: None, losing: None }
    }

    /// The id of a level that gives none.
    pub fn id_for(layout: &R::Layout) -> String {
        let content = serde_json::to_vec(layout).expect("keys are strings");
        format!("{}-{}", R::GAME, fingerprint(&content))
    }

    pub fn write(&self) -> String {
        json::write(self)
    }

    /// The first state, under today's figures.
    pub fn start(&self) -> R::State {
        R::start(&self.layout, &R::Figures::default())
    }

    /// Plays the stored lines, and names each that does not end as it claims.
    pub fn check_lines(&self) -> Vec<Problem> {
        let claims =
            [("solution", &self.solution, Outcome::Won), ("losing", &self.losing, Outcome::Lost)];
        let check = |(field, text, claim): (&str, &Option<String>, Outcome)| {
            let ending = R::read_line(text.as_deref()?)
                .and_then(|moves| line::outcome::<R>(self.start(), &moves));
            match ending {
                Ok(outcome) if outcome == claim => None,
                Ok(outcome) => {
                    Some(Problem::new(field, format!("the line ends {outcome}, not {claim}")))
                }
                Err(problem) => Some(problem.within(field)),
            }
        };
        claims.into_iter().filter_map(check).collect()
    }
}

// Deriving these would ask the same of `R`.
impl<R: Rules> Clone for Level<R> {
    fn clone(&self) -> Self {
        let Self { id, layout, solution, losing } = self;
        Self {
            id: id.clone(),
            layout: layout.clone(),
            solution: solution.clone(),
            losing: losing.clone(),
        }
    }
}

impl<R: Rules> PartialEq for Level<R> {
    fn eq(&self, other: &Self) -> bool {
        (&self.id, &self.layout, &self.solution, &self.losing)
            == (&other.id, &other.layout, &other.solution, &other.losing)
    }
}

impl<R: Rules> Serialize for Level<R> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = Written {
            format: json::FORMAT,
            game: R::GAME,
            id: &self.id,
            layout: &self.layout,
            solution: self.solution.as_deref(),
            losing: self.losing.as_deref(),
        };
        written.serialize(serializer)
    }
}
