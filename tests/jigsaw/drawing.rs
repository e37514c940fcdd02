//! What the renderer makes of pieces, and what that costs.

use image::ImageFormat;
use jigsaw_rules::{Jigsaw, Picker, Style};
use puzzle::{Level, Rng, Save, SearchOptions, Toolkit, Tools};
use render_wgpu::{Api, WgpuRenderer};
use scene::{Backdrop, Body, Color, CutoutLayer, Frame, Renderer, Vec2, vec2};
use shell::Input;
use ui::Phase;

use super::{cut, encoded, import, painting, place_of, saved_state, zoom_on};
use crate::player::{Player, screen};

const MAGENTA: [u8; 4] = [255, 0, 255, 255];

fn small_screen() -> Player {
    Player::with(Default::default(), screen(360, 640))
}

fn faces(player: &Player) -> CutoutLayer {
    let mut layers = player.frame().canvas.cutout_layers().iter().map(|(_, layer)| *layer);
    layers.find(|layer| matches!(layer.body, Body::Picture { .. })).unwrap()
}

/// The pixels of one layer alone, over magenta.
fn alone(player: &Player, layer: CutoutLayer, renderer: &mut WgpuRenderer) -> Vec<u8> {
    let mut frame = Frame {
        size: player.frame().size,
        backdrop: Backdrop::plain(Color(MAGENTA)),
        ..Frame::default()
    };
    frame.canvas.cutouts(layer);
    renderer.capture(&frame, player.shell.scene().1).unwrap()
}

fn pixels(capture: &[u8]) -> impl Iterator<Item = (Vec2, &[u8])> {
    capture
        .chunks(4)
        .enumerate()
        .map(|(index, pixel)| (vec2((index % 360) as f32, (index / 360) as f32) + 0.5, pixel))
}

#[test]
fn the_assembled_puzzle_is_drawn_equal_to_the_picture() {
    for api in [Api::Vulkan, Api::Gl] {
        let (mut player, mut renderer) =
            (small_screen(), WgpuRenderer::offscreen(Some(api)).unwrap());
        for seed in 0..8 {
            let rng = &mut Rng::new(seed);
            let [width, height] = [0; 2].map(|_| rng.between(150, 700) as u32);
            import(&mut player, encoded(painting(width, height), ImageFormat::Png));
            let mut layout =
                Save::<Jigsaw>::read(&player.shell.session_save().unwrap()).unwrap().level.layout;
            (layout.cols, layout.rows, layout.seed) =
                (rng.between(2, 30) as i64, rng.between(1, 12) as i64, seed);
            layout.style = Style::all().nth(seed as usize % 2).unwrap();
            let level = Level::<Jigsaw>::of(layout).write();
            player.open_text("jigsaw", &level);
            let solved =
                Tools::<Jigsaw>::NEW.solve(&level, SearchOptions::DEFAULT, &mut || true).unwrap();
            player.perform(&solved.solution.unwrap(), None).unwrap();

            let layer = faces(&player);
            let half = layer.cell * layer.grid.as_vec2() / 2.0;
            let board = scene::Rect::around(
                [-half, half].map(|corner| layer.transform.transform_point2(corner)),
            );
            let mut frame = Frame { size: player.frame().size, ..Frame::default() };
            frame.canvas.picture(layer.picture, board);
            let plain = renderer.capture(&frame, player.shell.scene().1).unwrap();
            let assembled = alone(&player, layer, &mut renderer);
            frame.canvas.cutouts(layer);
            let over_itself = renderer.capture(&frame, player.shell.scene().1).unwrap();
            let is_opaque =
                |((at, a), b): ((Vec2, &[u8]), &[u8])| !board.grown(-1.5).contains(at) || a == b;
            assert!(
                pixels(&assembled).zip(over_itself.chunks(4)).all(is_opaque),
                "{api:?}, seed {seed}: there is a gap"
            );
            let inside = pixels(&assembled)
                .zip(plain.chunks(4))
                .filter(|((at, _), _)| board.grown(-1.5).contains(*at));
            let worst = inside
                .flat_map(|((_, a), b)| a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)))
                .max()
                .unwrap();
            // Two ways of choosing mipmaps differ a little.
            assert!(worst <= 16, "{api:?}, seed {seed}: a pixel is off by {worst}");
        }
    }
}

