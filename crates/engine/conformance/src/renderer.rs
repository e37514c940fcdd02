//! Small scenes that any [`Renderer`] must draw, each with its own assertions on pixels.

mod canvas;
mod handles;
mod picture;
mod world;

pub use picture::Picture;
use scene::{Backdrop, Color, Frame, Renderer, UVec2};

use crate::Verdict;

/// Makes a new renderer that draws off screen.
type Make<'a> = &'a dyn Fn() -> Box<dyn Renderer>;

/// Draws every scene, each with a new renderer from `make`.
pub fn renderer<R: Renderer + 'static>(make: impl Fn() -> R) -> Verdict {
    let make: Make = &|| Box::new(make());
    checked![make;
        canvas::backdrop,
        canvas::shapes_blending_and_clipping,
        canvas::notched_picture,
        canvas::mipmaps,
        canvas::cutouts,
        world::light_and_shadow,
        world::depth_and_facing,
        world::glow,
        world::behind_the_eye,
        handles::edited_distance_field,
        handles::freed_and_reused,
        handles::resizing,
        handles::lost_device,
    ]
}

/// A black square.
pub fn blank_frame(side: u32) -> Frame {
    Frame { size: UVec2::splat(side), backdrop: Backdrop::plain(Color::BLACK), ..Frame::default() }
}
