//! Resources and sizes that change between frames.

use scene::{
    Color, Flat, Frame, MeshId, Paint, Rect, Resources, Texture, TextureId, UVec2, Vec2, shapes,
    uvec2, vec2,
};

use super::{Make, Picture, blank_frame};

/// This is how text is drawn, and how new glyphs arrive.
pub fn edited_distance_field(make: Make) {
    let (mut resources, mut frame, mut renderer) = (Resources::default(), blank_frame(64), make());
    let atlas = resources.add_texture(Texture::blank_distances(UVec2::splat(64)));
    let whole = Flat::over(Rect::new(Vec2::ZERO, Vec2::splat(64.0)), Color::WHITE);
    frame.canvas.atlas = atlas;
    frame.canvas.shape(
        MeshId::QUAD,
        Flat { paint: Paint::Field as u32, figures: [0.5, 0.1, 0.0, 0.0], ..whole },
    );
    for (distance, shade) in [(100, 0), (160, 255), (0, 0)] {
        resources.edit_rows(atlas, 40..50).fill(distance);
        let picture = Picture::of(&mut *renderer, (&frame, &resources));
        picture.expect(9.0, 45.0, [shade; 3]);
        picture.expect(9.0, 35.0, [0; 3]);
    }
}

/// A mesh over the left or right half, and a texture of one colour over the lower quarter.
fn furnish(
    resources: &mut Resources,
    is_right: bool,
    color: [u8; 3],
) -> (Frame, MeshId, TextureId) {
    let half = shapes::path(if is_right { "M20 0 H40 V40 H20 Z" } else { "M0 0 H20 V40 H0 Z" });
    let (mut frame, mesh) = (blank_frame(40), resources.add_mesh(shapes::filled(&half, 0.1)));
    let texture =
        resources.add_texture(Texture::picture(UVec2::ONE, [&color[..], &[255]].concat()));
    frame.canvas.shape(mesh, Flat::new(Vec2::ZERO, Vec2::ONE, Color::WHITE));
    frame.canvas.picture(texture, Rect::new(vec2(0.0, 30.0), Vec2::splat(40.0)));
    (frame, mesh, texture)
}

pub fn freed_and_reused(make: Make) {
    let (mut resources, mut renderer) = (Resources::default(), make());
    for (is_right, color) in [(false, [200, 0, 0]), (true, [0, 200, 0]), (false, [0, 0, 200])] {
        let (frame, mesh, texture) = furnish(&mut resources, is_right, color);
        let picture = Picture::of(&mut *renderer, (&frame, &resources));
        picture.expect(10.0, 10.0, [255 * u8::from(!is_right); 3]);
        picture.expect(30.0, 10.0, [255 * u8::from(is_right); 3]);
        picture.expect(20.0, 35.0, color);
        resources.free_mesh(mesh);
        resources.free_texture(texture);
    }
}

pub fn resizing(make: Make) {
    let (resources, mut renderer) = (Resources::default(), make());
    for size in [uvec2(64, 64), uvec2(301, 17), uvec2(0, 50), uvec2(1, 1), uvec2(7, 333)] {
        let (mut frame, far) = (Frame { size, ..blank_frame(0) }, size.as_vec2() - 1.0);
        frame.canvas.shape(MeshId::QUAD, Flat::over(Rect::new(far, Vec2::ONE), Color::WHITE));
        renderer.render(&frame, &resources).expect("it draws at any size");
        let pixels = renderer.capture(&frame, &resources).expect("it draws at any size");
        let mut expected = [0, 0, 0, 255].repeat(size.element_product() as usize);
        expected.iter_mut().rev().take(4).for_each(|byte| *byte = 255);
        assert!(pixels == expected, "at {size}, not just the last pixel is white");
    }
}

/// After a loss the host makes a new renderer, which must draw from the old handles.
pub fn lost_device(make: Make) {
    let mut resources = Resources::default();
    let (frame, ..) = furnish(&mut resources, true, [9, 99, 199]);
    for _ in 0..2 {
        let picture = Picture::of(&mut *make(), (&frame, &resources));
        picture.expect(30.0, 10.0, [255; 3]);
        picture.expect(20.0, 35.0, [9, 99, 199]);
    }
}
