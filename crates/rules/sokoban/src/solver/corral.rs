//! Corrals: floor that boxes fence off from the player, in a classic level.
//!
//! If a corral must be opened, and every first push that could ever open it goes inward and can be
//! made now, then nothing is lost by making one of them next. And if its own boxes could not be saved
//! even with all others gone, the position is lost.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bits::Bits;
use super::course::Course;
use super::maze::{Maze, Position};
use crate::Way;

/// A corral with more boxes, or more positions, is given the benefit of the doubt.
const TRIAL_BOXES: usize = 10;
const TRIAL_POSITIONS: usize = 120;
const REMEMBERED_BYTES: usize = 8 << 20;

pub struct Corrals<const N: usize> {
    /// Whether these boxes alone are lost, with the player in the region that begins at this cell.
    verdicts: FxHashMap<(Bits<N>, usize), bool>,
    seen: FxHashSet<(Bits<N>, usize)>,
    untried: Vec<(Bits<N>, Bits<N>)>,
    /// Positions that trials have looked at.
    pub work: u64,
}

impl<const N: usize> Corrals<N> {
    pub fn new() -> Self {
        Self {
            verdicts: FxHashMap::default(),
            seen: FxHashSet::default(),
            untried: Vec::new(),
            work: 0,
        }
    }

    /// The boxes whose pushes are worth trying: none, if the position is lost.
    pub fn worth_pushing(
        &mut self,
        maze: &Maze<N>,
        course: &Course<N>,
        position: &Position<N>,
        reach: Bits<N>,
    ) -> Bits<N> {
        let (boxes, mut best) = (position.boxes, (usize::MAX, position.boxes));
        let fenced_off = maze.floor - boxes - reach;
        let mut left = fenced_off;
        while let Some(first) = left.first() {
            let area = maze.flood(Bits::one(first), left);
            left = left - area;
            let (fence, pushes) = inward_pushes(maze, course, boxes, reach, area);
            if !((fence - maze.goals) | (area & maze.goals)).any() {
                continue;
            }
            if pushes == Some(0) || self.is_lost(maze, course, fence, area, position.player) {
                return Bits::NONE;
            }
            if let Some(pushes) = pushes.filter(|&pushes| pushes < best.0) {
                best = (pushes, fence);
            }
        }
        best.1
    }

    /// Tries to save the fence alone. A box that leaves the corral counts as saved.
    fn is_lost(
        &mut self,
        maze: &Maze<N>,
        course: &Course<N>,
        fence: Bits<N>,
        area: Bits<N>,
        player: usize,
    ) -> bool {
        if fence.count() > TRIAL_BOXES || !(fence - maze.goals).any() {
            return false;
        }
        let reach = maze.flood(Bits::one(player), maze.floor - fence);
        let key = (fence, reach.first().expect("the player is in it"));
        if let Some(&verdict) = self.verdicts.get(&key) {
            return verdict;
        }
        let verdict = self.trial(maze, course, fence, (maze.floor - reach) | area, reach);
        if self.verdicts.len() * size_of::<(Bits<N>, usize)>() > REMEMBERED_BYTES {
            self.verdicts.clear();
        }
        *self.verdicts.entry(key).or_insert(verdict)
    }

    fn trial(
        &mut self,
        maze: &Maze<N>,
        course: &Course<N>,
        fence: Bits<N>,
        corral: Bits<N>,
        reach: Bits<N>,
    ) -> bool {
        self.seen.clear();
        self.untried.clear();
        self.untried.push((fence, reach));
        while let Some((boxes, reach)) = self.untried.pop() {
            for way in Way::ALL {
                for bit in (boxes
                    & maze.moved(reach, way)
                    & maze.moved(course.live - boxes, way.opposite()))
                .iter()
                {
                    self.work += 1;
                    let moved = boxes ^ Bits::one(bit) ^ Bits::one(maze.frame.step(bit, way));
                    if (course.frozen(maze, moved, true) - maze.goals).any() {
                        continue;
                    }
                    let (left, reach) =
                        (moved & corral, maze.flood(Bits::one(bit), maze.floor - (moved & corral)));
                    if !(left - maze.goals).any()
                        || !(maze.floor - left - reach).any()
                        || self.seen.len() == TRIAL_POSITIONS
                    {
                        return false;
                    }
                    if self.seen.insert((left, reach.first().expect("the player is in it"))) {
                        self.untried.push((left, reach));
                    }
                }
            }
        }
        true
    }
}

/// The fence round `area`, with whatever holds it in place, and how many pushes could open it if all
/// of them go inward and can be made now.
fn inward_pushes<const N: usize>(
    maze: &Maze<N>,
    course: &Course<N>,
    boxes: Bits<N>,
    reach: Bits<N>,
    mut area: Bits<N>,
) -> (Bits<N>, Option<usize>) {
    let mut fence = maze.beside(area) & boxes;
    loop {
        let (mut pushes, mut in_doubt) = (0, Bits::NONE);
        for way in Way::ALL {
            let first = fence
                & maze.moved(maze.floor - area - fence, way)
                & maze.moved(course.live - fence, way.opposite());
            let (from, to) = (maze.moved(first, way.opposite()), maze.moved(first, way));
            if (maze.moved(from & reach, way) & maze.moved(to & reach, way.opposite())).any() {
                return (fence, None);
            }
            in_doubt = in_doubt | (from - reach) | (to - area - reach);
            pushes += first.count();
        }
        if !in_doubt.any() {
            return (fence, Some(pushes));
        }
        // Whatever stands in the way of a push joins the corral.
        area = maze.flood(area | (in_doubt - boxes), maze.floor - boxes);
        fence = fence | (in_doubt | maze.beside(area)) & boxes;
    }
}
