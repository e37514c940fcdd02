//! What never changes while a level is played.

use crate::{Color, LANES, Lane, Layout};

/// One layer of one stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube {
    pub color: Color,
    /// Its stack's place in the closed-up column, at the start.
    pub row: u8,
    /// How many cubes lie under it.
    pub layer: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tank {
    pub color: Color,
    pub charges: u32,
}

/// Only the top of a column's first stack can be hit, so each column is a queue of cubes.
#[derive(Debug, PartialEq, Eq)]
pub struct Board {
    columns: Vec<Vec<Cube>>,
    lanes: [Vec<Tank>; LANES],
}

impl Board {
    /// From a valid layout.
    pub(crate) fn new(layout: &Layout) -> Self {
        let color = |name: &str| Color::named(name).expect("the layout is valid");
        let mut cells: Vec<_> = layout.cells.iter().collect();
        cells.sort_by_key(|cell| cell.y);

        let mut columns = vec![Vec::<Cube>::new(); layout.width as usize];
        for cell in cells {
            let column = &mut columns[cell.x as usize];
            let row = column.last().map_or(0, |cube| cube.row + 1);
            let top_first = cell.layers.iter().enumerate().rev();
            column.extend(top_first.map(|(layer, name)| Cube {
                color: color(name),
                row,
                layer: layer as u32,
            }));
        }
        let lanes = std::array::from_fn(|lane| {
            let entries = layout.lanes[lane].iter();
            entries.map(|e| Tank { color: color(&e.color), charges: e.charges as u32 }).collect()
        });
        Self { columns, lanes }
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// The stacks in the longest column.
    pub fn rows(&self) -> usize {
        let ends = self.columns.iter().filter_map(|column| column.last());
        ends.map(|cube| usize::from(cube.row) + 1).max().unwrap_or(0)
    }

    /// A column's cubes, in the order in which they can be hit.
    pub fn column(&self, x: usize) -> &[Cube] {
        &self.columns[x]
    }

    /// A lane's tanks, front first.
    pub fn lane(&self, lane: Lane) -> &[Tank] {
        &self.lanes[lane.index()]
    }
}
