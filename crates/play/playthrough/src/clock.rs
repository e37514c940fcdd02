//! Game time: smooth for animation, and whole ticks for the rules.

use std::time::Duration;

use puzzle::TICKS_PER_SECOND;

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// Kept in whole nanoseconds, so that no part of a tick is lost between frames.
pub struct Clock(Duration);

impl Clock {
    /// The first instant of `tick`.
    pub fn at(tick: u64) -> Self {
        Self(Duration::from_nanos_u128(
            (u128::from(tick) * NANOS_PER_SECOND).div_ceil(TICKS_PER_SECOND.into()),
        ))
    }

    pub fn run(&mut self, time: Duration) {
        self.0 += time;
    }

    pub fn tick(&self) -> u64 {
        (self.0.as_nanos() * u128::from(TICKS_PER_SECOND) / NANOS_PER_SECOND) as u64
    }

    pub fn age(&self, tick: u64) -> f64 {
        self.0.as_secs_f64() - Self::at(tick).0.as_secs_f64()
    }

    pub fn until(&self, tick: u64) -> Duration {
        Self::at(tick).0.saturating_sub(self.0)
    }
}
