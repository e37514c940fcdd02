//! A shadowed cube and a lyon shape, written to `cube.png`: `cargo run -p conformance --example cube`.

use scene::{
    Backdrop, Camera, Color, Flat, Frame, Lights, Material, Quat, Renderer, Resources, Solid, Vec2,
    Vec3,
};
use scene::{shapes, solids, uvec2, vec2, vec3};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut resources = Resources::default();
    let cube = resources.add_mesh(solids::rounded_box(Vec3::ONE, 0.08, 4));
    let floor = resources.add_mesh(solids::plate(Vec2::splat(3.2)));
    let heart = shapes::path("M0 1 C-2 -0.4 -0.6 -1.5 0 -0.5 C0.6 -1.5 2 -0.4 0 1 Z");
    let heart = resources.add_mesh(shapes::filled(&heart, 0.002));

    let backdrop = Backdrop { top: Color::hex(0x7a6cf0), bottom: Color::hex(0xcfc8ff) };
    let mut frame = Frame { size: uvec2(640, 480), backdrop, ..Frame::default() };
    frame.world.camera = Camera::new(vec3(3.0, 4.0, 6.0), Vec3::Y * 0.2, 0.5, frame.size.as_vec2());
    frame.world.lights = Lights {
        key_direction: vec3(-1.0, 1.6, 0.8),
        key: Vec3::splat(0.7),
        sky: Vec3::splat(0.4),
        ground: Vec3::splat(0.2),
        shadow_box: [Vec3::splat(-2.0), Vec3::splat(2.0)],
        ..Lights::default()
    };
    let turned =
        Solid::new(Vec3::Y * 0.5, Color::hex(0xffa630)).turned(Quat::from_rotation_y(-0.2));
    frame.world.add(cube, Material::Lit, turned);
    frame.world.add(floor, Material::Trim, Solid::new(Vec3::ZERO, Color::WHITE));
    frame.canvas.shape(heart, Flat::new(vec2(90.0, 80.0), Vec2::splat(50.0), Color::hex(0xff4d6d)));

    let pixels = render_soft::SoftRenderer::offscreen()?.capture(&frame, &resources)?;
    Ok(image::save_buffer(
        "cube.png",
        &pixels,
        frame.size.x,
        frame.size.y,
        image::ColorType::Rgba8,
    )?)
}
