//! What any haptics backend must ask of a motor.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use haptics::{Haptics, Pulse};

use crate::Verdict;

/// Long enough for a pulse to be felt by itself, and for a backend's own thread to make it.
const PAUSE: Duration = Duration::from_millis(150);
/// Pulses that come faster than this blur into a buzz.
const LEAST_GAP: Duration = Duration::from_millis(30);

/// Stands in for the platform's call.
#[derive(Clone, Default)]
pub struct TestMotor {
    calls: Arc<Mutex<Vec<String>>>,
    is_broken: bool,
}

impl TestMotor {
    /// `call` is what the backend would hand to the platform.
    pub fn vibrate(&self, call: impl Debug) -> Result<(), String> {
        self.calls.lock().expect("nothing panics with it held").push(format!("{call:?}"));
        if self.is_broken { Err("the test's motor is broken".into()) } else { Ok(()) }
    }

    /// The calls since this was last asked.
    fn felt(&self) -> Vec<String> {
        std::thread::sleep(PAUSE);
        std::mem::take(&mut self.calls.lock().expect("nothing panics with it held"))
    }
}

type Start<'a> = &'a dyn Fn(&TestMotor) -> Box<dyn Haptics>;

/// Runs every check, each on a new backend that `start` joins to a motor.
pub fn haptics<H: Haptics + 'static>(start: impl Fn(TestMotor) -> H) -> Verdict {
    let start: Start = &|motor| Box::new(start(motor.clone()));
    checked![start; each_pulse_feels_different, bursts_are_thinned, a_failure_ends_it]
}

fn each_pulse_feels_different(start: Start) {
    let motor = TestMotor::default();
    let mut backend = start(&motor);
    let felt = [Pulse::Light, Pulse::Soft, Pulse::Heavy].map(|pulse| {
        backend.pulse(pulse);
        motor.felt()
    });
    assert!(felt.iter().all(|calls| calls.len() == 1), "each pulse must be one call: {felt:?}");
    assert_eq!(BTreeSet::from(felt).len(), 3, "two pulses feel the same");
}

/// A win must still be felt, on the heels of its last impacts.
fn bursts_are_thinned(start: Start) {
    let motor = TestMotor::default();
    let mut backend = start(&motor);
    backend.pulse(Pulse::Heavy);
    let (heavy, began) = (motor.felt(), Instant::now());
    (0..12).for_each(|_| backend.pulse(Pulse::Soft));
    backend.pulse(Pulse::Heavy);
    let (most, felt) = (2 + began.elapsed().div_duration_f32(LEAST_GAP) as usize, motor.felt());
    assert!((2..=most).contains(&felt.len()), "a burst made {} calls", felt.len());
    assert_eq!(felt.last(), heavy.last(), "the heavy pulse was dropped");
}

fn a_failure_ends_it(start: Start) {
    let motor = TestMotor { is_broken: true, ..TestMotor::default() };
    let mut backend = start(&motor);
    for calls in [1, 0] {
        backend.pulse(Pulse::Heavy);
        assert_eq!(motor.felt().len(), calls);
    }
}
