//! Stepping quality down when frames keep missing 60 Hz.

use std::time::Duration;

use scene::Quality;

/// The frames that one judgement takes.
const WINDOW: usize = 120;
/// A frame that is due after 16.7 ms has missed its refresh by this time.
const LATE: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Watching,
    /// It has stepped down, from frames that took this long.
    Trying(Duration),
    Settled,
}

#[derive(Default)]
pub struct Governor {
    stage: Stage,
    intervals: Vec<Duration>,
}

impl Governor {
    /// Whether shadows are off only so that it can see what that gains.
    pub fn is_trying(&self) -> bool {
        matches!(self.stage, Stage::Trying(_))
    }

    /// Takes the time between two frames of one animation that has something to cast shadows. Returns the
    /// best quality to allow, when that changes.
    pub fn note(&mut self, interval: Duration) -> Option<Quality> {
        self.intervals.reserve_exact(WINDOW - self.intervals.len());
        self.intervals.push(interval);
        if self.intervals.len() < WINDOW {
            return None;
        }
        self.intervals.sort_unstable();
        // A few stalls, such as from loading, count for nothing.
        let (usual, total) =
            (self.intervals[WINDOW * 3 / 4], self.intervals[..WINDOW * 9 / 10].iter().sum());
        self.intervals.clear();
        let quality;
        (self.stage, quality) = match self.stage {
            Stage::Watching if usual > LATE => (Stage::Trying(total), Some(Quality::Saver)),
            // Shadows were not the cause: a battery saver may be holding the display at 30 Hz.
            Stage::Trying(before) => {
                (Stage::Settled, (total * 10 > before * 9).then_some(Quality::Full))
            }
            stage => (stage, None),
        };
        quality
    }
}
