//! Changes to stored files that have yet to be made, in an order that is safe to stop at any point.

use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    SetAside(String),
    Remove(String),
    Keep(String, Vec<u8>),
    Store(String, String),
}

/// A damaged file is moved before anything can take its name. A photo is kept before the level that
/// names it, and after all else, so that one which does not fit holds up no other save.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    SetAside,
    Remove,
    Store,
    Keep,
    List,
}

impl Change {
    fn key(&self) -> (Turn, String) {
        match self {
            Self::SetAside(name) => (Turn::SetAside, name.clone()),
            Self::Remove(name) => (Turn::Remove, name.clone()),
            Self::Keep(name, _) => (Turn::Keep, name.clone()),
            Self::Store(name, _) if name.ends_with(shell::OWN_SUFFIX) => (Turn::List, name.clone()),
            Self::Store(name, _) => (Turn::Store, name.clone()),
        }
    }
}

/// It holds only the latest content of each file.
#[derive(Default)]
pub struct Backlog {
    changes: BTreeMap<(Turn, String), Change>,
    is_failing: bool,
}

impl Backlog {
    pub fn add(&mut self, change: Change) {
        if let Change::Remove(removed) = &change {
            self.changes.retain(|(turn, name), _| name != removed || *turn < Turn::Store);
        }
        self.changes.insert(change.key(), change);
    }

    /// The next to make.
    pub fn take(&mut self) -> Option<Change> {
        self.is_failing &= !self.changes.is_empty();
        self.changes.pop_first().map(|(_, change)| change)
    }

    /// Keeps a change that failed for another try, unless a later one has overtaken it. Returns
    /// whether this is the first failure since everything was last written.
    pub fn put_back(&mut self, change: Change) -> bool {
        let (turn, name) = change.key();
        if turn < Turn::Store || !self.changes.contains_key(&(Turn::Remove, name.clone())) {
            self.changes.entry((turn, name)).or_insert(change);
        }
        !std::mem::replace(&mut self.is_failing, true)
    }
}

/// The names to try for a damaged file, in turn.
pub fn names_aside(name: &str) -> impl Iterator<Item = String> {
    (1..).map(move |number: u64| format!("{name}.damaged-{number}"))
}
