//! Where things are, in whole table units. The middle of the board is the origin, and y is down.

use glam::{IVec2, UVec2, ivec2};

use crate::{Layout, Piece, SIDES};

/// The side of a square piece.
const PIECE: u64 = 1024;
/// The table is tray 0. The others lie far off to its right.
pub const TRAYS: usize = 4;
const TRAY_PITCH: i32 = 1 << 28;
/// How far from the middle of its tray a group may be.
pub const TRAY_REACH: i32 = 1 << 26;

pub fn tray_center(tray: usize) -> IVec2 {
    ivec2(tray as i32 * TRAY_PITCH, 0)
}

pub fn tray_of(at: IVec2) -> usize {
    ((at.x + TRAY_PITCH / 2) / TRAY_PITCH) as usize
}

/// Where the middle of the picture would be if a group were completed, and how the group is turned.
/// Pieces fit when their groups have the same pose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose {
    pub at: IVec2,
    /// Quarters clockwise, from 0 to 3.
    pub turn: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub grid: UVec2,
    /// A piece without its tabs. Both sides are even.
    pub cell: IVec2,
    /// The room that a loose piece is given, whichever way it lies.
    pub slot: IVec2,
}

impl Geometry {
    pub fn of(layout: &Layout) -> Self {
        let grid = layout.grid();
        let [width, height] = layout.size.unwrap_or(grid.into()).map(u128::from);
        let (across, down) = (width * u128::from(grid.y), height * u128::from(grid.x));
        let side = |long: u128, short: u128| {
            ((u128::from(PIECE * PIECE) * long / short).isqrt() as i32 + 1) / 2 * 2
        };
        let cell = ivec2(side(across, down), side(down, across));
        let tabs = if layout.style.stretches() { cell } else { IVec2::splat(cell.min_element()) };
        let slot = cell + tabs * 68 / 100;
        Self {
            grid,
            cell,
            slot: if layout.rotation { IVec2::splat(slot.max_element()) } else { slot },
        }
    }

    pub fn pieces(&self) -> u32 {
        self.grid.element_product()
    }

    pub fn board(&self) -> IVec2 {
        self.cell * self.grid.as_ivec2()
    }

    /// The middle of a piece whose group has `pose`.
    pub fn center(&self, piece: Piece, pose: Pose) -> IVec2 {
        let offset = (2 * self.place(piece) + 1 - self.grid.as_ivec2()) * (self.cell / 2);
        pose.at
            + [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y][usize::from(pose.turn)]
                .rotate(offset)
    }

    /// The pose that puts the middle of a piece at `center`.
    pub fn pose_with(&self, piece: Piece, center: IVec2, turn: u8) -> Pose {
        Pose { at: center - self.center(piece, Pose { at: IVec2::ZERO, turn }), turn }
    }

    /// In the order of [`SIDES`].
    pub fn neighbours(&self, piece: Piece) -> [Option<Piece>; 4] {
        let place = self.place(piece);
        SIDES.map(|side| {
            let next = (place + IVec2::from(side)).as_uvec2();
            next.cmplt(self.grid).all().then(|| next.y * self.grid.x + next.x)
        })
    }

    pub fn is_border(&self, piece: Piece) -> bool {
        self.neighbours(piece).contains(&None)
    }

    fn place(&self, piece: Piece) -> IVec2 {
        ivec2((piece % self.grid.x) as i32, (piece / self.grid.x) as i32)
    }
}
