//! What every phone's haptics need: a rate limit, and an end to trying after a failure.

use std::time::Duration;

use web_time::Instant;

use crate::{Haptics, Pulse};

/// Pulses closer than this blur into a buzz.
const LEAST_GAP: Duration = Duration::from_millis(60);

/// A platform's own call.
pub trait Motor {
    fn vibrate(&mut self, pulse: Pulse) -> Result<(), String>;
}

impl<F: FnMut(Pulse) -> Result<(), String>> Motor for F {
    fn vibrate(&mut self, pulse: Pulse) -> Result<(), String> {
        self(pulse)
    }
}

pub struct Guarded<M> {
    /// `None` for the rest of the run, once it has failed.
    motor: Option<M>,
    last: Option<(Pulse, Instant)>,
}

impl<M: Motor> Guarded<M> {
    pub fn new(motor: M) -> Self {
        Self { motor: Some(motor), last: None }
    }

    fn pulse_at(&mut self, pulse: Pulse, now: Instant) {
        // A win must be felt, even on the heels of its last impact.
        let crowds = |(last, at): (Pulse, Instant)| {
            now - at < LEAST_GAP && (pulse != Pulse::Heavy || last == Pulse::Heavy)
        };
        let Some(motor) = self.motor.as_mut().filter(|_| !self.last.is_some_and(crowds)) else {
            return;
        };
        self.last = Some((pulse, now));
        if let Err(cause) = motor.vibrate(pulse) {
            eprintln!("haptics are off for this run: {cause}");
            self.motor = None;
        }
    }
}

impl<M: Motor> Haptics for Guarded<M> {
    fn pulse(&mut self, pulse: Pulse) {
        self.pulse_at(pulse, Instant::now());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Pulse::{Heavy, Light, Soft};

    fn felt(pulses: &[(u64, Pulse)]) -> Vec<Pulse> {
        let (mut felt, start) = (Vec::new(), Instant::now());
        let mut guarded = Guarded::new(|pulse| {
            felt.push(pulse);
            if felt.len() == 5 { Err("SecurityException".into()) } else { Ok(()) }
        });
        pulses
            .iter()
            .for_each(|&(ms, pulse)| guarded.pulse_at(pulse, start + Duration::from_millis(ms)));
        felt
    }

    #[test]
    fn crowded_pulses_are_dropped_but_a_heavy_one_cuts_in() {
        assert_eq!(
            felt(&[(0, Light), (59, Soft), (60, Soft), (61, Heavy), (62, Heavy), (120, Light)]),
            [Light, Soft, Heavy]
        );
    }

    #[test]
    fn a_failure_turns_haptics_off_for_the_run() {
        assert_eq!(felt(&std::array::from_fn::<_, 9, _>(|n| (1000 * n as u64, Light))).len(), 5);
    }
}
