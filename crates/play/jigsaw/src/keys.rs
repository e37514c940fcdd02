//! The keyboard: a cursor that stands in for the mouse, and a letter for each command.

use jigsaw_rules::State;
use scene::ease::Seconds;
use scene::{Rect, Vec2};
use stage::Context;
use ui::{Key, Phase, Pointer};

use crate::Play;
use crate::commands::Command;
use crate::hand::{self, Hand, KEYBOARD};
use crate::table::Table;

/// One step, as a share of a piece's side. It is short enough that every place is within a snap.
const STEP: f32 = 0.3;
/// Steps that follow this closely, as those of a held key do, grow longer.
const REPEAT_SECONDS: Seconds = 0.12;
const ZOOM_STEP: f32 = 1.5;

#[derive(Default)]
pub struct Cursor {
    pub is_shown: bool,
    /// On the tray.
    pub at: Vec2,
    /// How many steps have come in a row, and when the last did.
    run: (u32, Seconds),
}

pub fn shortcut(key: Key) -> Option<Command> {
    let Key::Character(letter) = key else { return None };
    Some(match letter {
        'h' => Command::Hint,
        'v' => Command::Preview,
        'f' => Command::Fit,
        'm' => Command::Tools,
        'b' => Command::BorderOnly,
        'g' => Command::Ghost,
        '0' => Command::Table,
        '1' => Command::Tray1,
        '2' => Command::Tray2,
        '3' => Command::Tray3,
        _ => return None,
    })
}

impl Hand {
    pub fn key(&mut self, key: Key, table: &mut Table, play: &mut Play, context: &mut Context) {
        let room = table.lens.room;
        if let Key::Character(sign @ ('+' | '=' | '-')) = key {
            let about = if self.cursor.is_shown {
                table.lens.to_pixels(self.cursor.at)
            } else {
                room.center()
            };
            return table.lens.glide_zoom(
                if sign == '-' { ZOOM_STEP.recip() } else { ZOOM_STEP },
                about,
                context.now,
            );
        }
        match key {
            Key::Character('t') if self.is_carrying() => {
                return self.turn_carried(table, play, context);
            }
            Key::Character(letter) if !self.cursor.is_shown || !"ts".contains(letter) => return,
            _ => {}
        }
        if !self.cursor.is_shown
            || !room.contains(table.lens.to_pixels(self.cursor.at)) && !self.is_carrying()
        {
            self.let_go(table, play.state(), context);
            (self.cursor.is_shown, self.cursor.at) = (true, table.lens.to_table(room.center()));
        }
        let under = table.pick(play.state(), self.cursor.at).filter(|_| !self.is_carrying());
        let phase = match (key, under) {
            (Key::Confirm, _) if self.is_carrying() => Phase::Up,
            (Key::Confirm, Some(_)) => Phase::Down,
            (Key::Character('t'), Some(piece)) => return hand::turn(piece, play, context),
            (Key::Character('s'), Some(piece)) => {
                return hand::toggle(piece, table, play.state(), context);
            }
            (Key::Arrow(direction), _) => {
                let (steps, last) = self.cursor.run;
                self.cursor.run = (
                    if context.now - last < REPEAT_SECONDS && context.now > last {
                        steps + 1
                    } else {
                        0
                    },
                    context.now,
                );
                let longest =
                    (0.05 * room.size().min_element() / table.lens.scale() / table.skin.side())
                        .max(STEP);
                let step = (STEP * (1 + self.cursor.run.0 / 3) as f32).min(longest);
                self.cursor.at += direction.vector() * step * table.skin.side();
                Phase::Move
            }
            (Key::Next | Key::Previous, _) => {
                self.cursor.at = next_group(self.cursor.at, key == Key::Next, table, play.state());
                Phase::Move
            }
            _ => return,
        };
        let inner = Rect::centered(room.center(), room.size() * 0.85);
        let pixel = table.lens.to_pixels(self.cursor.at);
        if !inner.contains(pixel) {
            table.lens.pan(pixel.clamp(inner.min, inner.max.max(inner.min)) - pixel);
        }
        let at = table.lens.to_pixels(self.cursor.at);
        self.pointer(Pointer { id: KEYBOARD, phase, at }, false, table, play, context);
    }
}

/// The group that follows or precedes `from`, in reading order.
fn next_group(from: Vec2, forward: bool, table: &Table, state: &State) -> Vec2 {
    let row_height = state.geometry().slot.y as f32;
    let order = |at: &Vec2| {
        [(at.y / row_height).floor(), at.x.round(), at.y.round()]
            .map(|figure| figure as i64 * if forward { 1 } else { -1 })
    };
    let resting = table
        .shown_groups(state)
        .map(|group| group.pieces[0])
        .filter(|&piece| !table.is_lifted(state, piece));
    let centers = resting.map(|piece| table.local(state.center(piece)));
    centers.min_by_key(|at| (order(at) <= order(&from), order(at))).unwrap_or(from)
}
