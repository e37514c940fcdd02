//! A level's story triggers, and their lines.

use egui::Ui;
use puzzle::MAX_SIDE;
use sokoban_rules::{Line, Trigger};

use crate::assets::Assets;
use crate::widgets;

fn new_line() -> Line {
    Line { speaker: "Pip".into(), text: String::new() }
}

/// `placing` is the trigger whose cell is being chosen on the map.
pub fn panel(
    ui: &mut Ui,
    story: &mut Vec<Trigger>,
    placing: &mut Option<usize>,
    assets: &mut Assets,
) {
    widgets::heading(ui, "Story");
    let mut removed = None;
    for (index, trigger) in story.iter_mut().enumerate() {
        let name = format!("trigger {}", index + 1);
        ui.group(|ui| {
            ui.set_width(ui.available_width());
            ui.horizontal(|ui| {
                ui.strong(format!("{}.", index + 1));
                if widgets::named(
                    ui.selectable_label(trigger.at.is_none(), "At the start"),
                    &format!("Start with {name}"),
                )
                .clicked()
                {
                    (trigger.at, *placing) = (None, None);
                }
                let is_placing = *placing == Some(index);
                let pick = ui.selectable_label(
                    is_placing || trigger.at.is_some(),
                    if is_placing { "Click the map" } else { "On a cell" },
                );
                if widgets::named(pick, &format!("Choose the cell of {name}")).clicked() {
                    *placing = (!is_placing).then_some(index);
                }
                for (figure, axis) in trigger.at.iter_mut().flatten().zip(["Column", "Row"]) {
                    widgets::figure(ui, &format!("{axis} of {name}"), figure, 0..=MAX_SIDE - 1);
                }
                removed =
                    removed.or(widgets::named(ui.button("Delete"), &format!("Delete {name}"))
                        .clicked()
                        .then_some(index));
            });
            lines(ui, &name, &mut trigger.lines, assets);
        });
    }
    if let Some(index) = removed {
        (_, *placing) = (story.remove(index), None);
    }
    if ui.button("Add a trigger").clicked() {
        story.push(Trigger { at: None, lines: vec![new_line()] });
    }
}

fn lines(ui: &mut Ui, trigger: &str, lines: &mut Vec<Line>, assets: &mut Assets) {
    let (mut removed, mut raised, count) = (None, None, lines.len());
    for (index, line) in lines.iter_mut().enumerate() {
        let name = format!("line {} of {trigger}", index + 1);
        ui.horizontal(|ui| {
            let mut speaker = line.speaker.to_lowercase();
            widgets::picture_list(
                ui,
                &format!("Speaker of {name}"),
                assets,
                "portraits",
                &mut speaker,
            );
            if speaker != line.speaker.to_lowercase() {
                let mut letters = speaker.chars();
                line.speaker = letters
                    .next()
                    .into_iter()
                    .flat_map(char::to_uppercase)
                    .chain(letters)
                    .collect();
            }
            raised = raised.or(widgets::named(
                widgets::button(ui, "Up", index > 0),
                &format!("Raise {name}"),
            )
            .clicked()
            .then_some(index));
            removed = removed.or(widgets::named(
                widgets::button(ui, "x", count > 1),
                &format!("Delete {name}"),
            )
            .clicked()
            .then_some(index));
        });
        let text = egui::TextEdit::multiline(&mut line.text)
            .desired_rows(2)
            .desired_width(f32::INFINITY)
            .hint_text("What is said");
        widgets::named(ui.add(text), &format!("Text of {name}"));
    }
    raised.into_iter().for_each(|index| lines.swap(index - 1, index));
    removed.into_iter().for_each(|index| _ = lines.remove(index));
    if widgets::named(ui.button("Add a line"), &format!("Add a line to {trigger}")).clicked() {
        lines.push(new_line());
    }
}
