//! The levels that are open, with every earlier state of them.

use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use puzzle::{Level, Problem, Rules, fingerprint};

/// One level. An edit makes another, so a list of them is cheap to keep.
pub struct Entry<R: Rules> {
    pub level: Level<R>,
    pub problems: Vec<Problem>,
    /// The same for levels with the same layout.
    pub print: String,
    solution_wins: OnceLock<bool>,
}

pub type Entries<R> = Vec<Arc<Entry<R>>>;

impl<R: Rules> Entry<R> {
    pub fn new(level: Level<R>) -> Arc<Self> {
        Arc::new(Self {
            problems: R::validate(&level.layout),
            print: Level::<R>::id_for(&level.layout),
            level,
            solution_wins: OnceLock::new(),
        })
    }

    pub fn solution_wins(&self) -> bool {
        let holds =
            || self.level.check_lines().iter().all(|fault| !fault.at.starts_with("solution"));
        *self
            .solution_wins
            .get_or_init(|| self.problems.is_empty() && self.level.solution.is_some() && holds())
    }
}

/// The levels, and which of them was on the bench.
struct Moment<R: Rules>(Entries<R>, usize);

pub struct Pack<R: Rules> {
    entries: Entries<R>,
    selected: usize,
    saved: Entries<R>,
    past: Vec<Moment<R>>,
    future: Vec<Moment<R>>,
    /// Whether this drag, or this spell of typing, has changed anything yet. It is undone as one.
    is_in_gesture: bool,
}

impl<R: Rules> Pack<R> {
    pub fn new(levels: Vec<Level<R>>, selected: usize) -> Self {
        let entries: Entries<R> = levels.into_iter().map(Entry::new).collect();
        let mut pack = Self {
            saved: entries.clone(),
            entries,
            selected: 0,
            past: Vec::new(),
            future: Vec::new(),
            is_in_gesture: false,
        };
        pack.select(selected);
        pack
    }

    pub fn entries(&self) -> &[Arc<Entry<R>>] {
        &self.entries
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn current(&self) -> Option<Arc<Entry<R>>> {
        self.entries.get(self.selected).cloned()
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index.min(self.entries.len().saturating_sub(1));
    }

    pub fn is_unsaved(&self) -> bool {
        let same =
            |(a, b): (&Arc<Entry<R>>, &Arc<Entry<R>>)| Arc::ptr_eq(a, b) || a.level == b.level;
        self.entries.len() != self.saved.len() || !self.entries.iter().zip(&self.saved).all(same)
    }

    /// The levels as they now are on disk. What came before can still be undone.
    pub fn note_saved(&mut self, levels: Vec<Level<R>>) {
        self.entries = levels.into_iter().map(Entry::new).collect();
        self.saved = self.entries.clone();
        self.select(self.selected);
    }

    pub fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    /// `change` returns the place of the level to select.
    pub fn change(&mut self, change: impl FnOnce(&mut Entries<R>, usize) -> usize) {
        if !std::mem::replace(&mut self.is_in_gesture, true) {
            self.past.push(Moment(self.entries.clone(), self.selected));
        }
        self.future.clear();
        let selected = change(&mut self.entries, self.selected);
        self.select(selected);
    }

    /// Nothing happens unless it differs from the selected level.
    pub fn replace(&mut self, level: Level<R>) {
        if self.current().is_some_and(|entry| entry.level != level) {
            self.change(|entries, at| {
                entries[at] = Entry::new(level);
                at
            });
        }
    }

    /// Adds it at `index`, under an id of its own.
    pub fn add(&mut self, index: usize, level: Level<R>) {
        let unique = format!("{:?} {}", SystemTime::now(), self.entries.len());
        let level =
            Level { id: format!("{}-{}", R::GAME, fingerprint(unique.as_bytes())), ..level };
        self.change(|entries, _| {
            entries.insert(index, Entry::new(level));
            index
        });
    }

    /// Whether there is anything to undo, and to redo.
    pub fn can_travel(&self) -> [bool; 2] {
        [&self.past, &self.future].map(|moments| !moments.is_empty())
    }

    /// Undoes, or else redoes. It selects the level that was being changed.
    pub fn travel(&mut self, is_undo: bool) {
        let (from, to) = if is_undo {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        if let Some(Moment(entries, selected)) = from.pop() {
            let has_moved = entries.len() != self.entries.len();
            to.push(Moment(
                std::mem::replace(&mut self.entries, entries),
                if has_moved { self.selected } else { selected },
            ));
            self.select(selected);
            self.end_gesture();
        }
    }
}
