//! The level in progress: running it, saving it, and seeing how it ends.

use std::time::Duration;

use haptics::Pulse;
use playthrough::Hint;
use puzzle::Outcome;
use scene::ease::{self, Seconds, Tween};
use stage::GameInput;

use crate::dialogs::Dialog;
use crate::library::Place;
use crate::{GAMES, Page, Session, Shell, celebration};

/// How long the player gets to see a win or a loss before its card covers it.
const RESULT_DELAY: f32 = 0.7;
/// A game's first level points out this many moves.
const LESSON_MOVES: usize = 2;

pub struct Playing {
    pub session: Box<dyn Session>,
    /// `None` for a level that is in no pack.
    pub place: Option<Place>,
    /// The outcome as last seen, and since when.
    pub outcome: (Outcome, Seconds),
    /// When the hand began to point, if it is pointing.
    pub pointing_since: Option<Seconds>,
    /// The line of text that it teaches by, until it has been won.
    pub teaches: Option<&'static str>,
    /// Whether a win leads to the next level by itself.
    pub goes_on: bool,
    /// It was opened over a game in progress, whose save stays until a move is made here.
    pub spares_save: bool,
    /// See [`Shell::open_draft`].
    pub is_draft: bool,
    /// How much of the lesson's text shows, from 0 to 1.
    pub lesson: Tween<f32>,
}

impl Playing {
    /// Whether the hand points out the next move without being asked.
    pub fn is_guided(&self) -> bool {
        self.in_lesson() && self.place.is_some_and(|place| place.level == 0)
    }

    pub fn in_lesson(&self) -> bool {
        self.teaches.is_some() && self.session.moves() < LESSON_MOVES
    }
}

impl Shell {
    /// Has moves, or with none the open save's log, play themselves. Returns the time until the last.
    pub fn schedule(&mut self, moves: Option<&str>) -> Result<Duration, String> {
        let Page::Play { game } = self.page else { return Err("no level is open".into()) };
        self.hold_for_capture();
        let playing = self.playing[game].as_mut().expect("the page has a level");
        playing.teaches = None;
        playing.session.dismiss_hint();
        let time =
            playing.session.schedule(moves, &mut self.stage).map_err(|problem| problem.to_string());
        self.watch_play();
        time
    }

    /// Makes the level ready to be looked at, without any time passing for its rules: it has
    /// appeared, no card welcomes the player, nothing idles, and a win will not lead on.
    pub(crate) fn hold_for_capture(&mut self) {
        if matches!(self.dialogs.open(), Some(Dialog::Welcome | Dialog::Game(_))) {
            self.dialogs = Default::default();
        }
        self.touched_at = ease::LONG_AGO;
        self.current_mut().into_iter().for_each(|playing| playing.goes_on = false);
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

    pub(crate) fn interrupt_play(&mut self) {
        self.with_session(|session, stage| session.input(GameInput::Interrupt, stage));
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
            let (library, effects) = (&mut self.libraries[game], &mut self.stage.effects);
            self.store.write(
                &library.save_file(playing.session.level_id()),
                playing.session.save(),
                effects,
            );
            if let Some((place, percent)) = playing.place.zip(playing.session.percent_done()) {
                library.note_percent(place, percent, &self.store, effects);
            }
        }
    }

    /// Saves, celebrates, teaches and raises cards, as the level's state now calls for.
    pub(crate) fn watch_play(&mut self) {
        let (now, Page::Play { game }) = (self.now(), self.page) else { return };
        let Some(playing) = &mut self.playing[game] else { return };
        let outcome =
            if playing.is_draft { Outcome::Playing } else { playing.session.shown_outcome() };
        let (unsaved, effects) =
            (playing.session.is_unsaved() && !playing.is_draft, &mut self.stage.effects);
        if playing.session.outcome() == Outcome::Won && !playing.is_draft {
            let (library, id) = (&mut self.libraries[game], playing.session.level_id());
            library.note_won(id, &self.store, effects);
            if let Some(score) = unsaved.then(|| playing.session.score()).flatten() {
                library.note_score(id, score, &self.store, effects);
                let best = library.best(id);
                playing.session.set_best(best);
            }
        }
        if outcome != playing.outcome.0 {
            playing.outcome = (outcome, now);
            if outcome != Outcome::Playing {
                effects.sound(if outcome == Outcome::Won { "win" } else { "lose" });
                effects.pulse(Pulse::Heavy);
            }
        }
        if playing.is_guided() && playing.session.outcome() == Outcome::Playing {
            playing.session.ask_for_hint();
        }
        playing.lesson.go(f32::from(playing.in_lesson()), now, 0.3, ease::out);
        let hint = playing.session.hint();
        playing.teaches.take_if(|_| matches!(hint, Hint::Stuck { .. }));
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
        let idles = self.page.game().is_some_and(|game| GAMES[game].about().idles)
            && outcome == Outcome::Playing
            && self.liveliness() > 0.0;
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
                || idles
                || hint_is_due
                || ease::progress(now, since, ending) < 1.0)
    }
}
