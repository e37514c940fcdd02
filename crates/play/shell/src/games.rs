//! The one list of games.

use std::marker::PhantomData;

use content::File;
use puzzle::{Level, Problems, Toolkit, Tools};
use stage::{About, Imported, Photo, Progress, Stage, View};

use crate::session::{Session, SessionOf};

pub static GAMES: &[&dyn Game] = &[
    &GameOf::<tanks_play::TanksView>(PhantomData),
    &GameOf::<picture_play::PictureView>(PhantomData),
    &GameOf::<jam_play::JamView>(PhantomData),
    &GameOf::<jigsaw_play::JigsawView>(PhantomData),
    &GameOf::<sokoban_play::SokobanView>(PhantomData),
];

/// A game with its types erased.
pub trait Game: Sync {
    fn about(&self) -> About;

    fn tools(&self) -> &'static dyn Toolkit;

    /// Builds the game's view, with a level or a save open in it.
    fn start(&self, text: &str, stage: &mut Stage) -> Result<Box<dyn Session>, Problems>;

    /// See [`View::cover`].
    fn cover(&self, text: &str) -> Option<(Photo, String)>;

    /// See [`View::import`].
    fn import(&self, file: File, progress: &Progress) -> Result<Imported, String>;

    /// Its name in files and on the command line.
    fn name(&self) -> &'static str {
        self.tools().game()
    }
}

/// A game's place in [`GAMES`], by its name in any letter case.
pub fn game_named(name: &str) -> Option<usize> {
    GAMES.iter().position(|game| game.name().eq_ignore_ascii_case(name.trim()))
}

struct GameOf<V>(PhantomData<fn() -> V>);

impl<V: View> Game for GameOf<V> {
    fn about(&self) -> About {
        V::ABOUT
    }

    fn tools(&self) -> &'static dyn Toolkit {
        &Tools::<V::Rules>::NEW
    }

    fn start(&self, text: &str, stage: &mut Stage) -> Result<Box<dyn Session>, Problems> {
        Ok(Box::new(SessionOf::<V>::new(text, stage)?))
    }

    fn cover(&self, text: &str) -> Option<(Photo, String)> {
        V::cover(&Level::<V::Rules>::read(text).ok()?.layout)
    }

    fn import(&self, file: File, progress: &Progress) -> Result<Imported, String> {
        V::import(file, progress)
    }
}
