//! The three materials.

use scene::{
    Camera, Color, Frame, Lights, Material, MeshId, Quality, Quat, Resources, Solid, Vec2, Vec3,
    solids, vec2, vec3,
};

use super::{Make, Picture, blank_frame};

pub fn light_and_shadow(make: Make) {
    let (mut resources, mut frame) = (Resources::default(), blank_frame(400));
    let cube = resources.add_mesh(solids::rounded_box(Vec3::ONE, 0.0, 0));
    frame.world.camera = Camera::new(vec3(0.0, 20.0, 0.1), Vec3::ZERO, 0.4, Vec2::splat(400.0));
    frame.world.lights = Lights {
        key_direction: vec3(-1.0, 1.0, 0.5),
        key: Vec3::splat(0.9),
        sky: Vec3::splat(0.1),
        shadow_box: [Vec3::splat(-10.0), Vec3::splat(10.0)],
        ..Lights::default()
    };
    frame.world.add(cube, Material::Lit, Solid::new(Vec3::Y * 2.0, Color::hex(0xff0000)));
    frame.world.add(
        cube,
        Material::Lit,
        Solid::new(Vec3::Y * -0.5, Color::WHITE).stretched(vec3(9.0, 1.0, 9.0)),
    );
    let floor = |x, z| frame.world.camera.project(vec3(x, 0.0, z));
    let (shaded, sunny, mirrored) = (floor(2.0, -1.0), floor(-2.0, 1.0), floor(2.0, 1.0));

    let renderer = &mut *make();
    frame.quality = Quality::Full;
    let picture = Picture::of(renderer, (&frame, &resources));
    // Linear 0.1 of ambient light, and then 0.6 more of the key.
    picture.expect(shaded.x, shaded.y, [89; 3]);
    picture.expect(sunny.x, sunny.y, [218; 3]);
    picture.expect(mirrored.x, mirrored.y, [218; 3]);
    assert!(matches!(picture.at(Vec2::splat(200.0)), [216..=220, ..30, ..30]), "it shades itself");
    let across = (0..75).map(|step| picture.at(shaded + vec2(step as f32, 0.0))[0]);
    assert!(across.filter(|shade| (95..212).contains(shade)).count() >= 3, "the edge is hard");

    frame.quality = Quality::Saver;
    Picture::of(renderer, (&frame, &resources)).expect(shaded.x, shaded.y, [218; 3]);

    frame.quality = Quality::Full;
    let hovering = frame.world.solids(cube, Material::Lit).remove(0);
    frame.world.add(cube, Material::Trim, hovering);
    Picture::of(renderer, (&frame, &resources)).expect(shaded.x, shaded.y, [218; 3]);
}

/// Looking along -z from 10 away, in an even white light. A unit at the origin is about 25 pixels.
fn evenly_lit() -> Frame {
    let mut frame = blank_frame(100);
    frame.world.camera = Camera::new(Vec3::Z * 10.0, Vec3::ZERO, 0.4, Vec2::splat(100.0));
    frame.world.lights = Lights { sky: Vec3::ONE, ground: Vec3::ONE, ..Lights::default() };
    frame
}

fn sheet(x: f32, z: f32, color: Color) -> Solid {
    Solid::new(vec3(x, 0.0, z), color).sized(0.6)
}

pub fn depth_and_facing(make: Make) {
    let (mut frame, [red, green]) = (evenly_lit(), [0xff0000, 0x00ff00].map(Color::hex));
    let turned_away = sheet(0.0, 2.0, Color::WHITE).turned(Quat::from_rotation_y(3.1));
    let flashing = Solid { flash: 0.5, ..sheet(1.4, 0.5, red) };
    for solid in [sheet(-0.4, 1.0, red), sheet(0.4, 0.0, green), turned_away, flashing] {
        frame.world.add(MeshId::QUAD, Material::Trim, solid);
    }
    let picture = Picture::of(&mut *make(), (&frame, &Resources::default()));
    picture.expect(50.0, 50.0, [255, 0, 0]);
    picture.expect(62.0, 50.0, [0, 255, 0]);
    picture.expect(90.0, 50.0, [255, 188, 188]);
}

/// It is hidden by what is opaque, and hides nothing.
pub fn glow(make: Make) {
    let mut frame = evenly_lit();
    frame.world.add(
        MeshId::QUAD,
        Material::Glow,
        sheet(0.0, 0.0, Color::WHITE.faded(0.5)).sized(2.0),
    );
    frame.world.add(MeshId::QUAD, Material::Glow, sheet(1.0, -1.0, Color::hex(0x0000ff)));
    frame.world.add(MeshId::QUAD, Material::Trim, sheet(-1.0, 1.0, Color::hex(0xff0000)));
    let picture = Picture::of(&mut *make(), (&frame, &Resources::default()));
    picture.expect(30.0, 50.0, [255, 0, 0]);
    picture.expect(50.0, 50.0, [188; 3]);
    picture.expect(70.0, 50.0, [0, 0, 255]);
}

pub fn behind_the_eye(make: Make) {
    let mut frame = evenly_lit();
    let floor = Solid::new(vec3(0.0, -1.0, 10.0), Color::WHITE).sized(12.0);
    frame.world.add(
        MeshId::QUAD,
        Material::Trim,
        floor.turned(Quat::from_rotation_arc(Vec3::Z, Vec3::Y)),
    );
    let picture = Picture::of(&mut *make(), (&frame, &Resources::default()));
    [1.0, 98.0].into_iter().for_each(|x| picture.expect(x, 77.0, [255; 3]));
    [2.0, 30.0, 65.0].into_iter().for_each(|y| picture.expect(50.0, y, [0; 3]));
}
