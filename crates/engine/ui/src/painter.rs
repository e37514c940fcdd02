//! Drawing the parts that widgets and screens are made of.

use std::fmt::{Arguments, Write};

use arrayvec::ArrayString;
use scene::{Canvas, Color, Rect, Resources, Vec2, vec2};
use text::{Icon, Style, Text};

use crate::theme::{self, Tone};

/// A short text that needs no allocation.
pub type Label = ArrayString<64>;

/// Formats a [`Label`]. Parts that do not fit are left out.
pub fn label(parts: Arguments) -> Label {
    let mut label = Label::new();
    _ = label.write_fmt(parts);
    label
}

pub struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub resources: &'a mut Resources,
    pub lettering: &'a mut Text,
}

impl Painter<'_> {
    pub fn text(&mut self, text: &str, at: Vec2, style: Style) {
        self.lettering.draw(self.canvas, self.resources, text, at, style);
    }

    pub fn measure(&mut self, text: &str, style: Style) -> Vec2 {
        self.lettering.measure(self.resources, text, style)
    }

    pub fn icon(&mut self, icon: Icon, at: Vec2, style: Style) {
        self.lettering.draw_icon(self.canvas, self.resources, icon, at, style);
    }

    /// Runs `draw`, and then undoes whatever it did to the transform, opacity and clip.
    pub fn layer<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.canvas.transform, self.canvas.opacity, self.canvas.clip);
        let result = draw(self);
        (self.canvas.transform, self.canvas.opacity, self.canvas.clip) = before;
        result
    }

    /// Where `rect` is on the screen, under the present transform.
    pub fn in_pixels(&self, rect: Rect) -> Rect {
        Rect::around([rect.min, rect.max].map(|at| self.canvas.transform.transform_point2(at)))
    }

    /// The soft shadow of something that floats `height` above the background.
    pub fn shadow(&mut self, rect: Rect, radius: f32, height: f32) {
        let fill = [theme::INK.faded(0.3); 2];
        self.canvas.soft_box(rect.moved(vec2(0.0, height)), radius + height, height * 3.0, fill);
    }

    /// A chunky block with a darker lower lip, pressed in by `sink`. Returns its face.
    pub fn block(&mut self, rect: Rect, radius: f32, tone: Tone, sink: f32) -> Rect {
        let drop = theme::LIP * 0.8 * sink;
        let body = Rect { min: rect.min + vec2(0.0, drop), ..rect };
        let face = Rect { max: rect.max + vec2(0.0, drop - theme::LIP), ..body };
        self.shadow(body, radius, 7.0 - 4.0 * sink);
        self.canvas.rounded(body, radius, tone.lip);
        self.canvas.soft_box(face, radius, 0.0, [tone.face.mix(Color::WHITE, 0.55), tone.face]);
        let inner = Rect { min: face.min + vec2(3.0, 6.0), max: face.max - vec2(3.0, 1.0) };
        self.canvas.soft_box(
            inner,
            radius - 3.0,
            3.0,
            [tone.face.mix(Color::WHITE, 0.18), tone.face],
        );
        face
    }

    /// A sheet of paper to put things on.
    pub fn panel(&mut self, rect: Rect, radius: f32) {
        self.shadow(rect, radius, 18.0);
        self.canvas.rounded(rect.moved(vec2(0.0, theme::LIP)), radius, Color::hex(0xdcc9b0));
        self.canvas.soft_box(rect, radius, 0.0, [Color::WHITE, theme::PAPER]);
    }

    /// A dark label that runs the width of `room`. Returns its face.
    pub fn pill(&mut self, room: Rect, tone: Tone) -> Rect {
        let pill =
            Rect::centered(room.center() - vec2(0.0, 4.0), vec2(room.size().x - 36.0, 112.0));
        self.canvas.rounded(pill.grown(6.0), 70.0, Color::WHITE.faded(0.75));
        self.canvas.soft_box(pill, 70.0, 0.0, [tone.deep, tone.lip.mix(tone.deep, 0.5)]);
        pill
    }

    /// A count or a short note, on the corner of a button.
    pub fn badge(&mut self, center: Vec2, width: f32, text: &str, tone: Tone) {
        let badge = Rect::centered(center, vec2(width, 66.0));
        self.canvas.rounded(badge.grown(5.0), 40.0, Color::WHITE);
        self.canvas.rounded(badge, 40.0, tone.lip.mix(tone.deep, 0.6));
        self.text(text, center, Style::new(theme::BODY_TEXT, Color::WHITE).fitted(width - 10.0));
    }

    /// A groove that is filled `share` of the way.
    pub fn bar(&mut self, rect: Rect, share: f32, groove: Color, tone: Tone) {
        let size = rect.size();
        self.canvas.rounded(rect, size.y, groove);
        if share > 0.0 {
            let filled =
                Rect::new(rect.min, vec2(size.y + (size.x - size.y) * share.min(1.0), size.y));
            self.canvas.soft_box(
                filled,
                size.y,
                0.0,
                [tone.face.mix(Color::WHITE, 0.3), tone.face],
            );
        }
    }

    /// Marks the widget that the keyboard is on. Draw it under the widget.
    pub fn focus_ring(&mut self, rect: Rect, radius: f32) {
        self.canvas.rounded(rect.grown(14.0), radius + 14.0, theme::INK);
        self.canvas.rounded(rect.grown(10.0), radius + 10.0, theme::FOCUS);
    }
}
