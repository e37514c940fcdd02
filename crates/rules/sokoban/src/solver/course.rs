//! One direction of search: pushing boxes to the goals, or pulling them back to where they began.

use super::bits::Bits;
use super::maze::{Maze, Position};
use crate::Way;

/// The distance to a target that cannot be reached.
pub const FAR: u16 = 20_000;
/// With more targets than this, only the distance to the nearest is kept.
const MOST_TARGETS: usize = 64;
const MOST_DISTANCES: usize = 1 << 18;

pub struct Course<const N: usize> {
    pub pulls: bool,
    pub targets: Bits<N>,
    /// The cells from which a box can still reach a target. All others are dead squares.
    pub live: Bits<N>,
    /// How many distances each cell has: one for each target, or one in all.
    pub columns: usize,
    distances: Vec<u16>,
    /// The targets in the order in which they are best filled.
    packing: Vec<Bits<N>>,
}

/// The cells from which one push, or one pull, takes a box to any of `cells`, among `walls` too.
fn sources<const N: usize>(maze: &Maze<N>, pulls: bool, cells: Bits<N>, walls: Bits<N>) -> Bits<N> {
    let floor = maze.floor - walls;
    let from = |way: Way| match pulls {
        true => maze.moved(cells & maze.moved(floor, way), way),
        false => maze.moved(cells, way) & maze.moved(floor, way.opposite()),
    };
    (from(Way::Up) | from(Way::Down) | from(Way::Left) | from(Way::Right))
        & (maze.box_floor - walls)
}

/// These cells, and all from which a box can be brought to one.
pub fn catchment<const N: usize>(
    maze: &Maze<N>,
    pulls: bool,
    mut cells: Bits<N>,
    walls: Bits<N>,
) -> Bits<N> {
    loop {
        let more = sources(maze, pulls, cells, walls) - cells;
        if !more.any() {
            return cells;
        }
        cells = cells | more;
    }
}

impl<const N: usize> Course<N> {
    /// Pushing, with no distances and no order.
    pub fn bare(maze: &Maze<N>) -> Self {
        let live = catchment(maze, false, maze.goals, Bits::NONE);
        Self {
            pulls: false,
            targets: maze.goals,
            live,
            columns: 0,
            distances: Vec::new(),
            packing: Vec::new(),
        }
    }

    pub fn new(maze: &Maze<N>, pulls: bool) -> Self {
        let (targets, origins) =
            if pulls { (maze.start.boxes, maze.goals) } else { (maze.goals, maze.start.boxes) };
        let is_few = targets.count() <= MOST_TARGETS
            && targets.count() * maze.frame.bits <= MOST_DISTANCES
            && origins.count() <= 2 * MOST_TARGETS;
        let groups: Vec<_> =
            if is_few { targets.iter().map(Bits::one).collect() } else { vec![targets] };
        let mut distances = vec![FAR; groups.len() * maze.frame.bits];
        for (column, &group) in groups.iter().enumerate() {
            let (mut reached, mut ring, mut distance) = (group, group, 0);
            while ring.any() {
                ring.iter()
                    .for_each(|bit| distances[bit * groups.len() + column] = distance.min(FAR / 4));
                ring = sources(maze, pulls, ring, Bits::NONE) - reached;
                (reached, distance) = (reached | ring, distance.saturating_add(1));
            }
        }
        let packing =
            if is_few { packing_order(maze, pulls, targets, origins) } else { vec![targets] };
        Self {
            pulls,
            targets,
            live: catchment(maze, pulls, targets, Bits::NONE),
            columns: groups.len(),
            distances,
            packing,
        }
    }

    pub fn distances(&self, bit: usize) -> &[u16] {
        &self.distances[bit * self.columns..][..self.columns]
    }

    /// How many targets have been filled in their order.
    pub fn packed(&self, boxes: Bits<N>) -> usize {
        let whole = self.packing.iter().take_while(|&&layer| !(layer - boxes).any()).count();
        self.packing.iter().take(whole + 1).map(|&layer| (layer & boxes).count()).sum()
    }

    /// Whether every box must still reach a target.
    pub fn needs_every_box(&self, maze: &Maze<N>, position: &Position<N>) -> bool {
        maze.is_classic || !position.is_unlocked && position.boxes.count() == self.targets.count()
    }

    /// The boxes that can be moved one step that way now, and not into plain ruin.
    #[inline]
    pub fn movable(
        &self,
        maze: &Maze<N>,
        position: &Position<N>,
        reach: Bits<N>,
        way: Way,
    ) -> Bits<N> {
        let back = |cells| maze.moved(cells, way.opposite());
        if self.pulls {
            return position.boxes & back(reach & self.live & back(reach));
        }
        let pushed = position.boxes & maze.moved(reach, way);
        if maze.is_classic {
            return pushed & back(self.live - position.boxes);
        }
        let room = if self.needs_every_box(maze, position) {
            self.live - position.holes
        } else {
            maze.box_floor
        };
        pushed
            & (back(room - position.boxes - position.keycodes)
                - (position.key_boxes & back(position.holes)))
    }

    /// The boxes that can never move again, or only on to a dead square if `spares_none`.
    pub fn frozen(&self, maze: &Maze<N>, mut frozen: Bits<N>, spares_none: bool) -> Bits<N> {
        loop {
            let (floor, room) = (
                maze.floor - frozen,
                if spares_none { self.live } else { maze.box_floor } - frozen,
            );
            let free = |way: Way| match self.pulls {
                true => maze.moved(room & maze.moved(floor, way), way),
                false => maze.moved(room, way) & maze.moved(floor, way.opposite()),
            };
            let freed =
                frozen & (free(Way::Up) | free(Way::Down) | free(Way::Left) | free(Way::Right));
            frozen = frozen - freed;
            if !freed.any() || !frozen.any() {
                return frozen;
            }
        }
    }
}

/// Takes boxes off the full targets, layer by layer, and returns the layers the other way round.
fn packing_order<const N: usize>(
    maze: &Maze<N>,
    pulls: bool,
    mut left: Bits<N>,
    origins: Bits<N>,
) -> Vec<Bits<N>> {
    let (mut layers, targets) = (Vec::new(), left);
    while left.any() {
        let outside =
            maze.flood((origins | maze.beside(origins) & maze.floor) - left, maze.floor - left);
        let reaching = |ends: Bits<N>| {
            let gets_out = |&bit: &usize| {
                let open = maze.flood(outside, (maze.floor - left) | Bits::one(bit));
                (catchment(maze, pulls, Bits::one(bit), maze.floor - open) & ends).any()
            };
            left.iter().filter(gets_out).fold(Bits::NONE, |all, bit| all | Bits::one(bit))
        };
        let choices = [origins - left, maze.floor - targets].into_iter().map(reaching);
        let layer = choices.into_iter().find(|layer| layer.any()).unwrap_or(left);
        layers.push(layer);
        left = left - layer;
    }
    layers.reverse();
    layers
}
