//! The HUD: a bar above the table and one below, or on a wide screen both above.

use jigsaw_rules::{State, TRAYS};
use puzzle::{Outcome, TICKS_PER_SECOND};
use scene::glam::Affine2;
use scene::{Canvas, Color, Rect, Vec2, vec2};
use stage::{Control, Stage};
use ui::theme::Tone;
use ui::{Button, Icon, Label, Style, Widgets, icons, label};

use crate::Play;
use crate::commands::{COMMANDS, Command};
use crate::hand::Hand;
use crate::table::Table;

const WIDTH: f32 = 1064.0;
const HEIGHT: f32 = 184.0;
const PITCH: f32 = 152.0;
const BUTTON: Vec2 = vec2(132.0, 140.0);

const PICTURE: Icon =
    Icon { fill: "M7 16 L10.5 11.5 L13 14.4 L14.6 13 L17 16 Z", stroke: "M3 5 H21 V19 H3 Z" };
const PIECE: Icon = Icon {
    fill: "M4.5 8.5 H9 C6.5 2.5 14.5 2.5 12 8.5 H16 V12.6 C22 10 22 18.4 16 15.8 V20 H4.5 Z",
    stroke: "",
};
const TRAY: Icon = Icon { fill: "", stroke: "M3 14 V20.5 H21 V14" };
const BOX: Icon = Icon {
    fill: "M10 9.5 L21 14 L16 15.8 L14 21 Z",
    stroke: "M3.5 7 V3.5 H7 M13 3.5 H17 M3.5 13 V17",
};
const FIT: Icon = Icon {
    fill: "M10 10 H14 V14 H10 Z",
    stroke: "M3.5 8 V3.5 H8 M16 3.5 H20.5 V8 M20.5 16 V20.5 H16 M8 20.5 H3.5 V16",
};
const MENU: Icon = Icon { fill: "", stroke: "M4 6 H20 M4 12 H20 M4 18 H20" };

pub struct Bars {
    /// Pixels to a design unit. A phone that is turned keeps its buttons' size.
    pub unit: f32,
    /// In design units.
    first: Rect,
    second: Rect,
    /// The pixels that are left for the table.
    pub room: Rect,
}

impl Bars {
    pub fn of(stage: &Stage) -> Self {
        let (screen, safe) = (stage.screen, stage.screen.safe_pixels());
        let turned = (safe.size() / vec2(2.0 * WIDTH, 1080.0)).min_element();
        let unit = screen.unit().max(turned * if stage.handheld { 1.0 } else { 0.6 });
        let mut room = Rect { min: safe.min / unit, max: safe.max / unit };
        let top = room.take_top(HEIGHT).moved(vec2(0.0, 6.0));
        let bar = |center| Rect::centered(center, vec2(WIDTH, HEIGHT));
        let (first, second) = match room.size().x + 1.0 >= 2.0 * WIDTH {
            true => (
                bar(top.center() - vec2(WIDTH / 2.0, 0.0)),
                bar(top.center() + vec2(WIDTH / 2.0, 0.0)),
            ),
            false => (bar(top.center()), bar(room.take_bottom(HEIGHT).center())),
        };
        Self { unit, first, second, room: Rect { min: room.min * unit, max: room.max * unit } }
    }

    fn button(bar: Rect, place: usize) -> Rect {
        Rect::centered(vec2(bar.min.x + (place as f32 + 0.5) * PITCH, bar.center().y), BUTTON)
    }

    /// In pixels.
    pub fn tab_center(&self, tray: usize) -> Vec2 {
        Self::button(self.second, tray).center() * self.unit
    }

    pub fn tray_at(&self, pixel: Vec2) -> Option<usize> {
        (0..TRAYS)
            .find(|&tray| Self::button(self.second, tray).grown(10.0).contains(pixel / self.unit))
    }
}

pub fn time(state: &State) -> Label {
    let seconds = state.elapsed().unwrap_or(0) / TICKS_PER_SECOND;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => label(format_args!("{minutes}:{seconds:02}")),
        (hours, minutes, seconds) => label(format_args!("{hours}:{minutes:02}:{seconds:02}")),
    }
}

