//! The game's two cards: its tools, and choosing a new cut.

use jigsaw_rules::{Layout, Style, grid_for};
use puzzle::Rng;
use scene::ease::Seconds;
use scene::{Color, Rect, Tile, Vec2, vec2};
use stage::Control;
use stage::sheet::{BUTTON_ROW, PICTURE_ROW, Sheet};
use ui::theme::{self, Tone};
use ui::{Button, Icon, Painter, Widgets, icons, label};

use crate::commands::Command;
use crate::table::Table;

pub const TOOLS: u8 = 0;
pub const RECUT: u8 = 1;

const SIZES: [u32; 17] =
    [4, 12, 24, 48, 100, 150, 200, 300, 500, 750, 1000, 1500, 2000, 3000, 5000, 7500, 10_000];

const DROP: Icon =
    Icon { fill: "M12 3.5 C15 8 18 11 18 14.5 A6 6 0 0 1 6 14.5 C6 11 9 8 12 3.5 Z", stroke: "" };
const SCISSORS: Icon = Icon {
    fill: "M3.5 7 A2.4 2.4 0 0 1 8.3 7 A2.4 2.4 0 0 1 3.5 7 Z M3.5 17 A2.4 2.4 0 0 1 8.3 17 A2.4 2.4 0 0 1 3.5 17 Z",
    stroke: "M7 8 L20 17.5 M7 16 L20 6.5",
};

pub fn draw_tools<A: Copy + PartialEq + From<Control>>(
    table: &Table,
    mut sheet: Sheet,
    painter: &mut Painter,
    widgets: &mut Widgets<A>,
) {
    let own = |command: Command| A::from(command.control());
    sheet.begin(painter, "Tools", Tone::RED, 3.0 * theme::TOUCH + 20.0 + 3.0 * BUTTON_ROW);
    for (command, name, is_on) in [
        (Command::BorderOnly, "Border pieces only", table.habits.border_only),
        (Command::Ghost, "Ghost on the board", table.habits.ghost),
        (Command::Dark, "Dark table", table.habits.dark),
    ] {
        widgets.switch(painter, sheet.row(theme::TOUCH), own(command), name, is_on);
    }
    sheet.row(20.0);
    let gather = (own(Command::Gather), Button::new("Gather strays", icons::LEVELS, Tone::BLUE));
    sheet.buttons(painter, widgets, &[gather]);
    sheet.buttons(
        painter,
        widgets,
        &[(own(Command::SortByColor), Button::new("Sort by color", DROP, Tone::BLUE))],
    );
    let recut = (own(Command::Recut), Button::new("New cut", SCISSORS, Tone::PURPLE));
    sheet.buttons(
        painter,
        widgets,
        &[recut, (Control::Close.into(), Button::new("Done", icons::CHECK, Tone::GREEN))],
    );
}

/// The choices for another puzzle of the same picture.
#[derive(Default)]
pub struct Recut {
    /// Its place in [`SIZES`].
    size: usize,
    style: Style,
    rotation: bool,
    /// The columns and rows that the size comes to.
    grid: scene::UVec2,
    picture: [u32; 2],
}

impl Recut {
    pub fn like(layout: &Layout) -> Self {
        let size = (0..SIZES.len())
            .min_by_key(|&size| SIZES[size].abs_diff(layout.grid().element_product()))
            .unwrap_or(0);
        let picture = layout.size.unwrap_or(layout.grid().into());
        Self { size, style: layout.style, rotation: layout.rotation, grid: layout.grid(), picture }
    }

    pub fn change(&mut self, command: Command) {
        match command {
            Command::Rotation => self.rotation ^= true,
            Command::NextStyle => {
                self.style =
                    Style::all().skip_while(|&style| style != self.style).nth(1).unwrap_or_default()
            }
            _ => {
                self.size = self
                    .size
                    .saturating_add_signed(if command == Command::More { 1 } else { -1 })
                    .min(SIZES.len() - 1);
                self.grid = grid_for(SIZES[self.size], self.picture);
            }
        }
    }

    /// The moment of the tap makes each cut a new one.
    pub fn applied(&self, layout: &Layout, now: Seconds) -> Layout {
        let (cols, rows, seed) = (
            self.grid.x.into(),
            self.grid.y.into(),
            Rng::stream(layout.seed, now.to_bits()).next_u64() >> 32,
        );
        Layout { cols, rows, seed, style: self.style, rotation: self.rotation, ..layout.clone() }
    }

    pub fn draw<A: Copy + PartialEq + From<Control>>(
        &self,
        table: Option<&Table>,
        mut sheet: Sheet,
        painter: &mut Painter,
        widgets: &mut Widgets<A>,
    ) {
        let own = |command: Command| A::from(command.control());
        sheet.begin(
            painter,
            "New Puzzle",
            Tone::RED,
            PICTURE_ROW + 30.0 + theme::TOUCH + 3.0 * BUTTON_ROW,
        );
        let frame = sheet.row(PICTURE_ROW + 30.0).grown(-14.0);
        if let Some(picture) = table.map(|table| table.skin.picture) {
            let place = picture.fitted(frame);
            painter.canvas.picture_on(Tile::new(place, 24.0), picture.texture, place, Color::WHITE);
        }
        let row = sheet.row(BUTTON_ROW);
        let steps = [
            (0.11, Command::Fewer, "Fewer", icons::MINUS, self.size > 0),
            (0.89, Command::More, "More", icons::PLUS, self.size + 1 < SIZES.len()),
        ];
        for (across, command, name, icon, enabled) in steps {
            let place = Rect::centered(row.at(across, 0.5), vec2(140.0, 148.0));
            widgets.button(
                painter,
                place,
                own(command),
                Button::new(name, icon, Tone::BLUE).enabled(enabled),
            );
        }
        let pieces = label(format_args!("{} pieces", self.grid.element_product()));
        painter.text(
            &pieces,
            row.center() - Vec2::Y * 6.0,
            ui::Style::new(68.0, theme::INK).fitted(420.0),
        );
        let style = label(format_args!("Style: {}", self.style));
        sheet.buttons(
            painter,
            widgets,
            &[(own(Command::NextStyle), Button::new(&style, SCISSORS, Tone::PURPLE))],
        );
        widgets.switch(
            painter,
            sheet.row(theme::TOUCH),
            own(Command::Rotation),
            "Pieces can turn",
            self.rotation,
        );
        let close = (Control::Close.into(), Button::new("Cancel", icons::CLOSE, Tone::PURPLE));
        sheet.buttons(
            painter,
            widgets,
            &[close, (own(Command::Begin), Button::new("Start", icons::PLAY, Tone::GREEN))],
        );
    }
}
