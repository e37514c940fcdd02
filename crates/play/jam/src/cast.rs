//! The characters: who is where, and since when. [`pose`] turns that into a picture.

mod drawing;
mod pose;

use jam_rules::{CONFIG, Cell, Router, Spot, State};
pub use pose::POP_HEIGHT;
use scene::ease::{self, LONG_AGO, Seconds, Tween};
use scene::{Color, Vec3};
use stage::{Change, Comfort, Pool, PoolUse};

use crate::loss::Gloom;
use crate::{PALETTE, Table};

const PATH_CORNERS: usize = 32;

/// How a frame is to be drawn.
#[derive(Clone, Copy)]
pub struct Look {
    pub now: Seconds,
    pub gloom: Gloom,
    pub comfort: Comfort,
    pub liveliness: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Place {
    Boxed,
    Asleep,
    Awake,
    /// Running to the bar's edge, or waiting there.
    Sent,
    /// In a slot, or jumping into one.
    Seated {
        hopped_at: Seconds,
    },
    /// From `since` it jumps toward `middle`, which is a slot, and then bursts.
    Matched {
        hopped_at: Seconds,
        since: Seconds,
        middle: f32,
    },
    #[default]
    Gone,
}

pub struct Character {
    pub home: Spot,
    pub kind: jam_rules::Color,
    pub place: Place,
    pub slot: Tween<f32>,
    /// How many heads it stands on while it waits.
    pub lift: Tween<f32>,
    pub arrives_at: Seconds,
    /// The corners of its run, from the bar's edge back to its cell.
    path: Vec<Vec3>,
    sent_at: Seconds,
    woke_at: Seconds,
    was_boxed: bool,
    refused_at: Seconds,
    /// Where and how large it was when an undo moved it, and when that was.
    moved_from: (Vec3, f32, Seconds),
}

impl Character {
    fn spare() -> Self {
        Self::new(Spot::default(), Default::default(), Vec::with_capacity(PATH_CORNERS))
    }

    fn new(home: Spot, kind: jam_rules::Color, path: Vec<Vec3>) -> Self {
        Self {
            home,
            kind,
            place: Place::Gone,
            slot: Tween::resting(0.0),
            lift: Tween::resting(0.0),
            arrives_at: LONG_AGO,
            path,
            sent_at: LONG_AGO,
            woke_at: LONG_AGO,
            was_boxed: false,
            refused_at: LONG_AGO,
            moved_from: (Vec3::ZERO, 0.0, LONG_AGO),
        }
    }

    pub fn color(&self) -> Color {
        PALETTE[self.kind.index()]
    }

    fn path_length(&self) -> f32 {
        self.path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }
}

pub struct Cast {
    /// In the reading order of their cells.
    pub characters: Pool<Character>,
    /// The rules' state as of the last tap that was shown, which a slow frame can leave behind.
    board: Option<State>,
    router: Router,
    opened_at: Seconds,
    /// When the last motion that does not concern the bar ends.
    still_at: Seconds,
}

impl Cast {
    pub fn new() -> Self {
        Self {
            characters: Pool::filled("characters", CONFIG.characters, Character::spare),
            board: None,
            router: Router::with_room_for(CONFIG.floor_tiles),
            opened_at: LONG_AGO,
            still_at: LONG_AGO,
        }
    }

    pub fn counters(&self) -> PoolUse {
        self.characters.counters()
    }

    /// Takes a character for each that a level starts with.
    pub fn gather(&mut self, start: &State, now: Seconds) {
        self.characters.give_all_back();
        for (spot, kind) in start.spots().filter_map(|spot| Some((spot, start.cell(spot).color()?)))
        {
            let character = self.characters.take();
            *character = Character::new(spot, kind, std::mem::take(&mut character.path));
        }
        self.opened_at = now;
        self.keep_moving(now, CONFIG.entrance_seconds + CONFIG.appear_seconds);
    }

