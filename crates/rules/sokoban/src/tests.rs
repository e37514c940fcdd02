mod files;
mod play;
mod solver;

use puzzle::{Refusal, Rng, Rules};

use crate::{Board, Layout, Sokoban, State};

fn layout(rows: &[&str]) -> Layout {
    Layout { rows: rows.iter().map(|&row| row.to_owned()).collect(), ..Layout::default() }
}

fn start(rows: &[&str]) -> State {
    State::new(Board::new(&layout(rows)))
}

fn play(state: &mut State, moves: &str) -> Result<(), Refusal> {
    Sokoban::read_line(moves)
        .unwrap()
        .into_iter()
        .try_for_each(|timed| state.play(timed.play, &mut ()))
}

/// A small map with no outer wall: classic, classic with extras, or with a door and every mechanic.
fn small_layout(rng: &mut Rng) -> Layout {
    let (width, height, kind) = (rng.between(3, 6), rng.between(3, 5), rng.below(3));
    let goals = rng.between(usize::from(kind < 2), if kind == 0 { 4 } else { 2 });
    let mut letters = vec![b'@'];
    (0..goals).for_each(|_| {
        letters.extend(
            *rng.pick(
                &[b"$.".as_slice(), b"$.", b"* ", b"%.", b"& "][..if kind == 0 { 3 } else { 5 }],
            )
            .unwrap(),
        )
    });
    letters.extend(if kind == 2 { b"TE".as_slice() } else { b"" });
    letters.extend((0..kind * 3).map(|_| *rng.pick(b"$$%kkoo~~~").unwrap()));
    letters.resize_with((width * height).max(letters.len().next_multiple_of(width)), || {
        *rng.pick(b"     #").unwrap()
    });
    rng.shuffle(&mut letters);
    Layout {
        rows: letters.chunks(width).map(|row| String::from_utf8(row.to_vec()).unwrap()).collect(),
        ..Layout::default()
    }
}
