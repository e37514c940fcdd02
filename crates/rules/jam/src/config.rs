//! Every tunable figure of the game. Only [`Config::figures`] can change an outcome.

use serde::{Deserialize, Serialize};

/// The longest bar that [`Figures`] may ask for.
pub const MAX_SLOTS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Config {
    pub figures: Figures,

    pub cells_per_second: f32,
    /// A long way round is run faster.
    pub longest_run_seconds: f32,
    /// The jump from the bar's edge into a slot. It must outlast a slide, which makes the room.
    pub hop_seconds: f32,
    /// The least time between two such jumps.
    pub hop_gap_seconds: f32,
    pub slide_seconds: f32,
    pub squash_seconds: f32,
    /// From a trio's jump to its burst.
    pub pop_seconds: f32,
    pub wake_seconds: f32,
    pub unbox_seconds: f32,
    pub dust_seconds: f32,
    pub refusal_seconds: f32,
    pub undo_seconds: f32,
    pub appear_seconds: f32,
    /// How long the wave in which a level appears takes to cross it.
    pub entrance_seconds: f32,
    /// How long a loss is shown before its card.
    pub loss_seconds: f32,

    /// Pools are filled to these sizes once. A level that needs more adds to them as it opens.
    pub characters: usize,
    pub boxes: usize,
    pub floor_tiles: usize,
    pub bursts: usize,
}

pub const CONFIG: Config = Config {
    figures: Figures { slots: 7, match_size: 3 },

    cells_per_second: 10.5,
    longest_run_seconds: 1.3,
    hop_seconds: 0.22,
    hop_gap_seconds: 0.07,
    slide_seconds: 0.14,
    squash_seconds: 0.24,
    pop_seconds: 0.38,
    wake_seconds: 0.3,
    unbox_seconds: 0.26,
    dust_seconds: 0.36,
    refusal_seconds: 0.4,
    undo_seconds: 0.32,
    appear_seconds: 0.3,
    entrance_seconds: 0.35,
    loss_seconds: 1.3,

    characters: 256,
    boxes: 128,
    floor_tiles: 256,
    bursts: 48,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", try_from = "WrittenFigures")]
pub struct Figures {
    pub slots: usize,
    pub match_size: usize,
}

impl Default for Figures {
    fn default() -> Self {
        CONFIG.figures
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WrittenFigures {
    slots: usize,
    match_size: usize,
}

impl TryFrom<WrittenFigures> for Figures {
    type Error = String;

    fn try_from(WrittenFigures { slots, match_size }: WrittenFigures) -> Result<Self, String> {
        if match_size < 2 || !(match_size..=MAX_SLOTS).contains(&slots) {
            return Err(format!("matchSize must be 2 or more, and slots from that to {MAX_SLOTS}"));
        }
        Ok(Self { slots, match_size })
    }
}
