//! Where a pack is kept, and the steps that save it. Stopping between any two of them loses no level.

mod collection;
mod numbered;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use collection::OneFile;
use numbered::Numbered;
use puzzle::{Level, json};
use serde_json::{Map, Value};

use crate::workshop::{LevelOf, Workshop};

/// Each happens whole, or not at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Write(PathBuf, Vec<u8>),
    Rename(PathBuf, PathBuf),
    Remove(PathBuf),
}

impl Step {
    /// An error names the file.
    pub fn take(&self) -> Result<(), String> {
        let (path, taken) = match self {
            Self::Write(path, bytes) => (path, write(path, bytes)),
            Self::Rename(from, to) => (from, fs::rename(from, to)),
            Self::Remove(path) => (path, fs::remove_file(path)),
        };
        taken.map_err(|error| format!("{}: {error}", path.display()))
    }
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// `None` if there is no such file.
fn read(path: &Path) -> Result<Option<Vec<u8>>, String> {
    match content::read_limited(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| format!("{}: {error}", path.display())),
    }
}

/// A free name for a copy of a file, beside it.
fn name_aside(path: &Path) -> PathBuf {
    let mut names =
        (1..).map(|number: u64| path.with_added_extension(format!("original-{number}")));
    names.find(|name| !name.exists()).expect("some number is free")
}

/// Whether a collection holds nothing but what writing its levels gives, and so no comments or credits.
fn is_plain<W: Workshop>(levels: &[LevelOf<W>], bytes: &[u8]) -> bool {
    W::write_collection(levels, &[])
        .is_ok_and(|(text, _)| text.trim() == json::decode(bytes).trim())
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A level as JSON, with any fields of the file that it came from which this game does not know.
fn written<W: Workshop>(level: &LevelOf<W>, former: Option<&[u8]>) -> Vec<u8> {
    let schema = LevelOf::<W>::schema();
    let is_foreign = |(key, _): &(String, Value)| {
        schema.pointer("/properties").is_some_and(|known| known.get(key).is_none())
    };
    let former: Map<_, _> =
        former.and_then(|bytes| json::read(&json::decode(bytes)).ok()).unwrap_or_default();
    let Ok(Value::Object(mut fields)) = serde_json::to_value(level) else {
        unreachable!("a level is an object")
    };
    fields.extend(former.into_iter().filter(is_foreign));
    json::write(&fields).into_bytes()
}

fn read_level<W: Workshop>(path: &Path, bytes: &[u8]) -> Result<LevelOf<W>, String> {
    Level::read_unchecked(&json::decode(bytes))
        .map_err(|problem| format!("{}: {problem}", path.display()))
}

/// Gives a changed level its last touches before it is written.
pub type Finish<'a, W> = &'a dyn Fn(&LevelOf<W>) -> LevelOf<W>;

pub enum Disk<W: Workshop> {
    Numbered(Numbered<W>),
    OneFile(OneFile<W>),
}

impl<W: Workshop> Disk<W> {
    /// A folder or a file that is not there yet holds no levels.
    pub fn open(path: &Path) -> Result<Self, String> {
        match path.is_file() || !path.is_dir() && path.extension().is_some() {
            true => OneFile::open(path).map(Self::OneFile),
            false => Numbered::open(path).map(Self::Numbered),
        }
    }

    /// Catches up with a save that stopped part way. Other programs' files stay theirs.
    pub fn recover(&mut self, steps: &[Step]) {
        if let Self::Numbered(folder) = self {
            folder.recover(steps);
        }
    }

    pub fn levels(&self) -> Vec<LevelOf<W>> {
        match self {
            Self::Numbered(folder) => folder.files.iter().map(|file| file.level.clone()).collect(),
            Self::OneFile(file) => file.levels.clone(),
        }
    }

    /// The place among [`Disk::levels`] of the one in a file.
    pub fn place_of(&self, path: &Path) -> Option<usize> {
        let Self::Numbered(folder) = self else { return None };
        folder.files.iter().position(|file| file.path.file_name() == path.file_name())
    }

    /// Why each file that could not be loaded is left as it is.
    pub fn unread(&self) -> &[String] {
        if let Self::Numbered(folder) = self { &folder.unread } else { &[] }
    }

    /// Whether it is one level's own file, and can hold no more.
    pub fn is_single(&self) -> bool {
        matches!(self, Self::OneFile(file) if !file.is_collection())
    }

    pub fn steps_to_save(
        &self,
        levels: &[&LevelOf<W>],
        finish: Finish<W>,
    ) -> Result<Vec<Step>, String> {
        match self {
            Self::Numbered(folder) => folder.steps_to_save(levels, finish),
            Self::OneFile(file) => file.steps_to_save(levels, finish),
        }
    }
}
