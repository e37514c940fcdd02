//! One best-first search, a position at a time.
//!
//! By default it is greedy, and ends when any picture is finished. Among equals it prefers positions
//! that put a piece somewhere new, which leads it off plateaus. For an optimal line it is A*, and
//! ends only when all are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use puzzle::{Positions, SearchOptions};
use rustc_hash::FxHashSet;

use super::estimate::{Estimator, fewest_drags};
use crate::Cell;
use crate::bits::Bits;
use crate::board::{Board, Position, Slide};

pub enum Progress {
    Searching,
    Found(Vec<Slide>),
    Exhausted,
    OutOfMemory,
}

struct Node {
    parent: u32,
    drags: u32,
    piece: u32,
    to: Cell,
}

/// A position whose slides are being tried.
struct Expansion<B> {
    node: u32,
    position: Position<B>,
    piece: usize,
    untried: B,
}

pub struct Frontier<B> {
    options: SearchOptions,
    estimator: Estimator<B>,
    /// Numbered like `nodes`.
    seen: Positions,
    nodes: Vec<Node>,
    /// Rank, tie-break and node, least first.
    open: BinaryHeap<Reverse<(u32, u32, u32)>>,
    /// Each piece's heads so far, for each estimate.
    visited: FxHashSet<(u32, u32, u32)>,
    expansion: Expansion<B>,
    key: Vec<u8>,
}

impl<B: Bits> Frontier<B> {
    /// `None` if the position plainly cannot be won.
    pub fn new(board: &Board<B>, root: &Position<B>, options: SearchOptions) -> Option<Self> {
        let mut frontier = Self {
            options,
            estimator: Estimator::new(board, root)?,
            seen: Positions::default(),
            nodes: vec![Node { parent: 0, drags: 0, piece: 0, to: Cell::default() }],
            open: BinaryHeap::new(),
            visited: FxHashSet::default(),
            expansion: Expansion {
                node: 0,
                position: root.clone(),
                piece: 0,
                untried: board.reach(root, 0),
            },
            key: Vec::new(),
        };
        frontier.number(root);
        Some(frontier)
    }

    pub fn step(&mut self, board: &Board<B>) -> Progress {
        let memory = self.seen.bytes()
            + 16 * (self.nodes.capacity() + self.open.capacity() + self.visited.capacity());
        // Whatever doubles holds its old and new memory at once.
        if memory > self.options.memory_bytes / 3 {
            return Progress::OutOfMemory;
        }
        loop {
            let Expansion { position, piece, untried, .. } = &mut self.expansion;
            if let Some(to) = untried.pop().map(|bit| board.cell(bit)) {
                let slide = Slide { piece: *piece, to };
                return self.try_slide(board, slide);
            }
            *piece += 1;
            if *piece < position.heads.len() {
                *untried = board.reach(position, *piece);
                continue;
            }
            let Some(Reverse((.., node))) = self.open.pop() else { return Progress::Exhausted };
            let position = board.position(heads_in(self.seen.key(node)));
            if board.blocks_left(&position).next().is_none() {
                return Progress::Found(self.line_to(node));
            }
            self.expansion =
                Expansion { node, piece: 0, untried: board.reach(&position, 0), position };
        }
    }

    fn try_slide(&mut self, board: &Board<B>, slide: Slide) -> Progress {
        let (parent, mut position) = (self.expansion.node, self.expansion.position.clone());
        if board.slide(&mut position, slide) && !self.options.optimal {
            let mut line = self.line_to(parent);
            line.push(slide);
            return Progress::Found(line);
        }
        let drags = self.nodes[parent as usize].drags + 1;
        let (number, node) = (
            self.number(&position),
            Node { parent, drags, piece: slide.piece as u32, to: slide.to },
        );
        match self.nodes.get_mut(number as usize) {
            None => self.nodes.push(node),
            Some(known) if self.options.optimal && drags < known.drags => *known = node,
            Some(_) => return Progress::Searching,
        }
        let (rank, tie_break) = if self.options.optimal {
            let left = fewest_drags(board, &position);
            (drags + left, left)
        } else {
            let estimate = self.estimator.each_picture(board, &position).min().unwrap_or(0);
            let is_new =
                self.visited.insert((estimate, slide.piece as u32, board.bit(slide.to) as u32));
            (estimate + if is_new { 0 } else { STALE_PENALTY }, drags)
        };
        self.open.push(Reverse((rank, tie_break, number)));
        Progress::Searching
    }

    fn number(&mut self, position: &Position<B>) -> u32 {
        self.key.clear();
        for head in &position.heads {
            self.key.extend(head.map_or([0; 3], |head| [1, head.x as u8, head.y as u8]));
        }
        self.seen.add(&self.key)
    }

    fn line_to(&self, last: u32) -> Vec<Slide> {
        let back =
            std::iter::successors(Some(last), |&node| Some(self.nodes[node as usize].parent));
        let nodes = back.take_while(|&node| node != 0).map(|node| &self.nodes[node as usize]);
        let mut line: Vec<_> =
            nodes.map(|node| Slide { piece: node.piece as usize, to: node.to }).collect();
        line.reverse();
        line
    }
}

/// What a position loses in rank if it puts no piece anywhere new.
const STALE_PENALTY: u32 = 4;

fn heads_in(key: &[u8]) -> impl Iterator<Item = Option<Cell>> {
    key.chunks_exact(3)
        .map(|head| (head[0] == 1).then(|| Cell::new(head[1].into(), head[2].into())))
}
