//! The one list of games.

use std::marker::PhantomData;

use puzzle::{Problems, Toolkit, Tools};
use stage::{About, Stage, View};

use crate::session::{Session, SessionOf};

pub static GAMES: &[&dyn Game] = &[
    &GameOf::<tanks_play::TanksView>(PhantomData),
    &GameOf::<picture_play::PictureView>(PhantomData),
    &GameOf::<jam_play::JamView>(PhantomData),
];

/// A game with its types erased.
pub trait Game: Sync {
    fn about(&self) -> About;

    fn tools(&self) -> &'static dyn Toolkit;

    /// Builds the game's view, with a level or a save open in it.
    fn start(&self, text: &str, stage: &mut Stage) -> Result<Box<dyn Session>, Problems>;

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
}
