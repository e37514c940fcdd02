//! The generator: lay out walls, whole pictures and locks, then scramble by legal slides. The
//! reversed scramble is the proof, so no level is dropped for being hard to search.

mod scramble;
mod setting;
mod sprites;
mod tilings;

use std::sync::Arc;

use puzzle::{
    Effort, Generate, Order, Problem, Proven, Ramp, Recipe, Rng, Rules, SearchOptions, Verdict,
};
use schemars::JsonSchema;
pub use scramble::scrambled;
use serde::{Deserialize, Serialize};
pub use sprites::SPRITES;

use crate::board::Board;
use crate::solver::{self, Solver};
use crate::{Figures, Layout, Parts, Picture, needs_detour};

/// Seconds that every level gets, to be looked at.
const SECONDS_TO_LOOK: usize = 25;

/// A roomy grid may never need a detour, so now and then an attempt without one is let through.
const DETOUR_PATIENCE: usize = 97;

/// Each setting runs from its first figure to its second over a batch.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub cols: Ramp,
    pub rows: Ramp,
    pub blocks: Ramp,
    /// Slides for each piece.
    pub scramble_depth: Ramp,
    /// The time limit is this for each drag of the solution, and a little more.
    pub seconds_per_drag: Ramp,
    pub freeze_count: Ramp,
    pub hint_count: Ramp,
    pub shuffle_count: Ramp,
    pub expander_count: Ramp,
    /// The chance that a picture has an axis-locked piece.
    pub lock_percent: Ramp,
    /// The most of the grid that is wall. The least is from half of that to four fifths, over a batch.
    pub wall_percent: Ramp,
    /// The chance that scrambles are tried until one needs something moved out of the way.
    pub detour_percent: Ramp,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            cols: Ramp(5, 8),
            rows: Ramp(5, 10),
            blocks: Ramp(2, 5),
            scramble_depth: Ramp(2, 12),
            seconds_per_drag: Ramp(8, 6),
            freeze_count: Ramp(1, 2),
            hint_count: Ramp(2, 3),
            shuffle_count: Ramp(1, 1),
            expander_count: Ramp(1, 2),
            lock_percent: Ramp(0, 45),
            wall_percent: Ramp(4, 28),
            detour_percent: Ramp(0, 90),
        }
    }
}

impl Generate for Picture {
    type Settings = Settings;

    const SHIPPED: Option<Recipe> =
        Some(Recipe { pack: "journey", seed: 2027, designed: 5, count: 500 });

    /// `(index / total) ^ 0.55`, so that hard levels come early.
    fn effort(index: usize, total: usize) -> Effort {
        // In 32-bit fixed point. Each binary digit of the exponent is one more square root.
        let (mut root, mut power, mut hundredths) =
            (((index as u128) << 32) / total as u128, 1 << 32, 55);
        for _ in 0..16 {
            (root, hundredths) = ((root << 32).isqrt(), hundredths % 100 * 2);
            power = if hundredths >= 100 { (power * root) >> 32 } else { power };
        }
        Effort(((power * u128::from(Effort::FULL.0) + (1 << 31)) >> 32) as u32)
    }

    fn validate_settings(settings: &Settings) -> Vec<Problem> {
        let checks = [
            // The largest grid is the largest that fits 128 bits.
            settings.cols.outside("cols", 3, 9),
            settings.rows.outside("rows", 3, 12),
            settings.blocks.outside("blocks", 1, 12),
            settings.scramble_depth.outside("scrambleDepth", 1, 100),
            settings.seconds_per_drag.outside("secondsPerDrag", 2, 600),
            settings.freeze_count.outside("freezeCount", 0, 99),
            settings.hint_count.outside("hintCount", 0, 99),
            settings.shuffle_count.outside("shuffleCount", 0, 99),
            settings.expander_count.outside("expanderCount", 0, 99),
            settings.lock_percent.outside("lockPercent", 0, 100),
            settings.wall_percent.outside("wallPercent", 0, 50),
            settings.detour_percent.outside("detourPercent", 0, 100),
        ];
        checks.into_iter().flatten().collect()
    }

    fn attempt(settings: &Settings, order: Order, rng: &mut Rng) -> Option<Proven<Self>> {
        let at = |ramp: Ramp| ramp.at(order.effort);
        let mut layout = Layout {
            freeze_booster_count: at(settings.freeze_count) as i64,
            hint_booster_count: at(settings.hint_count) as i64,
            shuffle_booster_count: at(settings.shuffle_count) as i64,
            grid_expander_booster_count: at(settings.expander_count) as i64,
            ..setting::solved_layout(settings, order, rng)?
        };
        let (parts, heads) = Parts::of(&layout);
        let board = Board::<u128>::new(Arc::new(parts), layout.size());
        let mut position = board.position(heads.into_iter().map(Some));
        let way_home =
            scramble::scramble(&board, &mut position, &layout, at(settings.scramble_depth), rng)?;
        scramble::place(&mut layout, &position);

        // Asked once for each level, so that the share holds however many attempts one takes.
        let wants_detour =
            Rng::stream(!order.seed, order.serial as u64).percent(at(settings.detour_percent));
        let start = Self::start(&layout, &Figures::default());
        if wants_detour && !needs_detour(&start) && rng.percent(DETOUR_PATIENCE) {
            return None;
        }
        let mut solver =
            Solver::new(board.clone(), position.clone(), SearchOptions::DEFAULT, Some(way_home));
        let Some(Verdict::Solved(slides)) = solver.find(u64::MAX) else { return None };
        layout.time_limit = (SECONDS_TO_LOOK + slides.len() * at(settings.seconds_per_drag))
            .next_multiple_of(5) as i64;
        let difficulty = solver::difficulty(&start, slides.len());
        Some(Proven {
            layout,
            solution: solver::written(&board, position, &slides),
            losing: None,
            difficulty,
        })
    }
}
