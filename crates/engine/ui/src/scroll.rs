//! Scrolling by drag, flick, wheel and focus.

use scene::ease::{self, Seconds, Tween};

use crate::{Phase, Pointer};

/// A press that moves farther than this is a drag, and no longer a tap.
const SLOP: f32 = 24.0;
const GLIDE_SECONDS: f32 = 0.9;
/// A finger that stopped this long before it lifted did not flick.
const FLICK_SECONDS: Seconds = 0.1;

#[derive(Clone, Copy)]
struct Drag {
    pointer: u64,
    started: bool,
    y: f32,
    moved_at: Seconds,
    speed: f32,
}

/// How far a list has been scrolled down, in design units.
pub struct Scroll {
    offset: Tween<f32>,
    limit: f32,
    drag: Option<Drag>,
}

impl Default for Scroll {
    fn default() -> Self {
        Self { offset: Tween::resting(0.0), limit: 0.0, drag: None }
    }
}

impl Scroll {
    /// `limit` is how much taller the content is than its window.
    pub fn set_limit(&mut self, limit: f32) {
        self.limit = limit.max(0.0);
    }

    pub fn offset(&self, now: Seconds) -> f32 {
        self.offset.at(now).clamp(0.0, self.limit)
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.offset.is_moving(now)
    }

    pub fn jump_to(&mut self, offset: f32) {
        self.offset = Tween::resting(offset.clamp(0.0, self.limit));
    }

    pub fn glide_by(&mut self, distance: f32, now: Seconds) {
        self.offset.go(
            (self.offset.target() + distance).clamp(0.0, self.limit),
            now,
            0.22,
            ease::out,
        );
    }

    /// Glides just far enough to show `top..bottom` of the content in a window `height` tall.
    pub fn reveal(&mut self, top: f32, bottom: f32, height: f32, now: Seconds) {
        let target = self.offset.target();
        self.glide_by(target.max(bottom - height).min(top) - target, now);
    }

    /// Returns whether the pointer is scrolling, and so is not pressing anything.
    pub fn pointer(&mut self, pointer: Pointer, pixels_per_unit: f32, now: Seconds) -> bool {
        let y = pointer.at.y / pixels_per_unit;
        if pointer.phase == Phase::Down && self.drag.is_none_or(|drag| drag.pointer == pointer.id) {
            // Catching a gliding list stops it, and is no tap.
            let started = (self.offset.target() - self.offset(now)).abs() > SLOP;
            self.jump_to(self.offset(now));
            self.drag = Some(Drag { pointer: pointer.id, started, y, moved_at: now, speed: 0.0 });
        }
        let Some(mut drag) = self.drag.take_if(|drag| drag.pointer == pointer.id) else {
            return false;
        };
        drag.started |= (y - drag.y).abs() > SLOP;
        if drag.started && y != drag.y {
            self.jump_to(self.offset(now) + drag.y - y);
            let speed = (drag.y - y) / (now - drag.moved_at).max(0.004) as f32;
            drag = Drag { y, moved_at: now, speed: (drag.speed + speed) / 2.0, ..drag };
        }
        match pointer.phase {
            Phase::Down | Phase::Move => self.drag = Some(drag),
            // `ease::out` sets off at three times its mean speed.
            Phase::Up if now - drag.moved_at < FLICK_SECONDS => {
                let rest = self.offset(now) + drag.speed * GLIDE_SECONDS / 3.0;
                self.offset.go(rest.clamp(0.0, self.limit), now, GLIDE_SECONDS, ease::out);
            }
            Phase::Up | Phase::Cancel => {}
        }
        drag.started
    }
}
