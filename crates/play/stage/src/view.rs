//! The one trait that a game's presentation implements.

use playthrough::Playthrough;
use puzzle::{Generate, Rules};
use scene::ease::Seconds;
use scene::{Backdrop, Frame, Rect, Vec2};
use ui::theme::Tone;
use ui::{Key, Pointer};

use crate::Stage;

/// How the shell presents a game.
#[derive(Clone, Copy, Debug)]
pub struct About {
    pub title: &'static str,
    /// The picture on its card in the hub.
    pub picture: &'static str,
    pub tone: Tone,
    pub backdrop: Backdrop,
    /// The line of text in its first level.
    pub lesson: &'static str,
    /// The title of the card after a loss, and the line under it.
    pub loss: [&'static str; 2],
    /// A pack that never ends: after its first so many levels, the rest come in shuffled rounds.
    pub endless: Option<(&'static str, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameInput {
    Pointer(Pointer),
    Key(Key),
}

/// Why the state is not the one that events led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Another level, or a save.
    Opened,
    /// Undo or restart.
    Rewound,
}

pub struct Context<'a> {
    pub stage: &'a mut Stage,
    /// The view's time. It stops while the game is paused.
    pub now: Seconds,
    /// The pixels that the HUD leaves for the board.
    pub room: Rect,
}

/// Input to moves, events to animation, and state to a frame. A view decides nothing.
pub trait View: 'static {
    type Rules: Generate;

    const ABOUT: About;

    /// Builds its meshes and pools, once.
    fn new(stage: &mut Stage) -> Self;

    fn show(&mut self, play: &Playthrough<Self::Rules>, change: Change, context: &mut Context);

    fn input(
        &mut self,
        play: &mut Playthrough<Self::Rules>,
        input: GameInput,
        context: &mut Context,
    );

    /// `context.now` is when it happened, which after a slow frame can be well in the past.
    fn event(
        &mut self,
        play: &Playthrough<Self::Rules>,
        event: <Self::Rules as Rules>::Event,
        context: &mut Context,
    );

    fn draw(&mut self, play: &Playthrough<Self::Rules>, frame: &mut Frame, context: &mut Context);

    /// Whether the next frame would differ from this one, even if the rules did nothing.
    fn is_moving(&self, now: Seconds) -> bool;

    /// The pixel to touch to begin a move, as of the last frame.
    fn locate(
        &self,
        play: &Playthrough<Self::Rules>,
        play_move: &<Self::Rules as Rules>::Move,
    ) -> Option<Vec2>;
}
