//! A pack in one file: a collection with its story, or a lone level.

use std::path::{Path, PathBuf};

use puzzle::{Rules, json};

use super::{Finish, Step, extension, read, read_level, written};
use crate::workshop::{LevelOf, Workshop};

pub struct OneFile<W: Workshop> {
    path: PathBuf,
    /// The file and its companion, as they were loaded.
    loaded: [Option<Vec<u8>>; 2],
    pub levels: Vec<LevelOf<W>>,
}

impl<W: Workshop> OneFile<W> {
    pub fn open(path: &Path) -> Result<Self, String> {
        let mut file = Self { path: path.into(), loaded: [None, None], levels: Vec::new() };
        file.loaded = file.read()?;
        file.levels = match &file.loaded {
            [None, _] => Vec::new(),
            [Some(bytes), _] if !file.is_collection() => vec![read_level::<W>(path, bytes)?],
            [Some(bytes), companion] => {
                W::read_collection(bytes, companion.as_deref().map(json::decode).as_deref())
                    .map_err(|problem| format!("{}: {problem}", path.display()))?
            }
        };
        Ok(file)
    }

    pub fn is_collection(&self) -> bool {
        W::Rules::COLLECTIONS.contains(&&*extension(&self.path))
    }

    fn companion(&self) -> PathBuf {
        self.path.with_extension("json")
    }

    fn read(&self) -> Result<[Option<Vec<u8>>; 2], String> {
        Ok([read(&self.path)?, if self.is_collection() { read(&self.companion())? } else { None }])
    }

    /// Keeps a copy of a file beside it, under a name that is free.
    fn set_aside(path: &Path, bytes: &[u8]) -> Step {
        let mut names =
            (1..).map(|number: u64| path.with_added_extension(format!("original-{number}")));
        Step::Write(names.find(|name| !name.exists()).expect("some number is free"), bytes.into())
    }

    pub fn steps_to_save(
        &self,
        levels: &[&LevelOf<W>],
        finish: Finish<W>,
    ) -> Result<Vec<Step>, String> {
        if levels.iter().copied().eq(&self.levels) {
            return Ok(Vec::new());
        }
        let named = |cause: String| format!("{}: {cause}", self.path.display());
        if levels.is_empty() {
            return Err(named("a file needs at least one level".into()));
        }
        let finished = |&level: &&LevelOf<W>| {
            if self.levels.contains(level) { level.clone() } else { finish(level) }
        };
        let (levels, present): (Vec<_>, _) = (levels.iter().map(finished).collect(), self.read()?);

        // Whatever writing would lose is kept: another program's changes, or a collection's comments.
        let is_plain = |bytes: &Vec<u8>| {
            !self.is_collection()
                || W::write_collection(&self.levels, &[])
                    .is_ok_and(|(text, _)| text.trim() == json::decode(bytes).trim())
        };
        let lost = [
            present[0].as_ref().filter(|bytes| present[0] != self.loaded[0] || !is_plain(bytes)),
            present[1].as_ref().filter(|_| present[1] != self.loaded[1]),
        ];
        let files = [self.path.clone(), self.companion()];
        let mut steps: Vec<_> = files
            .iter()
            .zip(lost)
            .filter_map(|(path, bytes)| Some(Self::set_aside(path, bytes?)))
            .collect();
        if !self.is_collection() {
            steps.push(Step::Write(
                self.path.clone(),
                written::<W>(&levels[0], self.loaded[0].as_deref()),
            ));
            return Ok(steps);
        }
        if extension(&self.path) == "slc" {
            return Err(named(
                "XML is only read. Copy its levels as text into another pack".into(),
            ));
        }

        // A companion that speaks of a level which is not there is refused, so it first gives up the
        // levels that are going, and takes up the new ones last.
        let (text, companion) = W::write_collection(&levels, &levels).map_err(named)?;
        let (_, meanwhile) = W::write_collection(&levels, &self.levels).map_err(named)?;
        let (_, former) = W::write_collection(&self.levels, &self.levels).unwrap_or_default();
        let change = |from: &Option<String>, to: &Option<String>| match to {
            _ if from == to => None,
            Some(text) => Some(Step::Write(self.companion(), text.clone().into_bytes())),
            None => self.companion().exists().then(|| Step::Remove(self.companion())),
        };
        steps.extend(change(&former, &meanwhile));
        steps.push(Step::Write(self.path.clone(), text.into_bytes()));
        steps.extend(change(&meanwhile, &companion));
        Ok(steps)
    }
}
