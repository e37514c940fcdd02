//! The wall of cubes: falling, revealing and appearing.

use scene::ease::{self, LONG_AGO, Seconds, Tween};
use scene::{Color, Material, Solid, Vec3, World, vec3};
use stage::Comfort;
use tanks_rules::{Cube, State};

use crate::{FEEL, models::Models, table::Table};

/// A column falls as one piece, so its cubes cannot part or pass through each other.
struct Column {
    /// How many rows it has moved toward the slots.
    fallen: Tween<f32>,
    cubes: usize,
    /// When its first cube was uncovered by the loss of the one on top of it.
    revealed_at: Seconds,
    /// The cubes before the last `kept` came back at `restored_at`.
    kept: usize,
    restored_at: Seconds,
}

#[derive(Default)]
pub struct Wall {
    columns: Vec<Column>,
    cubes_at_start: usize,
    opened_at: Seconds,
}

impl Wall {
    pub fn new(state: &State, now: Seconds) -> Self {
        let column = |x| {
            let (cubes, fallen) = (state.column(x).len(), Tween::resting(rows_gone(state, x)));
            Column { fallen, cubes, revealed_at: LONG_AGO, kept: cubes, restored_at: LONG_AGO }
        };
        let all = 0..state.board().width();
        let cubes_at_start = all.clone().map(|x| state.board().column(x).len()).sum();
        Self { columns: all.map(column).collect(), cubes_at_start, opened_at: now }
    }

    /// Slides the columns back to an earlier state, and grows the cubes that return.
    pub fn restore(&mut self, state: &State, now: Seconds) {
        for (x, column) in self.columns.iter_mut().enumerate() {
            column.fallen.go(rows_gone(state, x), now, FEEL.fall_seconds, ease::out);
            if state.column(x).len() > column.cubes {
                (column.kept, column.restored_at) = (column.cubes, now);
            }
            column.cubes = state.column(x).len();
        }
    }

    pub fn hit(&mut self, x: usize, cube: Cube, now: Seconds) {
        let column = &mut self.columns[x];
        column.cubes -= 1;
        if cube.layer > 0 {
            column.revealed_at = now;
        } else {
            column.fallen.go(f32::from(cube.row) + 1.0, now, FEEL.fall_seconds, ease::overshoot);
        }
    }

    pub fn share_cleared(&self) -> f32 {
        let left: usize = self.columns.iter().map(|column| column.cubes).sum();
        1.0 - left as f32 / self.cubes_at_start as f32
    }

    /// Where a full-grown cube is.
    pub fn center(&self, table: &Table, x: usize, cube: Cube, now: Seconds) -> Vec3 {
        let floor = table.cell(x, f32::from(cube.row) - self.columns[x].fallen.at(now));
        floor + Vec3::Y * FEEL.cube_edge * table.pitch * table.flatness * (cube.layer as f32 + 0.5)
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        let busy = |column: &Column| {
            column.fallen.is_moving(now)
                || ease::progress(now, column.revealed_at, FEEL.reveal_seconds) < 1.0
                || ease::progress(now, column.restored_at, FEEL.appear_seconds) < 1.0
        };
        ease::progress(now, self.opened_at, FEEL.entrance_seconds + FEEL.appear_seconds) < 1.0
            || self.columns.iter().any(busy)
    }

    pub fn draw(
        &self,
        state: &State,
        table: &Table,
        models: &Models,
        world: &mut World,
        now: Seconds,
        comfort: Comfort,
    ) {
        for (x, column) in self.columns.iter().enumerate() {
            let (cubes, fallen) = (state.column(x), column.fallen.at(now));
            let regrown =
                ease::in_out(ease::progress(now, column.restored_at, FEEL.appear_seconds));
            let reveal = 1.0 - ease::progress(now, column.revealed_at, FEEL.reveal_seconds);
            // From the far end, so that each stack is built from its foot and each cube rests on the last.
            let mut height = 0.0;
            for (from_far, (index, cube)) in cubes.iter().enumerate().rev().enumerate() {
                let row = f32::from(cube.row) - fallen;
                let grown = if from_far >= column.kept { regrown } else { 1.0 };
                let edge = FEEL.cube_edge * table.pitch * grown * self.entered(table, x, row, now);
                let size = vec3(edge, edge * table.flatness, edge);
                height = size.y + if cube.layer == 0 { 0.0 } else { height };
                if edge <= 0.0 {
                    continue;
                }
                let top = table.cell(x, row) + Vec3::Y * height;
                let solid = Solid::new(top - Vec3::Y * size.y / 2.0, FEEL.color(cube.color))
                    .stretched(size);
                let flash = if index == 0 { 0.5 * reveal } else { 0.0 };
                world.add(models.cube, Material::Lit, Solid { flash, ..solid });
                if index == 0 || cubes[index - 1].layer == 0 {
                    let beneath = (cube.layer > 0).then(|| cubes[index + 1].color);
                    decorate(models, world, top, edge, cube.color, beneath, comfort.symbols);
                }
            }
        }
    }

    /// How far a stack has grown, in the wave that brings the level in.
    fn entered(&self, table: &Table, x: usize, row: f32, now: Seconds) -> f32 {
        let distance =
            table.cell(x, row).abs().element_sum() / (table.wall().x / 2.0 + table.wall().y);
        let start = self.opened_at + f64::from(FEEL.entrance_seconds * distance.clamp(0.0, 1.0));
        ease::slight_overshoot(ease::progress(now, start, FEEL.appear_seconds))
    }
}

/// Puts on a stack's top face the stud for the colour beneath, and the colours' symbols.
fn decorate(
    models: &Models,
    world: &mut World,
    top: Vec3,
    edge: f32,
    color: tanks_rules::Color,
    beneath: Option<tanks_rules::Color>,
    symbols: bool,
) {
    let aside =
        if symbols && beneath.is_some() { vec3(0.17, 0.0, 0.17) * edge } else { Vec3::ZERO };
    if let Some(beneath) = beneath {
        world.add(
            models.stud,
            Material::Trim,
            Solid::new(top + aside, FEEL.color(beneath)).sized(edge),
        );
    }
    let mut symbol = |color: tanks_rules::Color, at: Vec3, size: f32| {
        let ink = FEEL.color(color).mix(Color::hex(0x140c30), 0.68);
        world.add(
            models.symbols[color as usize],
            Material::Trim,
            Solid::new(at, ink).sized(size * edge),
        );
    };
    if symbols {
        symbol(color, top - aside + Vec3::Y * 0.01, if beneath.is_some() { 0.44 } else { 0.62 });
        beneath.into_iter().for_each(|beneath| symbol(beneath, top + aside + Vec3::Y * 0.08, 0.32));
    }
}

fn rows_gone(state: &State, x: usize) -> f32 {
    let all_gone = || state.board().column(x).last().map_or(0.0, |cube| f32::from(cube.row) + 1.0);
    state.column(x).first().map_or_else(all_gone, |cube| cube.row.into())
}
