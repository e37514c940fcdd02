//! Any jigsaw is solved by taking each group to its place on the board.

use glam::IVec2;
use puzzle::{Diagnosis, Difficulty, Facts, Search, Verdict};

use crate::{Move, Piece, Pose, State};

pub struct Assembler {
    state: State,
    next: Piece,
    line: Vec<Move>,
}

impl Assembler {
    pub fn new(state: &State) -> Self {
        Self { state: state.clone(), next: 0, line: Vec::new() }
    }
}

impl Search<Move> for Assembler {
    fn run(&mut self, nodes: u64) -> Option<Verdict<Move>> {
        for _ in 0..nodes {
            if self.state.joins_left() == 0 {
                return Some(Verdict::Solved(self.line.clone()));
            }
            let (piece, Pose { at, turn }) = (self.next, self.state.group(self.next).pose);
            let play = if self.state.tray(piece) != 0 {
                Move::Spread { pieces: vec![piece], tray: 0, landscape: false }
            } else if turn != 0 {
                Move::Turn(piece)
            } else if at != IVec2::ZERO {
                Move::Carry { pieces: vec![piece], by: -at }
            } else if piece > 0 && self.state.leader(piece) != self.state.leader(0) {
                // It was in its place before its neighbour came, and needs only a nudge.
                Move::Carry { pieces: vec![piece], by: IVec2::X }
            } else {
                self.next += 1;
                continue;
            };
            self.state.play(&play, &mut ()).expect("the move changes something");
            self.line.push(play);
        }
        None
    }

    fn nodes(&self) -> u64 {
        self.line.len() as u64
    }
}

pub fn diagnose(state: &State) -> Diagnosis<Move> {
    let mut assembler = Assembler::new(state);
    Diagnosis {
        verdict: assembler.run(u64::MAX).unwrap_or(Verdict::Unknown),
        losing: None,
        states: assembler.nodes(),
        random_wins: None,
        exact: true,
        difficulty: Difficulty::new(0, assembler.line.len()),
        facts: Facts::new(),
    }
}
