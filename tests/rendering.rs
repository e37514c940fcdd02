//! Pixels, from the wgpu renderer on Vulkan and on GL.

use std::cell::Cell;
use std::sync::Mutex;

use host::Display;
use render_wgpu::{Api, WgpuRenderer};
use scene::{
    Backdrop, Camera, Color, Flat, Frame, Lights, Material, MeshId, Quality, Rect, Renderer,
    Resources, Solid, Texture, UVec2, Vec2, Vec3, shapes, solids, uvec2, vec2, vec3,
};

use crate::player::{Player, screen};

/// Each API that this system should have, and one at a time: GL has one display for the process.
fn on_each_api(mut test: impl FnMut(&dyn Fn() -> WgpuRenderer)) {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let apis: &[_] =
        if cfg!(target_os = "linux") { &[Some(Api::Vulkan), Some(Api::Gl)] } else { &[None] };
    for &api in apis {
        println!("on {api:?}");
        test(&|| WgpuRenderer::offscreen(api).unwrap());
    }
}

struct Picture(UVec2, Vec<u8>);

impl Picture {
    fn of(renderer: &mut dyn Renderer, (frame, resources): (&Frame, &Resources)) -> Self {
        Self(frame.size, renderer.capture(frame, resources).unwrap())
    }

    fn at(&self, pixel: Vec2) -> [u8; 3] {
        let index = 4 * (pixel.y as usize * self.0.x as usize + pixel.x as usize);
        self.1[index..index + 3].try_into().unwrap()
    }

    #[track_caller]
    fn expect(&self, x: f32, y: f32, color: [u8; 3]) {
        let found = self.at(vec2(x, y));
        assert!(
            found.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 2),
            "({x}, {y}) is {found:?}, not {color:?}"
        );
    }

    /// The share of pixels that are visibly different.
    fn differs_from(&self, other: &Self) -> f32 {
        let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 12);
        self.1.chunks(4).zip(other.1.chunks(4)).filter(differs).count() as f32
            / self.0.element_product() as f32
    }
}

fn blank_frame(side: u32) -> Frame {
    Frame { size: UVec2::splat(side), backdrop: Backdrop::plain(Color::BLACK), ..Frame::default() }
}

#[test]
fn a_shadow_falls_away_from_the_light_with_a_soft_edge() {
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

    on_each_api(|make| {
        let renderer = &mut make();
        frame.quality = Quality::Full;
        let picture = Picture::of(renderer, (&frame, &resources));
        // Linear 0.1 of ambient light, and then 0.6 more of the key.
        picture.expect(shaded.x, shaded.y, [89; 3]);
        picture.expect(sunny.x, sunny.y, [218; 3]);
        picture.expect(mirrored.x, mirrored.y, [218; 3]);
        assert!(
            matches!(picture.at(Vec2::splat(200.0)), [216..=220, ..30, ..30]),
            "it shades itself"
        );
        let across = (0..75).map(|step| picture.at(shaded + vec2(step as f32, 0.0))[0]);
        assert!(across.filter(|shade| (95..212).contains(shade)).count() >= 3, "the edge is hard");

        frame.quality = Quality::Saver;
        Picture::of(renderer, (&frame, &resources)).expect(shaded.x, shaded.y, [218; 3]);
    });
}

#[test]
fn shapes_textures_and_boxes_are_smooth_clipped_and_blended_in_linear_colour() {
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
    on_each_api(|make| {
        let picture = Picture::of(&mut make(), (&frame, &resources));
        picture.expect(5.0, 5.0, [0, 255, 0]);
        picture.expect(70.0, 3.0, [200, 30, 0]);
        picture.expect(70.0, 37.0, [0, 0, 255]);
        picture.expect(69.0, 75.0, [188; 3]);
        [(35.0, 35.0), (1.0, 51.0), (70.0, 75.0)]
            .into_iter()
            .for_each(|(x, y)| picture.expect(x, y, [0; 3]));
        let all =
            (0..1600).map(|index| picture.at(vec2((index % 40) as f32, (index / 40) as f32))[1]);
        assert!(all.filter(|green| (1..255).contains(green)).count() > 15, "the edge has steps");
    });
}

#[test]
fn a_picture_is_cut_to_an_l_shaped_tile_and_to_its_own_edges() {
    let (mut resources, mut frame) = (Resources::default(), blank_frame(100));
    let red = resources.add_texture(Texture::picture(UVec2::ONE, vec![255, 0, 0, 255]));
    let tile = scene::Tile {
        rect: Rect::new(Vec2::ZERO, Vec2::splat(100.0)),
        radius: 12.0,
        notch: vec2(50.0, -50.0),
    };
    frame.canvas.tile(tile, 0.0, [Color::WHITE; 2]);
    frame.canvas.picture_on(tile, red, tile.rect.grown(-20.0), Color::WHITE);
    on_each_api(|make| {
        let picture = Picture::of(&mut make(), (&frame, &resources));
        [(40.0, 30.0), (70.0, 70.0), (50.0, 50.0)]
            .into_iter()
            .for_each(|(x, y)| picture.expect(x, y, [255, 0, 0]));
        [(10.0, 30.0), (90.0, 90.0)].into_iter().for_each(|(x, y)| picture.expect(x, y, [255; 3]));
        [(70.0, 30.0), (1.0, 1.0), (48.0, 1.0)]
            .into_iter()
            .for_each(|(x, y)| picture.expect(x, y, [0; 3]));
    });
}

