//! The generator: build a room, set the boxes on their goals, and pull them as far as they will go.
//! The pulls are explored breadth first, so a position's depth is its fewest pushes. A room that is
//! too shallow is changed a cell at a time, and keeps each change that does not make it shallower.

use puzzle::{Effort, Generate, Order, Problem, Proven, Ramp, Recipe, Rng, SearchOptions, Verdict};
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::solver::course::Course;
use crate::solver::maze::{Frame, Maze, Position};
use crate::{Board, Layout, Sokoban, Way, solver};

/// Words enough for the largest room.
const WORDS: usize = 4;
/// Both bound one attempt.
const MOST_POSITIONS: usize = 200_000;
const MOST_CHANGES: usize = 80;
/// A level that takes more than this to solve would keep a hint waiting.
const PROOF_NODES: u64 = 200_000;

/// Each setting runs from its first figure to its second over a batch.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// Of the room, inside its outer wall.
    pub width: Ramp,
    pub height: Ramp,
    pub boxes: Ramp,
    pub wall_percent: Ramp,
    /// The fewest pushes that a level may need. It needs at most a quarter more.
    pub pushes: Ramp,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            width: Ramp(5, 7),
            height: Ramp(5, 8),
            boxes: Ramp(2, 5),
            wall_percent: Ramp(24, 32),
            pushes: Ramp(5, 34),
        }
    }
}

impl Generate for Sokoban {
    type Settings = Settings;

    const SHIPPED: Option<Recipe> =
        Some(Recipe { pack: "classic", seed: 2027, designed: 0, count: 100 });

    fn validate_settings(settings: &Settings) -> Vec<Problem> {
        let checks = [
            settings.width.outside("width", 3, 14),
            settings.height.outside("height", 3, 14),
            settings.boxes.outside("boxes", 1, 8),
            settings.wall_percent.outside("wallPercent", 0, 50),
            settings.pushes.outside("pushes", 1, 200),
        ];
        checks.into_iter().flatten().collect()
    }

    fn attempt(settings: &Settings, order: Order, rng: &mut Rng) -> Option<Proven<Self>> {
        let at = |ramp: Ramp| ramp.at(order.effort);
        // Rooms grow sooner than the pushes do, so that there is space for them.
        let early = |ramp: Ramp| ramp.at(Effort(order.effort.0 * 4 / 3).min(Effort::FULL));
        let mut room =
            Room::new([settings.width, settings.height].map(early), at(settings.wall_percent), rng);
        room.furnish(early(settings.boxes), rng)?;
        let room = room.deepen(at(settings.pushes), rng)?;

        let title = Some(format!("Circuit {}-{}", order.seed, order.serial + 1));
        let layout = Layout { title, rows: room.rows(), story: Vec::new() };
        let (board, options) =
            (Board::new(&layout), SearchOptions { optimal: true, ..SearchOptions::HINT });
        let Verdict::Solved(solution) = solver::search(&board, options).run(PROOF_NODES)? else {
            return None;
        };
        Some(Proven {
            difficulty: solver::difficulty(&board, &solution),
            layout,
            solution,
            losing: None,
        })
    }
}

/// Map letters, with a wall all round.
#[derive(Clone)]
struct Room {
    width: usize,
    letters: Vec<u8>,
}

impl Room {
    fn new([width, height]: [usize; 2], wall_percent: usize, rng: &mut Rng) -> Self {
        let mut room = Self { width: width + 2, letters: vec![b'#'; (width + 2) * (height + 2)] };
        let mut inner: Vec<_> =
            (1..=height).flat_map(|y| (1..=width).map(move |x| y * (width + 2) + x)).collect();
        inner.iter().for_each(|&cell| room.letters[cell] = b' ');
        rng.shuffle(&mut inner);
        let floor_left = inner.len() - inner.len() * wall_percent / 100;
        for &cell in inner.iter().chain(&inner) {
            if room.floor().count() > floor_left && room.letters[cell] == b' ' {
                room.letters[cell] = b'#';
                room.letters[cell] = if room.is_sound() { b'#' } else { b' ' };
            }
        }
        room
    }

    fn floor(&self) -> impl Iterator<Item = usize> {
        (0..self.letters.len()).filter(|&cell| self.letters[cell] != b'#')
    }

    fn around(&self, cell: usize) -> impl Iterator<Item = usize> {
        [cell - self.width, cell - 1, cell + 1, cell + self.width]
            .into_iter()
            .filter(|&next| self.letters[next] != b'#')
    }

    /// Whether the floor is all of a piece, with no dead end.
    fn is_sound(&self) -> bool {
        let mut reached: Vec<_> = self.floor().take(1).collect();
        for at in 0.. {
            let Some(&cell) = reached.get(at) else { break };
            self.around(cell)
                .for_each(|next| reached.extend((!reached.contains(&next)).then_some(next)));
        }
        reached.len() == self.floor().count()
            && self.floor().all(|cell| self.around(cell).count() > 1)
    }

