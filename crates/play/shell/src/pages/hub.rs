//! The hub: a card for each game.

use scene::ease;
use scene::{Backdrop, Color, Rect, Vec2, vec2};
use stage::About;
use ui::theme::{self, Tone};
use ui::{Button, Style, icons, label};

use super::{BAR, MARGIN, round_button};
use crate::{Action, GAMES, Shell};

const BACKDROP: Backdrop = Backdrop { top: Color::hex(0x7a6cf0), bottom: Color::hex(0xf5a8d8) };
const CARD_RADIUS: f32 = 64.0;
const ENTRANCE_SECONDS: f32 = 0.4;
const STAGGER_SECONDS: f32 = 0.05;

impl Shell {
    pub(crate) fn hub_is_moving(&self) -> bool {
        ease::progress(
            self.now(),
            self.page_shown_at,
            ENTRANCE_SECONDS + STAGGER_SECONDS * GAMES.len() as f32,
        ) < 1.0
    }

    pub(crate) fn draw_hub(&mut self) {
        self.frame.backdrop = BACKDROP;
        let mut column = self.stage.screen.column().grown(-MARGIN);
        let spare = column.size().y - 1864.0;
        let mut bar = column;
        let title = column.take_top(290.0 + spare * 0.3);
        self.draw_title(title.at(0.5, 0.56));

        let pitch = (column.size().y - spare * 0.15) / GAMES.len() as f32;
        for index in 0..GAMES.len() {
            let start = self.page_shown_at + f64::from(STAGGER_SECONDS * index as f32);
            let entered = ease::progress(self.now(), start, ENTRANCE_SECONDS);
            let rise = if self.stage.comfort.reduced_motion {
                0.0
            } else {
                1.0 - ease::overshoot(entered)
            };
            let card = column.take_top(pitch).grown(-17.0).moved(vec2(0.0, 90.0 * rise));
            self.frame.canvas.opacity = ease::out(entered);
            self.draw_card(index, card);
        }
        self.frame.canvas.opacity = 1.0;

        let settings = round_button(bar.take_top(BAR - 2.0 * MARGIN).take_right(theme::TOUCH));
        let painter = &mut self.stage.painter(&mut self.frame.canvas);
        self.widgets.button(
            painter,
            settings,
            Action::Settings,
            Button::new("Settings", icons::SETTINGS, Tone::PURPLE),
        );
    }

    fn draw_title(&mut self, center: Vec2) {
        const LETTERS: [(&str, u32); 7] = [
            ("Q", 0xff6b7a),
            ("u", 0xffb938),
            ("i", 0xffe95c),
            ("n", 0x6be06b),
            ("t", 0x5cc8ff),
            ("e", 0xffffff),
            ("t", 0xff9de0),
        ];
        let painter = &mut self.stage.painter(&mut self.frame.canvas);
        let style = |color| Style::new(164.0, Color::hex(color)).outlined(theme::INK);
        let widths = LETTERS.map(|(letter, _)| painter.measure(letter, style(0)).x + 10.0);
        let mut x = center.x - widths.iter().sum::<f32>() / 2.0;
        for (index, ((letter, color), width)) in LETTERS.into_iter().zip(widths).enumerate() {
            let (at, lean) = (vec2(x + width / 2.0, center.y), [-1.0, 1.0][index % 2]);
            painter.layer(|painter| {
                painter.canvas.pivot(at, 1.0, 0.05 * lean);
                painter.text(letter, at + vec2(0.0, 5.0 * lean), style(color));
            });
            x += width;
        }
    }

    fn draw_card(&mut self, index: usize, card: Rect) {
        let About { title, picture, tone, .. } = GAMES[index].about();
        let picture = self.stage.picture(picture);
        let painter = &mut self.stage.painter(&mut self.frame.canvas);
        let look = self.widgets.add(painter, card, Action::Resume(index), title, true);
        if look.focused {
            painter.focus_ring(card, CARD_RADIUS);
        }
        let mut face = painter.block(card, CARD_RADIUS, tone, look.sink);
        let art = Rect::centered(face.take_left(300.0).at(0.52, 0.5), Vec2::splat(228.0));
        painter.canvas.rounded(art, 50.0, Color::WHITE.faded(0.55));
        picture.draw(painter.canvas, art.grown(-4.0));

        let levels = round_button(face.take_right(190.0));
        let lettering = |size| Style::new(size, Color::WHITE).outlined(tone.deep);
        painter.text(
            title,
            face.at(0.0, 0.5) + vec2(6.0, -48.0),
            lettering(78.0).from_left().fitted(face.size().x - 20.0),
        );
        let groove =
            Rect::new(face.at(0.0, 0.5) + vec2(0.0, 20.0), vec2(face.size().x - 10.0, 68.0));
        let (won, all) = self.libraries[index].tally();
        let fill = if tone == Tone::ORANGE { Tone::GREEN } else { Tone::ORANGE };
        painter.canvas.rounded(groove, 34.0, tone.deep);
        painter.bar(groove.grown(-7.0), won as f32 / all as f32, Color::CLEAR, fill);
        painter.text(
            &label(format_args!("{won}/{all}")),
            groove.center(),
            lettering(theme::BODY_TEXT),
        );
        let name = label(format_args!("{title} levels"));
        self.widgets.button(
            painter,
            levels,
            Action::Levels(index),
            Button::new(&name, icons::LEVELS, Tone::PURPLE),
        );
    }
}
