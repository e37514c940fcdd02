//! The level in progress: opening it, running it, saving it, and seeing how it ends.

use std::time::Duration;

use content::File;
use haptics::Pulse;
use playthrough::Hint;
use puzzle::{Outcome, json};
use scene::ease::{self, LONG_AGO, Seconds, Tween};
use stage::Effect;

use crate::dialogs::Dialog;
use crate::library::Place;
use crate::{GAMES, Page, Session, Shell, celebration};

/// How long the player gets to see a win or a loss before its card covers it.
const RESULT_DELAY: f32 = 0.7;
/// A game's first level points out this many moves.
const LESSON_MOVES: usize = 2;

/// What [`Shell::open`] opens.
#[derive(Clone, Debug)]
pub enum Opening {
    /// The level in progress, or else the first.
    Resume,
    /// A level such as `classic/3`, from its start.
    Named(String),
    /// A level or a save from outside the packs.
    File(File),
}

pub struct Playing {
    pub session: Box<dyn Session>,
    /// `None` for a level that is in no pack.
    pub place: Option<Place>,
    /// The outcome as last seen, and since when.
    pub outcome: (Outcome, Seconds),
    /// When the hand began to point, if it is pointing.
    pub pointing_since: Option<Seconds>,
    pub teaches: bool,
    /// It was opened over a game in progress, whose save stays until a move is made here.
    pub spares_save: bool,
    /// How much of the lesson's text shows, from 0 to 1.
    pub lesson: Tween<f32>,
}

impl Playing {
    pub fn in_lesson(&self) -> bool {
        self.teaches && self.session.moves() < LESSON_MOVES
    }
}

impl Shell {
    /// Goes straight to a level of one of the [`GAMES`].
    pub fn open(&mut self, game: usize, opening: Opening) -> Result<(), String> {
        match opening {
            Opening::Resume => self.resume(game),
            Opening::Named(name) => self.open_place(game, self.libraries[game].named(&name)?),
            Opening::File(file) => self.open_file(game, &file, None),
        }
    }

    /// Has moves, or with none the open save's log, play themselves. Returns the time until the last.
    pub fn schedule(&mut self, moves: Option<&str>) -> Result<Duration, String> {
        let Page::Play { game } = self.page else { return Err("no level is open".into()) };
        let playing = self.playing[game].as_mut().expect("the page has a level");
        playing.teaches = false;
        playing.session.dismiss_hint();
        let time =
            playing.session.schedule(moves, &mut self.stage).map_err(|problem| problem.to_string());
        self.watch_play();
        time
    }

    /// Ends the animation that brings a level in, without any time passing for its rules.
    pub(crate) fn skip_entrance(&mut self) {
        self.with_session(|session, _| session.skip_animation());
    }

    pub(crate) fn current(&self) -> Option<&Playing> {
        let Page::Play { game } = self.page else { return None };
        self.playing[game].as_ref()
    }

    pub(crate) fn current_mut(&mut self) -> Option<&mut Playing> {
        let Page::Play { game } = self.page else { return None };
        self.playing[game].as_mut()
    }

    /// Runs `act` on the level on screen, and then deals with whatever that led to.
    pub(crate) fn with_session(&mut self, act: impl FnOnce(&mut dyn Session, &mut stage::Stage)) {
        if let Page::Play { game } = self.page
            && let Some(playing) = &mut self.playing[game]
        {
            act(&mut *playing.session, &mut self.stage);
            self.watch_play();
        }
    }

    pub(crate) fn resume(&mut self, game: usize) -> Result<(), String> {
        match self.take_playing(game) {
            Some(playing) => {
                self.enter(game, Playing { outcome: (playing.outcome.0, LONG_AGO), ..playing });
                Ok(())
            }
            None => self.open_place(game, self.libraries[game].current()),
        }
    }

    /// The game's level in progress, from its stored save if it has not been opened yet.
    fn take_playing(&mut self, game: usize) -> Option<Playing> {
        self.playing[game].take().or_else(|| {
            let name = &self.libraries[game].save_file;
            let session = self
                .store
                .load(name, &mut self.stage, |text, stage| GAMES[game].start(text, stage))?;
            Some(self.playing_of(game, session, None))
        })
    }

    /// Opens a level from the grid. If it is the one in progress, it goes on.
    pub(crate) fn choose(&mut self, game: usize, place: Place) -> Result<(), String> {
        self.playing[game] = self.take_playing(game);
        let goes_on = |playing: &Playing| {
            playing.place == Some(place) && playing.outcome.0 == Outcome::Playing
        };
        if self.playing[game].as_ref().is_some_and(goes_on) {
            self.resume(game)
        } else {
            self.open_place(game, place)
        }
    }

    pub(crate) fn open_place(&mut self, game: usize, place: Place) -> Result<(), String> {
        self.open_file(game, &self.libraries[game].entry(place).file.clone(), Some(place))
    }