    /// Puts everyone where `state` has them.
    pub fn restore(&mut self, state: &State, table: &Table, change: Change, now: Seconds) {
        for character in self.characters.iter_mut() {
            let before = character.stance(table, now);
            let slot = state.bar().iter().position(|held| held.0 == character.home);
            let was_asleep = matches!(character.place, Place::Asleep | Place::Boxed);
            character.place = match (state.cell(character.home), slot) {
                (Cell::Boxed(_), _) => Place::Boxed,
                (Cell::Blocked(_), _) => Place::Asleep,
                (Cell::Ready(_), _) => Place::Awake,
                (_, Some(_)) => Place::Seated { hopped_at: LONG_AGO },
                (_, None) => Place::Gone,
            };
            character.slot = Tween::resting(slot.unwrap_or(0) as f32);
            (character.sent_at, character.arrives_at) = (LONG_AGO, LONG_AGO);
            if change == Change::Rewound && !was_asleep {
                character.moved_from = (before.at, before.size, now);
            }
        }
        self.board = Some(state.clone());
        self.keep_moving(now, CONFIG.undo_seconds);
    }

    pub fn number(&self, spot: Spot) -> Option<usize> {
        self.characters
            .binary_search_by_key(&(spot.y, spot.x), |each| (each.home.y, each.home.x))
            .ok()
    }

    /// The slot that the rules would give a character next.
    pub fn slot_for(&self, number: usize) -> usize {
        let bar = self.board.as_ref().map_or(&[][..], State::bar);
        let last = bar.iter().rposition(|held| held.1 == self.characters[number].kind);
        last.map_or(bar.len(), |last| last + 1)
    }

    /// Sets a character running by its real path to `edge`, where it arrives no sooner than `after`.
    pub fn send(&mut self, number: usize, edge: Vec3, table: &Table, now: Seconds, after: Seconds) {
        let (character, board) =
            (&mut self.characters[number], self.board.as_mut().expect("a level is shown"));
        let path = &mut character.path;
        path.clear();
        path.push(edge);
        for point in self.router.route(board, character.home).map(|spot| table.cell(spot)) {
            if path.len() == 1 {
                path.push(point.with_z(edge.z / 2.0));
            }
            if let [.., a, b] = path[..]
                && (a.x == point.x || a.z == point.z)
                && (b - a).dot(point - b) > 0.0
                && path.len() > 2
            {
                path.pop();
            }
            path.push(point);
        }
        board.send(character.home, &mut ()).expect("the rules allowed it");
        let seconds =
            (character.path_length() / CONFIG.cells_per_second).min(CONFIG.longest_run_seconds);
        (character.place, character.sent_at) = (Place::Sent, now);
        character.arrives_at = (now + f64::from(seconds)).max(after);
        let arrives_at = character.arrives_at;
        self.keep_moving(arrives_at, CONFIG.dust_seconds);
    }

    pub fn wake(&mut self, spot: Spot, now: Seconds) {
        let Some(number) = self.number(spot) else { return };
        let character = &mut self.characters[number];
        character.was_boxed = character.place == Place::Boxed;
        (character.place, character.woke_at) = (Place::Awake, now);
        self.keep_moving(now, CONFIG.wake_seconds);
    }

    pub fn refuse(&mut self, spot: Spot, now: Seconds) {
        let Some(number) = self.number(spot) else { return };
        let character = &mut self.characters[number];
        if matches!(character.place, Place::Asleep | Place::Awake) {
            character.refused_at = now;
            self.keep_moving(now, CONFIG.refusal_seconds);
        }
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        now < self.still_at
    }

    fn keep_moving(&mut self, from: Seconds, seconds: f32) {
        self.still_at = self.still_at.max(from + f64::from(seconds));
    }
}

/// The size of something on `spot`, as a level appears in a wave from the back.
pub fn entrance(table: &Table, spot: Spot, opened_at: Seconds, now: Seconds) -> f32 {
    let start = opened_at + f64::from(table.depth(spot) * CONFIG.entrance_seconds);
    ease::overshoot(ease::progress(now, start, CONFIG.appear_seconds))
}
