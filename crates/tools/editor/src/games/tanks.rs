//! Color Tanks' tools. The wall is painted on a plan, since in the game its stacks close up.

mod lanes;

use std::collections::BTreeMap;

use egui::{Color32, Ui};
use lanes::Lanes;
use puzzle::{Level, MAX_SIDE};
use tanks_rules::{Color, LANES, Layout, Tanks, Wall};

use crate::board::{self, Cell, Pen, Touch};
use crate::widgets;
use crate::workshop::{Bench, Workshop};

pub struct TanksTools {
    color: Color,
    erases: bool,
    /// Counted from 0 at the bottom.
    layer: usize,
    pen: Pen,
    lanes: Lanes,
}

impl Default for TanksTools {
    fn default() -> Self {
        Self {
            color: Color::Red,
            erases: false,
            layer: 0,
            pen: Pen::default(),
            lanes: Lanes::default(),
        }
    }
}

fn shade(name: &str) -> Color32 {
    Color::named(name).map_or(Color32::GRAY, |color| widgets::color(tanks_play::FEEL.color(color)))
}

impl Workshop for TanksTools {
    type Rules = Tanks;

    const SIDES: [&'static str; 2] = ["Width", "Height"];

    fn blank() -> Layout {
        Layout { width: 8, height: 8, cells: Vec::new(), lanes: vec![Vec::new(); LANES] }
    }

    fn size(layout: &Layout) -> Cell {
        [layout.width, layout.height].map(|side| side.clamp(1, MAX_SIDE as i64) as usize)
    }

    fn resize(layout: &mut Layout, size: Cell) {
        [layout.width, layout.height] = size.map(|side| side as i64);
        layout.cells.retain(|cell| {
            (0..layout.width).contains(&cell.x) && (0..layout.height).contains(&cell.y)
        });
    }

    fn drawable(layout: &Layout) -> Option<Layout> {
        let mut drawable = Wall::of(layout).with_lanes(&Default::default());
        for (lane, tanks) in drawable.lanes.iter_mut().zip(&layout.lanes) {
            lane.extend(
                tanks
                    .iter()
                    .filter(|tank| tank.charges > 0 && Color::named(&tank.color).is_some())
                    .cloned(),
            );
        }
        Some(drawable)
    }

    fn panel(&mut self, ui: &mut Ui, level: &mut Level<Tanks>, bench: &mut Bench) {
        let layout = &mut level.layout;
        widgets::heading(ui, "Wall");
        ui.horizontal(|ui| {
            for color in Color::ALL {
                if widgets::swatch(
                    ui,
                    color.name(),
                    shade(color.name()),
                    self.color == color && !self.erases,
                )
                .clicked()
                {
                    (self.color, self.erases) = (color, false);
                }
            }
            self.erases |=
                widgets::swatch(ui, "Erase", Color32::from_gray(70), self.erases).clicked();
        });
        let tallest = layout.cells.iter().map(|cell| cell.layers.len()).max().unwrap_or(0);
        self.layer = self.layer.min(tallest);
        ui.horizontal_wrapped(|ui| {
            (0..=tallest.min(40)).for_each(|layer| {
                _ = ui.selectable_value(&mut self.layer, layer, format!("Layer {}", layer + 1))
            })
        });

        let stacks: BTreeMap<_, _> = layout
            .cells
            .iter()
            .map(|cell| ([cell.x as usize, cell.y as usize], &cell.layers))
            .collect();
        // A wall is out of balance all the while that it is painted, and the table below says so.
        let faults: Vec<_> = bench
            .problems
            .iter()
            .filter(|problem| {
                problem.at != "lanes" || layout.lanes.iter().any(|lane| !lane.is_empty())
            })
            .cloned()
            .collect();
        let touches =
            board::plan(ui, Self::size(layout), true, &mut self.pen, &faults, |board, cell| {
                let (stack, bounds) =
                    (stacks.get(&cell).map_or(&[][..], |stack| stack), board.bounds(cell));
                for (layer, name) in stack.iter().enumerate().take(8) {
                    let inset =
                        1.0 + layer as f32 * bounds.width() * 0.32 / stack.len().min(8) as f32;
                    board.painter.rect(
                        bounds.shrink(inset),
                        3.0,
                        shade(name),
                        (1.0, Color32::from_black_alpha(90)),
                        egui::StrokeKind::Inside,
                    );
                }
            });
        touches.into_iter().for_each(|touch| self.paint(layout, touch));
        ui.weak(
            "The tanks fire from below. Upper layers are drawn smaller. The right button erases.",
        );
        self.lanes.panel(ui, layout, self.color);
    }

    fn put_down(&mut self) {
        self.lanes.put_down();
    }
}

impl TanksTools {
    /// A cube that is painted above a lower stack lands on top of it.
    fn paint(&self, layout: &mut Layout, touch: Touch) {
        let [x, y] = touch.cell.map(|figure| figure as i64);
        let at =
            layout.cells.iter().position(|cell| (cell.x, cell.y) == (x, y)).unwrap_or_else(|| {
                layout.cells.push(tanks_rules::Cell { x, y, layers: Vec::new() });
                layout.cells.len() - 1
            });
        let (layers, name) = (&mut layout.cells[at].layers, self.color.name().to_owned());
        match (self.erases || touch.erases, self.layer < layers.len()) {
            (true, true) => _ = layers.remove(self.layer),
            (true, false) => {}
            (false, true) => layers[self.layer] = name,
            (false, false) => layers.push(name),
        }
        if layers.is_empty() {
            layout.cells.remove(at);
        }
    }
}
