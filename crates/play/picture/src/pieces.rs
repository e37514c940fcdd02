//! How the pieces move.

mod drawing;

use std::f32::consts::TAU;

pub use drawing::Scenery;
use picture_rules::{Cell, Drag, State};
use scene::Vec2;
use scene::ease::{self, LONG_AGO, Seconds, Tween};
use stage::{Picture, Stage};

use crate::goals::Goals;
use crate::grid::point;

const SNAP_SECONDS: f32 = 0.14;
const GLIDE_SECONDS: f32 = 0.36;
const LIFT_SECONDS: f32 = 0.08;
const APPEAR_SECONDS: f32 = 0.3;
const ENTRANCE_SECONDS: f32 = 0.3;
const SHAKE_SECONDS: f32 = 0.36;
const GHOST_SECONDS: f32 = 2.2;
const SWELL_SECONDS: f32 = 0.6;

/// What the controls are on.
#[derive(Clone, Copy)]
pub struct Marks {
    /// The piece in the hand, and where its head is.
    pub held: Option<(usize, Vec2)>,
    pub cursor: Option<usize>,
}

struct Motion {
    head: Tween<Vec2>,
    /// From 0 on the board to 1 in the hand.
    lift: Tween<f32>,
    /// From 0 before it appears to 1.
    presence: Tween<f32>,
    refused_at: Seconds,
}

/// A hint on show.
#[derive(Clone, Copy)]
struct Ghost {
    piece: usize,
    head: Cell,
    since: Seconds,
}

pub struct Pieces {
    motions: Vec<Motion>,
    ghost: Option<Ghost>,
    /// Each block's picture.
    pictures: Vec<Picture>,
    backing: Picture,
}

impl Pieces {
    pub fn new(stage: &mut Stage) -> Self {
        Self {
            motions: Vec::new(),
            ghost: None,
            pictures: Vec::new(),
            backing: stage.picture("block-backing"),
        }
    }

    pub fn open(&mut self, state: &State, stage: &mut Stage, now: Seconds) {
        let motion = |head: &Option<Cell>| {
            let (head, mut presence) = (point(head.unwrap_or_default()), Tween::resting(0.0));
            let delay = ENTRANCE_SECONDS * head.element_sum() / point(state.size()).element_sum();
            presence.go(1.0, now + f64::from(delay), APPEAR_SECONDS, ease::overshoot);
            Motion {
                head: Tween::resting(head),
                lift: Tween::resting(0.0),
                presence,
                refused_at: LONG_AGO,
            }
        };
        self.motions = state.heads().iter().map(motion).collect();
        self.pictures =
            state.parts().blocks.iter().map(|block| stage.picture(&block.picture)).collect();
    }

    /// Glides every piece to where the state has it. Those of a picture that had gone grow back.
    pub fn follow(&mut self, state: &State, goals: &Goals, now: Seconds) {
        self.ghost = None;
        for ((motion, head), piece) in
            self.motions.iter_mut().zip(state.heads()).zip(&state.parts().pieces)
        {
            let Some(head) = head.map(point) else { continue };
            if goals.is_met(piece.block) {
                (motion.head, motion.presence) = (Tween::resting(head), Tween::resting(0.0));
                motion.presence.go(1.0, now, APPEAR_SECONDS, ease::overshoot);
            }
            motion.head.go(head, now, GLIDE_SECONDS, ease::slight_overshoot);
        }
    }

    /// After a drag. One that was made by hand is on its way already.
    pub fn send(&mut self, piece: usize, to: Cell, now: Seconds) {
        self.ghost = None;
        self.motions[piece].head.go(point(to), now, SNAP_SECONDS, ease::out);
    }

    /// Returns where its head is drawn.
    pub fn lift(&mut self, piece: usize, now: Seconds) -> Vec2 {
        self.motions[piece].lift.go(1.0, now, LIFT_SECONDS, ease::out);
        self.motions[piece].head.at(now)
    }

    pub fn put_down(&mut self, piece: usize, from: Vec2, to: Cell, now: Seconds) {
        let motion = &mut self.motions[piece];
        motion.head = Tween::resting(from);
        motion.head.go(point(to), now, SNAP_SECONDS, ease::slight_overshoot);
        motion.lift.go(0.0, now, SNAP_SECONDS, ease::out);
    }

    pub fn shake(&mut self, piece: usize, now: Seconds) {
        self.motions[piece].refused_at = now;
    }

    pub fn suggest(&mut self, state: &State, drag: Drag, now: Seconds) {
        self.ghost = state.piece_with_head(drag.from).map(|piece| Ghost {
            piece,
            head: drag.to,
            since: now,
        });
    }

    pub fn is_suggesting(&self) -> bool {
        self.ghost.is_some()
    }

    /// Forgets a hint whose time is up.
    pub fn expire(&mut self, now: Seconds) {
        self.ghost.take_if(|ghost| ease::progress(now, ghost.since, GHOST_SECONDS) == 1.0);
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        let moves = |motion: &Motion| {
            motion.head.is_moving(now)
                || motion.lift.is_moving(now)
                || motion.presence.is_moving(now)
                || ease::progress(now, motion.refused_at, SHAKE_SECONDS) < 1.0
        };
        self.ghost.is_some() || self.motions.iter().any(moves)
    }

    /// How much larger than usual a piece is drawn.
    fn scale(&self, piece: usize, now: Seconds) -> f32 {
        let hinted = self.ghost.filter(|ghost| ghost.piece == piece);
        let swell =
            hinted.map_or(0.0, |ghost| ease::arch(ease::progress(now, ghost.since, SWELL_SECONDS)));
        self.motions[piece].presence.at(now) * (1.0 + 0.14 * swell)
    }
}

impl Ghost {
    /// Three pulses, which fade in and out at the ends.
    fn opacity(self, now: Seconds) -> f32 {
        let t = ease::progress(now, self.since, GHOST_SECONDS);
        (0.5 - 0.16 * (3.0 * TAU * t).cos()) * (4.0 * ease::arch(t)).min(1.0)
    }
}
