//! The perspective camera: fitting, projecting and picking.

use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Vec2, Vec3, vec2};

use crate::Rect;

/// Y is up. Clip space has depth from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Camera {
    eye: Vec3,
    world_to_clip: Mat4,
    viewport: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

impl Ray {
    /// Where it crosses the level plane at `height`.
    pub fn at_height(self, height: f32) -> Vec3 {
        self.origin + self.direction * ((height - self.origin.y) / self.direction.y)
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(Vec3::Z, Vec3::ZERO, 1.0, Vec2::ONE)
    }
}

impl Camera {
    /// `fov` is the vertical field of view in radians, and `viewport` is in pixels.
    pub fn new(eye: Vec3, target: Vec3, fov: f32, viewport: Vec2) -> Self {
        let (viewport, distance) = (viewport.max(Vec2::ONE), eye.distance(target));
        let lens =
            directx::perspective(fov, viewport.x / viewport.y, distance / 8.0, distance * 3.0);
        Self { eye, world_to_clip: lens * view::look_at_mat4(eye, target, Vec3::Y), viewport }
    }

    /// Backs away from `target` along `toward_eye` until the points just fit the size of `room`.
    /// Follow it with [`Camera::centered`].
    pub fn fitted(
        points: &[Vec3],
        target: Vec3,
        toward_eye: Vec3,
        fov: f32,
        viewport: Vec2,
        room: Rect,
    ) -> Self {
        let at = |distance: f32| Self::new(target + toward_eye * distance, target, fov, viewport);
        let reach = points.iter().map(|point| point.distance(target)).fold(1e-3, f32::max);
        let (mut too_near, mut far_enough) = (reach * 1.2, reach * 400.0);
        for _ in 0..24 {
            let distance = (too_near * far_enough).sqrt();
            if at(distance).bounds(points).size().cmple(room.size()).all() {
                far_enough = distance;
            } else {
                too_near = distance;
            }
        }
        at(far_enough)
    }

    /// Slides the picture, with no change of perspective, to put the points in the middle of `room`.
    pub fn centered(self, points: &[Vec3], room: Rect) -> Self {
        self.shifted(room.center() - self.bounds(points).center())
    }

    /// Slides the picture by some pixels.
    pub fn shifted(self, pixels: Vec2) -> Self {
        let shift = Mat4::from_translation((pixels * vec2(2.0, -2.0) / self.viewport).extend(0.0));
        Self { world_to_clip: shift * self.world_to_clip, ..self }
    }

    /// The direction in which it looks.
    pub fn forward(&self) -> Vec3 {
        self.world_to_clip.row(3).truncate()
    }

    pub fn world_to_clip(&self) -> Mat4 {
        self.world_to_clip
    }

    /// The pixel at which a point is drawn.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let clip = self.world_to_clip.project_point3(point).truncate();
        (clip * vec2(0.5, -0.5) + 0.5) * self.viewport
    }

    /// The pixels that the points span.
    pub fn bounds(&self, points: &[Vec3]) -> Rect {
        Rect::around(points.iter().map(|&point| self.project(point)))
    }

    /// How many pixels wide one unit is, at `point`.
    pub fn pixels_per_unit(&self, point: Vec3) -> f32 {
        self.project(point + Vec3::X).distance(self.project(point))
    }

    /// The ray through a pixel.
    pub fn ray(&self, pixel: Vec2) -> Ray {
        let clip = (pixel / self.viewport - 0.5) * vec2(2.0, -2.0);
        let through = self.world_to_clip.inverse().project_point3(clip.extend(0.9));
        Ray { origin: self.eye, direction: (through - self.eye).normalize() }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn a_fitted_camera_fills_the_room_and_picks_what_it_draws() {
        let points = [vec3(-5.0, 0.0, -9.0), vec3(5.0, 2.0, -9.0), vec3(5.0, 0.0, 9.0)];
        for viewport in [vec2(720.0, 1600.0), vec2(1280.0, 720.0)] {
            let room = Rect { min: vec2(20.0, 150.0), max: viewport - 10.0 };
            let toward_eye = vec3(0.0, 2.0, 1.0).normalize();
            let camera = Camera::fitted(&points, Vec3::ZERO, toward_eye, 0.5, viewport, room)
                .centered(&points, room);
            let bounds = camera.bounds(&points);
            assert!(room.grown(0.1).encloses(bounds));
            assert!((room.size() - bounds.size()).min_element() < 1.0);
            for point in points {
                assert!(
                    camera.ray(camera.project(point)).at_height(point.y).distance(point) < 0.01
                );
            }
        }
    }
}
