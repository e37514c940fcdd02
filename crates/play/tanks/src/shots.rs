//! Shots in flight, drawn straight from the rules' state.

use playthrough::Playthrough;
use puzzle::TICKS_PER_SECOND;
use scene::ease::{self, Seconds};
use scene::{Material, Solid, Vec3, World};
use tanks_rules::Tanks;

use crate::{FEEL, models::Models, table::Table, wall::Wall};

const RADIUS: f32 = 0.2;
const TRAIL_BALLS: usize = 6;
const TRAIL_SPACING: f32 = 0.17;

pub fn draw(
    play: &Playthrough<Tanks>,
    table: &Table,
    wall: &Wall,
    models: &Models,
    world: &mut World,
    now: Seconds,
) {
    let state = play.state();
    let flight_seconds = f64::from(state.figures().flight.get()) / TICKS_PER_SECOND as f64;
    let balls = world.solids(models.ball, Material::Trim);
    for shot in state.shots() {
        let (slot, column) = (usize::from(shot.slot), usize::from(shot.column));
        let cube = state.column(column)[0];
        // The shot follows its cube, which may still be falling.
        let to = wall.center(table, column, cube, now) + Vec3::new(0.0, 0.3, 0.4);
        let from = table.muzzle(slot, table.cell(column, 0.0));
        let flown = (1.0 + play.age(shot.lands_at) / flight_seconds) as f32;
        let length = from.distance(to);
        for behind in 0..TRAIL_BALLS {
            let t = flown - behind as f32 * TRAIL_SPACING / length;
            let fade = behind as f32 / TRAIL_BALLS as f32;
            let at = from.lerp(to, t) + Vec3::Y * ease::arch(t) * (0.2 + 0.08 * length);
            let ball = Solid::new(at, FEEL.color(cube.color)).sized(RADIUS * (1.0 - 0.75 * fade));
            balls.extend((t >= 0.0).then_some(Solid { flash: 0.05 + 0.3 * fade, ..ball }));
        }
    }
}
