//! Slow work, such as decoding a photo. The host runs it away from the frame.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use content::File;
use scene::{Color, Rect, Vec2};
use ui::{Painter, theme};

use crate::Imports;

/// What a job may ask of the host. It may block.
pub trait Outside {
    /// A stored file, once everything that was stored before the job began has been written.
    fn read(&self, name: &str) -> Result<Vec<u8>, String>;

    /// Lets the player choose a file. `None` if they chose none.
    fn pick(&self, imports: Imports) -> Option<Result<File, String>>;
}

pub type Job = Box<dyn FnOnce(&dyn Outside) + Send>;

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
        work: impl FnOnce(&dyn Outside, &Progress) -> T + Send + 'static,
    ) -> (Self, Job) {
        let shared = Arc::new((Progress::default(), Mutex::new(None)));
        let task = Self(shared.clone());
        let job = move |outside: &dyn Outside| {
            let result = work(outside, &shared.0);
            *shared.1.lock().expect("nothing panics with it held") = Some(result);
        };
        (task, Box::new(job))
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
