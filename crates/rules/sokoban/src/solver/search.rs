//! The search over pushes, and over the steps that change something.
//!
//! A classic level is searched from both ends at once, until the two meet. A box that has been moved
//! is moved on at once to everywhere else that it can go, and all of that counts as one move.

use std::cmp::Reverse;

use puzzle::{Positions, Search, SearchOptions, Verdict};

use super::bits::Bits;
use super::corral::Corrals;
use super::course::{Course, catchment};
use super::frontier::{Features, Frontier, ORDERS};
use super::matching::Matching;
use super::maze::{Maze, Position};
use crate::routes::route;
use crate::{Board, Move, Tile, Way};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;
/// A move that improves no feature counts as badly as this many pushes still to be made.
const MOVE_WEIGHT: u32 = 64;

/// On a larger board, one box has too many places to try them all at once.
const MOST_WORDS_TO_ROAM: usize = 32;

#[derive(Clone, Copy)]
struct Node {
    /// A root is its own parent.
    parent: u32,
    /// The move that led here: the cell that was entered or pulled from, and which way.
    bit: u32,
    way: Way,
    side: u8,
    is_expanded: bool,
    /// The best on the way here.
    features: Features,
    /// Pushes in an optimal search, and otherwise the moves that improved no feature.
    cost: u16,
    /// No fewer pushes than this can finish.
    bound: u16,
}

/// A move that has yet to be made, from the node that was last expanded or from one of its children.
struct Untried {
    parent: u32,
    bit: usize,
    way: Way,
    /// The matching bound, less this box's share.
    others: i32,
}

pub struct Solver<const N: usize> {
    board: Board,
    maze: Maze<N>,
    options: SearchOptions,
    courses: Vec<Course<N>>,
    frontiers: [Frontier; 2],
    seen: Positions,
    /// Numbered like `seen`.
    nodes: Vec<Node>,
    /// The node that was last expanded, and the moves that are left of it.
    expanded: Node,
    untried: Vec<Untried>,
    matching: Matching,
    corrals: Corrals<N>,
    key: Vec<u8>,
    visited: u64,
    verdict: Option<Verdict<Move>>,
}

impl<const N: usize> Solver<N> {
    pub fn new(board: &Board, maze: Maze<N>, options: SearchOptions) -> Self {
        let sides = if maze.is_classic && !options.optimal { 2 } else { 1 };
        let root = Node {
            parent: 0,
            bit: 0,
            way: Way::Up,
            side: 0,
            is_expanded: false,
            features: Features::default(),
            cost: 0,
            bound: 0,
        };
        let mut solver = Self {
            board: board.clone(),
            courses: (0..sides).map(|side| Course::new(&maze, side == BACKWARD)).collect(),
            verdict: maze.is_hopeless.then_some(Verdict::Unsolvable),
            maze,
            options,
            frontiers: Default::default(),
            seen: Positions::default(),
            nodes: Vec::new(),
            expanded: root,
            untried: Vec::new(),
            matching: Matching::default(),
            corrals: Corrals::new(),
            key: Vec::new(),
            visited: 0,
        };
        if solver.verdict.is_none() {
            solver.add(solver.maze.start, root);
        }
        // The last push may leave the player in any region.
        let mut ends = if sides == 2 { solver.maze.floor - solver.maze.goals } else { Bits::NONE };
        while let Some(player) = ends.first().filter(|_| solver.verdict.is_none()) {
            let end = Position { boxes: solver.maze.goals, player, ..solver.maze.start };
            ends = ends - solver.maze.reach(&end);
            solver
                .add(end, Node { parent: solver.nodes.len() as u32, side: BACKWARD as u8, ..root });
        }
        solver
    }

    /// Files a position, and returns its number and the player's reach if it is new.
    fn add(&mut self, mut position: Position<N>, mut node: Node) -> Option<(u32, Bits<N>)> {
        let (reach, side) = (self.maze.reach(&position), usize::from(node.side));
        position.player = reach.first().expect("the player is in it");
        self.maze.write_key(&position, &mut self.key);
        let number = self.seen.add(&self.key);
        if let Some(known) = self.nodes.get_mut(number as usize) {
            if known.side != node.side {
                let halves = [*known, node];
                self.verdict = Some(self.solved(halves[1 - side], Some(halves[side])));
            } else if self.options.optimal && node.cost < known.cost {
                *known = node;
                self.queue(number, Features::default());
            }
            return None;
        }
        let mut features = Features::default();
        if !self.options.optimal {
            features = self.features(&position, side, reach);
            node.cost = node.cost.saturating_add((features <= node.features).into());
            node.features = features.max(node.features);
        }
        self.nodes.push(node);
        self.queue(number, features);
        if !self.options.optimal && side == FORWARD && self.maze.is_won(&position) {
            self.verdict = Some(self.solved(node, None));
        }
        Some((number, reach))
    }

