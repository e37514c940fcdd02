//! A loaded puzzle: which tray is shown, what is selected, and keeping the pieces up with the rules.

mod drawing;

use jigsaw_rules::{Event, Group, Move, Picker, Piece, State, TRAYS, tray_center};
use scene::ease::{self, LONG_AGO, Seconds, Tween};
use scene::glam::IVec2;
use scene::{CutoutsId, Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};
use stage::{Context, Lens, Photo, Picture, Stage};

use crate::bars::Bars;
use crate::colors::Swatch;
use crate::pieces::Pieces;
use crate::skin::{GLIDE_SECONDS, Skin};

/// From the last join until the picture has been admired.
const FINALE_SECONDS: f32 = 2.6;
const SNAP_SECONDS: f32 = 0.35;

/// How the player has set the table. It is kept in the save.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Habits {
    pub tray: usize,
    /// What each tray's view had in sight: left, top, right and bottom.
    areas: [Option<[f32; 4]>; TRAYS],
    pub border_only: bool,
    pub ghost: bool,
    /// 0 for none, 1 for a small one and 2 for a large.
    pub preview: u8,
    pub dark: bool,
}

pub struct Table {
    pub skin: Skin,
    pub lens: Lens,
    /// The tray's lens, while the large preview has the use of `lens`.
    stowed: Option<Lens>,
    pub habits: Habits,
    /// How many pieces each tray holds.
    pub counts: [usize; TRAYS],
    /// Two pieces that fit.
    pub hint: Option<([Piece; 2], Seconds)>,
    /// One piece of each group that is selected or carried.
    lifted: Vec<Piece>,
    /// How far those have been carried, and how high they are held, from 0 to 1.
    pub carried: Vec2,
    pub height: Tween<f32>,
    /// When those that were last lifted began to fly to another tray, and to which pixel.
    pub leaving: (Seconds, Vec2),
    pieces: Pieces,
    hinted: CutoutsId,
    picker: Picker,
    changed: Vec<Piece>,
    snapped: (Piece, Seconds),
    opened_at: Seconds,
    changed_at: Seconds,
    shown_at: Seconds,
    finished_at: Option<Seconds>,
}

impl Table {
    pub fn new(skin: Skin, state: &State, habits: Habits, context: &mut Context) -> Self {
        let (now, resources) = (context.now, &mut context.stage.resources);
        let mut table = Self {
            pieces: Pieces::new(skin.cut.pieces() as usize, resources),
            hinted: resources.add_cutouts(2),
            lens: Lens::new(
                Rect::new(Vec2::ZERO, Vec2::ONE),
                1.6 * skin.side(),
                Bars::of(context.stage).room,
            ),
            habits: Habits { tray: habits.tray % TRAYS, preview: habits.preview.min(1), ..habits },
            stowed: None,
            skin,
            counts: [0; TRAYS],
            hint: None,
            lifted: Vec::new(),
            carried: Vec2::ZERO,
            height: Tween::resting(0.0),
            leaving: (LONG_AGO, Vec2::ZERO),
            picker: Picker::new(state),
            changed: Vec::new(),
            snapped: (0, LONG_AGO),
            opened_at: now,
            changed_at: LONG_AGO,
            shown_at: LONG_AGO,
            finished_at: (state.joins_left() == 0).then_some(LONG_AGO),
        };
        table.count(state);
        table.lay_out(state, context);
        table
    }

    /// Frees everything, but returns the picture if it is `next`.
    pub fn clear(self, next: &Photo, stage: &mut Stage) -> Option<(Picture, Swatch)> {
        self.pieces.free(&mut stage.resources);
        stage.resources.free_cutouts(self.hinted);
        stage.resources.free_texture(self.skin.field);
        if self.skin.photo != *next {
            stage.resources.free_texture(self.skin.picture.texture);
            return None;
        }
        Some((self.skin.picture, self.skin.swatch))
    }

    pub fn habits(&self) -> Habits {
        let (mut habits, Rect { min, max }) =
            (self.habits.clone(), self.stowed.as_ref().unwrap_or(&self.lens).target());
        habits.areas[habits.tray] = Some([min.x, min.y, max.x, max.y]);
        habits
    }

    /// Changes which pieces are shown.
    pub fn rearrange(
        &mut self,
        state: &State,
        context: &mut Context,
        change: impl FnOnce(&mut Habits),
    ) {
        self.set_preview(self.habits.preview.min(1));
        self.habits = self.habits();
        change(&mut self.habits);
        self.lay_out(state, context);
    }

