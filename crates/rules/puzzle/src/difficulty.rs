//! Difficulty, measured in integers so that every platform orders a pack alike.

/// A probability in fixed point. Rounding never turns "possible" into `NEVER` or `ALWAYS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chance(u64);

const BITS: u32 = 48;

impl Chance {
    pub const NEVER: Self = Self(0);
    pub const ALWAYS: Self = Self(1 << BITS);

    /// `part` out of `whole`.
    pub fn of(part: u64, whole: u64) -> Self {
        Self::mean(u128::from(part) << BITS, whole)
    }

    pub(crate) fn raw(self) -> u128 {
        self.0.into()
    }

    /// The mean of `count` chances whose raw values add up to `sum`.
    pub(crate) fn mean(sum: u128, count: u64) -> Self {
        Self(((sum / u128::from(count.max(1))) as u64).max(u64::from(sum > 0)))
    }

    /// How much luck it takes, in hundredths of a bit: 100 for one in two, 200 for one in four.
    pub fn luck(self) -> u32 {
        let raw = self.0.max(1);
        let whole = raw.ilog2();
        let hundredths = ((raw - (1 << whole)) * 100) >> whole;
        (BITS - whole) * 100 - hundredths as u32
    }

    /// For reports, to 12 places.
    pub fn share(self) -> f64 {
        (self.0 as f64 / Self::ALWAYS.0 as f64 * 1e12).ceil() / 1e12
    }
}

/// How hard a level is. It orders levels of one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty(u32);

impl Difficulty {
    /// From the luck that a thoughtless player would need, in hundredths of a bit, and the
    /// length of a win. Ten moves weigh as much as one bit.
    pub fn new(luck: u32, moves: usize) -> Self {
        Self(luck.saturating_add(moves.min(1 << 24) as u32 * 10))
    }

    /// From 0 toward 100, to one decimal. 50 is about one random win in 30.
    pub fn score(self) -> f64 {
        (u64::from(self.0) * 1000 / (u64::from(self.0) + 650)) as f64 / 10.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn luck_counts_halvings() {
        let luck = |whole| Chance::of(1, whole).luck();
        assert_eq!([luck(1), luck(2), luck(1024)], [0, 100, 1000]);
        assert!((1..2000).all(|whole| luck(whole) <= luck(whole + 1)));
    }

    #[test]
    fn rounding_keeps_the_possible_possible() {
        assert!(Chance::mean(1, 5) > Chance::NEVER);
        assert!(Chance::mean(5 * Chance::ALWAYS.raw() - 1, 5) < Chance::ALWAYS);
    }
}
