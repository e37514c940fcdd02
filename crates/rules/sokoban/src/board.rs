//! The board, and what one step does to it.

use puzzle::{Outcome, Refusal};

use crate::{Layout, Way};

/// Counted in reading order.
pub type Cell = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    Wall,
    Floor,
    Goal,
    Hole,
    /// A hole with a box in it, which is floor.
    Filled,
    Fragile,
    Keycode,
    Terminal,
    Door,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cargo {
    Box,
    KeyBox,
}

/// All that one step did, so that it can be shown and taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub way: Way,
    pub pushed: Option<Cargo>,
    /// What was pushed went into a hole.
    pub filled: bool,
    /// The floor gave way behind the player.
    pub crumbled: bool,
    pub collected: bool,
    pub unlocked: bool,
}

impl Step {
    /// Whether it did more than move the player.
    pub fn changes_the_board(self) -> bool {
        self.pushed.is_some() || self.crumbled || self.collected || self.unlocked
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    width: usize,
    tiles: Vec<Tile>,
    cargo: Vec<Option<Cargo>>,
    player: Cell,
    keycodes_left: usize,
    goals_left: usize,
    has_door: bool,
    is_unlocked: bool,
    has_lost_a_key_box: bool,
}

impl Board {
    pub fn new(layout: &Layout) -> Self {
        let width = layout.width();
        let letters: Vec<_> = layout
            .rows
            .iter()
            .flat_map(|row| row.chars().chain(std::iter::repeat(' ')).take(width))
            .collect();
        let tile = |letter: &char| match letter {
            '#' => Tile::Wall,
            '.' | '*' | '+' | '&' => Tile::Goal,
            'o' => Tile::Hole,
            '~' => Tile::Fragile,
            'k' => Tile::Keycode,
            'T' => Tile::Terminal,
            'E' => Tile::Door,
            _ => Tile::Floor,
        };
        let cargo = |letter: &char| match letter {
            '$' | '*' => Some(Cargo::Box),
            '%' | '&' => Some(Cargo::KeyBox),
            _ => None,
        };
        Self {
            width,
            tiles: letters.iter().map(tile).collect(),
            cargo: letters.iter().map(cargo).collect(),
            player: letters
                .iter()
                .position(|letter| "@+".contains(*letter))
                .expect("the layout was validated"),
            keycodes_left: layout.count("k"),
            goals_left: layout.count(".+"),
            has_door: layout.count("E") > 0,
            is_unlocked: false,
            has_lost_a_key_box: false,
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    pub fn cells(&self) -> std::ops::Range<Cell> {
        0..self.tiles.len()
    }

    /// Its column and row.
    pub fn place(&self, cell: Cell) -> [usize; 2] {
        [cell % self.width, cell / self.width]
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles[cell]
    }

    pub fn cargo(&self, cell: Cell) -> Option<Cargo> {
        self.cargo[cell]
    }

    pub fn player(&self) -> Cell {
        self.player
    }

    /// The keycodes that are not held, and the goals that have no box.
    pub fn missing(&self) -> [usize; 2] {
        [self.keycodes_left, self.goals_left]
    }

    pub fn has_door(&self) -> bool {
        self.has_door
    }

    pub fn is_unlocked(&self) -> bool {
        self.is_unlocked
    }

    /// `None` over the map's edge.
    pub fn next(&self, cell: Cell, way: Way) -> Option<Cell> {
        match way {
            Way::Up => cell.checked_sub(self.width),
            Way::Down => Some(cell + self.width).filter(|&below| below < self.tiles.len()),
            Way::Left => (!cell.is_multiple_of(self.width)).then(|| cell - 1),
            Way::Right => Some(cell + 1).filter(|right| !right.is_multiple_of(self.width)),
        }
    }

    /// Whether the player could ever be on each cell, were it not for boxes, holes and locks.
    pub fn inside(&self) -> Vec<bool> {
        let (mut inside, mut reached) = (vec![false; self.tiles.len()], vec![self.player]);
        while let Some(cell) = reached.pop() {
            if self.tiles[cell] != Tile::Wall
                && !std::mem::replace(&mut inside[cell], true)
                && self.tiles[cell] != Tile::Door
            {
                reached.extend(Way::ALL.into_iter().filter_map(|way| self.next(cell, way)));
            }
        }
        inside
    }

    /// Leaving boxes aside.
    pub fn bears_the_player(&self, cell: Cell) -> bool {
        !matches!(self.tiles[cell], Tile::Wall | Tile::Hole)
            && (self.tiles[cell] != Tile::Door || self.is_unlocked)
    }

    /// Leaving boxes aside.
    pub fn takes_a_box(&self, cell: Cell) -> bool {
        !matches!(self.tiles[cell], Tile::Wall | Tile::Keycode | Tile::Terminal | Tile::Door)
    }

    pub fn outcome(&self) -> Outcome {
        match self.has_door {
            _ if self.has_lost_a_key_box => Outcome::Lost,
            true if self.tiles[self.player] == Tile::Door => Outcome::Won,
            false if self.goals_left == 0 => Outcome::Won,
            _ => Outcome::Playing,
        }
    }

    /// What a step would do.
    pub fn try_step(&self, way: Way) -> Result<Step, Refusal> {
        let to = self.next(self.player, way).ok_or(Refusal("the map ends there"))?;
        if !self.bears_the_player(to) {
            return Err(Refusal(match self.tiles[to] {
                Tile::Hole => "a hole is in the way",
                Tile::Door => "the door is locked",
                _ => "a wall is in the way",
            }));
        }
        let beyond = self.cargo[to].map(|_| {
            let is_free = |&beyond: &Cell| self.takes_a_box(beyond) && self.cargo[beyond].is_none();
            self.next(to, way).filter(is_free).ok_or(Refusal("the box cannot move that way"))
        });
        Ok(Step {
            way,
            pushed: self.cargo[to],
            filled: beyond.transpose()?.is_some_and(|beyond| self.tiles[beyond] == Tile::Hole),
            crumbled: self.tiles[self.player] == Tile::Fragile,
            collected: self.tiles[to] == Tile::Keycode,
            unlocked: self.tiles[to] == Tile::Terminal
                && self.has_door
                && !self.is_unlocked
                && self.missing() == [0, 0],
        })
    }

    /// Makes a step that [`Board::try_step`] gave.
    pub fn apply(&mut self, step: Step) {
        let to = self.beside(self.player, step.way);
        self.change(step, self.player, true);
        self.player = to;
    }

    /// Takes back the step that was last applied.
    pub fn revert(&mut self, step: Step) {
        self.player = self.beside(self.player, step.way.opposite());
        self.change(step, self.player, false);
    }

    /// For a cell that is known to have a neighbour that way.
    pub fn beside(&self, cell: Cell, way: Way) -> Cell {
        let [right, down] = way.offset();
        cell.wrapping_add_signed(right + down * self.width as isize)
    }

    /// Sets everything that a step from `from` touches to how it is after the step, or before it.
    fn change(&mut self, step: Step, from: Cell, after: bool) {
        let to = self.beside(from, step.way);
        if let Some(cargo) = step.pushed {
            let beyond = self.beside(to, step.way);
            self.load(to, (!after).then_some(cargo));
            self.load(beyond, (after && !step.filled).then_some(cargo));
            if step.filled {
                self.tiles[beyond] = if after { Tile::Filled } else { Tile::Hole };
                self.has_lost_a_key_box = after && cargo == Cargo::KeyBox;
            }
        }
        if step.crumbled {
            self.tiles[from] = if after { Tile::Hole } else { Tile::Fragile };
        }
        if step.collected {
            self.tiles[to] = if after { Tile::Floor } else { Tile::Keycode };
            self.keycodes_left =
                if after { self.keycodes_left - 1 } else { self.keycodes_left + 1 };
        }
        self.is_unlocked ^= step.unlocked;
    }

    fn load(&mut self, cell: Cell, cargo: Option<Cargo>) {
        let former = std::mem::replace(&mut self.cargo[cell], cargo);
        if self.tiles[cell] == Tile::Goal {
            self.goals_left =
                self.goals_left + usize::from(former.is_some()) - usize::from(cargo.is_some());
        }
    }
}
