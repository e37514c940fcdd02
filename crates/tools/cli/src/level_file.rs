//! Opening the level files and saves that are named on the command line.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use content::File;
use puzzle::{Problem, Problems, Toolkit, json};
use shell::{GAMES, Opening, game_named};

use crate::args::{self, Common};

pub struct LevelFile {
    /// The text of each. Only a collection has more than one, or any that is known to be faulty.
    pub levels: Vec<Result<String, Problems>>,
    pub is_collection: bool,
    /// Its place in [`GAMES`].
    pub game: usize,
}

/// The game whose collections have this file's extension.
pub fn game_of_collection(path: &Path) -> Option<usize> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    GAMES.iter().position(|game| game.tools().extensions().contains(&&*extension))
}

/// The collection that a JSON file belongs to, if it is the story of one.
pub fn collection_beside(path: &Path) -> Option<PathBuf> {
    let extensions = GAMES.iter().flat_map(|game| game.tools().extensions());
    let is_json = path.extension()?.eq_ignore_ascii_case("json");
    // A level or a save that happens to have the same name is no story.
    let is_story = || {
        content::read_limited(path).is_ok_and(|bytes| !json::decode(&bytes).contains("\"game\""))
    };
    extensions
        .map(|extension| path.with_extension(extension))
        .find(|beside| is_json && beside.is_file())
        .filter(|_| is_story())
}

impl LevelFile {
    /// The game is the one that the file names, or else `--game`, or else the one whose pack it is in.
    pub fn read(path: &Path, common: &Common) -> Result<Self, Problem> {
        let read =
            |path: &Path| content::read_limited(path).map_err(|error| Problem::new("file", error));
        let bytes = read(path)?;
        let keeps_collections = |&game: &usize| !GAMES[game].tools().extensions().is_empty();
        if let Some(game) = game_of_collection(path)
            .or(common.default_game.filter(keeps_collections))
            .filter(|_| !json::is_object(&bytes))
        {
            let story = Some(path.with_extension("json"))
                .filter(|story| collection_beside(story).is_some());
            let story = story.as_deref().map(read).transpose()?;
            let levels = GAMES[game]
                .tools()
                .split(&bytes, story.as_deref().map(json::decode).as_deref())?
                .levels;
            return Ok(Self { levels, is_collection: true, game });
        }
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
        Ok(Self { levels: vec![Ok(text)], is_collection: false, game })
    }

    pub fn open(path: &Path, common: &Common) -> anyhow::Result<Self> {
        Self::read(path, common).map_err(|problem| in_file(path, problem.into()))
    }

    /// The numbers of the levels that `--level` means.
    pub fn chosen(
        &self,
        path: &Path,
        level: Option<NonZeroUsize>,
    ) -> anyhow::Result<RangeInclusive<usize>> {
        match (level.map(NonZeroUsize::get), self.levels.len()) {
            (None, count) => Ok(1..=count),
            (Some(level), count) if level <= count => Ok(level..=level),
            (Some(level), 1) => {
                bail!("{}: level {level}: the file holds only one level", path.display())
            }
            (Some(level), count) => {
                bail!("{}: level {level}: the file holds only {count} levels", path.display())
            }
        }
    }

    /// How messages name one of its levels.
    pub fn name(&self, path: &Path, level: usize) -> String {
        if self.is_collection {
            format!("{}: level {level}", path.display())
        } else {
            path.display().to_string()
        }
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
