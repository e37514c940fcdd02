//! A level in play: the pieces, the clock, the boosters' uses and what can be undone.

mod powers;

use std::sync::Arc;

use puzzle::{Countdown, Events, Outcome, Refusal, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use crate::bits::Wide;
use crate::board::{Board, Position, Slide};
use crate::{BOOSTERS, BoosterId, Cell, Drag, Layout, Move, Parts};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    pub freeze_seconds: u16,
}

impl Default for Figures {
    fn default() -> Self {
        Self { freeze_seconds: 10 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Dragged {
        piece: usize,
        to: Cell,
    },
    /// It has left the board, from where its top left corner was.
    Completed {
        block: usize,
        anchor: Cell,
    },
    Boosted(BoosterId),
    Undone,
}

/// Something that can be undone.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Deed {
    /// `back` reverses the drag. If it completed a picture, this is where that was.
    Drag {
        back: Slide,
        completed_at: Option<Cell>,
    },
    /// The slides that reverse it, in the order of the slides that they reverse.
    Reseating(Vec<Slide>),
    Expansion {
        former_size: Cell,
    },
}

/// Where one piece can be dragged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach(Wide);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) board: Board<Wide>,
    pub(crate) position: Position<Wide>,
    figures: Figures,
    tick: u64,
    /// It goes one tick below zero when time is up, so that a win on the last instant counts.
    ticks_left: i64,
    frozen_ticks: u64,
    uses: Vec<u32>,
    expansions: usize,
    deeds: Vec<Deed>,
}

impl State {
    pub(crate) fn new(layout: &Layout, figures: Figures) -> Self {
        let (parts, heads) = Parts::of(layout);
        let board = Board::new(Arc::new(parts), layout.size());
        Self {
            position: board.position(heads.into_iter().map(Some)),
            board,
            figures,
            tick: 0,
            ticks_left: layout.time_limit * TICKS_PER_SECOND as i64,
            frozen_ticks: 0,
            uses: BOOSTERS.iter().map(|booster| booster.uses(layout).1 as u32).collect(),
            expansions: 0,
            deeds: Vec::new(),
        }
    }

    pub fn parts(&self) -> &Parts {
        &self.board.parts
    }

    /// Columns and rows.
    pub fn size(&self) -> Cell {
        self.board.size
    }

    /// Each piece's head, or `None` once its picture is complete.
    pub fn heads(&self) -> &[Option<Cell>] {
        &self.position.heads
    }

    pub fn piece_with_head(&self, head: Cell) -> Option<usize> {
        self.heads().iter().position(|&own| own == Some(head))
    }

    pub fn reach(&self, piece: usize) -> Reach {
        Reach(self.board.reach(&self.position, piece))
    }

    pub fn reaches(&self, reach: &Reach, head: Cell) -> bool {
        self.board.holds(&reach.0, head)
    }

    pub fn uses(&self, booster: BoosterId) -> u32 {
        self.uses[booster.0]
    }

