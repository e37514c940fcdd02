//! The list of games' tools.

mod jam;
mod jigsaw;
mod letters;
mod picture;
mod sokoban;
mod tanks;

use puzzle::{Rules, json};

use crate::frame::Frame;
use crate::workshop::{LevelOf, Workshop};
use crate::{Editor, Setup};

struct Game {
    name: &'static str,
    open: fn(Setup) -> Result<Box<dyn Editor>, String>,
    schema: fn() -> schemars::Schema,
}

const fn game<W: Workshop>() -> Game {
    Game {
        name: W::Rules::GAME,
        open: |setup| Ok(Box::new(Frame::<W>::new(setup)?)),
        schema: LevelOf::<W>::schema,
    }
}

const GAMES: [Game; 5] = [
    game::<tanks::TanksTools>(),
    game::<picture::PictureTools>(),
    game::<jam::JamTools>(),
    game::<jigsaw::JigsawTools>(),
    game::<sokoban::SokobanTools>(),
];

/// The editor of a game, by its name.
pub fn open(game: &str, setup: Setup) -> Result<Box<dyn Editor>, String> {
    (GAMES
        .iter()
        .find(|known| known.name == game)
        .ok_or_else(|| format!("`{game}` has no editor"))?
        .open)(setup)
}

/// The JSON Schema of each game's levels, with its path in the repository.
pub fn schemas() -> impl Iterator<Item = (String, String)> {
    GAMES.iter().map(|game| {
        (format!("docs/schemas/{}.schema.json", game.name), json::write(&(game.schema)()))
    })
}
