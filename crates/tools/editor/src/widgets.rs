//! Small controls that the panels share.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use egui::emath::Numeric;
use egui::{Button, Color32, DragValue, Response, RichText, Role, Stroke, Ui, WidgetInfo};

use crate::assets::Assets;

pub const GOOD: Color32 = Color32::from_rgb(110, 220, 130);
pub const BAD: Color32 = Color32::from_rgb(255, 120, 125);
pub const DOUBT: Color32 = Color32::from_rgb(255, 200, 90);

pub fn color(scene::Color([red, green, blue, _]): scene::Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).strong().size(15.0));
}

/// Gives a control the name that a screen reader says, where its face does not tell it from others.
pub fn spoken(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// The same, and shows it under the pointer.
pub fn named(response: Response, name: &str) -> Response {
    spoken(response, name).on_hover_text(name)
}

/// A figure that is out of range is left so until it is changed.
pub fn figure<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: RangeInclusive<N>,
) -> Response {
    let field = DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .update_while_editing(false);
    named(ui.add(field.speed(0.08)), name)
}

pub fn labelled<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: RangeInclusive<N>,
) -> Response {
    ui.label(format!("{name}:"));
    figure(ui, name, value, range)
}

pub fn button(ui: &mut Ui, text: &str, enabled: bool) -> Response {
    ui.add_enabled(enabled, Button::new(text))
}

/// A button in a colour of the game's.
pub fn swatch(ui: &mut Ui, text: &str, fill: Color32, is_chosen: bool) -> Response {
    let stroke = Stroke::new(2.0, if is_chosen { Color32::WHITE } else { Color32::TRANSPARENT });
    let ink = if fill.intensity() > 0.42 { Color32::BLACK } else { Color32::WHITE };
    let response = ui.add(
        Button::new(RichText::new(text).color(ink))
            .fill(fill)
            .stroke(stroke)
            .min_size(egui::vec2(44.0, 24.0)),
    );
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, text));
    response
}

/// A list of the pictures in a folder, each with its thumbnail.
pub fn picture_list(
    ui: &mut Ui,
    name: &str,
    assets: &mut Assets,
    folder: &str,
    chosen: &mut String,
) {
    let list = egui::ComboBox::from_id_salt(name)
        .selected_text(chosen.as_str())
        .height(420.0)
        .show_ui(ui, |ui| {
            for name in assets.names(folder) {
                let thumbnail = assets.thumbnail(ui.ctx(), &format!("{folder}/{name}"));
                let image = thumbnail.map(|texture| {
                    egui::Image::new(&texture).fit_to_exact_size(egui::Vec2::splat(32.0))
                });
                let row = Button::opt_image_and_text(image, Some(name.as_str().into()))
                    .selected(*chosen == name);
                if ui.add(row.frame_when_inactive(*chosen == name)).clicked() {
                    *chosen = name;
                }
            }
        });
    named(list.response, name);
}

/// The files that have just been dropped on the window.
pub fn dropped(ui: &Ui) -> Vec<PathBuf> {
    ui.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect())
}
