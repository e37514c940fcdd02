//! What the characters stand on and come out of: the floor, the bar's slots and the boxes.

use jam_rules::{CONFIG, Cell, MAX_SLOTS, Spot, State};
use scene::ease::{self, LONG_AGO, Seconds, Tween};
use scene::{Color, Material, Quat, Solid, Vec3, World, vec3};
use stage::{Change, Pool, PoolUse};
use ui::theme;

use crate::cast::{Look, entrance};
use crate::loss::ALARM;
use crate::models::{CARDBOARD, Models};
use crate::table::{APRON, ROW_STRETCH, SLOT_PITCH};
use crate::{PALETTE, Table};

const GROUND: Color = Color::hex(0xfdf6ec);
const FLOOR: [Color; 2] = [Color::hex(0xc9c6ee), Color::hex(0xbab7e6)];
const WELL: Color = Color::hex(0x554e9c);
const SLOT: Color = Color::hex(0x8d89d0);
const SHADOW: Color = Color([150, 50, 30, 105]);

struct Parcel {
    spot: Spot,
    color: Color,
    /// 1 while it is whole.
    whole: Tween<f32>,
}

pub struct Scenery {
    floor: Pool<Spot>,
    slots: Pool<Vec3>,
    parcels: Pool<Parcel>,
    opened_at: Seconds,
    /// When a box last began to break or to mend.
    changed_at: Seconds,
    refused: (Spot, Seconds),
}

impl Scenery {
    pub fn new() -> Self {
        let parcel =
            || Parcel { spot: Spot::default(), color: Color::WHITE, whole: Tween::resting(1.0) };
        Self {
            floor: Pool::filled("floor tiles", CONFIG.floor_tiles, Spot::default),
            slots: Pool::filled("slot tiles", MAX_SLOTS, Vec3::default),
            parcels: Pool::filled("boxes", CONFIG.boxes, parcel),
            opened_at: LONG_AGO,
            changed_at: LONG_AGO,
            refused: (Spot::default(), LONG_AGO),
        }
    }

    pub fn counters(&self) -> [PoolUse; 3] {
        [self.parcels.counters(), self.floor.counters(), self.slots.counters()]
    }

    pub fn lay(&mut self, start: &State, table: &Table) {
        self.floor.give_all_back();
        self.slots.give_all_back();
        self.parcels.give_all_back();
        for spot in start.spots().filter(|&spot| start.cell(spot) != Cell::Hole) {
            *self.floor.take() = spot;
            if let Cell::Boxed(kind) = start.cell(spot) {
                *self.parcels.take() =
                    Parcel { spot, color: PALETTE[kind.index()], whole: Tween::resting(1.0) };
            }
        }
        (0..table.slots).for_each(|slot| *self.slots.take() = table.slot(slot as f32));
    }

    pub fn restore(&mut self, state: &State, change: Change, now: Seconds) {
        let seconds = if change == Change::Opened { 0.0 } else { CONFIG.unbox_seconds };
        for parcel in self.parcels.iter_mut() {
            let is_whole = matches!(state.cell(parcel.spot), Cell::Boxed(_));
            parcel.whole.go(f32::from(is_whole), now, seconds, ease::out);
        }
        self.changed_at = now;
        if change == Change::Opened {
            self.opened_at = now;
        }
    }

    pub fn unbox(&mut self, spot: Spot, now: Seconds) {
        if let Some(parcel) = self.parcels.iter_mut().find(|parcel| parcel.spot == spot) {
            parcel.whole.go(0.0, now, CONFIG.unbox_seconds, ease::out);
            self.changed_at = now;
        }
    }

    pub fn refuse(&mut self, spot: Spot, now: Seconds) {
        self.refused = (spot, now);
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        ease::progress(now, self.changed_at, CONFIG.unbox_seconds) < 1.0 || self.refusal(now) < 1.0
    }

