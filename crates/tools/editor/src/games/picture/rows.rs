//! A row for each block, and under it one for each piece.

use egui::{Color32, ComboBox, Pos2, Rect, Ui, Vec2};
use picture_rules::{BlockData, Cell, Layout, PALETTE, PieceData, Point, Shape, color_named};
use puzzle::MAX_SIDE;

use super::{SELECTED, edits};
use crate::assets::Assets;
use crate::widgets;

/// By `shapeType`.
pub const SHAPES: [&str; Shape::COUNT] =
    ["2 across", "2 down", "upper L", "lower L", "single", "3 across", "3 down"];
/// By `moveAxis`.
const AXES: [&str; 3] = ["free", "sideways", "up, down"];
const PREVIEW: f32 = 56.0;

enum Wish {
    Merge,
    Delete,
    DeletePiece(usize),
}

pub fn vector(cell: Cell) -> Vec2 {
    egui::vec2(cell.x.into(), cell.y.into())
}

pub fn draw_piece(painter: &egui::Painter, shape: Shape, head: Pos2, pitch: f32, color: Color32) {
    let square = |cell: Cell| {
        Rect::from_min_size(head + vector(cell) * pitch, Vec2::splat(pitch)).shrink(1.0)
    };
    for pair in shape.cells().windows(2).chain([&shape.cells()[..1]]) {
        painter.rect_filled(square(pair[0]).union(square(pair[pair.len() - 1])), 2.0, color);
    }
}

fn shade(key: &str) -> Color32 {
    color_named(key)
        .map_or(Color32::GRAY, |color| widgets::color(scene::Color::hex(PALETTE[color].1)))
}

/// The block as it is when it has been solved.
fn preview(ui: &mut Ui, block: &BlockData, assets: &mut Assets) -> egui::Response {
    let (room, response) = ui.allocate_exact_size(Vec2::splat(PREVIEW), egui::Sense::click());
    let size = vector(block.block_size.cell()).max(Vec2::splat(1.0));
    let (pitch, painter) = (PREVIEW / size.max_elem(), ui.painter_at(room));
    let whole = Rect::from_center_size(room.center(), size * pitch);
    for (piece, shape) in block
        .piece_datas
        .iter()
        .filter_map(|piece| Some((piece, Shape::numbered(piece.shape_type)?)))
    {
        draw_piece(
            &painter,
            shape,
            whole.min + vector(piece.head_position.cell()) * pitch,
            pitch,
            shade(&block.color_key),
        );
    }
    if let Some(sprite) = assets.thumbnail(ui.ctx(), &block.picture()) {
        let fitted =
            sprite.resolution_vec2() * (whole.size() * 0.8 / sprite.resolution_vec2()).min_elem();
        egui::Image::new(&sprite).paint_at(ui, Rect::from_center_size(whole.center(), fitted));
    }
    response
}

fn point(ui: &mut Ui, name: &str, point: &mut Point, least: i64) {
    ui.horizontal(|ui| {
        widgets::figure(ui, &format!("{name} x"), &mut point.x, least..=MAX_SIDE as i64);
        widgets::figure(ui, &format!("{name} y"), &mut point.y, least..=MAX_SIDE as i64);
    });
}

fn choice(ui: &mut Ui, name: &str, value: &mut i64, names: &[&str]) {
    let list = ComboBox::from_id_salt(name)
        .width(74.0)
        .selected_text(names.get(*value as usize).copied().unwrap_or("?"));
    let list = list.show_ui(ui, |ui| {
        (0..).zip(names).for_each(|(number, name)| _ = ui.selectable_value(value, number, *name))
    });
    widgets::named(list.response, name);
}

