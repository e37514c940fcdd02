//! The one trait that a game's presentation implements.

use content::File;
use playthrough::Playthrough;
use puzzle::{Generate, Rules, Score};
use scene::ease::Seconds;
use scene::{Backdrop, Canvas, Color, Frame, Rect, Vec2};
use serde_json::Value;
use ui::theme::Tone;
use ui::{Key, Label, Pointer, Widgets};

use crate::{Imported, Imports, Photo, PoolUse, Progress, Stage, sheet::Sheet};

type Layout<V> = <<V as View>::Rules as Rules>::Layout;

/// How the shell presents a game.
#[derive(Clone, Copy, Debug)]
pub struct About {
    pub title: &'static str,
    /// The picture on its card in the hub.
    pub picture: &'static str,
    pub tone: Tone,
    pub backdrop: Backdrop,
    /// A line of text for each of its first levels. The very first also has a pointing hand.
    pub lessons: &'static [&'static str],
    /// What a card says when the game is first entered in each run, until the player turns it off.
    pub welcome: Option<&'static str>,
    /// Whether it has a bar of [`Tool`]s in place of the free Hint button.
    pub has_tools: bool,
    /// Whether a win leads to the next level by itself.
    pub goes_on: bool,
    /// Whether something stirs while the player thinks. See [`Stage::liveliness`].
    pub idles: bool,
    /// Whether it draws all of its own HUD, in [`View::controls`].
    pub own_hud: bool,
    /// Whether each level has a photo and a save of its own, and all are open from the start.
    pub gallery: bool,
    /// Whether a phone may be turned on its side.
    pub turns: bool,
    pub imports: Option<Imports>,
    /// Whether it repeats a held key by itself: see [`GameInput::Hold`].
    pub holds_keys: bool,
    /// The pack that comes before the others, which go by name.
    pub first_pack: Option<&'static str>,
    pub music: &'static str,
    /// How its scenes change, if not as the menus' do.
    pub fade: Option<Fade>,
    /// A pack that never ends: after its first so many levels, the rest come in shuffled rounds.
    pub endless: Option<(&'static str, usize)>,
}

impl About {
    /// A game with nothing special about it.
    pub const PLAIN: Self = Self {
        title: "",
        picture: "",
        tone: Tone::GREY,
        backdrop: Backdrop { top: Color::BLACK, bottom: Color::BLACK },
        lessons: &[],
        welcome: None,
        has_tools: false,
        goes_on: false,
        idles: false,
        own_hud: false,
        gallery: false,
        turns: false,
        imports: None,
        holds_keys: false,
        first_pack: None,
        music: "music",
        fade: None,
        endless: None,
    };
}

#[derive(Clone, Copy, Debug)]
pub struct Fade {
    pub color: Color,
    /// Out, and in again.
    pub seconds: [f32; 2],
}

/// The card after a loss.
#[derive(Clone, Copy, Debug)]
pub struct Loss {
    pub title: &'static str,
    pub picture: &'static str,
    pub cause: &'static str,
    /// The pixels that show why. The view darkens the rest itself, and the card stays above them.
    pub evidence: Option<Rect>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameInput {
    Pointer(Pointer),
    /// The mouse with its right or middle button down.
    Secondary(Pointer),
    /// Pixels to scroll down by, with the mouse `at` this pixel.
    Wheel {
        pixels: f32,
        at: Vec2,
    },
    Key(Key),
    /// The last key to be pressed, of those that are still down. It follows the [`GameInput::Key`].
    Hold(Option<Key>),
    /// Something has come between the player and the board. Whatever is held goes back.
    Interrupt,
}

/// What a button of a game's own does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Pause,
    Undo,
    /// Closes the game's card.
    Close,
    /// It goes to [`View::act`].
    Own(u16),
}

/// What a view asks of the shell.
pub enum Wish<Layout> {
    /// One of its cards: see [`View::card`].
    Card(u8),
    Close,
    /// A new level, which joins the player's own.
    Open(Layout),
}

/// How a move is made, in pixels. A tap begins and ends in one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gesture {
    pub from: Vec2,
    pub to: Vec2,
}

