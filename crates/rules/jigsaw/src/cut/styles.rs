//! The styles of cut. A new one is an edge function and a row of [`STYLES`].

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::str::FromStr;

use lyon::math::{Point, point, vector};
use lyon::path::{Path, Polygon};
use puzzle::Rng;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// No tab stands out farther than this, in the units of its shape.
pub const REACH: f32 = 0.28;

struct Recipe {
    name: &'static str,
    /// See [`super::Cut::shapes`].
    edge: fn(&mut Rng) -> Path,
    /// How many different shapes one cut has at most.
    shapes: usize,
    /// Whether a shape is stretched with an oblong piece, or keeps its proportions.
    stretches: bool,
}

const STYLES: [Recipe; 2] = [
    Recipe { name: "classic", edge: classic, shapes: 256, stretches: false },
    Recipe { name: "square", edge: square, shapes: 1, stretches: true },
];

fn square(_: &mut Rng) -> Path {
    let points = [point(-0.125, 0.0), point(-0.125, 0.25), point(0.125, 0.25), point(0.125, 0.0)];
    let mut path = Path::builder();
    path.add_polygon(Polygon { points: &points, closed: false });
    path.build()
}

/// A knob on a neck between two dipped shoulders. The ranges keep any two blanks of a piece apart.
fn classic(rng: &mut Rng) -> Path {
    let mut about = |middle: f32, spread: f32| middle + spread * rng.spread();
    let (middle, lean) = (about(0.0, 0.05), about(0.0, 0.022));
    let (neck, head, height) = (about(0.074, 0.013), about(0.128, 0.014), about(0.25, 0.022));
    let dips = [about(-0.026, 0.024), about(-0.026, 0.024)];
    let widest = height - 0.85 * head;
    // Each point has the lengths of its two handles, which are level or upright.
    let half = |side: f32, dip: f32| {
        let level = |length: f32| vector(-side * length, 0.0);
        [
            (point(side * 0.49, 0.0), level(0.0), level(0.13)),
            (point(middle + side * (neck + 0.075), dip), level(0.11), level(0.045)),
            (point(middle + side * neck, dip + 0.058), vector(0.0, 0.032), vector(0.0, 0.04)),
            (
                point(middle + lean + side * head, widest),
                vector(0.0, 0.05),
                vector(0.0, 0.47 * head),
            ),
            (point(middle + lean, height), level(0.56 * head), level(0.0)),
        ]
    };
    let curves = |points: [(Point, _, _); 5]| {
        [0, 1, 2, 3].map(|at| {
            let ((from, _, leaving), (to, arriving, _)) = (points[at], points[at + 1]);
            [from, from + leaving, to - arriving, to]
        })
    };
    let (rising, falling) = (curves(half(-1.0, dips[0])), curves(half(1.0, dips[1])));
    let mut path = Path::builder();
    path.begin(rising[0][0]);
    rising.into_iter().for_each(|[_, a, b, to]| _ = path.cubic_bezier_to(a, b, to));
    falling.into_iter().rev().for_each(|[to, b, a, _]| _ = path.cubic_bezier_to(a, b, to));
    path.end(false);
    path.build()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Style(usize);

impl Style {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..STYLES.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        STYLES[self.0].name
    }

    pub(super) fn shape(self, rng: &mut Rng) -> Path {
        (STYLES[self.0].edge)(rng)
    }

    pub(super) fn shapes(self) -> usize {
        STYLES[self.0].shapes
    }

    pub(crate) fn stretches(self) -> bool {
        STYLES[self.0].stretches
    }
}

impl JsonSchema for Style {
    fn schema_name() -> Cow<'static, str> {
        "Style".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"enum": Self::all().map(Self::name).collect::<Vec<_>>()})
    }
}

impl Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Style {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::all().find(|style| style.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(Self::name).collect();
            format!("unknown style `{name}`; the styles are {}", names.join(", "))
        })
    }
}

impl TryFrom<String> for Style {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Style> for String {
    fn from(style: Style) -> Self {
        style.name().to_owned()
    }
}
