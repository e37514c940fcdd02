//! Which position to expand next.
//!
//! Positions are grouped by their features, as in Shoham and Schaeffer's feature-space search (FESS),
//! and the groups take turns, so that each kind of progress gets time to be followed up. No one way of
//! grouping suits every level, so a few orders share the time equally.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

/// Greater is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Features {
    pub packed: u16,
    /// How many regions the boxes cut the floor into.
    pub regions: Reverse<u8>,
}

/// Nodes by a cost, and among equals the latest first.
#[derive(Default)]
struct Queue(BinaryHeap<u64>);

impl Queue {
    fn push(&mut self, cost: u32, node: u32) {
        self.0.push(u64::from(!cost) << 32 | u64::from(node));
    }

    fn pop(&mut self) -> Option<u32> {
        self.0.pop().map(|entry| entry as u32)
    }
}

/// A queue for each set of features, served in turn.
#[derive(Default)]
struct Order {
    queues: BTreeMap<Features, Queue>,
    last: Features,
    /// The positions that following it has cost.
    spent: u64,
}

impl Order {
    fn pop(&mut self) -> Option<u32> {
        loop {
            let after = self.queues.range((Bound::Excluded(self.last), Bound::Unbounded));
            self.last = *after.chain(&self.queues).next()?.0;
            match self.queues.get_mut(&self.last)?.pop() {
                Some(node) => return Some(node),
                None => _ = self.queues.remove(&self.last),
            }
        }
    }
}

pub const ORDERS: usize = 3;

#[derive(Default)]
pub struct Frontier {
    orders: [Order; ORDERS],
    turn: usize,
}

impl Frontier {
    /// With the node's features and cost in each order that is in use.
    pub fn push(&mut self, node: u32, places: &[(Features, u32)]) {
        for (order, &(features, cost)) in self.orders.iter_mut().zip(places) {
            order.queues.entry(features).or_default().push(cost, node);
        }
    }

    pub fn spend(&mut self, work: u64) {
        self.orders[self.turn].spent += work;
    }

    pub fn spent(&self) -> u64 {
        self.orders.iter().map(|order| order.spent).sum()
    }

    /// The next node that `is_waiting`. Each order holds every node, so `None` means that none is.
    pub fn pop(&mut self, is_waiting: impl Fn(u32) -> bool) -> Option<u32> {
        let in_use = (0..ORDERS).filter(|&order| !self.orders[order].queues.is_empty());
        self.turn = in_use.min_by_key(|&order| self.orders[order].spent)?;
        std::iter::from_fn(|| self.orders[self.turn].pop()).find(|&node| is_waiting(node))
    }
}
