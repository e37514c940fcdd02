//! Sets of cells as bits, so that a whole grid is flooded a step at a time.

use std::fmt::Debug;

use smallvec::SmallVec;

/// A set of small numbers. `u128` holds the usual grids, and [`Wide`] any.
pub trait Bits: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// With room for numbers below `len`.
    fn empty(len: usize) -> Self;
    fn has(&self, bit: usize) -> bool;
    fn flip(&mut self, bit: usize);
    fn first(&self) -> Option<usize>;
    fn count(&self) -> u32;
    fn and(&self, other: &Self) -> Self;
    fn or(&self, other: &Self) -> Self;
    fn without(&self, other: &Self) -> Self;
    /// Every number plus `by`. Those that leave the room are dropped.
    fn raised(&self, by: usize) -> Self;
    /// Every number minus `by`.
    fn lowered(&self, by: usize) -> Self;

    fn is_empty(&self) -> bool {
        self.first().is_none()
    }

    fn pop(&mut self) -> Option<usize> {
        self.first().inspect(|&bit| self.flip(bit))
    }

    fn each(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }
}

impl Bits for u128 {
    fn empty(_: usize) -> Self {
        0
    }

    fn has(&self, bit: usize) -> bool {
        self >> bit & 1 == 1
    }

    fn flip(&mut self, bit: usize) {
        *self ^= 1 << bit;
    }

    fn first(&self) -> Option<usize> {
        (*self != 0).then(|| self.trailing_zeros() as usize)
    }

    fn count(&self) -> u32 {
        self.count_ones()
    }

    fn and(&self, other: &Self) -> Self {
        self & other
    }

    fn or(&self, other: &Self) -> Self {
        self | other
    }

    fn without(&self, other: &Self) -> Self {
        self & !other
    }

    fn raised(&self, by: usize) -> Self {
        self.unbounded_shl(by as u32)
    }

    fn lowered(&self, by: usize) -> Self {
        self.unbounded_shr(by as u32)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wide(SmallVec<[u64; 4]>);

impl Wide {
    fn zip(&self, other: &Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(&a, &b)| join(a, b)).collect())
    }

    /// Each word becomes the 64 bits that begin `by` bits above it.
    fn window(&self, by: isize) -> Self {
        let (words, bits) = (by.div_euclid(64), by.rem_euclid(64));
        let word = |index: isize| u128::from(self.0.get(index as usize).copied().unwrap_or(0));
        let indices = words..words + self.0.len() as isize;
        Self(indices.map(|index| ((word(index + 1) << 64 | word(index)) >> bits) as u64).collect())
    }
}

impl Bits for Wide {
    fn empty(len: usize) -> Self {
        Self(SmallVec::from_elem(0, len.div_ceil(64)))
    }

    fn has(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    fn flip(&mut self, bit: usize) {
        self.0[bit / 64] ^= 1 << (bit % 64);
    }

    fn first(&self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(64 * index + self.0[index].trailing_zeros() as usize)
    }

    fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn and(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    fn or(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    fn without(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    fn raised(&self, by: usize) -> Self {
        self.window(-(by as isize))
    }

    fn lowered(&self, by: usize) -> Self {
        self.window(by as isize)
    }
}
