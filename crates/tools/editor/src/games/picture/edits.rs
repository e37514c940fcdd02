//! Changes to a Picture Blocks layout.

use picture_rules::{
    Axis, BlockData, Cell, Layout, PALETTE, PieceData, SPRITES, Shape, color_named,
};

fn size_of(piece: &PieceData) -> Cell {
    Shape::numbered(piece.shape_type).map_or(Cell::new(1, 1), Shape::size)
}

/// A block, and a piece of it.
pub fn piece_at(layout: &Layout, cell: Cell) -> Option<[usize; 2]> {
    let within = |(block, data): (usize, &BlockData)| {
        Some([
            block,
            data.piece_datas.iter().rposition(|piece| piece.cells().any(|own| own == cell))?,
        ])
    };
    layout.blocks.iter().enumerate().rev().find_map(within)
}

pub fn is_free(layout: &Layout, cell: Cell) -> bool {
    cell.is_within(layout.size())
        && piece_at(layout, cell).is_none()
        && layout.obstacles.iter().all(|wall| wall.cell() != cell)
}

pub fn fits(layout: &Layout, shape: Shape, head: Cell) -> bool {
    shape.cells().iter().all(|&offset| is_free(layout, head + offset))
}

/// Has a piece start as near to `head` as a grid of `size` allows.
pub fn put(piece: &mut PieceData, head: Cell, size: Cell) {
    let last = size - size_of(piece);
    piece.start_pos = Cell::new(head.x.min(last.x).max(0), head.y.min(last.y).max(0)).into();
}

/// Makes a block of one piece, in a colour and with a sprite that no other has.
pub fn place(layout: &mut Layout, shape: Shape, head: Cell) {
    if !fits(layout, shape, head) {
        return;
    }
    let blocks = &layout.blocks;
    let color = PALETTE
        .iter()
        .map(|&(name, _)| name)
        .min_by_key(|name| blocks.iter().filter(|block| block.color_key == *name).count());
    let sprite = SPRITES
        .iter()
        .min_by_key(|name| blocks.iter().filter(|block| block.sprite_name == **name).count());
    let piece = PieceData {
        start_pos: head.into(),
        head_position: Cell::default().into(),
        shape_type: shape.number() as i64,
        is_zero_pos: true,
        move_axis: 0,
    };
    layout.blocks.push(BlockData {
        color_key: color.unwrap_or_default().into(),
        block_size: shape.size().into(),
        sprite_name: sprite.copied().unwrap_or_default().into(),
        piece_datas: vec![piece],
    });
}

/// `selected` goes on meaning the same block.
pub fn remove_block(layout: &mut Layout, block: usize, selected: &mut Option<usize>) -> BlockData {
    *selected = selected
        .filter(|&selected| selected != block)
        .map(|selected| selected - usize::from(selected > block));
    layout.blocks.remove(block)
}

/// A block's last piece takes the block with it. Its zero passes to the first that is left.
pub fn remove_piece(layout: &mut Layout, [block, piece]: [usize; 2], selected: &mut Option<usize>) {
    let pieces = &mut layout.blocks[block].piece_datas;
    let was_zero = pieces.remove(piece).is_zero_pos;
    match pieces.first_mut() {
        Some(first) => first.is_zero_pos |= was_zero,
        None => _ = remove_block(layout, block, selected),
    }
}

/// Where the block's corner would be on the grid, with every piece joined to its zero.
fn corner(block: &BlockData) -> Cell {
    let zero =
        block.piece_datas.iter().find(|piece| piece.is_zero_pos).or(block.piece_datas.first());
    zero.map_or(Cell::default(), |piece| piece.start_pos.cell() - piece.head_position.cell())
}

/// Folds `other` into the selected block, which keeps its colour, sprite and zero.
pub fn merge(layout: &mut Layout, other: usize, selected: &mut Option<usize>) {
    let mut other = remove_block(layout, other, selected);
    let Some(block) = selected.map(|selected| &mut layout.blocks[selected]) else { return };
    let [own, others] = [corner(block), corner(&other)];
    let [own_end, others_end] = [own + block.block_size.cell(), others + other.block_size.cell()];
    let least = Cell::new(own.x.min(others.x), own.y.min(others.y));
    block.block_size =
        (Cell::new(own_end.x.max(others_end.x), own_end.y.max(others_end.y)) - least).into();
    other.piece_datas.iter_mut().for_each(|piece| piece.is_zero_pos = false);
    for (pieces, corner) in [(&mut block.piece_datas, own), (&mut other.piece_datas, others)] {
        pieces.iter_mut().for_each(|piece| {
            piece.head_position = (piece.head_position.cell() + corner - least).into()
        });
    }
    block.piece_datas.append(&mut other.piece_datas);
}

/// The layout on a grid of `size`, less whatever the rules could not hold.
pub fn startable(layout: &Layout, size: Cell) -> Layout {
    let mut layout = Layout {
        cols: size.x.into(),
        rows: size.y.into(),
        time_limit: layout.time_limit.clamp(1, 36_000),
        ..layout.clone()
    };
    layout.obstacles.retain(|wall| wall.cell().is_within(size));
    for block in &mut layout.blocks {
        block.color_key = PALETTE[color_named(&block.color_key).unwrap_or(0)].0.into();
        let size_given = block.block_size.cell();
        block.block_size = Cell::new(size_given.x.max(1), size_given.y.max(1)).into();
        block.piece_datas.retain(|piece| {
            piece.cells().next().is_some() && piece.cells().all(|cell| cell.is_within(size))
        });
        block.piece_datas.iter_mut().for_each(|piece| {
            piece.move_axis = Axis::numbered(piece.move_axis).unwrap_or(Axis::Free) as i64
        });
    }
    layout.blocks.retain(|block| !block.piece_datas.is_empty());
    layout
}
