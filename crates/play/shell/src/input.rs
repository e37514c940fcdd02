//! Who gets each input: the dialog, the controls, the scrolling grid or the game.

use std::path::PathBuf;
use std::time::Duration;

use audio::Command;
use scene::Vec2;
use stage::{Backend, Effect, GameInput, Screen};
use ui::{Key, Phase, Pointer, Response};

use crate::dialogs::Dialog;
use crate::{Action, GAMES, Page, Shell};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Pointer(Pointer),
    Key(Key),
    /// The system's repeat of a key that is held down.
    Repeat(Key),
    /// See [`GameInput::Hold`].
    Hold(Option<Key>),
    /// The answer to [`Effect::Paste`].
    Pasted(String),
    /// The mouse with its right or middle button down.
    Secondary(Pointer),
    /// Pixels to scroll down by, with the mouse `at` this pixel.
    Wheel {
        pixels: f32,
        at: Vec2,
    },
    /// A file has been dropped on the window.
    Dropped(PathBuf),
    /// The size or the insets have changed.
    Screen(Screen),
    /// The app has gone to the background, or come back.
    Background(bool),
    /// A file could not be stored, for this cause.
    StoreFailed(String),
}

impl Shell {
    /// Takes an input that arrived at `now`. Draw a frame after it.
    pub fn input(&mut self, now: Duration, input: Input) {
        let _span = spans::Span::Input.enter();
        self.advance(now);
        let is_touch = matches!(
            input,
            Input::Pointer(_)
                | Input::Secondary(_)
                | Input::Key(_)
                | Input::Repeat(_)
                | Input::Wheel { .. }
        );
        if is_touch {
            self.touched_at = self.now();
            self.set_background(false);
        }
        if matches!(input, Input::Key(_) | Input::Pointer(Pointer { phase: Phase::Down, .. })) {
            self.transition.hurry(self.now());
        }
        let is_move = matches!(input, Input::Pointer(pointer) | Input::Secondary(pointer) if pointer.phase == Phase::Move);
        match input {
            // The page is on its way out. A second tap on Continue must not skip a level.
            _ if is_touch && self.transition.is_leaving() => {}
            Input::Pointer(pointer) => self.pointer(pointer),
            Input::Key(key) => self.key(key),
            Input::Repeat(key) if self.repeats(key) => self.key(key),
            Input::Repeat(_) => {}
            Input::Hold(key) => {
                self.pass_to_game(GameInput::Hold(key.filter(|_| !self.transition.is_leaving())))
            }
            Input::Pasted(text) => self.take_pasted_text(text),
            Input::Secondary(pointer) => self.pass_to_game(GameInput::Secondary(pointer)),
            Input::Wheel { pixels, at } => {
                self.scroll.glide_by(pixels / self.stage.screen.unit(), self.now());
                self.pass_to_game(GameInput::Wheel { pixels, at });
            }
            Input::Dropped(path) => self.take_dropped_file(path),
            Input::Screen(screen) => {
                self.interrupt_play();
                self.stage.screen = screen;
            }
            Input::Background(background) => self.set_background(background),
            Input::StoreFailed(cause) => {
                self.notice.show(format!("Progress cannot be saved: {cause}"), self.now())
            }
        }
        // The next input may come before the next frame, and must meet the controls as they now are.
        if !is_move {
            self.draw();
        }
    }

    fn set_background(&mut self, background: bool) {
        if std::mem::replace(&mut self.in_background, background) != background {
            self.stage.effects.push(Effect::Audio(Command::Suspended(background)));
            if background {
                self.widgets.release();
                self.interrupt_play();
                // A copy that was only glanced at must not save over what another has played since.
                if self.touched_at >= self.returned_at {
                    self.save_play();
                }
            } else {
                self.returned_at = self.now();
            }
        }
    }

