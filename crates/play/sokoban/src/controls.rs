//! Keys, swipes, taps and pinches.

use scene::ease::{self, LONG_AGO, Seconds};
use scene::{Rect, Vec2};
use sokoban_rules::{Board, Cell, Pushes, Way, walk};
use stage::{Context, GameInput, Lens};
use ui::{Direction, Key, Phase, Pointer};

use crate::{FEEL, Play, SokobanView, vector};

const ZOOM_STEP: f32 = 1.5;

#[derive(Clone, Copy)]
struct Finger {
    id: u64,
    at: Vec2,
    /// Where the present swipe is measured from.
    anchor: Vec2,
    swiped: Option<Way>,
    is_tap: bool,
}

#[derive(Default)]
pub struct Controls {
    /// The way that is being held, and when it next steps.
    held: Option<(Way, Seconds)>,
    fingers: [Option<Finger>; 2],
    /// Where the mouse is, while its right or middle button pans.
    panning: Option<Vec2>,
    bump: Option<(Way, Seconds)>,
}

fn way_of(key: Key) -> Option<Way> {
    Some(match key {
        Key::Arrow(Direction::Up) | Key::Character('w') => Way::Up,
        Key::Arrow(Direction::Left) | Key::Character('a') => Way::Left,
        Key::Arrow(Direction::Down) | Key::Character('s') => Way::Down,
        Key::Arrow(Direction::Right) | Key::Character('d') => Way::Right,
        _ => return None,
    })
}

fn nearest_way(offset: Vec2) -> Way {
    let along = |way: &Way| vector(*way).dot(offset);
    Way::ALL.into_iter().max_by(|a, b| along(a).total_cmp(&along(b))).expect("there are four")
}

/// Returns whether the step could be made.
fn step(way: Way, play: &mut Play) -> bool {
    play.state().board().try_step(way).and_then(|step| play.play(step.into())).is_ok()
}

impl Controls {
    /// Steps for as long as a way has been held, whatever the frame rate.
    pub fn repeat(&mut self, play: &mut Play, now: Seconds) {
        while let Some((way, due)) = self.held.filter(|&(_, due)| due <= now) {
            self.held = step(way, play).then_some((way, due + f64::from(FEEL.glide_seconds)));
        }
    }

    pub fn bump(&self) -> (Way, Seconds) {
        self.bump.unwrap_or((Way::Down, LONG_AGO))
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.held.is_some() || ease::progress(now, self.bump().1, FEEL.bump_seconds) < 1.0
    }

    /// Goes in close to the player, if the whole map would be too small to read.
    pub fn aim(&self, lens: &mut Lens, player: Vec2, unit: f32) {
        lens.jump_to(lens.contents);
        if lens.scale() < FEEL.smallest_cell * unit {
            let size = (lens.room.size().max(Vec2::ONE) / (FEEL.scrolling_cell * unit))
                .min(lens.contents.size());
            let inner = Rect::centered(lens.contents.center(), lens.contents.size() - size);
            lens.jump_to(Rect::centered(player.max(inner.min).min(inner.max), size));
        }
    }

    /// Keeps the player away from the edges of a view that does not hold the whole map.
    pub fn follow(&self, lens: &mut Lens, player: Vec2) {
        let (room, pixel) = (lens.room, lens.to_pixels(player));
        let inner = Rect::centered(room.center(), room.size() * 0.45);
        let map = Rect::around(
            [lens.contents.min, lens.contents.max].map(|corner| lens.to_pixels(corner)),
        );
        let wanted = pixel.max(inner.min).min(inner.max) - pixel;
        let shift = wanted
            .min((room.min - map.min).max(Vec2::ZERO))
            .max((room.max - map.max).min(Vec2::ZERO));
        if shift.length() > 0.01 {
            lens.pan(shift);
        }
    }
}

