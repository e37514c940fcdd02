//! The levels that the player has added. Each addition is one stored file.

use content::File;
use puzzle::{fingerprint, json};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use stage::{Effects, Stage};

use super::{Library, Pack, Place};
use crate::store::{OWN_SUFFIX, Store};

/// The pack of the additions that have no title.
const LOOSE: &str = "mine";

#[derive(Default, Serialize, Deserialize)]
struct Addition {
    /// Greater for a later one.
    serial: u64,
    title: Option<String>,
    levels: Vec<Box<RawValue>>,
}

impl Library {
    pub(super) fn load_additions(&mut self, stage: &mut Stage, store: &mut Store) {
        let names = store.names(self.game.name(), OWN_SUFFIX);
        let mut additions: Vec<(Addition, _)> =
            names.into_iter().map(|name| (store.load_json(&name, stage), name)).collect();
        additions.sort_by_key(|(addition, _)| addition.serial);
        additions.into_iter().for_each(|(addition, name)| self.shelve(&name, addition));
    }

    /// Returns where its first level is. Adding the same again changes nothing.
    pub fn add(
        &mut self,
        title: Option<String>,
        levels: &[String],
        store: &Store,
        effects: &mut Effects,
    ) -> Option<Place> {
        let name =
            format!("{}.{}{OWN_SUFFIX}", self.game.name(), fingerprint(levels.concat().as_bytes()));
        let first = |library: &Self| {
            library.places().find(|&place| library.entry(place).file.origin == name)
        };
        if first(self).is_none() {
            let levels =
                levels.iter().map(|text| json::read(text).expect("a level is JSON")).collect();
            let addition = Addition { serial: self.last_serial + 1, title, levels };
            store.write_json(&name, &addition, effects);
            self.shelve(&name, addition);
        }
        first(self)
    }

    fn shelve(&mut self, file: &str, Addition { serial, title, levels }: Addition) {
        self.last_serial = self.last_serial.max(serial);
        let entry = |level: Box<RawValue>| {
            self.entry_of(File {
                origin: file.into(),
                bytes: level.get().as_bytes().to_vec().into(),
            })
        };
        let levels: Vec<_> = levels.into_iter().map(entry).collect();
        match self
            .packs
            .iter_mut()
            .find(|pack| pack.is_own && pack.name == LOOSE && title.is_none())
        {
            Some(pack) => pack.levels.extend(levels),
            None if levels.is_empty() => {}
            None => {
                let pack = Pack::new(
                    title.as_ref().map_or(LOOSE.into(), |title| title.to_lowercase()),
                    levels,
                );
                self.packs.push(Pack {
                    is_own: true,
                    title: title.unwrap_or(pack.title.clone()),
                    ..pack
                });
            }
        }
    }

    /// Removes the addition that `place` is part of, with its saves and any photo that only it uses.
    pub fn remove(&mut self, place: Place, store: &mut Store, effects: &mut Effects) {
        let file = self.entry(place).file.origin.clone();
        let Some(pack) = self.packs.get_mut(place.pack).filter(|pack| pack.is_own) else { return };
        let removed: Vec<_> =
            pack.levels.extract_if(.., |entry| entry.file.origin == file).collect();
        self.packs.retain(|pack| !pack.levels.is_empty());
        store.remove(&file, effects);
        for entry in removed {
            let Some((photo, _)) = &entry.cover else { continue };
            store.remove(&self.save_file(&entry.id), effects);
            self.progress.percent.remove(&entry.id);
            if self.places().all(|place| {
                self.entry(place).cover.as_ref().is_none_or(|(other, _)| other != photo)
            }) {
                photo.files().into_iter().flatten().for_each(|name| store.remove(&name, effects));
            }
        }
    }
}
