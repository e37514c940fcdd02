//! The paper that a card is laid out on, from top to bottom.

use std::f32::consts::TAU;

use scene::lyon::{math::point, path::Path};
use scene::{Color, Flat, Mesh, MeshId, Rect, Vec2, shapes, vec2};
use ui::theme::{self, Tone};
use ui::{Button, Painter, Style, Widgets};

use crate::Picture;

const WIDTH: f32 = 880.0;
const PADDING: f32 = 60.0;
pub const BUTTON_ROW: f32 = 180.0;
pub const PICTURE_ROW: f32 = 340.0;
pub const TEXT_ROW: f32 = 110.0;

pub struct Sheet {
    /// What is still free.
    room: Rect,
}

impl Sheet {
    pub fn at(center: Vec2) -> Self {
        Self { room: Rect::centered(center, Vec2::ZERO) }
    }

    /// Draws the paper, with room for `content` under a title ribbon.
    pub fn begin(&mut self, painter: &mut Painter, title: &str, tone: Tone, content: f32) {
        let paper = Rect::centered(
            self.room.center() + vec2(0.0, 30.0),
            vec2(WIDTH, content + 2.0 * PADDING + 36.0),
        );
        painter.panel(paper, 76.0);
        let ribbon = Rect::centered(paper.at(0.5, 0.0), vec2(WIDTH - 130.0, 164.0));
        let face = painter.block(ribbon, 60.0, tone, 0.0);
        painter.text(
            title,
            face.center(),
            Style::new(84.0, Color::WHITE).outlined(tone.deep).fitted(WIDTH - 220.0),
        );
        self.room = paper.grown(-PADDING).moved(vec2(0.0, 48.0));
    }

    pub fn row(&mut self, height: f32) -> Rect {
        self.room.take_top(height)
    }

    /// A picture, over `rays` that are turned by so many radians.
    pub fn picture(
        &mut self,
        painter: &mut Painter,
        picture: Picture,
        rays: Option<(MeshId, f32)>,
    ) {
        let center = self.row(PICTURE_ROW).center();
        if let Some((mesh, turn)) = rays {
            painter.canvas.shape(
                mesh,
                Flat::new(center, Vec2::splat(200.0), Color::hex(0xffc93c)).turned(turn),
            );
        }
        picture.draw(painter.canvas, Rect::centered(center, Vec2::splat(270.0)));
    }

    pub fn text(&mut self, painter: &mut Painter, text: &str, height: f32) {
        let row = self.row(height);
        painter.text(
            text,
            row.at(0.5, 0.45),
            Style::new(theme::BODY_TEXT + 2.0, theme::SOFT_INK).wrapped(row.size().x),
        );
    }

    /// One row of buttons, which share its width.
    pub fn buttons<A: Copy + PartialEq>(
        &mut self,
        painter: &mut Painter,
        widgets: &mut Widgets<A>,
        buttons: &[(A, Button)],
    ) {
        let mut row = self.row(BUTTON_ROW);
        let width = row.size().x / buttons.len() as f32;
        for &(action, button) in buttons {
            widgets.button(painter, row.take_left(width).grown(-12.0), action, button);
        }
    }
}

/// A sunburst of radius 1 that fades toward its edge.
pub fn rays() -> Mesh {
    const RAYS: usize = 12;
    let mut path = Path::builder();
    for ray in 0..RAYS {
        let [from, to] =
            [0.0, 0.55].map(|part| Vec2::from_angle((ray as f32 + part) * TAU / RAYS as f32));
        path.begin(point(0.0, 0.0));
        path.line_to(point(from.x, from.y));
        path.line_to(point(to.x, to.y));
        path.close();
    }
    shapes::filled(&path.build(), 0.01)
        .edited(|vertex| vertex.color = Color::WHITE.faded(2.0 - 2.0 * vertex.position.length()))
}
