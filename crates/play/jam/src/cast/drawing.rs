//! Building each character from its parts.

use jam_rules::{COLORS, CONFIG};
use puzzle::Rng;
use scene::ease::{self, Seconds};
use scene::{Camera, Color, Material, Quat, Solid, Vec3, World, vec3};
use stage::symbols::SYMBOLS;
use ui::{Painter, Style, theme};

use super::pose::Pose;
use super::{Cast, Character, Look, Place, entrance};
use crate::Table;
use crate::models::Models;

const PUFF_GAP_SECONDS: Seconds = 0.045;
/// What a sleeper's colour is mixed toward.
const DROWSY: Color = Color::hex(0x4a3f86);

/// The right one of each colour's pair of ears: where it is, its size, and how far it leans out.
const EARS: [(Vec3, Vec3, f32); COLORS] = [
    (vec3(0.26, 0.84, -0.14), vec3(0.125, 0.125, 0.09), 0.0),
    (vec3(0.11, 0.96, -0.16), vec3(0.075, 0.16, 0.05), 0.85),
    (vec3(0.0, 0.95, -0.16), vec3(0.11, 0.11, 0.11), 0.0),
    (vec3(0.05, 0.95, -0.15), vec3(0.045, 0.14, 0.045), 0.35),
    (vec3(0.17, 0.97, -0.17), vec3(0.075, 0.2, 0.06), 0.2),
    (vec3(0.29, 0.84, -0.12), vec3(0.085, 0.16, 0.07), 0.7),
    (vec3(0.39, 0.7, -0.08), vec3(0.07, 0.16, 0.09), 2.3),
];

impl Cast {
    fn poses(&self, table: &Table, look: Look) -> impl Iterator<Item = (&Character, Pose)> {
        // The nearest first, so that the depth test spares what they cover.
        self.characters.iter().rev().map(move |character| {
            let mut pose = character.pose(table, look);
            pose.size *= entrance(table, character.home, self.opened_at, look.now);
            (character, pose)
        })
    }

    pub fn draw(&self, table: &Table, models: &Models, world: &mut World, look: Look) {
        for (character, pose) in self.poses(table, look).filter(|(_, pose)| pose.size > 0.0) {
            let is_home = matches!(character.place, Place::Asleep | Place::Awake);
            let color = character.color().mix(DROWSY, 0.09 * pose.sleep);
            let color = if is_home { look.gloom.over(color) } else { color };
            if is_home && table.is_crowded() {
                world.add(
                    models.speck,
                    Material::Trim,
                    Solid::new(pose.at, color).sized(pose.size),
                );
            } else {
                draw_body(character, pose, color, models, world);
            }
        }
        if !look.comfort.reduced_motion {
            self.characters.iter().for_each(|each| draw_dust(each, table, models, world, look.now));
        }
    }

    pub fn draw_symbols(&self, table: &Table, camera: &Camera, painter: &mut Painter, look: Look) {
        for (character, pose) in self.poses(table, look) {
            let (at, size) = match character.place {
                Place::Boxed => (pose.at + vec3(0.0, 0.4, 0.42) * table.pitch, table.pitch),
                _ => (pose.at + vec3(0.27, 0.2, 0.3) * pose.size, pose.size),
            };
            let is_dark = matches!(character.place, Place::Boxed | Place::Asleep | Place::Awake);
            let color = if is_dark { look.gloom.over(Color::WHITE) } else { Color::WHITE };
            let size = 0.36 * size * camera.pixels_per_unit(at);
            if size > 4.0 {
                let style = Style::new(size, color).outlined(theme::INK);
                painter.icon(SYMBOLS[character.kind.index()], camera.project(at), style);
            }
        }
    }
}

fn draw_body(character: &Character, pose: Pose, color: Color, models: &Models, world: &mut World) {
    let turn = Quat::from_rotation_y(pose.yaw) * Quat::from_rotation_z(pose.roll);
    let girth = 1.0 - 0.4 * pose.stretch;
    let scale = vec3(girth, 1.06 + pose.stretch, girth) * pose.size;
    let body =
        Solid { flash: pose.flash, ..Solid::new(pose.at, color).turned(turn).stretched(scale) };
    world.add(models.body, Material::Lit, body);
    world.add(models.faces[pose.face as usize], Material::Trim, body);

    let (ear, ear_size, ear_lean) = EARS[character.kind.index()];
    let limbs = world.solids(models.limb, Material::Trim);
    for side in [-1.0, 1.0] {
        let limb = |at: Vec3, size: Vec3, lean: f32, color| Solid {
            position: pose.at + turn * (at * vec3(side, 1.0, 1.0) * scale),
            rotation: (turn * Quat::from_rotation_z(-side * lean)).into(),
            scale: size * pose.size,
            color,
            ..body
        };
        let step = side * pose.stride;
        let foot = vec3(0.18, 0.07 + 0.1 * step.max(0.0), 0.24 + 0.2 * step - 0.08 * pose.sleep);
        let hand = vec3(0.43, 0.4 + 0.3 * pose.cheer - 0.08 * pose.sleep, 0.12 - 0.2 * step);
        limbs.extend([
            limb(foot, vec3(0.125, 0.08, 0.16), 0.0, color.mix(theme::INK, 0.22)),
            limb(hand, vec3(0.07, 0.12, 0.08), -0.5 + 1.1 * pose.cheer, color),
            limb(ear, ear_size, ear_lean + 0.3 * pose.sleep + 0.25 * step, color),
        ]);
    }
}

/// Puffs that were left along its run, each a function of its age.
fn draw_dust(
    character: &Character,
    table: &Table,
    models: &Models,
    world: &mut World,
    now: Seconds,
) {
    let oldest =
        ((now - f64::from(CONFIG.dust_seconds) - character.sent_at) / PUFF_GAP_SECONDS).ceil();
    let puffs =
        (oldest as u64..).map(|puff| (puff, character.sent_at + puff as f64 * PUFF_GAP_SECONDS));
    for (puff, born) in puffs.take_while(|&(_, born)| born <= now && born < character.arrives_at) {
        let (age, mut rng) = (ease::progress(now, born, CONFIG.dust_seconds), Rng::new(puff));
        let drift = vec3(0.3 * rng.spread(), 0.12 + 0.3 * age, 0.15 * rng.spread()) * table.pitch;
        let size = (0.17 + 0.05 * rng.spread()) * table.pitch * ease::arch(age.sqrt());
        let color = character.color().mix(Color::WHITE, 0.35);
        let at = character.along(character.run_at(born)) + drift;
        world.add(models.dust, Material::Trim, Solid::new(at, color).sized(size));
    }
}
