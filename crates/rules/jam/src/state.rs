//! The board and the bar.
//!
//! Cells only ever become free, so the floor that leads to the front is kept marked, and grows from
//! each cell that is left. No tap has to search for its path.

use arrayvec::ArrayVec;
use puzzle::{Events, Outcome, Refusal, write_number};
use smallvec::{SmallVec, smallvec};

use crate::layout::cell_of;
use crate::{COLORS, Color, Figures, Layout, MAX_SLOTS, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Hole,
    /// Free floor with no way to the front.
    Floor,
    /// Free floor with one.
    Open,
    Boxed(Color),
    /// A character with no way to the front.
    Blocked(Color),
    /// A character that can be sent.
    Ready(Color),
}

impl Cell {
    pub fn color(self) -> Option<Color> {
        match self {
            Self::Boxed(color) | Self::Blocked(color) | Self::Ready(color) => Some(color),
            Self::Hole | Self::Floor | Self::Open => None,
        }
    }

    /// Whether a neighbour's leaving would change it.
    fn is_shut_in(self) -> bool {
        matches!(self, Self::Floor | Self::Boxed(_) | Self::Blocked(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Sent(Spot),
    /// A character can be sent from now on, because its box broke or a way opened.
    Freed {
        spot: Spot,
        color: Color,
        unboxed: bool,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) tick: u64,
    figures: Figures,
    width: usize,
    height: usize,
    /// Rows that each end in a hole, with a row of holes behind them and one of open floor in front.
    cells: SmallVec<[Cell; 128]>,
    /// Each character with the cell that it came from.
    bar: ArrayVec<(Spot, Color), MAX_SLOTS>,
    held: [u8; COLORS],
    ready: usize,
    /// Characters that are boxed or blocked.
    hidden: usize,
}

// Searches copy states all the time, and a derived copy would go cell by cell.
impl Clone for State {
    fn clone(&self) -> Self {
        Self { cells: SmallVec::from_slice(&self.cells), bar: self.bar.clone(), ..*self }
    }
}

impl State {
    pub fn new(layout: &Layout, figures: Figures) -> Self {
        let cells = layout.rows.iter().flat_map(|row| row.chars().filter_map(cell_of));
        Self::of(layout.width(), &cells.collect::<Vec<_>>(), figures)
    }

    /// From rows of `width` cells, none of them yet open or ready.
    pub(crate) fn of(width: usize, board: &[Cell], figures: Figures) -> Self {
        let mut cells = smallvec![Cell::Hole; width + 1];
        for row in board.chunks(width) {
            cells.extend_from_slice(row);
            cells.push(Cell::Hole);
        }
        let front = cells.len() - width - 1;
        cells.resize(cells.len() + width, Cell::Open);
        let hidden = board.iter().filter_map(|cell| cell.color()).count();
        let (height, bar, held) = (board.len() / width, ArrayVec::new(), [0; COLORS]);
        let mut state =
            Self { tick: 0, figures, width, height, cells, bar, held, ready: 0, hidden };
        (front..front + width).for_each(|index| state.reach(index, &mut ()));
        state
    }

    pub fn figures(&self) -> Figures {
        self.figures
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub(crate) fn area(&self) -> usize {
        self.cells.len()
    }

    /// Beyond the board there are only holes.
    pub fn cell(&self, spot: Spot) -> Cell {
        let inside = usize::from(spot.x) < self.width && usize::from(spot.y) < self.height;
        if inside { self.cells[self.index(spot)] } else { Cell::Hole }
    }

    /// Every cell of the board, in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Spot { x: x as u8, y: y as u8 }))
    }

    /// The characters that can be sent, in reading order.
    pub fn ready(&self) -> impl Iterator<Item = (Spot, Color)> {
        self.cells.iter().enumerate().filter_map(|(index, cell)| match cell {
            Cell::Ready(color) => Some((self.spot(index), *color)),
            _ => None,
        })
    }

    /// From the left, each with the cell that it came from.
    pub fn bar(&self) -> &[(Spot, Color)] {
        &self.bar
    }

    pub fn is_full(&self) -> bool {
        self.bar.len() == self.figures.slots
    }

    /// How many more of a colour complete its match.
    pub(crate) fn needs(&self, color: Color) -> usize {
        self.figures.match_size - usize::from(self.held[color.index()])
    }

    /// Whether there is room to complete a match of this colour next.
    pub(crate) fn has_room_for(&self, color: Color) -> bool {
        self.bar.len() + self.needs(color) <= self.figures.slots
    }

    pub(crate) fn hidden(&self) -> usize {
        self.hidden
    }

    /// Characters that are still on the board.
    pub fn standing(&self) -> usize {
        self.ready + self.hidden
    }

    pub fn outcome(&self) -> Outcome {
        if self.standing() == 0 && self.bar.is_empty() {
            Outcome::Won
        } else if self.is_full() || self.ready == 0 {
            Outcome::Lost
        } else {
            Outcome::Playing
        }
    }

    pub fn send(&mut self, spot: Spot, events: &mut impl Events<Event>) -> Result<(), Refusal> {
        let color = match self.cell(spot) {
            _ if self.is_full() => return Err(Refusal("the bar is full")),
            Cell::Ready(color) => color,
            Cell::Boxed(_) => return Err(Refusal("that character is in a box")),
            Cell::Blocked(_) => return Err(Refusal("that character has no path to the front")),
            Cell::Hole | Cell::Floor | Cell::Open => return Err(Refusal("no character is there")),
        };
        events.record(self.tick, Event::Sent(spot));
        self.vacate(self.index(spot), events);
        let after_its_kind = self.bar.iter().rposition(|held| held.1 == color).map(|last| last + 1);
        self.bar.insert(after_its_kind.unwrap_or(self.bar.len()), (spot, color));
        self.held[color.index()] += 1;
        if self.needs(color) == 0 {
            self.bar.retain(|held| held.1 != color);
            self.held[color.index()] = 0;
        }
        Ok(())
    }

    /// The characters in an order in which they could all leave if the bar had no end. `choose` picks
    /// among so many. `None` if some are shut in for good, which no order changes.
    pub(crate) fn leaving_order(
        &self,
        mut choose: impl FnMut(usize) -> usize,
    ) -> Option<Vec<Spot>> {
        let (mut state, mut order, mut events) = (self.clone(), Vec::new(), Vec::new());
        let mut ready: Vec<_> = self.ready().map(|(spot, _)| spot).collect();
        while !ready.is_empty() {
            let spot = ready.swap_remove(choose(ready.len()));
            order.push(spot);
            state.vacate(self.index(spot), &mut events);
            ready.extend(events.drain(..).filter_map(|(_, event)| match event {
                Event::Freed { spot, .. } => Some(spot),
                Event::Sent(_) => None,
            }));
        }
        (state.hidden == 0).then_some(order)
    }

    /// Whether sending this character would open anything. If not, it never will.
    pub(crate) fn is_in_the_way(&self, spot: Spot) -> bool {
        self.guards(self.index(spot))
    }

    /// The characters that are left, which also fix what the bar holds. Of the ready ones that
    /// `matters` denies, by whether they are in the way, only the number of each colour is kept.
    pub(crate) fn write_key(&self, key: &mut Vec<u8>, matters: impl Fn(bool) -> bool) {
        let (start, mut spare) = (key.len(), [0; COLORS]);
        key.resize(start + self.cells.len().div_ceil(8), 0);
        for (index, cell) in self.cells.iter().enumerate() {
            match cell {
                Cell::Ready(color) if !matters(self.guards(index)) => spare[color.index()] += 1,
                _ => key[start + index / 8] |= u8::from(cell.color().is_some()) << (index % 8),
            }
        }
        spare.into_iter().for_each(|count| write_number(key, count));
    }

    fn guards(&self, index: usize) -> bool {
        self.neighbours(index).into_iter().any(|next| self.cells[next].is_shut_in())
    }

    fn index(&self, spot: Spot) -> usize {
        (usize::from(spot.y) + 1) * (self.width + 1) + usize::from(spot.x)
    }

    fn spot(&self, index: usize) -> Spot {
        let (index, stride) = (index as u32, self.width as u32 + 1);
        Spot { x: (index % stride) as u8, y: (index / stride - 1) as u8 }
    }

    fn neighbours(&self, index: usize) -> [usize; 4] {
        [index - self.width - 1, index - 1, index + 1, index + self.width + 1]
    }

    fn vacate(&mut self, index: usize, events: &mut impl Events<Event>) {
        (self.cells[index], self.ready) = (Cell::Open, self.ready - 1);
        for next in self.neighbours(index) {
            match self.cells[next] {
                Cell::Boxed(color) => self.free(next, color, true, events),
                Cell::Floor | Cell::Blocked(_) => self.reach(next, events),
                _ => {}
            }
        }
    }

    /// A way to the front has opened beside this cell.
    fn reach(&mut self, index: usize, events: &mut impl Events<Event>) {
        let mut reached: SmallVec<[usize; 32]> = smallvec![index];
        while let Some(index) = reached.pop() {
            match self.cells[index] {
                Cell::Blocked(color) => self.free(index, color, false, events),
                Cell::Floor => {
                    self.cells[index] = Cell::Open;
                    reached.extend_from_slice(&self.neighbours(index));
                }
                _ => {}
            }
        }
    }

    fn free(&mut self, index: usize, color: Color, unboxed: bool, events: &mut impl Events<Event>) {
        self.cells[index] = Cell::Ready(color);
        (self.ready, self.hidden) = (self.ready + 1, self.hidden - 1);
        events.record(self.tick, Event::Freed { spot: self.spot(index), color, unboxed });
    }
}
