//! Moves, and how they are written.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::{BOOSTERS, BoosterId, Cell};

/// `2,3>0,1`: the head's cell before and after one drag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drag {
    pub from: Cell,
    pub to: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Drag(Drag),
    /// `freeze`, or with the drags that the booster made, `shuffle:2,3>0,1;1,1>1,2`. A save thus
    /// holds each booster's result, and needs none of the code that chose it.
    Boost(BoosterId, Vec<Drag>),
    /// Undo refunds nothing, so it is a move like any other.
    Undo,
}

impl Display for Drag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}>{}", self.from, self.to)
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Drag(drag) => drag.fmt(f),
            Self::Undo => f.write_str("undo"),
            Self::Boost(booster, drags) => {
                f.write_str(BOOSTERS[booster.0].word())?;
                let mut drags = drags.iter().enumerate();
                drags.try_for_each(|(index, drag)| {
                    write!(f, "{}{drag}", if index == 0 { ':' } else { ';' })
                })
            }
        }
    }
}

impl FromStr for Drag {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let cell = |text: &str| {
            let (x, y) = text.split_once(',')?;
            Some(Cell::new(x.parse::<u8>().ok()?.into(), y.parse::<u8>().ok()?.into()))
        };
        let drag = word
            .split_once('>')
            .and_then(|(from, to)| Some(Self { from: cell(from)?, to: cell(to)? }));
        drag.ok_or_else(|| format!("`{word}` is no move; write a drag as 2,3>0,1 with no spaces"))
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let (name, drags) = word.split_once(':').unwrap_or((word, ""));
        match BOOSTERS.iter().position(|booster| booster.word().eq_ignore_ascii_case(name)) {
            Some(booster) if !drags.is_empty() && !BOOSTERS[booster].makes_drags() => {
                Err(format!("`{name}` takes no drags"))
            }
            Some(booster) => {
                let drags: Result<_, _> = drags.split_terminator(';').map(str::parse).collect();
                Ok(Self::Boost(BoosterId(booster), drags?))
            }
            None if word.eq_ignore_ascii_case("undo") => Ok(Self::Undo),
            None => word.parse().map(Self::Drag),
        }
    }
}
