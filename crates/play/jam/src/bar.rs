//! Who stands in which slot, and when. It works out each moment exactly, so that every frame rate
//! shows the same thing.
//!
//! Characters take their slots in tap order. Leaving aside those that are popping, the slots always
//! hold a bar that the rules had after some tap.

use std::collections::VecDeque;

use jam_rules::{CONFIG, Figures, MAX_SLOTS, Spot, State};
use scene::Color;
use scene::ease::{self, LONG_AGO, Seconds, Tween};

use crate::Table;
use crate::cast::{Cast, Place};

/// Something that deserves a sound.
pub enum Beat {
    Hop { slot: usize },
    Burst { slot: f32, color: Color },
}

pub struct Bar {
    figures: Figures,
    /// Characters, by their numbers.
    slots: [Option<usize>; MAX_SLOTS],
    /// Those that have yet to jump, each with the slot behind which it waits.
    queue: VecDeque<(usize, usize)>,
    /// Those that have formed and not yet burst.
    trios: usize,
    next_hop_at: Seconds,
    still_at: Seconds,
}

impl Bar {
    pub fn new() -> Self {
        Self {
            figures: CONFIG.figures,
            slots: [None; MAX_SLOTS],
            queue: VecDeque::with_capacity(CONFIG.characters),
            trios: 0,
            next_hop_at: LONG_AGO,
            still_at: LONG_AGO,
        }
    }

    pub fn restore(&mut self, state: &State, cast: &Cast, now: Seconds) {
        self.figures = state.figures();
        self.slots = std::array::from_fn(|slot| cast.number(state.bar().get(slot)?.0));
        self.queue.clear();
        self.trios = 0;
        // Those that an undo has moved must be back in their slots first.
        (self.next_hop_at, self.still_at) = (now + f64::from(CONFIG.undo_seconds), LONG_AGO);
    }

    /// When it will show the rules' state, if that is known yet.
    pub fn settles_at(&self) -> Seconds {
        if self.queue.is_empty() && self.trios == 0 { self.still_at } else { Seconds::INFINITY }
    }

    /// Sends a character to the emptiest place at the edge, as near to its slot as may be.
    pub fn send(&mut self, spot: Spot, cast: &mut Cast, table: &Table, now: Seconds) {
        let number = cast.number(spot).expect("the rules sent a character");
        let (mut waiting, mut last_arrival) = ([0; MAX_SLOTS], [LONG_AGO; MAX_SLOTS]);
        for &(other, place) in &self.queue {
            waiting[place] += 1;
            last_arrival[place] = cast.characters[other].arrives_at;
        }
        let slot = cast.slot_for(number);
        let place =
            (0..self.figures.slots).min_by_key(|&place| (waiting[place], place.abs_diff(slot)));
        let place = place.expect("a bar has slots");
        cast.send(number, table.edge(place), table, now, last_arrival[place]);
        cast.characters[number].lift = Tween::resting(waiting[place] as f32);
        self.queue.push_back((number, place));
    }

    /// Carries out the next thing that is due by `now`, and says when it happened.
    pub fn step(&mut self, cast: &mut Cast, now: Seconds) -> Option<(Seconds, Beat)> {
        let burst_at = self.popping(cast).map(|(_, at)| at).fold(Seconds::INFINITY, f64::min);
        let hop = self.queue.front().and_then(|&(number, _)| {
            Some((
                cast.characters[number].arrives_at.max(self.next_hop_at),
                self.room_for(number, cast)?,
            ))
        });
        match hop {
            Some((at, room)) if at < burst_at => {
                (at <= now).then(|| (at, self.hop(room, cast, at)))
            }
            _ => (burst_at <= now).then(|| (burst_at, self.burst(cast, burst_at))),
        }
    }

    /// The slots of the trios that have formed, each with the time of its burst.
    fn popping(&self, cast: &Cast) -> impl Iterator<Item = (usize, Seconds)> {
        self.slots.iter().enumerate().filter_map(|(slot, &number)| {
            match cast.characters[number?].place {
                Place::Matched { since, .. } => Some((slot, since + f64::from(CONFIG.pop_seconds))),
                _ => None,
            }
        })
    }

