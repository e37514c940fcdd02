//! The table: groups of joined pieces, each with one pose.

mod geometry;
mod history;
mod space;
mod spreading;

pub use geometry::{Geometry, Pose, TRAYS, tray_center, tray_of};
use glam::IVec2;
use history::Step;
use puzzle::{Events, Refusal};
use serde::{Deserialize, Serialize};

use crate::{Layout, Move, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    /// How near a piece must come to join, as a share of its shorter side.
    pub snap_percent: u8,
}

impl Default for Figures {
    fn default() -> Self {
        Self { snap_percent: 25 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The group that now holds this piece has moved, grown or shrunk.
    Changed(Piece),
    /// A group that was put down has joined others, or has settled into its place on the board.
    Snapped { piece: Piece, joins: usize },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub pose: Pose,
    /// The first names the group.
    pub pieces: Vec<Piece>,
    /// A group that was changed later has a greater one.
    pub stamp: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) tick: u64,
    geometry: Geometry,
    snap: i64,
    seed: u64,
    rotation: bool,
    landscape: bool,
    /// By its first piece. One that has been absorbed stays as it was, for undo.
    groups: Vec<Group>,
    group_of: Vec<Piece>,
    joins_left: usize,
    stamps: u32,
    /// Ticks since the first move, up to the last join.
    elapsed: Option<u64>,
    history: Vec<Step>,
}

impl State {
    pub fn new(layout: &Layout, figures: Figures) -> Self {
        let geometry = Geometry::of(layout);
        let mut state = Self {
            tick: 0,
            geometry,
            snap: i64::from(geometry.cell.min_element()) * i64::from(figures.snap_percent) / 100,
            seed: layout.seed,
            rotation: layout.rotation,
            landscape: layout.landscape,
            groups: Vec::new(),
            group_of: (0..geometry.pieces()).collect(),
            joins_left: geometry.pieces() as usize - 1,
            stamps: 0,
            elapsed: None,
            history: Vec::new(),
        };
        let alone = |(piece, pose)| Group { pose, pieces: vec![piece], stamp: 0 };
        state.groups = (0..).zip(state.scattered()).map(alone).collect();
        state
    }

    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    pub fn can_turn(&self) -> bool {
        self.rotation
    }

    pub fn group(&self, piece: Piece) -> &Group {
        &self.groups[self.leader(piece) as usize]
    }

    /// The piece that names this one's group.
    pub fn leader(&self, piece: Piece) -> Piece {
        self.group_of[piece as usize]
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        (0..)
            .zip(&self.groups)
            .filter(|&(piece, _)| self.leader(piece) == piece)
            .map(|(_, group)| group)
    }

    pub fn center(&self, piece: Piece) -> IVec2 {
        self.geometry.center(piece, self.group(piece).pose)
    }

    pub fn tray(&self, piece: Piece) -> usize {
        tray_of(self.group(piece).pose.at)
    }

    pub fn joins_left(&self) -> usize {
        self.joins_left
    }

    /// It is 0 only with no join, and 100 only at the end.
    pub fn percent_done(&self) -> u8 {
        let all = self.groups.len() - 1;
        ((all - self.joins_left) * 100 / all).max(usize::from(self.joins_left < all)) as u8
    }

    pub fn elapsed(&self) -> Option<u64> {
        self.elapsed
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty() && self.joins_left > 0
    }

    pub(crate) fn advance(&mut self, tick: u64) {
        let passed = tick.saturating_sub(self.tick);
        self.tick += passed;
        self.elapsed =
            self.elapsed.map(|ticks| if self.joins_left > 0 { ticks + passed } else { ticks });
    }

    pub fn play(&mut self, play: &Move, events: &mut impl Events<Event>) -> Result<(), Refusal> {
        let steps = self.history.len();
        match play {
            Move::Undo => return self.undo(events),
            Move::Restart if self.elapsed.is_some() => self.restart(events),
            Move::Restart => {}
            Move::Carry { pieces, by } => self.carry(&self.leaders(pieces)?, *by, events)?,
            Move::Turn(piece) => self.turn(*piece, events)?,
            Move::Spread { pieces, tray, landscape } => {
                self.spread(&self.leaders(pieces)?, *tray, *landscape, events)?
            }
        }
        if self.history.len() == steps {
            return Err(Refusal("it changes nothing"));
        }
        self.history.insert(steps, Step::Began);
        if *play != Move::Restart {
            self.elapsed.get_or_insert(0);
        }
        Ok(())
    }

