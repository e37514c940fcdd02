//! The parts of a map that never change, as a few long rectangles.

use scene::{Rect, Vec2, vec2};
use sokoban_rules::{Board, Cell, Tile};

/// How far the floor goes on under the walls, to fill their round corners.
const UNDER_WALLS: f32 = 0.3;

#[derive(Default)]
pub struct Plan {
    pub inside: Vec<bool>,
    /// Runs along the rows.
    pub floor: Vec<Rect>,
    /// Runs along the rows, down the columns, and between two rows where walls are thick. Drawn over
    /// each other with round corners, they join up.
    pub walls: Vec<Rect>,
    pub door: Option<Cell>,
}

impl Plan {
    pub fn of(board: &Board) -> Self {
        let (inside, width, height) = (board.inside(), board.width(), board.height());
        let is_wall = |x: usize, y: usize| y < height && board.tile(y * width + x) == Tile::Wall;
        let transposed =
            |run: Rect| Rect { min: vec2(run.min.y, run.min.x), max: vec2(run.max.y, run.max.x) };
        let is_long = |run: &Rect| run.size().max_element() > 1.0;
        let mut walls = runs([width, height], is_wall);
        walls.extend(
            runs([height, width], |y, x| is_wall(x, y)).into_iter().map(transposed).filter(is_long),
        );
        let thick = runs([width, height], |x, y| is_wall(x, y) && is_wall(x, y + 1))
            .into_iter()
            .filter(is_long);
        walls.extend(thick.map(|run| Rect { max: run.max + Vec2::Y, ..run }));
        let is_door = |cell| board.tile(cell) == Tile::Door;
        let is_room = |x, y| inside[y * width + x] && !is_door(y * width + x);
        let rooms = runs([width, height], is_room).into_iter().map(|run| run.grown(UNDER_WALLS));
        let floor = rooms.chain(runs([width, height], |x, y| is_door(y * width + x))).collect();
        Self { door: board.cells().find(|&cell| is_door(cell)), inside, floor, walls }
    }
}

fn runs([width, height]: [usize; 2], holds: impl Fn(usize, usize) -> bool) -> Vec<Rect> {
    let mut runs = Vec::<Rect>::new();
    for (x, y) in
        (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).filter(|&(x, y)| holds(x, y))
    {
        match runs.last_mut().filter(|_| x > 0 && holds(x - 1, y)) {
            Some(run) => run.max.x += 1.0,
            None => runs.push(Rect::new(vec2(x as f32, y as f32), Vec2::ONE)),
        }
    }
    runs
}
