//! Rectangles on the screen: x to the right, y down.

use glam::{Vec2, vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

/// The pixels at each edge of the screen that a notch or a system bar covers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Insets {
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    pub left: f32,
}

impl Rect {
    pub fn new(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self::new(center - size / 2.0, size)
    }

    /// The least rectangle that holds all the points.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let nothing = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        let grow = |rect: Self, point| Self { min: rect.min.min(point), max: rect.max.max(point) };
        points.into_iter().fold(nothing, grow)
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }

    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The point that is these fractions of the way across and down.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        self.min + self.size() * vec2(across, down)
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn encloses(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// Larger by `margin` on every side, or smaller if it is negative.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn inside(self, insets: Insets) -> Self {
        let min = self.min + vec2(insets.left, insets.top);
        Self { min, max: (self.max - vec2(insets.right, insets.bottom)).max(min) }
    }

    /// Removes a strip from the top, and returns it.
    pub fn take_top(&mut self, height: f32) -> Self {
        let strip = Self::new(self.min, vec2(self.size().x, height));
        self.min.y += height;
        strip
    }

    /// Removes a strip from the bottom, and returns it.
    pub fn take_bottom(&mut self, height: f32) -> Self {
        self.max.y -= height;
        Self::new(vec2(self.min.x, self.max.y), vec2(self.size().x, height))
    }

    /// Removes a strip from the left, and returns it.
    pub fn take_left(&mut self, width: f32) -> Self {
        let strip = Self::new(self.min, vec2(width, self.size().y));
        self.min.x += width;
        strip
    }

    /// Removes a strip from the right, and returns it.
    pub fn take_right(&mut self, width: f32) -> Self {
        self.max.x -= width;
        Self::new(vec2(self.max.x, self.min.y), vec2(width, self.size().y))
    }
}
