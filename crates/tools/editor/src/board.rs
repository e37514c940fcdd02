//! A grid of cells on screen, however it is drawn: picking, painting and marks.

use egui::{
    Align2, Color32, Event, FontId, PointerButton, Pos2, Rect, Response, Role, Sense, Shape,
    Stroke, Ui, WidgetInfo,
};
use puzzle::Problem;
use ui::Phase;

/// A column and a row.
pub type Cell = [usize; 2];

/// Beyond this many, cells get no lines and no names.
const MOST_RULED: usize = 1600;
const FAULT: Color32 = Color32::from_rgb(255, 40, 70);

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub cell: Cell,
    /// Whether the stroke begins here.
    pub is_first: bool,
    /// Whether it is made with the right button.
    pub erases: bool,
}

/// The pointer, from a press on one widget until it is let go.
#[derive(Default)]
pub struct Pen {
    held: Option<(PointerButton, Pos2)>,
    last_cell: Option<Cell>,
}

impl Pen {
    /// This frame's events. A quick move is filled in, so that it misses no cell.
    pub fn events(&mut self, area: &Response) -> Vec<(Phase, Pos2, PointerButton)> {
        let (mut events, is_reached) = (
            Vec::new(),
            area.contains_pointer() || area.is_pointer_button_down_on() || area.clicked(),
        );
        for event in area.ctx.input(|input| input.events.clone()) {
            match (event, self.held) {
                (Event::PointerButton { pos, button, pressed: true, .. }, _)
                    if is_reached && area.enabled() && area.interact_rect.contains(pos) =>
                {
                    self.held = Some((button, pos));
                    events.push((Phase::Down, pos, button));
                }
                (Event::PointerMoved(pos), Some((button, from))) => {
                    let steps = (from.distance(pos) / 8.0).ceil();
                    events
                        .extend((1..=steps as u32).map(|step| {
                            (Phase::Move, from.lerp(pos, step as f32 / steps), button)
                        }));
                    self.held = Some((button, pos));
                }
                (Event::PointerButton { pos, pressed: false, .. }, Some((button, _))) => {
                    self.held = None;
                    events.push((Phase::Up, pos, button));
                }
                _ => {}
            }
        }
        events
    }
}

pub struct Board<'a> {
    pub painter: egui::Painter,
    size: Cell,
    /// Clockwise from a cell's top left.
    corners: &'a dyn Fn(Cell) -> [Pos2; 4],
    pub hovered: Option<Cell>,
}