    fn features(&self, position: &Position<N>, side: usize, reach: Bits<N>) -> Features {
        let (mut left, mut regions) = (self.maze.open(position) - reach, 1);
        while let Some(first) = left.first().filter(|_| regions < 16) {
            (left, regions) = (left - self.maze.flood(Bits::one(first), left), regions + 1);
        }
        let course = &self.courses[side];
        let packed = match (self.maze.is_classic, position.is_unlocked) {
            (true, _) => course.packed(position.boxes),
            (_, true) => usize::MAX,
            _ => {
                course.packed(position.boxes)
                    + (self.maze.start.keycodes - position.keycodes).count()
            }
        };
        Features { packed: packed.min(u16::MAX.into()) as u16, regions: Reverse(regions) }
    }

    fn queue(&mut self, number: u32, own: Features) {
        let Node { side, features: best, cost, bound, .. } = self.nodes[number as usize];
        let (frontier, cost, bound) =
            (&mut self.frontiers[usize::from(side)], u32::from(cost), u32::from(bound));
        let any = Features::default();
        match self.options.optimal {
            true => frontier.push(number, &[(any, (cost + bound) << 12 | bound.min(0xfff))]),
            false => frontier
                .push(number, &[(any, bound), (best, MOVE_WEIGHT * cost + bound), (own, bound)]),
        }
    }

    /// Works out the matching too, unless the goals no longer matter.
    fn is_lost(&mut self, position: &Position<N>, side: usize) -> bool {
        let (maze, course) = (&self.maze, &self.courses[side]);
        // A box that is needed now may be pushed anywhere once the door is open.
        if maze.has_door {
            let walls = course.frozen(maze, position.boxes, false);
            let unfillable = if (position.boxes - position.key_boxes - walls).any() {
                Bits::NONE
            } else {
                position.holes
            };
            let ever = maze.flood(Bits::one(position.player), maze.floor - walls - unfillable);
            let is_cut_off = (position.keycodes - ever).any() || !(maze.terminals & ever).any();
            if !(maze.doors & ever).any() || !position.is_unlocked && is_cut_off {
                return true;
            }
        }
        if position.is_unlocked {
            self.matching = Matching::default();
            return false;
        }
        let frozen = course.frozen(maze, position.boxes, course.needs_every_box(maze, position));
        let (free, unfilled) = (position.boxes - frozen, course.targets - frozen);
        let mut useful = position.boxes - (frozen - course.targets);
        if frozen.any() {
            useful = useful - (free - catchment(maze, course.pulls, unfilled, frozen));
            if (unfilled - catchment(maze, !course.pulls, free, frozen)).any() {
                return true;
            }
        }
        !self.matching.solve(course, useful, position.boxes)
    }

    fn expand(&mut self, number: u32) {
        let (position, node) =
            (self.maze.read_key(self.seen.key(number)), self.nodes[number as usize]);
        let side = usize::from(node.side);
        self.nodes[number as usize].is_expanded = true;
        if self.maze.is_won(&position) && side == FORWARD {
            self.verdict = Some(self.solved(node, None));
            return;
        }
        if self.is_lost(&position, side) {
            return;
        }
        let bound = self.matching.total.min(u16::MAX.into()) as u16;
        if self.options.optimal && bound > node.bound {
            self.nodes[number as usize] = Node { bound, ..node };
            return self.queue(number, Features::default());
        }
        let (maze, reach) = (&self.maze, self.maze.reach(&position));
        let boxes = match maze.is_classic && side == FORWARD {
            true => self.corrals.worth_pushing(maze, &self.courses[side], &position, reach),
            false => position.boxes,
        };
        let steps = match position.fragile.has(position.player) {
            _ if maze.is_classic => Bits::NONE,
            true => maze.special(&position) | maze.open(&position),
            false => maze.special(&position),
        };
        for way in Way::ALL {
            let moves = self.courses[side].movable(maze, &position, reach, way) & boxes
                | maze.moved(reach, way) & steps;
            self.untried.extend(moves.iter().map(|bit| Untried {
                parent: number,
                bit,
                way,
                others: self.matching.without(bit),
            }));
        }
        self.expanded = node;
    }

