//! A camera over something flat. It keeps an area in sight, whatever the shape of the window.

use scene::ease::{self, Seconds, Tween};
use scene::glam::{Affine2, Vec4};
use scene::{Rect, Vec2, vec2};

const GLIDE_SECONDS: f32 = 0.4;
/// The scrolling that doubles the scale.
const WHEEL_DOUBLING: f32 = 300.0;

pub struct Lens {
    /// Its middle and its size.
    area: Tween<Vec4>,
    /// The pixels that it fills, and the area as of this frame.
    pub room: Rect,
    seen: Rect,
    /// Everything that there is to see, which the view may not stray far from.
    pub contents: Rect,
    /// The least size of the area.
    closest: f32,
}

fn packed(area: Rect) -> Vec4 {
    Vec4::from((area.center(), area.size()))
}

fn unpacked(area: Vec4) -> Rect {
    Rect::centered(vec2(area.x, area.y), vec2(area.z, area.w))
}

impl Lens {
    pub fn new(contents: Rect, closest: f32, room: Rect) -> Self {
        Self { area: Tween::resting(packed(contents)), room, seen: contents, contents, closest }
    }

    pub fn update(&mut self, room: Rect, now: Seconds) {
        (self.room, self.seen) = (room, unpacked(self.area.at(now)));
    }

    /// The area that it is on its way to.
    pub fn target(&self) -> Rect {
        unpacked(self.area.target())
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.area.is_moving(now)
    }

    /// Pixels to a table unit.
    pub fn scale(&self) -> f32 {
        (self.room.size().max(Vec2::ONE) / self.seen.size()).min_element()
    }

    pub fn transform(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(
            Vec2::splat(self.scale()),
            0.0,
            self.to_pixels(Vec2::ZERO),
        )
    }

    pub fn to_pixels(&self, at: Vec2) -> Vec2 {
        self.room.center() + (at - self.seen.center()) * self.scale()
    }

    pub fn to_table(&self, pixel: Vec2) -> Vec2 {
        self.seen.center() + (pixel - self.room.center()) / self.scale()
    }

    pub fn jump_to(&mut self, area: Rect) {
        self.seen = self.allowed(area);
        self.area = Tween::resting(packed(self.seen));
    }

    pub fn glide_to(&mut self, area: Rect, now: Seconds) {
        self.area.go(packed(self.allowed(area)), now, GLIDE_SECONDS, ease::out);
    }

    /// Moves the table at once, and stops any glide.
    pub fn pan(&mut self, pixels: Vec2) {
        self.jump_to(self.seen.moved(-pixels / self.scale()));
    }

    /// Lets the table slide on from a speed in pixels a second.
    pub fn fling(&mut self, speed: Vec2, now: Seconds) {
        self.glide_to(self.seen.moved(-speed * GLIDE_SECONDS / 3.0 / self.scale()), now);
    }

    /// Keeps what is under two fingers there, as one of them moves.
    pub fn pinch(&mut self, still: Vec2, from: Vec2, to: Vec2) {
        self.pan((to - from) / 2.0);
        let factor = to.distance(still).max(1.0) / from.distance(still).max(1.0);
        self.jump_to(self.zoomed(self.seen, factor, to.midpoint(still)));
    }

    pub fn wheel(&mut self, pixels: f32, at: Vec2, now: Seconds) {
        self.glide_zoom((-pixels / WHEEL_DOUBLING).clamp(-4.0, 4.0).exp2(), at, now);
    }

    /// Keeps what is under `pixel` there. Steps add up.
    pub fn glide_zoom(&mut self, factor: f32, pixel: Vec2, now: Seconds) {
        let factor = factor * self.seen.size().x / self.target().size().x;
        self.glide_to(self.zoomed(self.seen, factor, pixel), now);
    }

    fn zoomed(&self, area: Rect, factor: f32, pixel: Vec2) -> Rect {
        let (pivot, size) = (self.to_table(pixel), self.allowed_size(area.size() / factor));
        Rect::centered(pivot + (area.center() - pivot) * size / area.size(), size)
    }

    fn allowed_size(&self, size: Vec2) -> Vec2 {
        let farthest = (3.0 * self.contents.size().max_element()).max(self.closest);
        size * size.max_element().clamp(self.closest, farthest) / size.max_element()
    }

    fn allowed(&self, area: Rect) -> Rect {
        let reach = self.contents.grown(0.25 * self.contents.size().max_element());
        Rect::centered(area.center().clamp(reach.min, reach.max), self.allowed_size(area.size()))
    }
}