    fn leaders(&self, pieces: &[Piece]) -> Result<Vec<Piece>, Refusal> {
        let leader = |&piece: &Piece| self.group_of.get(piece as usize).copied();
        let leaders: Vec<_> = pieces
            .iter()
            .map(leader)
            .collect::<Option<_>>()
            .ok_or(Refusal("there is no such piece"))?;
        let mut sorted = leaders.clone();
        sorted.sort_unstable();
        sorted
            .windows(2)
            .all(|pair| pair[0] != pair[1])
            .then_some(leaders)
            .ok_or(Refusal("a group is named twice"))
    }

    fn carry(
        &mut self,
        groups: &[Piece],
        by: IVec2,
        events: &mut impl Events<Event>,
    ) -> Result<(), Refusal> {
        groups.iter().try_for_each(|&group| self.stays_in_its_tray(group, by))?;
        if by != IVec2::ZERO {
            for &group in groups {
                let pose = self.group(group).pose;
                self.put(group, Pose { at: pose.at + by, ..pose }, events);
            }
            groups.iter().for_each(|&group| self.snap(group, events));
        }
        Ok(())
    }

    fn stays_in_its_tray(&self, group: Piece, by: IVec2) -> Result<(), Refusal> {
        let from_middle =
            (self.group(group).pose.at - tray_center(self.tray(group))).saturating_add(by);
        let stays = from_middle.as_i64vec2().abs().max_element() <= geometry::TRAY_REACH.into();
        stays.then_some(()).ok_or(Refusal("that is off the table"))
    }

    fn turn(&mut self, piece: Piece, events: &mut impl Events<Event>) -> Result<(), Refusal> {
        let group = self.leaders(&[piece])?[0];
        if !self.rotation {
            return Err(Refusal("this puzzle's pieces do not turn"));
        }
        let turn = (self.group(piece).pose.turn + 1) % 4;
        let pose = self.geometry.pose_with(piece, self.center(piece), turn);
        self.stays_in_its_tray(group, pose.at - self.group(group).pose.at)?;
        self.put(group, pose, events);
        self.snap(group, events);
        Ok(())
    }

    fn put(&mut self, group: Piece, to: Pose, events: &mut impl Events<Event>) {
        let pose = std::mem::replace(&mut self.groups[group as usize].pose, to);
        if pose != to {
            self.history.push(Step::Moved { group, pose });
            self.bring_to_top(group, events);
        }
    }

    fn bring_to_top(&mut self, piece: Piece, events: &mut impl Events<Event>) {
        self.stamps += 1;
        self.groups[self.group_of[piece as usize] as usize].stamp = self.stamps;
        events.record(self.tick, Event::Changed(piece));
    }

    fn fits(&self, a: Pose, b: Pose) -> bool {
        a.turn == b.turn
            && (a.at.as_i64vec2() - b.at.as_i64vec2()).length_squared() <= self.snap * self.snap
    }

    /// Joins a group to each true neighbour that is near enough. It looks only at its own pieces'.
    fn snap(&mut self, group: Piece, events: &mut impl Events<Event>) {
        if self.leader(group) != group {
            return;
        }
        let (before, mut unchecked) = (self.joins_left, self.group(group).pieces.clone());
        while let Some(piece) = unchecked.pop() {
            for other in self.geometry.neighbours(piece).into_iter().flatten() {
                let (ours, theirs) = (self.group(piece), self.group(other));
                if self.leader(piece) == self.leader(other) || !self.fits(ours.pose, theirs.pose) {
                    continue;
                }
                // The larger stays where it is, and of two alike the one that was not carried.
                let [mut kept, mut absorbed] = [other, piece].map(|piece| self.leader(piece));
                if ours.pieces.len() > theirs.pieces.len() {
                    unchecked.extend(&theirs.pieces);
                    (kept, absorbed) = (absorbed, kept);
                }
                self.join(kept, absorbed);
                self.history.push(Step::Joined { kept, absorbed });
            }
        }
        let (pose, joins) = (self.group(group).pose, before - self.joins_left);
        let is_home = self.fits(pose, Pose::default());
        if is_home || joins > 0 {
            self.put(self.leader(group), if is_home { Pose::default() } else { pose }, events);
            self.bring_to_top(group, events);
            events.record(self.tick, Event::Snapped { piece: group, joins });
        }
    }

    fn join(&mut self, kept: Piece, absorbed: Piece) {
        let [keeper, joiner] =
            self.groups.get_disjoint_mut([kept as usize, absorbed as usize]).expect("they differ");
        keeper.pieces.extend(&joiner.pieces);
        joiner.pieces.iter().for_each(|&piece| self.group_of[piece as usize] = kept);
        self.joins_left -= 1;
    }
}
