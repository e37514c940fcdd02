//! The screen, in pixels and in design units.

use scene::{Insets, Rect, UVec2, Vec2, uvec2, vec2};

/// The safe area always has room for this much, in design units.
const DESIGN: Vec2 = vec2(1080.0, 1920.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    /// In pixels.
    pub size: UVec2,
    pub insets: Insets,
}

impl Default for Screen {
    fn default() -> Self {
        Self { size: uvec2(1080, 1920), insets: Insets::default() }
    }
}

impl Screen {
    /// The pixels that no notch or system bar covers.
    pub fn safe_pixels(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.size.as_vec2()).inside(self.insets)
    }

    /// Pixels to one design unit.
    pub fn unit(&self) -> f32 {
        (self.safe_pixels().size() / DESIGN).min_element().max(1e-3)
    }

    /// The whole screen, in design units.
    pub fn whole(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.size.as_vec2() / self.unit())
    }

    /// What no notch or system bar covers, in design units.
    pub fn safe(&self) -> Rect {
        let (safe, unit) = (self.safe_pixels(), self.unit());
        Rect { min: safe.min / unit, max: safe.max / unit }
    }

    /// Where controls go, in design units: a phone's width in the middle of the safe area.
    pub fn column(&self) -> Rect {
        Rect::centered(self.safe().center(), self.safe().size().with_x(DESIGN.x))
    }
}