impl<'a> Board<'a> {
    /// `name` begins the name by which a screen reader knows each cell.
    pub fn new(
        ui: &Ui,
        area: &Response,
        name: &str,
        size: Cell,
        corners: &'a dyn Fn(Cell) -> [Pos2; 4],
    ) -> Self {
        let mut board = Self { painter: ui.painter_at(area.rect), size, corners, hovered: None };
        board.hovered = area
            .ctx
            .pointer_hover_pos()
            .filter(|_| area.contains_pointer())
            .and_then(|pos| board.cell_at(pos));
        for cell @ [x, y] in board.cells().take_while(|_| size[0] * size[1] <= MOST_RULED) {
            let response = ui.interact(board.bounds(cell), area.id.with(cell), Sense::hover());
            response
                .widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} {x},{y}")));
        }
        board
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [columns, rows] = self.size;
        (0..rows).flat_map(move |y| (0..columns).map(move |x| [x, y]))
    }

    pub fn bounds(&self, cell: Cell) -> Rect {
        Rect::from_points(&(self.corners)(cell))
    }

    fn cell_at(&self, pos: Pos2) -> Option<Cell> {
        // Rows are level, even in perspective.
        let row = (0..self.size[1]).find(|&y| self.bounds([0, y]).y_range().contains(pos.y))?;
        (0..self.size[0]).map(|x| [x, row]).find(|&cell| {
            let corners = (self.corners)(cell);
            (0..4).all(|side| {
                (corners[(side + 1) % 4] - corners[side]).rot90().dot(pos - corners[side]) <= 0.0
            })
        })
    }

    /// Each cell that the pen has come into.
    pub fn touches(&self, area: &Response, pen: &mut Pen) -> Vec<Touch> {
        let events = pen.events(area);
        let touch = |(phase, pos, button): (Phase, Pos2, PointerButton)| {
            let is_first = phase == Phase::Down;
            let cell = self.cell_at(pos).filter(|&cell| is_first || pen.last_cell != Some(cell))?;
            pen.last_cell = Some(cell);
            Some(Touch { cell, is_first, erases: button == PointerButton::Secondary })
        };
        events.into_iter().filter_map(touch).collect()
    }

    pub fn fill(&self, cell: Cell, color: Color32) {
        self.painter.add(Shape::convex_polygon((self.corners)(cell).into(), color, Stroke::NONE));
    }

    /// A line round the outside of some cells.
    pub fn surround(&self, cells: &[Cell], stroke: Stroke) {
        let set: std::collections::BTreeSet<_> = cells.iter().collect();
        for &[x, y] in cells {
            let (corners, beyond) = (
                (self.corners)([x, y]),
                [[x, y.wrapping_sub(1)], [x + 1, y], [x, y + 1], [x.wrapping_sub(1), y]],
            );
            let descends = (self.corners)([x, y + 1])[0].y > corners[0].y;
            for (side, neighbour) in
                beyond.iter().enumerate().filter(|(_, neighbour)| !set.contains(neighbour))
            {
                let side = if descends || neighbour[1] == y { side } else { 2 - side };
                self.painter.line_segment([corners[side], corners[(side + 1) % 4]], stroke);
            }
        }
    }

    /// On a disc, `place` of the way across and down a cell.
    pub fn badge(&self, cell: Cell, place: f32, text: &str, color: Color32) {
        let bounds = self.bounds(cell);
        let (at, radius) =
            (bounds.lerp_inside(egui::Vec2::splat(place)), (bounds.width() * 0.2).clamp(3.0, 10.0));
        self.painter.circle(at, radius, color, Stroke::new(1.0, Color32::WHITE));
        self.painter.text(
            at,
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(1.5 * radius),
            Color32::WHITE,
        );
    }

    /// The lines between cells, the cells at fault, and the one under the pointer.
    pub fn mark(&self, problems: &[Problem]) {
        for cell in self.cells().take_while(|_| self.size[0] * self.size[1] <= MOST_RULED) {
            self.painter.add(Shape::closed_line(
                (self.corners)(cell).into(),
                Stroke::new(1.0, Color32::from_rgba_unmultiplied(128, 128, 128, 40)),
            ));
        }
        for problem in problems {
            let cells: Vec<_> = problem
                .cells
                .iter()
                .copied()
                .filter(|&[x, y]| x < self.size[0] && y < self.size[1])
                .collect();
            cells.iter().take(MOST_RULED).for_each(|&cell| self.badge(cell, 0.78, "!", FAULT));
        }
        self.surround(self.hovered.as_slice(), Stroke::new(2.0, Color32::WHITE));
    }
}

/// A flat grid that fills the panel's width, with row 0 at the top or else at the bottom. `draw` fills its cells.
pub fn plan(
    ui: &mut Ui,
    size: Cell,
    rises: bool,
    pen: &mut Pen,
    problems: &[Problem],
    draw: impl Fn(&Board, Cell),
) -> Vec<Touch> {
    let pitch = (ui.available_width().min(340.0) / size[0].max(size[1]) as f32).clamp(10.0, 36.0);
    let show = |ui: &mut Ui| {
        let (rect, area) = ui.allocate_exact_size(
            egui::vec2(size[0] as f32, size[1] as f32) * pitch,
            Sense::click_and_drag(),
        );
        let corners = |[x, y]: Cell| {
            let down = if rises { size[1] as f32 - 1.0 - y as f32 } else { y as f32 };
            let cell = Rect::from_min_size(
                rect.min + egui::vec2(x as f32, down) * pitch,
                egui::Vec2::splat(pitch),
            );
            [cell.left_top(), cell.right_top(), cell.right_bottom(), cell.left_bottom()]
        };
        let board = Board::new(ui, &area, "Plan", size, &corners);
        board.painter.rect_filled(rect, 0.0, Color32::from_gray(48));
        board
            .cells()
            .filter(|&cell| ui.is_rect_visible(board.bounds(cell)))
            .for_each(|cell| draw(&board, cell));
        board.mark(problems);
        board.touches(&area, pen)
    };
    egui::ScrollArea::both()
        .id_salt("plan")
        .max_height(480.0)
        .min_scrolled_height(480.0)
        .show(ui, show)
        .inner
}
