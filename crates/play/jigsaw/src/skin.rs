//! What pieces are drawn with: the picture, the cut and its edge fields.

use jigsaw_rules::{Cut, Piece};
use scene::glam::Affine2;
use scene::{Body, Canvas, Color, Cutout, CutoutLayer, CutoutsId, Side, TextureId, Vec2, vec2};
use stage::{Photo, Picture};

use crate::colors::Swatch;

pub const GLIDE_SECONDS: f32 = 0.22;

const CARDBOARD: Color = Color::hex(0x8a6f55);
const SHADOW: Color = Color([50, 10, 30, 125]);
/// Where a piece's underside shows, and how far its shadow reaches, as shares of its side.
const THICKNESS: Vec2 = vec2(0.012, 0.026);
const SHADOW_REACH: f32 = 0.11;
const SEAMS: f32 = 0.7;

pub struct Skin {
    pub photo: Photo,
    pub picture: Picture,
    pub swatch: Swatch,
    pub cut: Cut,
    pub field: TextureId,
}

/// How a list of pieces is seen.
#[derive(Clone, Copy)]
pub struct Sight {
    pub transform: Affine2,
    pub time: f32,
    /// 1 for cardboard, and 0 for the plain picture.
    pub relief: f32,
}

impl Skin {
    /// The shorter side of a piece.
    pub fn side(&self) -> f32 {
        self.cut.cell().min_element()
    }

    /// At rest. `joined` is for each side.
    pub fn cutout(&self, piece: Piece, center: Vec2, turn: f32, joined: [bool; 4]) -> Cutout {
        let edges = self.cut.edges(piece);
        let side = |side: usize| {
            edges[side].map_or(Side::STRAIGHT, |edge| {
                Side::shaped(edge.shape, !edge.is_tab, edge.mirrored, joined[side])
            })
        };
        Cutout {
            center,
            turn,
            cell: self.cut.place(piece).as_u16vec2().into(),
            sides: std::array::from_fn(side),
            ..Cutout::default()
        }
    }

    fn layer(&self, list: CutoutsId, sight: Sight, body: Body) -> CutoutLayer {
        CutoutLayer {
            list,
            picture: self.picture.texture,
            grid: self.cut.grid(),
            cell: self.cut.cell(),
            field: (self.field, self.cut.shapes().len()),
            side_scales: self.cut.edge_scales(),
            transform: sight.transform,
            time: sight.time,
            glide_seconds: GLIDE_SECONDS,
            body,
            halo: (Color::CLEAR, 0.0),
        }
    }

    /// Pieces, over their undersides and shadows unless those would be thinner than a pixel.
    pub fn draw(&self, canvas: &mut Canvas, list: CutoutsId, sight: Sight) {
        let depth = THICKNESS * self.side() * sight.transform.matrix2.x_axis.length();
        if depth.y > 0.6 {
            let beneath =
                Sight { transform: Affine2::from_translation(depth) * sight.transform, ..sight };
            self.draw_halo(canvas, list, beneath, CARDBOARD, (SHADOW, SHADOW_REACH));
        }
        let body = Body::Picture { relief: sight.relief, seams: SEAMS * sight.relief };
        canvas.cutouts(self.layer(list, sight, body));
    }

    /// The halo's reach is a share of a piece's side.
    pub fn draw_halo(
        &self,
        canvas: &mut Canvas,
        list: CutoutsId,
        sight: Sight,
        body: Color,
        (color, reach): (Color, f32),
    ) {
        canvas.cutouts(CutoutLayer {
            halo: (color, reach * self.side()),
            ..self.layer(list, sight, Body::Plain(body))
        });
    }
}
