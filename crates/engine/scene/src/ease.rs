//! Easing curves and tweens. Motion is a function of time, so it is the same at any frame rate.
//! Every curve takes `0.0..=1.0` and ends on exactly 1.

use std::f32::consts::PI;
use std::ops::{Add, Mul, Sub};

pub type Curve = fn(f32) -> f32;

/// Seconds on a clock that only runs forward.
pub type Seconds = f64;

/// A start time for something that finished long ago, or never began.
pub const LONG_AGO: Seconds = -1e9;

/// How far through `duration` something is that began at `start`, from 0 to 1.
pub fn progress(now: Seconds, start: Seconds, duration: f32) -> f32 {
    let age = (now - start) as f32;
    if age >= duration { 1.0 } else { (age / duration).max(0.0) }
}

pub fn out(t: f32) -> f32 {
    1.0 - (1.0 - t).powi(3)
}

pub fn in_out(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

/// Passes the end once, by 10%, and comes back.
pub fn overshoot(t: f32) -> f32 {
    back(t, 1.70158)
}

/// Passes the end once, by 4%, and comes back.
pub fn slight_overshoot(t: f32) -> f32 {
    back(t, 1.05)
}

fn back(t: f32, pull: f32) -> f32 {
    let left = t - 1.0;
    1.0 + left * left * ((pull + 1.0) * left + pull)
}

/// Up from 0 to 1 and back to 0.
pub fn arch(t: f32) -> f32 {
    4.0 * t * (1.0 - t)
}

/// Swings either side of 0, dying away to exactly 0.
pub fn wobble(t: f32) -> f32 {
    (t * 5.0 * PI).sin() * (1.0 - t)
}

/// A value on its way to a target.
#[derive(Clone, Copy, Debug)]
pub struct Tween<T> {
    from: T,
    to: T,
    start: Seconds,
    duration: f32,
    curve: Curve,
}

impl<T> Tween<T>
where
    T: Copy + PartialEq + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    pub fn resting(value: T) -> Self {
        Self { from: value, to: value, start: LONG_AGO, duration: 0.0, curve: out }
    }

    /// Heads for `to` from wherever it is at `now`. Nothing changes if it was going there already.
    pub fn go(&mut self, to: T, now: Seconds, duration: f32, curve: Curve) {
        if to != self.to {
            *self = Self { from: self.at(now), to, start: now, duration, curve };
        }
    }

    pub fn at(&self, now: Seconds) -> T {
        match self.progress(now) {
            1.0 => self.to,
            t => self.from + (self.to - self.from) * (self.curve)(t),
        }
    }

    pub fn target(&self) -> T {
        self.to
    }

    pub fn progress(&self, now: Seconds) -> f32 {
        progress(now, self.start, self.duration)
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.progress(now) < 1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tween_turns_without_a_jump_and_settles_exactly() {
        for curve in [out, in_out, overshoot, slight_overshoot] {
            let mut tween = Tween::resting(0.1_f32);
            tween.go(5.0, 1.0, 0.3, curve);
            let midway = tween.at(1.1);
            tween.go(-0.7, 1.1, 0.3, curve);
            assert!((tween.at(1.1) - midway).abs() < 1e-5);
            assert_eq!((tween.at(1.41), tween.is_moving(1.41)), (-0.7, false));
        }
    }
}
