//! What is kept of a player's way through one game.

use std::collections::{BTreeMap, BTreeSet};

use puzzle::{Score, json};
use serde::{Deserialize, Serialize};

/// Levels are named by id, so that a pack can be reordered.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub won: BTreeSet<String>,
    pub current: Option<String>,
    /// What is left of the endless pack's present round.
    pub round: Vec<String>,
    /// How far each level has come that has a save of its own.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub percent: BTreeMap<String, u8>,
    /// The wins in the fewest moves and in the fewest pushes, in a game that counts them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub best: BTreeMap<String, [Score; 2]>,
    /// Cards that are not to be shown again.
    pub seen: BTreeSet<String>,
}

impl Progress {
    /// Returns whether it is a new best.
    pub fn note_score(&mut self, id: &str, score: Score) -> bool {
        let former = self.best.get(id).cloned();
        let [by_moves, by_pushes] = former.clone().unwrap_or([score.clone(), score.clone()]);
        let best = [
            std::cmp::min_by_key(by_moves, score.clone(), |score| (score.moves, score.pushes)),
            std::cmp::min_by_key(by_pushes, score, |score| (score.pushes, score.moves)),
        ];
        self.best.insert(id.to_owned(), best.clone());
        former != Some(best)
    }

    /// `ours` with the wins of `theirs`. `None` if that adds nothing, as for any other kind of file.
    pub fn merged(theirs: &str, ours: &str) -> Option<Self> {
        let (theirs, mut ours): (Self, Self) = (json::read(theirs).ok()?, json::read(ours).ok()?);
        let mut adds = !theirs.won.is_subset(&ours.won);
        ours.won.extend(theirs.won);
        for (id, best) in theirs.best {
            best.into_iter().for_each(|score| adds |= ours.note_score(&id, score));
        }
        adds.then_some(ours)
    }
}