    /// Why a booster cannot be used just now.
    pub fn refusal(&self, booster: BoosterId) -> Option<Refusal> {
        let spent = (self.uses(booster) == 0).then_some(Refusal("the booster has no use left"));
        spent.or_else(|| BOOSTERS[booster.0].refusal(self))
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn countdown(&self) -> Countdown {
        let frozen_ticks = if self.outcome() == Outcome::Playing { self.frozen_ticks } else { 0 };
        Countdown { ticks_left: self.ticks_left.max(0) as u64, frozen_ticks }
    }

    pub fn outcome(&self) -> Outcome {
        match self.heads().iter().all(Option::is_none) {
            true => Outcome::Won,
            false if self.ticks_left < 0 => Outcome::Lost,
            false => Outcome::Playing,
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.deeds.is_empty() && self.outcome() == Outcome::Playing
    }

    pub(crate) fn advance(&mut self, tick: u64) {
        let passed = tick.saturating_sub(self.tick);
        self.tick += passed;
        if self.outcome() == Outcome::Playing {
            let frozen = passed.min(self.frozen_ticks);
            self.frozen_ticks -= frozen;
            self.ticks_left = self.ticks_left.saturating_sub_unsigned(passed - frozen).max(-1);
        }
    }

    pub(crate) fn play(
        &mut self,
        play: &Move,
        events: &mut impl Events<Event>,
    ) -> Result<(), Refusal> {
        match play {
            Move::Drag(drag) => self.drag(*drag, events)?,
            Move::Boost(booster, drags) => {
                self.refusal(*booster).map_or(Ok(()), Err)?;
                BOOSTERS[booster.0].apply(self, drags)?;
                self.uses[booster.0] -= 1;
                events.record(self.tick, Event::Boosted(*booster));
            }
            Move::Undo => {
                self.undo()?;
                events.record(self.tick, Event::Undone);
            }
        }
        Ok(())
    }

    /// A drag as a slide, if it is legal in `position`.
    fn slide_of(&self, position: &Position<Wide>, drag: Drag) -> Result<Slide, Refusal> {
        let piece = position.heads.iter().position(|&head| head == Some(drag.from));
        let slide =
            Slide { piece: piece.ok_or(Refusal("no piece has its head there"))?, to: drag.to };
        match self.board.can_slide(position, slide) {
            _ if drag.from == drag.to => Err(Refusal("it moves nothing")),
            true => Ok(slide),
            false => Err(Refusal("the piece cannot get there")),
        }
    }

    fn drag(&mut self, drag: Drag, events: &mut impl Events<Event>) -> Result<(), Refusal> {
        let slide = self.slide_of(&self.position, drag)?;
        let moved = self.parts().pieces[slide.piece];
        let completed_at =
            self.board.slide(&mut self.position, slide).then_some(drag.to - moved.home);
        self.deeds.push(Deed::Drag { back: Slide { to: drag.from, ..slide }, completed_at });
        events.record(self.tick, Event::Dragged { piece: slide.piece, to: drag.to });
        if let Some(anchor) = completed_at {
            events.record(self.tick, Event::Completed { block: moved.block, anchor });
        }
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        let Self { board, position, .. } = self;
        match self.deeds.pop().ok_or(Refusal("there is nothing to undo"))? {
            Deed::Drag { back, completed_at } => {
                if let Some(anchor) = completed_at {
                    for piece in
                        board.parts.blocks[board.parts.pieces[back.piece].block].pieces.clone()
                    {
                        board.put(position, piece, Some(anchor + board.parts.pieces[piece].home));
                    }
                }
                board.put(position, back.piece, Some(back.to));
            }
            Deed::Reseating(back) => {
                back.iter().rev().for_each(|back| board.put(position, back.piece, Some(back.to)))
            }
            Deed::Expansion { former_size } => {
                self.expansions -= 1;
                self.resize(former_size);
            }
        }
        Ok(())
    }

    fn resize(&mut self, size: Cell) {
        self.board = Board::new(self.board.parts.clone(), size);
        self.position = self.board.position(self.position.heads.clone());
    }

    /// A win from here that needs no search: drag everything back, and then play the level's
    /// `solution`. Slides of pieces that have left the board are still in it.
    pub(crate) fn way_back_and(&self, solution: &[Move]) -> Option<Vec<Slide>> {
        let (mut slides, mut start) = (Vec::new(), self.clone());
        while let Some(deed) = start.deeds.last() {
            match deed {
                Deed::Drag { back, .. } => slides.push(*back),
                Deed::Reseating(back) => slides.extend(back.iter().rev()),
                Deed::Expansion { .. } => {}
            }
            start.undo().ok()?;
        }
        for play in solution {
            let Move::Drag(drag) = play else { return None };
            let slide = start.slide_of(&start.position, *drag).ok()?;
            start.board.slide(&mut start.position, slide);
            slides.push(slide);
        }
        (start.outcome() == Outcome::Won).then_some(slides)
    }
}
