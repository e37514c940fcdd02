//! Which of Android's calls to use at each API level. It is plain data, so that any machine tests it.

use crate::Pulse;

/// Constants of `android.os.VibrationEffect`.
const EFFECT_CLICK: i32 = 0;
const EFFECT_TICK: i32 = 2;
const EFFECT_HEAVY_CLICK: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AndroidEffect {
    /// `createOneShot`. The amplitude runs from 1 to 255.
    OneShot { milliseconds: i64, amplitude: i32 },
    /// `createPredefined`, which each maker tunes to its own motor.
    Predefined(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AndroidPlan {
    pub effect: AndroidEffect,
    /// The vibrator comes from `VibratorManager`.
    pub through_manager: bool,
    /// The call is marked as touch feedback, so the system applies its own switch. Before that was
    /// possible, the switch has to be read.
    pub as_touch_feedback: bool,
}

impl AndroidPlan {
    pub fn new(api_level: i32, pulse: Pulse) -> Self {
        let (predefined, milliseconds, amplitude) = match pulse {
            Pulse::Light => (EFFECT_CLICK, 14, 130),
            Pulse::Soft => (EFFECT_TICK, 20, 60),
            Pulse::Heavy => (EFFECT_HEAVY_CLICK, 45, 255),
        };
        let effect = match api_level {
            29.. => AndroidEffect::Predefined(predefined),
            _ => AndroidEffect::OneShot { milliseconds, amplitude },
        };
        Self { effect, through_manager: api_level >= 31, as_touch_feedback: api_level >= 33 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_call_is_used_before_the_level_that_brought_it() {
        let calls = |level| {
            let plan = AndroidPlan::new(level, Pulse::Light);
            [
                matches!(plan.effect, AndroidEffect::Predefined(_)),
                plan.through_manager,
                plan.as_touch_feedback,
            ]
            .map(u8::from)
        };
        let expected = [
            [0, 0, 0],
            [0, 0, 0],
            [1, 0, 0],
            [1, 0, 0],
            [1, 1, 0],
            [1, 1, 0],
            [1, 1, 1],
            [1, 1, 1],
        ];
        assert_eq!([26, 28, 29, 30, 31, 32, 33, 36].map(calls), expected);
        for level in [26, 36] {
            let [light, soft, heavy] = [Pulse::Light, Pulse::Soft, Pulse::Heavy]
                .map(|pulse| AndroidPlan::new(level, pulse));
            assert!(light != soft && soft != heavy && heavy != light);
        }
    }
}
