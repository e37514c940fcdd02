//! The simulation.
//!
//! A tick runs impacts, exits, taps and shots, in that order. A [`State`] stands at the point
//! where its tick takes taps, so a tap applies at once, and moving on begins with the shots.

mod parts;

use std::sync::Arc;

use arrayvec::ArrayVec;
pub use parts::{Event, Figures, Lane, Shot, Stationed, TankId};
use puzzle::{Events, Outcome, Refusal, write_number};
use smallvec::SmallVec;

use crate::{Board, Color, Cube, LANES, SLOTS, Tank};

const MAX_IN_FLIGHT: u8 = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    board: Arc<Board>,
    figures: Figures,
    tick: u64,
    /// Tanks that have left each lane.
    sent: [u32; LANES],
    slots: [Option<Stationed>; SLOTS],
    /// Oldest first, which is also the order of landing.
    shots: ArrayVec<Shot, { SLOTS * MAX_IN_FLIGHT as usize }>,
    /// Cubes that have gone from each column.
    cleared: SmallVec<[u32; 12]>,
    /// The colour that each column offers: none when it is empty or reserved.
    open: SmallVec<[Option<Color>; 16]>,
    /// How many columns offer each colour.
    open_counts: [u16; Color::ALL.len()],
    cubes_left: usize,
}