    /// The large preview is panned and zoomed in place of the tray.
    pub fn set_preview(&mut self, size: u8) {
        self.habits.preview = size;
        if let Some(lens) = self.stowed.take() {
            self.lens = lens;
        }
        if size == 2 {
            let picture = Rect::centered(
                Vec2::ZERO,
                self.skin.cut.cell() * self.skin.cut.grid().as_vec2() * 1.06,
            );
            let lens = Lens::new(picture, 1.6 * self.skin.side(), self.lens.room);
            self.stowed = Some(std::mem::replace(&mut self.lens, lens));
        }
    }

    /// Lays groups out on a tray, in the shape of the window.
    pub fn spread(&self, pieces: Vec<Piece>, tray: usize) -> Move {
        Move::Spread { pieces, tray, landscape: self.lens.room.size().x > self.lens.room.size().y }
    }

    fn lay_out(&mut self, state: &State, context: &mut Context) {
        let resources = &mut context.stage.resources;
        self.pieces.clear(resources);
        self.lifted.clear();
        let mut groups: Vec<_> = self.shown_groups(state).collect();
        groups.sort_by_key(|group| group.stamp);
        groups
            .into_iter()
            .for_each(|group| self.pieces.place(group, state, &self.skin, resources, 0.0));

        self.lens.contents = self.extent(state);
        let area = |[left, top, right, bottom]: [f32; 4]| Rect {
            min: vec2(left, top),
            max: vec2(right, bottom),
        };
        let is_sound = |area: &Rect| {
            area.size().is_finite() && area.size().min_element() > 1e-3 * area.size().max_element()
        };
        self.lens.jump_to(
            self.habits.areas[self.habits.tray]
                .map(area)
                .filter(is_sound)
                .unwrap_or(self.lens.contents),
        );
        (self.shown_at, self.hint) = (context.now, None);
    }

    pub fn shows(&self, state: &State, piece: Piece) -> bool {
        let is_wanted = || state.group(piece).pieces.len() > 1 || state.geometry().is_border(piece);
        state.tray(piece) == self.habits.tray && (!self.habits.border_only || is_wanted())
    }

