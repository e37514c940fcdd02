//! Positions that a search has seen. Keys are kept whole, so "unsolvable" is a proof.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Appends `number` to a position's key, in as few bytes as it needs.
pub fn write_number(key: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        key.push(number as u8 | 0x80);
        number >>= 7;
    }
    key.push(number as u8);
}

/// Keys, numbered from 0 in the order in which they were added.
#[derive(Default)]
pub struct Positions {
    numbers: HashTable<u32>,
    keys: Keys,
}

/// Every key, end to end.
#[derive(Default)]
struct Keys {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Keys {
    fn get(&self, number: u32) -> &[u8] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.bytes[start as usize..self.ends[number as usize] as usize]
    }
}

impl Positions {
    pub fn find(&self, key: &[u8]) -> Option<u32> {
        self.numbers.find(hash(key), |&number| self.keys.get(number) == key).copied()
    }

    /// The key's number, which is the next one if the key is new.
    pub fn add(&mut self, key: &[u8]) -> u32 {
        let Self { numbers, keys } = self;
        let entry = numbers.entry(
            hash(key),
            |&number| keys.get(number) == key,
            |&number| hash(keys.get(number)),
        );
        let add = || {
            keys.bytes.extend_from_slice(key);
            keys.ends.push(keys.bytes.len() as u32);
            keys.ends.len() as u32 - 1
        };
        *entry.or_insert_with(add).get()
    }

    pub fn key(&self, number: u32) -> &[u8] {
        self.keys.get(number)
    }

    pub fn bytes(&self) -> usize {
        self.keys.bytes.capacity() + 4 * self.keys.ends.capacity() + self.numbers.allocation_size()
    }
}

fn hash(key: &[u8]) -> u64 {
    FxBuildHasher.hash_one(key)
}
