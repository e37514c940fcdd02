//! Buttons, switches and sliders.

use scene::{Color, Rect, Vec2, vec2};
use text::{Icon, Style};

use crate::theme::{self, Tone};
use crate::{Painter, Widgets};

const KNOB: f32 = 76.0;

#[derive(Clone, Copy, Debug)]
pub struct Button<'a> {
    /// Its name. It is also written on the button, if that is wide enough to be a pill.
    pub label: &'a str,
    pub icon: Option<Icon>,
    pub tone: Tone,
    pub enabled: bool,
}

impl<'a> Button<'a> {
    pub fn new(label: &'a str, icon: Icon, tone: Tone) -> Self {
        Self { label, icon: Some(icon), tone, enabled: true }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }
}

impl<A: Copy + PartialEq> Widgets<A> {
    /// Returns its face, for badges.
    pub fn button(&mut self, painter: &mut Painter, rect: Rect, action: A, button: Button) -> Rect {
        let look = self.add(painter, rect, action, button.label, button.enabled);
        let (rect, size) = (rect.moved(vec2(look.shake, 0.0)), rect.size());
        let is_pill = size.x > 1.6 * size.y;
        let radius = size.y * if is_pill { 0.46 } else { 0.36 };
        if look.focused {
            painter.focus_ring(rect, radius);
        }
        let tone = if button.enabled { button.tone } else { Tone::GREY };
        let face = painter.block(rect, radius, tone, look.sink);

        let lettering = |size| Style::new(size, Color::WHITE).outlined(tone.deep);
        let mut middle = face.center() - vec2(0.0, 2.0);
        let icon_size = size.y * if is_pill { 0.42 } else { 0.54 };
        if is_pill {
            let icon_room = if button.icon.is_some() { icon_size + 22.0 } else { 0.0 };
            let style = lettering(size.y * 0.4).fitted(size.x - icon_room - 0.5 * size.y);
            let width = painter.measure(button.label, style).x.min(style.max_width);
            painter.text(button.label, middle + vec2(icon_room / 2.0, 0.0), style);
            middle.x -= (width + icon_room - icon_size) / 2.0;
        }
        if let Some(icon) = button.icon {
            painter.icon(icon, middle, lettering(icon_size));
        }
        face
    }

    /// A row with a name on the left and a switch on the right.
    pub fn switch(
        &mut self,
        painter: &mut Painter,
        mut row: Rect,
        action: A,
        name: &str,
        on: bool,
    ) {
        let sink = self.named_row(painter, row, action, name);
        let track = Rect::centered(row.take_right(168.0).center(), vec2(168.0, 92.0));
        let position = if on { 1.0 - sink * 0.6 } else { sink * 0.6 };
        painter.canvas.rounded(track, 46.0, Tone::GREY.face.mix(Tone::GREEN.face, position));
        let knob = track.at(0.0, 0.5) + vec2(46.0 + position * (168.0 - 92.0), 0.0);
        draw_knob(painter, knob);
        let (icon, tone) =
            if on { (crate::icons::CHECK, Tone::GREEN) } else { (crate::icons::CLOSE, Tone::GREY) };
        painter.icon(icon, knob, Style::new(40.0, tone.lip));
    }

    /// A row with a name on the left and a box to tick on the right.
    pub fn checkbox(
        &mut self,
        painter: &mut Painter,
        mut row: Rect,
        action: A,
        name: &str,
        on: bool,
    ) {
        let sink = self.named_row(painter, row, action, name);
        let square =
            Rect::centered(row.take_right(110.0).center(), Vec2::splat(92.0 - 10.0 * sink));
        painter.canvas.rounded(square, 26.0, if on { Tone::GREEN.face } else { Tone::GREY.lip });
        match on {
            true => {
                painter.icon(crate::icons::CHECK, square.center(), Style::new(64.0, Color::WHITE))
            }
            false => painter.canvas.rounded(square.grown(-8.0), 18.0, Color::WHITE),
        }
    }

    /// A row with a name on the left and a slider, from 0 to 1, on the right.
    pub fn slider(
        &mut self,
        painter: &mut Painter,
        mut row: Rect,
        action: A,
        name: &str,
        value: f32,
    ) {
        let name_room = row.take_left(row.size().x * 0.36);
        painter.text(name, name_room.at(0.0, 0.5), row_style().fitted(name_room.size().x));
        if self.add(painter, row, action, name, true).focused {
            draw_row_focus(painter, row);
        }
        let track = Rect::centered(row.center(), vec2(row.size().x - KNOB, 32.0));
        self.make_slider(painter.in_pixels(track), value);
        painter.bar(track, value, theme::GROOVE, Tone::BLUE);
        draw_knob(painter, track.at(value, 0.5));
    }

    fn named_row(&mut self, painter: &mut Painter, row: Rect, action: A, name: &str) -> f32 {
        let look = self.add(painter, row, action, name, true);
        if look.focused {
            draw_row_focus(painter, row);
        }
        painter.text(name, row.at(0.0, 0.5), row_style().fitted(row.size().x - 190.0));
        look.sink
    }
}

fn row_style() -> Style {
    Style::new(54.0, theme::INK).from_left()
}

fn draw_row_focus(painter: &mut Painter, row: Rect) {
    let around = Rect::centered(row.center(), row.size() + vec2(24.0, -36.0));
    painter.focus_ring(around, 30.0);
    painter.canvas.rounded(around, 30.0, theme::PAPER);
}

fn draw_knob(painter: &mut Painter, center: Vec2) {
    let knob = Rect::centered(center, Vec2::splat(KNOB));
    painter.shadow(knob.grown(2.0), KNOB, 4.0);
    painter.canvas.soft_box(knob, KNOB, 0.0, [Color::WHITE, Color::hex(0xf0edf7)]);
}
