//! What the buttons do.

use jigsaw_rules::{Layout, Piece, State};
use puzzle::Outcome;
use scene::Rect;
use stage::{Context, Control, Wish};

use crate::pieces::LARGE;
use crate::table;
use crate::{JigsawView, Play, cards, hand};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Table,
    Tray1,
    Tray2,
    Tray3,
    Hint,
    Preview,
    Select,
    Fit,
    Tools,
    BorderOnly,
    Ghost,
    Dark,
    Gather,
    SortByColor,
    Recut,
    Fewer,
    More,
    NextStyle,
    Rotation,
    Begin,
}

use Command::*;

/// In their order above, so each tray's is at the tray's number.
pub const COMMANDS: [Command; 20] = [
    Table,
    Tray1,
    Tray2,
    Tray3,
    Hint,
    Preview,
    Select,
    Fit,
    Tools,
    BorderOnly,
    Ghost,
    Dark,
    Gather,
    SortByColor,
    Recut,
    Fewer,
    More,
    NextStyle,
    Rotation,
    Begin,
];

impl Command {
    pub fn control(self) -> Control {
        Control::Own(self as u16)
    }

    pub fn numbered(number: u16) -> Option<Self> {
        COMMANDS.get(usize::from(number)).copied()
    }
}

impl JigsawView {
    pub(crate) fn obey(
        &mut self,
        command: Command,
        play: &mut Play,
        context: &mut Context,
    ) -> Option<Wish<Layout>> {
        match command {
            Recut => return Some(Wish::Card(cards::RECUT)),
            Begin => {
                return Some(Wish::Open(self.recut.applied(&play.level().layout, context.now)));
            }
            Fewer | More | NextStyle | Rotation => self.recut.change(command),
            _ => {}
        }
        let table = self.table.as_mut().filter(|_| play.outcome() == Outcome::Playing)?;
        table.catch_up(play.state(), context);
        let sends = matches!(command, Table | Tray1 | Tray2 | Tray3)
            && !table.lifted().is_empty()
            && command as usize != table.habits.tray;
        if sends {
            hand::send(command as usize, table, play, context);
        }
        if !(matches!(command, Ghost | Fit) || command == Preview && table.habits.preview == 0) {
            self.hand.let_go(table, play.state(), context);
        }
        let state = play.state();
        match command {
            Table | Tray1 | Tray2 | Tray3 if !sends => {
                table.rearrange(state, context, |habits| habits.tray = command as usize)
            }
            BorderOnly => table.rearrange(state, context, |habits| habits.border_only ^= true),
            Ghost => table.habits.ghost ^= true,
            Dark => table.habits.dark ^= true,
            Preview => table.set_preview((table.habits.preview + 1) % 3),
            Select => self.hand.selects ^= true,
            Fit => table.fit(state, context.now),
            Tools => return Some(Wish::Card(cards::TOOLS)),
            Hint => hint(self.hand.last_piece, table, play, context),
            Gather | SortByColor => {
                tidy(command == SortByColor, table, play, context);
                return Some(Wish::Close);
            }
            _ => {}
        }
        None
    }
}

/// Lays out the selection, or else the tray's loose pieces: by colour, or with its small groups as they lie.
fn tidy(by_color: bool, table: &mut table::Table, play: &mut Play, context: &mut Context) {
    let (mut pieces, state) = (table.put_down(context), play.state());
    if pieces.is_empty() {
        let loose = table
            .shown_groups(state)
            .filter(|group| group.pieces.len() < if by_color { 2 } else { LARGE });
        let is_placed = |piece: Piece| state.group(piece).pose == Default::default();
        pieces.extend(loose.map(|group| group.pieces[0]).filter(|&piece| !is_placed(piece)));
    }
    match by_color {
        true => pieces.sort_by_cached_key(|&piece| table.skin.swatch.rank(&table.skin.cut, piece)),
        false => table::sort_by_place(&mut pieces, state),
    }
    if play.play(table.spread(pieces, table.habits.tray)).is_ok() {
        context.stage.effects.sound("shuffle");
        table.fit(play.state(), context.now);
    }
}

/// Two pieces that fit: if it can, one of the group last handled or else of the largest, and both in sight.
fn fitting_pair(last: Option<Piece>, table: &table::Table, state: &State) -> Option<[Piece; 2]> {
    let geometry = state.geometry();
    let pairs = (0..geometry.pieces()).flat_map(|piece| {
        geometry.neighbours(piece).into_iter().flatten().map(move |other| [piece, other])
    });
    pairs.filter(|&[a, b]| state.leader(a) != state.leader(b)).min_by_key(|&[a, b]| {
        let hidden = [a, b].into_iter().filter(|&piece| !table.shows(state, piece)).count();
        let is_last = last.is_some_and(|last| state.leader(last) == state.leader(a));
        (hidden, !is_last, std::cmp::Reverse(state.group(a).pieces.len()))
    })
}

fn hint(last: Option<Piece>, table: &mut table::Table, play: &mut Play, context: &mut Context) {
    table.set_preview(table.habits.preview.min(1));
    let Some(pair) = fitting_pair(last, table, play.state()) else { return };
    let tray = table.habits.tray;
    let elsewhere: Vec<_> =
        pair.into_iter().filter(|&piece| play.state().tray(piece) != tray).collect();
    _ = play.play(table.spread(elsewhere, tray));
    let state = play.state();
    if !pair.iter().all(|&piece| table.shows(state, piece)) {
        table.rearrange(state, context, |habits| habits.border_only = false);
    }
    let both = Rect::around(pair.map(|piece| table.local(state.center(piece))))
        .grown(1.5 * table.skin.side());
    let room = table.lens.room;
    if !Rect::around([room.min, room.max].map(|corner| table.lens.to_table(corner)))
        .grown(table.skin.side())
        .encloses(both)
    {
        let Rect { min, max } = table.lens.contents;
        table.lens.contents = Rect::around([min, max, both.center()]);
        table.lens.glide_to(
            Rect::centered(both.center(), both.size().max(table.lens.target().size())),
            context.now,
        );
    }
    table.hint = Some((pair, context.now));
    context.stage.effects.sound("hint");
}
