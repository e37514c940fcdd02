//! The backdrop, and everything 2D.

use scene::glam::Affine2;
use scene::{
    Backdrop, Body, Color, Cutout, CutoutLayer, Flat, Rect, Resources, Side, Texture, UVec2, Vec2,
    shapes, side_field, uvec2, vec2,
};

use super::{Make, Picture, blank_frame};

pub fn backdrop(make: Make) {
    let mut frame = blank_frame(256);
    frame.backdrop = Backdrop { top: Color::hex(0xf02020), bottom: Color::hex(0x2020f0) };
    let picture = Picture::of(&mut *make(), (&frame, &Resources::default()));
    picture.expect(9.0, 0.0, [0xf0, 0x20, 0x20]);
    picture.expect(250.0, 255.0, [0x20, 0x20, 0xf0]);
    assert!(matches!(picture.at(Vec2::splat(128.0)), [130..145, _, 130..145]), "it is not even");
}

pub fn shapes_blending_and_clipping(make: Make) {
    let (mut resources, mut frame) = (Resources::default(), blank_frame(100));
    let triangle = resources.add_mesh(shapes::filled(&shapes::path("M0 0 L40 0 L0 37 Z"), 0.1));
    let texture =
        resources.add_texture(Texture::picture(uvec2(1, 2), vec![200, 30, 0, 255, 0, 0, 255, 255]));
    frame.canvas.shape(triangle, Flat::new(Vec2::ZERO, Vec2::ONE, Color::hex(0x00ff00)));
    frame.canvas.picture(texture, Rect::new(vec2(50.0, 0.0), Vec2::splat(40.0)));
    frame.canvas.clip = Some(Rect::new(Vec2::ZERO, vec2(70.0, 300.0)));
    frame.canvas.rounded(
        Rect::new(vec2(0.0, 50.0), vec2(100.0, 50.0)),
        20.0,
        Color::WHITE.faded(0.5),
    );
    let picture = Picture::of(&mut *make(), (&frame, &resources));
    picture.expect(5.0, 5.0, [0, 255, 0]);
    picture.expect(70.0, 3.0, [200, 30, 0]);
    picture.expect(70.0, 37.0, [0, 0, 255]);
    picture.expect(69.0, 75.0, [188; 3]);
    [(35.0, 35.0), (1.0, 51.0), (70.0, 75.0)]
        .into_iter()
        .for_each(|(x, y)| picture.expect(x, y, [0; 3]));
    let all = (0..1600).map(|index| picture.at(vec2((index % 40) as f32, (index / 40) as f32))[1]);
    assert!(all.filter(|green| (1..255).contains(green)).count() > 15, "the edge has steps");
}

pub fn notched_picture(make: Make) {
    let (mut resources, mut frame) = (Resources::default(), blank_frame(100));
    let red = resources.add_texture(Texture::picture(UVec2::ONE, vec![255, 0, 0, 255]));
    let tile = scene::Tile {
        rect: Rect::new(Vec2::ZERO, Vec2::splat(100.0)),
        radius: 12.0,
        notch: vec2(50.0, -50.0),
    };
    frame.canvas.tile(tile, 0.0, [Color::WHITE; 2]);
    frame.canvas.picture_on(tile, red, tile.rect.grown(-20.0), Color::WHITE);
    let picture = Picture::of(&mut *make(), (&frame, &resources));
    [(40.0, 30.0), (70.0, 70.0), (50.0, 50.0)]
        .into_iter()
        .for_each(|(x, y)| picture.expect(x, y, [255, 0, 0]));
    [(10.0, 30.0), (90.0, 90.0)].into_iter().for_each(|(x, y)| picture.expect(x, y, [255; 3]));
    [(70.0, 30.0), (1.0, 1.0), (48.0, 1.0)]
        .into_iter()
        .for_each(|(x, y)| picture.expect(x, y, [0; 3]));
}

/// Fine stripes shrink to an even grey.
pub fn mipmaps(make: Make) {
    let (mut resources, mut frame) = (Resources::default(), blank_frame(32));
    let stripes = [[0, 0, 0, 255], [255; 4]].concat().repeat(128 * 256);
    let texture = resources.add_texture(Texture::picture(UVec2::splat(256), stripes));
    frame.canvas.picture(texture, Rect::new(Vec2::ZERO, Vec2::splat(23.0)));
    let picture = Picture::of(&mut *make(), (&frame, &resources));
    (0..23_u8).for_each(|x| picture.expect(x.into(), 9.0, [188; 3]));
}

/// A tab on top and a blank below, between two flats, and part of the way through a glide.
pub fn cutouts(make: Make) {
    let (mut resources, mut frame) = (Resources::default(), blank_frame(200));
    let tab = shapes::path("M-0.1 0 L-0.1 0.2 L0.1 0.2 L0.1 0");
    let list = resources.add_cutouts(2);
    let [outward, inward] = [false, true].map(|inward| Side::shaped(0, inward, false, false));
    resources.edit_cutouts(list).push(Cutout::hidden());
    resources.edit_cutouts(list).push(Cutout {
        center: vec2(0.5, 1.0),
        from_shift: vec2(4.0, 0.0),
        cell: [0, 0],
        sides: [outward, Side::STRAIGHT, inward, Side::STRAIGHT],
        ..Cutout::default()
    });
    frame.canvas.rounded(Rect::new(Vec2::ZERO, vec2(100.0, 200.0)), 0.0, Color::hex(0x0000ff));
    frame.canvas.cutouts(CutoutLayer {
        list,
        picture: resources.add_texture(Texture::picture(UVec2::ONE, vec![200, 30, 0, 255])),
        grid: UVec2::ONE,
        cell: Vec2::ONE,
        field: (resources.add_texture(side_field(&[tab])), 1),
        side_scales: [Vec2::ONE; 2],
        transform: Affine2::from_scale(Vec2::splat(100.0)),
        time: 0.5,
        glide_seconds: 1.0,
        body: Body::Picture { relief: 0.0, seams: 0.0 },
        halo: (Color::CLEAR, 0.0),
    });
    frame.canvas.rounded(Rect::centered(Vec2::splat(100.0), Vec2::splat(8.0)), 0.0, Color::WHITE);
    let picture = Picture::of(&mut *make(), (&frame, &resources));
    for (x, y) in [(55.0, 100.0), (145.0, 100.0), (95.0, 36.0), (70.0, 144.0)] {
        picture.expect(x, y, [200, 30, 0]);
    }
    for (x, y) in [(45.0, 100.0), (70.0, 40.0), (95.0, 140.0)] {
        picture.expect(x, y, [0, 0, 255]);
    }
    picture.expect(100.0, 100.0, [255; 3]);
}
