//! From fingers and keys to drags.

use haptics::Pulse;
use picture_rules::{Drag, Picture, State};
use playthrough::Playthrough;
use puzzle::Outcome;
use scene::ease::{self, Seconds, Tween};
use scene::{Rect, Vec2};
use stage::{Context, GameInput};
use ui::{Key, Phase, Pointer};

use crate::grid::{Grid, point};
use crate::hold::Hold;
use crate::pieces::{Marks, Pieces};

/// A touch this near a piece, in cells, still takes it.
const GRAB_REACH: f32 = 0.45;
const CATCH_UP_SECONDS: f32 = 0.08;

struct Grip {
    hold: Hold,
    /// The finger, and where on the piece it is. `None` for the keyboard.
    finger: Option<(u64, Vec2)>,
    /// How far behind its true place the piece is drawn.
    lag: Tween<Vec2>,
}

#[derive(Default)]
pub struct Controls {
    grip: Option<Grip>,
    /// The piece that the keyboard is on.
    cursor: Option<usize>,
}

impl Controls {
    pub fn is_holding(&self) -> bool {
        self.grip.is_some()
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.grip.as_ref().is_some_and(|grip| grip.lag.is_moving(now))
    }

    /// Lets go of a piece that the board has changed around.
    pub fn follow(&mut self, state: &State, pieces: &mut Pieces, now: Seconds) {
        if self.grip.as_ref().is_some_and(|grip| !grip.hold.is_current(state)) {
            self.release(false, pieces, now);
        }
    }

    pub fn marks(&self, now: Seconds) -> Marks {
        let held =
            self.grip.as_ref().map(|grip| (grip.hold.piece, grip.hold.at - grip.lag.at(now)));
        Marks { held, cursor: self.cursor }
    }

    /// Returns the drag that the input has finished, if any.
    pub fn input(
        &mut self,
        input: GameInput,
        play: &Playthrough<Picture>,
        grid: &Grid,
        pieces: &mut Pieces,
        context: &mut Context,
    ) -> Option<Drag> {
        match input {
            GameInput::Pointer(pointer) if play.outcome() == Outcome::Playing => {
                self.pointer(pointer, play.state(), grid, pieces, context)
            }
            GameInput::Key(key) if play.outcome() == Outcome::Playing => {
                self.key(key, play.state(), pieces, context)
            }
            GameInput::Secondary(_) | GameInput::Hold(_) | GameInput::Wheel { .. } => None,
            _ => self.release(false, pieces, context.now),
        }
    }

    fn pointer(
        &mut self,
        pointer: Pointer,
        state: &State,
        grid: &Grid,
        pieces: &mut Pieces,
        context: &mut Context,
    ) -> Option<Drag> {
        let (at, now) = (grid.point(pointer.at), context.now);
        let finger = self.grip.as_ref().and_then(|grip| grip.finger);
        match (pointer.phase, finger) {
            (_, Some((id, _))) if id != pointer.id => None,
            (Phase::Down, _) => {
                self.release(false, pieces, now);
                self.cursor = None;
                let piece = piece_near(state, at)?;
                self.take(
                    piece,
                    Some((pointer.id, at - point(state.heads()[piece]?))),
                    state,
                    pieces,
                    context,
                );
                None
            }
            (_, None) => None,
            (Phase::Cancel, _) => self.release(false, pieces, now),
            (phase, Some((_, on_piece))) => {
                let grip = self.grip.as_mut()?;
                let leap = grip.hold.sweep(state, at - on_piece);
                grip.fall_behind(leap, now);
                if phase == Phase::Up { self.release(true, pieces, now) } else { None }
            }
        }
    }

