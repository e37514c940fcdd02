//! Where a frame's time goes. One set of [`Span`]s feeds the overlay, trace files, Tracy and ATrace.
//!
//! They are recorded for one thread, the frame's, and only between [`start`] and [`stop`]. Otherwise
//! entering one reads a flag and no more.

mod log;
mod sinks;

use std::cell::{Cell, RefCell};
use std::ffi::CStr;
use std::time::Duration;

pub use log::{FrameLog, FrameRecord, trace};
use web_time::Instant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Input,
    /// A hint's steps.
    Search,
    Rules,
    /// A view's answer to events, and to time passing.
    Animation,
    /// Filling the frame.
    Batching,
    Upload,
    ShadowPass,
    MainPass,
    /// Submitting, and waiting for the device or the display.
    Present,
}

impl Span {
    pub const ALL: [Self; 9] = [
        Self::Input,
        Self::Search,
        Self::Rules,
        Self::Animation,
        Self::Batching,
        Self::Upload,
        Self::ShadowPass,
        Self::MainPass,
        Self::Present,
    ];

    fn c_name(self) -> &'static CStr {
        [
            c"input",
            c"search",
            c"rules",
            c"animation",
            c"batching",
            c"upload",
            c"shadow-pass",
            c"main-pass",
            c"present",
        ][self as usize]
    }

    pub fn name(self) -> &'static str {
        self.c_name().to_str().expect("it is ASCII")
    }

    /// It lasts until what this returns is dropped.
    #[inline]
    #[must_use]
    pub fn enter(self) -> Option<Entered> {
        IS_RECORDING.get().then(|| Entered::new(self))
    }

    /// Has it take so much longer, the next time that it is entered, to see that a profile finds it.
    pub fn stall(self, time: Duration) {
        RECORDER.with_borrow_mut(|recorder| recorder.stall = Some((self, time)));
    }
}

/// A span that has ended.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub span: Span,
    pub start: Instant,
    pub length: Duration,
    /// Less the spans inside it.
    pub own: Duration,
}

#[derive(Default)]
struct Recorder {
    ended: Vec<Timing>,
    /// The time so far in spans inside the one that is open.
    inner: Duration,
    stall: Option<(Span, Duration)>,
}

thread_local! {
    static IS_RECORDING: Cell<bool> = const { Cell::new(false) };
    static RECORDER: RefCell<Recorder> = RefCell::default();
}

/// Take what is recorded with [`FrameLog::end_frame`].
pub fn start() {
    sinks::start();
    RECORDER.set(Recorder { ended: Vec::with_capacity(1024), ..Recorder::default() });
    IS_RECORDING.set(true);
}

pub fn stop() {
    IS_RECORDING.set(false);
}

pub struct Entered {
    span: Span,
    start: Instant,
    /// [`Recorder::inner`] of the span round this one.
    outer: Duration,
    _sections: sinks::Sections,
}

impl Entered {
    fn new(span: Span) -> Self {
        let (outer, stall) = RECORDER.with_borrow_mut(|recorder| {
            (std::mem::take(&mut recorder.inner), recorder.stall.take_if(|stall| stall.0 == span))
        });
        let entered =
            Self { span, _sections: sinks::Sections::begin(span), start: Instant::now(), outer };
        stall.into_iter().for_each(|(_, time)| std::thread::sleep(time));
        entered
    }
}

impl Drop for Entered {
    fn drop(&mut self) {
        let Self { span, start, outer, .. } = *self;
        let length = start.elapsed();
        RECORDER.with_borrow_mut(|recorder| {
            let inner = std::mem::replace(&mut recorder.inner, outer + length);
            recorder.ended.push(Timing { span, start, length, own: length.saturating_sub(inner) });
        });
    }
}

/// By nearest rank, so it is a figure that was measured. `sorted` holds at least one.
pub fn percentile<T: Copy>(sorted: &[T], percent: usize) -> T {
    sorted[(sorted.len() * percent).div_ceil(100) - 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_is_charged_to_the_innermost_span_and_only_while_recording() {
        let (mut log, stall) = (FrameLog::keeping(2), Duration::from_millis(20));
        assert!(Span::Input.enter().is_none());
        start();
        for _ in 0..3 {
            Span::Rules.stall(stall);
            let outer = Span::Input.enter();
            [Span::Rules, Span::Batching].into_iter().for_each(|span| drop(span.enter()));
            drop(outer);
            log.end_frame(Instant::now(), Default::default());
        }
        let timings: Vec<_> = log.timings().collect();
        let [.., rules, batching, input] = timings[..] else { panic!() };
        assert_eq!((log.frames().len(), timings.len(), input.span), (2, 6, Span::Input));
        assert!(rules.own >= stall && input.own == input.length - rules.length - batching.length);
    }
}
