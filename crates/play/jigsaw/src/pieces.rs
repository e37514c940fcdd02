//! The lists that pieces are drawn from.
//!
//! A piece that changes is hidden where it was and added at the end, which is on top. So a move
//! uploads only its own pieces. Large groups have a list of their own, under all others, so that
//! they never bury a loose piece.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use jigsaw_rules::{Group, Piece, State, tray_center, tray_of};
use scene::ease;
use scene::{Cutout, CutoutsId, Resources, Vec2};

use crate::skin::{GLIDE_SECONDS, Skin};

/// A group of at least this many is a large one.
pub const LARGE: usize = 6;

pub struct Pieces {
    /// Large groups, and the others.
    pub resting: [CutoutsId; 2],
    /// Those that are selected or carried. Each keeps its place in a resting list, hidden.
    pub lifted: CutoutsId,
    lifted_pieces: Vec<Piece>,
    /// Each piece's list and its place in it, if it is shown.
    places: Vec<Option<(usize, usize)>>,
}

impl Pieces {
    pub fn new(count: usize, resources: &mut Resources) -> Self {
        Self {
            resting: [0; 2].map(|_| resources.add_cutouts(2 * count)),
            lifted: resources.add_cutouts(count),
            lifted_pieces: Vec::new(),
            places: vec![None; count],
        }
    }

    pub fn free(self, resources: &mut Resources) {
        self.resting.into_iter().chain([self.lifted]).for_each(|list| resources.free_cutouts(list));
    }

    /// Greater for a piece that is drawn later.
    pub fn height(&self, piece: Piece) -> Option<(usize, usize)> {
        self.places[piece as usize]
    }

    /// Hides them all.
    pub fn clear(&mut self, resources: &mut Resources) {
        self.resting.into_iter().for_each(|list| resources.edit_cutouts(list).truncate(0));
        self.places.fill(None);
        self.lifted_pieces.clear();
    }

    pub fn hide(&mut self, group: &Group, resources: &mut Resources) {
        group.pieces.iter().for_each(|&piece| _ = self.take(piece, resources));
    }

    /// Shows a group on top of its list. Each piece that was shown glides from where it was.
    pub fn place(
        &mut self,
        group: &Group,
        state: &State,
        skin: &Skin,
        resources: &mut Resources,
        time: f32,
    ) {
        let (layer, geometry) = (usize::from(group.pieces.len() < LARGE), state.geometry());
        let (origin, turn) =
            (tray_center(tray_of(group.pose.at)), f32::from(group.pose.turn) * FRAC_PI_2);
        for &piece in &group.pieces {
            let joined = geometry
                .neighbours(piece)
                .map(|other| other.is_some_and(|other| state.leader(other) == group.pieces[0]));
            let cutout = skin.cutout(
                piece,
                (geometry.center(piece, group.pose) - origin).as_vec2(),
                turn,
                joined,
            );
            let cutout = self
                .take(piece, resources)
                .map_or(cutout, |former| gliding(cutout, pose_at(&former, time), time));
            if resources.cutouts(self.resting[layer]).len() == 2 * self.places.len() {
                self.compact(layer, geometry.grid.x, resources);
            }
            let list = resources.edit_cutouts(self.resting[layer]);
            self.places[piece as usize] = Some((layer, list.len()));
            list.push(cutout);
        }
    }

    fn take(&mut self, piece: Piece, resources: &mut Resources) -> Option<Cutout> {
        let place = self.places[piece as usize].take()?;
        Some(self.replace(place, Cutout::hidden(), resources))
    }

    fn replace(
        &self,
        (layer, index): (usize, usize),
        cutout: Cutout,
        resources: &mut Resources,
    ) -> Cutout {
        let list = resources.edit_cutouts(self.resting[layer]);
        let former = list[index];
        list.set(index, cutout);
        former
    }

    fn compact(&mut self, layer: usize, columns: u32, resources: &mut Resources) {
        let (list, mut kept) = (resources.edit_cutouts(self.resting[layer]), 0);
        for index in 0..list.len() {
            let cutout = list[index];
            if cutout != Cutout::hidden() {
                self.places
                    [(u32::from(cutout.cell[1]) * columns + u32::from(cutout.cell[0])) as usize] =
                    Some((layer, kept));
                list.set(kept, cutout);
                kept += 1;
            }
        }
        list.truncate(kept);
    }

    /// Nothing may be lifted already.
    pub fn lift(&mut self, pieces: impl Iterator<Item = Piece>, resources: &mut Resources) {
        resources.edit_cutouts(self.lifted).truncate(0);
        for (piece, place) in pieces.filter_map(|piece| Some((piece, self.places[piece as usize]?)))
        {
            let cutout = self.replace(place, Cutout::hidden(), resources);
            resources.edit_cutouts(self.lifted).push(cutout);
            self.lifted_pieces.push(piece);
        }
    }

    /// The lifted pieces, which are seen `offset` from their places, glide back to them.
    pub fn put_down(&mut self, offset: Vec2, resources: &mut Resources, time: f32) {
        for (index, &piece) in self.lifted_pieces.iter().enumerate() {
            let cutout = resources.cutouts(self.lifted)[index];
            let (center, turn) = pose_at(&cutout, time);
            let place = self.places[piece as usize].expect("it kept its place");
            self.replace(place, gliding(cutout, (center + offset, turn), time), resources);
        }
        self.lifted_pieces.clear();
    }
}

fn pose_at(cutout: &Cutout, time: f32) -> (Vec2, f32) {
    cutout.gliding(1.0 - ease::out(ease::progress(time.into(), cutout.since.into(), GLIDE_SECONDS)))
}

/// A turn swings about the one point that it leaves still, so that a group stays whole on the way.
fn gliding(cutout: Cutout, (from, turn): (Vec2, f32), since: f32) -> Cutout {
    let from_turn = (turn - cutout.turn + PI).rem_euclid(TAU) - PI;
    if from_turn.abs() < 0.05 {
        return Cutout {
            since,
            pivot: cutout.center,
            from_shift: from - cutout.center,
            from_turn: 0.0,
            ..cutout
        };
    }
    let chord = from - cutout.center;
    let pivot = cutout.center + chord / 2.0 + chord.perp() / (2.0 * (from_turn / 2.0).tan());
    Cutout { since, pivot, from_shift: Vec2::ZERO, from_turn, ..cutout }
}
