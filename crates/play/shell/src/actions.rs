//! What the controls do.

use audio::Command;
use haptics::Pulse;
use stage::{Control, Effect, Wish};

use crate::developer::Deed;
use crate::dialogs::{Dialog, WELCOME};
use crate::library::Place;
use crate::settings::{self, Switch, Volume};
use crate::{GAMES, Page, Shell};

/// Games are numbered by their place in [`crate::GAMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Hub,
    Resume(usize),
    /// Opens a game's grid of levels.
    Levels(usize),
    Pack(usize),
    Level(usize, Place),
    Continue,
    /// Has the player choose a file for a game.
    Import(usize),
    AskToDelete(usize, Place),
    Delete(usize, Place),

    Undo,
    Hint,
    Restart,
    Rewind(usize),
    Tool(usize),
    /// One of the game's own controls.
    Game(u16),
    /// The welcome card's box.
    NeverAgain,

    Pause,
    Settings,
    Credits,
    /// Asks whether to clear the progress of the game on screen, or at the hub of every game.
    AskToReset,
    Reset,
    Close,
    Volume(Volume),
    Switch(Switch),
    Developer(Deed),
}

impl From<Control> for Action {
    fn from(control: Control) -> Self {
        match control {
            Control::Pause => Self::Pause,
            Control::Undo => Self::Undo,
            Control::Close => Self::Close,
            Control::Own(number) => Self::Game(number),
        }
    }
}

impl Shell {
    pub(crate) fn act(&mut self, action: Action) {
        let sound = match action {
            Action::Undo | Action::Restart | Action::Rewind(_) => "undo",
            Action::Hint => "hint",
            _ => "click",
        };
        self.stage.effects.sound(sound);
        self.stage.effects.pulse(Pulse::Light);
        self.carry_out(action);
    }

    pub(crate) fn carry_out(&mut self, action: Action) {
        // A game decides for itself whether a tool disturbs what the player is holding.
        if !matches!(action, Action::Tool(_) | Action::Game(_)) {
            self.interrupt_play();
        }
        match action {
            Action::Hub
            | Action::Resume(_)
            | Action::Levels(_)
            | Action::Level(..)
            | Action::Reset
            | Action::Delete(..)
            | Action::Continue => {
                let to = if let Action::Resume(game) | Action::Level(game, _) = action {
                    Some(game)
                } else {
                    None
                };
                let from = self.page.game().filter(|_| self.session().is_some());
                let fade = to.or(from).and_then(|game| GAMES[game].about().fade);
                self.transition.begin(action, fade, self.now());
            }
            Action::Pack(pack) => {
                if let Page::Levels { game, .. } = self.page {
                    self.turn_to(Page::Levels { game, pack });
                }
            }
            Action::Undo => self.with_session(|session, stage| session.undo(stage)),
            Action::Rewind(keep) => self.with_session(|session, stage| {
                session.rewind(keep, stage);
                session.ask_for_hint();
            }),
            Action::Hint => self.with_session(|session, _| session.ask_for_hint()),
            Action::Restart => {
                self.show_dialog(None);
                self.with_session(|session, stage| session.restart(stage));
            }
            Action::Pause => {
                self.save_play();
                self.show_dialog(Some(Dialog::Pause));
            }
            Action::Settings => self.show_dialog(Some(Dialog::Settings)),
            Action::Credits => self.show_dialog(Some(Dialog::Credits)),
            Action::AskToReset => self.show_dialog(Some(Dialog::Reset)),
            Action::Close => self.close_dialog(),
            Action::Switch(switch) => {
                *self.settings.switch(switch) ^= true;
                self.store_settings();
            }
            Action::Import(game) => self.pick_file(game),
            Action::AskToDelete(game, place) => self.show_dialog(Some(Dialog::Delete(game, place))),
            Action::Game(control) => self.use_control(control),
            Action::Tool(number) => self.use_tool(number),
            Action::NeverAgain => {
                if let Page::Play { game } = self.page {
                    let seen = !self.libraries[game].has_seen(WELCOME);
                    self.libraries[game].set_seen(
                        WELCOME,
                        seen,
                        &self.store,
                        &mut self.stage.effects,
                    );
                }
            }
            Action::Developer(deed) => self.do_for_developer(deed),
            Action::Volume(_) => {}
        }
    }

