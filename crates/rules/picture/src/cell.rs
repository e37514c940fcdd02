//! Places on the grid. (0, 0) is the top left.

use std::fmt::{self, Display};
use std::ops::{Add, Sub};

/// A cell, or the offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub x: i16,
    pub y: i16,
}

impl Cell {
    pub const STEPS: [Self; 4] =
        [Self::new(1, 0), Self::new(-1, 0), Self::new(0, 1), Self::new(0, -1)];

    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// Every cell of a grid of this size, row by row.
    pub fn all_within(self) -> impl Iterator<Item = Self> {
        (0..self.y).flat_map(move |y| (0..self.x).map(move |x| Self::new(x, y)))
    }

    pub fn is_within(self, size: Self) -> bool {
        (0..size.x).contains(&self.x) && (0..size.y).contains(&self.y)
    }

    /// In steps along the grid.
    pub fn distance(self, other: Self) -> usize {
        usize::from(self.x.abs_diff(other.x) + self.y.abs_diff(other.y))
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
