//! Checks that any backend does what it is told. A backend's test is one line:
//!
//! ```text
//! conformance::renderer(|| MyRenderer::offscreen().unwrap()).assert();
//! conformance::audio(MyAudio::into_memory).assert();
//! conformance::haptics(MyHaptics::driving).assert();
//! ```

/// Runs each check on one argument. A check fails by panicking, with a message that says where.
macro_rules! checked {
    ($argument:expr; $($check:path),* $(,)?) => {{
        let results = [$((stringify!($check), std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| $check($argument))))),*];
        let failed = results.into_iter().filter(|(_, result)| result.is_err());
        $crate::Verdict { failed: failed.filter_map(|(path, _)| path.rsplit([':', ' ']).next()).collect() }
    }};
}

mod renderer;
mod sound;
mod touch;

pub use renderer::{Picture, blank_frame, renderer};
pub use sound::audio;
pub use touch::{TestMotor, haptics};

/// How a backend did.
#[must_use = "call `assert`"]
#[derive(Debug)]
pub struct Verdict {
    /// The names of the checks that it failed.
    pub failed: Vec<&'static str>,
}

impl Verdict {
    /// Panics unless it passed them all.
    #[track_caller]
    pub fn assert(self) {
        assert!(self.failed.is_empty(), "the backend fails these checks: {:?}", self.failed);
    }
}
