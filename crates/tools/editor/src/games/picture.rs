//! Picture Blocks' tools.

mod edits;
mod rows;

use egui::{Color32, Stroke, Ui};
use picture_rules::{self as rules, Layout, Picture, STARTS_COMPLETE, Shape};
use puzzle::{Level, MAX_SIDE, Rng, Rules};

use crate::board::{Board, Cell, Touch};
use crate::widgets;
use crate::workshop::{Bench, Workshop};

const SELECTED: Color32 = Color32::from_rgb(255, 230, 0);
const SPRITE_PIXELS: u32 = 512 * 512;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Place,
    Select,
    Wall,
    Erase,
}

pub struct PictureTools {
    tool: Tool,
    pattern: Shape,
    /// A block.
    selected: Option<usize>,
    /// The block and piece that are being dragged, and the way from the pointer's cell to the head.
    held: Option<([usize; 2], rules::Cell)>,
    depth: usize,
    scrambles: u64,
}

impl Default for PictureTools {
    fn default() -> Self {
        let pattern = Shape::all().next().expect("there are shapes");
        Self { tool: Tool::default(), pattern, selected: None, held: None, depth: 3, scrambles: 0 }
    }
}

fn narrow([x, y]: Cell) -> rules::Cell {
    rules::Cell::new(x as i16, y as i16)
}

/// Those that are on the grid.
fn on_grid(layout: &Layout, cells: impl Iterator<Item = rules::Cell>) -> Vec<Cell> {
    cells
        .filter(|cell| cell.is_within(layout.size()))
        .map(|cell| [cell.x as usize, cell.y as usize])
        .collect()
}

impl Workshop for PictureTools {
    type Rules = Picture;

    fn blank() -> Layout {
        Layout {
            cols: 5,
            rows: 6,
            time_limit: 90,
            freeze_booster_count: 1,
            hint_booster_count: 2,
            shuffle_booster_count: 1,
            grid_expander_booster_count: 1,
            ..Layout::default()
        }
    }

    fn size(layout: &Layout) -> Cell {
        [layout.cols, layout.rows].map(|side| side.clamp(1, MAX_SIDE as i64) as usize)
    }

    /// Walls are cut off. A piece is pushed in instead, since its picture needs it.
    fn resize(layout: &mut Layout, size: Cell) {
        [layout.cols, layout.rows] = size.map(|side| side as i64);
        layout.obstacles.retain(|wall| wall.cell().is_within(narrow(size)));
        for piece in layout.blocks.iter_mut().flat_map(|block| &mut block.piece_datas) {
            edits::put(piece, piece.start_pos.cell(), narrow(size));
        }
    }

    fn drawable(layout: &Layout) -> Option<Layout> {
        Some(edits::startable(layout, narrow(Self::size(layout))))
    }

    fn caption(layout: &Layout) -> String {
        let sprites: Vec<_> = layout.blocks.iter().map(|block| &*block.sprite_name).collect();
        format!("{} x {}  {}", layout.cols, layout.rows, sprites.join(", "))
    }

    fn panel(&mut self, ui: &mut Ui, level: &mut Level<Picture>, bench: &mut Bench) {
        let layout = &mut level.layout;
        self.selected.take_if(|block| *block >= layout.blocks.len());
        ui.horizontal(|ui| {
            widgets::labelled(ui, "Time limit in seconds", &mut layout.time_limit, 1..=36_000)
        });
        ui.horizontal(|ui| {
            widgets::labelled(ui, "Freeze", &mut layout.freeze_booster_count, 0..=99);
            widgets::labelled(ui, "Hint", &mut layout.hint_booster_count, 0..=99);
            widgets::labelled(ui, "Shuffle", &mut layout.shuffle_booster_count, 0..=99);
            widgets::labelled(ui, "Expander", &mut layout.grid_expander_booster_count, 0..=99);
        });
        self.tools(ui);
        self.scramble(ui, layout, bench);

        widgets::heading(ui, "Blocks");
        ui.horizontal(|ui| {
            if ui
                .button("Refresh Sprites")
                .on_hover_text(
                    bench.assets.root.join("assets/pictures/blocks").display().to_string(),
                )
                .clicked()
            {
                *bench.message = Some(
                    bench
                        .assets
                        .refresh()
                        .map(|()| format!("Sprites: {}", bench.assets.names("blocks").len())),
                );
            }
            ui.weak("A dropped image becomes a sprite.");
        });
        for path in widgets::dropped(ui) {
            let imported = bench.assets.import(&path, "blocks", SPRITE_PIXELS);
            if let (Ok(name), Some(block)) = (&imported, self.selected) {
                layout.blocks[block].sprite_name = name.clone();
            }
            *bench.message = Some(imported.map(|name| format!("There is a new sprite, `{name}`.")));
        }
        rows::blocks(ui, layout, &mut self.selected, bench.assets);
    }

