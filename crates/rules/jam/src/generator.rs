//! The generator: shape a board, colour it so that it is easy, and swap characters until a casual
//! player needs as much luck as was asked for.

mod shape;

use puzzle::{
    Effort, Generate, Order, Problem, Proven, Ramp, Recipe, Rng, Search, SearchOptions, Verdict,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::layout::letter_of;
use crate::measure::{Sample, could_fill_the_bar};
use crate::player::Style;
use crate::solver::Solver;
use crate::{CONFIG, Cell, Color, Jam, Layout, State};

/// Swaps before the first measure, for each character, so that no level is plainly dealt in trios.
const FIRST_SWAPS_PERCENT: usize = 25;
const MAX_SWAPS: usize = 400;
/// A quick measure stops at this many wins.
const QUICK_WINS: u64 = 20;
/// How far from the luck that was asked for a level may be.
const LUCK_TOLERANCE: u32 = 45;
const PROOF_NODES: u64 = 100_000;

/// Each setting runs from its first figure to its second over a batch.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub width: Ramp,
    pub height: Ramp,
    /// This one has run its course half of the way through.
    pub colors: Ramp,
    pub boxed_percent: Ramp,
    /// The luck that a casual player needs, in hundredths of a bit: 100 wins one game in two.
    /// It rises slowly at first.
    pub luck: Ramp,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            width: Ramp(5, 8),
            height: Ramp(4, 10),
            colors: Ramp(4, 7),
            boxed_percent: Ramp(0, 24),
            luck: Ramp(0, 600),
        }
    }
}

impl Generate for Jam {
    type Settings = Settings;

    const SHIPPED: Option<Recipe> =
        Some(Recipe { pack: "journey", seed: 2027, designed: 0, count: 200 });

    fn validate_settings(settings: &Settings) -> Vec<Problem> {
        let most = |ramp: Ramp| ramp.0.max(ramp.1) as usize;
        let is_harmless =
            most(settings.colors) * (CONFIG.figures.match_size - 1) < CONFIG.figures.slots;
        let checks = [
            (is_harmless && most(settings.luck) > 0).then(|| {
                Problem::new("luck", "it must be 0, since so few colours can never fill the bar")
            }),
            settings.width.outside("width", 3, 16),
            settings.height.outside("height", 3, 16),
            settings.colors.outside("colors", 1, 7),
            settings.boxed_percent.outside("boxedPercent", 0, 60),
            settings.luck.outside("luck", 0, 800),
        ];
        checks.into_iter().flatten().collect()
    }

    fn attempt(settings: &Settings, order: Order, rng: &mut Rng) -> Option<Proven<Self>> {
        let (Effort(done), Effort(full)) = (order.effort, Effort::FULL);
        let at = |ramp: Ramp| ramp.at(order.effort);
        // Boards reach their full size before the last levels, which then grow only harder.
        let side = |ramp: Ramp| ramp.at(Effort((done * 5 / 4).min(full)));
        let width = side(settings.width);
        let cells = shape::shaped(width, side(settings.height), at(settings.boxed_percent), rng)?;
        let colors = settings.colors.at(Effort((2 * done).min(full)));
        let mut draft = Draft::dealt(width, cells, colors, rng)?;

        let losable = could_fill_the_bar(&draft.start());
        let luck = settings.luck.at(Effort(done * (done + full) / (2 * full))) as u32;
        let casual = (losable || luck <= LUCK_TOLERANCE).then(|| draft.swap_until(luck, rng))??;
        let start = draft.start();
        let losing = Sample::of(&start, Style::Random).losing;
        let Verdict::Solved(solution) =
            Solver::new(&start, SearchOptions::HINT).run(PROOF_NODES)?
        else {
            return None;
        };
        let row = |row: &[Cell]| row.iter().copied().map(letter_of).collect();
        let layout = Layout { rows: draft.cells.chunks(width).map(row).collect() };
        let difficulty = casual.difficulty(&start);
        (losing.is_some() == losable).then_some(Proven { layout, solution, losing, difficulty })
    }
}

struct Draft {
    width: usize,
    cells: Vec<Cell>,
    /// The cells that hold a character.
    characters: Vec<usize>,
}

impl Draft {
    /// Colours the characters match by match, in an order in which they can leave.
    fn dealt(width: usize, cells: Vec<Cell>, colors: usize, rng: &mut Rng) -> Option<Self> {
        let order =
            State::of(width, &cells, CONFIG.figures).leaving_order(|count| rng.below(count))?;
        let characters = order.iter().map(|spot| usize::from(spot.y) * width + usize::from(spot.x));
        let mut draft = Self { width, cells, characters: characters.collect() };

        // Orange and cyan come last, since they are the nearest to other colours.
        let mut palette = [0, 1, 2, 3, 4, 5, 6];
        rng.shuffle(&mut palette[..5]);
        rng.shuffle(&mut palette[5..]);
        let matches = order.len() / CONFIG.figures.match_size;
        let mut deck: Vec<_> = palette[..colors].iter().cycle().take(matches).collect();
        rng.shuffle(&mut deck);
        for number in 0..order.len() {
            draft.paint(draft.characters[number], Color(*deck[number / CONFIG.figures.match_size]));
        }
        (matches > 0).then_some(draft)
    }

    fn start(&self) -> State {
        State::of(self.width, &self.cells, CONFIG.figures)
    }

    fn paint(&mut self, index: usize, color: Color) {
        let (Cell::Boxed(painted) | Cell::Blocked(painted)) = &mut self.cells[index] else {
            return;
        };
        *painted = color;
    }

    /// Swapping the same pair again undoes it.
    fn swap(&mut self, pair: [usize; 2]) {
        let [a, b] = pair.map(|index| self.cells[index].color().expect("it is a character"));
        self.paint(pair[0], b);
        self.paint(pair[1], a);
    }

    fn any_pair(&self, rng: &mut Rng) -> [usize; 2] {
        [0; 2].map(|_| self.characters[rng.below(self.characters.len())])
    }

    /// Keeps each swap that brings the level no farther from `wanted`. Returns its full measure.
    fn swap_until(&mut self, wanted: u32, rng: &mut Rng) -> Option<Sample> {
        for _ in 0..self.characters.len() * FIRST_SWAPS_PERCENT / 100 {
            self.swap(self.any_pair(rng));
        }
        let (games, mut nearest) = (QUICK_WINS << (wanted / 100 + 1), u32::MAX);
        for _ in 0..MAX_SWAPS {
            let pair = self.any_pair(rng);
            self.swap(pair);
            let start = self.start();
            let mut miss =
                Sample::until(&start, Style::Casual, QUICK_WINS, games).luck().abs_diff(wanted);
            if miss <= LUCK_TOLERANCE {
                let sample = Sample::of(&start, Style::Casual);
                miss = sample.luck().abs_diff(wanted);
                if miss <= LUCK_TOLERANCE {
                    return Some(sample);
                }
            }
            if miss <= nearest {
                nearest = miss;
            } else {
                self.swap(pair);
            }
        }
        None
    }
}
