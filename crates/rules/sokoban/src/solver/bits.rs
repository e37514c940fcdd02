//! Sets of cells, one bit each, so that a whole board is worked on at once.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use crate::Way;

/// Boards of up to this many words have rows shorter than a word.
pub const NARROW_WORDS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bits<const N: usize>(pub [u64; N]);

macro_rules! word_by_word {
    ($name:ident, $method:ident, $operation:expr) => {
        impl<const N: usize> $name for Bits<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| $operation(self.0[word], other.0[word])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand, u64::bitand);
word_by_word!(BitOr, bitor, u64::bitor);
word_by_word!(BitXor, bitxor, u64::bitxor);
word_by_word!(Sub, sub, |ours: u64, theirs: u64| ours & !theirs);

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Self([0; N]);

    pub fn one(bit: usize) -> Self {
        let mut bits = Self::NONE;
        bits.flip(bit);
        bits
    }

    pub fn has(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub fn flip(&mut self, bit: usize) {
        self.0[bit / 64] ^= 1 << (bit % 64);
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(&self) -> Option<usize> {
        self.0
            .iter()
            .position(|&word| word != 0)
            .map(|word| 64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..N).flat_map(move |word| {
            let rest =
                std::iter::successors(Some(self.0[word]), |rest| Some(rest & rest.wrapping_sub(1)));
            rest.take_while(|&rest| rest != 0)
                .map(move |rest| 64 * word + rest.trailing_zeros() as usize)
        })
    }

    /// Each cell moved one step, on a board whose rows are `stride` bits apart.
    #[inline]
    pub fn moved(self, way: Way, stride: usize) -> Self {
        let distance = if matches!(way, Way::Left | Way::Right) { 1 } else { stride };
        let (words, bits) =
            if N <= NARROW_WORDS { (0, distance) } else { (distance / 64, distance % 64) };
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Self(std::array::from_fn(|at| match way {
            Way::Right | Way::Down => {
                word(at.wrapping_sub(words)) << bits
                    | word(at.wrapping_sub(words + 1)) >> 1 >> (63 - bits)
            }
            Way::Left | Way::Up => {
                word(at + words) >> bits | word(at + words + 1) << 1 << (63 - bits)
            }
        }))
    }

    /// The cells that are beside any of these.
    #[inline]
    pub fn beside(self, stride: usize) -> Self {
        self.moved(Way::Up, stride)
            | self.moved(Way::Down, stride)
            | self.moved(Way::Left, stride)
            | self.moved(Way::Right, stride)
    }

    /// These, and all of `open` that is connected to them.
    pub fn flooded(mut self, open: Self, stride: usize) -> Self {
        loop {
            let grown = self.beside(stride) & open;
            // A carry runs to the end of a stretch of open cells in one addition.
            let grown = self
                | grown
                | Self(std::array::from_fn(|at| open.0[at].wrapping_add(grown.0[at]) ^ open.0[at]))
                    & open;
            if !(grown ^ self).any() {
                return self;
            }
            self = grown;
        }
    }
}
