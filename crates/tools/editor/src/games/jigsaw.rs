//! Jigsaw's tools.

use content::File;
use egui::{TextureHandle, Ui};
use jigsaw_rules::{Cut, Jigsaw, Layout, Style};
use photo::RgbaImage;
use puzzle::{Level, MAX_SIDE};
use scene::UVec2;
use scene::lyon::path::{Event, iterator::PathIterator};

use crate::background::Background;
use crate::board::Cell;
use crate::disk::Step;
use crate::workshop::{Bench, Workshop};
use crate::{assets, widgets};

const PREVIEW_PIXELS: u32 = 800 * 600;
const PHOTO_PIXELS: u32 = 25_000_000;

#[derive(Default)]
pub struct JigsawTools {
    /// The layout that the preview is of, or is being drawn for.
    previewed: Option<Layout>,
    preview: Option<TextureHandle>,
    drawing: Option<Background<Result<RgbaImage, String>>>,
}

/// A picture of at most `pixels`, and the layout's cut of it.
fn cut(file: &File, layout: &Layout, pixels: u32) -> Result<(RgbaImage, Cut), String> {
    let picture =
        photo::decode_opaque(&file.bytes).map_err(|error| format!("{}: {error}", file.origin))?;
    let picture = photo::at_most(picture, pixels);
    let cut = Cut::new(
        layout.grid(),
        UVec2::from(picture.dimensions()).as_vec2(),
        layout.style,
        layout.seed,
    );
    Ok((picture, cut))
}

fn drawn_apart(picture: &RgbaImage, cut: &Cut) -> RgbaImage {
    let gap = cut.clear_gap();
    let [width, height] = cut.size_apart(gap).map(|side| side as u32);
    RgbaImage::from_raw(width, height, cut.drawn_apart(picture, gap)).expect("it has that size")
}

/// The picture with each edge drawn on it, light beside dark so that it shows on any colour.
fn outlined(mut picture: RgbaImage, cut: &Cut) -> RgbaImage {
    for (shift, ink) in [(1.0, [20, 20, 30, 255]), (0.0, [255; 4])] {
        // The right side and the bottom one.
        let sides = (0..cut.pieces()).flat_map(|piece| [1, 2].map(|side| cut.side(piece, side)));
        for side in sides {
            for event in side.iter().flattened(0.3) {
                let Event::Line { from, to } = event else { continue };
                let steps = ((to - from).length() * 2.0).ceil();
                for at in (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps)) {
                    picture
                        .get_pixel_mut_checked((at.x + shift) as u32, (at.y + shift) as u32)
                        .into_iter()
                        .for_each(|pixel| pixel.0 = ink);
                }
            }
        }
    }
    picture
}

impl Workshop for JigsawTools {
    type Rules = Jigsaw;

    // A stored line would fix the spread of the pieces, which should suit each player's screen.
    const KEEPS_FOUND_LINES: bool = false;

    fn blank() -> Layout {
        Layout {
            picture: "fig".into(),
            rows: 3,
            cols: 4,
            seed: 1,
            size: Some([4, 3]),
            ..Layout::default()
        }
    }

    fn size(layout: &Layout) -> Cell {
        [layout.cols, layout.rows].map(|side| side.clamp(1, MAX_SIDE as i64) as usize)
    }

    fn resize(layout: &mut Layout, size: Cell) {
        [layout.cols, layout.rows] = size.map(|side| side as i64);
    }

    fn drawable(_: &Layout) -> Option<Layout> {
        None
    }

    fn caption(layout: &Layout) -> String {
        format!("{}, {} pieces", layout.picture, layout.cols.saturating_mul(layout.rows))
    }

    fn panel(&mut self, ui: &mut Ui, level: &mut Level<Jigsaw>, bench: &mut Bench) {
        let (former, layout) = (level.layout.picture.clone(), &mut level.layout);
        widgets::heading(ui, "Picture");
        ui.horizontal(|ui| {
            widgets::picture_list(
                ui,
                "Choose the picture",
                bench.assets,
                "photos",
                &mut layout.picture,
            );
            ui.weak("or drop an image on the window.");
        });
        for path in widgets::dropped(ui) {
            let imported = bench
                .assets
                .import(&path, "photos", PHOTO_PIXELS)
                .map(|name| layout.picture = name);
            *bench.message =
                Some(imported.map(|()| format!("There is a new picture, `{}`.", layout.picture)));
        }
        let file = layout.shipped_picture().and_then(|name| bench.assets.content.picture(&name));
        if layout.picture != former {
            layout.size = file.and_then(|file| photo::size(&file.bytes).ok());
        }
        widgets::heading(ui, "Cut");
        ui.horizontal(|ui| {
            Style::all()
                .for_each(|style| _ = ui.selectable_value(&mut layout.style, style, style.name()));
            widgets::labelled(ui, "Seed", &mut layout.seed, 0..=u32::MAX.into());
            ui.checkbox(&mut layout.rotation, "Pieces turn");
        });
        let Some(file) = file.filter(|_| layout.validate().is_empty()) else { return };
        let previewed = self.preview(ui, file, layout);
        let exported = ui.horizontal(|ui| {
            ["svg", "png"].map(|kind| {
                ui.button(format!("Export {}", kind.to_uppercase())).clicked().then_some(kind)
            })
        });
        for kind in exported.inner.into_iter().flatten() {
            let Some(path) = (bench.ask_where)(&format!(
                "{}-{}x{}.{kind}",
                layout.picture, layout.cols, layout.rows
            )) else {
                continue;
            };
            let written = cut(file, layout, u32::MAX).and_then(|(picture, cut)| {
                let bytes = if kind == "svg" {
                    cut.svg().into_bytes()
                } else {
                    photo::encode_png(&drawn_apart(&picture, &cut))
                };
                Step::Write(path.clone(), bytes).take()
            });
            *bench.message = Some(written.map(|()| format!("Exported {}", path.display())));
        }
        *bench.message = previewed.err().map(Err).or(bench.message.take());
    }
}

impl JigsawTools {
    fn preview(&mut self, ui: &mut Ui, file: &File, layout: &Layout) -> Result<(), String> {
        // One is drawn at a time, so a drag of the seed does not pile up work.
        if self.drawing.is_none() && self.previewed.as_ref() != Some(layout) {
            let (file, layout) = (file.clone(), self.previewed.insert(layout.clone()).clone());

            let draw = move || {
                cut(&file, &layout, PREVIEW_PIXELS).map(|(picture, cut)| outlined(picture, &cut))
            };
            self.drawing = Some(Background::start(ui.ctx(), move |reporter| reporter.send(draw())));
        }
        if let Some(drawn) = self.drawing.as_mut().and_then(Background::take) {
            self.drawing = None;
            let drawn = drawn?;
            self.preview = Some(assets::texture(
                ui.ctx(),
                [drawn.width() as usize, drawn.height() as usize],
                &drawn,
            ));
        }
        if let Some(preview) = &self.preview {
            ui.add(egui::Image::new(preview).max_width(ui.available_width()).alt_text("The cut"));
        }
        Ok(())
    }
}
