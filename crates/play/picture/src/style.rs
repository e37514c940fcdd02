//! The look of the grid, from `assets/styles/picture.json`.

use content::Content;
use puzzle::json;
use scene::Color;
use serde::{Deserialize, Deserializer, de::Error};
use stage::{Effect, Stage};

const FILE: &str = "assets/styles/picture.json";

/// Lengths are in cells.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Style {
    #[serde(deserialize_with = "length")]
    pub cell_spacing: f32,
    #[serde(deserialize_with = "length")]
    pub corner_radius: f32,
    #[serde(deserialize_with = "length")]
    pub border_width: f32,
    #[serde(deserialize_with = "color")]
    pub tile: Color,
    /// What shows between the tiles.
    #[serde(deserialize_with = "color")]
    pub floor: Color,
    #[serde(deserialize_with = "color")]
    pub border: Color,
    #[serde(deserialize_with = "color")]
    pub wall: Color,
}

impl Style {
    /// A faulty replacement is reported, and the built-in style is used.
    pub fn load(stage: &mut Stage) -> Self {
        let read = |content: &Content| {
            let file = content.get(FILE).expect("the style is embedded");
            json::read(&json::decode(&file.bytes))
                .map_err(|problem| format!("{}: {problem}", file.origin))
        };
        read(&stage.content).unwrap_or_else(|problem| {
            stage.effects.push(Effect::Report(problem));
            read(&Content::embedded()).expect("the embedded style is sound")
        })
    }
}

fn length<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    let cells = f32::deserialize(deserializer)?;
    if (0.0..=0.5).contains(&cells) {
        Ok(cells)
    } else {
        Err(Error::custom(format!("{cells} is outside 0 to 0.5")))
    }
}

fn color<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Color, D::Error> {
    let text = String::deserialize(deserializer)?;
    let digits = Some(text.trim().trim_start_matches('#')).filter(|digits| digits.len() == 6);
    let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    rgb.map(Color::hex)
        .ok_or_else(|| Error::custom(format!("`{text}` is no colour; write it as #RRGGBB")))
}
