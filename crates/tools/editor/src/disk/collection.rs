//! A pack in one file: a collection with its story, or a lone level.

use std::path::{Path, PathBuf};

use puzzle::{Rules, json};

use super::{Finish, Step, extension, is_plain, name_aside, read, read_level, written};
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
            [None, None] => Vec::new(),
            [None, Some(_)] => {
                return Err(format!(
                    "{}: it would be taken for this new collection's story",
                    file.companion().display()
                ));
            }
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
        let is_plain =
            |bytes: &Vec<u8>| !self.is_collection() || is_plain::<W>(&self.levels, bytes);
        let lost = [
            present[0].as_ref().filter(|bytes| present[0] != self.loaded[0] || !is_plain(bytes)),
            present[1].as_ref().filter(|_| present[1] != self.loaded[1]),
        ];
        let files = [self.path.clone(), self.companion()];
        let mut steps: Vec<_> = files
            .iter()
            .zip(lost)
            .filter_map(|(path, bytes)| Some(Step::Write(name_aside(path), bytes?.clone())))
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
        let former = present[1].as_deref().map(|bytes| json::decode(bytes).into_owned());
        let (_, as_loaded) = W::write_collection(&self.levels, &self.levels).unwrap_or_default();
        let change = |from: &Option<String>, to: &Option<String>| match to {
            _ if from == to => None,
            Some(text) => Some(Step::Write(self.companion(), text.clone().into_bytes())),
            None => self.companion().exists().then(|| Step::Remove(self.companion())),
        };
        // One that means the same keeps its own spelling, so long as no level is going.
        let is_settled = companion == as_loaded
            && companion == meanwhile
            && W::read_collection(text.as_bytes(), former.as_deref()).is_ok();
        // A story that is passing from one title to another waits in a copy.
        let waiting = companion
            .as_ref()
            .filter(|_| companion != meanwhile)
            .map(|story| (self.companion().with_added_extension("saving"), story));
        steps.extend(
            waiting.clone().map(|(path, story)| Step::Write(path, story.clone().into_bytes())),
        );
        steps.extend(change(&former, &meanwhile).filter(|_| !is_settled));
        steps.push(Step::Write(self.path.clone(), text.into_bytes()));
        steps.extend(waiting.map(|(path, _)| Step::Rename(path, self.companion())));
        Ok(steps)
    }
}