#[test]
fn what_is_drawn_is_what_the_outlines_hold() {
    let (mut player, mut renderer) = (small_screen(), WgpuRenderer::offscreen(None).unwrap());
    for (style, cols) in [("classic", 2), ("classic", 5), ("square", 4)] {
        let level = serde_json::json!({"picture": "dogs", "cols": cols, "rows": 2, "style": style, "rotation": true});
        player.open_text("jigsaw", &level.to_string());
        let cut =
            Save::<Jigsaw>::read(&player.shell.session_save().unwrap()).unwrap().level.layout.cut();
        let (state, layer) = (saved_state(&player), faces(&player));
        let (picker, to_table) = (Picker::new(&state), layer.transform.inverse());
        let holds = |at: Vec2| {
            picker.under(&state, &cut, to_table.transform_point2(at).as_ivec2()).next().is_some()
        };
        for (at, pixel) in pixels(&alone(&player, layer, &mut renderer)).step_by(3) {
            let mut around =
                [Vec2::ZERO, Vec2::ONE, Vec2::NEG_ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0)]
                    .into_iter();
            assert!(around.any(|by| holds(at + by) == (pixel != MAGENTA)), "{style} at {at}");
        }
    }
}

#[test]
fn a_fine_pattern_does_not_shimmer_when_it_is_small() {
    let (mut player, mut renderer) = (small_screen(), WgpuRenderer::offscreen(None).unwrap());
    let chequers = image::GrayImage::from_fn(2000, 2000, |x, y| [((x + y) % 2 * 255) as u8].into());
    import(&mut player, encoded(chequers, ImageFormat::Png));
    for shift in [0.0, 0.3, 0.7] {
        let mut layer =
            CutoutLayer { body: Body::Picture { relief: 0.0, seams: 0.0 }, ..faces(&player) };
        layer.transform.translation += shift;
        let capture = alone(&player, layer, &mut renderer);
        let greys: Vec<_> =
            capture.chunks(4).filter(|pixel| pixel[0] == pixel[1]).map(|pixel| pixel[0]).collect();
        assert!(greys.len() > 10_000 && greys.iter().all(|grey| grey.abs_diff(188) <= 1));
    }
}

#[test]
fn ten_thousand_pieces_take_few_draws_and_upload_only_what_moves() {
    let (mut player, mut renderer) = (small_screen(), WgpuRenderer::offscreen(None).unwrap());
    cut(&mut player, 100, 100, false);
    let start = saved_state(&player);
    let join = |piece: u32| {
        let by = -start.group(piece).pose.at;
        format!("{piece}:{},{}", by.x, by.y)
    };
    player.perform(&(0..1000).map(join).collect::<Vec<_>>().join(" "), None).unwrap();
    ["Hint", "Fit"].into_iter().for_each(|label| player.choose(label));
    zoom_on(&mut player, 5000, -1200.0);

    // The bytes of pieces in the next frame: all else is uploaded alike in every frame.
    let mut uploaded = |player: &mut Player| {
        player.frames(1);
        let (frame, resources) = player.shell.scene();
        let [first, again] = [0; 2].map(|_| renderer.render(frame, resources).unwrap());
        assert!(frame.canvas.cutout_layers().len() <= 8 && again.created == 0);
        first.upload_bytes - again.upload_bytes
    };
    uploaded(&mut player);
    for (piece, pieces) in [(5000, 1), (500, 1000)] {
        let (from, most) = (place_of(&player, piece), (2 * pieces + 64) * 48 + 1024);
        player.touch(Phase::Down, from);
        assert!((pieces * 48..most).contains(&uploaded(&mut player)));
        player.touch(Phase::Move, vec2(170.0, 300.0) + pieces as f32 / 50.0);
        assert!(uploaded(&mut player) < 1024);
        player.touch(Phase::Up, vec2(170.0, 300.0) + pieces as f32 / 50.0);
        let with_new_text = most + 64 * 1024;
        assert!(uploaded(&mut player) < with_new_text);
    }
    player.input(Input::Wheel { pixels: 300.0, at: Vec2::ZERO });
    assert!((0..5).all(|_| uploaded(&mut player) < 1024));
}

#[test]
fn a_picture_over_the_texture_limit_still_plays() {
    let (mut player, mut renderer) = (small_screen(), WgpuRenderer::offscreen(None).unwrap());
    import(&mut player, encoded(painting(40_000, 500), ImageFormat::Png));
    let capture = alone(&player, faces(&player), &mut renderer);
    assert!(capture.chunks(4).filter(|pixel| pixel[1] > 60).count() > 200);
}
