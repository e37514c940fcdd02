//! Positions already explored. Keys are kept whole, so "unsolvable" is a proof.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::Chance;

/// Appends `number` to a position's key, in as few bytes as it needs.
pub fn write_number(key: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        key.push(number as u8 | 0x80);
        number >>= 7;
    }
    key.push(number as u8);
}

struct Entry {
    start: u32,
    end: u32,
    chance: Chance,
}

impl Entry {
    fn key<'a>(&self, keys: &'a [u8]) -> &'a [u8] {
        &keys[self.start as usize..self.end as usize]
    }
}

#[derive(Default)]
pub struct Memo {
    entries: HashTable<Entry>,
    /// Every key, end to end.
    keys: Vec<u8>,
}

impl Memo {
    pub fn get(&self, key: &[u8]) -> Option<Chance> {
        let found = self.entries.find(hash(key), |entry| entry.key(&self.keys) == key);
        found.map(|entry| entry.chance)
    }

    /// Adds a key that is not there yet.
    pub fn insert(&mut self, key: &[u8], chance: Chance) {
        let start = self.keys.len() as u32;
        self.keys.extend_from_slice(key);
        let entry = Entry { start, end: self.keys.len() as u32, chance };
        self.entries.insert_unique(hash(key), entry, |entry| hash(entry.key(&self.keys)));
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        self.keys.capacity() + self.entries.allocation_size()
    }
}

fn hash(key: &[u8]) -> u64 {
    FxBuildHasher.hash_one(key)
}
