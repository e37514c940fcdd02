//! The latest frames with their spans, and those as a trace file.

use std::collections::VecDeque;
use std::time::Duration;

use scene::RenderStats;
use serde_json::{Value, json};
use web_time::Instant;

use crate::{RECORDER, Span, Timing, sinks};

/// Room is made for so many spans to a frame, so that recording allocates nothing.
const USUAL_SPANS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct FrameRecord {
    pub start: Instant,
    pub length: Duration,
    /// The time in spans that came between the last frame and this one, such as for input.
    pub before: Duration,
    pub stats: RenderStats,
    /// Each span's own time, in the order of [`Span::ALL`].
    pub spans: [Duration; Span::ALL.len()],
    timings: usize,
}

pub struct FrameLog {
    most: usize,
    frames: VecDeque<FrameRecord>,
    timings: VecDeque<Timing>,
}

impl FrameLog {
    pub fn keeping(frames: usize) -> Self {
        Self {
            most: frames.max(1),
            frames: VecDeque::with_capacity(frames),
            timings: VecDeque::with_capacity(USUAL_SPANS * frames),
        }
    }

    /// The frame takes every span that has ended since the last. It began at `start`.
    pub fn end_frame(&mut self, start: Instant, stats: RenderStats) {
        sinks::end_frame();
        if self.frames.len() == self.most {
            self.timings.drain(..self.frames.pop_front().map_or(0, |oldest| oldest.timings));
        }
        let mut frame = FrameRecord {
            start,
            length: start.elapsed(),
            before: Duration::ZERO,
            stats,
            spans: Default::default(),
            timings: 0,
        };
        RECORDER.with_borrow_mut(|recorder| {
            for timing in recorder.ended.drain(..) {
                frame.spans[timing.span as usize] += timing.own;
                frame.before += if timing.start < start { timing.own } else { Duration::ZERO };
                frame.timings += 1;
                self.timings.push_back(timing);
            }
        });
        self.frames.push_back(frame);
    }

    pub fn frames(&self) -> &VecDeque<FrameRecord> {
        &self.frames
    }

    pub fn timings(&self) -> impl Iterator<Item = &Timing> {
        self.timings.iter()
    }
}

/// In the Trace Event Format, which Perfetto reads. Each log is a thread of its name. A frame's
/// `args` give each span's own milliseconds.
pub fn trace<'a>(
    logs: impl IntoIterator<Item = (&'a str, &'a FrameLog)>,
    metadata: Value,
) -> String {
    let (mut events, mut origin) = (Vec::new(), None);
    for (thread, (name, log)) in (1..).zip(logs) {
        let starts = log
            .frames
            .iter()
            .map(|frame| frame.start)
            .chain(log.timings.iter().map(|timing| timing.start));
        let Some(origin) = starts.min().map(|first| *origin.get_or_insert(first)) else {
            continue;
        };
        // Both ends are rounded alike, so that what is inside a slice stays inside it.
        let micros = |at: Instant| (at - origin).as_micros() as u64;
        let slice = |name: &str, start: Instant, length: Duration, args: Value| json!({"name": name, "ph": "X", "pid": 1, "tid": thread, "ts": micros(start), "dur": micros(start + length) - micros(start), "args": args});
        events.push(json!({"name": "thread_name", "ph": "M", "pid": 1, "tid": thread, "args": {"name": name}}));
        for &FrameRecord { start, length, stats, spans, .. } in &log.frames {
            let own = Span::ALL
                .iter()
                .zip(spans)
                .map(|(span, time)| (span.name(), time.as_micros() as f64 / 1000.0));
            events.push(slice("frame", start, length, own.collect()));
            let counts = json!({"draw_calls": stats.draw_calls, "triangles": stats.triangles, "upload_bytes": stats.upload_bytes});
            events.push(
                json!({"name": "counts", "ph": "C", "pid": 1, "ts": micros(start), "args": counts}),
            );
        }
        events.extend(
            log.timings
                .iter()
                .map(|timing| slice(timing.span.name(), timing.start, timing.length, json!({}))),
        );
    }
    json!({"traceEvents": events, "displayTimeUnit": "ms", "metadata": metadata}).to_string()
}