/// A booster, as its button shows it. The shell draws it, locks it, and explains its first use.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    /// Its picture is `boosters/<name>`.
    pub name: &'static str,
    pub title: &'static str,
    pub explanation: &'static str,
    /// The number of the first level of a pack in which it works.
    pub unlock_level: usize,
    pub uses: u32,
    pub usable: bool,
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

    /// Whether it has yet to show what the rules have decided. A win or a loss waits for it.
    fn is_behind(&self, _now: Seconds) -> bool {
        false
    }

    /// `None` in a game that cannot be lost.
    fn loss(&self, _play: &Playthrough<Self::Rules>) -> Option<Loss> {
        None
    }

    /// The line on the card after a win, if it is not the usual one.
    fn praise(&self, _play: &Playthrough<Self::Rules>) -> Option<Label> {
        None
    }

    /// What to keep in the save. It comes back from [`Playthrough::remembered`].
    fn remembered(&self) -> Option<Value> {
        None
    }

    fn pools(&self) -> Vec<PoolUse> {
        Vec::new()
    }

    /// How to make a move, as of the last frame.
    fn locate(
        &self,
        play: &Playthrough<Self::Rules>,
        play_move: &<Self::Rules as Rules>::Move,
    ) -> Option<Gesture>;

    /// The pixels at the corners of a column and row of its board, as of the last frame, for the editor.
    fn cell_corners(&self, _cell: [usize; 2]) -> Option<[Vec2; 4]> {
        None
    }

    /// Gives a level so many more uses of each tool that `state` would have plenty. It is a cheat.
    fn refill(_layout: &mut Layout<Self>, _state: &<Self::Rules as Rules>::State) {}

    /// Called whenever time has passed, for a view that is waiting for something.
    fn update(&mut self, _play: &mut Playthrough<Self::Rules>, _context: &mut Context) {}

    /// Completes a level that has no moves and stores no line, before it is started.
    fn prepare(_layout: &mut Layout<Self>, _stage: &Stage) {}

    /// A level's photo and caption, for [`About::gallery`].
    fn cover(_layout: &Layout<Self>) -> Option<(Photo, String)> {
        None
    }

    /// Reads a file that is no level or save, for [`About::imports`]. An error names the file.
    fn import(file: File, _progress: &Progress) -> Result<Imported, String> {
        Err(format!("{}: this game imports nothing", file.origin))
    }

    /// Draws and lists its own buttons, over the board. The canvas is in design units.
    fn controls<A: Copy + PartialEq + From<Control>>(
        &mut self,
        _play: &Playthrough<Self::Rules>,
        _widgets: &mut Widgets<A>,
        _canvas: &mut Canvas,
        _context: &mut Context,
    ) {
    }

    /// The same for one of its cards, under which the game is paused.
    fn card<A: Copy + PartialEq + From<Control>>(
        &mut self,
        _play: &Playthrough<Self::Rules>,
        _card: (u8, Sheet),
        _widgets: &mut Widgets<A>,
        _canvas: &mut Canvas,
        _stage: &mut Stage,
    ) {
    }

    /// How far it has come, while it is getting a level ready away from the frame.
    fn loading(&self) -> Option<f32> {
        None
    }

    /// The player's wins of this level in the fewest moves, and in the fewest pushes.
    fn set_best(&mut self, _best: Option<&[Score; 2]>) {}

    /// What goes on the clipboard.
    fn copy(&self, _play: &Playthrough<Self::Rules>) -> Option<String> {
        None
    }

    /// Plays the clipboard's text. `None` if it is no moves, and may be something to import.
    fn paste(
        &mut self,
        _play: &mut Playthrough<Self::Rules>,
        _text: &str,
    ) -> Option<Result<(), String>> {
        None
    }

    /// The control that a key stands for.
    fn shortcut(&self, _key: Key) -> Option<Control> {
        None
    }

    fn act(
        &mut self,
        _play: &mut Playthrough<Self::Rules>,
        _control: u16,
        _context: &mut Context,
    ) -> Option<Wish<Layout<Self>>> {
        None
    }

    /// Its tools are numbered from 0.
    fn tool(&self, _play: &Playthrough<Self::Rules>, _number: usize) -> Option<Tool> {
        None
    }

    fn use_tool(&mut self, _play: &mut Playthrough<Self::Rules>, _number: usize) {}
}
