//! Trio Jam's tools.

use egui::{Color32, Ui};
use jam_rules::{CONFIG, Jam, LETTERS, Layout, NAMES};
use puzzle::Level;

use super::letters;
use crate::board::{Cell, Touch};
use crate::widgets::{self, BAD, GOOD};
use crate::workshop::{Bench, Workshop};

const FLOOR: char = '.';
const HOLE: char = '#';

pub struct JamTools {
    /// With none, a touch toggles a box.
    brush: Option<char>,
}

impl Default for JamTools {
    fn default() -> Self {
        Self { brush: Some(LETTERS[0]) }
    }
}

impl Workshop for JamTools {
    type Rules = Jam;

    fn blank() -> Layout {
        Layout { rows: letters::drawn([6, 5], |_| FLOOR) }
    }

    fn size(layout: &Layout) -> Cell {
        letters::size(&layout.rows)
    }

    /// Rows come and go at the back, so the front stays as it is.
    fn resize(layout: &mut Layout, size: Cell) {
        let former = |[x, y]: Cell| {
            letters::get(&layout.rows, [x, (y + layout.rows.len()).checked_sub(size[1])?])
        };
        layout.rows = letters::drawn(size, |cell| former(cell).unwrap_or(FLOOR));
    }

    fn drawable(layout: &Layout) -> Option<Layout> {
        let is_known =
            |letter: &char| *letter == HOLE || LETTERS.contains(&letter.to_ascii_uppercase());
        let letter = |cell| letters::get(&layout.rows, cell).filter(is_known).unwrap_or(FLOOR);
        Some(Layout { rows: letters::drawn(Self::size(layout), letter) })
    }

    fn panel(&mut self, ui: &mut Ui, level: &mut Level<Jam>, _: &mut Bench) {
        widgets::heading(ui, "Brush");
        let colors = jam_play::PALETTE.map(widgets::color);
        let characters =
            (0..NAMES.len()).map(|color| (Some(LETTERS[color]), NAMES[color], colors[color]));
        let grey = Color32::from_gray(70);
        let others = [
            (Some(FLOOR), "Floor", grey),
            (Some(HOLE), "Hole", grey),
            (None, "Toggle a box", grey),
        ];
        for row in [characters.collect(), Vec::from(others)] {
            ui.horizontal_wrapped(|ui| {
                for (brush, name, color) in row {
                    if widgets::swatch(ui, name, color, self.brush == brush).clicked() {
                        self.brush = brush;
                    }
                }
            });
        }
        ui.weak("Click or drag on the board. The right button leaves floor.");

        let (counts, trio) = (level.layout.counts(), CONFIG.figures.match_size);
        widgets::heading(ui, &format!("Characters: {}", counts.iter().sum::<usize>()));
        egui::Grid::new("counts").show(ui, |ui| {
            for (color, count) in counts.into_iter().enumerate() {
                ui.colored_label(colors[color], format!("{}: {count}", NAMES[color]));
                match count % trio {
                    _ if count == 0 => ui.label(""),
                    0 => ui.colored_label(GOOD, "in trios"),
                    over => {
                        ui.colored_label(BAD, format!("add {}, or take {over} away", trio - over))
                    }
                };
                ui.end_row();
            }
        });
    }

    fn touch(&mut self, layout: &mut Layout, touch: Touch) {
        let former = letters::get(&layout.rows, touch.cell).unwrap_or(FLOOR);
        let letter = match self.brush {
            _ if touch.erases => FLOOR,
            Some(letter) if former.is_ascii_lowercase() => letter.to_ascii_lowercase(),
            Some(letter) => letter,
            None if former.is_ascii_lowercase() => former.to_ascii_uppercase(),
            None => former.to_ascii_lowercase(),
        };
        letters::set(&mut layout.rows, touch.cell, letter, FLOOR);
    }
}
