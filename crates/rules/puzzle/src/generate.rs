//! The driver that turns a game's attempts into proven levels.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Difficulty, Level, Problem, Problems, Rng, Rules, Wanted};

/// Attempts at one level, after which its settings count as impossible.
const MAX_ATTEMPTS: usize = 500;

/// How far through its batch a level is, from 0 to [`Effort::FULL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(pub u32);

impl Effort {
    pub const FULL: Self = Self(1000);
}

/// A setting that runs from its first figure to its second over a batch: `[6, 10]`, or just `8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(from = "WrittenRamp")]
pub struct Ramp(pub u32, pub u32);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a whole number, or a range such as [6, 10]")]
enum WrittenRamp {
    Fixed(u32),
    Range(u32, u32),
}

impl From<WrittenRamp> for Ramp {
    fn from(written: WrittenRamp) -> Self {
        match written {
            WrittenRamp::Fixed(figure) => Self(figure, figure),
            WrittenRamp::Range(first, last) => Self(first, last),
        }
    }
}

impl Ramp {
    pub fn at(self, effort: Effort) -> usize {
        let [first, last, done, full] = [self.0, self.1, effort.0, Effort::FULL.0].map(u64::from);
        ((first * (full - done) + last * done + full / 2) / full) as usize
    }

    pub fn contains(self, figure: usize) -> bool {
        (self.0.min(self.1) as usize..=self.0.max(self.1) as usize).contains(&figure)
    }

    /// The problem with the setting called `name`, if it leaves `low..=high`.
    pub fn outside(self, name: &str, low: u32, high: u32) -> Option<Problem> {
        let stray = [self.0, self.1].into_iter().find(|figure| !(low..=high).contains(figure))?;
        Some(Problem::new(name, format!("{stray} is outside {low} to {high}")))
    }
}

/// Which level to make. The same order gives the same level on every platform.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub seed: u64,
    /// Counts on from the levels that the pack already has, so that appending never repeats one.
    pub serial: usize,
    pub effort: Effort,
}

/// How a shipped pack is made, with the default settings.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub pack: &'static str,
    pub seed: u64,
    /// Designed levels, which come before the generated ones.
    pub designed: usize,
    pub count: usize,
}

/// A layout with the lines that prove it.
pub struct Proven<R: Rules> {
    pub layout: R::Layout,
    pub solution: Vec<R::Move>,
    pub losing: Option<Vec<R::Move>>,
    pub difficulty: Difficulty,
}

/// A level file, ready to write.
pub struct Generated {
    pub id: String,
    pub extension: &'static str,
    pub text: String,
    pub difficulty: Difficulty,
}

/// Rules that can make their own levels.
pub trait Generate: Rules {
    type Settings: Default + Serialize + DeserializeOwned + JsonSchema + Send + Sync;

    const SHIPPED: Option<Recipe>;

    /// How far through a batch of `total` its level `index` is.
    fn effort(index: usize, total: usize) -> Effort {
        Effort((index as u64 * u64::from(Effort::FULL.0) / (total as u64 - 1).max(1)) as u32)
    }

    /// The orders for `count` levels that follow `existing` ones.
    fn orders(seed: u64, existing: usize, count: usize) -> Vec<Order> {
        let order =
            |index| Order { seed, serial: existing + index, effort: Self::effort(index, count) };
        (0..count).map(order).collect()
    }

    fn validate_settings(settings: &Self::Settings) -> Vec<Problem>;

    /// One bounded step of generation. After `None` it is called again with the same `rng`.
    fn attempt(settings: &Self::Settings, order: Order, rng: &mut Rng) -> Option<Proven<Self>>;

    /// Makes attempts until one succeeds, and proves the result again from its written form.
    fn generate(settings: &Self::Settings, order: Order) -> Result<Generated, Problems> {
        Self::generate_while(settings, order, &|| true)
    }

    fn generate_while(
        settings: &Self::Settings,
        order: Order,
        wanted: Wanted,
    ) -> Result<Generated, Problems> {
        let mut rng = Rng::stream(order.seed, order.serial as u64);
        let proven = (0..MAX_ATTEMPTS)
            .take_while(|_| wanted())
            .find_map(|_| Self::attempt(settings, order, &mut rng));
        let proven = proven.ok_or_else(|| {
            let cause = format!("no level met these settings in {MAX_ATTEMPTS} attempts");
            Problem::new(format!("level {}", order.serial + 1), cause)
        })?;
        let level = Level::<Self> {
            id: format!("{}-{}-{}", Self::GAME, order.seed, order.serial + 1),
            layout: proven.layout,
            solution: Some(Self::write_line(&proven.solution)),
            losing: proven.losing.as_deref().map(Self::write_line),
        };
        let (level, text) = match Self::write_collection(&level) {
            Some(text) => (Self::read_collection(text.as_bytes(), None)?.levels.remove(0)?, text),
            None => {
                let text = level.write();
                (Level::<Self>::read(&text)?, text)
            }
        };
        Problems::check(level.check_lines())?;
        Ok(Generated {
            id: level.id,
            extension: Self::COLLECTIONS.first().unwrap_or(&"json"),
            text,
            difficulty: proven.difficulty,
        })
    }
}
