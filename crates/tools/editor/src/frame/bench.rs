//! The game's tools, and the canvas that they work on.

use egui::Ui;
use puzzle::{Level, MAX_SIDE, Rules, Verdict};

use super::{Frame, Open};
use crate::board::Board;
use crate::canvas::Still;
use crate::widgets;
use crate::workshop::{Bench, Workshop};

impl<W: Workshop> Frame<W> {
    pub(super) fn tools(&mut self, ui: &mut Ui) {
        let Some((entry, pack)) =
            self.open.as_mut().and_then(|Open { pack, .. }| Some((pack.current()?, pack)))
        else {
            return;
        };
        let mut level = entry.level.clone();
        let show = |ui: &mut Ui| {
            widgets::heading(ui, "Grid");
            let (before, mut size) = (W::size(&level.layout), W::size(&level.layout));
            ui.horizontal(|ui| {
                for (name, side) in W::SIDES.into_iter().zip(&mut size) {
                    widgets::labelled(ui, name, side, 1..=MAX_SIDE);
                    for (face, word, to) in [("-", "Fewer", *side - 1), ("+", "More", *side + 1)] {
                        let button = widgets::button(ui, face, (1..=MAX_SIDE).contains(&to));
                        if widgets::named(button, &format!("{word} {}", name.to_lowercase()))
                            .clicked()
                        {
                            *side = to;
                        }
                    }
                    ui.add_space(12.0);
                }
            });
            if size != before {
                level.layout = self.unresized.get_or_insert_with(|| level.layout.clone()).clone();
                W::resize(&mut level.layout, size);
            }
            let mut bench = Bench {
                assets: &mut self.assets,
                problems: &entry.problems,
                ask_where: &*self.setup.ask_where,
                message: &mut self.message,
            };
            self.workshop.panel(ui, &mut level, &mut bench);
        };
        let is_idle = !self.canvas.is_playing();
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| ui.add_enabled_ui(is_idle, show));
        pack.replace(level);
    }

    pub(super) fn stage(&mut self, ui: &mut Ui) {
        let drawn = self.draw_canvas(ui);
        self.report(drawn);
    }

    fn draw_canvas(&mut self, ui: &mut Ui) -> Result<(), String> {
        let say = |ui: &mut Ui, text: &str| Ok(_ = ui.centered_and_justified(|ui| ui.label(text)));
        let Some((entry, pack)) =
            self.open.as_mut().and_then(|Open { pack, .. }| Some((pack.current()?, pack)))
        else {
            return say(ui, "This pack has no levels. Add one, or generate some.");
        };
        let drawable = if entry.problems.is_empty() {
            Some(entry.level.layout.clone())
        } else {
            W::drawable(&entry.level.layout)
        };
        let Some(layout) = drawable else {
            return say(ui, "The level cannot be drawn until its faults are mended.");
        };
        let area = self.canvas.place(ui);
        if self.canvas.is_playing() {
            return self.canvas.show_play(ui, &area, &mut *self.setup.audio);
        }
        let found = self.stepping.as_ref().zip(self.analyst.diagnosis(&entry));
        let moves =
            found.and_then(|(stepping, found)| match (stepping.is_winning, &found.verdict) {
                (true, Verdict::Solved(line)) => line.get(..stepping.moves),
                _ => found.losing.as_ref()?.get(..stepping.moves),
            });
        let level = Level { layout, ..entry.level.clone() };
        self.canvas.show_still(
            ui,
            &area,
            Still(level.write(), W::Rules::write_line(moves.unwrap_or_default())),
        )?;

        if moves.is_some() {
            self.stepping.take_if(|_| area.clicked());
        } else if self.canvas.corners(&area, [0, 0]).is_some() {
            let corners = |cell| self.canvas.corners(&area, cell).unwrap_or_default();
            let (board, mut level) = (
                Board::new(ui, &area, "Cell", W::size(&level.layout), &corners),
                entry.level.clone(),
            );
            board.mark(&entry.problems);
            self.workshop.mark(&level.layout, &board);
            board
                .touches(&area, &mut self.pen)
                .into_iter()
                .for_each(|touch| self.workshop.touch(&mut level.layout, touch));
            pack.replace(level);
        }
        Ok(())
    }
}
