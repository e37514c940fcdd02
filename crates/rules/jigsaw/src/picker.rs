//! Finding the piece under a point, without looking at them all.

use glam::{IVec2, Vec2, ivec2};
use lyon::algorithms::hit_test::hit_test_path;
use lyon::math::point;
use lyon::path::FillRule;
use rustc_hash::FxHashMap;

use crate::{Cut, Piece, State};

/// Outlines are followed this closely, in table units.
const TOLERANCE: f32 = 2.0;

/// Pieces by the square of the table that their middle is in.
pub struct Picker {
    /// No part of a piece is farther than this from its middle.
    reach: i32,
    squares: FxHashMap<IVec2, Vec<Piece>>,
    square_of: Vec<IVec2>,
}

impl Picker {
    pub fn new(state: &State) -> Self {
        let (reach, pieces) = (state.geometry().slot.max_element() / 2, state.geometry().pieces());
        let mut picker = Self {
            reach,
            squares: FxHashMap::default(),
            square_of: vec![IVec2::MAX; pieces as usize],
        };
        (0..pieces).for_each(|piece| picker.update(state, piece));
        picker
    }

    fn square(&self, at: IVec2) -> IVec2 {
        at.div_euclid(IVec2::splat(2 * self.reach))
    }

    /// Call it for each piece that may have moved.
    pub fn update(&mut self, state: &State, piece: Piece) {
        let square = self.square(state.center(piece));
        let former = std::mem::replace(&mut self.square_of[piece as usize], square);
        if former != square {
            if let Some(pieces) = self.squares.get_mut(&former) {
                pieces.retain(|&other| other != piece);
            }
            self.squares.entry(square).or_default().push(piece);
        }
    }

    /// The few pieces that could be under a point.
    pub fn near(&self, at: IVec2) -> impl Iterator<Item = Piece> {
        let first = self.square(at - self.reach);
        let squares = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].map(|step| first + step);
        squares.into_iter().filter_map(|square| self.squares.get(&square)).flatten().copied()
    }

    /// Those whose outlines hold the point. `cut` is in table units.
    pub fn under(&self, state: &State, cut: &Cut, at: IVec2) -> impl Iterator<Item = Piece> {
        self.near(at).filter(move |&piece| {
            let unturn = [Vec2::X, Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y]
                [usize::from(state.group(piece).pose.turn)];
            let from_middle = unturn.rotate((at - state.center(piece)).as_vec2());
            let in_picture = (cut.place(piece).as_vec2() + 0.5) * cut.cell() + from_middle;
            let is_inside = || {
                hit_test_path(
                    &point(in_picture.x, in_picture.y),
                    &cut.outline(piece),
                    FillRule::NonZero,
                    TOLERANCE,
                )
            };
            from_middle.abs().max_element() <= self.reach as f32 && is_inside()
        })
    }
}
