//! Saving, reloading and undo, and the questions that guard unsaved work.

use egui::{Key, KeyboardShortcut, Modifiers, Ui, ViewportCommand};

use super::{Frame, Open};
use crate::disk::{Disk, Step};
use crate::pack::Pack;
use crate::widgets::{self, BAD, DOUBT};
use crate::workshop::Workshop;
use crate::{Editor, places};

/// What the designer is being asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Delete,
    Reload,
    Packs,
    Close,
}

impl<W: Workshop> Frame<W> {
    fn is_unsaved(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.pack.is_unsaved())
    }

    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        let Some(Open { path, disk, pack }) = &mut self.open else { return };
        let is_typing = ui.ctx().text_edit_focused() || self.question.is_some();
        let pressed = |ui: &Ui, modifiers, key| {
            ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
        };
        let redoes = !is_typing
            && (pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
                || pressed(ui, Modifiers::COMMAND, Key::Y));
        let undoes = !is_typing && pressed(ui, Modifiers::COMMAND, Key::Z);
        let (mut saves, mut wish) =
            (self.question.is_none() && pressed(ui, Modifiers::COMMAND, Key::S), None);
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            saves |= ui.button("Save All").on_hover_text("Ctrl+S").clicked();
            wish = ui.button("Reload from Disk").clicked().then_some(Question::Reload);
            wish = wish.or(ui.button("Other packs").clicked().then_some(Question::Packs));
            ui.separator();
            let keys = [("Undo", "Ctrl+Z", undoes), ("Redo", "Ctrl+Y", redoes)];
            for ((name, key, is_pressed), can) in keys.into_iter().zip(pack.can_travel()) {
                if widgets::button(ui, name, can).on_hover_text(key).clicked() || is_pressed {
                    pack.travel(name == "Undo");
                    self.workshop.put_down();
                }
            }
            ui.separator();
            ui.add_enabled_ui(!disk.is_single(), |ui| {
                ui.toggle_value(&mut self.generator.is_open, "Generate")
            });
            ui.toggle_value(&mut self.shows_plot, "Difficulty plot");
            ui.separator();
            if pack.is_unsaved() {
                ui.colored_label(DOUBT, "Unsaved changes");
            }
            ui.add(
                egui::Label::new(egui::RichText::new(path.display().to_string()).weak()).truncate(),
            );
        });
        ui.add_space(2.0);
        if saves {
            self.message = Some(self.save());
        }
        match wish {
            Some(_) if self.is_unsaved() => self.question = wish,
            Some(wish) => self.carry_out(ui, wish),
            None => {}
        }
    }

    pub(super) fn status(&self, ui: &mut Ui) {
        match &self.message {
            Some(Ok(news)) => ui.label(news),
            Some(Err(failure)) => ui.colored_label(BAD, failure),
            None => ui.label(""),
        };
    }

    /// After a failure the levels stay as they are here, and saving can be tried again.
    fn save(&mut self) -> Result<String, String> {
        let steps = self.steps_to_save().map_err(|cause| format!("Nothing was saved. {cause}"))?;
        let taken = steps.iter().try_for_each(Step::take);
        let Some(Open { path, disk, pack }) = &mut self.open else { return Ok(String::new()) };
        *disk = taken.and_then(|()| Disk::open(path)).map_err(|cause| {
            disk.recover(&steps);
            format!("Saving stopped, and no level is lost. {cause}")
        })?;
        pack.note_saved(disk.levels());
        let how =
            places::root_of(path, Self::GAME).filter(|_| path.is_dir()).map(|(root, name)| {
                let (game, number) = (Self::GAME, pack.selected() + 1);
                format!(
                    " To play it: quintet play {game} \"{name}/{number}\" --content \"{}\"",
                    root.display()
                )
            });
        Ok(format!("Saved.{}", how.unwrap_or_default()))
    }

    pub(super) fn ask(&mut self, ui: &Ui) {
        if ui.input(|input| input.viewport().close_requested())
            && self.is_unsaved()
            && !self.may_close
        {
            ui.ctx().send_viewport_cmd(ViewportCommand::CancelClose);
            self.question = Some(Question::Close);
        }
        let Some(question) = self.question else { return };
        let number = self.open.as_ref().map_or(0, |open| open.pack.selected() + 1);
        let (text, answers): (_, &[_]) = match question {
            Question::Delete => (format!("Delete level {number}?"), &["Delete it", "Keep it"]),
            Question::Reload => ("Drop the unsaved changes?".into(), &["Drop them", "Go back"]),
            Question::Packs | Question::Close => {
                ("Save the changes first?".into(), &["Save them", "Drop them", "Go back"])
            }
        };
        let modal = egui::Modal::new(egui::Id::unique("question")).show(ui.ctx(), |ui| {
            ui.heading(text);
            ui.add_space(12.0);
            ui.horizontal(|ui| {
                answers.iter().fold(None, |chosen, answer| {
                    ui.button(*answer).clicked().then_some(answer).or(chosen)
                })
            })
            .inner
        });
        self.question.take_if(|_| modal.inner.is_some() || modal.should_close());
        if modal.inner == Some(&"Save them") {
            self.message = Some(self.save());
        }
        match modal.inner {
            Some(&"Save them") if self.is_unsaved() => {}
            Some(answer) if Some(answer) != answers.last() => self.carry_out(ui, question),
            _ => {}
        }
    }

    fn carry_out(&mut self, ui: &Ui, question: Question) {
        let Some(Open { path, disk, pack }) = &mut self.open else { return };
        self.workshop.put_down();
        match question {
            Question::Delete => pack.change(|entries, at| {
                entries.remove(at);
                at
            }),
            Question::Reload => {
                let reloaded = Disk::open(path).map(|reopened| {
                    (*pack, *disk) = (Pack::new(reopened.levels(), pack.selected()), reopened)
                });
                self.message = Some(
                    reloaded.and_then(|()| self.assets.refresh()).map(|()| "Reloaded.".into()),
                );
            }
            Question::Packs => self.offer_packs(),
            Question::Close => {
                self.may_close = true;
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            }
        }
        ui.ctx().request_repaint();
    }
}
