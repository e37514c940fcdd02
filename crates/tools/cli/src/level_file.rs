//! Opening the level files and saves that are named on the command line.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{anyhow, bail};
use content::File;
use puzzle::{Problem, Problems, Toolkit, json};
use shell::{GAMES, Opening, game_named};

use crate::args::{self, Common};

pub struct LevelFile {
    pub text: String,
    /// Its place in [`GAMES`].
    pub game: usize,
}

impl LevelFile {
    /// The game is the one that the file names, or else `--game`, or else the one whose pack it is in.
    pub fn read(path: &Path, common: &Common) -> Result<Self, Problem> {
        let bytes = content::read_limited(path).map_err(|error| Problem::new("file", error))?;
        let text = json::decode(&bytes).into_owned();
        let folder = || {
            game_named(std::path::absolute(path).ok()?.parent()?.parent()?.file_name()?.to_str()?)
        };
        let game = match puzzle::game_of(&text)? {
            Some(name) => args::game(&name).map_err(|cause| Problem::new("game", cause))?,
            None => (common.default_game.or_else(folder)).ok_or_else(|| {
                Problem::new("game", "the file does not name its game; give --game")
            })?,
        };
        Ok(Self { text, game })
    }

    /// The same, for a command that takes `--level`.
    pub fn open(path: &Path, level: Option<NonZeroUsize>, common: &Common) -> anyhow::Result<Self> {
        let file = Self::read(path, common).map_err(|problem| in_file(path, problem.into()))?;
        if let Some(level) = level.filter(|level| level.get() > 1) {
            bail!("{}: level {level}: the file holds only one level", path.display());
        }
        Ok(file)
    }

    pub fn tools(&self) -> &'static dyn Toolkit {
        GAMES[self.game].tools()
    }
}

pub fn in_file(path: &Path, problems: Problems) -> anyhow::Error {
    anyhow!(problems.in_file(path.display()))
}

/// What a `LEVEL` argument means: a file if there is one, and otherwise a name such as `classic/3`.
pub fn opening(game: usize, level: Option<&Path>) -> anyhow::Result<Opening> {
    let Some(path) = level else { return Ok(Opening::Resume) };
    if !path.exists() {
        return Ok(Opening::Named(path.display().to_string()));
    }
    let limit =
        GAMES[game].about().imports.map_or(puzzle::MAX_FILE_BYTES, |imports| imports.max_bytes);
    Ok(Opening::File(File::read(path, limit).map_err(|problem| anyhow!(problem))?))
}
