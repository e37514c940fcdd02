//! A level before its scramble: walls, whole pictures and locks.

use std::sync::Arc;

use puzzle::{Order, Ramp, Rng};

use super::tilings::{SIZES, tilings};
use super::{SPRITES, Settings};
use crate::bits::Bits;
use crate::board::{Board, Position};
use crate::{Axis, Block, BlockData, Cell, Layout, PALETTE, Parts, PieceData};

/// Pictures may cover this share of the cells that are not wall. The rest is room to slide.
const FILL_PERCENT: usize = 70;

pub fn solved_layout(settings: &Settings, order: Order, rng: &mut Rng) -> Option<Layout> {
    let at = |ramp: Ramp| ramp.at(order.effort);
    let size = Cell::new(at(settings.cols) as i16, at(settings.rows) as i16);
    let grid = Board::<u128>::new(Arc::new(Parts::default()), size);
    let most_walls = grid.floor.count() as usize * at(settings.wall_percent) / 100;
    let walls = rng.between(most_walls * at(Ramp(50, 80)) / 100, most_walls);

    let mut colors: Vec<_> = PALETTE.iter().map(|(name, _)| *name).collect();
    let mut sprites = SPRITES.to_vec();
    rng.shuffle(&mut colors);
    rng.shuffle(&mut sprites);

    let (mut open, mut blocks) = (grid.floor, Vec::new());
    let mut cells_left = (grid.floor.count() as usize - walls) * FILL_PERCENT / 100;
    for still_to_come in (0..at(settings.blocks)).rev() {
        let area = |size: &Cell| (size.x * size.y) as usize;
        let affordable: Vec<_> =
            SIZES.into_iter().filter(|size| area(size) + 4 * still_to_come <= cells_left).collect();
        // The larger of two draws, since a picture of two pieces is rarely a puzzle.
        let draws = [0; 2].map(|_| *rng.pick(&affordable).unwrap_or(&SIZES[0]));
        let block_size = draws.into_iter().max_by_key(area)?;
        let is_open =
            |&anchor: &Cell| block_size.all_within().all(|cell| grid.holds(&open, anchor + cell));
        let anchor = *rng.pick(&size.all_within().filter(is_open).collect::<Vec<_>>())?;
        open = open.without(&grid.set_of(block_size.all_within().map(|cell| anchor + cell)));
        cells_left = cells_left.saturating_sub(area(&block_size));
        blocks.push(BlockData {
            color_key: colors[blocks.len() % colors.len()].into(),
            block_size: block_size.into(),
            sprite_name: sprites[blocks.len()].into(),
            piece_datas: cut(block_size, anchor, rng.percent(at(settings.lock_percent)), rng)?,
        });
    }
    let mut layout =
        Layout { cols: size.x.into(), rows: size.y.into(), blocks, ..Layout::default() };
    let (parts, heads) = Parts::of(&layout);
    let board = Board::<u128>::new(Arc::new(parts), size);
    let walls = place_walls(&board, board.position(heads.into_iter().map(Some)), walls, rng)?;
    layout.obstacles = walls.each().map(|bit| board.cell(bit).into()).collect();
    Some(layout)
}

fn cut(size: Cell, anchor: Cell, has_lock: bool, rng: &mut Rng) -> Option<Vec<PieceData>> {
    let mut tiling = rng.pick(&tilings(size))?.clone();
    rng.shuffle(&mut tiling);
    let lock = if has_lock { *rng.pick(&[Axis::Sideways, Axis::UpAndDown])? } else { Axis::Free };
    let piece = |(index, (shape, home)): (usize, (crate::Shape, Cell))| PieceData {
        start_pos: (anchor + home).into(),
        head_position: home.into(),
        shape_type: shape.number() as i64,
        is_zero_pos: index == 0,
        move_axis: if index == 1 { lock as i64 } else { 0 },
    };
    Some(tiling.into_iter().enumerate().map(piece).collect())
}

/// Whether each picture has a piece that can slide out of it. A block's zero piece is its first.
fn all_can_part(board: &Board<u128>, position: &Position<u128>) -> bool {
    let can_part = |block: &Block| {
        block.pieces.clone().skip(1).any(|piece| board.reach(position, piece).count() > 1)
    };
    board.parts.blocks.iter().all(can_part)
}

/// Walls that keep the floor in one piece, and shut no picture in. They like to lean on the edge or
/// on each other, since lone pillars everywhere would pin every large piece where it is.
fn place_walls(
    board: &Board<u128>,
    mut position: Position<u128>,
    count: usize,
    rng: &mut Rng,
) -> Option<u128> {
    let mut floor = board.floor;
    let walls = |floor: u128| board.floor.without(&floor);
    for _ in 0..60 * count {
        let bit = position.free.each().nth(rng.below(position.free.count() as usize))?;
        let leanings = Cell::STEPS
            .iter()
            .filter(|&&step| !board.holds(&floor, board.cell(bit) + step))
            .count();
        if walls(floor).count() as usize == count || !rng.percent([12, 35, 100][leanings.min(2)]) {
            continue;
        }
        let mut flip = |position: &mut Position<u128>| {
            position.free.flip(bit);
            floor.flip(bit);
            floor
        };
        let rest = flip(&mut position);
        if board.flood(1 << rest.first()?, &rest, Axis::Free) != rest
            || !all_can_part(board, &position)
        {
            flip(&mut position);
        }
    }
    (walls(floor).count() as usize == count && all_can_part(board, &position)).then(|| walls(floor))
}