#[test]
fn text_has_its_outline_and_new_glyphs_reach_the_gpu() {
    on_each_api(|make| {
        let (renderer, mut stage) =
            (&mut make(), stage::Stage::new(content::Content::embedded()).unwrap());
        for text in ["1", "I"] {
            let mut frame = blank_frame(200);
            stage.begin(&mut frame.canvas);
            let style = ui::Style::new(160.0, Color::WHITE).outlined(Color::hex(0xff0000));
            stage.painter(&mut frame.canvas).text(text, Vec2::splat(100.0), style);
            let picture = Picture::of(renderer, (&frame, &stage.resources));
            let mut bands: Vec<_> = (0..200).map(|x| picture.at(vec2(x as f32, 125.0))).collect();
            bands.retain(|color| color.iter().all(|&channel| channel == 0 || channel == 255));
            bands.dedup();
            assert_eq!(bands, [[0; 3], [255, 0, 0], [255; 3], [255, 0, 0], [0; 3]], "{text}");
        }
    });
}

#[test]
fn the_mesh_pool_reuses_freed_room_and_grows_when_it_must() {
    let sheet = |side| {
        let vertex = |x, y| scene::Vertex::flat(vec2(x as f32, y as f32) / (side - 1) as f32);
        scene::Mesh::grid(side, side, vertex)
    };
    on_each_api(|make| {
        let (renderer, mut resources, mut frame) =
            (&mut make(), Resources::default(), blank_frame(32));
        renderer.render(&frame, &resources).unwrap();
        for (side, created) in [(100, 0), (100, 0), (100, 0), (100, 0), (260, 1), (100, 0)] {
            let mesh = resources.add_mesh(sheet(side));
            frame.clear();
            frame.canvas.shape(mesh, Flat::new(Vec2::ZERO, Vec2::splat(16.0), Color::WHITE));
            frame.canvas.shape(
                MeshId::QUAD,
                Flat::new(Vec2::splat(24.0), Vec2::splat(4.0), Color::hex(0xff)),
            );
            assert_eq!(renderer.render(&frame, &resources).unwrap().created, created);
            let picture = Picture::of(renderer, (&frame, &resources));
            picture.expect(8.0, 8.0, [255; 3]);
            picture.expect(24.0, 24.0, [0, 0, 255]);
            resources.free_mesh(mesh);
        }
        frame.size = uvec2(0, 50);
        assert_eq!(renderer.render(&frame, &resources).unwrap().draw_calls, 0);
    });
}

#[test]
fn a_game_looks_the_same_on_each_api_with_shadows_and_creates_nothing_while_it_moves() {
    let mut pictures = Vec::new();
    on_each_api(|make| {
        let (renderer, mut player) =
            (&mut make(), Player::with(Default::default(), screen(360, 640)));
        player.open("tanks", "classic/3");
        let picture = Picture::of(renderer, player.shell.scene());
        let [red, green, blue] =
            picture.at(player.session().locate("5").unwrap().from + vec2(0.0, 13.0));
        assert!(red > 180 && green < 110 && blue < 110, "the red tank is not where it is tapped");

        let unshadowed = Frame { quality: Quality::Saver, ..player.frame().clone() };
        let unshadowed = Picture::of(renderer, (&unshadowed, player.shell.scene().1));
        assert!((0.01..0.2).contains(&picture.differs_from(&unshadowed)));
        pictures.push(picture);

        player.make("5");
        for _ in 0..6 {
            player.wait_ms(130);
            let (frame, resources) = player.shell.scene();
            let stats = renderer.render(frame, resources).unwrap();
            assert_eq!((stats.created, stats.draw_calls), (0, frame.draw_calls()));
        }
    });
    assert!(pictures.iter().all(|picture| picture.differs_from(&pictures[0]) < 0.01));
}

#[test]
fn a_lost_device_is_rebuilt_and_the_game_does_not_notice() {
    let mut player = Player::with(Default::default(), screen(180, 320));
    player.open("tanks", "classic/3");
    let (frame, resources) = player.shell.scene();
    on_each_api(|make| {
        let (expected, made) = (Picture::of(&mut make(), (frame, resources)), Cell::new(0));
        let mut display = Display::new(Box::new(|| {
            let mut renderer = make();
            if made.replace(made.get() + 1) == 0 {
                renderer.render(frame, resources)?;
                renderer.lose_device();
            }
            Ok(Box::new(renderer))
        }))
        .unwrap();
        assert!(display.render(frame, resources).unwrap().is_none());
        let (renderer, _) = display.render(frame, resources).unwrap().unwrap();
        assert_eq!(
            (Picture::of(renderer, (frame, resources)).differs_from(&expected), made.get()),
            (0.0, 2)
        );
    });
}
