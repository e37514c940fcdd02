//! Things that are made once, and used again in every level.

use std::ops::{Deref, DerefMut};

/// A pool's counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolUse {
    pub name: &'static str,
    pub in_use: usize,
    /// How many have ever been made. It rises only when more are in use than the pool began with.
    pub created: usize,
}

/// It derefs to the things that are in use.
pub struct Pool<T> {
    name: &'static str,
    things: Vec<T>,
    in_use: usize,
    make: fn() -> T,
}

impl<T> Pool<T> {
    pub fn filled(name: &'static str, size: usize, make: fn() -> T) -> Self {
        Self { name, things: std::iter::repeat_with(make).take(size).collect(), in_use: 0, make }
    }

    /// The next spare one, as it was last left.
    pub fn take(&mut self) -> &mut T {
        self.in_use += 1;
        self.things.resize_with(self.things.len().max(self.in_use), self.make);
        &mut self.things[self.in_use - 1]
    }

    pub fn give_all_back(&mut self) {
        self.in_use = 0;
    }

    pub fn counters(&self) -> PoolUse {
        PoolUse { name: self.name, in_use: self.in_use, created: self.things.len() }
    }
}

impl<T> Deref for Pool<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.things[..self.in_use]
    }
}

impl<T> DerefMut for Pool<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.things[..self.in_use]
    }
}