    /// The slots of those that are like character `number`, and not popping.
    fn alike(&self, number: usize, cast: &Cast) -> impl Iterator<Item = usize> {
        let is_alike = move |other: usize| {
            let (character, other) = (&cast.characters[number], &cast.characters[other]);
            other.kind == character.kind && matches!(other.place, Place::Seated { .. })
        };
        (0..MAX_SLOTS).filter(move |&slot| self.slots[slot].is_some_and(is_alike))
    }

    /// A character's slot, and the free one into which those after it can move up.
    fn room_for(&self, number: usize, cast: &Cast) -> Option<[usize; 2]> {
        let last = self.alike(number, cast).last().or(self.slots.iter().rposition(Option::is_some));
        let slot = last.map_or(0, |last| last + 1);
        let free = (slot..self.figures.slots).find(|&free| self.slots[free].is_none())?;
        self.popping(cast)
            .all(|(popping, _)| !(slot..free).contains(&popping))
            .then_some([slot, free])
    }

    fn hop(&mut self, [slot, free]: [usize; 2], cast: &mut Cast, now: Seconds) -> Beat {
        let (number, place) = self.queue.pop_front().expect("someone is waiting");
        let above = self.queue.iter().filter(|waiting| waiting.1 == place);
        for (level, &(other, _)) in above.enumerate() {
            cast.characters[other].lift.go(level as f32, now, CONFIG.hop_seconds, ease::in_out);
        }
        self.slots[slot..=free].rotate_right(1);
        self.slots[slot] = Some(number);
        cast.characters[number].place = Place::Seated { hopped_at: now };
        cast.characters[number].slot = Tween::resting(slot as f32);
        self.slide(cast, now);

        let lands_at = now + f64::from(CONFIG.hop_seconds);
        self.next_hop_at = now + f64::from(CONFIG.hop_gap_seconds);
        self.still_at = self.still_at.max(lands_at + f64::from(CONFIG.squash_seconds));
        if self.alike(number, cast).count() == self.figures.match_size {
            let first = slot + 1 - self.figures.match_size;
            for &member in self.slots[first..=slot].iter().flatten() {
                let place = &mut cast.characters[member].place;
                if let Place::Seated { hopped_at } = *place {
                    *place = Place::Matched {
                        hopped_at,
                        since: lands_at,
                        middle: (first + slot) as f32 / 2.0,
                    };
                }
            }
            self.trios += 1;
        }
        Beat::Hop { slot }
    }

    fn burst(&mut self, cast: &mut Cast, now: Seconds) -> Beat {
        let (first, _) = self.popping(cast).find(|&(_, at)| at == now).expect("a trio is due");
        let color = cast.characters[self.slots[first].expect("it stands there")].color();
        for member in
            self.slots[first..first + self.figures.match_size].iter_mut().filter_map(Option::take)
        {
            cast.characters[member].place = Place::Gone;
        }
        self.next_hop_at = self.next_hop_at.max(now);
        self.trios -= 1;
        if self.trios == 0 {
            self.close_ranks(cast, now);
        }
        Beat::Burst { slot: first as f32 + (self.figures.match_size - 1) as f32 / 2.0, color }
    }

    fn close_ranks(&mut self, cast: &mut Cast, now: Seconds) {
        let before = self.slots;
        let mut standing = before.into_iter().flatten();
        self.slots = std::array::from_fn(|_| standing.next());
        if self.slots != before {
            self.slide(cast, now);
            self.next_hop_at = now + f64::from(CONFIG.slide_seconds);
        }
        self.still_at = self.still_at.max(self.next_hop_at);
    }

    /// Sets everyone moving toward the slot that is now theirs.
    fn slide(&self, cast: &mut Cast, now: Seconds) {
        for (slot, number) in
            self.slots.iter().enumerate().filter_map(|(slot, &number)| Some((slot, number?)))
        {
            cast.characters[number].slot.go(slot as f32, now, CONFIG.slide_seconds, ease::out);
        }
    }
}
