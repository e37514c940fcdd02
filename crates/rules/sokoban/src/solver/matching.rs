//! The fewest moves that could bring a box to every target: a cheapest matching, by the Hungarian
//! method. Its potentials then bound the position after any one box has moved.

use super::bits::Bits;
use super::course::{Course, FAR};

#[derive(Default)]
pub struct Matching {
    boxes: Vec<usize>,
    /// A row for each target, with a column for each box.
    costs: Vec<i32>,
    target_potentials: Vec<i32>,
    box_potentials: Vec<i32>,
    /// Each box's target, or `NONE`.
    partners: Vec<usize>,
    slack: Vec<i32>,
    came_from: Vec<usize>,
    in_tree: Vec<bool>,
    has_spares: bool,
    pub total: i32,
}

const NONE: usize = usize::MAX;

impl Matching {
    /// Returns whether there is any matching of `boxes`, which are the useful ones among `all`.
    pub fn solve<const N: usize>(
        &mut self,
        course: &Course<N>,
        boxes: Bits<N>,
        all: Bits<N>,
    ) -> bool {
        self.boxes.clear();
        self.boxes.extend(boxes.iter());
        let (targets, count) = (course.targets.count(), self.boxes.len());
        self.has_spares = all.count() > targets;
        self.target_potentials.clear();
        self.target_potentials.resize(course.columns, 0);
        self.box_potentials.clear();
        if course.columns < targets {
            // Only the nearest target's distance is known. A spare box may cost nothing.
            let nearest = self
                .boxes
                .iter()
                .map(|&bit| if count > targets { 0 } else { i32::from(course.distances(bit)[0]) });
            self.box_potentials.extend(nearest);
            self.total = self.box_potentials.iter().sum();
            return count >= targets && !self.box_potentials.contains(&FAR.into());
        }
        self.box_potentials.resize(count, 0);
        self.costs.clear();
        (0..targets).for_each(|target| {
            self.costs
                .extend(self.boxes.iter().map(|&bit| i32::from(course.distances(bit)[target])))
        });
        self.partners.clear();
        self.partners.resize(count, NONE);
        self.total = 0;
        count >= targets && (0..targets).all(|target| self.add(target))
    }

    /// Matches one more target, along a shortest alternating path.
    fn add(&mut self, first: usize) -> bool {
        let count = self.boxes.len();
        self.slack.clear();
        self.slack.resize(count, i32::MAX);
        self.came_from.resize(count, NONE);
        self.in_tree.clear();
        self.in_tree.resize(count, false);
        let (mut target, mut last) = (first, NONE);
        while target != NONE {
            let (mut least, mut next) = (i32::MAX, NONE);
            for (column, &cost) in self.costs[target * count..][..count]
                .iter()
                .enumerate()
                .filter(|(column, _)| !self.in_tree[*column])
            {
                let reduced = cost - self.target_potentials[target] - self.box_potentials[column];
                if cost < FAR.into() && reduced < self.slack[column] {
                    (self.slack[column], self.came_from[column]) = (reduced, last);
                }
                if self.slack[column] < least {
                    (least, next) = (self.slack[column], column);
                }
            }
            if next == NONE {
                return false;
            }
            self.total += least;
            self.target_potentials[first] += least;
            for column in 0..count {
                if self.in_tree[column] {
                    self.target_potentials[self.partners[column]] += least;
                    self.box_potentials[column] -= least;
                } else if self.slack[column] != i32::MAX {
                    self.slack[column] -= least;
                }
            }
            (self.in_tree[next], target, last) = (true, self.partners[next], next);
        }
        while last != NONE {
            let before = self.came_from[last];
            self.partners[last] = if before == NONE { first } else { self.partners[before] };
            last = before;
        }
        true
    }

    /// The total, less the share of the box on `bit`.
    pub fn without(&self, bit: usize) -> i32 {
        self.total - self.boxes.binary_search(&bit).map_or(0, |column| self.box_potentials[column])
    }

    /// The least share that a box on `bit` could have in its place.
    pub fn share<const N: usize>(&self, course: &Course<N>, bit: usize) -> i32 {
        let shares = course
            .distances(bit)
            .iter()
            .zip(&self.target_potentials)
            .map(|(&distance, potential)| i32::from(distance) - potential);
        shares.fold(if self.has_spares { 0 } else { FAR.into() }, i32::min)
    }
}
