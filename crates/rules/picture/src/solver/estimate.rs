//! How far a position's pictures are from being finished.

use arrayvec::ArrayVec;

use crate::bits::Bits;
use crate::board::{Board, Position};

/// Obstructions beyond this many all count alike.
const MAX_OBSTRUCTIONS: usize = 8;
/// On a huge level, only this many pictures, pieces of each, and anchors guide the search.
const MAX_GUIDES: usize = 8;
const MAX_GUIDING_PIECES: usize = 32;
const MAX_ANCHORS: usize = 256;

struct Guide<B> {
    block: usize,
    /// Where the picture could be assembled if only the walls were in the way.
    anchors: B,
    /// Its cells, when it is anchored at the top left.
    area: B,
}

pub struct Estimator<B> {
    guides: Vec<Guide<B>>,
    /// For each piece, the heads that the walls alone allow it to reach.
    lanes: Vec<Option<B>>,
    costs: Vec<ArrayVec<B, MAX_OBSTRUCTIONS>>,
}

impl<B: Bits> Estimator<B> {
    /// `None` if the walls alone keep some picture apart.
    pub fn new(board: &Board<B>, position: &Position<B>) -> Option<Self> {
        let (mut guides, mut lanes) = (Vec::new(), vec![None; position.heads.len()]);
        for block in board.blocks_left(position).take(MAX_GUIDES) {
            let area = board.set_of(
                board.parts.blocks[block]
                    .size
                    .all_within()
                    .filter(|cell| cell.is_within(board.size)),
            );
            let mut anchors = board.anchors_for(block);
            for piece in board.parts.blocks[block].pieces.clone().take(MAX_GUIDING_PIECES) {
                let (part, head) = (board.parts.pieces[piece], position.heads[piece]?);
                let lane = board.flood(
                    board.set_of([head]),
                    &board.fits(part.shape, &board.floor),
                    part.axis,
                );
                anchors = anchors.and(&lane.lowered(board.bit(part.home)));
                lanes[piece] = Some(lane);
            }
            anchors.first()?;
            guides.push(Guide { block, anchors, area });
        }
        Some(Self { guides, lanes, costs: Vec::new() })
    }

    /// A guess at the work that each picture needs. It is no bound.
    pub fn each_picture(
        &mut self,
        board: &Board<B>,
        position: &Position<B>,
    ) -> impl Iterator<Item = u32> {
        self.guides.iter().map(|Guide { block, anchors, area }| {
            let pieces = board.parts.blocks[*block].pieces.clone();
            let mut strangers = board.floor.without(&position.free);
            self.costs.clear();
            for piece in pieces.clone() {
                let (Some(head), Some(lane)) = (position.heads[piece], &self.lanes[piece]) else {
                    continue;
                };
                board.flip_piece(&mut strangers, piece, head);
                self.costs.push(anchors_by_cost(board, position, piece, lane, anchors));
            }
            let work = |anchor: usize| {
                let cost = |sets: &ArrayVec<B, MAX_OBSTRUCTIONS>| match sets
                    .iter()
                    .position(|set| set.has(anchor))
                {
                    Some(0) => 0,
                    place => 1 + place.unwrap_or(MAX_OBSTRUCTIONS) as u32,
                };
                let in_the_way = area.raised(anchor).and(&strangers).count();
                self.costs.iter().map(cost).sum::<u32>() + in_the_way
            };
            anchors.clone().each().take(MAX_ANCHORS).map(work).min().unwrap_or(0)
        })
    }
}

/// The anchors at which a piece is home already; then those it can be dragged home to; then those
/// that take one step through other pieces, two steps, and so on. Each set holds those before it.
fn anchors_by_cost<B: Bits>(
    board: &Board<B>,
    position: &Position<B>,
    piece: usize,
    lane: &B,
    anchors: &B,
) -> ArrayVec<B, MAX_OBSTRUCTIONS> {
    let (part, head) =
        (board.parts.pieces[piece], position.heads[piece].expect("it is on the board"));
    let (room, home) = (board.room_for(position, piece, head), board.bit(part.home));
    let mut heads = board.set_of([head]);
    let mut sets = ArrayVec::from_iter([heads.lowered(home)]);
    while !sets.is_full() && !anchors.without(&sets[sets.len() - 1]).is_empty() {
        heads = board.flood(heads, &room, part.axis);
        sets.push(heads.lowered(home));
        heads = board.spread(&heads, part.axis).and(lane);
    }
    sets
}

/// A true lower bound on the drags that the whole level needs: all but one group of each picture's
/// pieces must move.
pub fn fewest_drags<B: Bits>(board: &Board<B>, position: &Position<B>) -> u32 {
    let must_move = |block: usize| {
        let anchors =
            || board.parts.blocks[block].pieces.clone().map(|piece| board.anchor(position, piece));
        let largest_group =
            anchors().map(|anchor| anchors().filter(|&other| other == anchor).count()).max();
        (anchors().len() - largest_group.unwrap_or(0)) as u32
    };
    board.blocks_left(position).map(must_move).sum()
}