    /// Arrows choose a piece, Enter lifts it, arrows move it, and Enter puts it down.
    fn key(
        &mut self,
        key: Key,
        state: &State,
        pieces: &mut Pieces,
        context: &mut Context,
    ) -> Option<Drag> {
        let cursor = self.cursor.filter(|&piece| state.heads()[piece].is_some());
        match (key, &mut self.grip, cursor) {
            (_, Some(Grip { finger: Some(_), .. }), _)
            | (
                Key::Character(_)
                | Key::Back
                | Key::Copy
                | Key::Paste
                | Key::Function(_)
                | Key::Leap(_),
                ..,
            ) => {}
            (Key::Confirm, Some(_), _) => return self.release(true, pieces, context.now),
            (Key::Arrow(direction), Some(grip), _) => {
                let before = grip.hold.at;
                grip.hold.sweep(state, before + direction.vector());
                grip.fall_behind(grip.hold.at - before, context.now);
                if grip.hold.at == before {
                    pieces.shake(grip.hold.piece, context.now);
                    context.stage.effects.refuse();
                }
            }
            (_, Some(_), _) => {}
            (_, None, None) => self.cursor = state.heads().iter().position(Option::is_some),
            (Key::Confirm, None, Some(piece)) => self.take(piece, None, state, pieces, context),
            (Key::Arrow(direction), None, Some(piece)) => {
                self.cursor = piece_toward(state, piece, direction.vector()).or(cursor)
            }
            (Key::Next | Key::Previous, None, Some(piece)) => {
                let count = state.heads().len();
                let step = if key == Key::Next { 1 } else { count - 1 };
                self.cursor = (1..=count)
                    .map(|n| (piece + n * step) % count)
                    .find(|&next| state.heads()[next].is_some());
            }
        }
        None
    }

    fn take(
        &mut self,
        piece: usize,
        finger: Option<(u64, Vec2)>,
        state: &State,
        pieces: &mut Pieces,
        context: &mut Context,
    ) {
        let Some(head) = state.heads()[piece] else { return };
        let (hold, now, effects) =
            (Hold::new(state, piece, head), context.now, &mut context.stage.effects);
        if !hold.can_move(state) {
            pieces.shake(piece, now);
            return effects.refuse();
        }
        let mut grip = Grip { hold, finger, lag: Tween::resting(Vec2::ZERO) };
        grip.fall_behind(point(head) - pieces.lift(piece, now), now);
        self.grip = Some(grip);
        effects.sound("pick");
        effects.pulse(Pulse::Light);
    }

    /// Puts the piece down where it is, or else back where it was.
    fn release(&mut self, keeps_move: bool, pieces: &mut Pieces, now: Seconds) -> Option<Drag> {
        let Grip { hold, lag, .. } = self.grip.take()?;
        let drag =
            Drag { from: hold.from, to: if keeps_move { hold.landing() } else { hold.from } };
        pieces.put_down(hold.piece, hold.at - lag.at(now), drag.to, now);
        (drag.from != drag.to).then_some(drag)
    }
}

impl Grip {
    fn fall_behind(&mut self, by: Vec2, now: Seconds) {
        if by != Vec2::ZERO {
            self.lag = Tween::resting(self.lag.at(now) + by);
            self.lag.go(Vec2::ZERO, now, CATCH_UP_SECONDS, ease::out);
        }
    }
}

fn piece_near(state: &State, at: Vec2) -> Option<usize> {
    let distance = |piece: usize| {
        let (head, cells) = (state.heads()[piece]?, state.parts().pieces[piece].shape.cells());
        let squares = cells.iter().map(|&offset| Rect::new(point(head + offset), Vec2::ONE));
        squares.map(|square| at.distance(at.clamp(square.min, square.max))).reduce(f32::min)
    };
    least(state, |piece| distance(piece).filter(|&distance| distance <= GRAB_REACH))
}

fn piece_toward(state: &State, from: usize, direction: Vec2) -> Option<usize> {
    let middle = |piece: usize| {
        Some(point(state.heads()[piece]?) + point(state.parts().pieces[piece].shape.size()) / 2.0)
    };
    least(state, |piece| {
        let offset = middle(piece)? - middle(from)?;
        (offset.dot(direction) > 0.0)
            .then(|| offset.dot(direction) + 2.0 * offset.perp_dot(direction).abs())
    })
}

/// The piece with the least cost, of those that have one.
fn least(state: &State, cost: impl Fn(usize) -> Option<f32>) -> Option<usize> {
    let costs = (0..state.heads().len()).filter_map(|piece| Some((piece, cost(piece)?)));
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(piece, _)| piece)
}
