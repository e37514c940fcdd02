//! Pixels, from the wgpu renderer on Vulkan and on GL, and from the software one.

use std::cell::Cell;
use std::sync::Mutex;
use std::time::Duration;

use conformance::{Picture, blank_frame};
use host::Display;
use render_soft::SoftRenderer;
use render_wgpu::{Api, WgpuRenderer};
use scene::{
    Color, Flat, Frame, MeshId, Quality, RenderError, RenderStats, Renderer, Resources, Vec2,
    uvec2, vec2,
};

use crate::commands::{Desk, Ran};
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

#[test]
fn wgpu_passes_the_conformance_kit() {
    on_each_api(|make| conformance::renderer(make).assert());
}

#[test]
fn soft_passes_the_conformance_kit() {
    conformance::renderer(|| SoftRenderer::offscreen().unwrap()).assert();
}

/// The software renderer, given frames that have been spoiled.
struct Broken(SoftRenderer, fn(&mut Frame));

impl Renderer for Broken {
    fn describe(&self) -> String {
        self.0.describe()
    }

    fn render(&mut self, frame: &Frame, resources: &Resources) -> Result<RenderStats, RenderError> {
        self.0.render(frame, resources)
    }

    fn capture(&mut self, frame: &Frame, resources: &Resources) -> Result<Vec<u8>, RenderError> {
        let mut frame = frame.clone();
        self.1(&mut frame);
        self.0.capture(&frame, resources)
    }

    fn finish(&mut self) -> Option<Duration> {
        self.0.finish()
    }
}

#[test]
fn a_broken_renderer_fails_just_the_scenes_that_show_its_fault() {
    let failures =
        |spoil| conformance::renderer(|| Broken(SoftRenderer::offscreen().unwrap(), spoil)).failed;
    assert_eq!(failures(|frame| frame.quality = Quality::Saver), ["light_and_shadow"]);
    assert_eq!(failures(|frame| frame.backdrop.bottom = frame.backdrop.top), ["backdrop"]);
    assert_eq!(
        failures(|frame| frame.size.x = frame.size.x.min(300)),
        ["light_and_shadow", "resizing"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_adapter_the_software_renderer_takes_over_unless_wgpu_was_asked_for() {
    let desk = Desk::new();
    let capture = |more: &str| {
        let mut command = desk.command(&format!("capture tanks --size 90x160 --out a.png {more}"));
        Ran::of(command.env("WGPU_BACKEND", "metal"))
    };
    capture("--renderer wgpu").fails_with(1, "no graphics adapter works");
    assert!(!desk.0.path().join("a.png").exists());
    let ran = capture("");
    assert!(ran.status == 0 && ran.errors.contains("`soft`"), "{}", ran.errors);
    assert!(desk.0.path().join("a.png").exists());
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

#[test]
fn a_dump_is_drawn_by_any_backend_as_the_game_drew_it() {
    let desk = Desk::new();
    let read = || scene::dump::read(&desk.0.path().join("frame"));
    for game in shell::GAMES.iter().map(|game| game.name()) {
        let ran = desk.run(&format!(
            "capture {game} --size 270x480 --renderer soft --out a.png --dump frame"
        ));
        assert_eq!(ran.status, 0, "{}", ran.errors);
        let ((frame, resources), mut soft) = (read().unwrap(), SoftRenderer::offscreen().unwrap());
        let drawn = image::open(desk.0.path().join("a.png")).unwrap();
        assert!(soft.capture(&frame, &resources).unwrap() == drawn.as_bytes(), "{game}");
        on_each_api(|make| {
            let scene = (&frame, &resources);
            assert!(
                Picture::of(&mut make(), scene).differs_from(&Picture::of(&mut soft, scene)) < 0.02
            );
        });
    }
    let mut bytes = std::fs::read(desk.0.path().join("frame")).unwrap();
    bytes[5000] ^= 1;
    std::fs::write(desk.0.path().join("frame"), bytes).unwrap();
    assert!(read().err().unwrap().contains("frame: it is damaged"));
    desk.write("frame", "a picture");
    assert!(read().err().unwrap().contains("frame: it does not begin with `Quintet frame dump"));
}