    fn use_control(&mut self, control: u16) {
        let mut wish = None;
        self.with_session(|session, stage| wish = session.act(control, stage));
        match (wish, self.page) {
            (Some(Wish::Card(card)), _) => self.show_dialog(Some(Dialog::Game(card))),
            (Some(Wish::Close), _) => self.show_dialog(None),
            (Some(Wish::Open(level)), Page::Play { game }) => {
                self.open_made(game, level).unwrap_or_else(|problem| self.complain(problem));
            }
            _ => {}
        }
    }

    /// Its first use ever is explained.
    fn use_tool(&mut self, number: usize) {
        let (Page::Play { game }, Some(tool)) =
            (self.page, self.session().and_then(|s| s.tool(number)))
        else {
            return;
        };
        self.with_session(|session, stage| session.use_tool(number, stage));
        if !self.libraries[game].has_seen(tool.name) && self.dialogs.open().is_none() {
            self.libraries[game].set_seen(tool.name, true, &self.store, &mut self.stage.effects);
            self.interrupt_play();
            self.show_dialog(Some(Dialog::Tool(number)));
        }
    }

    pub(crate) fn slide(&mut self, volume: Volume, value: f32) {
        let percent = (value * 20.0).round() as u8 * 5;
        if std::mem::replace(self.settings.percent(volume), percent) != percent {
            self.store_settings();
            if volume == Volume::Effects {
                self.stage.effects.sound("click");
            }
        }
    }

    fn store_settings(&mut self) {
        self.settings.apply(&mut self.stage);
        self.store.write_json(settings::FILE, self.settings, &mut self.stage.effects);
    }

    fn close_dialog(&mut self) {
        let beneath = match (self.dialogs.open(), self.page) {
            (Some(Dialog::Credits | Dialog::Reset), _) => Some(Dialog::Settings),
            (Some(Dialog::Settings), Page::Play { .. }) => Some(Dialog::Pause),
            _ => None,
        };
        if matches!(self.dialogs.open(), Some(Dialog::Stuck { .. })) {
            self.with_session(|session, _| session.dismiss_hint());
        }
        self.show_dialog(beneath);
    }

    /// The second half of an action that changes the page, done while the screen is covered.
    pub(crate) fn arrive(&mut self, action: Action) {
        let from = self.page;
        let arrived = match (action, from) {
            (Action::Resume(game), _) => self.resume(game),
            (Action::Level(game, place), _) => self.choose(game, place),
            (Action::Continue, Page::Play { game }) => self.go_on(game),
            (Action::Delete(game, place), _) => self.delete(game, place),
            (Action::Reset, _) => self.reset(from.game()),
            (Action::Levels(game), _) => {
                self.turn_to_levels(game);
                Ok(())
            }
            _ => {
                self.turn_to(Page::Hub);
                Ok(())
            }
        };
        if let Err(problems) = arrived {
            match (action, from) {
                (Action::Resume(game), _) | (_, Page::Play { game }) => self.turn_to_levels(game),
                _ => self.turn_to(from),
            }
            self.complain(problems);
        }
    }

    fn reset(&mut self, only: Option<usize>) -> Result<(), String> {
        for game in only.map_or(0..self.libraries.len(), |game| game..game + 1) {
            self.libraries[game].reset(&mut self.store, &mut self.stage.effects);
            if self.playing[game].is_some() {
                // Opening its first level keeps the game's view, and all that it has loaded.
                let first = self.libraries[game].current();
                self.open_file(game, &self.libraries[game].entry(first).file.clone(), Some(first))?;
            }
        }
        if only.is_none() {
            self.turn_to(Page::Hub);
        }
        Ok(())
    }

    fn go_on(&mut self, game: usize) -> Result<(), String> {
        let won = self.current().and_then(|playing| playing.place);
        let library = &mut self.libraries[game];
        match won.map_or(Some(library.current()), |place| library.next(place)) {
            Some(next) => return self.open_place(game, next),
            None => self.turn_to_levels(game),
        }
        Ok(())
    }

    fn turn_to_levels(&mut self, game: usize) {
        self.turn_to(Page::Levels { game, pack: self.libraries[game].current().pack });
    }

    pub(crate) fn turn_to(&mut self, page: Page) {
        let from = std::mem::replace(&mut self.page, page);
        if page.music() != from.music() {
            self.stage.effects.push(Effect::Audio(Command::Music(page.music())));
        }
        self.page_shown_at = self.now();
        self.dialogs = Default::default();
        self.widgets.release();
        match page {
            Page::Hub => self.widgets.set_focus(Some(Action::Resume(from.game().unwrap_or(0)))),
            Page::Levels { game, pack } => self.scroll_to_current(game, pack),
            Page::Play { .. } => self.widgets.set_focus(None),
        }
    }
}
