//! A character's pose, as a function of the time.

use std::f32::consts::TAU;

use jam_rules::CONFIG;
use scene::Vec3;
use scene::ease::{self, Seconds, progress};

use super::{Character, Look, Place};
use crate::Table;
use crate::models::Face;

/// How high a trio gathers.
pub const POP_HEIGHT: f32 = 1.35;
const HOP_HEIGHT: f32 = 1.0;
/// A character's size at the bar.
const SEATED_SIZE: f32 = 1.1;
const STRIDES_PER_SECOND: f32 = 4.5;
/// A sleeper is squashed by this much.
const SLUMP: f32 = -0.2;

/// Where a character is, and how large.
#[derive(Clone, Copy)]
pub struct Stance {
    pub at: Vec3,
    pub size: f32,
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub at: Vec3,
    pub size: f32,
    /// Taller and thinner if positive.
    pub stretch: f32,
    pub yaw: f32,
    pub roll: f32,
    /// Which foot is ahead, from -1 to 1.
    pub stride: f32,
    /// How high its hands are, from 0 to 1.
    pub cheer: f32,
    /// How deeply it sleeps, from 0 to 1.
    pub sleep: f32,
    pub flash: f32,
    pub face: Face,
}

impl Character {
    /// How far through its run it is, from 0 to 1.
    pub(super) fn run_at(&self, now: Seconds) -> f32 {
        progress(now, self.sent_at, (self.arrives_at - self.sent_at) as f32)
    }

    /// The ground under it, `share` of the way through its run.
    pub(super) fn along(&self, share: f32) -> Vec3 {
        let mut left = (1.0 - share.clamp(0.0, 1.0)) * self.path_length();
        for leg in self.path.windows(2) {
            let length = leg[0].distance(leg[1]);
            if left < length {
                return leg[0].lerp(leg[1], left / length);
            }
            left -= length;
        }
        self.path.last().copied().unwrap_or_default()
    }

    fn running(&self, table: &Table, now: Seconds) -> Stance {
        let at = self.along(self.run_at(now));
        // It takes the bar's size, and climbs on to whoever waits there, as it leaves the board.
        let edge = table.edge(0).z;
        let off_board = ((at.z + 0.5 * table.pitch) / (edge + 0.5 * table.pitch)).clamp(0.0, 1.0);
        let size = table.pitch + (SEATED_SIZE - table.pitch) * off_board;
        Stance { at: at + Vec3::Y * 0.85 * self.lift.at(now) * off_board, size }
    }

    fn seated(&self, table: &Table, hopped_at: Seconds, now: Seconds) -> Vec3 {
        let (slot, hop) =
            (table.slot(self.slot.at(now)), progress(now, hopped_at, CONFIG.hop_seconds));
        match hop {
            1.0 => slot,
            _ => {
                self.running(table, hopped_at).at.lerp(slot, hop)
                    + Vec3::Y * HOP_HEIGHT * ease::arch(hop)
            }
        }
    }

    pub(super) fn stance(&self, table: &Table, now: Seconds) -> Stance {
        let (home, size) = (table.cell(self.home), SEATED_SIZE);
        let (from, from_size, moved_at) = self.moved_from;
        let stance = match self.place {
            Place::Boxed => Stance { at: home, size: 0.0 },
            Place::Asleep | Place::Awake => Stance { at: home, size: table.pitch },
            Place::Sent => self.running(table, now),
            Place::Seated { hopped_at } => Stance { at: self.seated(table, hopped_at, now), size },
            Place::Matched { hopped_at, since, middle } => {
                let pop = progress(now, since, CONFIG.pop_seconds);
                let gathered = progress(pop.into(), 0.45, 0.55).powi(2);
                let at = self.seated(table, hopped_at, now).lerp(table.slot(middle), gathered);
                let risen = ease::out(progress(pop.into(), 0.12, 0.55));
                Stance {
                    at: at + Vec3::Y * POP_HEIGHT * risen,
                    size: size * (1.0 - 0.3 * gathered),
                }
            }
            Place::Gone => Stance { at: from, size: 0.0 },
        };
        let t = progress(now, moved_at, CONFIG.undo_seconds);
        if t == 1.0 {
            return stance;
        }
        // One that had gone reappears where it belongs, and any other jumps there.
        let from = if from_size == 0.0 { stance.at } else { from };
        let jump = Vec3::Y * from.distance(stance.at).min(1.6) * ease::arch(t);
        let size = from_size + (stance.size - from_size) * ease::out(t);
        Stance { at: from.lerp(stance.at, ease::in_out(t)) + jump, size }
    }

