//! A folder of `Level_N` files.
//!
//! A level that has to change its number first goes to a spare one, beyond all that are in use. So at
//! every instant each level is in some file that the game and the editor both read.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use content::{WHOLE_PACK, level_number};
use puzzle::Rules;

use super::{Finish, Step, extension, is_plain, name_aside, read, read_level, written};
use crate::places;
use crate::workshop::{LevelOf, Workshop};

pub struct Numbered<W: Workshop> {
    folder: PathBuf,
    pub files: Vec<Loaded<W>>,
    pub unread: Vec<String>,
}

pub struct Loaded<W: Workshop> {
    pub path: PathBuf,
    pub level: LevelOf<W>,
    bytes: Vec<u8>,
}

/// The level files in a folder, in order.
fn listed<W: Workshop>(folder: &Path) -> Result<Vec<(usize, PathBuf)>, String> {
    let paths: Result<Vec<_>, _> = match std::fs::read_dir(folder) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries.and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect()),
    };
    let is_level = |path: &PathBuf| {
        ["json"].iter().chain(W::Rules::COLLECTIONS).any(|known| *known == extension(path))
    };
    let paths = paths
        .map_err(|error| format!("{}: {error}", folder.display()))?
        .into_iter()
        .filter(is_level);
    let mut numbered: Vec<_> =
        paths.filter_map(|path| Some((level_number(&path)?, path))).collect();
    numbered.sort();
    Ok(numbered)
}

fn load<W: Workshop>(path: &Path) -> Result<Loaded<W>, String> {
    let (bytes, name) = (read(path)?.unwrap_or_default(), path.display());
    if extension(path) == "json" {
        return Ok(Loaded { level: read_level::<W>(path, &bytes)?, path: path.into(), bytes });
    }
    let levels =
        W::read_collection(&bytes, None).map_err(|problem| format!("{name}: {problem}"))?;
    match <[_; 1]>::try_from(levels) {
        Ok([level]) if !path.with_extension("json").exists() => {
            Ok(Loaded { path: path.into(), level, bytes })
        }
        _ => Err(format!(
            "{name}: it has several levels or a story file, so it is a pack of its own"
        )),
    }
}

impl<W: Workshop> Numbered<W> {
    pub fn open(folder: &Path) -> Result<Self, String> {
        let mut opened = Self { folder: folder.into(), files: Vec::new(), unread: Vec::new() };
        for (_, path) in listed::<W>(folder)? {
            load(&path).map_or_else(|why| opened.unread.push(why), |file| opened.files.push(file));
        }
        Ok(opened)
    }

    pub fn recover(&mut self, steps: &[Step]) {
        let Ok(mut present) = Self::open(&self.folder) else { return };
        let written = steps
            .iter()
            .filter_map(|step| if let Step::Write(_, bytes) = step { Some(bytes) } else { None });
        let ours: BTreeSet<_> = self.files.iter().map(|file| &file.bytes).chain(written).collect();
        present.files.retain(|file| ours.contains(&file.bytes));
        *self = present;
    }

    fn path(&self, number: usize, extension: &str) -> PathBuf {
        self.folder.join(format!("Level_{number}.{extension}"))
    }

    /// With its extension.
    fn text_of(level: &LevelOf<W>, former: Option<&Loaded<W>>) -> (String, Vec<u8>) {
        let json = former.filter(|former| extension(&former.path) == "json");
        let alone = std::slice::from_ref(level);
        match (W::write_collection(alone, alone), json) {
            (Ok((text, None)), None) => (W::Rules::COLLECTIONS[0].into(), text.into_bytes()),
            _ => ("json".into(), written::<W>(level, json.map(|former| &*former.bytes))),
        }
    }

    /// A file that failed to load, or that another program has since made or changed, keeps its number and its bytes.
    pub fn steps_to_save(
        &self,
        levels: &[&LevelOf<W>],
        finish: Finish<W>,
    ) -> Result<Vec<Step>, String> {
        let present = listed::<W>(&self.folder)?;
        let is_untouched = |file: &&Loaded<W>| {
            read(&file.path).is_ok_and(|bytes| bytes.as_ref() == Some(&file.bytes))
        };
        let mut unclaimed: BTreeSet<_> =
            self.files.iter().filter(is_untouched).map(|file| &file.path).collect();
        let foreign: BTreeSet<_> = present
            .iter()
            .filter(|(_, path)| !unclaimed.contains(path))
            .map(|&(number, _)| number)
            .collect();
        let in_use: BTreeSet<_> = present.iter().map(|&(number, _)| number).collect();
        let mut numbers = (1..).filter(|number| !foreign.contains(number));
        let mut spares =
            in_use.last().map_or(0, |&last| last).max(levels.len() + foreign.len()) + 1..;

        let mut by_id = BTreeMap::<_, Vec<_>>::new();
        self.files.iter().for_each(|file| by_id.entry(&file.level.id).or_default().push(file));
        let mut claim = |level: &LevelOf<W>, must_be_same: bool| {
            let files = by_id.get_mut(&level.id)?;
            Some(files.remove(files.iter().position(|file| !must_be_same || file.level == *level)?))
        };
        let unchanged: Vec<_> = levels.iter().map(|level| claim(level, true)).collect();

        let (mut first, mut last, mut names) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (level, same) in levels.iter().zip(unchanged) {
            let kept = same.filter(|file| unclaimed.remove(&file.path));
            if kept.is_none() && same.is_some_and(|file| file.path.exists()) {
                continue;
            }
            let number = numbers.next().expect("they never end");
            let former = same.or_else(|| claim(level, false));
            let (kind, bytes) = match same {
                Some(file) => (extension(&file.path), file.bytes.clone()),
                None => Self::text_of(&finish(level), former),
            };
            let has_notes = |file: &&Loaded<W>| {
                extension(&file.path) != "json"
                    && !is_plain::<W>(std::slice::from_ref(&file.level), &file.bytes)
            };
            let noted = former.filter(|_| same.is_none()).filter(has_notes);
            first.extend(noted.map(|file| Step::Write(name_aside(&file.path), file.bytes.clone())));
            names.insert(self.path(number, &kind).to_string_lossy().to_lowercase());
            let stays = former.filter(|file| {
                level_number(&file.path) == Some(number) && extension(&file.path) == kind
            });
            let (target, spare) = (
                self.path(number, &kind),
                self.path(spares.next().expect("they never end"), &kind),
            );
            match (kept, stays) {
                (Some(_), Some(_)) => {}
                (None, Some(file)) if unclaimed.remove(&file.path) => {
                    first.push(Step::Write(file.path.clone(), bytes))
                }
                (None, _) if !in_use.contains(&number) => first.push(Step::Write(target, bytes)),
                (kept, _) => {
                    first.push(kept.map_or_else(
                        || Step::Write(spare.clone(), bytes),
                        |file| Step::Rename(file.path.clone(), spare.clone()),
                    ));
                    last.push(Step::Rename(spare, target));
                }
            }
        }
        // A built-in file would otherwise show through where a name is given up.
        let is_given_up = |(number, path): &(usize, PathBuf)| {
            !foreign.contains(number) && !names.contains(&path.to_string_lossy().to_lowercase())
        };
        if present.iter().any(is_given_up)
            && places::root_of(&self.folder, W::Rules::GAME).is_some()
        {
            first.insert(0, Step::Write(self.folder.join(WHOLE_PACK), Vec::new()));
        }
        Ok(first
            .into_iter()
            .chain(unclaimed.into_iter().cloned().map(Step::Remove))
            .chain(last)
            .collect())
    }
}
