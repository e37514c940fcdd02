//! The solver: a few casual games, and then a complete search.
//!
//! The search keeps a queue for each number of characters left, and takes the roomiest position from
//! each in turn, so that an early mistake never holds it up. A character that is in nobody's way is
//! sent only to complete a match: sending it sooner would only take up a slot.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use puzzle::{Explore, Outcome, Positions, Search, SearchOptions, Verdict};
use smallvec::SmallVec;

use crate::player::{Player, Style};
use crate::{COLORS, Jam, Spot, State};

const CASUAL_GAMES: usize = 4;
/// A slot that is taken counts as badly as this many characters that are still hidden.
const SLOT_WEIGHT: usize = 2;

type Taps = SmallVec<[Spot; 4]>;

struct Node {
    parent: usize,
    taps: Taps,
    /// Until it has been expanded.
    state: Option<Box<State>>,
}

pub struct Solver {
    root: State,
    casual: Player,
    games_left: usize,
    memory_bytes: usize,
    seen: Positions,
    /// Numbered like `seen`.
    tree: Vec<Node>,
    /// By the characters sent: each node with its badness.
    queues: Vec<BinaryHeap<Reverse<(usize, usize)>>>,
    turn: usize,
    waiting: usize,
    key: Vec<u8>,
    nodes: u64,
}

impl Solver {
    pub fn new(root: &State, options: SearchOptions) -> Self {
        let mut solver = Self {
            root: root.clone(),
            casual: Player::new(Style::Casual, 0),
            games_left: CASUAL_GAMES,
            memory_bytes: options.memory_bytes,
            seen: Positions::default(),
            tree: Vec::new(),
            queues: Vec::new(),
            turn: 0,
            waiting: 0,
            key: Vec::new(),
            nodes: 0,
        };
        if root.leaving_order(|count| count - 1).is_some() {
            solver.add(0, Taps::new(), root.clone());
        }
        solver
    }

    #[cfg(test)]
    pub fn without_casual_games(self) -> Self {
        Self { games_left: 0, ..self }
    }

    fn add(&mut self, parent: usize, taps: Taps, state: State) {
        self.key.clear();
        state.write_key(&mut self.key, |is_in_the_way| is_in_the_way);
        let number = self.tree.len();
        if state.outcome() == Outcome::Lost || self.seen.add(&self.key) as usize != number {
            return;
        }
        let sent = self.root.standing() - state.standing();
        self.queues.resize_with(self.queues.len().max(sent + 1), BinaryHeap::new);
        self.queues[sent].push(Reverse((SLOT_WEIGHT * state.bar().len() + state.hidden(), number)));
        self.tree.push(Node { parent, taps, state: Some(Box::new(state)) });
        self.waiting += 1;
    }

    fn take_next(&mut self) -> Option<usize> {
        self.waiting = self.waiting.checked_sub(1)?;
        loop {
            self.turn = (self.turn + 1) % self.queues.len();
            if let Some(Reverse((_, number))) = self.queues[self.turn].pop() {
                return Some(number);
            }
        }
    }

    fn expand(&mut self, number: usize, state: &State) {
        let mut spare: [Taps; COLORS] = Default::default();
        for (spot, color) in state.ready() {
            let taps = &mut spare[color.index()];
            if state.is_in_the_way(spot) {
                self.follow(number, state, Taps::from_slice(&[spot]));
            } else if taps.len() < state.needs(color) && state.has_room_for(color) {
                taps.push(spot);
                if taps.len() == state.needs(color) {
                    self.follow(number, state, taps.clone());
                }
            }
        }
    }

    fn follow(&mut self, parent: usize, state: &State, taps: Taps) {
        self.nodes += 1;
        let mut next = state.clone();
        taps.iter()
            .for_each(|&spot| next.send(spot, &mut ()).expect("it is ready, and there is room"));
        self.add(parent, taps, next);
    }

    fn line_to(&self, number: usize) -> Vec<Spot> {
        let path =
            std::iter::successors(Some(number), |&at| (at > 0).then(|| self.tree[at].parent));
        let mut line: Vec<_> =
            path.flat_map(|at| self.tree[at].taps.iter().rev().copied()).collect();
        line.reverse();
        line
    }

    /// A list that doubles holds its old and new memory at once, hence the half.
    fn out_of_memory(&self) -> bool {
        let states = self.waiting * (size_of::<State>() + 2 * self.root.area());
        self.seen.bytes() + self.tree.capacity() * size_of::<Node>() + states
            > self.memory_bytes / 2
    }
}

impl Search<Spot> for Solver {
    fn run(&mut self, nodes: u64) -> Option<Verdict<Spot>> {
        let pause_at = self.nodes.saturating_add(nodes.div_ceil(Jam::move_cost(&self.root)));
        while self.nodes < pause_at {
            if self.games_left > 0 {
                self.games_left -= 1;
                let won = self.casual.wins(&self.root);
                self.nodes += self.casual.line.len() as u64;
                if won {
                    return Some(Verdict::Solved(self.casual.line.clone()));
                }
                continue;
            }
            let Some(number) = self.take_next() else { return Some(Verdict::Unsolvable) };
            let state = self.tree[number].state.take().expect("a node is queued once");
            if state.outcome() == Outcome::Won {
                return Some(Verdict::Solved(self.line_to(number)));
            }
            if self.out_of_memory() {
                return Some(Verdict::Unknown);
            }
            self.expand(number, &state);
        }
        None
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
