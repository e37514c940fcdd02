mod drawing;
mod gallery;
mod pictures;
mod play;

use content::File;
use image::{ImageFormat, RgbImage};
use jigsaw_rules::{Jigsaw, Piece, State};
use puzzle::Save;
use scene::{Body, Cutout, Vec2};
use shell::Opening;
use ui::Phase;

use crate::player::Player;

/// A picture in which every place has its own colour.
pub fn painting(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        [x * 255 / width, y * 255 / height, 40 + (x / 16 + y / 16) % 2 * 170]
            .map(|value| value as u8)
            .into()
    })
}

pub fn encoded(picture: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn file(name: &str, bytes: Vec<u8>) -> File {
    File { origin: name.into(), bytes: bytes.into() }
}

pub fn cut(player: &mut Player, cols: u32, rows: u32, rotation: bool) {
    let level =
        serde_json::json!({"picture": "fig", "cols": cols, "rows": rows, "rotation": rotation});
    player.open_text("jigsaw", &level.to_string());
}

pub fn import(player: &mut Player, bytes: Vec<u8>) {
    player
        .shell
        .open(shell::game_named("jigsaw").unwrap(), Opening::File(file("photo", bytes)))
        .unwrap();
    player.settle();
}

/// The rules' state, as the stored save has it.
pub fn saved_state(player: &Player) -> State {
    let name =
        format!("jigsaw.{}.save.json", puzzle::fingerprint(player.session().level_id().as_bytes()));
    Save::<Jigsaw>::read(player.stored_text(&name)).unwrap().state().unwrap()
}

/// Every piece that is drawn, from the bottom up, with its middle in pixels.
pub fn drawn(player: &Player) -> Vec<(Cutout, Vec2)> {
    let (frame, resources) = player.shell.scene();
    let layers = frame.canvas.cutout_layers().iter().map(|(_, layer)| layer);
    let faces = layers.filter(|layer| matches!(layer.body, Body::Picture { .. }));
    let cutouts = faces.flat_map(|layer| {
        resources
            .cutouts(layer.list)
            .iter()
            .map(|&cutout| (cutout, layer.transform.transform_point2(cutout.center)))
    });
    cutouts.filter(|(cutout, _)| *cutout != Cutout::hidden()).collect()
}

/// Each piece's cell, turn and pixel.
pub fn looks(player: &Player) -> Vec<([u16; 2], f32, [i32; 2])> {
    drawn(player)
        .into_iter()
        .map(|(cutout, at)| (cutout.cell, cutout.turn, (at * 8.0).round().as_ivec2().into()))
        .collect()
}

pub fn place_of(player: &Player, piece: Piece) -> Vec2 {
    player.session().locate(&format!("{piece}^")).unwrap().from
}

pub fn drag(player: &mut Player, from: Vec2, to: Vec2) {
    player.touch(Phase::Down, from);
    // By way of one side, so that even the shortest is a drag.
    for at in [from + Vec2::Y * 40.0, from.midpoint(to), to] {
        player.frames(1);
        player.touch(Phase::Move, at);
    }
    player.touch(Phase::Up, to);
    player.wait_ms(400);
}

/// Drags a piece to a little off its place on the board.
pub fn take_home(player: &mut Player, piece: Piece) {
    let at = saved_state(player).group(piece).pose.at;
    let gesture =
        player.session().locate(&format!("{piece}:{},{}", 90 - at.x, -70 - at.y)).unwrap();
    drag(player, gesture.from, gesture.to);
}

pub fn zoom_on(player: &mut Player, piece: Piece, pixels: f32) {
    let at = place_of(player, piece);
    player.input(shell::Input::Wheel { pixels, at });
    player.settle();
}
