//! Moves, and how they are written. Each names a group by any one of its pieces.

use std::fmt::{self, Display};
use std::str::FromStr;

use glam::IVec2;

/// Counted from 0, in the picture's reading order.
pub type Piece = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    /// `3+7:40,-900` carries groups this far, and joins each to whatever then fits.
    Carry {
        pieces: Vec<Piece>,
        by: IVec2,
    },
    /// `3^` turns a group a quarter clockwise about that piece.
    Turn(Piece),
    /// `3+7>1` lays groups out on the free space of a tray, in this order. Tray 0 is the table.
    /// `3+7>>1` does so for a wide screen.
    Spread {
        pieces: Vec<Piece>,
        tray: usize,
        landscape: bool,
    },
    Undo,
    Restart,
}

fn write_pieces(f: &mut fmt::Formatter, pieces: &[Piece]) -> fmt::Result {
    pieces
        .iter()
        .enumerate()
        .try_for_each(|(index, piece)| write!(f, "{}{piece}", if index == 0 { "" } else { "+" }))
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Carry { pieces, by } => {
                write_pieces(f, pieces).and_then(|()| write!(f, ":{},{}", by.x, by.y))
            }
            Self::Turn(piece) => write!(f, "{piece}^"),
            Self::Spread { pieces, tray, landscape } => write_pieces(f, pieces)
                .and_then(|()| write!(f, "{}{tray}", if *landscape { ">>" } else { ">" })),
            Self::Undo => f.write_str("undo"),
            Self::Restart => f.write_str("restart"),
        }
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let list =
            |pieces: &str| pieces.split('+').map(|piece| piece.parse().ok()).collect::<Option<_>>();
        let parse = || {
            if let Some((pieces, by)) = word.split_once(':') {
                let (x, y) = by.split_once(',')?;
                return Some(Self::Carry {
                    pieces: list(pieces)?,
                    by: IVec2::new(x.parse().ok()?, y.parse().ok()?),
                });
            }
            if let Some((pieces, tray)) = word.split_once('>') {
                let (landscape, tray) =
                    (tray.starts_with('>'), tray.strip_prefix('>').unwrap_or(tray));
                return Some(Self::Spread {
                    pieces: list(pieces)?,
                    tray: tray.parse().ok()?,
                    landscape,
                });
            }
            match &*word.to_lowercase() {
                "undo" => Some(Self::Undo),
                "restart" => Some(Self::Restart),
                _ => word.strip_suffix('^')?.parse().ok().map(Self::Turn),
            }
        };
        parse().ok_or_else(|| {
            format!("`{word}` is not a move: write one like 3:40,-900, 3^, 3+7>1, undo or restart")
        })
    }
}
