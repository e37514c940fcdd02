//! Falling back from a graphics driver that kills the process, which no error can report.
//!
//! A marker file is written before the driver is first used, and removed once frames have been
//! drawn. A start that finds it knows that the last one never drew.

use std::fs;
use std::path::{Path, PathBuf};

const UNPROVEN: &str = "graphics-unproven";
/// Holds the version that failed, so that an update tries the full tier again.
const FAILED: &str = "graphics-failed";
const FRAMES_TO_PROVE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    Full,
    /// GLES where there is a choice, and no shadows.
    Safe,
}

#[derive(Clone)]
pub struct Trial {
    folder: PathBuf,
    tier: Tier,
    frames: u32,
}

impl Trial {
    pub fn new(folder: &Path, version: &str) -> Self {
        let crashed = folder.join(UNPROVEN).exists();
        if crashed {
            _ = fs::write(folder.join(FAILED), version);
        }
        let failed = crashed
            || fs::read_to_string(folder.join(FAILED)).is_ok_and(|failed| failed == version);
        Self {
            folder: folder.to_owned(),
            tier: if failed { Tier::Safe } else { Tier::Full },
            frames: 0,
        }
    }

    pub fn tier(&self) -> Tier {
        self.tier
    }

    /// Call just before the first renderer is made.
    pub fn begin(&self) {
        _ = fs::create_dir_all(&self.folder)
            .and_then(|()| fs::write(self.folder.join(UNPROVEN), ""));
    }

    pub fn frame_drawn(&mut self) {
        self.frames = self.frames.saturating_add(1);
        if self.frames == FRAMES_TO_PROVE {
            self.end();
        }
    }

    /// The driver has done no harm: it drew, or the player left before it could.
    pub fn end(&self) {
        _ = fs::remove_file(self.folder.join(UNPROVEN));
    }
}
