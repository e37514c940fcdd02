//! The page that offers packs.

use egui::Ui;

use super::Frame;
use crate::places::{self, Offer};
use crate::widgets;
use crate::workshop::Workshop;

impl<W: Workshop> Frame<W> {
    pub(super) fn chooser(&mut self, ui: &mut Ui) {
        let (folder, mut chosen) = (self.levels_folder(), None);
        ui.vertical_centered(|ui| {
            ui.add_space(60.0);
            ui.heading("Choose a pack");
            ui.weak(folder.display().to_string());
            ui.add_space(16.0);
            for offer in &self.offers {
                let (Offer::OnDisk(path) | Offer::BuiltIn(path)) = offer;
                let (name, is_built_in) = (
                    path.strip_prefix(&folder).unwrap_or(path).display(),
                    matches!(offer, Offer::BuiltIn(_)),
                );
                let text =
                    if is_built_in { format!("Edit a copy of {name}") } else { name.to_string() };
                if ui.add(egui::Button::new(text).min_size(egui::vec2(300.0, 34.0))).clicked() {
                    chosen = Some((path.clone(), is_built_in));
                }
            }
            ui.add_space(24.0);
            widgets::named(
                ui.add(
                    egui::TextEdit::singleline(&mut self.new_pack)
                        .hint_text("A name for a new pack")
                        .desired_width(292.0),
                ),
                "New pack's name",
            );
            let name = self.new_pack.trim().to_lowercase();
            let is_plain = !name.is_empty()
                && name.chars().all(|letter| letter.is_alphanumeric() || " -_".contains(letter));
            if widgets::button(ui, "New pack", is_plain)
                .on_disabled_hover_text("Name it with letters, digits, spaces and dashes.")
                .clicked()
            {
                chosen = Some((folder.join(name), false));
            }
        });
        if let Some((path, is_built_in)) = chosen {
            let copied =
                if is_built_in { places::copy_built_in(&path, Self::GAME) } else { Ok(()) };
            let opened = copied.and_then(|()| self.open_path(&path));
            self.report(opened);
            ui.ctx().request_repaint();
        }
    }
}
