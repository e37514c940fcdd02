mod files;
mod play;
mod solver;

use puzzle::{Refusal, Rng, Rules};

use crate::{BlockData, Cell, Figures, Layout, Move, Picture, PieceData, Shape, State};

/// A piece: its shape, its head in the picture, and its head on the grid.
type Placed = (i64, (i16, i16), (i16, i16));

/// One of each booster, 60 seconds, and 2 x 2 pictures.
fn layout(size: (i64, i64), walls: &[(i16, i16)], pictures: &[&[Placed]]) -> Layout {
    let point = |(x, y)| Cell::new(x, y).into();
    let piece = |(index, &(shape_type, home, start)): (usize, &Placed)| PieceData {
        start_pos: point(start),
        head_position: point(home),
        shape_type,
        is_zero_pos: index == 0,
        move_axis: 0,
    };
    let block = |pieces: &&[Placed]| BlockData {
        color_key: "mint".into(),
        block_size: point((2, 2)),
        sprite_name: "fox".into(),
        piece_datas: pieces.iter().enumerate().map(piece).collect(),
    };
    Layout {
        cols: size.0,
        rows: size.1,
        time_limit: 60,
        freeze_booster_count: 1,
        hint_booster_count: 1,
        shuffle_booster_count: 1,
        grid_expander_booster_count: 1,
        obstacles: walls.iter().copied().map(point).collect(),
        blocks: pictures.iter().map(block).collect(),
    }
}

/// Two flat bars on a 4 x 4 grid: `2,3>0,1` wins.
fn two_bars() -> Layout {
    layout((4, 4), &[], &[&[(0, (0, 0), (0, 0)), (0, (0, 1), (2, 3))]])
}

fn start(layout: &Layout) -> State {
    assert_eq!(Picture::validate(layout), []);
    Picture::start(layout, &Figures::default())
}

fn play(state: &mut State, line: &str) -> Result<(), Refusal> {
    line.split(' ').try_for_each(|word| state.play(&word.parse::<Move>().unwrap(), &mut ()))
}

/// A small valid level with walls and locks, its pieces dropped anywhere. It may not be winnable.
fn random_layout(seed: u64) -> Layout {
    const CUTS: [[(i64, (i16, i16)); 2]; 4] = [
        [(0, (0, 0)), (0, (0, 1))],
        [(1, (0, 0)), (1, (1, 0))],
        [(2, (0, 0)), (4, (0, 1))],
        [(3, (0, 0)), (4, (1, 0))],
    ];
    let rng = &mut Rng::new(seed);
    loop {
        let (cols, rows) = (rng.between(3, 4), rng.between(3, 4));
        let anywhere = |rng: &mut Rng| (rng.below(cols) as i16, rng.below(rows) as i16);
        let walls: Vec<_> = (0..rng.below(3)).map(|_| anywhere(rng)).collect();
        let pictures =
            [0; 2].map(|_| CUTS[rng.below(4)].map(|(shape, home)| (shape, home, anywhere(rng))));
        let mut layout = layout((cols as i64, rows as i64), &walls, &[&pictures[0], &pictures[1]]);
        layout.blocks[0].piece_datas[1].move_axis = rng.below(9).saturating_sub(6) as i64;
        if Picture::validate(&layout).is_empty() {
            return layout;
        }
    }
}

/// Every legal drag, found cell by cell and with none of the rules' own code.
fn plain_drags(state: &State) -> Vec<Move> {
    let cells_of =
        |shape: Shape, head: Cell| shape.cells().iter().map(move |&offset| head + offset);
    let on_board = || {
        state
            .heads()
            .iter()
            .zip(&state.parts().pieces)
            .filter_map(|(head, piece)| Some(((*head)?, piece)))
    };
    let mut drags = Vec::new();
    for (from, piece) in on_board() {
        let others = on_board()
            .filter(|other| other.0 != from)
            .flat_map(|(head, other)| cells_of(other.shape, head));
        let taken: Vec<_> = others.chain(state.parts().walls.iter().copied()).collect();
        let fits = |head| {
            cells_of(piece.shape, head)
                .all(|cell| cell.is_within(state.size()) && !taken.contains(&cell))
        };
        let (mut reached, mut next) = (vec![from], 0);
        while let Some(&head) = reached.get(next) {
            for step in Cell::STEPS.into_iter().filter(|&step| piece.axis.allows(step)) {
                if fits(head + step) && !reached.contains(&(head + step)) {
                    reached.push(head + step);
                }
            }
            next += 1;
        }
        drags.extend(reached[1..].iter().map(|&to| Move::Drag(crate::Drag { from, to })));
    }
    drags
}
