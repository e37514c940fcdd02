//! A renderer that is made again whenever its device or surface is lost.

use scene::{Frame, RenderError, RenderStats, Renderer, Resources};

/// Losses in a row after which the device counts as broken.
const MAX_LOSSES: u32 = 5;

pub type MakeRenderer<'a> = Box<dyn FnMut() -> Result<Box<dyn Renderer>, RenderError> + 'a>;

pub struct Display<'a> {
    renderer: Option<Box<dyn Renderer>>,
    make: MakeRenderer<'a>,
    losses: u32,
}

impl<'a> Display<'a> {
    pub fn new(mut make: MakeRenderer<'a>) -> Result<Self, RenderError> {
        Ok(Self { renderer: Some(make()?), make, losses: 0 })
    }

    /// The next frame makes a new renderer.
    pub fn renew(&mut self) {
        self.renderer = None;
    }

    /// `None` means that nothing was drawn, and that it is worth trying again shortly.
    pub fn render(
        &mut self,
        frame: &Frame,
        resources: &Resources,
    ) -> Result<Option<(&mut dyn Renderer, RenderStats)>, RenderError> {
        // A window takes one surface at a time, so the old renderer has gone before this makes one.
        let drawn =
            self.renderer.take().map_or_else(&mut self.make, Ok).and_then(|mut renderer| {
                match renderer.render(frame, resources) {
                    Err(RenderError::NotReady) => Ok((renderer, None)),
                    drawn => Ok((renderer, Some(drawn?))),
                }
            });
        match drawn {
            Ok((renderer, stats)) => {
                // A renderer that is not ready yet may still turn out not to work.
                self.losses *= u32::from(stats.is_none());
                let renderer = &mut **self.renderer.insert(renderer);
                Ok(stats.map(|stats| (renderer as &mut dyn Renderer, stats)))
            }
            Err(error) if self.losses == MAX_LOSSES => Err(error),
            Err(_) => {
                self.losses += 1;
                Ok(None)
            }
        }
    }
}
