//! What is kept of a player's way through one game.

use std::collections::{BTreeMap, BTreeSet};

use puzzle::json;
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
    /// Cards that are not to be shown again.
    pub seen: BTreeSet<String>,
}

impl Progress {
    /// `ours` with the wins of `theirs`. `None` if that adds nothing, as for any other kind of file.
    pub fn merged(theirs: &str, ours: &str) -> Option<Self> {
        let (theirs, mut ours): (Self, Self) = (json::read(theirs).ok()?, json::read(ours).ok()?);
        let adds = !theirs.won.is_subset(&ours.won);
        ours.won.extend(theirs.won);
        adds.then_some(ours)
    }
}