    /// Goals that tend to keep together, each with its box, and the player.
    fn furnish(&mut self, boxes: usize, rng: &mut Rng) -> Option<()> {
        let mut last = None;
        for letter in std::iter::repeat_n(b'*', boxes).chain([b'@']) {
            let bare = |cells: &mut dyn Iterator<Item = usize>| {
                cells.filter(|&cell| self.letters[cell] == b' ').collect::<Vec<_>>()
            };
            let near = last
                .filter(|_| rng.percent(70))
                .map(|last| bare(&mut self.around(last)))
                .filter(|near| !near.is_empty());
            let cell = *rng.pick(&near.unwrap_or_else(|| bare(&mut self.floor())))?;
            (self.letters[cell], last) = (letter, Some(cell));
        }
        Some(())
    }

    /// The room with a goal or a wall moved, if it is still sound.
    fn changed(&self, rng: &mut Rng) -> Option<Self> {
        let height = self.letters.len() / self.width;
        let mut inner = |letter| {
            let cells = (1..height - 1)
                .flat_map(|y| (1..self.width - 1).map(move |x| y * self.width + x))
                .filter(|&cell| self.letters[cell] == letter);
            rng.pick(&cells.collect::<Vec<_>>()).copied()
        };
        let (bare, goal, wall) = (inner(b' ')?, inner(b'*')?, inner(b'#'));
        let mut room = self.clone();
        room.letters.swap(bare, wall.filter(|_| rng.percent(65)).unwrap_or(goal));
        room.is_sound().then_some(room)
    }

    /// A room near this one, in a position that needs at least so many pushes.
    fn deepen(mut self, pushes: usize, rng: &mut Rng) -> Option<Self> {
        let (mut deepest, mut positions_left) = (0, MOST_POSITIONS);
        let mut candidate = self.clone();
        for _ in 0..MOST_CHANGES {
            match candidate.pull(pushes, &mut positions_left) {
                Ok(pulled) => return Some(pulled),
                Err(_) if positions_left == 0 => break,
                Err(depth) if depth >= deepest => (self, deepest) = (candidate, depth),
                Err(_) => {}
            }
            candidate = (0..MOST_CHANGES).find_map(|_| self.changed(rng))?;
        }
        None
    }

    /// The boxes and the player in a position that needs at least so many pushes, or else how
    /// deep the pulls went.
    fn pull(&self, pushes: usize, positions_left: &mut usize) -> Result<Self, usize> {
        let rows =
            self.letters.chunks(self.width).map(|row| String::from_utf8_lossy(row).into_owned());
        let board = Board::new(&Layout { rows: rows.collect(), ..Layout::default() });
        let inside = board.inside();
        let maze = Maze::<WORDS>::new(&board, &inside, Frame::of(&board, &inside));
        let mut course = Course::bare(&maze);
        (course.pulls, course.live) = (true, maze.floor);

        let mut seen = FxHashSet::default();
        let mut visit = |position: Position<WORDS>, layer: &mut Vec<_>| {
            let reach = maze.reach(&position);
            layer.extend(
                seen.insert((position.boxes, reach.first())).then_some((position.boxes, reach)),
            );
            seen.len() < *positions_left
        };
        let (mut layer, mut best, mut deepest) = (Vec::new(), None, 0);
        (maze.floor - maze.goals)
            .iter()
            .for_each(|player| _ = visit(Position { player, ..maze.start }, &mut layer));
        for depth in 1..=pushes + pushes / 4 {
            let mut has_room = true;
            for (boxes, reach) in std::mem::take(&mut layer) {
                for way in Way::ALL {
                    let position = Position { boxes, ..maze.start };
                    for bit in course.movable(&maze, &position, reach, way).iter() {
                        let mut next = position;
                        maze.pull(&mut next, bit, way);
                        has_room &= visit(next, &mut layer);
                    }
                }
            }
            // The fewer boxes on goals the better, and after that the deeper.
            let choices = layer
                .iter()
                .filter(|_| depth >= pushes)
                .map(|&(boxes, reach)| ((boxes - maze.goals).count(), depth, boxes, reach));
            best = best.into_iter().chain(choices).max_by_key(|choice| (choice.0, choice.1));
            if !has_room || layer.is_empty() {
                break;
            }
            deepest = depth;
        }
        *positions_left = positions_left.saturating_sub(seen.len());
        let (_, _, boxes, reach) =
            best.filter(|choice| 3 * choice.0 > 2 * maze.goals.count()).ok_or(deepest)?;
        let bare = reach - maze.goals;
        let player = bare.iter().nth(bare.count() / 2).ok_or(deepest)?;
        let mut room = self.clone();
        for bit in maze.floor.iter() {
            let letters = if boxes.has(bit) {
                b"$*"
            } else if bit == player {
                b"@+"
            } else {
                b" ."
            };
            room.letters[maze.frame.cell(bit)] = letters[usize::from(maze.goals.has(bit))];
        }
        Ok(room)
    }

    /// Without the walls that touch no floor.
    fn rows(&self) -> Vec<String> {
        let touches_floor = |cell: usize| {
            self.floor().any(|floor| {
                (floor % self.width)
                    .abs_diff(cell % self.width)
                    .max((floor / self.width).abs_diff(cell / self.width))
                    <= 1
            })
        };
        let letters: Vec<_> = (0..self.letters.len())
            .map(|cell| if touches_floor(cell) { char::from(self.letters[cell]) } else { ' ' })
            .collect();
        let rows =
            letters.chunks(self.width).map(|row| String::from_iter(row).trim_end().to_owned());
        rows.filter(|row| !row.is_empty()).collect()
    }
}