impl SokobanView {
    pub(crate) fn obey(&mut self, input: GameInput, play: &mut Play, context: &mut Context) {
        let now = context.now;
        match input {
            GameInput::Key(Key::Confirm) => _ = self.dialogue.advance(now),
            GameInput::Key(Key::Character(sign @ ('+' | '=' | '-'))) => {
                let player = self
                    .lens
                    .to_pixels(crate::middle(play.state().board(), play.state().board().player()));
                self.lens.glide_zoom(
                    if sign == '-' { ZOOM_STEP.recip() } else { ZOOM_STEP },
                    player,
                    now,
                );
            }
            GameInput::Key(key) => {
                way_of(key).into_iter().for_each(|way| _ = self.try_step(way, play, context))
            }
            GameInput::Hold(key) => {
                self.controls.held =
                    key.and_then(way_of).map(|way| (way, now + f64::from(FEEL.repeat_seconds)))
            }
            GameInput::Wheel { pixels, at } => self.lens.wheel(pixels, at, now),
            GameInput::Secondary(Pointer { phase, at, .. }) => {
                self.controls
                    .panning
                    .into_iter()
                    .filter(|_| phase == Phase::Move)
                    .for_each(|from| self.lens.pan(at - from));
                self.controls.panning = matches!(phase, Phase::Down | Phase::Move).then_some(at);
            }
            GameInput::Pointer(pointer) => self.touch(pointer, play, context),
            GameInput::Interrupt => {
                self.controls = Controls { bump: self.controls.bump, ..Controls::default() }
            }
        }
    }

    fn try_step(&mut self, way: Way, play: &mut Play, context: &mut Context) -> bool {
        let has_stepped = step(way, play);
        if !has_stepped && play.outcome() == puzzle::Outcome::Playing {
            self.controls.bump = Some((way, context.now));
            context.stage.effects.sound("bump");
        }
        has_stepped
    }

    fn touch(
        &mut self,
        Pointer { id, phase, at }: Pointer,
        play: &mut Play,
        context: &mut Context,
    ) {
        let fingers = &mut self.controls.fingers;
        let known = fingers.iter().position(|finger| finger.is_some_and(|finger| finger.id == id));
        if phase == Phase::Down {
            if let Some(free) = known.or(fingers.iter().position(Option::is_none)) {
                fingers[free] = Some(Finger { id, at, anchor: at, swiped: None, is_tap: true });
            }
            if let [Some(first), Some(second)] = fingers {
                (first.is_tap, second.is_tap, self.controls.held) = (false, false, None);
            }
            return;
        }
        let Some((index, mut finger)) = known.and_then(|index| Some((index, fingers[index]?)))
        else {
            return;
        };
        let (from, other) = (std::mem::replace(&mut finger.at, at), fingers[1 - index]);
        let (offset, threshold) = (at - finger.anchor, FEEL.swipe * context.stage.screen.unit());
        match other {
            _ if phase == Phase::Cancel => {}
            Some(other) => self.lens.pinch(other.at, from, at),
            // A finger that is left over from a pinch does nothing.
            None if !finger.is_tap && finger.swiped.is_none() => {}
            None if offset.abs().max_element() >= threshold => {
                let way = nearest_way(offset);
                (finger.anchor, finger.is_tap) = (at, false);
                if finger.swiped.replace(way) != Some(way) {
                    let due = context.now + f64::from(FEEL.swipe_repeat_seconds);
                    self.controls.held = self.try_step(way, play, context).then_some((way, due));
                }
            }
            None if phase == Phase::Up && finger.is_tap => self.tap(at, play, context),
            None => {}
        }
        self.controls.fingers[index] = Some(finger).filter(|_| phase == Phase::Move);
        self.controls.held.take_if(|_| phase != Phase::Move);
    }

    fn tap(&mut self, pixel: Vec2, play: &mut Play, context: &mut Context) {
        if self.dialogue.advance(context.now) {
            return;
        }
        let (board, chosen) = (play.state().board(), self.marks.chosen.take());
        let Some(cell) =
            cell_at(board, self.lens.to_table(pixel)).filter(|&cell| cell != board.player())
        else {
            return;
        };
        let ways = match chosen.as_ref().and_then(|pushes| pushes.to(cell)) {
            None if chosen.is_some_and(|pushes| pushes.start() == cell) => return,
            None if board.cargo(cell).is_some() => {
                self.marks.chosen =
                    Some(Pushes::of(board, cell)).filter(|pushes| pushes.places().next().is_some());
                let effects = &mut context.stage.effects;
                return if self.marks.chosen.is_some() {
                    effects.sound("pick")
                } else {
                    effects.refuse()
                };
            }
            ways => ways.or_else(|| walk(board, cell)),
        };
        match ways {
            Some(ways) => _ = ways.into_iter().all(|way| step(way, play)),
            None => {
                let toward = crate::middle(board, cell) - crate::middle(board, board.player());
                self.controls.bump = Some((nearest_way(toward), context.now));
                context.stage.effects.refuse();
            }
        }
    }
}

fn cell_at(board: &Board, at: Vec2) -> Option<Cell> {
    let [x, y] = at.as_usizevec2().into();
    (at.min_element() >= 0.0 && x < board.width() && y < board.height())
        .then(|| y * board.width() + x)
}
