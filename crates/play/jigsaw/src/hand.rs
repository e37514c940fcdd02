//! Fingers and the mouse: carrying, turning, selecting, panning and pinching.

use haptics::Pulse;
use jigsaw_rules::{Move, Piece, State};
use scene::ease::{self, Seconds};
use scene::{Canvas, Color, Rect, Vec2, vec2};
use stage::{Context, GameInput};
use ui::theme::{self, Tone};
use ui::{Phase, Pointer};

use crate::Play;
use crate::bars::Bars;
use crate::keys::Cursor;
use crate::table::{Table, sort_by_place};

/// In design units: how far a tap may slip, how far beside a piece a finger may land, and how near
/// to the edge a carried piece scrolls the table.
const SLIP: f32 = 18.0;
const FINGER: f32 = 22.0;
const EDGE: f32 = 90.0;
/// Design units a second, at the very edge.
const EDGE_SPEED: f32 = 1300.0;
/// A piece can cross the edge on its way to a tray without scrolling.
const EDGE_DELAY: Seconds = 0.3;
const LIFT_SECONDS: f32 = 0.12;
/// The pointer id of the keyboard's cursor.
pub const KEYBOARD: u64 = Pointer::MIDDLE_BUTTON - 1;

#[derive(Clone, Copy, Default)]
enum Doing {
    #[default]
    Nothing,
    /// `grip` is the point of the tray that was taken hold of.
    Carrying {
        piece: Piece,
        grip: Vec2,
        is_selection: bool,
    },
    Panning {
        speed: Vec2,
        moved_at: Seconds,
    },
    /// The second finger.
    Pinching(Pointer),
    Boxing {
        corner: Vec2,
    },
}

#[derive(Default)]
pub struct Hand {
    doing: Doing,
    id: u64,
    /// In pixels.
    at: Vec2,
    pressed_at: Vec2,
    has_moved: bool,
    /// Since when it has been at the edge, and when it last scrolled.
    at_edge: Option<(Seconds, Seconds)>,
    /// Whether the next drag draws a box.
    pub selects: bool,
    /// The piece that was last taken hold of.
    pub last_piece: Option<Piece>,
    pub cursor: Cursor,
}

impl Hand {
    pub fn input(
        &mut self,
        input: GameInput,
        table: &mut Table,
        play: &mut Play,
        context: &mut Context,
    ) {
        match input {
            GameInput::Pointer(pointer) => self.pointer(pointer, false, table, play, context),
            GameInput::Secondary(pointer) => self.pointer(pointer, true, table, play, context),
            GameInput::Wheel { pixels, at } => table.lens.wheel(pixels, at, context.now),
            GameInput::Hold(_) => {}
            GameInput::Key(key) => self.key(key, table, play, context),
            GameInput::Interrupt => self.let_go(table, play.state(), context),
        }
    }

    pub fn is_carrying(&self) -> bool {
        matches!(self.doing, Doing::Carrying { .. })
    }

    pub fn is_carrying_one(&self) -> bool {
        matches!(self.doing, Doing::Carrying { is_selection: false, .. })
    }

    /// The pixel at which something is being carried.
    pub fn carries_at(&self) -> Option<Vec2> {
        (self.is_carrying() && self.has_moved).then_some(self.at)
    }

    pub fn is_scrolling(&self) -> bool {
        self.at_edge.is_some()
    }

    pub fn pointer(
        &mut self,
        pointer: Pointer,
        is_secondary: bool,
        table: &mut Table,
        play: &mut Play,
        context: &mut Context,
    ) {
        match (pointer.phase, self.doing) {
            (Phase::Down, Doing::Carrying { .. }) if is_secondary => {
                self.turn_carried(table, play, context)
            }
            (_, Doing::Carrying { .. }) if is_secondary => {}
            (Phase::Down, Doing::Nothing) => {
                self.press(pointer, is_secondary, table, play.state(), context)
            }
            // The keyboard's grip, or one whose release was lost, gives way to a new press.
            (Phase::Down, _) if self.id == pointer.id || self.id == KEYBOARD => {
                self.let_go(table, play.state(), context);
                self.press(pointer, is_secondary, table, play.state(), context);
            }
            // Two fingers that land together pinch, even on a piece. One that is being carried stays so.
            (Phase::Down, Doing::Carrying { .. }) if self.has_moved => {}
            (Phase::Down, Doing::Pinching(_)) | (_, Doing::Nothing) => {}
            (Phase::Down, _) => {
                self.let_go(table, play.state(), context);
                (self.doing, self.has_moved) = (Doing::Pinching(pointer), true);
            }
            (_, Doing::Pinching(second)) => self.pinch(pointer, second, table, context.now),
            _ if pointer.id != self.id => {}
            (Phase::Move, _) => self.drag(pointer.at, table, context),
            (Phase::Cancel, _) => self.let_go(table, play.state(), context),
            (Phase::Up, _) => {
                self.drag(pointer.at, table, context);
                self.release(is_secondary, table, play, context);
            }
        }
    }