    fn refusal(&self, now: Seconds) -> f32 {
        ease::progress(now, self.refused.1, CONFIG.refusal_seconds)
    }

    pub fn draw(
        &self,
        table: &Table,
        models: &Models,
        world: &mut World,
        look: Look,
        cursor: Option<Spot>,
    ) {
        self.draw_parcels(table, models, world, look);
        self.draw_floor(table, models, world, look, cursor);
        let alarm = 0.85 * look.gloom.depth();
        let slot = |&at: &Vec3| {
            Solid::new(at + Vec3::Y * 0.03, SLOT.mix(ALARM, alarm)).stretched(vec3(1.08, 1.0, 1.0))
        };
        world.solids(models.tile, Material::Trim).extend(self.slots.iter().map(slot));

        let wide = |width: f32| vec3(width / APRON.x, 1.0, 1.0);
        let well =
            Solid::new(table.slot(0.0).with_x(0.0), WELL.mix(Color::WHITE, look.gloom.depth()));
        world.add(
            models.well,
            Material::Trim,
            well.stretched(wide(table.slots as f32 * SLOT_PITCH + 0.24)),
        );
        let (middle, size) = (Vec3::Z * table.apron().center().y, table.apron().size());
        let apron = Solid::new(middle, look.gloom.over(GROUND));
        world.add(models.apron, Material::Trim, apron.stretched(wide(size.x)));
        world.add(models.apron_shade, Material::Glow, shade(middle, look).stretched(wide(size.x)));
    }

    fn draw_parcels(&self, table: &Table, models: &Models, world: &mut World, look: Look) {
        for parcel in self.parcels.iter() {
            let whole @ 0.001.. = parcel.whole.at(look.now) else { continue };
            let wobble = if self.refused.0 == parcel.spot {
                ease::wobble(self.refusal(look.now))
            } else {
                0.0
            };
            let size = table.pitch * entrance(table, parcel.spot, self.opened_at, look.now);
            let part = |color| {
                Solid::new(table.cell(parcel.spot), look.gloom.over(color))
                    .turned(Quat::from_rotation_y(0.3 * wobble))
                    .stretched(vec3(whole.sqrt(), whole, whole.sqrt()) * size)
            };
            if table.is_crowded() {
                world.add(models.speck, Material::Trim, part(CARDBOARD.mix(parcel.color, 0.3)));
            } else {
                world.add(models.parcel, Material::Lit, part(CARDBOARD));
                world.add(models.ribbon, Material::Trim, part(parcel.color));
            }
        }
    }

    fn draw_floor(
        &self,
        table: &Table,
        models: &Models,
        world: &mut World,
        look: Look,
        cursor: Option<Spot>,
    ) {
        for &spot in self.floor.iter() {
            let refused = if self.refused.0 == spot { 1.0 - self.refusal(look.now) } else { 0.0 };
            let color = FLOOR[usize::from((spot.x ^ spot.y) & 1)].mix(ALARM, 0.7 * refused);
            let color = if cursor == Some(spot) { theme::INK } else { color };
            let (at, size) = (table.cell(spot), table.pitch);
            let solid = |color| Solid::new(at, look.gloom.over(color));
            if table.is_crowded() {
                let flat = vec3(1.25, 0.01, 1.25 * ROW_STRETCH) * size;
                world.add(models.speck, Material::Trim, solid(color).stretched(flat));
                continue;
            }
            // Whatever the pitch, the ground is as high as the apron that it joins.
            let level = vec3(size, 1.0, size);
            world.add(models.tile, Material::Trim, solid(color).stretched(level));
            world.add(models.ground, Material::Trim, solid(GROUND).stretched(level));
            world.add(models.shade, Material::Glow, shade(at, look).sized(size));
        }
    }
}

fn shade(under: Vec3, look: Look) -> Solid {
    Solid::new(under + vec3(0.1, -0.75, 0.1), SHADOW.faded(1.0 - look.gloom.depth()))
}
