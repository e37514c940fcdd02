//! Solving and scoring levels, off the window's thread.

use std::collections::HashMap;
use std::sync::Arc;

use puzzle::{Diagnosis, Level, Rules, Verdict};

use crate::background::Background;
use crate::pack::Entry;

type Found<R> = (String, Diagnosis<<R as Rules>::Move>);

pub struct Analyst<R: Rules> {
    /// By [`Entry::print`].
    known: HashMap<String, Diagnosis<R::Move>>,
    /// The search of the level on the bench, and of the whole pack, each with the prints that it was given.
    searches: [Option<Search<R>>; 2],
}

struct Search<R: Rules>(Vec<String>, Background<Found<R>>);

impl<R: Rules> Default for Analyst<R> {
    fn default() -> Self {
        Self { known: HashMap::new(), searches: [None, None] }
    }
}

impl<R: Rules> Analyst<R> {
    /// Keeps the searches on the levels that are wanted now. One that is no longer wanted is cancelled.
    pub fn follow(
        &mut self,
        window: &egui::Context,
        current: &[Arc<Entry<R>>],
        pack: &[Arc<Entry<R>>],
    ) {
        for (slot, wanted) in self.searches.iter_mut().zip([current, pack]) {
            if let Some(Search(_, running)) = slot {
                self.known.extend(std::iter::from_fn(|| running.take()));
            }
            let is_open = |print: &&String| !self.known.contains_key(*print);
            let open: Vec<_> = wanted
                .iter()
                .filter(|entry| entry.problems.is_empty() && is_open(&&entry.print))
                .cloned()
                .collect();
            let prints = || open.iter().map(|entry| &entry.print);
            if !slot
                .as_ref()
                .is_some_and(|Search(given, _)| given.iter().filter(is_open).eq(prints()))
            {
                *slot = (!open.is_empty()).then(|| {
                    Search(prints().cloned().collect(), Self::search(window, open.clone()))
                });
            }
        }
    }

    fn search(window: &egui::Context, entries: Vec<Arc<Entry<R>>>) -> Background<Found<R>> {
        Background::start(window, move |reporter| {
            for entry in entries.iter().take_while(|_| reporter.is_wanted()) {
                reporter.send((
                    entry.print.clone(),
                    R::diagnose_while(&entry.level.start(), &|| reporter.is_wanted()),
                ));
            }
        })
    }

    pub fn diagnosis(&self, entry: &Entry<R>) -> Option<&Diagnosis<R::Move>> {
        self.known.get(&entry.print)
    }

    /// `None` unless it has been won.
    pub fn score(&self, entry: &Entry<R>) -> Option<f64> {
        self.diagnosis(entry)
            .filter(|found| matches!(found.verdict, Verdict::Solved(_)))
            .map(|found| found.difficulty.score())
    }

    /// A stored line stays if it still holds. One that is missing or spoiled gives way to the solver's.
    pub fn finished(&self, level: &Level<R>, keeps_found_lines: bool) -> Level<R> {
        let (entry, mut level) = (Entry::new(level.clone()), level.clone());
        let faults = if entry.problems.is_empty() { level.check_lines() } else { Vec::new() };
        let found = self.diagnosis(&entry).filter(|_| keeps_found_lines);
        let winning = found.and_then(|found| {
            if let Verdict::Solved(line) = &found.verdict { Some(line) } else { None }
        });
        let lines = [
            ("solution", &mut level.solution, winning),
            ("losing", &mut level.losing, found.and_then(|found| found.losing.as_ref())),
        ];
        for (field, stored, found) in lines {
            stored.take_if(|_| faults.iter().any(|fault| fault.at.starts_with(field)));
            *stored = stored.take().or(found.map(|line| R::write_line(line)));
        }
        level
    }
}