    fn follow(&mut self, Untried { parent, bit, way, others }: Untried) {
        let (maze, course) = (&self.maze, &self.courses[usize::from(self.expanded.side)]);
        let mut position = maze.read_key(self.seen.key(parent));
        let (moves_a_box, to) = (position.boxes.has(bit), maze.frame.step(bit, way));
        if course.pulls {
            maze.pull(&mut position, bit, way)
        } else {
            maze.enter(&mut position, bit, way)
        }
        let is_a_box = moves_a_box && position.boxes.has(to);
        if is_a_box
            && course.needs_every_box(maze, &position)
            && (course.frozen(maze, position.boxes, true) - course.targets).any()
        {
            return;
        }
        let bound = match position.is_unlocked {
            true => 0,
            false => others + if is_a_box { self.matching.share(course, to) } else { 0 },
        };
        let cost = self.expanded.cost.saturating_add((self.options.optimal && moves_a_box).into());
        let bound = bound.clamp(0, u16::MAX.into()) as u16;
        let node =
            Node { parent, bit: bit as u32, way, is_expanded: false, cost, bound, ..self.expanded };
        let Some((number, reach)) = self.add(position, node) else { return };
        if is_a_box && !self.options.optimal && N <= MOST_WORDS_TO_ROAM {
            let course = &self.courses[usize::from(node.side)];
            let onward = Way::ALL
                .into_iter()
                .filter(|&way| course.movable(&self.maze, &position, reach, way).has(to));
            self.untried.extend(onward.map(|way| Untried { parent: number, bit: to, way, others }));
        }
    }

    /// The moves that lead to a node, the last first.
    fn history(&self, node: Node) -> impl Iterator<Item = (usize, Way)> {
        let nodes =
            std::iter::successors(Some(node), |node| self.nodes.get(node.parent as usize).copied());
        nodes.take_while(|node| node.bit != 0).map(|node| (node.bit as usize, node.way))
    }

    /// Plays the search's moves on the real board, with the walks between them.
    fn solved(&self, forward: Node, backward: Option<Node>) -> Verdict<Move> {
        let (frame, mut moves) = (self.maze.frame, self.history(forward).collect::<Vec<_>>());
        moves.reverse();
        moves.extend(
            backward
                .into_iter()
                .flat_map(|node| self.history(node))
                .map(|(bit, way)| (frame.step(bit, way), way.opposite())),
        );
        let (mut board, mut line) = (self.board.clone(), Vec::new());
        for (bit, way) in moves {
            let would_unlock =
                board.has_door() && !board.is_unlocked() && board.missing() == [0, 0];
            let is_open = |cell| match board.tile(cell) {
                Tile::Floor | Tile::Goal | Tile::Filled => board.cargo(cell).is_none(),
                tile => tile == Tile::Terminal && !would_unlock,
            };
            let walk =
                route(&board, board.player(), frame.cell(frame.step(bit, way.opposite())), is_open)
                    .0;
            for way in walk.expect("the search walked there").into_iter().chain([way]) {
                let step = board.try_step(way).expect("the search made this step");
                board.apply(step);
                line.push(step.into());
                // Two halves may join after the first has already passed through a win.
                if board.outcome() == puzzle::Outcome::Won {
                    return Verdict::Solved(line);
                }
            }
        }
        Verdict::Solved(line)
    }

    /// Each order takes 8 bytes a node, and the table is held twice as it grows.
    fn is_out_of_memory(&self) -> bool {
        let each = size_of::<Node>() + self.key.len() + 8 * ORDERS + 4 + 18;
        self.nodes.len() * each > self.options.memory_bytes / 4 * 3
    }
}

impl<const N: usize> Search<Move> for Solver<N> {
    fn run(&mut self, nodes: u64) -> Option<Verdict<Move>> {
        // A position of a large board costs more, and a step should take about as long on any.
        let pause_at =
            self.nodes().saturating_add(nodes.div_ceil(N.div_ceil(8).pow(2).min(256) as u64));
        while self.verdict.is_none() && self.nodes() < pause_at {
            let before = self.nodes();
            self.visited += 1;
            if let Some(untried) = self.untried.pop() {
                self.follow(untried);
            } else if self.is_out_of_memory() {
                return Some(Verdict::Unknown);
            } else {
                let side = usize::from(
                    self.courses.len() == 2
                        && self.frontiers[BACKWARD].spent() < self.frontiers[FORWARD].spent(),
                );
                let Some(number) =
                    self.frontiers[side].pop(|number| !self.nodes[number as usize].is_expanded)
                else {
                    return Some(Verdict::Unsolvable);
                };
                self.expanded.side = side as u8;
                self.expand(number);
            }
            let work = self.nodes() - before;
            self.frontiers[usize::from(self.expanded.side)].spend(work);
        }
        self.verdict.clone()
    }

    fn nodes(&self) -> u64 {
        self.visited + self.corrals.work
    }
}
