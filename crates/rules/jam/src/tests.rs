mod files;
mod play;
mod solver;

use puzzle::Rng;

use crate::{Figures, Layout, State};

fn layout(rows: &[&str]) -> Layout {
    Layout { rows: rows.iter().map(|&row| row.to_owned()).collect() }
}

fn start(rows: &[&str]) -> State {
    State::new(&layout(rows), Figures::default())
}

/// Up to 15 characters, with boxes, holes and floor. Some cannot be won.
fn small_layout(rng: &mut Rng) -> Layout {
    let (width, height) = (rng.between(2, 5), rng.between(3, 5));
    let matches = (width * height / 3).min(rng.between(2, 5));
    let colors: Vec<_> = (0..matches).map(|_| *rng.pick(b"RGBYPOC").unwrap()).collect();
    let mut cells = colors.repeat(3);
    cells.iter_mut().filter(|_| rng.percent(15)).for_each(u8::make_ascii_lowercase);
    cells.resize_with(width * height, || *rng.pick(b"..#").unwrap());
    rng.shuffle(&mut cells);
    Layout {
        rows: cells.chunks(width).map(|row| String::from_utf8(row.to_vec()).unwrap()).collect(),
    }
}
