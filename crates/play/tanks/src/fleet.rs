//! All the tanks of a level, in their lanes and slots.

mod tank;

use puzzle::TICKS_PER_SECOND;
use scene::ease::Seconds;
use scene::{Camera, Color, Vec3, World};
use stage::Comfort;
use tank::{Place, Tank};
use tanks_rules::{Figures, LANES, Lane, State, TankId};
use ui::{Painter, Style, label, theme};

use crate::{FEEL, models::Models, table::Table};

#[derive(Default)]
pub struct Fleet {
    /// Every tank, where it began.
    lanes: [Vec<Tank>; LANES],
    /// How many have left each lane.
    sent: [usize; LANES],
}

impl Fleet {
    pub fn new(state: &State, table: &Table, now: Seconds) -> Self {
        let mut fleet = Self::default();
        for lane in Lane::all() {
            for (index, &tank) in state.board().lane(lane).iter().enumerate() {
                let (place, charges) = standing(state, TankId { lane, place: index as u32 });
                let delay = FEEL.entrance_seconds * (lane.index() + index.min(3)) as f32
                    / (LANES + 3) as f32;
                let at = position(table, lane, place).unwrap_or(table.slot(lane.index()));
                fleet.lanes[lane.index()].push(Tank::new(
                    tank.color,
                    charges,
                    at,
                    place,
                    now + f64::from(delay),
                ));
            }
        }
        fleet
    }

    /// Drives every tank back to where an earlier state has it.
    pub fn restore(&mut self, state: &State, table: &Table, now: Seconds) {
        for lane in Lane::all() {
            let tanks = &mut self.lanes[lane.index()];
            self.sent[lane.index()] = tanks.len() - state.waiting(lane).len();
            for (index, tank) in (0..).zip(tanks) {
                let (place, charges) = standing(state, TankId { lane, place: index });
                tank.charges = charges;
                tank.send(place, position(table, lane, place), now);
            }
        }
    }

    fn tank(&mut self, id: TankId) -> &mut Tank {
        &mut self.lanes[id.lane.index()][id.place as usize]
    }

    /// Where a lane's front tank is drawn.
    pub fn front(&self, lane: Lane, now: Seconds) -> Option<Vec3> {
        Some(self.lanes[lane.index()].get(self.sent[lane.index()])?.position(now))
    }

    pub fn select(&mut self, id: TankId, slot: usize, table: &Table, now: Seconds) {
        self.tank(id).send(Place::Slot(slot), Some(table.slot(slot)), now);
        let (lane, sent) = (id.lane.index(), id.place as usize + 1);
        self.sent[lane] = sent;
        for (row, tank) in self.lanes[lane][sent..].iter_mut().enumerate() {
            tank.send(Place::Queue(row), position(table, id.lane, Place::Queue(row)), now);
        }
    }

    /// Returns the tank's colour.
    pub fn fire(&mut self, id: TankId, target: Vec3, now: Seconds) -> Color {
        self.tank(id).fire(target, now);
        FEEL.color(self.tank(id).color)
    }

    pub fn leave(&mut self, id: TankId, figures: Figures, now: Seconds) {
        self.tank(id).leave(f32::from(figures.exit.get()) / TICKS_PER_SECOND as f32, now);
    }

    /// Returns the tank's colour.
    pub fn remove(&mut self, id: TankId) -> Color {
        self.tank(id).place = Place::Gone;
        FEEL.color(self.tank(id).color)
    }

    pub fn shake(&mut self, lane: Lane, row: usize, now: Seconds) {
        if let Some(tank) = self.lanes[lane.index()].get_mut(self.sent[lane.index()] + row) {
            tank.refused_at = now;
        }
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.lanes.iter().flatten().any(|tank| tank.is_moving(now))
    }

    fn shown(&self, table: &Table) -> impl Iterator<Item = &Tank> {
        let lanes = self.lanes.iter().zip(self.sent);
        let near = lanes.flat_map(|(tanks, sent)| tanks.iter().take(sent + table.lane_rows));
        near.filter(|tank| tank.place != Place::Gone)
    }

    pub fn draw(
        &self,
        table: &Table,
        models: &Models,
        world: &mut World,
        now: Seconds,
        comfort: Comfort,
    ) {
        self.shown(table).for_each(|tank| tank.draw(models, world, now, comfort));
    }

    pub fn draw_charges(
        &self,
        table: &Table,
        camera: &Camera,
        painter: &mut Painter,
        now: Seconds,
        comfort: Comfort,
    ) {
        self.shown(table).for_each(|tank| tank.draw_charges(camera, painter, now, comfort));
        for lane in Lane::all() {
            let waiting = self.lanes[lane.index()].len() - self.sent[lane.index()];
            if waiting > table.lane_rows {
                let at = table.queue(lane, table.lane_rows) - Vec3::Z * 0.75;
                let style =
                    Style::new(0.6 * camera.pixels_per_unit(at), Color::WHITE).outlined(theme::INK);
                painter.text(
                    &label(format_args!("+{}", waiting - table.lane_rows)),
                    camera.project(at),
                    style,
                );
            }
        }
    }
}

/// Where the rules have a tank, and with how many charges.
fn standing(state: &State, id: TankId) -> (Place, u32) {
    let (tanks, index) = (state.board().lane(id.lane), id.place as usize);
    if let Some(row) = index.checked_sub(tanks.len() - state.waiting(id.lane).len()) {
        return (Place::Queue(row), tanks[index].charges);
    }
    let mut held =
        state.slots().iter().enumerate().filter_map(|(slot, tank)| Some((slot, (*tank)?)));
    match held.find(|(_, tank)| tank.id == id && !tank.is_leaving()) {
        Some((slot, tank)) => (Place::Slot(slot), tank.charges),
        None => (Place::Gone, 0),
    }
}

fn position(table: &Table, lane: Lane, place: Place) -> Option<Vec3> {
    match place {
        Place::Queue(row) => Some(table.queue(lane, row.min(table.lane_rows))),
        Place::Slot(slot) => Some(table.slot(slot)),
        Place::Gone => None,
    }
}
