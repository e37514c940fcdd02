//! The generator: fresh cuts of the game's pictures.

use puzzle::{Generate, Order, Problem, Proven, Ramp, Recipe, Rng, Rules, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Figures, Jigsaw, Layout, MAX_PIECES, Style, grid_for};

/// The shape of every shipped picture.
const PICTURE_SHAPE: [u32; 2] = [4, 3];

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// They take turns.
    pub pictures: Vec<String>,
    pub pieces: Ramp,
    pub style: Style,
    pub rotation: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let pictures =
            ["brushes", "fig", "dogs", "dandelion", "autumn", "sunset", "peaks", "stream"];
        Self {
            pictures: pictures.map(String::from).into(),
            pieces: Ramp(24, 300),
            style: Style::default(),
            rotation: false,
        }
    }
}

impl Generate for Jigsaw {
    type Settings = Settings;

    const SHIPPED: Option<Recipe> = None;

    fn validate_settings(settings: &Settings) -> Vec<Problem> {
        let pictures =
            settings.pictures.is_empty().then(|| Problem::new("pictures", "the list is empty"));
        pictures.into_iter().chain(settings.pieces.outside("pieces", 4, MAX_PIECES)).collect()
    }

    fn attempt(settings: &Settings, order: Order, rng: &mut Rng) -> Option<Proven<Self>> {
        let grid = grid_for(settings.pieces.at(order.effort) as u32, PICTURE_SHAPE);
        let layout = Layout {
            picture: settings.pictures[order.serial % settings.pictures.len()].clone(),
            rows: grid.y.into(),
            cols: grid.x.into(),
            style: settings.style,
            seed: rng.next_u64() >> 32,
            rotation: settings.rotation,
            ..Layout::default()
        };
        let diagnosis = Self::diagnose(&Self::start(&layout, &Figures::default()));
        let Verdict::Solved(solution) = diagnosis.verdict else { return None };
        Some(Proven { layout, solution, losing: None, difficulty: diagnosis.difficulty })
    }
}