    pub(super) fn pose(&self, table: &Table, look: Look) -> Pose {
        let Look { now, comfort, liveliness, .. } = look;
        let Stance { at, size } = self.stance(table, now);
        // Each has its own rhythm, so that a crowd never moves as one.
        let own = (f32::from(self.home.x) * 0.381 + f32::from(self.home.y) * 0.618).fract();
        let wave = |seconds: f64| (((now / seconds).fract() as f32 + own) * TAU).sin();
        let blinks = liveliness > 0.5 && (now / 3.7 + f64::from(own)).fract() < 0.035;
        let mut pose = Pose {
            at,
            size,
            stretch: 0.04 * liveliness * wave(1.3),
            yaw: 0.14 * liveliness * wave(3.1),
            roll: 0.0,
            stride: 0.0,
            cheer: 0.0,
            sleep: 0.0,
            flash: 0.0,
            face: if blinks { Face::Asleep } else { Face::Awake },
        };
        let spring = if comfort.reduced_motion { 0.3 } else { 1.0 };
        match self.place {
            Place::Asleep => {
                (pose.face, pose.sleep, pose.yaw) = (Face::Asleep, 1.0, 0.0);
                pose.stretch = SLUMP + 0.025 * liveliness * wave(2.8);
            }
            Place::Awake => self.wake_up(&mut pose, now, spring),
            Place::Sent if now < self.arrives_at => self.run(&mut pose, now, spring),
            Place::Seated { hopped_at } => {
                land(&mut pose, now, hopped_at, spring);
                pose.face = if look.gloom.has_fallen() { Face::Cross } else { pose.face };
            }
            Place::Matched { hopped_at, since, .. } => {
                land(&mut pose, now, hopped_at, spring);
                if let pop @ 0.001.. = progress(now, since, CONFIG.pop_seconds) {
                    (pose.face, pose.cheer, pose.flash) =
                        (Face::Glad, ease::out(pop), 0.7 * pop.powi(5));
                }
            }
            Place::Sent | Place::Boxed | Place::Gone => {}
        }
        if let refusal @ ..1.0 = progress(now, self.refused_at, CONFIG.refusal_seconds) {
            (pose.face, pose.roll) = (Face::Cross, 0.32 * ease::wobble(refusal));
        }
        pose
    }

    fn wake_up(&self, pose: &mut Pose, now: Seconds, spring: f32) {
        let t = progress(now, self.woke_at, CONFIG.wake_seconds);
        pose.at.y += 0.32 * spring * pose.size * ease::arch(t);
        pose.stretch += SLUMP * (1.0 - ease::overshoot(t));
        (pose.cheer, pose.sleep) = (ease::arch(t), 1.0 - ease::out(t));
        if self.was_boxed {
            pose.size *= 0.6 + 0.4 * ease::overshoot(t);
        }
    }

    fn run(&self, pose: &mut Pose, now: Seconds, spring: f32) {
        let (share, beat) =
            (self.run_at(now), (now - self.sent_at) as f32 * STRIDES_PER_SECOND * TAU);
        let pace = (ease::arch(share) * 4.0).min(1.0);
        let glance = 0.6 / self.path_length();
        let heading = (self.along(share + glance) - self.along(share - glance)).normalize_or_zero();
        // It turns only part of the way, so that its face stays in sight.
        pose.yaw = 0.9 * pace * heading.x;
        pose.stride = pace * beat.sin();
        pose.roll = spring * (0.14 * pose.stride - 0.2 * pace * heading.x);
        pose.at.y += 0.26 * spring * pose.size * pose.stride.abs();
        pose.stretch = spring * (0.24 * pose.stride.abs() - 0.1 * pace);
        (pose.cheer, pose.face) = (0.45 * pace, Face::Awake);
    }
}

/// Stretched in the air, and squashed by the landing.
fn land(pose: &mut Pose, now: Seconds, hopped_at: Seconds, spring: f32) {
    let hop = progress(now, hopped_at, CONFIG.hop_seconds);
    let landing = progress(now, hopped_at + f64::from(CONFIG.hop_seconds), CONFIG.squash_seconds);
    let squash = (landing * TAU).sin() * (1.0 - landing);
    pose.stretch += spring * (0.22 * ease::arch(hop) - 0.45 * squash);
    pose.cheer = ease::arch(hop);
}