    fn open_file(&mut self, game: usize, file: &File, place: Option<Place>) -> Result<(), String> {
        let text = json::decode(&file.bytes);
        let is_first_opening = self.playing[game].is_none();
        // The stored save is opened first, so that one which must be kept is never overwritten.
        self.playing[game] = self.take_playing(game);
        let is_under_way = |playing: &Playing| {
            playing.session.moves() > 0 && playing.outcome.0 == Outcome::Playing
        };
        let spares_save = self.playing[game].as_ref().is_some_and(is_under_way) && is_first_opening;
        let session = match &mut self.playing[game] {
            Some(playing) => {
                let opened = playing.session.open(&text, &mut self.stage);
                opened.map(|()| self.playing[game].take().expect("it is there").session)
            }
            None => GAMES[game].start(&text, &mut self.stage),
        };
        let mut session = session.map_err(|problems| problems.in_file(&file.origin))?;
        // A changed copy of a shipped level must not pass for it.
        if let (None, Some(namesake)) = (place, self.libraries[game].find(session.level_id())) {
            session
                .distinguish_from(&json::decode(&self.libraries[game].entry(namesake).file.bytes));
        }
        self.enter(game, Playing { spares_save, ..self.playing_of(game, session, place) });
        Ok(())
    }

    fn playing_of(&self, game: usize, session: Box<dyn Session>, place: Option<Place>) -> Playing {
        let library = &self.libraries[game];
        let place = place.or_else(|| library.find(session.level_id()));
        let is_first = place == Some(Place { pack: 0, level: 0 });
        Playing {
            teaches: is_first && place.is_some_and(|place| !library.is_won(place)),
            outcome: (session.outcome(), LONG_AGO),
            spares_save: false,
            pointing_since: None,
            lesson: Tween::resting(0.0),
            session,
            place,
        }
    }

    fn enter(&mut self, game: usize, playing: Playing) {
        let (library, effects) = (&mut self.libraries[game], &mut self.stage.effects);
        if playing.outcome.0 == Outcome::Won {
            library.note_won(playing.session.level_id(), &self.store, effects);
        }
        if let Some(place) = playing.place {
            library.note_opened(place, &self.store, effects);
        }
        self.playing[game] = Some(playing);
        self.turn_to(Page::Play { game });
        self.watch_play();
    }

    pub(crate) fn play_is_paused(&self) -> bool {
        self.in_background || self.dialogs.open().is_some_and(Dialog::pauses)
    }

    pub(crate) fn advance_play(&mut self, passed: Duration) {
        if !self.play_is_paused() {
            self.with_session(|session, stage| session.advance(passed, stage));
        }
    }

    pub(crate) fn save_play(&mut self) {
        if let Page::Play { game } = self.page
            && let Some(playing) = &mut self.playing[game]
            && !(playing.spares_save && playing.session.moves() == 0)
        {
            playing.spares_save = false;
            self.store.write(
                &self.libraries[game].save_file,
                playing.session.save(),
                &mut self.stage.effects,
            );
        }
    }

    /// Saves, celebrates, teaches and raises cards, as the level's state now calls for.
    fn watch_play(&mut self) {
        let (now, Page::Play { game }) = (self.now(), self.page) else { return };
        let Some(playing) = &mut self.playing[game] else { return };
        let (outcome, effects) = (playing.session.outcome(), &mut self.stage.effects);
        let mut unsaved = playing.session.is_unsaved();
        if outcome != playing.outcome.0 {
            (playing.outcome, unsaved) = ((outcome, now), true);
            if outcome == Outcome::Won {
                self.libraries[game].note_won(playing.session.level_id(), &self.store, effects);
            }
            if outcome != Outcome::Playing {
                effects.sound(if outcome == Outcome::Won { "win" } else { "lose" });
                effects.pulse(Pulse::Heavy);
            }
        }
        if playing.in_lesson() && outcome == Outcome::Playing {
            playing.session.ask_for_hint();
        }
        playing.lesson.go(f32::from(playing.in_lesson()), now, 0.3, ease::out);
        let hint = playing.session.hint();
        playing.teaches &= !matches!(hint, Hint::Stuck { .. });
        playing.pointing_since =
            matches!(hint, Hint::Move(Some(_))).then(|| playing.pointing_since.unwrap_or(now));

        let seen = ease::progress(now, playing.outcome.1, RESULT_DELAY) == 1.0
            && !playing.session.is_moving();
        let card = match (outcome, hint) {
            (Outcome::Won, _) if seen => Some(Dialog::Won),
            (Outcome::Lost, _) if seen => Some(Dialog::Lost),
            (Outcome::Playing, Hint::Stuck { proven, keep }) => {
                Some(Dialog::Stuck { proven, keep })
            }
            _ => None,
        };
        if self.dialogs.open().is_none_or(Dialog::is_about_the_level) {
            self.show_dialog(card);
        }
        if unsaved {
            self.save_play();
        }
    }

    pub(crate) fn play_is_moving(&self) -> bool {
        let (now, Some(playing)) = (self.now(), self.current()) else { return false };
        let (outcome, since) = playing.outcome;
        let ending = match outcome {
            Outcome::Playing => 0.0,
            Outcome::Won => celebration::SECONDS,
            Outcome::Lost => RESULT_DELAY,
        };
        let hand_moves = playing.pointing_since.is_some_and(|since| self.hand_is_moving(since));
        // A hint that has just been found is pointed at from the next update on.
        let hint_is_due = match playing.session.hint() {
            Hint::Thinking => true,
            Hint::Move(at) => at.is_some() && playing.pointing_since.is_none(),
            _ => false,
        };
        !self.play_is_paused()
            && (playing.session.is_moving()
                || playing.lesson.is_moving(now)
                || hand_moves
                || hint_is_due
                || ease::progress(now, since, ending) < 1.0)
    }

    /// Tells the player and the developer that a level could not be opened.
    pub(crate) fn complain(&mut self, problems: String) {
        self.notice.show(problems.lines().next().unwrap_or_default().to_owned(), self.now());
        self.stage.effects.push(Effect::Report(problems));
    }
}
