//! What players add to a game: their own pictures, cuts and collections.

use std::path::{Path, PathBuf};

use content::File;
use puzzle::json;
use stage::{Effect, Imported, Progress, Source, Task};

use crate::dialogs::Dialog;
use crate::library::Place;
use crate::{Action, GAMES, Page, Shell};

/// A file that is being chosen or read. It gives `None` if the player chose none.
pub struct Importing {
    pub game: usize,
    pub task: Task<Option<Result<Imported, String>>>,
}

impl Shell {
    /// Has the player choose a file for a game.
    pub(crate) fn pick_file(&mut self, game: usize) {
        if let Some(imports) = GAMES[game].about().imports {
            self.begin_import(game, Source::Picker(imports));
        }
    }

    /// A file goes to the game whose extension it has, or else to the one on screen.
    pub(crate) fn take_dropped_file(&mut self, path: PathBuf) {
        let imports = |game: usize| Some((game, GAMES[game].about().imports?));
        let has = |known: &&str| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known))
        };
        let all = || (0..GAMES.len()).filter_map(imports);
        let named = all().find(|(_, imports)| imports.extensions.iter().any(has));
        if let Some((game, imports)) = named.or(self.page.game().and_then(imports)).or(all().next())
        {
            self.begin_import(game, Source::Dropped(path, imports.max_bytes));
        }
    }

    /// Moves for the level on screen, or else levels for the game that takes text.
    pub(crate) fn take_pasted_text(&mut self, text: String) {
        let mut played = None;
        self.with_session(|session, stage| played = session.paste(&text, stage));
        let pastes =
            |&game: &usize| GAMES[game].about().imports.is_some_and(|imports| imports.pastes);
        match (played, (0..GAMES.len()).find(pastes)) {
            (Some(Err(problem)), _) => self.complain(problem),
            (None, Some(game)) => {
                let file = File { origin: "Clipboard".into(), bytes: text.into_bytes().into() };
                self.begin_import(game, Source::Given(Some(Ok(file))));
            }
            _ => {}
        }
    }

    fn begin_import(&mut self, game: usize, source: Source) {
        let task = self.stage.start(source, move |file, progress| {
            Some(file?.and_then(|file| GAMES[game].import(file, progress)))
        });
        self.importing.push(Importing { game, task });
    }

    pub(crate) fn finish_imports(&mut self) {
        // A picker may never answer, and must not hold up the others.
        let mut results = self.importing.iter().enumerate();
        let Some((place, result)) =
            results.find_map(|(place, importing)| Some((place, importing.task.take()?)))
        else {
            return;
        };
        let game = self.importing.remove(place).game;
        if let Some(Err(problem)) = result.map(|imported| self.open_imported(game, imported?)) {
            self.complain(problem);
        }
    }

    /// Imports on this thread, for a command line.
    pub(crate) fn import_now(&mut self, game: usize, file: File) -> Result<(), String> {
        self.open_imported(game, GAMES[game].import(file, &Progress::default())?)
    }

    fn open_imported(&mut self, game: usize, mut imported: Imported) -> Result<(), String> {
        let problems = imported.problems.join("\n");
        for (name, bytes) in imported.copies.drain(..) {
            self.stage.effects.push(Effect::Keep { name, bytes });
        }
        // A photo that is there already goes back to its latest puzzle.
        let (library, photo) =
            (&self.libraries[game], imported.decoded.as_ref().map(|(photo, _)| photo));
        let known = library.places().rfind(|&place| {
            library.entry(place).cover.as_ref().is_some_and(|cover| Some(&cover.0) == photo)
        });
        let place = known.map_or_else(|| self.add(game, imported.title, &imported.levels), Ok)?;
        self.stage.decoded = imported.decoded;
        self.choose(game, place)?;
        self.stage.decoded = None;
        if self.session().is_some_and(|session| session.moves() == 0) {
            let card = GAMES[game].about().imports.and_then(|imports| imports.card);
            self.show_dialog(card.map(Dialog::Game));
        }
        if !problems.is_empty() {
            self.complain(problems);
        }
        Ok(())
    }

    /// A level or a save from outside the packs, in a game that keeps a save for each level.
    pub(crate) fn adopt(&mut self, game: usize, file: &File) -> Result<(), String> {
        let text = json::decode(&file.bytes);
        let (level, save) = GAMES[game]
            .tools()
            .renamed(&text)
            .map_err(|problems| problems.in_file(&file.origin))?;
        let known = GAMES[game].tools().id(&level).and_then(|id| self.libraries[game].find(&id));
        let place = self.add(game, None, &[level])?;
        if known.is_none() {
            self.store
                .keep(self.libraries[game].save_file(&self.libraries[game].entry(place).id), save);
        }
        self.choose(game, place)
    }

    /// Opens a level that the game has made. It takes the place of an own one that was never begun.
    pub(crate) fn open_made(&mut self, game: usize, level: String) -> Result<(), String> {
        let unbegun = self.current().filter(|playing| playing.session.moves() == 0);
        let unbegun = unbegun.map(|playing| playing.session.level_id().to_owned());
        let place = self.add(game, None, &[level])?;
        self.choose(game, place)?;
        if let Some(former) =
            unbegun.and_then(|id| self.libraries[game].find(&id)).filter(|&former| former != place)
        {
            self.remove(game, former);
        }
        Ok(())
    }

    fn add(
        &mut self,
        game: usize,
        title: Option<String>,
        levels: &[String],
    ) -> Result<Place, String> {
        let place = self.libraries[game].add(title, levels, &self.store, &mut self.stage.effects);
        self.find_playing_again(game);
        place.ok_or_else(|| "there is no level in it".to_owned())
    }

    /// Removes whatever the player added that `place` is part of.
    pub(crate) fn delete(&mut self, game: usize, place: Place) -> Result<(), String> {
        let library = &self.libraries[game];
        let origin = |place: Place| Path::new(&library.entry(place).file.origin);
        if self.playing[game]
            .as_ref()
            .and_then(|playing| playing.place)
            .is_some_and(|open| origin(open) == origin(place))
        {
            self.open_place(game, Place { pack: 0, level: 0 })?;
        }
        self.remove(game, place);
        self.turn_to(Page::Levels { game, pack: 0 });
        self.widgets.set_focus(Some(Action::Hub));
        Ok(())
    }

    fn remove(&mut self, game: usize, place: Place) {
        self.libraries[game].remove(place, &mut self.store, &mut self.stage.effects);
        self.find_playing_again(game);
    }

    fn find_playing_again(&mut self, game: usize) {
        if let Some(playing) = &mut self.playing[game] {
            playing.place = self.libraries[game].find(playing.session.level_id());
        }
    }
}