    fn press(
        &mut self,
        pointer: Pointer,
        is_secondary: bool,
        table: &mut Table,
        state: &State,
        context: &mut Context,
    ) {
        let (grip, now) = (table.lens.to_table(pointer.at), context.now);
        (self.id, self.at, self.pressed_at, self.has_moved) =
            (pointer.id, pointer.at, pointer.at, false);
        self.cursor.is_shown &= pointer.id == KEYBOARD;
        table.lens.pan(Vec2::ZERO);
        let slack = if pointer.id < KEYBOARD {
            FINGER * Bars::of(context.stage).unit / table.lens.scale()
        } else {
            0.0
        };
        let around =
            [Vec2::ZERO, Vec2::NEG_Y, Vec2::NEG_X, Vec2::X, Vec2::Y].map(|way| grip + way * slack);
        self.doing = match around.into_iter().find_map(|at| table.pick(state, at)) {
            _ if pointer.id == Pointer::MIDDLE_BUTTON || table.habits.preview == 2 => {
                Doing::Panning { speed: Vec2::ZERO, moved_at: now }
            }
            _ if is_secondary || self.selects => Doing::Boxing { corner: grip },
            None => Doing::Panning { speed: Vec2::ZERO, moved_at: now },
            Some(piece) => {
                let is_selection = table.is_lifted(state, piece);
                if !is_selection {
                    table.lift(state, vec![piece], context);
                }
                table.height.go(1.0, now, LIFT_SECONDS, ease::out);
                (table.carried, self.last_piece) = (Vec2::ZERO, Some(piece));
                context.stage.effects.sound("pick");
                Doing::Carrying { piece, grip, is_selection }
            }
        };
    }

    fn drag(&mut self, to: Vec2, table: &mut Table, context: &Context) {
        let (step, now) = (to - std::mem::replace(&mut self.at, to), context.now);
        let slip = if self.id < KEYBOARD { SLIP } else { SLIP / 3.0 };
        self.has_moved |= to.distance(self.pressed_at) > slip * Bars::of(context.stage).unit;
        match &mut self.doing {
            Doing::Carrying { grip, .. } => table.carried = table.lens.to_table(to) - *grip,
            Doing::Panning { speed, moved_at } => {
                table.lens.pan(step);
                // The speed is a running mean over about a twentieth of a second.
                let seconds = (now - std::mem::replace(moved_at, now)) as f32;
                *speed = (*speed * (-seconds * 20.0).exp())
                    + step * 20.0 * if seconds < 0.1 { 1.0 } else { 0.0 };
            }
            _ => {}
        }
        self.watch_edge(table, context);
    }

    fn pinch(&mut self, pointer: Pointer, second: Pointer, table: &mut Table, now: Seconds) {
        let (still, moved) = match pointer.id {
            id if id == self.id => (second, self.at),
            id if id == second.id => (Pointer { id: self.id, at: self.at, ..second }, second.at),
            _ => return,
        };
        (self.id, self.at) = (still.id, still.at);
        if pointer.phase != Phase::Move {
            self.doing = Doing::Panning { speed: Vec2::ZERO, moved_at: now };
            return;
        }
        table.lens.pinch(still.at, moved, pointer.at);
        self.doing = Doing::Pinching(pointer);
    }

    fn release(
        &mut self,
        is_secondary: bool,
        table: &mut Table,
        play: &mut Play,
        context: &mut Context,
    ) {
        let at = table.lens.to_table(self.at);
        self.at_edge = None;
        match (std::mem::take(&mut self.doing), self.has_moved) {
            (Doing::Carrying { is_selection, .. }, true) => {
                self.drop(is_selection, table, play, context)
            }
            (Doing::Carrying { piece, .. }, false) => {
                table.put_down(context);
                turn(piece, play, context);
            }
            (Doing::Panning { speed, .. }, true) if self.id < KEYBOARD => {
                table.lens.fling(speed, context.now)
            }
            (Doing::Panning { .. }, false) if table.habits.preview == 2 => table.set_preview(0),
            (Doing::Panning { .. }, false) => _ = table.put_down(context),
            (Doing::Boxing { corner }, true) => {
                let (area, state) = (Rect::around([corner, at]), play.state());
                let pieces =
                    table.shown_groups(state).flat_map(|group| group.pieces.iter().copied());
                let inside = pieces
                    .filter(|&piece| area.contains(table.local(state.center(piece))))
                    .collect();
                table.lift(state, inside, context);
                self.selects = false;
            }
            (Doing::Boxing { .. }, false) => match table.pick(play.state(), at) {
                Some(piece) if is_secondary && play.state().can_turn() => {
                    turn(piece, play, context)
                }
                Some(piece) => toggle(piece, table, play.state(), context),
                None => _ = table.put_down(context),
            },
            _ => {}
        }
    }

    fn drop(
        &mut self,
        is_selection: bool,
        table: &mut Table,
        play: &mut Play,
        context: &mut Context,
    ) {
        if let Some(tray) =
            Bars::of(context.stage).tray_at(self.at).filter(|&tray| tray != table.habits.tray)
        {
            return send(tray, table, play, context);
        }
        let (pieces, by) = (table.lifted().to_vec(), table.carried.round().as_ivec2());
        table.put_down(context);
        if is_selection {
            table.lift(play.state(), pieces.clone(), context);
        }
        _ = play.play(Move::Carry { pieces, by });
        context.stage.effects.sound("drop");
    }