pub fn blocks(ui: &mut Ui, layout: &mut Layout, selected: &mut Option<usize>, assets: &mut Assets) {
    let mut wish = None;
    for (number, block) in layout.blocks.iter_mut().enumerate() {
        let (mut frame, name) = (egui::Frame::group(ui.style()), format!("block {}", number + 1));
        frame.stroke.color = if *selected == Some(number) { SELECTED } else { frame.stroke.color };
        let shown = frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            let wish =
                ui.horizontal(|ui| block_row(ui, (number, &name), block, selected, assets)).inner;
            wish.or(piece_rows(ui, &name, &mut block.piece_datas))
        });
        wish = wish.or(shown.inner.map(|wish| (number, wish)));
    }
    match wish {
        Some((block, Wish::Merge)) => edits::merge(layout, block, selected),
        Some((block, Wish::Delete)) => _ = edits::remove_block(layout, block, selected),
        Some((block, Wish::DeletePiece(piece))) => {
            edits::remove_piece(layout, [block, piece], selected)
        }
        None => {}
    }
}

fn block_row(
    ui: &mut Ui,
    (number, name): (usize, &str),
    block: &mut BlockData,
    selected: &mut Option<usize>,
    assets: &mut Assets,
) -> Option<Wish> {
    let (mut toggles, mut wish) = (preview(ui, block, assets).clicked(), None);
    ui.vertical(|ui| {
        ui.horizontal(|ui| {
            toggles |= widgets::named(
                ui.add(egui::Button::new("Select").selected(*selected == Some(number))),
                &format!("Select {name}"),
            )
            .clicked();
            let merge =
                widgets::button(ui, "Merge", selected.is_some_and(|selected| selected != number));
            let merge = widgets::named(merge, &format!("Merge {name} into the selected block"));
            wish = merge
                .on_disabled_hover_text("Select the block that this one should join.")
                .clicked()
                .then_some(Wish::Merge);
            if widgets::named(ui.button("Delete"), &format!("Delete {name}")).clicked() {
                wish = Some(Wish::Delete);
            }
            ui.label("Size:");
            point(ui, &format!("Size of {name}"), &mut block.block_size, 1);
        });
        ui.horizontal(|ui| {
            let colored = |key: &str| egui::RichText::new(key).color(shade(key));
            let colors = ComboBox::from_id_salt(name)
                .selected_text(colored(&block.color_key))
                .show_ui(ui, |ui| {
                    PALETTE.iter().for_each(|&(key, _)| {
                        _ = ui.selectable_value(&mut block.color_key, key.into(), colored(key))
                    });
                });
            widgets::named(colors.response, &format!("Color of {name}"));
            widgets::picture_list(
                ui,
                &format!("Sprite of {name}"),
                assets,
                "blocks",
                &mut block.sprite_name,
            );
            ui.weak(format!("blocks[{number}]"));
        });
    });
    if toggles {
        *selected = Some(number).filter(|_| *selected != Some(number));
    }
    wish
}

fn piece_rows(ui: &mut Ui, block: &str, pieces: &mut [PieceData]) -> Option<Wish> {
    let (mut wish, mut zero) = (None, None);
    (
        ui.spacing_mut().item_spacing.x,
        ui.spacing_mut().interact_size.x,
        ui.spacing_mut().button_padding.x,
    ) = (3.0, 26.0, 4.0);
    egui::Grid::new(block).min_col_width(20.0).show(ui, |ui| {
        ["shape", "startPos", "headPosition", "axis", "zero"]
            .into_iter()
            .for_each(|title| _ = ui.label(egui::RichText::new(title).size(11.0)));
        ui.end_row();
        for (number, piece) in pieces.iter_mut().enumerate() {
            let name = |field: &str| format!("{field} piece {} of {block}", number + 1);
            choice(ui, &name("Shape of"), &mut piece.shape_type, &SHAPES);
            point(ui, &name("startPos of"), &mut piece.start_pos, 0);
            point(ui, &name("headPosition of"), &mut piece.head_position, 0);
            choice(ui, &name("Axis of"), &mut piece.move_axis, &AXES);
            if widgets::named(ui.radio(piece.is_zero_pos, ""), &name("Zero:")).clicked() {
                zero = Some(number);
            }
            if widgets::named(ui.button("x"), &name("Delete")).clicked() {
                wish = Some(Wish::DeletePiece(number));
            }
            ui.end_row();
        }
    });
    if let Some(zero) = zero {
        pieces
            .iter_mut()
            .enumerate()
            .for_each(|(number, piece)| piece.is_zero_pos = number == zero);
    }
    wish
}
