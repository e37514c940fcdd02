//! Slow work, such as decoding a photo. The host runs it away from the frame.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use content::File;
use scene::{Color, Rect, Vec2};
use ui::{Painter, theme};

use crate::Imports;

/// The file that a job works on, or why it cannot be had. `None` if there is none, or none was chosen.
pub type Supply = Option<Result<File, String>>;

/// Where the host finds a job's file. It may take its time.
pub enum Source {
    Given(Supply),
    /// A stored file, once everything that was stored before the job began has been written.
    Stored(String),
    /// One of [`content::Content::hosted`].
    Hosted(&'static str),
    /// One that was dropped on the window, unless it is over so many bytes.
    Dropped(PathBuf, u64),
    /// The player chooses one.
    Picker(Imports),
}

pub struct Job {
    pub source: Source,
    pub work: Box<dyn FnOnce(Supply) + Send>,
}

/// How far a job has come.
#[derive(Default)]
pub struct Progress(AtomicU32);

impl Progress {
    /// From 0 to 1.
    pub fn reach(&self, share: f32) {
        self.0.store(share.to_bits(), Ordering::Relaxed);
    }
}

/// The result of a job, when there is one.
pub struct Task<T>(Arc<(Progress, Mutex<Option<T>>)>);

impl<T: Send + 'static> Task<T> {
    pub(crate) fn of(
        source: Source,
        work: impl FnOnce(Supply, &Progress) -> T + Send + 'static,
    ) -> (Self, Job) {
        let shared = Arc::new((Progress::default(), Mutex::new(None)));
        let task = Self(shared.clone());
        let work = move |file| {
            let result = work(file, &shared.0);
            *shared.1.lock().expect("nothing panics with it held") = Some(result);
        };
        (task, Job { source, work: Box::new(work) })
    }

    pub fn take(&self) -> Option<T> {
        self.0.1.lock().expect("nothing panics with it held").take()
    }

    pub fn share_done(&self) -> f32 {
        f32::from_bits(self.0.0.0.load(Ordering::Relaxed))
    }
}

/// A ring that is filled clockwise from the top, in design units.
pub fn draw_progress_ring(painter: &mut Painter, center: Vec2, share: f32) {
    const DOTS: usize = 160;
    painter.canvas.rounded(Rect::centered(center, Vec2::splat(260.0)), 130.0, theme::INK);
    for (color, dots) in
        [(theme::SOFT_INK, DOTS), (Color::WHITE, 1 + (share * DOTS as f32) as usize)]
    {
        for dot in 0..dots {
            let at = center
                + Vec2::from_angle(dot as f32 * std::f32::consts::TAU / DOTS as f32)
                    .rotate(Vec2::NEG_Y * 90.0);
            painter.canvas.rounded(Rect::centered(at, Vec2::splat(26.0)), 13.0, color);
        }
    }
}
