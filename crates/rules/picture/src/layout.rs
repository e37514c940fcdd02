//! The level file's own fields, under the names that designers' Unity files use.

use puzzle::{Facts, json::whole};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Cell, Shape};

/// A level as it is written. The types are wide so that validation can name every fault at once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Layout {
    #[serde(deserialize_with = "whole")]
    pub cols: i64,
    #[serde(deserialize_with = "whole")]
    pub rows: i64,
    /// In seconds.
    #[serde(deserialize_with = "whole")]
    pub time_limit: i64,
    #[serde(default, deserialize_with = "whole", rename = "undoBoosterCount")]
    pub freeze_booster_count: i64,
    #[serde(default, deserialize_with = "whole")]
    pub hint_booster_count: i64,
    #[serde(default, deserialize_with = "whole")]
    pub shuffle_booster_count: i64,
    #[serde(default, deserialize_with = "whole")]
    pub grid_expander_booster_count: i64,
    #[serde(default)]
    pub obstacles: Vec<Point>,
    pub blocks: Vec<BlockData>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(expecting = "a point with x and y")]
pub struct Point {
    #[serde(deserialize_with = "whole")]
    pub x: i64,
    #[serde(deserialize_with = "whole")]
    pub y: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", expecting = "a block")]
pub struct BlockData {
    pub color_key: String,
    pub block_size: Point,
    #[serde(default)]
    pub sprite_name: String,
    pub piece_datas: Vec<PieceData>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", expecting = "a piece")]
pub struct PieceData {
    /// Where its head is on the grid.
    pub start_pos: Point,
    /// Where its head is in the picture.
    pub head_position: Point,
    #[serde(deserialize_with = "whole")]
    pub shape_type: i64,
    #[serde(default)]
    pub is_zero_pos: bool,
    #[serde(default, deserialize_with = "whole")]
    pub move_axis: i64,
}

impl Point {
    /// A point far off any grid stays off it.
    pub fn cell(self) -> Cell {
        let narrow = |coordinate: i64| coordinate.clamp(-1000, 1000) as i16;
        Cell::new(narrow(self.x), narrow(self.y))
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self { x: cell.x.into(), y: cell.y.into() }
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl PieceData {
    /// Those that it starts on. It has none if its shape is unknown.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let head = self.start_pos.cell();
        Shape::numbered(self.shape_type)
            .map_or(&[][..], Shape::cells)
            .iter()
            .map(move |&offset| head + offset)
    }
}

impl BlockData {
    /// Its sprite's name among the game's pictures.
    pub fn picture(&self) -> String {
        let name = self.sprite_name.trim().to_lowercase();
        format!("blocks/{}", name.strip_suffix(".png").unwrap_or(&name))
    }
}

impl Layout {
    pub fn size(&self) -> Cell {
        Point { x: self.cols, y: self.rows }.cell()
    }

    pub(crate) fn facts(&self) -> Facts {
        let pieces = || self.blocks.iter().flat_map(|block| &block.piece_datas);
        let facts = [
            ("width", self.cols as usize),
            ("height", self.rows as usize),
            ("blocks", self.blocks.len()),
            ("pieces", pieces().count()),
            ("locked", pieces().filter(|piece| piece.move_axis != 0).count()),
            ("walls", self.obstacles.len()),
            ("time_limit", self.time_limit as usize),
        ];
        facts.into_iter().map(|(name, figure)| (name.to_owned(), figure.into())).collect()
    }
}
