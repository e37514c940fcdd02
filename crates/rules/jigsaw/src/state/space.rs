//! Finding free room on a tray, in a lattice of slots that grows outward from its middle.

use glam::{I64Vec2, IVec2, ivec2};
use rustc_hash::FxHashSet;

pub struct Space {
    center: IVec2,
    slot: IVec2,
    /// The width and height that the slots in use keep to, as a ratio.
    shape: I64Vec2,
    /// Only ever looked up, so its order decides nothing.
    taken: FxHashSet<IVec2>,
    /// The least and greatest slot that the board covers.
    board: Option<[IVec2; 2]>,
    /// How many slots `nearest_first` reaches either way.
    reach: IVec2,
    nearest_first: Vec<IVec2>,
    /// None before this one is free.
    first_free: usize,
}

impl Space {
    /// `board` is the size of what must stay clear in the middle.
    pub fn new(center: IVec2, slot: IVec2, board: Option<IVec2>, landscape: bool) -> Self {
        let mut space = Self {
            center,
            slot,
            shape: if landscape { I64Vec2::new(2, 1) } else { I64Vec2::new(3, 5) },
            taken: FxHashSet::default(),
            board: None,
            reach: IVec2::ZERO,
            nearest_first: Vec::new(),
            first_free: 0,
        };
        space.board = board.map(|size| space.slots_under(center, size));
        space
    }

    /// Slot (0, 0) has its top left corner in the middle.
    fn slots_under(&self, center: IVec2, size: IVec2) -> [IVec2; 2] {
        [-size / 2, size / 2 - 1]
            .map(|corner| (center - self.center + corner).div_euclid(self.slot))
    }

    pub fn keep_clear(&mut self, center: IVec2, size: IVec2) {
        self.taken.extend(block(self.slots_under(center, size)));
    }

    fn is_free(&self, slot: IVec2) -> bool {
        !self.board.is_some_and(|[low, high]| slot.cmpge(low).all() && slot.cmple(high).all())
            && !self.taken.contains(&slot)
    }

    /// Takes the nearest free block of slots that holds `size`, and returns its middle.
    pub fn take(&mut self, size: IVec2) -> IVec2 {
        let slots = (size + self.slot - 1) / self.slot;
        for index in self.first_free.. {
            while index >= self.nearest_first.len() {
                self.grow();
            }
            let low = self.nearest_first[index];
            if !self.is_free(low) {
                self.first_free += usize::from(index == self.first_free);
                continue;
            }
            // The block reaches away from the middle, where there is most room.
            let low = IVec2::select(low.cmplt(IVec2::ZERO), low + 1 - slots, low);
            if block([low, low + slots - 1]).all(|slot| self.is_free(slot)) {
                self.taken.extend(block([low, low + slots - 1]));
                return self.center + (2 * low + slots) * self.slot / 2;
            }
        }
        unreachable!("the lattice has no end")
    }

    /// Adds two rows or two columns, whichever keeps the whole in shape, each from its middle outward.
    fn grow(&mut self) {
        let size = self.reach.as_i64vec2() * self.slot.as_i64vec2();
        let axis = usize::from(size.x * self.shape.y > size.y * self.shape.x);
        self.reach[axis] += 1;
        let first = self.nearest_first.len();
        for line in [self.reach[axis] - 1, -self.reach[axis]] {
            let mut ends = [-self.reach, self.reach - 1];
            ends.iter_mut().for_each(|end| end[axis] = line);
            self.nearest_first.extend(block(ends));
        }
        self.nearest_first[first..].sort_by_key(|slot| (2 * slot[1 - axis] + 1).abs());
    }
}

fn block([low, high]: [IVec2; 2]) -> impl Iterator<Item = IVec2> {
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| ivec2(x, y)))
}
