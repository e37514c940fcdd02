//! Difficulty across the pack.

use egui::{Align2, Color32, FontId, Rect, Sense, Ui, pos2};

use super::{Frame, Open};
use crate::widgets::{self, BAD, DOUBT};
use crate::workshop::Workshop;

const BAR: Color32 = Color32::from_rgb(100, 160, 240);

impl<W: Workshop> Frame<W> {
    pub(super) fn plot(&mut self, ui: &mut Ui) {
        let Some(Open { pack, .. }) = &mut self.open else { return };
        let (analyst, count) = (&self.analyst, pack.entries().len());
        let is_open = |index: usize| {
            pack.entries()[index].problems.is_empty()
                && analyst.diagnosis(&pack.entries()[index]).is_none()
        };
        let open: Vec<_> = (0..count).map(is_open).collect();
        let scored = open.iter().filter(|is_open| !**is_open).count();
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let sort = widgets::button(ui, "Sort by difficulty", scored == count && count > 1);
            if sort.on_hover_text("Easiest first. Levels with no score go last.").clicked() {
                pack.change(|entries, at| {
                    let (chosen, score) =
                        (entries[at].clone(), |entry| analyst.score(entry).unwrap_or(f64::MAX));
                    let mut ranked: Vec<_> =
                        entries.iter().map(|entry| (score(entry), entry.clone())).collect();
                    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
                    *entries = ranked.into_iter().map(|(_, entry)| entry).collect();
                    entries
                        .iter()
                        .position(|entry| std::sync::Arc::ptr_eq(entry, &chosen))
                        .unwrap_or(at)
                });
            }
            ui.label(format!("Scored {scored} of {count}"));
        });

        let (whole, area) = ui.allocate_exact_size(
            ui.available_size() - egui::vec2(0.0, 4.0),
            Sense::click_and_drag(),
        );
        let (rect, painter) =
            (whole.with_min_x(whole.min.x + 28.0).with_min_y(whole.min.y + 6.0), ui.painter());
        let (pitch, height) = ((rect.width() / count.max(1) as f32).min(40.0), |score: f64| {
            rect.max.y - rect.height() * score as f32 / 100.0
        });
        for score in [0.0, 50.0, 100.0] {
            painter.hline(rect.x_range(), height(score), (1.0, Color32::from_gray(60)));
            painter.text(
                pos2(rect.min.x - 4.0, height(score)),
                Align2::RIGHT_CENTER,
                score,
                FontId::proportional(11.0),
                Color32::GRAY,
            );
        }
        for (index, entry) in pack.entries().iter().enumerate().filter(|&(index, _)| !open[index]) {
            let (left, score) = (rect.min.x + index as f32 * pitch, analyst.score(entry));
            let color = if index == pack.selected() { DOUBT } else { score.map_or(BAD, |_| BAR) };
            let corners = [
                pos2(left, height(score.unwrap_or(3.0))),
                pos2(left + (pitch * 0.85).max(1.0), rect.max.y),
            ];
            painter.rect_filled(Rect::from_points(&corners), 0.0, color);
        }
        let under = area
            .hover_pos()
            .map(|pos| ((pos.x - rect.min.x) / pitch) as usize)
            .filter(|&index| index < count);
        if let Some(index) = under {
            let score = analyst
                .score(&pack.entries()[index])
                .map_or("no score".into(), |score| score.to_string());
            if area.on_hover_text_at_pointer(format!("Level {}: {score}", index + 1)).clicked() {
                pack.select(index);
            }
        }
    }
}
