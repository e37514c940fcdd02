//! Pulling whole pictures apart, by legal slides of the pieces that are not zero pieces.

use std::sync::Arc;

use puzzle::Rng;

use crate::bits::{Bits, Wide};
use crate::board::{Board, Position, Slide};
use crate::solver::Estimator;
use crate::{Cell, Layout, Parts};

/// How many slides of the second phase are tried for each slide of the first.
const TANGLING: usize = 5;

/// Slides each piece `depth` times, favouring cells far from home. Then tries more such slides, and
/// keeps those that leave the pictures no easier to finish. Returns the way back, or `None` if a
/// picture is still whole.
pub fn scramble<B: Bits>(
    board: &Board<B>,
    position: &mut Position<B>,
    layout: &Layout,
    depth: usize,
    rng: &mut Rng,
) -> Option<Vec<Slide>> {
    let (solved, mut estimator) = (position.clone(), Estimator::new(board, position)?);
    // Square roots, so that one hopeless picture does not make up for several easy ones.
    let mut tangle = |position: &Position<B>| {
        estimator.each_picture(board, position).map(|work| (work << 8).isqrt()).sum::<u32>()
    };
    let all = layout.blocks.iter().flat_map(|block| &block.piece_datas).enumerate();
    let mut movers: Vec<_> =
        all.filter(|(_, data)| !data.is_zero_pos).map(|(piece, _)| piece).collect();

    let (mut way_home, mut worst) = (Vec::new(), 0);
    for round in 0..depth * (1 + TANGLING) {
        rng.shuffle(&mut movers);
        for &piece in &movers {
            let from = position.heads[piece]?;
            let to = far_from(solved.heads[piece]?, board, board.reach(position, piece), rng)?;
            if to == from {
                continue;
            }
            board.put(position, piece, Some(to));
            let tangled = if round < depth { 0 } else { tangle(position) };
            if tangled < worst {
                board.put(position, piece, Some(from));
            } else {
                worst = tangled;
                way_home.push(Slide { piece, to: from });
            }
        }
    }
    way_home.reverse();
    let is_whole = |&piece: &usize| {
        position.heads[piece].is_some_and(|to| board.completes(position, Slide { piece, to }))
    };
    (!movers.iter().any(is_whole)).then_some(way_home)
}

/// The layout with its pieces slid apart. `None` if the pieces could not be parted. Its pictures may be whole,
/// and it must have no other fault.
pub fn scrambled(layout: &Layout, depth: usize, rng: &mut Rng) -> Option<Layout> {
    let (parts, heads) = Parts::of(layout);
    let board = Board::<Wide>::new(Arc::new(parts), layout.size());
    let (mut position, mut layout) = (board.position(heads.into_iter().map(Some)), layout.clone());
    scramble(&board, &mut position, &layout, depth, rng)?;
    place(&mut layout, &position);
    Some(layout)
}

/// Has the layout's pieces start where `position` has them.
pub fn place<B>(layout: &mut Layout, position: &Position<B>) {
    let pieces = layout.blocks.iter_mut().flat_map(|block| &mut block.piece_datas);
    pieces
        .zip(position.heads.iter().flatten())
        .for_each(|(piece, &head)| piece.start_pos = head.into());
}

/// One of `heads`, with a chance that grows with its distance from `home`.
fn far_from<B: Bits>(home: Cell, board: &Board<B>, heads: B, rng: &mut Rng) -> Option<Cell> {
    let (cells, weight) =
        (|| heads.clone().each().map(|bit| board.cell(bit)), |cell: Cell| 1 + cell.distance(home));
    let (ticket, mut passed) = (rng.below(cells().map(weight).sum()), 0);
    cells().find(|&cell| {
        passed += weight(cell);
        passed > ticket
    })
}