pub fn draw<A: Copy + PartialEq + From<Control>>(
    play: &Play,
    table: Option<&Table>,
    hand: &Hand,
    widgets: &mut Widgets<A>,
    canvas: &mut Canvas,
    stage: &mut Stage,
) {
    let (bars, state) = (Bars::of(stage), play.state());
    let is_live = table.is_some() && play.outcome() == Outcome::Playing;
    let lit = |is_on: bool, tone: Tone| if is_on { Tone::GREEN } else { tone };
    stage.painter(canvas).layer(|painter| {
        painter.canvas.transform = Affine2::from_scale(Vec2::splat(bars.unit));
        let pill =
            painter.pill(Rect::centered(bars.first.center(), vec2(3.0 * PITCH, HEIGHT)), Tone::RED);
        let style = Style::new(56.0, Color::WHITE);
        painter.text(
            &label(format_args!("{}%", state.percent_done())),
            pill.at(0.25, 0.5),
            style.fitted(140.0),
        );
        painter.canvas.rounded(
            Rect::centered(pill.at(0.46, 0.5), vec2(4.0, 60.0)),
            2.0,
            Color::WHITE.faded(0.4),
        );
        painter.text(&time(state), pill.at(0.71, 0.5), style.fitted(180.0));

        let has_preview = table.is_some_and(|table| table.habits.preview > 0);
        let has_filter = table.is_some_and(|table| table.habits.border_only);
        let own = |command: Command, name, icon, tone| {
            (command.control(), Button::new(name, icon, tone).enabled(is_live))
        };
        let buttons = [
            (bars.first, 0, (Control::Pause, Button::new("Pause", icons::PAUSE, Tone::PURPLE))),
            (
                bars.first,
                1,
                (
                    Control::Undo,
                    Button::new("Undo", icons::UNDO, Tone::ORANGE).enabled(play.can_undo()),
                ),
            ),
            (bars.first, 5, own(Command::Hint, "Hint", icons::HINT, Tone::ORANGE)),
            (
                bars.first,
                6,
                own(Command::Preview, "Picture", PICTURE, lit(has_preview, Tone::ORANGE)),
            ),
            (bars.second, 4, own(Command::Select, "Select", BOX, lit(hand.selects, Tone::PURPLE))),
            (bars.second, 5, own(Command::Fit, "Fit", FIT, Tone::PURPLE)),
            (bars.second, 6, own(Command::Tools, "Tools", MENU, lit(has_filter, Tone::PURPLE))),
        ];
        for (bar, place, (control, button)) in buttons {
            widgets.button(painter, Bars::button(bar, place), control.into(), button);
        }

        let target = hand.carries_at().and_then(|at| bars.tray_at(at));
        for (tray, name) in ["Table", "Tray 1", "Tray 2", "Tray 3"].into_iter().enumerate() {
            let is_shown = tray == table.map_or(0, |table| table.habits.tray);
            let (control, button) = own(
                COMMANDS[tray],
                name,
                if tray == 0 { PIECE } else { TRAY },
                lit(is_shown, Tone::BLUE),
            );
            let place = Bars::button(bars.second, tray)
                .grown(if target == Some(tray) && !is_shown { 14.0 } else { 0.0 });
            let face = widgets.button(painter, place, control.into(), button);
            if tray > 0 {
                let outline = if is_live { button.tone } else { Tone::GREY }.deep;
                painter.text(
                    &name[5..],
                    face.at(0.5, 0.38),
                    Style::new(58.0, Color::WHITE).outlined(outline),
                );
            }
            if let Some(count @ 1..) = table.filter(|_| tray > 0).map(|table| table.counts[tray]) {
                let count = label(format_args!("{count}"));
                painter.badge(
                    face.at(0.8, -0.02),
                    (38.0 + 24.0 * count.len() as f32).clamp(66.0, 120.0),
                    &count,
                    Tone::RED,
                );
            }
        }
    });
}