    pub fn shown_groups<'a>(&self, state: &'a State) -> impl Iterator<Item = &'a Group> {
        state.groups().filter(|group| self.shows(state, group.pieces[0]))
    }

    /// From the middle of the tray that is shown.
    pub fn local(&self, at: IVec2) -> Vec2 {
        (at - tray_center(self.habits.tray)).as_vec2()
    }

    /// Everything on the tray, with a margin.
    fn extent(&self, state: &State) -> Rect {
        let slot = state.geometry().slot.as_vec2();
        let middle = match self.habits.tray {
            _ if state.joins_left() == 0 => return self.finished_area(state),
            0 => state.geometry().board().as_vec2() / 2.0 - slot / 4.0,
            _ => slot,
        };
        let pieces = self.shown_groups(state).flat_map(|group| &group.pieces);
        let centers = Rect::around(
            pieces.map(|&piece| self.local(state.center(piece))).chain([-middle, middle]),
        );
        Rect::centered(centers.center(), centers.size() + slot * 1.1)
    }

    fn finished_area(&self, state: &State) -> Rect {
        Rect::centered(
            self.local(state.group(0).pose.at),
            state.geometry().board().as_vec2() * 1.06,
        )
    }

    pub fn fit(&mut self, state: &State, now: Seconds) {
        self.set_preview(self.habits.preview.min(1));
        self.lens.contents = self.extent(state);
        self.lens.glide_to(self.lens.contents, now);
    }

    /// The topmost piece whose outline holds a point of the tray.
    pub fn pick(&self, state: &State, at: Vec2) -> Option<Piece> {
        let at = at.clamp(Vec2::splat(-1e8), Vec2::splat(1e8)).round().as_ivec2()
            + tray_center(self.habits.tray);
        let shown = self
            .picker
            .under(state, &self.skin.cut, at)
            .filter_map(|piece| Some((self.pieces.height(piece)?, piece)));
        shown
            .filter(|_| self.stowed.is_none())
            .max_by_key(|&(height, piece)| (self.is_lifted(state, piece), height))
            .map(|(_, piece)| piece)
    }

    pub fn lifted(&self) -> &[Piece] {
        &self.lifted
    }

    pub fn is_lifted(&self, state: &State, piece: Piece) -> bool {
        self.lifted.binary_search(&state.leader(piece)).is_ok()
    }

    /// Puts down whatever is lifted, and lifts the groups of these pieces.
    pub fn lift(&mut self, state: &State, mut pieces: Vec<Piece>, context: &mut Context) {
        self.put_down(context);
        pieces.iter_mut().for_each(|piece| *piece = state.leader(*piece));
        pieces.retain(|&piece| self.pieces.height(piece).is_some());
        pieces.sort_unstable();
        pieces.dedup();
        let mut from_the_bottom = pieces.clone();
        from_the_bottom.sort_by_key(|&piece| self.pieces.height(piece));
        let members =
            from_the_bottom.into_iter().flat_map(|piece| state.group(piece).pieces.iter().copied());
        self.pieces.lift(members, &mut context.stage.resources);
        (self.lifted, self.leaving.0) = (pieces, LONG_AGO);
    }

    /// Returns what was lifted.
    pub fn put_down(&mut self, context: &mut Context) -> Vec<Piece> {
        if !self.lifted.is_empty() {
            let (offset, time) = (self.carried + self.raised(context.now), self.time(context.now));
            self.pieces.put_down(offset, &mut context.stage.resources, time);
            self.changed_at = context.now;
        }
        if self.leaving.0 != context.now {
            self.carried = Vec2::ZERO;
        }
        self.height = Tween::resting(0.0);
        std::mem::take(&mut self.lifted)
    }

    pub fn note(&mut self, event: Event, now: Seconds) {
        match event {
            Event::Changed(piece) => self.changed.push(piece),
            Event::Snapped { piece, joins } => {
                self.snapped = (piece, now);
                self.hint.take_if(|_| joins > 0);
            }
        }
    }

    /// Brings the lens and the pieces up to date.
    pub fn catch_up(&mut self, state: &State, context: &mut Context) {
        self.lens.update(Bars::of(context.stage).room, context.now);
        if self.changed.is_empty() {
            return;
        }
        self.set_preview(self.habits.preview.min(1));
        let (mut changed, lifted) = (std::mem::take(&mut self.changed), self.put_down(context));
        changed.iter_mut().for_each(|piece| *piece = state.leader(*piece));
        changed.sort_unstable_by_key(|&leader| (state.group(leader).stamp, leader));
        changed.dedup();
        let (time, resources) = (self.time(context.now), &mut context.stage.resources);
        for group in changed.into_iter().map(|leader| state.group(leader)) {
            group.pieces.iter().for_each(|&piece| self.picker.update(state, piece));
            if self.shows(state, group.pieces[0]) {
                self.pieces.place(group, state, &self.skin, resources, time);
                let Rect { min, max } = self.lens.contents;
                self.lens.contents =
                    Rect::around([min, max, self.local(state.center(group.pieces[0]))]);
            } else {
                self.pieces.hide(group, resources);
            }
        }
        self.changed_at = context.now;
        let counts = self.counts;
        self.count(state);
        // A tray that has gained pieces is next seen whole.
        (1..TRAYS)
            .filter(|&tray| self.counts[tray] > counts[tray])
            .for_each(|tray| self.habits.areas[tray] = None);
        if state.joins_left() == 0 {
            self.finished_at.get_or_insert(context.now);
            (self.habits.ghost, self.habits.preview) = (false, 0);
            self.fit(state, context.now);
        } else if self.habits.tray > 0
            && self.counts[self.habits.tray] == 0
            && counts[self.habits.tray] > 0
        {
            self.rearrange(state, context, |habits| habits.tray = 0);
        } else if !lifted.is_empty() && self.snapped.1 != context.now {
            self.lift(state, lifted, context);
        }
    }

    fn count(&mut self, state: &State) {
        self.counts = [0; TRAYS];
        state
            .groups()
            .for_each(|group| self.counts[state.tray(group.pieces[0])] += group.pieces.len());
    }

    /// The clock of the pieces' glides. It starts late enough that none seems to have just begun.
    fn time(&self, now: Seconds) -> f32 {
        (now - self.opened_at) as f32 + 2.0 * GLIDE_SECONDS
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        let hint = self.hint.map_or(LONG_AGO, |(_, since)| since);
        let motions = [
            (self.changed_at.max(self.shown_at).max(self.leaving.0), GLIDE_SECONDS),
            (self.snapped.1, SNAP_SECONDS),
            (hint, drawing::HINT_SECONDS),
            (self.finished_at.unwrap_or(LONG_AGO), FINALE_SECONDS),
        ];
        motions.into_iter().any(|(since, seconds)| ease::progress(now, since, seconds) < 1.0)
            || !self.changed.is_empty()
            || self.lens.is_moving(now)
            || self.height.is_moving(now)
    }
}

/// Sorts pieces as they lie, row by row. Their numbers would give the picture away.
pub fn sort_by_place(pieces: &mut [Piece], state: &State) {
    pieces.sort_by_key(|&piece| {
        (state.center(piece).y.div_euclid(state.geometry().slot.y), state.center(piece).x)
    });
}
