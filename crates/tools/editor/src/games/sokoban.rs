//! Subcurrent's tools.

mod story;
mod text;

use egui::{Align2, Color32, FontId, Ui, ViewportCommand};
use puzzle::{Level, Problem, Rules, grid};
use sokoban_rules::{LETTERS, Layout, Sokoban};

use super::letters;
use crate::board::{self, Board, Cell, Pen, Touch};
use crate::widgets;
use crate::workshop::{Bench, Workshop};

const FLOOR: char = ' ';
const WALL: char = '#';
const PLAYERS: &str = "@+";
/// Every letter of a map, with its name and its colour on the plan.
const BRUSHES: [(char, &str, u32); 14] = [
    (WALL, "Wall", 0x5d7f8c),
    (FLOOR, "Floor", 0x303030),
    ('@', "Player", 0xf2f2f2),
    ('$', "Box", 0xf0b23c),
    ('.', "Goal", 0x3fbf6a),
    ('*', "Box on a goal", 0xb4d34a),
    ('+', "Player on a goal", 0xb5f0c8),
    ('k', "Keycode", 0xffe45c),
    ('T', "Terminal", 0x4ad4e6),
    ('E', "Door", 0xf06464),
    ('o', "Hole", 0x101018),
    ('~', "Fragile floor", 0x8a6f5a),
    ('%', "Key box", 0xc88cff),
    ('&', "Key box on a goal", 0xa0a8ff),
];
/// The game follows the player on a larger map than this, so the plan is needed to reach all of it.
const LARGEST_SHOWN_WHOLE: usize = 14;

pub struct SokobanTools {
    brush: char,
    /// The trigger whose cell the next touch chooses.
    placing: Option<usize>,
    pen: Pen,
}

impl Default for SokobanTools {
    fn default() -> Self {
        Self { brush: WALL, placing: None, pen: Pen::default() }
    }
}

fn shade(letter: char) -> Option<Color32> {
    BRUSHES
        .iter()
        .find(|brush| brush.0 == letter)
        .map(|brush| widgets::color(scene::Color::hex(brush.2)))
}

impl Workshop for SokobanTools {
    type Rules = Sokoban;

    fn blank() -> Layout {
        let letter = |cell: Cell| match cell {
            [0 | 6, _] | [_, 0 | 6] => WALL,
            [1, 1] => '@',
            _ => FLOOR,
        };
        Layout { rows: letters::drawn([7, 7], letter), ..Layout::default() }
    }

    fn size(layout: &Layout) -> Cell {
        letters::size(&layout.rows)
    }

    /// An outer wall moves with the edge that it stands on.
    fn resize(layout: &mut Layout, size: Cell) {
        for axis in 0..2 {
            let (rows, former) = (&layout.rows, Self::size(layout));
            let at = |along: usize, across: usize| {
                letters::get(rows, if axis == 0 { [along, across] } else { [across, along] })
            };
            let is_wall =
                |along, across| at(along, across).is_some_and(|letter| "#E".contains(letter));
            let (last, breadth) = (former[axis] - 1, former[1 - axis]);
            let is_walled =
                last > 0 && size[axis] > 1 && (0..breadth).all(|across| is_wall(last, across));
            let letter = |cell: Cell| match (cell[axis], cell[1 - axis]) {
                (along, across) if is_walled && along == size[axis] - 1 => at(last, across),
                (along, across) if is_walled && along >= last => {
                    [0, breadth - 1].contains(&across).then_some(WALL)
                }
                (along, across) => at(along, across),
            };
            let wanted = if axis == 0 { [size[0], former[1]] } else { [former[0], size[1]] };
            layout.rows = letters::drawn(wanted, |cell| letter(cell).unwrap_or(FLOOR));
        }
    }

    fn drawable(layout: &Layout) -> Option<Layout> {
        let letter = |cell| {
            letters::get(&layout.rows, cell)
                .filter(|&letter| LETTERS.contains(letter))
                .unwrap_or(FLOOR)
        };
        let rows = letters::drawn(Self::size(layout), letter);
        rows.iter()
            .any(|row| row.contains(|letter| PLAYERS.contains(letter)))
            .then(|| Layout { rows, ..layout.clone() })
    }

    fn caption(layout: &Layout) -> String {
        let [columns, rows] = Self::size(layout);
        layout.title.clone().unwrap_or_else(|| format!("{columns} x {rows}"))
    }

