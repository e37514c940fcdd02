//! Looking at pixels.

use scene::{Frame, Renderer, Resources, UVec2, Vec2, vec2};

/// A captured frame.
pub struct Picture(UVec2, Vec<u8>);

impl Picture {
    /// From sRGB rows, four bytes to a pixel.
    pub fn new(size: UVec2, pixels: Vec<u8>) -> Self {
        Self(size, pixels)
    }

    /// Draws a frame off screen.
    pub fn of(renderer: &mut dyn Renderer, (frame, resources): (&Frame, &Resources)) -> Self {
        Self(frame.size, renderer.capture(frame, resources).unwrap())
    }

    /// The sRGB colour of the pixel that holds a point.
    pub fn at(&self, pixel: Vec2) -> [u8; 3] {
        let index = 4 * (pixel.y as usize * self.0.x as usize + pixel.x as usize);
        self.1[index..index + 3].try_into().unwrap()
    }

    /// Panics unless each channel is within 2 of `color`.
    #[track_caller]
    pub fn expect(&self, x: f32, y: f32, color: [u8; 3]) {
        let found = self.at(vec2(x, y));
        assert!(
            found.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 2),
            "({x}, {y}) is {found:?}, not {color:?}"
        );
    }

    /// The share of pixels that are visibly different.
    pub fn differs_from(&self, other: &Self) -> f32 {
        assert_eq!(self.0, other.0, "their sizes");
        let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 12);
        self.1.chunks(4).zip(other.1.chunks(4)).filter(differs).count() as f32
            / self.0.element_product() as f32
    }
}
