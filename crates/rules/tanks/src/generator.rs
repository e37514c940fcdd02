//! The generator: build a wall, then deal lanes until random play wins as rarely as asked.

mod lanes;
mod patterns;
mod pictures;
mod wall;

use lanes::deal;
pub use lanes::deal_for;
use puzzle::{
    Chance, Effort, Generate, Order, Problem, Proven, Ramp, Recipe, Rng, Rules, Survey, Verdict,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use wall::Wall;

use crate::{Figures, Lane, State, Tanks, wins_at_every_pace};

/// Every so many levels, the wall is a picture.
const PICTURE_EVERY: usize = 5;
/// A picture cannot be made as hard or as easy as one likes, so some attempts use a pattern instead.
const PICTURE_PATIENCE: usize = 97;
/// Levels that need less luck than this are for beginners, who tap without waiting.
const BEGINNER_LUCK: u32 = 100;
/// From this much luck on, a level must have a way to lose.
const LOSABLE_LUCK: u32 = 8;
const FORGIVING_LINE_TRIES: usize = 24;

/// Each setting runs from its first figure to its second over a batch.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub width: Ramp,
    pub height: Ramp,
    /// This one has run its course a third of the way through, since few colours are never hard.
    pub colors: Ramp,
    pub tanks: Ramp,
    /// The share of cells that have two layers.
    pub stacked_percent: Ramp,
    /// The luck that random play needs, in hundredths of a bit: 100 wins one game in two.
    /// It rises slowly at first.
    pub luck: Ramp,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            width: Ramp(7, 10),
            height: Ramp(7, 10),
            colors: Ramp(4, 5),
            tanks: Ramp(8, 13),
            stacked_percent: Ramp(0, 42),
            luck: Ramp(0, 800),
        }
    }
}

impl Generate for Tanks {
    type Settings = Settings;

    const SHIPPED: Option<Recipe> =
        Some(Recipe { pack: "journey", seed: 2027, designed: 0, count: 200 });

    fn validate_settings(settings: &Settings) -> Vec<Problem> {
        let checks = [
            settings.width.outside("width", 4, 16),
            settings.height.outside("height", 4, 16),
            settings.colors.outside("colors", 2, 5),
            settings.tanks.outside("tanks", 2, 15),
            settings.stacked_percent.outside("stackedPercent", 0, 100),
            settings.luck.outside("luck", 0, 1200),
        ];
        checks.into_iter().flatten().collect()
    }

    fn attempt(settings: &Settings, order: Order, rng: &mut Rng) -> Option<Proven<Self>> {
        let (Effort(done), Effort(full)) = (order.effort, Effort::FULL);
        let luck = settings.luck.at(Effort(done * (done + full) / (2 * full))) as u32;
        let wall = build_wall(settings, order, rng)?;
        let (layout, mut survey) = deal(&wall, settings.tanks.at(order.effort), luck, rng)?;

        let diagnosis = survey.diagnosis();
        let Verdict::Solved(mut solution) = diagnosis.verdict else { return None };
        if luck >= LOSABLE_LUCK && diagnosis.losing.is_none() {
            return None;
        }
        if luck < BEGINNER_LUCK {
            let start = Self::start(&layout, &Figures::default());
            solution = forgiving_line(&start, solution, &mut survey, rng)?;
        }
        let (losing, difficulty) = (diagnosis.losing, diagnosis.difficulty);
        Some(Proven { layout, solution, losing, difficulty })
    }
}

fn build_wall(settings: &Settings, order: Order, rng: &mut Rng) -> Option<Wall> {
    let at = |ramp: Ramp| ramp.at(order.effort);
    let colors = settings.colors.at(Effort(3 * order.effort.0).min(Effort::FULL));
    let picture = (order.serial % PICTURE_EVERY == 2 && rng.percent(PICTURE_PATIENCE))
        .then(|| pictures::picture(order.serial / PICTURE_EVERY))
        .filter(|wall| settings.width.contains(wall.width()))
        .filter(|wall| settings.height.contains(wall.height()) && wall.colors().len() <= colors);
    let mut wall = match picture {
        Some(picture) => picture,
        None => patterns::pattern(at(settings.width), at(settings.height), colors, rng)?,
    };
    wall.add_under_layers(at(settings.stacked_percent), colors, rng);
    Some(wall)
}

/// A winning line that also wins at every pace, starting with the safest.
fn forgiving_line(
    start: &State,
    safest: Vec<Lane>,
    survey: &mut Survey<Tanks>,
    rng: &mut Rng,
) -> Option<Vec<Lane>> {
    let any_win = || survey.line(|chance| (chance > Chance::NEVER, rng.next_u64()));
    let mut lines = std::iter::once(safest).chain(std::iter::repeat_with(any_win));
    lines.by_ref().take(FORGIVING_LINE_TRIES).find(|line| wins_at_every_pace(start, line))
}
