//! The trait that a drawing backend implements.

use std::time::Duration;

use crate::{Frame, Resources};

/// What a benchmark may ask of a renderer. The default is for play.
#[derive(Clone, Copy, Debug, Default)]
pub struct RenderOptions {
    /// Presents without waiting for the display.
    pub unpaced: bool,
    /// Measures each frame on the GPU, where the device can.
    pub timed: bool,
    /// Uploads only the first frame, and repeats its draws: the floor to compare with.
    pub frozen: bool,
}

/// What one frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RenderStats {
    pub draw_calls: usize,
    pub triangles: usize,
    pub upload_bytes: usize,
    /// Buffers, textures and pipelines that had to be created. A steady frame needs none.
    pub created: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    /// Drop this renderer and make another. Every handle stays valid.
    #[error("the graphics device was lost: {0}")]
    Lost(String),
    /// The window could not take a frame just now. Try again shortly.
    #[error("the window is not ready")]
    NotReady,
    #[error("{0}")]
    Unavailable(String),
}

/// Draws frames to a window or off screen. One renderer serves one [`Resources`].
pub trait Renderer {
    /// The backend and device, for reports.
    fn describe(&self) -> String;

    /// Uploads whatever has changed in `resources`, then draws and presents.
    fn render(&mut self, frame: &Frame, resources: &Resources) -> Result<RenderStats, RenderError>;

    /// Draws off screen, and returns sRGB rows from the top, four bytes to a pixel.
    fn capture(&mut self, frame: &Frame, resources: &Resources) -> Result<Vec<u8>, RenderError>;

    /// Waits until all frames are drawn. Returns the GPU's time for the last, if it was measured.
    fn finish(&mut self) -> Option<Duration>;
}
