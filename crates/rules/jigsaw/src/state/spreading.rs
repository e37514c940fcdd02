//! Laying pieces out so that none covers another.

use glam::{IVec2, ivec2};
use puzzle::{Events, Refusal, Rng};

use super::space::Space;
use super::{Event, Geometry, Pose, State, TRAYS, tray_center};
use crate::Piece;

impl State {
    /// Each piece's first pose.
    pub(super) fn scattered(&self) -> Vec<Pose> {
        let (geometry, rng, mut space) =
            (self.geometry, &mut Rng::stream(self.seed, 1), self.space(0, self.landscape));
        let mut places: Vec<_> =
            (0..geometry.pieces()).map(|_| space.take(geometry.slot)).collect();
        rng.shuffle(&mut places);
        let play = geometry.cell.min_element() as usize / 20;
        let pose = |(piece, place): (Piece, IVec2)| {
            let [x, y] = [0; 2].map(|_| rng.below(2 * play + 1) as i32 - play as i32);
            geometry.pose_with(
                piece,
                place + ivec2(x, y),
                if self.rotation { rng.below(4) as u8 } else { 0 },
            )
        };
        (0..).zip(places).map(pose).collect()
    }

    fn space(&self, tray: usize, landscape: bool) -> Space {
        Space::new(
            tray_center(tray),
            self.geometry.slot,
            (tray == 0).then(|| self.geometry.board()),
            landscape,
        )
    }

    pub(super) fn spread(
        &mut self,
        groups: &[Piece],
        tray: usize,
        landscape: bool,
        events: &mut impl Events<Event>,
    ) -> Result<(), Refusal> {
        if tray >= TRAYS {
            return Err(Refusal("there is no such tray"));
        }
        let (Geometry { slot, cell, .. }, mut space) = (self.geometry, self.space(tray, landscape));
        let mut moves = vec![false; self.groups.len()];
        groups.iter().for_each(|&group| moves[group as usize] = true);
        for piece in (0..self.geometry.pieces())
            .filter(|&piece| !moves[self.leader(piece) as usize] && self.tray(piece) == tray)
        {
            space.keep_clear(self.center(piece), slot - cell.min_element() / 8);
        }
        let (loose, joined): (Vec<Piece>, Vec<_>) =
            groups.iter().partition(|&&group| self.group(group).pieces.len() == 1);
        for group in joined {
            let centers = self.group(group).pieces.iter().map(|&piece| self.center(piece));
            let (low, high) = centers
                .fold((IVec2::MAX, IVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
            let (pose, place) = (self.group(group).pose, space.take(high - low + slot));
            self.put(group, Pose { at: pose.at + (place - (low + high) / 2), ..pose }, events);
        }
        let mut places: Vec<_> = loose.iter().map(|_| space.take(slot)).collect();
        places.sort_unstable_by_key(|place| (place.y, place.x));
        for (piece, place) in loose.into_iter().zip(places) {
            self.put(
                piece,
                self.geometry.pose_with(piece, place, self.group(piece).pose.turn),
                events,
            );
        }
        Ok(())
    }
}
