//! The list of levels.

use egui::{RichText, Ui};
use puzzle::{Level, Verdict};

use super::{Frame, Open, Question};
use crate::widgets::{self, BAD, DOUBT};
use crate::workshop::Workshop;

const ROW: f32 = 22.0;

impl<W: Workshop> Frame<W> {
    pub(super) fn list(&mut self, ui: &mut Ui) {
        let Some(Open { disk, pack, .. }) = &mut self.open else { return };
        let (count, at, current) = (pack.entries().len(), pack.selected(), pack.current());
        let has_room = !disk.is_single() || count == 0;
        widgets::heading(ui, &format!("Levels ({count})"));
        ui.horizontal(|ui| {
            if widgets::button(ui, "Add", has_room).clicked() {
                pack.add(count, Level::of(W::blank()));
            }
            if let (true, Some(entry)) =
                (widgets::button(ui, "Duplicate", has_room && count > 0).clicked(), &current)
            {
                pack.add(at + 1, entry.level.clone());
            }
            if widgets::button(ui, "Delete", count > 0).clicked() {
                self.question = Some(Question::Delete);
            }
        });
        ui.horizontal(|ui| {
            for (name, to) in [("Move up", at.wrapping_sub(1)), ("Move down", at + 1)] {
                if widgets::button(ui, name, to < count).clicked() {
                    pack.change(|entries, at| {
                        entries.swap(at, to);
                        to
                    });
                }
            }
        });
        if !disk.unread().is_empty() {
            let title =
                RichText::new(format!("Not loaded, and left alone ({})", disk.unread().len()))
                    .color(BAD);
            egui::CollapsingHeader::new(title).default_open(true).show(ui, |ui| {
                egui::ScrollArea::vertical()
                    .max_height(160.0)
                    .show(ui, |ui| disk.unread().iter().for_each(|why| _ = ui.small(why)));
            });
        }
        ui.separator();

        let mut area = egui::ScrollArea::vertical().id_salt("levels").auto_shrink(false);
        // A level that was chosen some other way is brought into sight.
        let (shown, pitch) = (egui::Id::unique("shown level"), ROW + ui.spacing().item_spacing.y);
        if ui.data(|data| data.get_temp(shown)) != Some(pack.selected()) {
            area = area.vertical_scroll_offset(
                (pack.selected() as f32 * pitch - ui.available_height() / 2.0).max(0.0),
            );
        }
        area.show_rows(ui, ROW, pack.entries().len(), |ui, rows| {
            for index in rows {
                let entry = &pack.entries()[index];
                let standing = match self
                    .analyst
                    .diagnosis(entry)
                    .map(|found| (&found.verdict, found.difficulty))
                {
                    _ if !entry.problems.is_empty() => RichText::new("unfinished").color(DOUBT),
                    Some((Verdict::Solved(_), difficulty)) => {
                        RichText::new(format!("{:.1}", difficulty.score())).weak()
                    }
                    Some((Verdict::Unsolvable, _)) => RichText::new("no win").color(BAD),
                    _ => RichText::new(""),
                };
                let text = format!("{}.  {}", index + 1, W::caption(&entry.level.layout));
                let row = egui::Button::selectable(index == pack.selected(), text)
                    .right_text(standing)
                    .truncate();
                if widgets::spoken(
                    ui.add_sized([ui.available_width(), ROW], row),
                    &format!("Level {}", index + 1),
                )
                .clicked()
                {
                    pack.select(index);
                }
            }
        });
        ui.data_mut(|data| data.insert_temp(shown, pack.selected()));
    }
}
