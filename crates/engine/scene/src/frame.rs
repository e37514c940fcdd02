//! Everything that one frame shows.

use glam::UVec2;

use crate::{Canvas, Color, Material, World};

/// What fills the screen behind everything: a vertical gradient.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Backdrop {
    pub top: Color,
    pub bottom: Color,
}

impl Backdrop {
    pub fn plain(color: Color) -> Self {
        Self { top: color, bottom: color }
    }

    pub fn is_plain(self) -> bool {
        self.top == self.bottom
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub enum Quality {
    /// No shadows, for slow devices and long journeys.
    Saver,
    #[default]
    Full,
}

/// Keep one and [`Frame::clear`] it each time, so that its memory is used again.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Frame {
    /// In pixels. A renderer follows it, and draws nothing while either side is 0.
    pub size: UVec2,
    pub quality: Quality,
    pub backdrop: Backdrop,
    pub world: World,
    pub canvas: Canvas,
}

impl Frame {
    pub fn clear(&mut self) {
        self.world.clear();
        self.canvas.clear();
    }

    pub fn has_shadows(&self) -> bool {
        self.quality == Quality::Full && self.world.batches().any(|b| b.material == Material::Lit)
    }

    /// The draw calls that a GPU needs for this frame, shadows included.
    pub fn draw_calls(&self) -> usize {
        let casters = self.world.batches().filter(|batch| batch.material == Material::Lit).count();
        usize::from(self.has_shadows()) * casters
            + self.world.batches().count()
            + usize::from(!self.backdrop.is_plain())
            + self.canvas.batches().len()
            + self.canvas.cutout_layers().len()
    }
}
