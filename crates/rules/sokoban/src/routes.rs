//! Finding the way: for the player to a cell, and for one box to wherever it can go.

use rustc_hash::FxHashSet;

use crate::{Board, Cargo, Cell, Tile, Way};

/// After this many cells have been looked at, no more places are sought for a box.
const PATIENCE: usize = 400_000;

/// The shortest way over cells that are `open`, which `to` need not be. Also how many were looked at.
pub(crate) fn route(
    board: &Board,
    from: Cell,
    to: Cell,
    open: impl Fn(Cell) -> bool,
) -> (Option<Vec<Way>>, usize) {
    // Each cell with the way into it, and the place in this list of the one before.
    let (mut reached, mut seen) = (vec![(from, Way::Up, 0)], FxHashSet::from_iter([from]));
    for at in 0.. {
        let Some(&(cell, ..)) = reached.get(at) else { break };
        if cell == to {
            let back =
                std::iter::successors(Some(at), |&at| Some(reached[at].2)).take_while(|&at| at > 0);
            let mut ways: Vec<_> = back.map(|at| reached[at].1).collect();
            ways.reverse();
            return (Some(ways), at);
        }
        for way in Way::ALL {
            if let Some(next) = board
                .next(cell, way)
                .filter(|&next| (next == to || open(next)) && seen.insert(next))
            {
                reached.push((next, way, at));
            }
        }
    }
    (None, reached.len())
}

/// Whether the player can cross a cell, boxes aside, and leave it as it was.
pub(crate) fn is_firm(board: &Board, cell: Cell) -> bool {
    board.bears_the_player(cell) && !matches!(board.tile(cell), Tile::Fragile | Tile::Door)
}

/// The way to walk to a cell. It crosses fragile floor only if it must.
pub fn walk(board: &Board, to: Cell) -> Option<Vec<Way>> {
    let is_free = |cell| board.bears_the_player(cell) && board.cargo(cell).is_none();
    let over = |open: &dyn Fn(Cell) -> bool| {
        route(board, board.player(), to, |cell| is_free(cell) && open(cell)).0
    };
    is_free(to).then(|| {
        over(&|cell| is_firm(board, cell)).or_else(|| over(&|cell| board.tile(cell) != Tile::Door))
    })?
}

/// Everywhere that one box can be pushed, without moving another or breaking any floor but
/// that which the player stands on.
pub struct Pushes {
    /// The box's cell and the player's, with the place in this list of the position before, and the
    /// steps from that.
    positions: Vec<([Cell; 2], usize, Vec<Way>)>,
}

impl Pushes {
    pub fn of(board: &Board, start: Cell) -> Self {
        let is_clear = |cell| board.cargo(cell).is_none() || cell == start;
        let is_safe =
            |cell| board.tile(cell) != Tile::Hole || board.cargo(start) == Some(Cargo::Box);
        let (mut positions, mut seen) =
            (vec![([start, board.player()], 0, Vec::new())], FxHashSet::default());
        let (mut at, mut looked_at) = (0, 0);
        while let Some(&([cell, player], ..)) = positions.get(at).filter(|_| looked_at < PATIENCE) {
            let open = |other| other != cell && is_clear(other) && is_firm(board, other);
            let goes_on = board.tile(cell) != Tile::Hole && (at == 0 || is_firm(board, player));
            for way in Way::ALL.into_iter().filter(|_| goes_on) {
                let Some((behind, to)) =
                    board.next(cell, way.opposite()).zip(board.next(cell, way))
                else {
                    continue;
                };
                if !(open(behind) || behind == player)
                    || !(board.takes_a_box(to) && is_clear(to) && is_safe(to))
                    || seen.contains(&[to, cell])
                {
                    continue;
                }
                let (ways, cost) = route(board, player, behind, open);
                looked_at += cost + 1;
                if let Some(mut ways) = ways {
                    ways.push(way);
                    seen.insert([to, cell]);
                    positions.push(([to, cell], at, ways));
                }
            }
            at += 1;
        }
        Self { positions }
    }

    pub fn start(&self) -> Cell {
        self.positions[0].0[0]
    }

    /// A cell comes once for each side that it can be reached from.
    pub fn places(&self) -> impl Iterator<Item = Cell> {
        self.positions.iter().map(|position| position.0[0]).filter(|&cell| cell != self.start())
    }

    /// The steps that take the box there, in the fewest pushes.
    pub fn to(&self, cell: Cell) -> Option<Vec<Way>> {
        let end = self
            .positions
            .iter()
            .position(|position| position.0[0] == cell)
            .filter(|&end| end > 0)?;
        let back = std::iter::successors(Some(end), |&at| (at > 0).then(|| self.positions[at].1));
        let mut ways: Vec<_> =
            back.flat_map(|at| self.positions[at].2.iter().rev().copied()).collect();
        ways.reverse();
        Some(ways)
    }
}
