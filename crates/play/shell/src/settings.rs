//! What the player has chosen in Settings.

use audio::Command;
use scene::Quality;
use serde::{Deserialize, Serialize};
use stage::{Comfort, Effect, Stage};

pub const FILE: &str = "settings.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Volume {
    Music,
    Effects,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Haptics,
    Symbols,
    ReducedMotion,
    Warnings,
    HighQuality,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    music_percent: u8,
    effects_percent: u8,
    haptics: bool,
    symbols: bool,
    reduced_motion: bool,
    dead_box_warnings: bool,
    high_quality: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music_percent: 60,
            effects_percent: 90,
            haptics: true,
            symbols: false,
            reduced_motion: false,
            dead_box_warnings: true,
            high_quality: true,
        }
    }
}

impl Settings {
    pub fn percent(&mut self, volume: Volume) -> &mut u8 {
        match volume {
            Volume::Music => &mut self.music_percent,
            Volume::Effects => &mut self.effects_percent,
        }
    }

    pub fn switch(&mut self, switch: Switch) -> &mut bool {
        match switch {
            Switch::Haptics => &mut self.haptics,
            Switch::Symbols => &mut self.symbols,
            Switch::ReducedMotion => &mut self.reduced_motion,
            Switch::Warnings => &mut self.dead_box_warnings,
            Switch::HighQuality => &mut self.high_quality,
        }
    }

    pub fn quality(&self) -> Quality {
        if self.high_quality { Quality::Full } else { Quality::Saver }
    }

    pub fn apply(&self, stage: &mut Stage) {
        let [music, effects] =
            [self.music_percent, self.effects_percent].map(|p| f32::from(p.min(100)) / 100.0);
        stage.comfort = Comfort {
            symbols: self.symbols,
            reduced_motion: self.reduced_motion,
            warnings: self.dead_box_warnings,
        };
        stage.effects.haptics = self.haptics;
        stage.effects.push(Effect::Audio(Command::Volumes { music, effects }));
    }
}
