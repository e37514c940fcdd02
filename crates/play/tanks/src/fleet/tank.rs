//! How one tank moves and looks.

use scene::ease::{self, LONG_AGO, Seconds, Tween};
use scene::{Camera, Color, Material, Quat, Solid, Vec3, World, vec2, vec3};
use stage::Comfort;
use stage::symbols::SYMBOLS;
use ui::{Painter, Style, label, theme};

use crate::{FEEL, models::Models};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Row 0 is the front.
    Queue(usize),
    Slot(usize),
    Gone,
}

pub struct Tank {
    pub color: tanks_rules::Color,
    pub charges: u32,
    pub place: Place,
    pub refused_at: Seconds,
    ground: Tween<Vec3>,
    /// From 0 while queued behind another to 1.
    ready: Tween<f32>,
    /// From 0 before it appears, or after it has left, to 1.
    presence: Tween<f32>,
    /// The turret's turn from straight ahead.
    aim: Tween<f32>,
    hopped_at: Seconds,
    /// Recoil depends only on the latest shot, so it cannot build up.
    fired_at: Seconds,
}

fn readiness(place: Place) -> f32 {
    f32::from(!matches!(place, Place::Queue(1..)))
}

impl Tank {
    pub fn new(
        color: tanks_rules::Color,
        charges: u32,
        at: Vec3,
        place: Place,
        appears: Seconds,
    ) -> Self {
        let mut presence = Tween::resting(0.0);
        presence.go(f32::from(place != Place::Gone), appears, FEEL.appear_seconds, ease::overshoot);
        Self {
            color,
            charges,
            place,
            refused_at: LONG_AGO,
            ground: Tween::resting(at),
            ready: Tween::resting(readiness(place)),
            presence,
            aim: Tween::resting(0.0),
            hopped_at: LONG_AGO,
            fired_at: LONG_AGO,
        }
    }

    pub fn send(&mut self, place: Place, to: Option<Vec3>, now: Seconds) {
        if let Some(to) = to {
            let rolls = matches!((self.place, place), (Place::Queue(_), Place::Queue(_)));
            let seconds = if rolls { FEEL.queue_seconds } else { FEEL.select_seconds };
            if !rolls && to != self.ground.target() {
                self.hopped_at = now;
            }
            self.ground.go(to, now, seconds, ease::slight_overshoot);
            self.ready.go(readiness(place), now, seconds, ease::out);
            self.presence.go(1.0, now, FEEL.appear_seconds, ease::overshoot);
            self.aim.go(0.0, now, seconds, ease::out);
        }
        self.place = place;
    }

    pub fn fire(&mut self, target: Vec3, now: Seconds) {
        let toward = target - self.ground.target();
        self.aim.go((-toward.x).atan2(-toward.z), now, FEEL.aim_seconds, ease::out);
        (self.charges, self.fired_at) = (self.charges - 1, now);
    }

    /// Swells for a moment, and shrinks away.
    pub fn leave(&mut self, seconds: f32, now: Seconds) {
        self.presence.go(0.0, now, seconds, |t| 1.0 - ease::overshoot(1.0 - t));
    }

    pub fn position(&self, now: Seconds) -> Vec3 {
        self.ground.at(now)
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.ground.is_moving(now)
            || [&self.ready, &self.presence, &self.aim].iter().any(|tween| tween.is_moving(now))
            || ease::progress(now, self.fired_at, FEEL.recoil_seconds) < 1.0
            || ease::progress(now, self.refused_at, FEEL.refusal_seconds) < 1.0
    }

    /// The hull, and the turret on it.
    fn pose(&self, now: Seconds, comfort: Comfort) -> [Solid; 2] {
        let ready = self.ready.at(now);
        let presence = self.presence.at(now).max(0.0);
        let size = presence * (FEEL.queued_scale + (1.0 - FEEL.queued_scale) * ready);
        let color = FEEL.color(self.color).mix(FEEL.muted, 0.36 * (1.0 - ready));

        let liveliness = if comfort.reduced_motion { 0.3 } else { 1.0 };
        let hop = liveliness * ease::arch(ease::progress(now, self.hopped_at, FEEL.select_seconds));
        let wobble =
            liveliness * ease::wobble(ease::progress(now, self.refused_at, FEEL.refusal_seconds));
        let exit = if self.presence.target() == 0.0 {
            liveliness * self.presence.progress(now)
        } else {
            0.0
        };
        let recoil = (1.0 - ease::progress(now, self.fired_at, FEEL.recoil_seconds)).powi(2);

        let aim = Quat::from_rotation_y(self.aim.at(now) + 3.0 * exit * exit);
        let kick = aim * Vec3::Z * FEEL.recoil * recoil;
        let at = self.position(now) + vec3(0.1 * wobble, FEEL.hop * hop + exit, 0.0);
        let hull = Solid::new(at + kick * 0.35, color)
            .turned(Quat::from_rotation_y(0.22 * wobble + 3.0 * exit * exit));
        [hull.sized(size), Solid::new(at + kick, color).turned(aim).sized(size)]
    }

    pub fn draw(&self, models: &Models, world: &mut World, now: Seconds, comfort: Comfort) {
        let [hull, turret] = self.pose(now, comfort);
        if hull.scale.x > 0.0 {
            world.add(models.turret, Material::Lit, turret);
            world.add(models.hull, Material::Lit, hull);
        }
    }

    pub fn draw_charges(
        &self,
        camera: &Camera,
        painter: &mut Painter,
        now: Seconds,
        comfort: Comfort,
    ) {
        let [hull, _] = self.pose(now, comfort);
        let top = hull.position + Vec3::Y * FEEL.tank_height * hull.scale.y;
        let (at, unit) = (camera.project(top), camera.pixels_per_unit(top) * hull.scale.x);
        if unit < 1.0 {
            return;
        }
        let outline = FEEL.color(self.color).mix(theme::INK, 0.74);
        let style = |size: f32| Style::new(size * unit, Color::WHITE).outlined(outline);
        painter.text(&label(format_args!("{}", self.charges)), at, style(0.76).fitted(1.2 * unit));
        if comfort.symbols {
            painter.icon(SYMBOLS[self.color as usize], at + vec2(0.56, 0.62) * unit, style(0.56));
        }
    }
}
