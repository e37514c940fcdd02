//! Small scenes that any [`Renderer`] must draw, each with its own assertions on pixels.
//!
//! A backend's test is one line: `conformance::assert_renderer(|| MyRenderer::offscreen().unwrap())`.

mod canvas;
mod handles;
mod picture;
mod world;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use picture::Picture;
use scene::{Backdrop, Color, Frame, Renderer, UVec2};

/// Makes a new renderer that draws off screen.
type Make<'a> = &'a dyn Fn() -> Box<dyn Renderer>;

macro_rules! named {
    ($($module:ident :: $scene:ident),* $(,)?) => { [$((stringify!($scene), $module::$scene as fn(Make))),*] };
}

/// The names of the scenes that a backend fails. Each failure is a panic, whose message says where.
pub fn failures<R: Renderer + 'static>(make: impl Fn() -> R) -> Vec<&'static str> {
    let scenes = named![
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
    ];
    let fails =
        |scene: fn(Make)| catch_unwind(AssertUnwindSafe(|| scene(&|| Box::new(make())))).is_err();
    scenes.into_iter().filter(|&(_, scene)| fails(scene)).map(|(name, _)| name).collect()
}

/// Panics unless the backend passes every scene.
#[track_caller]
pub fn assert_renderer<R: Renderer + 'static>(make: impl Fn() -> R) {
    let failed = failures(make);
    assert!(failed.is_empty(), "the renderer fails these scenes: {failed:?}");
}

/// A black square.
pub fn blank_frame(side: u32) -> Frame {
    Frame { size: UVec2::splat(side), backdrop: Backdrop::plain(Color::BLACK), ..Frame::default() }
}