    /// Turns the piece that is held, without letting go of it.
    pub fn turn_carried(&mut self, table: &mut Table, play: &mut Play, context: &mut Context) {
        let Doing::Carrying { piece, .. } = self.doing else { return };
        let (carried, height) = (std::mem::take(&mut table.carried), table.height);
        let lifted = table.put_down(context);
        turn(piece, play, context);
        play.take_events(|_, event, _| table.note(event, context.now));
        table.catch_up(play.state(), context);
        table.lift(play.state(), lifted, context);
        (table.carried, table.height, self.has_moved) = (carried, height, true);
    }

    /// Whatever is carried goes back, and a selection stays selected.
    pub fn let_go(&mut self, table: &mut Table, state: &State, context: &mut Context) {
        self.at_edge = None;
        if let Doing::Carrying { is_selection, .. } = std::mem::take(&mut self.doing) {
            let lifted = table.put_down(context);
            table.lift(state, if is_selection { lifted } else { Vec::new() }, context);
        }
    }

    /// How fast, and which way, the view moves with the hand where it is, from -1 to 1.
    fn edge_push(&self, table: &Table, context: &Context) -> Vec2 {
        let bars = Bars::of(context.stage);
        let inner = table.lens.room.grown(-EDGE * bars.unit);
        let scrolls = matches!(self.doing, Doing::Carrying { .. } | Doing::Boxing { .. })
            && self.has_moved
            && self.id != KEYBOARD;
        let beyond = (self.at - inner.max).max(Vec2::ZERO) + (self.at - inner.min).min(Vec2::ZERO);
        if scrolls && bars.tray_at(self.at).is_none() {
            (beyond / (EDGE * bars.unit)).clamp(Vec2::NEG_ONE, Vec2::ONE)
        } else {
            Vec2::ZERO
        }
    }

    fn watch_edge(&mut self, table: &Table, context: &Context) {
        let is_at_edge = self.edge_push(table, context) != Vec2::ZERO;
        self.at_edge = is_at_edge.then(|| self.at_edge.unwrap_or((context.now, context.now)));
    }

    /// Also keeps what is carried under the hand while the view glides.
    pub fn scroll_at_the_edge(&mut self, table: &mut Table, context: &Context) {
        table.lens.update(Bars::of(context.stage).room, context.now);
        if let Some((since, scrolled_at)) = self.at_edge {
            let seconds = (context.now - scrolled_at.max(since + EDGE_DELAY)).max(0.0) as f32;
            table.lens.pan(
                -self.edge_push(table, context)
                    * EDGE_SPEED
                    * Bars::of(context.stage).unit
                    * seconds,
            );
            self.at_edge = Some((since, context.now));
        }
        if let Doing::Carrying { grip, .. } = self.doing
            && self.id != KEYBOARD
        {
            table.carried = table.lens.to_table(self.at) - grip;
        }
    }

    pub fn draw(&self, table: &Table, canvas: &mut Canvas, unit: f32) {
        if let Doing::Boxing { corner } = self.doing {
            let area = Rect::around([table.lens.to_pixels(corner), self.at]);
            canvas.rounded(area, 0.0, Tone::BLUE.face.faded(0.25));
            let corners = [area.min, area.at(1.0, 0.0), area.max, area.at(0.0, 1.0), area.min];
            for side in corners.windows(2) {
                canvas.rounded(
                    Rect::around([side[0], side[1]]).grown(3.0 * unit),
                    3.0 * unit,
                    Color::WHITE,
                );
            }
        }
        if self.cursor.is_shown {
            for (color, grown) in [(theme::INK, 4.0), (theme::FOCUS, 0.0)] {
                for size in [vec2(64.0, 10.0), vec2(10.0, 64.0)] {
                    let arm = Rect::centered(table.lens.to_pixels(self.cursor.at), size * unit);
                    canvas.rounded(arm.grown(grown * unit), 9.0 * unit, color);
                }
            }
        }
    }
}

pub fn turn(piece: Piece, play: &mut Play, context: &mut Context) {
    if play.play(Move::Turn(piece)).is_ok() {
        context.stage.effects.sound("tick");
    }
}

/// Adds a piece's group to the selection, or takes it out.
pub fn toggle(piece: Piece, table: &mut Table, state: &State, context: &mut Context) {
    let others = table.lifted().iter().copied().filter(|&other| other != state.leader(piece));
    let selection = others.chain((!table.is_lifted(state, piece)).then_some(piece)).collect();
    table.lift(state, selection, context);
}

/// Sends whatever is lifted to another tray.
pub fn send(tray: usize, table: &mut Table, play: &mut Play, context: &mut Context) {
    table.leaving = (context.now, Bars::of(context.stage).tab_center(tray));
    let mut pieces = table.put_down(context);
    sort_by_place(&mut pieces, play.state());
    _ = play.play(table.spread(pieces, tray));
    context.stage.effects.sound("leave");
    context.stage.effects.pulse(Pulse::Light);
}
