//! One game's packs, the player's progress through them, and the order of play.

mod own;

use std::collections::BTreeSet;

use content::File;
use puzzle::{Rng, Score, fingerprint, json};
use stage::{Effect, Effects, Photo, Stage};

use crate::progress::Progress;
use crate::{Game, progress_files, store::Store};

/// How many levels past the farthest win are open, so that one hard level never bars the way.
const OPEN_AHEAD: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub pack: usize,
    /// Counted from 0.
    pub level: usize,
}

pub struct Entry {
    pub id: String,
    pub file: File,
    /// Its photo and caption, in a gallery.
    pub cover: Option<(Photo, String)>,
}

pub struct Pack {
    pub name: String,
    pub title: String,
    pub levels: Vec<Entry>,
    /// Whether the player added it.
    pub is_own: bool,
    /// The levels after this many come in endless shuffled rounds.
    rounds_after: Option<usize>,
}

pub struct Library {
    pub packs: Vec<Pack>,
    game: &'static dyn Game,
    /// That of the player's latest addition.
    last_serial: u64,
    last_opened: Option<Place>,
    /// Whether the game has been entered in this run.
    pub entered: bool,
    progress_file: String,
    progress: Progress,
    rng: Rng,
}

impl Pack {
    fn new(name: String, levels: Vec<Entry>) -> Self {
        let mut letters = name.chars();
        let title =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Self { name, title, levels, is_own: false, rounds_after: None }
    }
}

impl Library {
    pub fn new(game: &'static dyn Game, stage: &mut Stage, store: &mut Store, seed: u64) -> Self {
        let [progress_file, _] = progress_files(game.name());
        let progress = store.load_json(&progress_file, stage);
        let mut library = Self {
            game,
            packs: Vec::new(),
            entered: false,
            last_serial: 0,
            last_opened: None,
            progress_file,
            progress,
            rng: Rng::new(seed),
        };
        let packs = stage
            .content
            .packs(game.tools(), |problem| stage.effects.push(Effect::Report(problem)));
        for (name, files) in packs {
            let rounds_after =
                game.about().endless.filter(|(pack, _)| *pack == name).map(|(_, after)| after);
            let levels = files.into_iter().map(|file| library.entry_of(file)).collect();
            library.packs.push(Pack { rounds_after, ..Pack::new(name, levels) });
        }
        library.packs.sort_by_key(|pack| Some(&*pack.name) != game.about().first_pack);
        library.load_additions(stage, store);
        library
    }

    fn entry_of(&self, file: File) -> Entry {
        let text = json::decode(&file.bytes);
        let id = self.game.tools().id(&text).unwrap_or_else(|| file.origin.clone());
        let cover = self.game.about().gallery.then(|| self.game.cover(&text)).flatten();
        Entry { id, cover, file }
    }

    /// Where the level with this id is saved while it is in progress.
    pub fn save_file(&self, id: &str) -> String {
        let game = self.game.name();
        let [_, file] = match self.game.about().gallery {
            true => progress_files(&format!("{game}.{}", fingerprint(id.as_bytes()))),
            false => progress_files(game),
        };
        file
    }

    pub fn entry(&self, place: Place) -> &Entry {
        &self.packs[place.pack].levels[place.level]
    }

    pub fn places(&self) -> impl DoubleEndedIterator<Item = Place> {
        let packs = self.packs.iter().enumerate();
        packs.flat_map(|(pack, Pack { levels, .. })| {
            (0..levels.len()).map(move |level| Place { pack, level })
        })
    }

    pub fn find(&self, id: &str) -> Option<Place> {
        // The same level can be in several packs.
        let latest = self.last_opened.filter(|&Place { pack, level }| {
            self.packs.get(pack).and_then(|pack| pack.levels.get(level)).is_some()
        });
        latest.into_iter().chain(self.places()).find(|&place| self.entry(place).id == id)
    }

    /// The level that `classic/3` names.
    pub fn named(&self, name: &str) -> Result<Place, String> {
        let place = name.split_once(['/', '\\']).and_then(|(pack, number)| {
            let pack = self.packs.iter().position(|known| known.name == pack.to_lowercase())?;
            let level = number.parse::<usize>().ok()?.checked_sub(1)?;
            (level < self.packs[pack].levels.len()).then_some(Place { pack, level })
        });
        place.ok_or_else(|| {
            let range = |pack: &Pack| format!("{0}/1 to {0}/{1}", pack.name, pack.levels.len());
            let ranges: Vec<_> = self.packs.iter().map(range).collect();
            format!("{name}: there is no such file or level; the levels are {}", ranges.join(", "))
        })
    }

    pub fn is_won(&self, place: Place) -> bool {
        self.progress.won.contains(&self.entry(place).id)
    }

    /// Levels won, and levels in all.
    pub fn tally(&self) -> (usize, usize) {
        (self.places().filter(|&place| self.is_won(place)).count(), self.places().count())
    }

