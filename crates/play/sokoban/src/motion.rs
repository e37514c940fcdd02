//! Showing each step in its turn. The rules have played it already, so none is ever dropped.

use std::collections::VecDeque;

use scene::Vec2;
use scene::ease::{self, LONG_AGO, Seconds};
use sokoban_rules::{Board, Step, Way};

use crate::{FEEL, middle, vector};

/// However many steps are waiting, they are shown within about this long.
const CATCH_UP_SECONDS: f32 = 0.5;

#[derive(Clone, Copy)]
struct Glide {
    step: Step,
    is_undo: bool,
    /// When it was made, and once it is shown, when that began.
    since: Seconds,
    seconds: f32,
}

#[derive(Default)]
pub struct Motion {
    /// As it is before the step that is being shown, or taken back.
    board: Option<Board>,
    gliding: Option<Glide>,
    waiting: VecDeque<Glide>,
    /// The last step that began, when it did, and when it ends.
    last: Option<(Way, Seconds, Seconds)>,
    is_odd_step: bool,
    jumped_at: Seconds,
}

/// What is to be drawn.
pub struct Moment<'a> {
    pub board: &'a Board,
    pub step: Option<Step>,
    /// How much of that step shows as done, from 0 to 1.
    pub progress: f32,
    pub facing: Way,
    pub turned_at: Seconds,
    pub is_odd_step: bool,
    /// Of the player and the boxes, which grow back after a restart.
    pub size: f32,
}

impl Moment<'_> {
    pub fn player(&self) -> Vec2 {
        middle(self.board, self.board.player())
            + self.step.map_or(Vec2::ZERO, |step| vector(step.way) * self.progress)
    }
}

impl Motion {
    pub fn at_rest(board: &Board, jumped_at: Seconds) -> Self {
        Self {
            board: Some(board.clone()),
            jumped_at,
            waiting: VecDeque::with_capacity(256),
            ..Self::default()
        }
    }

    pub fn add(&mut self, step: Step, is_undo: bool, now: Seconds) {
        self.waiting.push_back(Glide { step, is_undo, since: now, seconds: FEEL.glide_seconds });
    }

    /// The next glide to begin or end by `now`: its step, whether it is an undo, whether it ended, and when.
    pub fn step(&mut self, now: Seconds) -> Option<(Step, bool, bool, Seconds)> {
        let (board, ends_at) =
            (self.board.as_mut()?, self.last.map_or(LONG_AGO, |(_, _, ends_at)| ends_at));
        if self.gliding.is_some() {
            let Glide { step, is_undo, .. } = self.gliding.take_if(|_| now >= ends_at)?;
            if !is_undo {
                board.apply(step);
            }
            return Some((step, is_undo, true, ends_at));
        }
        let mut glide = self.waiting.pop_front()?;
        glide.since = glide.since.max(ends_at);
        let behind = self.waiting.partition_point(|later| later.since <= glide.since);
        glide.seconds = glide.seconds.min(CATCH_UP_SECONDS / (behind + 3) as f32);
        if glide.is_undo {
            board.revert(glide.step);
        }
        self.last = Some((glide.step.way, glide.since, glide.since + f64::from(glide.seconds)));
        (self.gliding, self.is_odd_step) = (Some(glide), !self.is_odd_step);
        Some((glide.step, glide.is_undo, false, glide.since))
    }

    pub fn view(&self, now: Seconds) -> Option<Moment<'_>> {
        let progress = |glide: Glide| {
            let t = ease::progress(now, glide.since, glide.seconds);
            if glide.is_undo { 1.0 - t } else { t }
        };
        let (facing, turned_at, _) = self.last.unwrap_or((Way::Down, LONG_AGO, LONG_AGO));
        Some(Moment {
            board: self.board.as_ref()?,
            step: self.gliding.map(|glide| glide.step),
            progress: self.gliding.map_or(0.0, progress),
            facing,
            turned_at,
            is_odd_step: self.is_odd_step,
            size: 0.4
                + 0.6 * ease::overshoot(ease::progress(now, self.jumped_at, FEEL.restart_seconds)),
        })
    }

    pub fn is_gliding(&self) -> bool {
        self.gliding.is_some() || !self.waiting.is_empty()
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.is_gliding() || ease::progress(now, self.jumped_at, FEEL.restart_seconds) < 1.0
    }
}
