//! The level file's own fields, and their validation.

use std::collections::BTreeMap;

use puzzle::{Facts, MAX_SIDE, Problem, json::whole};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Color, LANES, Tank};

/// A level as it is written. The types are wide so that validation can name every fault at once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Layout {
    #[serde(deserialize_with = "whole")]
    pub width: i64,
    #[serde(deserialize_with = "whole")]
    pub height: i64,
    pub cells: Vec<Cell>,
    /// A lane's first entry is its front.
    pub lanes: Vec<Vec<LaneEntry>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a cell with x, y and layers")]
pub struct Cell {
    #[serde(deserialize_with = "whole")]
    pub x: i64,
    #[serde(deserialize_with = "whole")]
    pub y: i64,
    /// Bottom to top.
    pub layers: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a tank with color and charges")]
pub struct LaneEntry {
    pub color: String,
    #[serde(deserialize_with = "whole")]
    pub charges: i64,
}

const UNKNOWN_COLOR: &str = "unknown colour";

type PerColor = [i128; Color::ALL.len()];

impl Layout {
    pub(crate) fn set_lanes(&mut self, lanes: &[Vec<Tank>; LANES]) {
        let entry = |tank: &Tank| LaneEntry {
            color: tank.color.name().into(),
            charges: tank.charges.into(),
        };
        self.lanes = lanes.iter().map(|lane| lane.iter().map(entry).collect()).collect();
    }

    pub(crate) fn validate(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (field, side) in [("width", self.width), ("height", self.height)] {
            if !(1..=MAX_SIDE as i64).contains(&side) {
                problems.push(Problem::new(field, format!("{side} is outside 1 to {MAX_SIDE}")));
            }
        }
        if !problems.is_empty() {
            return problems;
        }
        let cubes = self.validate_cells(&mut problems);
        let charges = self.validate_lanes(&mut problems);
        // A misspelt colour would upset the balance too, and that would only mislead.
        if problems.iter().any(|problem| problem.message.starts_with(UNKNOWN_COLOR)) {
            return problems;
        }
        for color in Color::ALL {
            let (cubes, charges) = (cubes[color as usize], charges[color as usize]);
            if cubes != charges {
                let amount = if charges < cubes { "few" } else { "many" };
                let name = color.name();
                let cause = format!("too {amount} {name} charges: {charges} for {cubes} cubes");
                let has_it =
                    |cell: &&Cell| cell.layers.iter().any(|name| Color::named(name) == Some(color));
                problems.push(
                    Problem::new("lanes", cause).on(self
                        .cells
                        .iter()
                        .filter(has_it)
                        .map(|cell| [cell.x, cell.y])),
                );
            }
        }
        problems
    }

    fn validate_cells(&self, problems: &mut Vec<Problem>) -> PerColor {
        if self.cells.is_empty() {
            problems.push(Problem::new("cells", "the wall has no cubes"));
        }
        let (mut cubes, mut listed) = (PerColor::default(), BTreeMap::new());
        for (index, Cell { x, y, layers }) in self.cells.iter().enumerate() {
            let mut fault = |cause: String| {
                problems.push(
                    Problem::new(format!("cells[{index}]"), format!("({x}, {y}) {cause}"))
                        .on([[*x, *y]]),
                );
            };
            if !(0..self.width).contains(x) || !(0..self.height).contains(y) {
                fault(format!("is outside the {} x {} board", self.width, self.height));
            }
            let first = *listed.entry((x, y)).or_insert(index);
            if first != index {
                fault(format!("is listed twice, first as cells[{first}]"));
            }
            if layers.is_empty() {
                fault("is an empty stack: give it a layer, or leave the cell out".into());
            }
            for (layer, name) in layers.iter().enumerate() {
                match Color::named(name) {
                    Some(color) => cubes[color as usize] += 1,
                    None => problems.push(
                        unknown(format!("cells[{index}].layers[{layer}]"), name).on([[*x, *y]]),
                    ),
                }
            }
        }
        cubes
    }

    fn validate_lanes(&self, problems: &mut Vec<Problem>) -> PerColor {
        if self.lanes.len() != LANES {
            let cause =
                format!("there are {} lanes, not five; an empty one is []", self.lanes.len());
            problems.push(Problem::new("lanes", cause));
        }
        let mut charges = PerColor::default();
        for (lane, tanks) in self.lanes.iter().enumerate() {
            for (place, tank) in tanks.iter().enumerate() {
                let at = |field| format!("lanes[{lane}][{place}].{field}");
                if tank.charges < 1 {
                    let cause = format!("{} is below one charge", tank.charges);
                    problems.push(Problem::new(at("charges"), cause));
                }
                match Color::named(&tank.color) {
                    Some(color) => charges[color as usize] += i128::from(tank.charges.max(0)),
                    None => problems.push(unknown(at("color"), &tank.color)),
                }
            }
        }
        charges
    }

    pub(crate) fn facts(&self) -> Facts {
        let depths = || self.cells.iter().map(|cell| cell.layers.len());
        let facts = [
            ("width", self.width as usize),
            ("height", self.height as usize),
            ("cells", self.cells.len()),
            ("layers", depths().sum()),
            ("stacked", depths().filter(|&depth| depth > 1).count()),
            ("tanks", self.lanes.iter().map(Vec::len).sum()),
        ];
        facts.into_iter().map(|(name, figure)| (name.to_owned(), figure.into())).collect()
    }
}

fn unknown(at: String, name: &str) -> Problem {
    let known = Color::ALL.map(Color::name).join(", ");
    Problem::new(at, format!("{UNKNOWN_COLOR} `{name}`; the colours are {known}"))
}
