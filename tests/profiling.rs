//! Traces, and quality that steps down by itself.

use std::time::Duration;

use host::{Client, Governor};
use scene::Quality;
use serde_json::Value;
use shell::Input;

use crate::player::SCREENS;

/// The frames of a trace, once it has been checked against the Trace Event Format: on each thread,
/// slices must nest.
pub fn frames_of(trace: &Value) -> Vec<&Value> {
    let events = trace["traceEvents"].as_array().unwrap();
    assert!(events.iter().all(|event| event["name"].is_string()
        && event["pid"].is_u64()
        && ["X", "C", "M"].iter().any(|phase| event["ph"] == *phase)));
    let place = |event: &Value| ["tid", "ts", "dur"].map(|field| event[field].as_i64().unwrap());
    let mut slices: Vec<_> = events.iter().filter(|event| event["ph"] == "X").map(place).collect();
    slices.sort_by_key(|&[thread, start, length]| (thread, start, -length));
    let mut open: Vec<(i64, i64)> = Vec::new();
    for [thread, start, length] in slices {
        open.retain(|&(owner, end)| owner == thread && end > start);
        assert!(
            open.iter().all(|&(_, end)| start + length <= end),
            "a slice at {start} overlaps another"
        );
        open.push((thread, start + length));
    }
    events.iter().filter(|event| event["name"] == "frame").collect()
}

#[test]
fn quality_steps_down_only_for_lasting_slowness_that_it_cures() {
    let changes = |spells: &[&dyn Fn(u64) -> u64]| {
        let mut governor = Governor::default();
        let frames = spells.iter().flat_map(|spell| (0..120).map(spell));
        frames.filter_map(|ms| governor.note(Duration::from_millis(ms))).collect::<Vec<_>>()
    };
    assert_eq!(changes(&[&|_| 17, &|frame| if frame % 10 == 0 { 400 } else { 17 }]), []);
    assert_eq!(
        changes(&[&|_| 17, &|frame| [17, 33][frame as usize % 2], &|_| 17, &|_| 40]),
        [Quality::Saver]
    );
    assert_eq!(changes(&[&|_| 33, &|_| 33, &|_| 33]), [Quality::Saver, Quality::Full]);
}

#[test]
fn a_slow_device_loses_its_shadows() {
    for (frame_ms, quality) in [(16, Quality::Full), (40, Quality::Saver)] {
        let folder = tempfile::tempdir().unwrap();
        let mut app =
            crate::lifecycle::app(folder.path(), &Default::default(), Some((2, "classic/3")));
        app.input(Duration::ZERO, Input::Screen(SCREENS[0]));
        (1..130).for_each(|frame| _ = app.update(Duration::from_millis(frame * frame_ms)));
        assert_eq!(app.scene().0.quality, quality);
    }
}
