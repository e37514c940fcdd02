//! The generator's window.

use egui::Ui;
use puzzle::{Difficulty, Generate, Generated, Level, Problems, json};
use rayon::prelude::*;
use serde_json::{Map, Value};

use crate::background::Background;
use crate::widgets::{self, BAD};
use crate::workshop::{LevelOf, Workshop};

type Settings<W> = <<W as Workshop>::Rules as Generate>::Settings;
type Made<W> = (Difficulty, usize, LevelOf<W>);

pub struct Generator<W: Workshop> {
    pub is_open: bool,
    /// The game's settings, as their file would have them.
    settings: Map<String, Value>,
    schema: schemars::Schema,
    count: usize,
    seed: u32,
    running: Option<Background<Result<Made<W>, String>>>,
    made: Vec<Made<W>>,
    failure: Option<String>,
}

impl<W: Workshop> Default for Generator<W> {
    fn default() -> Self {
        let Ok(Value::Object(settings)) = serde_json::to_value(Settings::<W>::default()) else {
            unreachable!("settings are an object")
        };
        let schema = schemars::schema_for!(Settings<W>);
        Self {
            is_open: false,
            settings,
            schema,
            count: 10,
            seed: 1,
            running: None,
            made: Vec::new(),
            failure: None,
        }
    }
}

/// `stackedPercent` as "Stacked percent".
fn spelt(key: &str) -> String {
    let letter = |(place, letter): (usize, char)| match place {
        0 => letter.to_uppercase().collect(),
        _ if letter.is_uppercase() => format!(" {}", letter.to_lowercase()),
        _ => letter.to_string(),
    };
    key.chars().enumerate().map(letter).collect()
}

fn setting(ui: &mut Ui, name: &str, value: &mut Value) {
    match value {
        Value::Bool(is_on) => _ = widgets::named(ui.checkbox(is_on, ""), name),
        Value::String(text) => _ = widgets::named(ui.text_edit_singleline(text), name),
        Value::Array(ends) if ends.first().is_some_and(Value::is_number) => {
            for (end, word) in ends.iter_mut().zip(["from", "to"]) {
                let mut figure = end.as_u64().unwrap_or(0);
                ui.label(word);
                widgets::figure(ui, &format!("{name} {word}"), &mut figure, 0..=100_000);
                *end = figure.into();
            }
        }
        Value::Array(words) => {
            let mut text = words.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(",");
            widgets::named(ui.text_edit_singleline(&mut text), name);
            *words = text.split(',').map(Value::from).collect();
        }
        _ => {}
    }
}

fn level_of<W: Workshop>(
    Generated { text, extension, .. }: &Generated,
) -> Result<LevelOf<W>, Problems> {
    match *extension {
        "json" => Level::read(text),
        _ => Ok(W::read_collection(text.as_bytes(), None)?.remove(0)),
    }
}

impl<W: Workshop> Generator<W> {
    /// Returns the levels, easiest first, once a batch has ended or been cancelled.
    pub fn show(&mut self, window: &egui::Context, existing: usize) -> Vec<LevelOf<W>> {
        while let Some(made) = self.running.as_mut().and_then(Background::take) {
            made.map_or_else(|cause| self.failure = Some(cause), |made| self.made.push(made));
        }
        let mut is_open = self.is_open;
        egui::Window::new("Generator")
            .open(&mut is_open)
            .resizable(false)
            .collapsible(false)
            .default_pos([260.0, 70.0])
            .show(window, |ui| {
                ui.add_enabled_ui(self.running.is_none(), |ui| self.form(ui));
                self.controls(ui, existing);
            });
        self.is_open = is_open;
        self.running.take_if(|running| running.is_done() || self.failure.is_some() || !is_open);
        if self.running.is_some() {
            return Vec::new();
        }
        // Its window was drawn while they were still being made.
        self.made.first().into_iter().for_each(|_| window.request_repaint());
        self.made.sort_by_key(|&(difficulty, serial, _)| (difficulty, serial));
        self.made.drain(..).map(|(.., level)| level).collect()
    }

    fn form(&mut self, ui: &mut Ui) {
        ui.weak("Each setting runs from one figure to the other over the batch.");
        egui::Grid::new("settings").striped(true).show(ui, |ui| {
            for (key, value) in &mut self.settings {
                let (name, meaning) =
                    (spelt(key), self.schema.pointer(&format!("/properties/{key}/description")));
                ui.label(&name).on_hover_text(meaning.and_then(Value::as_str).unwrap_or(&name));
                ui.horizontal(|ui| setting(ui, &name, value));
                ui.end_row();
            }
        });
        ui.horizontal(|ui| {
            widgets::labelled(ui, "Levels to make", &mut self.count, 1..=10_000);
            widgets::labelled(ui, "Seed", &mut self.seed, 0..=u32::MAX);
        });
    }

    fn controls(&mut self, ui: &mut Ui, existing: usize) {
        if self.running.is_some() {
            let (done, all) = (self.made.len(), self.count);
            ui.add(
                egui::ProgressBar::new(done as f32 / all as f32)
                    .text(format!("{done} of {all}"))
                    .desired_width(320.0),
            );
            self.running.take_if(|_| {
                ui.button("Cancel").on_hover_text("The levels that are done are kept.").clicked()
            });
            return;
        }
        let settings =
            json::read::<Settings<W>>(&json::write(&self.settings)).map_err(Problems::from);
        let settings = settings.and_then(|settings| {
            Problems::check(W::Rules::validate_settings(&settings)).map(|()| settings)
        });
        let faults = settings
            .as_ref()
            .err()
            .into_iter()
            .flat_map(|problems| &problems.0)
            .map(ToString::to_string);
        faults.chain(self.failure.clone()).for_each(|fault| _ = ui.colored_label(BAD, fault));
        if let (true, Ok(settings)) =
            (widgets::button(ui, "Append to the pack", settings.is_ok()).clicked(), settings)
        {
            let orders = W::Rules::orders(self.seed.into(), existing, self.count);
            (self.failure, self.seed) = (None, self.seed.wrapping_add(1));
            self.running = Some(Background::start(ui.ctx(), move |reporter| {
                orders.par_iter().with_max_len(1).for_each(|&order| {
                    let generated =
                        W::Rules::generate_while(&settings, order, &|| reporter.is_wanted());
                    let made = generated.and_then(|generated| {
                        Ok((generated.difficulty, order.serial, level_of::<W>(&generated)?))
                    });
                    reporter.send(made.map_err(|problems| problems.0[0].to_string()));
                });
            }));
        }
    }
}
