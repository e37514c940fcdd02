//! Presenting, through softbuffer.

use std::num::NonZeroU32;
use std::rc::Rc;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use scene::{RenderError, UVec2};
use softbuffer::{Context, SoftBufferError, Surface};

use crate::unavailable;

/// A window of any windowing library.
pub trait Handles: HasDisplayHandle + HasWindowHandle {}

impl<W: HasDisplayHandle + HasWindowHandle> Handles for W {}

pub struct Window(Surface<Rc<dyn Handles>, Rc<dyn Handles>>);

impl Window {
    pub fn new(window: impl Handles + 'static) -> Result<Self, RenderError> {
        let window: Rc<dyn Handles> = Rc::new(window);
        let context = Context::new(window.clone()).map_err(unavailable)?;
        Surface::new(&context, window).map(Self).map_err(unavailable)
    }

    pub fn present<T>(
        &mut self,
        size: UVec2,
        paint: impl FnOnce(&mut [u32]) -> T,
    ) -> Result<T, RenderError> {
        let lost = |error: SoftBufferError| RenderError::Lost(error.to_string());
        let (width, height) =
            NonZeroU32::new(size.x).zip(NonZeroU32::new(size.y)).ok_or(RenderError::NotReady)?;
        self.0.resize(width, height).map_err(lost)?;
        let mut buffer = self.0.buffer_mut().map_err(lost)?;
        let painted = paint(&mut buffer);
        buffer.present().map(|()| painted).map_err(lost)
    }
}