    fn touch(&mut self, layout: &mut Layout, touch: Touch) {
        let cell = narrow(touch.cell);
        match if touch.erases { Tool::Erase } else { self.tool } {
            Tool::Place if touch.is_first => match edits::piece_at(layout, cell) {
                Some([block, _]) => self.selected = Some(block),
                None => edits::place(layout, self.pattern, cell),
            },
            Tool::Place => {}
            Tool::Select if touch.is_first => {
                let head = |[block, piece]: [usize; 2]| {
                    layout.blocks[block].piece_datas[piece].start_pos.cell()
                };
                self.held = edits::piece_at(layout, cell).map(|piece| (piece, head(piece) - cell));
                self.selected = self.held.map(|([block, _], _)| block);
            }
            Tool::Select => {
                let (size, held) = (layout.size(), self.held);
                if let Some((piece, to_head)) = held.and_then(|([block, piece], to_head)| {
                    Some((layout.blocks.get_mut(block)?.piece_datas.get_mut(piece)?, to_head))
                }) {
                    edits::put(piece, cell + to_head, size);
                }
            }
            Tool::Wall if edits::is_free(layout, cell) => layout.obstacles.push(cell.into()),
            Tool::Wall => {}
            Tool::Erase => {
                layout.obstacles.retain(|wall| wall.cell() != cell);
                edits::piece_at(layout, cell)
                    .into_iter()
                    .for_each(|piece| edits::remove_piece(layout, piece, &mut self.selected));
            }
        }
    }

    fn mark(&self, layout: &Layout, board: &Board) {
        let pieces = |block: usize| {
            layout.blocks.get(block).into_iter().flat_map(|block| &block.piece_datas)
        };
        let selected = self.selected.into_iter().flat_map(pieces).flat_map(|piece| piece.cells());
        board.surround(&on_grid(layout, selected), Stroke::new(3.5, SELECTED));
        let zeros = (0..layout.blocks.len()).flat_map(pieces).filter(|piece| piece.is_zero_pos);
        for head in on_grid(layout, zeros.map(|piece| piece.start_pos.cell())) {
            board.badge(head, 0.24, "0", Color32::from_gray(30));
        }
        if let Some(head) = board.hovered.filter(|_| self.tool == Tool::Place).map(narrow) {
            let ghost =
                if edits::fits(layout, self.pattern, head) { Color32::WHITE } else { widgets::BAD };
            on_grid(layout, self.pattern.cells().iter().map(|&offset| head + offset))
                .into_iter()
                .for_each(|cell| board.fill(cell, ghost.gamma_multiply(0.45)));
        }
    }

    fn put_down(&mut self) {
        (self.selected, self.held) = (None, None);
    }
}

impl PictureTools {
    fn tools(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "Tools");
        let tools = [
            (Tool::Place, "Place Pattern"),
            (Tool::Select, "Select / Move"),
            (Tool::Wall, "Wall"),
            (Tool::Erase, "Erase"),
        ];
        ui.horizontal(|ui| {
            tools
                .into_iter()
                .for_each(|(tool, name)| _ = ui.selectable_value(&mut self.tool, tool, name))
        });
        ui.horizontal(|ui| {
            for shape in Shape::all() {
                let button = egui::Button::new("")
                    .selected(self.tool == Tool::Place && self.pattern == shape);
                let response = widgets::named(
                    ui.add_sized([40.0; 2], button),
                    &format!("Pattern: {}", rows::SHAPES[shape.number()]),
                );
                let corner = response.rect.center() - rows::vector(shape.size()) * 5.0;
                rows::draw_piece(ui.painter(), shape, corner, 10.0, Color32::from_gray(225));
                if response.clicked() {
                    (self.tool, self.pattern) = (Tool::Place, shape);
                }
            }
        });
        ui.weak("Place pieces that make a rectangle, click one, merge the others into it, and then move or scramble them apart.");
    }

    fn scramble(&mut self, ui: &mut Ui, layout: &mut Layout, bench: &mut Bench) {
        let can =
            Picture::validate(layout).iter().all(|problem| problem.message == STARTS_COMPLETE)
                && layout.cols * layout.rows <= 1024;
        ui.horizontal(|ui| {
            let button = widgets::button(ui, "Scramble", can)
                .on_hover_text("Slides every piece but the zeros, by legal moves.");
            if button
                .on_disabled_hover_text(
                    "Every block must be a whole picture, on a grid of at most 1,024 cells.",
                )
                .clicked()
            {
                self.scrambles += 1;
                let mut rng = Rng::new(self.scrambles);
                match (0..5).find_map(|_| rules::scrambled(layout, self.depth, &mut rng)) {
                    Some(scrambled) => *layout = scrambled,
                    None => *bench.message = Some(Err("The pieces have no room to part.".into())),
                }
            }
            widgets::labelled(ui, "Slides for each piece", &mut self.depth, 1..=20);
        });
    }
}
