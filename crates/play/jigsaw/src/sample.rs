//! Pieces with no game behind them, drawn as the game draws them, for benchmarks.

use jigsaw_rules::Layout;
use scene::glam::Affine2;
use scene::{Canvas, CutoutsId, Texture, UVec2, Vec2, side_field};
use stage::{Photo, Stage};

use crate::skin::{Sight, Skin};

pub struct Sample {
    skin: Skin,
    list: CutoutsId,
    pixels_per_unit: f32,
}

impl Sample {
    /// Each piece in its place in `size` pixels, shrunk by `scale`.
    pub fn new(
        stage: &mut Stage,
        picture: Texture,
        grid: UVec2,
        size: [u32; 2],
        scale: f32,
    ) -> Self {
        let cut = Layout {
            rows: grid.y.into(),
            cols: grid.x.into(),
            size: Some(size),
            ..Layout::default()
        }
        .cut();
        let (field, picture) =
            (stage.resources.add_texture(side_field(cut.shapes())), stage.add_picture(Ok(picture)));
        let skin = Skin {
            photo: Photo::Shipped(String::new()),
            picture,
            swatch: Default::default(),
            cut,
            field,
        };
        let (list, cell) =
            (stage.resources.add_cutouts(skin.cut.pieces() as usize), skin.cut.cell());
        for piece in 0..skin.cut.pieces() {
            let center =
                (skin.cut.place(piece).as_vec2() + 0.5 - grid.as_vec2() / 2.0) * cell / scale;
            stage.resources.edit_cutouts(list).push(skin.cutout(piece, center, 0.0, [false; 4]));
        }
        Self { pixels_per_unit: scale * size[0] as f32 / grid.x as f32 / cell.x, skin, list }
    }

    pub fn draw(&self, canvas: &mut Canvas, center: Vec2) {
        let transform =
            Affine2::from_scale_angle_translation(Vec2::splat(self.pixels_per_unit), 0.0, center);
        self.skin.draw(canvas, self.list, Sight { transform, time: 0.0, relief: 1.0 });
    }
}
