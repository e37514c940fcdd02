//! Stored files, as the shell sees them: read once at the start, and written through effects.

use std::collections::{BTreeMap, BTreeSet};

use puzzle::{Problems, json};
use serde::{Serialize, de::DeserializeOwned};
use stage::{Effect, Effects, Stage};

use crate::progress::Progress;

/// The stored files by name, or why one could not be read.
pub type Stored = BTreeMap<String, Result<Vec<u8>, String>>;

pub const OWN_SUFFIX: &str = ".own.json";

/// The names of a game's two usual files: its levels won, and its level in progress.
pub fn progress_files(game: &str) -> [String; 2] {
    [format!("{game}.progress.json"), format!("{game}.save.json")]
}

/// Whether a stored file holds a game's wins, or a level of it that is in progress.
pub fn is_progress_of(game: &str, name: &str) -> bool {
    is_of(game, ".progress.json", name) || is_of(game, ".save.json", name)
}

fn is_of(game: &str, suffix: &str, name: &str) -> bool {
    name.split('.').next() == Some(game) && name.ends_with(suffix)
}

/// The files that the shell wants at the start: the usual ones, and any of its own among `present`.
pub fn stored_files(present: impl IntoIterator<Item = String>) -> BTreeSet<String> {
    let games = || crate::GAMES.iter().map(|game| game.name());
    let is_ours = |name: &String| {
        games().any(|game| is_progress_of(game, name) || is_of(game, OWN_SUFFIX, name))
    };
    let usual = games().flat_map(progress_files).chain([crate::settings::FILE.to_owned()]);
    usual.chain(present.into_iter().filter(is_ours)).collect()
}

/// What to write over `on_disk`, which another running copy may have changed since it was read.
/// Its wins are kept. `None` if a newer version wrote it.
pub fn reconciled(on_disk: &[u8], text: &str) -> Option<String> {
    let on_disk = json::decode(on_disk);
    json::newer_format(&on_disk).is_none().then(|| match Progress::merged(&on_disk, text) {
        Some(content) => json::write(&Versioned { format: json::FORMAT, content }),
        None => text.to_owned(),
    })
}

pub struct Store {
    unread: Stored,
    /// Files that may be sound but that this version could not open. They are never overwritten.
    protected: BTreeSet<String>,
    message: Option<String>,
}

#[derive(Serialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

impl Store {
    pub fn new(stored: Stored) -> Self {
        Self { unread: stored, protected: BTreeSet::new(), message: None }
    }

    /// Opens a file with `open`, once. A corrupt file is set aside, and the player is told.
    pub fn load<T>(
        &mut self,
        name: &str,
        stage: &mut Stage,
        open: impl FnOnce(&str, &mut Stage) -> Result<T, Problems>,
    ) -> Option<T> {
        let (cause, message) = match self.unread.remove(name)? {
            Err(cause) => (
                format!("{name}: {cause}"),
                "Saved progress could not be read. It is left as it is.",
            ),
            Ok(bytes) => {
                let text = json::decode(&bytes);
                match json::newer_format(&text) {
                    Some(problem) => (
                        format!("{name}: {problem}"),
                        "Saved progress is from a newer Quintet. Update to keep saving.",
                    ),
                    None => {
                        return open(&text, stage)
                            .inspect_err(|problems| {
                                self.set_aside(name, problems, &mut stage.effects)
                            })
                            .ok();
                    }
                }
            }
        };
        self.protected.insert(name.to_owned());
        self.message = Some(message.to_owned());
        stage.effects.push(Effect::Report(cause));
        None
    }

    fn set_aside(&mut self, name: &str, problems: &Problems, effects: &mut Effects) {
        self.message = Some(format!("{name} was damaged, and has been set aside."));
        effects.push(Effect::Report(problems.in_file(name)));
        effects.push(Effect::SetAside { name: name.to_owned() });
    }

    pub fn load_json<T: DeserializeOwned + Default>(&mut self, name: &str, stage: &mut Stage) -> T {
        self.load(name, stage, |text, _| Ok(json::read(text)?)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, text: String, effects: &mut Effects) {
        if !self.protected.contains(name) {
            effects.push(Effect::Store { name: name.to_owned(), text });
        }
    }

    pub fn write_json(&self, name: &str, content: impl Serialize, effects: &mut Effects) {
        self.write(name, json::write(&Versioned { format: json::FORMAT, content }), effects);
    }

    /// A game's files that end so, and have not been opened.
    pub fn names(&self, game: &str, suffix: &str) -> Vec<String> {
        self.unread.keys().filter(|name| is_of(game, suffix, name)).cloned().collect()
    }

    /// Holds a file's text until it is next opened.
    pub fn keep(&mut self, name: String, text: String) {
        self.unread.insert(name, Ok(text.into_bytes()));
    }

    pub fn remove(&mut self, name: &str, effects: &mut Effects) {
        self.unread.remove(name);
        self.protected.remove(name);
        effects.push(Effect::Remove { name: name.to_owned() });
    }

    /// What the player should be told.
    pub fn take_message(&mut self) -> Option<String> {
        self.message.take()
    }
}
