//! A wall of cubes that has no lanes yet.

use puzzle::{MAX_SIDE, Rng};

use crate::{Cell, Color, LANES, Layout, Tank};

/// Stacks by row and column. Row 0 is nearest the slots, and a stack lists bottom to top.
#[derive(Clone, Debug)]
pub struct Wall {
    rows: Vec<Vec<Vec<Color>>>,
}

impl Wall {
    /// From rows of stacks, the row nearest the slots first.
    pub fn new(rows: Vec<Vec<Vec<Color>>>) -> Self {
        Self { rows }
    }

    /// From a drawing, far row first, in the colours' initials. Anything else is a gap.
    pub fn drawn(drawing: &str) -> Self {
        let stack = |letter: char| {
            Color::ALL.into_iter().filter(|color| color.name().starts_with(letter)).collect()
        };
        let rows = drawing.split_whitespace().rev();
        Self::new(rows.map(|row| row.chars().map(stack).collect()).collect())
    }

    /// The stacks that are on the board, less any cube of an unknown colour.
    pub fn of(layout: &Layout) -> Self {
        let [width, height] =
            [layout.width, layout.height].map(|side| side.clamp(1, MAX_SIDE as i64) as usize);
        let mut rows = vec![vec![Vec::new(); width]; height];
        for Cell { x, y, layers } in &layout.cells {
            if let Some(stack) = rows.get_mut(*y as usize).and_then(|row| row.get_mut(*x as usize))
            {
                *stack = layers.iter().filter_map(|name| Color::named(name)).collect();
            }
        }
        Self { rows }
    }

    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn cubes(&self, color: Color) -> usize {
        self.rows.iter().flatten().flatten().filter(|&&cube| cube == color).count()
    }

    /// Every cube, in one order in which they could be hit: row by row, top layer first.
    pub(super) fn sweep(&self) -> impl Iterator<Item = Color> {
        self.rows.iter().flatten().flat_map(|stack| stack.iter().rev().copied())
    }

    pub fn colors(&self) -> Vec<Color> {
        Color::ALL.into_iter().filter(|&color| self.cubes(color) > 0).collect()
    }

    /// Slides cubes under about `percent` of the cells. Whole colours are raised, rarest first, so
    /// that the picture stands out in relief; what is left over goes to cells around the middle.
    pub(super) fn add_under_layers(&mut self, percent: usize, colors: usize, rng: &mut Rng) {
        let mut palette = self.colors();
        let mut unused: Vec<_> = Color::ALL.into_iter().filter(|c| !palette.contains(c)).collect();
        rng.shuffle(&mut unused);
        palette.extend(unused.into_iter().take(colors.saturating_sub(palette.len())));
        rng.shuffle(&mut palette);

        let (width, height) = (self.width(), self.height());
        let mut cells: Vec<_> = (0..height)
            .flat_map(|y| (0..width).map(move |x| (x, y)))
            .filter_map(|(x, y)| {
                let top = *self.rows[y][x].last()?;
                let from_middle = (2 * x).abs_diff(width - 1) + (2 * y).abs_diff(height - 1);
                Some(((self.cubes(top), top as usize, from_middle), x, y, top))
            })
            .collect();
        cells.sort_by_key(|&(rank, ..)| rank);
        // Cells of equal rank mirror each other, so they are raised together or not at all.
        let first_flat = cells.get(cells.len() * percent / 100).map(|&(rank, ..)| rank);
        let band = rng.between(2, 4);
        for (_, x, y, top) in cells.into_iter().take_while(|&(rank, ..)| Some(rank) != first_flat) {
            let others: Vec<_> = palette.iter().filter(|&&color| color != top).collect();
            self.rows[y][x].insert(0, *others[(top as usize + y / band) % others.len()]);
        }
    }

    pub fn with_lanes(&self, lanes: &[Vec<Tank>; LANES]) -> Layout {
        let name = |color: &Color| color.name().to_owned();
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(&self.rows) {
            let stacks = (0..).zip(row).filter(|(_, stack)| !stack.is_empty());
            cells.extend(stacks.map(|(x, stack)| Cell {
                x,
                y,
                layers: stack.iter().map(name).collect(),
            }));
        }
        let (width, height) = (self.width() as i64, self.height() as i64);
        let mut layout = Layout { width, height, cells, lanes: Vec::new() };
        layout.set_lanes(lanes);
        layout
    }
}