    /// How many of a pack's levels, from its first, can be chosen.
    pub fn open_levels(&self, pack: usize) -> usize {
        let mut levels = 0..self.packs[pack].levels.len();
        let farthest = levels.rfind(|&level| self.is_won(Place { pack, level }));
        if self.packs[pack].is_own {
            usize::MAX
        } else {
            farthest.map_or(0, |level| level + 1) + OPEN_AHEAD
        }
    }

    /// The level that was last opened, or else the first that is not won.
    pub fn current(&self) -> Place {
        let last = self.progress.current.as_ref().and_then(|id| self.find(id));
        last.or_else(|| self.first_not_won(0)).unwrap_or(Place { pack: 0, level: 0 })
    }

    fn first_not_won(&self, from_pack: usize) -> Option<Place> {
        self.places().find(|&place| place.pack >= from_pack && !self.is_won(place))
    }

    /// Where to go on to from an endless pack whose levels have all been won.
    pub fn beyond_endless(&self, place: Place) -> Option<Place> {
        self.packs[place.pack].rounds_after?;
        self.first_not_won(place.pack).filter(|next| next.pack != place.pack)
    }

    /// The level that follows a win of `place`. `None` when there is no other left to win.
    pub fn next(&mut self, place: Place) -> Option<Place> {
        let (pack, level) = (&self.packs[place.pack], place.level + 1);
        match pack.rounds_after {
            Some(after) if level >= after && pack.levels.len() > after + 1 => {
                self.next_in_round(place, after)
            }
            _ if level < pack.levels.len() => Some(Place { level, ..place }),
            _ => self.first_not_won(place.pack + 1).or_else(|| self.first_not_won(0)),
        }
    }

    fn next_in_round(&mut self, place: Place, after: usize) -> Option<Place> {
        let (levels, round) = (&self.packs[place.pack].levels, &mut self.progress.round);
        let (rotation, just_played) = (&levels[after..], &levels[place.level].id);
        round.retain(|id| id != just_played && rotation.iter().any(|entry| entry.id == *id));
        if round.is_empty() {
            round.extend(rotation.iter().map(|entry| entry.id.clone()));
            self.rng.shuffle(round);
            if round[0] == *just_played {
                let other = self.rng.between(1, round.len() - 1);
                round.swap(0, other);
            }
        }
        let next = round.remove(0);
        self.find(&next)
    }

    /// Forgets every win, and every level in progress.
    pub fn reset(&mut self, store: &mut Store, effects: &mut Effects) {
        self.progress = Progress::default();
        let saves = self.places().map(|place| self.save_file(&self.entry(place).id));
        let files: BTreeSet<_> = saves.chain([self.progress_file.clone()]).collect();
        files.iter().for_each(|name| store.remove(name, effects));
    }

    pub fn note_opened(&mut self, place: Place, store: &Store, effects: &mut Effects) {
        self.last_opened = Some(place);
        self.progress.current = Some(self.entry(place).id.clone());
        store.write_json(&self.progress_file, &self.progress, effects);
    }

    pub fn best(&self, id: &str) -> Option<&[Score; 2]> {
        self.progress.best.get(id)
    }

    pub fn note_score(&mut self, id: &str, score: Score, store: &Store, effects: &mut Effects) {
        if self.progress.note_score(id, score) {
            store.write_json(&self.progress_file, &self.progress, effects);
        }
    }

    pub fn percent(&self, place: Place) -> u8 {
        self.progress.percent.get(&self.entry(place).id).copied().unwrap_or(0)
    }

    pub fn note_percent(
        &mut self,
        place: Place,
        percent: u8,
        store: &Store,
        effects: &mut Effects,
    ) {
        if percent != self.percent(place) {
            self.progress.percent.insert(self.entry(place).id.clone(), percent);
            store.write_json(&self.progress_file, &self.progress, effects);
        }
    }

    pub fn has_seen(&self, card: &str) -> bool {
        self.progress.seen.contains(card)
    }

    pub fn set_seen(&mut self, card: &str, seen: bool, store: &Store, effects: &mut Effects) {
        match seen {
            true => self.progress.seen.insert(card.to_owned()),
            false => self.progress.seen.remove(card),
        };
        store.write_json(&self.progress_file, &self.progress, effects);
    }

    /// Every card that is shown once will be shown again.
    pub fn forget_seen(&mut self, store: &Store, effects: &mut Effects) {
        self.entered = false;
        self.progress.seen.clear();
        store.write_json(&self.progress_file, &self.progress, effects);
    }

    pub fn note_won(&mut self, id: &str, store: &Store, effects: &mut Effects) {
        if !self.progress.won.contains(id) {
            self.progress.won.insert(id.to_owned());
            store.write_json(&self.progress_file, &self.progress, effects);
        }
    }
}
