//! A list of cutouts that knows which parts of it have changed.

use std::ops::{Deref, Range};

use super::Revision;
use crate::Cutout;

/// Edits are tracked in bands of this many.
const BAND: usize = 16;

/// It derefs to its cutouts, in the order in which they are drawn.
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct CutoutList {
    cutouts: Vec<Cutout>,
    capacity: usize,
    edited: Vec<Revision>,
    pub(super) now: Revision,
}

impl CutoutList {
    pub(super) fn new(capacity: usize, now: Revision) -> Self {
        Self {
            cutouts: Vec::with_capacity(capacity),
            capacity,
            edited: vec![now; capacity.div_ceil(BAND)],
            now,
        }
    }

    /// The most that it can ever hold.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn push(&mut self, cutout: Cutout) {
        assert!(self.len() < self.capacity, "the list is full");
        self.cutouts.push(cutout);
        self.set(self.len() - 1, cutout);
    }

    pub fn set(&mut self, index: usize, cutout: Cutout) {
        (self.cutouts[index], self.edited[index / BAND]) = (cutout, self.now);
    }

    pub fn truncate(&mut self, length: usize) {
        self.cutouts.truncate(length);
    }

    /// The stretches that hold everything written after `seen`.
    pub fn edits_since(&self, seen: Revision) -> impl Iterator<Item = Range<usize>> {
        let (bands, mut end) = (&self.edited[..self.len().div_ceil(BAND)], 0);
        bands.chunk_by(move |a, b| (*a > seen) == (*b > seen)).filter_map(move |run| {
            let start = end;
            end += run.len() * BAND;
            (run[0] > seen).then(|| start..end.min(self.len()))
        })
    }
}

impl Deref for CutoutList {
    type Target = [Cutout];

    fn deref(&self) -> &[Cutout] {
        &self.cutouts
    }
}