    fn pointer(&mut self, pointer: Pointer) {
        let (now, uncovered) = (self.now(), self.dialogs.open().is_none());
        let scrolls = uncovered && matches!(self.page, Page::Levels { .. });
        if scrolls && self.scroll.pointer(pointer, self.stage.screen.unit(), now) {
            return self.widgets.release();
        }
        let response = self.widgets.pointer(pointer, now);
        if self.respond(response) {
            self.pass_to_game(GameInput::Pointer(pointer));
        }
    }

    fn pass_to_game(&mut self, input: GameInput) {
        if self.dialogs.open().is_none() {
            self.with_session(|session, stage| session.input(input, stage));
        }
    }

    /// Holding a key may move the focus or zoom again. It undoes again only where that can be redone.
    fn repeats(&self, key: Key) -> bool {
        let is_in_play = self.dialogs.open().is_none() && self.session().is_some();
        let holds_keys =
            is_in_play && self.page.game().is_some_and(|game| GAMES[game].about().holds_keys);
        match key {
            Key::Arrow(_) | Key::Next | Key::Previous => !holds_keys,
            Key::Character('z' | 'u' | 'y') => {
                holds_keys
                    && self
                        .session()
                        .is_some_and(|session| session.can_undo() || key == Key::Character('y'))
            }
            _ => matches!(key, Key::Character('+' | '=' | '-')),
        }
    }

    fn key(&mut self, key: Key) {
        if let Some(deed) = self.developer_key(key) {
            return self.act(Action::Developer(deed));
        }
        let (now, dialog) = (self.now(), self.dialogs.open());
        let tool = |number| self.session()?.tool(number);
        let tool_named = |name| (0..).map_while(tool).position(|tool| tool.name == name);
        if let Some(control) =
            self.session().filter(|_| dialog.is_none()).and_then(|session| session.shortcut(key))
        {
            return self.act(control.into());
        }
        let shortcut = match (key, dialog, self.page) {
            (Key::Paste, ..) => return self.stage.effects.push(Effect::Paste),
            (Key::Function(2), ..) => {
                return self.stage.effects.push(Effect::Swap(Backend::Renderer));
            }
            (Key::Function(3), ..) => return self.stage.effects.push(Effect::Swap(Backend::Audio)),
            (Key::Copy, ..) => {
                if let Some(text) = self.session().and_then(|session| session.copy()) {
                    self.stage.effects.push(Effect::Copy(text));
                    self.notice.show("Copied to the clipboard.".into(), now);
                }
                return;
            }
            (Key::Back, Some(Dialog::Won | Dialog::Lost), _) => Some(Action::Hub),
            (Key::Back, Some(_), _) => Some(Action::Close),
            (Key::Back | Key::Character('p'), None, Page::Play { .. }) => Some(Action::Pause),
            (Key::Back, None, Page::Hub) => return self.stage.effects.push(Effect::Leave),
            (Key::Back, None, _) => Some(Action::Hub),
            (Key::Character('z' | 'u'), ..) => Some(Action::Undo),
            (Key::Character('h'), ..) => {
                Some(tool_named("hint").map_or(Action::Hint, Action::Tool))
            }
            (Key::Character(digit @ '1'..='9'), None, _) if tool(0).is_some() => {
                Some(Action::Tool(digit as usize - '1' as usize))
            }
            (Key::Character('r'), ..) => Some(Action::Restart),
            _ => None,
        };
        let response = match shortcut {
            Some(action) => self.widgets.activate(action, now),
            None if dialog.is_none() && matches!(self.page, Page::Play { .. }) => {
                return self.pass_to_game(GameInput::Key(key));
            }
            None => self.widgets.key(key, now),
        };
        self.reveal_focus();
        self.respond(response);
    }

    /// Returns whether the input is still unanswered.
    fn respond(&mut self, response: Response<Action>) -> bool {
        match response {
            Response::Activated(action) => self.act(action),
            Response::Refused(_) => self.stage.effects.refuse(),
            Response::Slid(Action::Volume(volume), value) => self.slide(volume, value),
            Response::Slid(..) | Response::Consumed | Response::Ignored => {}
        }
        response == Response::Ignored
    }
}
