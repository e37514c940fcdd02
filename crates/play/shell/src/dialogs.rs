//! The cards that cover a page: which one is open, and how it comes and goes.

mod cards;

use puzzle::Outcome;
use scene::ease::{self, LONG_AGO, Seconds};
use scene::{Color, MeshId, Rect};
use stage::sheet::{self, Sheet};

use crate::library::Place;
use crate::{Action, Shell, celebration};

const OPEN_SECONDS: f32 = 0.32;
const SHAKE_SECONDS: f32 = 0.55;
const CLOSE_SECONDS: f32 = 0.16;
const EXPLANATION_SECONDS: Seconds = 4.0;
/// How long a win's card stays, in a game that goes on by itself.
const PRAISE_SECONDS: Seconds = 1.6;
/// How far the card after a loss reaches from its middle, with a margin.
const LOSS_CARD_REACH: f32 = 560.0;

/// The welcome card's name among those that a player has seen.
pub const WELCOME: &str = "welcome";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Pause,
    Settings,
    Credits,
    Developer,
    Reset,
    /// Asks before removing something that the player added to a game.
    Delete(usize, Place),
    /// One of the game's own.
    Game(u8),
    Welcome,
    /// What a tool does, at its first use.
    Tool(usize),
    Won,
    Lost,
    /// A hint found no win. See [`playthrough::Hint::Stuck`].
    Stuck {
        proven: bool,
        keep: usize,
    },
}

impl Dialog {
    /// Whether the game's time stops under it.
    pub fn pauses(self) -> bool {
        !matches!(self, Self::Won | Self::Lost)
    }

    /// Whether the level's state raises it and takes it away, rather than the player.
    pub fn is_about_the_level(self) -> bool {
        matches!(self, Self::Won | Self::Lost | Self::Stuck { .. })
    }

    fn first_focus(self, moves: usize) -> Action {
        match self {
            Self::Pause
            | Self::Settings
            | Self::Credits
            | Self::Developer
            | Self::Reset
            | Self::Delete(..)
            | Self::Game(_)
            | Self::Welcome
            | Self::Tool(_) => Action::Close,
            Self::Won => Action::Continue,
            Self::Lost => Action::Restart,
            Self::Stuck { keep, .. } if keep < moves => Action::Rewind(keep),
            Self::Stuck { .. } => Action::Close,
        }
    }
}

pub struct Dialogs {
    open: Option<Dialog>,
    /// The one before, which is drawn while it fades but takes no input.
    former: Option<Dialog>,
    changed_at: Seconds,
    /// What happens by itself if the card is left alone, and when.
    due: Option<(Action, Seconds)>,
}

impl Default for Dialogs {
    fn default() -> Self {
        Self { open: None, former: None, changed_at: LONG_AGO, due: None }
    }
}

impl Dialogs {
    pub fn open(&self) -> Option<Dialog> {
        self.open
    }

    pub fn due_at(&self) -> Option<Seconds> {
        self.due.map(|(_, at)| at)
    }

    pub fn take_due(&mut self, now: Seconds) -> Option<Action> {
        self.due.take_if(|(_, at)| now + 1e-6 >= *at).map(|(action, _)| action)
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        ease::progress(now, self.changed_at, SHAKE_SECONDS) < 1.0
    }
}

/// The lyon shapes that cards are decorated with.
pub struct Ornaments {
    rays: MeshId,
}

impl Ornaments {
    pub fn new(resources: &mut scene::Resources) -> Self {
        Self { rays: resources.add_mesh(sheet::rays()) }
    }
}

impl Shell {
    pub(crate) fn show_dialog(&mut self, dialog: Option<Dialog>) {
        if dialog != self.dialogs.open {
            let due = match dialog {
                Some(Dialog::Tool(_)) => Some((Action::Close, self.now() + EXPLANATION_SECONDS)),
                Some(Dialog::Won) if self.current().is_some_and(|playing| playing.goes_on) => {
                    Some((Action::Continue, self.now() + PRAISE_SECONDS))
                }
                _ => None,
            };
            self.dialogs =
                Dialogs { open: dialog, former: self.dialogs.open, changed_at: self.now(), due };
            self.widgets.release();
            let moves = self.session().map_or(0, |session| session.moves());
            self.widgets.set_focus(
                dialog.map(|dialog| dialog.first_focus(moves)).or(Some(Action::Settings)),
            );
        }
    }

    pub(crate) fn draw_dialog(&mut self) {
        let (now, screen) = (self.now(), self.stage.screen);
        let Dialogs { open, former, changed_at, .. } = self.dialogs;
        let [opened, closed] =
            [OPEN_SECONDS, CLOSE_SECONDS].map(|seconds| ease::progress(now, changed_at, seconds));
        let dim = match (open, former) {
            (Some(_), Some(_)) => 1.0,
            (Some(_), None) => ease::out(opened),
            (None, _) => 1.0 - closed,
        };
        if open.or(former).is_some_and(|dialog| self.evidence(dialog).is_none()) {
            let shade = Color::hex(0x1a0f5c).faded(0.88 * dim);
            self.frame.canvas.rounded(screen.whole().grown(8.0), 0.0, shade);
        }

        if let Some((Outcome::Won, since)) = self.current().map(|playing| playing.outcome)
            && !self.stage.comfort.reduced_motion
        {
            let painter = &mut self.stage.painter(&mut self.frame.canvas);
            celebration::draw_confetti(painter, screen.column(), (now - since) as f32);
        }

        if let Some(dialog) = open {
            self.widgets.begin(now);
            let shakes = matches!(dialog, Dialog::Won | Dialog::Lost);
            let shake = 0.06
                * f32::from(shakes)
                * ease::wobble(ease::progress(now, changed_at, SHAKE_SECONDS));
            let motion = match self.stage.comfort.reduced_motion {
                true => (1.0, 0.0),
                false => (0.7 + 0.3 * ease::overshoot(opened), shake),
            };
            self.draw_card_at(dialog, motion, (opened * 3.0).min(1.0));
        } else if let Some(dialog) = former.filter(|_| closed < 1.0) {
            let beneath = self.widgets.all().len();
            self.draw_card_at(dialog, (1.0 - 0.1 * closed, 0.0), 1.0 - closed);
            self.widgets.truncate(beneath);
        }
    }

    /// What a card must leave in plain sight, in pixels.
    fn evidence(&self, dialog: Dialog) -> Option<Rect> {
        self.session().filter(|_| dialog == Dialog::Lost)?.loss()?.evidence
    }

    fn draw_card_at(&mut self, dialog: Dialog, (scale, turn): (f32, f32), opacity: f32) {
        let (transform, screen) = (self.frame.canvas.transform, self.stage.screen);
        let mut center = screen.column().center();
        if let Some(evidence) = self.evidence(dialog) {
            let lowest = evidence.min.y / screen.unit() - LOSS_CARD_REACH;
            center.y = center.y.min(lowest).max(screen.column().min.y + LOSS_CARD_REACH);
        }
        self.frame.canvas.pivot(center, scale, turn);
        self.frame.canvas.opacity = opacity;
        self.draw_card_of(dialog, Sheet::at(center));
        (self.frame.canvas.transform, self.frame.canvas.opacity) = (transform, 1.0);
    }
}
