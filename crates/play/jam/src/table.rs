//! Where things are, and the camera and lights over them.
//!
//! Y is up. The board's front edge is at z = 0, and z grows toward the player. The bar keeps one
//! size, and the board is scaled to fit behind it.

use jam_rules::{Cell, Spot, State};
use scene::{Camera, Lights, Ray, Rect, Vec2, Vec3, vec2, vec3};

const FOV_DEGREES: f32 = 22.0;
/// How far the camera leans back from straight down.
const TILT_DEGREES: f32 = 33.0;
const BOARD_ROOM: Vec2 = vec2(8.0, 12.6);
/// A short board is framed as if it were this deep, which leaves room for a card above the bar.
const LEAST_DEPTH: f32 = 7.4;
const LARGEST_PITCH: f32 = 1.4;
/// Rows are a little farther apart than columns, so that no face hides behind a head.
pub const ROW_STRETCH: f32 = 1.16;
pub const SLOT_PITCH: f32 = 1.12;
/// Where characters wait for the bar, and where the bar is.
const LANE_Z: f32 = 0.82;
const BAR_Z: f32 = 2.3;
const RIM: f32 = 0.24;
/// The usual size of the ground in front of the board.
pub const APRON: Vec2 = vec2(8.6, 3.3);
/// How high on a character a tap is aimed, in cells.
const AIM_HEIGHT: f32 = 0.5;
/// A tap on a cell with no character goes to one that is this near, in cells.
const TAP_REACH: f32 = 0.7;

#[derive(Clone, Copy, Debug, Default)]
pub struct Table {
    columns: usize,
    rows: usize,
    pub slots: usize,
    /// The width of a cell, and the size of what stands on it.
    pub pitch: f32,
}

impl Table {
    pub fn of(state: &State) -> Self {
        let (columns, rows) = (state.width(), state.height());
        let fit = BOARD_ROOM / vec2(columns as f32, rows as f32 * ROW_STRETCH);
        Self {
            columns,
            rows,
            slots: state.figures().slots,
            pitch: fit.min_element().min(LARGEST_PITCH),
        }
    }

    pub fn cell(&self, spot: Spot) -> Vec3 {
        let across = f32::from(spot.x) + 0.5 - self.columns as f32 / 2.0;
        vec3(across, 0.0, (f32::from(spot.y) + 0.5 - self.rows as f32) * ROW_STRETCH) * self.pitch
    }

    pub(crate) fn aim(&self, spot: Spot) -> Vec3 {
        self.cell(spot) + Vec3::Y * AIM_HEIGHT * self.pitch
    }

    pub fn slot(&self, slot: f32) -> Vec3 {
        vec3((slot + 0.5 - self.slots as f32 / 2.0) * SLOT_PITCH, 0.0, BAR_Z)
    }

    /// The bar's edge, behind a slot.
    pub(crate) fn edge(&self, slot: usize) -> Vec3 {
        self.slot(slot as f32).with_z(LANE_Z)
    }

    /// How far from the back of the board a cell is, from 0 to 1.
    pub(crate) fn depth(&self, spot: Spot) -> f32 {
        f32::from(spot.y) / self.rows as f32
    }

    /// Whether characters are too small to show any detail.
    pub(crate) fn is_crowded(&self) -> bool {
        self.columns * self.rows > 900
    }

    /// The cell that a tap means, if it is on the board.
    pub(crate) fn pick(&self, ray: Ray, state: &State) -> Option<Spot> {
        let point =
            (ray.at_height(AIM_HEIGHT * self.pitch) - self.cell(Spot::default())) / self.pitch;
        let at = vec2(point.x, point.z / ROW_STRETCH);
        let spot = |cell: Vec2| {
            let inside = cell.min_element() >= 0.0
                && cell.x < self.columns as f32
                && cell.y < self.rows as f32;
            inside.then_some(Spot { x: cell.x as u8, y: cell.y as u8 })
        };
        let around = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| at.floor() + corner);
        let character = (around.into_iter())
            .filter(|&cell| cell == at.round() || cell.distance(at) < TAP_REACH)
            .filter(|&cell| spot(cell).map(|spot| state.cell(spot)).and_then(Cell::color).is_some())
            .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        spot(character.unwrap_or(at.round()))
    }

    /// The ground in front of the board, in x and z.
    pub(crate) fn apron(&self) -> Rect {
        let half = (self.slots as f32 * SLOT_PITCH + 0.3).max(self.columns as f32 * self.pitch)
            / 2.0
            + RIM;
        Rect { min: vec2(-half, -0.06), max: vec2(half, APRON.y - 0.06) }
    }

    /// Opposite corners of the bar and whoever stands in it.
    pub(crate) fn bar_extent(&self) -> [Vec3; 2] {
        let apron = self.apron();
        [vec3(apron.min.x, 1.3, BAR_Z - 0.5), vec3(apron.max.x, -0.5, apron.max.y)]
    }

    /// Opposite corners of everything.
    fn extent(&self) -> [Vec3; 2] {
        let (apron, back) = (self.apron(), -(self.rows as f32) * ROW_STRETCH * self.pitch - RIM);
        [vec3(apron.min.x, -0.5, back), vec3(apron.max.x, self.pitch.max(1.0), apron.max.y)]
    }

    pub(crate) fn camera(&self, viewport: Vec2, room: Rect) -> Camera {
        let [low, high] = self.extent();
        let low = low.with_z(low.z.min(-LEAST_DEPTH));
        let points = [
            low.with_y(0.6 * high.y),
            vec3(low.x, 0.0, high.z),
            high.with_y(0.0),
            high.with_y(low.y),
        ];
        let (lean, rise) = TILT_DEGREES.to_radians().sin_cos();
        let (target, toward_eye) = (low.midpoint(high).with_y(0.0), vec3(0.0, rise, lean));
        Camera::fitted(&points, target, toward_eye, FOV_DEGREES.to_radians(), viewport, room)
            .centered(&points, room)
    }

    pub(crate) fn lights(&self) -> Lights {
        let [low, high] = self.extent();
        Lights {
            key_direction: vec3(-0.45, 1.0, 0.25),
            key: vec3(0.5, 0.47, 0.4),
            fill_direction: vec3(0.6, 0.2, 1.0),
            fill: vec3(0.17, 0.15, 0.17),
            sky: vec3(0.53, 0.54, 0.6),
            ground: vec3(0.42, 0.35, 0.4),
            shadow_box: [low, high + Vec3::Y * 1.5],
        }
    }
}
