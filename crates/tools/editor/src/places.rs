//! Which packs there are to edit.

use std::path::{Path, PathBuf};

use content::{Content, WHOLE_PACK, level_number};

use crate::disk::{Step, extension};

pub enum Offer {
    /// A pack's folder, or a collection.
    OnDisk(PathBuf),
    /// A shipped pack that is only inside the game, and the folder that a copy would go to.
    BuiltIn(PathBuf),
}

/// The folder that holds `levels/GAME/PACK`, and the pack's name, if `path` is that or a file in it.
pub fn root_of(path: &Path, game: &str) -> Option<(PathBuf, String)> {
    let path = std::path::absolute(path).ok()?;
    let pack = path.ancestors().take(2).find(|pack| {
        pack.parent().is_some_and(|folder| folder.ends_with(Path::new("levels").join(game)))
    })?;
    Some((pack.ancestors().nth(3)?.into(), pack.file_name()?.to_string_lossy().into()))
}

fn sorted_contents(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> =
        entries.map(|entry| entry.path()).filter(|path| !content::is_hidden(path)).collect();
    paths.sort();
    paths
}

/// Each collection in a folder is a pack of its own. So is the folder, unless it holds only those.
pub fn packs_in(folder: &Path, collections: &[&str]) -> Vec<PathBuf> {
    let (numbered, others): (Vec<_>, Vec<_>) =
        sorted_contents(folder).into_iter().partition(|path| level_number(path).is_some());
    let files: Vec<_> =
        others.into_iter().filter(|path| collections.contains(&&*extension(path))).collect();
    (!numbered.is_empty() || files.is_empty())
        .then(|| folder.to_owned())
        .into_iter()
        .chain(files)
        .collect()
}

pub fn offers(levels: &Path, game: &str, collections: &[&str]) -> Vec<Offer> {
    let (content, built_in) = (Content::embedded(), format!("levels/{game}"));
    let mut shipped: Vec<_> = content
        .list(&built_in, "")
        .filter_map(|(name, _)| Some(levels.join(name.split_once('/')?.0)))
        .collect();
    shipped.dedup();
    let folders = sorted_contents(levels).into_iter().filter(|path| path.is_dir());
    let on_disk = folders.flat_map(|folder| packs_in(&folder, collections)).map(Offer::OnDisk);
    on_disk
        .chain(shipped.into_iter().filter(|folder| !folder.exists()).map(Offer::BuiltIn))
        .collect()
}

/// Writes out the shipped pack that has the folder's name.
pub fn copy_built_in(folder: &Path, game: &str) -> Result<(), String> {
    let (content, name) =
        (Content::embedded(), folder.file_name().unwrap_or_default().to_string_lossy());
    for (_, file) in content.list(&format!("levels/{game}/{name}"), "") {
        let path = folder.join(Path::new(&file.origin).file_name().unwrap_or_default());
        Step::Write(path, file.bytes.to_vec()).take()?;
    }
    Step::Write(folder.join(WHOLE_PACK), Vec::new()).take()
}
