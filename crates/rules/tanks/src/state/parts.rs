//! The plain data that the simulation is made of.

use std::fmt::{self, Display};
use std::num::NonZeroU8;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Color, Cube, LANES};

/// How many ticks things take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {
    pub drive: NonZeroU8,
    pub reload: NonZeroU8,
    pub flight: NonZeroU8,
    pub exit: NonZeroU8,
}

impl Default for Figures {
    fn default() -> Self {
        let [drive, reload, flight, exit] =
            [11, 4, 10, 14].map(|ticks| NonZeroU8::new(ticks).expect("no figure is zero"));
        Self { drive, reload, flight, exit }
    }
}

/// A move: the lane whose front tank is tapped. It is written 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane(u8);

impl Lane {
    /// The lane at `index`, counted from 0.
    pub fn new(index: usize) -> Option<Self> {
        (index < LANES).then_some(Self(index as u8))
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..LANES as u8).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0 + 1)
    }
}

impl FromStr for Lane {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let lane = word.parse::<usize>().ok().and_then(|number| Self::new(number.checked_sub(1)?));
        lane.ok_or_else(|| format!("`{word}` is no lane; write 1 to {LANES}, with spaces between"))
    }
}

/// A tank, by where it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TankId {
    pub lane: Lane,
    pub place: u32,
}

/// A tank that holds a slot: driving to it, firing, waiting or leaving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stationed {
    pub id: TankId,
    pub color: Color,
    pub charges: u32,
    pub in_flight: u8,
    /// The tick on which its drive, its reload or its exit ends.
    pub busy_until: u64,
}

impl Stationed {
    pub fn is_leaving(&self) -> bool {
        self.charges == 0 && self.in_flight == 0
    }
}

/// A shot in flight. It has reserved the first cube of its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub slot: u8,
    pub column: u8,
    pub lands_at: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Selected { tank: TankId, slot: usize },
    Fired { tank: TankId, slot: usize, column: usize },
    Hit { column: usize, cube: Cube },
    Leaving { tank: TankId, slot: usize },
    Left { tank: TankId, slot: usize },
}
