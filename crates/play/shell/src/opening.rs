//! Opening a level: from a pack, a file or a save.

use content::File;
use puzzle::{Outcome, json};
use scene::ease::{LONG_AGO, Tween};
use stage::{About, Effect};

use crate::dialogs::{Dialog, WELCOME};
use crate::library::Place;
use crate::play::Playing;
use crate::{GAMES, Page, Session, Shell};

/// What [`Shell::open`] opens.
#[derive(Clone, Debug)]
pub enum Opening {
    /// The level in progress, or else the first.
    Resume,
    /// A level such as `classic/3`, from its start unless it has a save of its own.
    Named(String),
    /// A level or a save from outside the packs, or something to import.
    File(File),
}

impl Shell {
    /// Goes straight to a level of one of the [`GAMES`].
    pub fn open(&mut self, game: usize, opening: Opening) -> Result<(), String> {
        match opening {
            Opening::Resume => self.resume(game),
            Opening::Named(name) => self.open_place(game, self.libraries[game].named(&name)?),
            Opening::File(file) => match (GAMES[game].about(), json::is_object(&file.bytes)) {
                (About { imports: Some(_), .. }, false) => self.import_now(game, file),
                (About { gallery: true, .. }, _) => self.adopt(game, &file),
                _ => self.open_file(game, &file, None),
            },
        }
    }

    pub(crate) fn resume(&mut self, game: usize) -> Result<(), String> {
        match self.take_playing(game) {
            Some(playing) => {
                self.enter(
                    game,
                    Playing { outcome: (playing.session.shown_outcome(), LONG_AGO), ..playing },
                );
                Ok(())
            }
            None => self.open_place(game, self.libraries[game].current()),
        }
    }

    /// The game's level in progress, from its stored save if it has not been opened yet.
    fn take_playing(&mut self, game: usize) -> Option<Playing> {
        self.playing[game].take().or_else(|| {
            // A gallery's saves are opened with their levels.
            let name =
                &(!GAMES[game].about().gallery).then(|| self.libraries[game].save_file(""))?;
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
            playing.place == Some(place) && playing.session.outcome() == Outcome::Playing
        };
        if self.playing[game].as_ref().is_some_and(goes_on) {
            self.resume(game)
        } else {
            self.open_place(game, place)
        }
    }

    pub(crate) fn open_place(&mut self, game: usize, place: Place) -> Result<(), String> {
        let file = self
            .unfinished(game, place)
            .unwrap_or_else(|| self.libraries[game].entry(place).file.clone());
        self.open_file(game, &file, Some(place))
    }

    /// The save of a level that has its own, unless it was finished.
    fn unfinished(&mut self, game: usize, place: Place) -> Option<File> {
        let library = Some(&self.libraries[game]).filter(|_| GAMES[game].about().gallery)?;
        if let Some(Playing { session, .. }) = &mut self.playing[game] {
            self.store.keep(library.save_file(session.level_id()), session.save());
        }
        let origin = library.save_file(&library.entry(place).id);
        let bytes = self.store.load(&origin, &mut self.stage, |text, _| {
            let outcome = GAMES[game].tools().replay(text, None)?.outcome;
            Ok((outcome == Outcome::Playing).then(|| text.as_bytes().to_vec()))
        })??;
        Some(File { origin, bytes: bytes.into() })
    }

    pub(crate) fn open_file(
        &mut self,
        game: usize,
        file: &File,
        place: Option<Place>,
    ) -> Result<(), String> {
        let text = json::decode(&file.bytes);
        let is_first_opening = self.playing[game].is_none();
        // The stored save is opened first, so that one which must be kept is never overwritten.
        self.playing[game] = self.take_playing(game);
        let is_under_way = |playing: &Playing| {
            playing.session.moves() > 0 && playing.session.outcome() == Outcome::Playing
        };
        let spares_save = self.playing[game].as_ref().is_some_and(is_under_way) && is_first_opening;
        let session = match &mut self.playing[game] {
            Some(playing) => {
                let opened = playing.session.open(&text, &mut self.stage);
                opened.map(|()| self.playing[game].take().expect("it is there").session)
            }
            None => GAMES[game].start(&text, &mut self.stage),
        };
        let session = session.map_err(|problems| problems.in_file(&file.origin))?;
        self.enter(
            game,
            Playing { spares_save, ..self.playing_from_outside(game, session, place) },
        );
        Ok(())
    }

    /// Shows a level that is being made, as [`Session::open_draft`] does. It is never won, lost or saved.
    pub fn open_draft(&mut self, game: usize, text: &str) -> Result<(), String> {
        self.resume(game)?;
        let mut session = self.playing[game].take().expect("it was resumed").session;
        session.open_draft(text, &mut self.stage).map_err(|problems| problems.in_file("level"))?;
        let playing = self.playing_from_outside(game, session, None);
        self.enter(
            game,
            Playing { is_draft: true, outcome: (Outcome::Playing, LONG_AGO), ..playing },
        );
        Ok(())
    }

    fn playing_from_outside(
        &self,
        game: usize,
        mut session: Box<dyn Session>,
        place: Option<Place>,
    ) -> Playing {
        // A changed copy of a shipped level must not pass for it.
        if let (None, Some(namesake)) = (place, self.libraries[game].find(session.level_id())) {
            session
                .distinguish_from(&json::decode(&self.libraries[game].entry(namesake).file.bytes));
        }
        self.playing_of(game, session, place)
    }

    fn playing_of(&self, game: usize, session: Box<dyn Session>, place: Option<Place>) -> Playing {
        let library = &self.libraries[game];
        let place = place.or_else(|| library.find(session.level_id()));
        let (about, unlearnt) =
            (GAMES[game].about(), place.filter(|&place| place.pack == 0 && !library.is_won(place)));
        Playing {
            teaches: unlearnt.and_then(|place| about.lessons.get(place.level).copied()),
            goes_on: about.goes_on && place.is_some(),
            outcome: (session.outcome(), LONG_AGO),
            spares_save: false,
            is_draft: false,
            pointing_since: None,
            lesson: Tween::resting(0.0),
            session,
            place,
        }
    }

    fn enter(&mut self, game: usize, mut playing: Playing) {
        let (library, effects) = (&mut self.libraries[game], &mut self.stage.effects);
        if playing.outcome.0 == Outcome::Won {
            library.note_won(playing.session.level_id(), &self.store, effects);
        }
        if let Some(place) = playing.place {
            library.note_opened(place, &self.store, effects);
        }
        playing.session.set_best(library.best(playing.session.level_id()));
        self.playing[game] = Some(playing);
        let is_first_entry = !std::mem::replace(&mut library.entered, true);
        let welcomes =
            is_first_entry && GAMES[game].about().welcome.is_some() && !library.has_seen(WELCOME);
        self.turn_to(Page::Play { game });
        if welcomes {
            self.show_dialog(Some(Dialog::Welcome));
        }
        self.watch_play();
    }

    /// Tells the player and the developer that a level could not be opened.
    pub(crate) fn complain(&mut self, problems: String) {
        self.notice.show(problems.lines().next().unwrap_or_default().to_owned(), self.now());
        self.stage.effects.push(Effect::Report(problems));
    }
}