impl State {
    pub(crate) fn new(board: Board, figures: Figures) -> Self {
        let width = board.width();
        let mut state = Self {
            figures,
            tick: 0,
            sent: [0; LANES],
            slots: [None; SLOTS],
            shots: ArrayVec::new(),
            cleared: SmallVec::from_elem(0, width),
            open: SmallVec::from_elem(None, width),
            open_counts: Default::default(),
            cubes_left: (0..width).map(|x| board.column(x).len()).sum(),
            board: Arc::new(board),
        };
        (0..width).for_each(|x| state.open_column(x));
        state
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn figures(&self) -> Figures {
        self.figures
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn slots(&self) -> &[Option<Stationed>; SLOTS] {
        &self.slots
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub fn cubes_left(&self) -> usize {
        self.cubes_left
    }

    /// The cubes that a column still has, next to be hit first.
    pub fn column(&self, x: usize) -> &[Cube] {
        &self.board.column(x)[self.cleared[x] as usize..]
    }

    /// The tanks that still wait in a lane, front first.
    pub fn waiting(&self, lane: Lane) -> &[Tank] {
        &self.board.lane(lane)[self.sent[lane.index()] as usize..]
    }

    pub fn front(&self, lane: Lane) -> Option<Tank> {
        self.waiting(lane).first().copied()
    }

    /// Whether some column offers a cube of this colour.
    pub fn is_open(&self, color: Color) -> bool {
        self.open_counts[color as usize] > 0
    }

    pub fn free_slot(&self) -> Option<usize> {
        self.slots.iter().position(Option::is_none)
    }

    pub fn at_rest(&self) -> bool {
        self.next_deadline().is_none() && !self.slots.iter().flatten().any(|t| self.can_fire(t))
    }

    pub fn outcome(&self) -> Outcome {
        let no_tap =
            || self.free_slot().is_none() || Lane::all().all(|lane| self.front(lane).is_none());
        if self.cubes_left == 0 {
            Outcome::Won
        } else if no_tap() && self.at_rest() {
            Outcome::Lost
        } else {
            Outcome::Playing
        }
    }

    pub(crate) fn tap(
        &mut self,
        lane: Lane,
        events: &mut impl Events<Event>,
    ) -> Result<(), Refusal> {
        let Tank { color, charges } = self.front(lane).ok_or(Refusal("the lane is empty"))?;
        let slot = self.free_slot().ok_or(Refusal("no slot is free"))?;
        let id = TankId { lane, place: self.sent[lane.index()] };
        let busy_until = self.after(self.figures.drive);
        self.sent[lane.index()] += 1;
        self.slots[slot] = Some(Stationed { id, color, charges, in_flight: 0, busy_until });
        events.record(self.tick, Event::Selected { tank: id, slot });
        Ok(())
    }

    pub(crate) fn advance(&mut self, tick: u64, events: &mut impl Events<Event>) {
        while self.tick < tick {
            self.fire(events);
            self.begin_tick(self.next_deadline().map_or(tick, |next| next.min(tick)), events);
        }
    }

    pub(crate) fn settle(&mut self, events: &mut impl Events<Event>) {
        self.fire(events);
        while let Some(next) = self.next_deadline() {
            self.begin_tick(next, events);
            self.fire(events);
        }
    }

    /// Slots are not interchangeable: each aims at its own part of the wall.
    pub(crate) fn write_key(&self, key: &mut Vec<u8>) {
        let slot_number = |slot: &Option<Stationed>| {
            slot.map_or(0, |tank| tank.charges * Color::ALL.len() as u32 + tank.color as u32)
        };
        self.slots.iter().for_each(|slot| write_number(key, slot_number(slot)));
        self.sent.iter().chain(&self.cleared).for_each(|&count| write_number(key, count));
    }

    fn after(&self, ticks: std::num::NonZeroU8) -> u64 {
        self.tick + u64::from(ticks.get())
    }

    /// The next tick on which a drive, reload, flight or exit ends.
    fn next_deadline(&self) -> Option<u64> {
        let tanks = self.slots.iter().flatten().map(|tank| tank.busy_until);
        let shot = self.shots.first().map(|shot| shot.lands_at);
        tanks.filter(|&tick| tick > self.tick).chain(shot).min()
    }

    fn can_fire(&self, tank: &Stationed) -> bool {
        self.is_open(tank.color)
            && tank.busy_until <= self.tick
            && tank.charges > 0
            && tank.in_flight < MAX_IN_FLIGHT
    }

    fn fire(&mut self, events: &mut impl Events<Event>) {
        for slot in 0..SLOTS {
            let Some(tank) = self.slots[slot].filter(|tank| self.can_fire(tank)) else { continue };
            let column = self.aim(slot, tank.color);
            self.open[column] = None;
            self.open_counts[tank.color as usize] -= 1;
            self.slots[slot] = Some(Stationed {
                charges: tank.charges - 1,
                in_flight: tank.in_flight + 1,
                busy_until: self.after(self.figures.reload),
                ..tank
            });
            let lands_at = self.after(self.figures.flight);
            self.shots.push(Shot { slot: slot as u8, column: column as u8, lands_at });
            events.record(self.tick, Event::Fired { tank: tank.id, slot, column });
        }
    }

    /// The open column nearest the slot. `min_by_key` keeps the first of a tie: the lower one.
    fn aim(&self, slot: usize, color: Color) -> usize {
        let straight_ahead = (self.open.len() - 1) * slot;
        let matching = self.open.iter().enumerate().filter(|(_, open)| **open == Some(color));
        let nearest = matching.min_by_key(|(x, _)| ((SLOTS - 1) * x).abs_diff(straight_ahead));
        nearest.expect("a column offers this colour").0
    }

    fn begin_tick(&mut self, tick: u64, events: &mut impl Events<Event>) {
        self.tick = tick;
        while self.shots.first().is_some_and(|shot| shot.lands_at == tick) {
            let shot = self.shots.remove(0);
            self.land(shot, events);
        }
        for (slot, holder) in self.slots.iter_mut().enumerate() {
            if let Some(tank) = holder.take_if(|tank| tank.is_leaving() && tank.busy_until == tick)
            {
                events.record(tick, Event::Left { tank: tank.id, slot });
            }
        }
    }

    fn land(&mut self, shot: Shot, events: &mut impl Events<Event>) {
        let (slot, column) = (usize::from(shot.slot), usize::from(shot.column));
        events.record(self.tick, Event::Hit { column, cube: self.column(column)[0] });
        self.cleared[column] += 1;
        self.cubes_left -= 1;
        self.open_column(column);

        let gone_at = self.after(self.figures.exit);
        let tank = self.slots[slot].as_mut().expect("a tank stays until its shots have landed");
        tank.in_flight -= 1;
        if tank.is_leaving() {
            tank.busy_until = gone_at;
            events.record(self.tick, Event::Leaving { tank: tank.id, slot });
        }
    }

    fn open_column(&mut self, x: usize) {
        self.open[x] = self.column(x).first().map(|cube| cube.color);
        if let Some(color) = self.open[x] {
            self.open_counts[color as usize] += 1;
        }
    }
}