    fn panel(&mut self, ui: &mut Ui, level: &mut Level<Sokoban>, bench: &mut Bench) {
        ui.horizontal(|ui| {
            let mut title = level.layout.title.clone().unwrap_or_default();
            ui.label("Title:");
            if widgets::named(ui.text_edit_singleline(&mut title), "Title").changed() {
                level.layout.title = Some(title).filter(|title| !title.is_empty());
            }
        });
        self.clipboard(ui, level, bench);
        widgets::heading(ui, "Brush");
        ui.horizontal_wrapped(|ui| {
            for (letter, name, _) in BRUSHES {
                if widgets::swatch(
                    ui,
                    name,
                    shade(letter).unwrap_or_default(),
                    self.brush == letter,
                )
                .clicked()
                {
                    (self.brush, self.placing) = (letter, None);
                }
            }
        });
        ui.weak("Click or drag on the map. The right button leaves floor.");

        let (size, layout) = (Self::size(&level.layout), &mut level.layout);
        let is_needed =
            size[0].max(size[1]) > LARGEST_SHOWN_WHOLE || Self::drawable(layout).is_none();
        egui::CollapsingHeader::new("Plan").open(is_needed.then_some(true)).show(ui, |ui| {
            let touches =
                board::plan(ui, size, false, &mut self.pen, bench.problems, |board, cell| {
                    let (letter, bounds) =
                        (letters::get(&layout.rows, cell).unwrap_or(FLOOR), board.bounds(cell));
                    if let Some(color) = shade(letter) {
                        board.painter.rect_filled(bounds, 0.0, color);
                        board.painter.text(
                            bounds.center(),
                            Align2::CENTER_CENTER,
                            letter,
                            FontId::monospace(bounds.height() * 0.7),
                            Color32::from_gray(70),
                        );
                    }
                });
            touches.into_iter().for_each(|touch| self.touch(layout, touch));
        });
        story::panel(ui, &mut layout.story, &mut self.placing, bench.assets);
    }

    /// There is always one player, who is moved and never painted over.
    fn touch(&mut self, layout: &mut Layout, touch: Touch) {
        if let Some(trigger) = self.placing.take().and_then(|trigger| layout.story.get_mut(trigger))
        {
            return trigger.at = Some(touch.cell);
        }
        let (rows, brush) = (&mut layout.rows, if touch.erases { FLOOR } else { self.brush });
        let letter = match (letters::get(rows, touch.cell), brush) {
            (Some('.' | '+'), '@') | (Some('@' | '+'), '.') => '+',
            (Some('.' | '*'), '$') | (Some('$' | '*'), '.') => '*',
            (Some('.' | '&'), '%') | (Some('%' | '&'), '.') => '&',
            (Some('@' | '+'), FLOOR) => '@',
            (Some('@' | '+'), _) if !PLAYERS.contains(brush) => return,
            _ => brush,
        };
        for cell in
            grid::cells_of(rows, |former| PLAYERS.contains(former) && PLAYERS.contains(letter))
        {
            let beneath = if letters::get(rows, cell) == Some('+') { '.' } else { FLOOR };
            letters::set(rows, cell, beneath, FLOOR);
        }
        letters::set(rows, touch.cell, letter, FLOOR);
    }

    fn mark(&self, layout: &Layout, board: &Board) {
        for (number, cell) in
            (1..).zip(&layout.story).filter_map(|(number, trigger)| Some((number, trigger.at?)))
        {
            board.badge(cell, 0.24, &format!("{number}"), Color32::from_rgb(130, 80, 220));
        }
    }

    fn put_down(&mut self) {
        self.placing = None;
    }

    fn read_collection(bytes: &[u8], story: Option<&str>) -> Result<Vec<Level<Sokoban>>, Problem> {
        sokoban_rules::read_unchecked(bytes, story)
    }

    fn write_collection(
        levels: &[Level<Sokoban>],
        named: &[Level<Sokoban>],
    ) -> Result<(String, Option<String>), String> {
        text::write(levels, named)
    }
}

impl SokobanTools {
    fn clipboard(&self, ui: &mut Ui, level: &mut Level<Sokoban>, bench: &mut Bench) {
        let events = if ui.ctx().text_edit_focused() || !ui.is_enabled() {
            Vec::new()
        } else {
            ui.input(|input| input.events.clone())
        };
        ui.horizontal(|ui| {
            if ui.button("Copy as text").clicked() {
                ui.ctx().copy_text(Sokoban::write_collection(level).unwrap_or_default());
                *bench.message = Some(Ok("Copied.".into()));
            }
            if ui
                .button("Paste a level")
                .on_hover_text("Ctrl+V. It takes this one's place.")
                .clicked()
            {
                ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
            }
        });
        for event in events {
            let egui::Event::Paste(text) = event else { continue };
            let pasted = Self::read_collection(text.as_bytes(), None).map(|mut levels| {
                let (count, Level { layout, solution, .. }) = (levels.len(), levels.remove(0));
                (level.layout.rows, level.solution) = (layout.rows, solution);
                level.layout.title = layout.title.or(level.layout.title.take());
                if count == 1 {
                    "Pasted.".into()
                } else {
                    format!("Pasted the first of {count} levels.")
                }
            });
            *bench.message = Some(pasted.map_err(|problem| format!("Clipboard: {problem}")));
        }
    }
}
