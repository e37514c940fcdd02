//! The board with its history: undo, redo, and restarts that can be undone.

use puzzle::{Events, Refusal};
use serde::{Deserialize, Serialize};

use crate::{Board, Move, Step};

/// The rules have nothing to tune.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Stepped(Step),
    Undone(Step),
    /// A restart was made or undone.
    Jumped,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) tick: u64,
    board: Board,
    /// Since the level last began.
    steps: Vec<Step>,
    pushes: usize,
    /// The steps of each attempt that a restart ended.
    attempts: Vec<Vec<Step>>,
    /// What has been undone, the latest last.
    undone: Vec<Move>,
}

impl State {
    pub fn new(board: Board) -> Self {
        Self {
            tick: 0,
            board,
            steps: Vec::new(),
            pushes: 0,
            attempts: Vec::new(),
            undone: Vec::new(),
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn moves(&self) -> usize {
        self.steps.len()
    }

    pub fn pushes(&self) -> usize {
        self.pushes
    }

    /// The moves that lead here from the start.
    pub fn line(&self) -> Vec<Move> {
        self.steps.iter().map(|&step| step.into()).collect()
    }

    pub fn can_undo(&self) -> bool {
        self.steps.len() + self.attempts.len() > 0 && self.board.outcome() != puzzle::Outcome::Won
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn play(&mut self, play: Move, events: &mut impl Events<Event>) -> Result<(), Refusal> {
        let event = match play {
            Move::Undo => self.undo()?,
            Move::Redo => {
                let again = self.undone.pop().ok_or(Refusal("there is nothing to redo"))?;
                self.make(again)?
            }
            _ => self.make(play).inspect(|_| self.undone.clear())?,
        };
        events.record(self.tick, event);
        Ok(())
    }

    fn make(&mut self, play: Move) -> Result<Event, Refusal> {
        if let Move::Step { way, .. } = play {
            let step = self.board.try_step(way)?;
            self.push(step);
            return Ok(Event::Stepped(step));
        }
        if self.steps.is_empty() {
            return Err(Refusal("the level is at its start"));
        }
        self.attempts.push(self.steps.clone());
        while self.pop().is_some() {}
        Ok(Event::Jumped)
    }

    fn undo(&mut self) -> Result<Event, Refusal> {
        if let Some(step) = self.pop() {
            self.undone.push(step.into());
            return Ok(Event::Undone(step));
        }
        let attempt = self.attempts.pop().ok_or(Refusal("there is nothing to undo"))?;
        attempt.into_iter().for_each(|step| self.push(step));
        self.undone.push(Move::Restart);
        Ok(Event::Jumped)
    }

    /// Undoes steps up to and including the last that changed the board, and counts them.
    pub(crate) fn step_back(&mut self) -> usize {
        let before = self.steps.len();
        while self.pop().is_some_and(|step| !step.changes_the_board()) {}
        before - self.steps.len()
    }

    fn push(&mut self, step: Step) {
        self.board.apply(step);
        self.steps.push(step);
        self.pushes += usize::from(step.pushed.is_some());
    }

    fn pop(&mut self) -> Option<Step> {
        let step = self.steps.pop()?;
        self.board.revert(step);
        self.pushes -= usize::from(step.pushed.is_some());
        Some(step)
    }
}

impl From<Step> for Move {
    fn from(step: Step) -> Self {
        Self::Step { way: step.way, pushes: step.pushed.is_some() }
    }
}
