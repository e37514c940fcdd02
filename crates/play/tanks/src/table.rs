//! Where things are on the tray, and the camera and lights over it.
//!
//! Y is up, toward the camera. The wall's front is at z = 0, and z grows toward the player.

use scene::{Camera, Lights, Rect, Vec2, Vec3, vec2, vec3};
use tanks_rules::{Board, LANES, Lane};

use crate::FEEL;

/// Tanks farther back than this are counted, not drawn.
const MAX_LANE_ROWS: usize = 6;
/// How far outside the lanes a tap still goes to the nearest tank.
const TAP_MARGIN: f32 = 1.4;

/// The most room that a wall gets, in cells of the usual size. A larger one is drawn smaller.
const WALL_SIDE: f32 = 10.0;
const WALL_HEIGHT: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub columns: usize,
    pub rows: usize,
    pub lane_rows: usize,
    /// The side of one cell of the wall: 1, unless the wall is outsize.
    pub pitch: f32,
    /// A cube's height as a share of its width: 1, unless the stacks are outsize.
    pub flatness: f32,
    /// The height of the tallest stack.
    height: f32,
}

/// A place in the lanes. Row 0 is the front.
pub struct Pick {
    pub lane: Lane,
    pub row: usize,
}

impl Table {
    /// The camera frames at least this, so that cubes keep one size in every level that fits it.
    pub const STANDARD: Self = Self {
        columns: 10,
        rows: 10,
        lane_rows: 3,
        pitch: 1.0,
        flatness: 1.0,
        height: 2.0 * FEEL.cube_edge,
    };

    pub fn of(board: &Board) -> Self {
        let longest_lane = Lane::all().map(|lane| board.lane(lane).len()).max().unwrap_or(0);
        let cubes = (0..board.width()).flat_map(|x| board.column(x));
        let (columns, rows) = (board.width(), board.rows());
        let pitch = (WALL_SIDE / columns.max(rows) as f32).min(1.0);
        let tallest =
            cubes.map(|cube| cube.layer + 1).max().unwrap_or(1) as f32 * pitch * FEEL.cube_edge;
        let (lane_rows, height) = (longest_lane.clamp(2, MAX_LANE_ROWS), tallest.min(WALL_HEIGHT));
        Self { columns, rows, lane_rows, pitch, flatness: height / tallest, height }
    }

    /// The wall's width and depth.
    pub fn wall(&self) -> Vec2 {
        vec2(self.columns as f32, self.rows as f32) * self.pitch
    }

    /// The floor under a stack that is `row` cells from the front.
    pub fn cell(&self, column: usize, row: f32) -> Vec3 {
        vec3(column as f32 - (self.columns - 1) as f32 / 2.0, 0.0, -0.5 - row) * self.pitch
    }

    pub fn slot(&self, slot: usize) -> Vec3 {
        vec3(lane_x(slot), 0.0, FEEL.slots_z)
    }

    pub fn queue(&self, lane: Lane, row: usize) -> Vec3 {
        vec3(lane_x(lane.index()), 0.0, FEEL.lanes_z + row as f32 * FEEL.row_pitch)
    }

    /// Where the barrel ends when the tank in `slot` aims at `target`.
    pub fn muzzle(&self, slot: usize, target: Vec3) -> Vec3 {
        let from = self.slot(slot);
        from + (target - from).with_y(0.0).normalize() * FEEL.barrel_length
            + Vec3::Y * FEEL.tank_height * 0.78
    }

    /// The tray's outline, in x and z.
    pub fn tray(&self) -> Rect {
        let half_width = WALL_SIDE / 2.0 + 0.3 + FEEL.rim;
        let near = FEEL.lanes_z + (self.lane_rows as f32 - 0.5) * FEEL.row_pitch + 0.42;
        Rect {
            min: vec2(-half_width, -self.wall().y - 0.3 - FEEL.rim),
            max: vec2(half_width, near),
        }
    }

    /// The place nearest a point. `front` says where a lane's front tank is drawn, since it can be
    /// tapped while it is still rolling up.
    pub fn pick(&self, point: Vec3, front: impl Fn(Lane) -> Option<Vec3>) -> Option<Pick> {
        let first_row = vec2(lane_x(0), FEEL.lanes_z);
        let last_row = vec2(lane_x(LANES - 1), self.tray().max.y - 1.0);
        if !(Rect { min: first_row, max: last_row })
            .grown(TAP_MARGIN)
            .contains(vec2(point.x, point.z))
        {
            return None;
        }
        let lane = Lane::new(
            (((point.x - first_row.x) / FEEL.lane_pitch).round() as usize).min(LANES - 1),
        )?;
        let on_front = front(lane).is_some_and(|front| point.z < front.z + FEEL.row_pitch / 2.0);
        let row =
            if on_front { 0 } else { ((point.z - first_row.y) / FEEL.row_pitch).round() as usize };
        Some(Pick { lane, row })
    }

    /// The points that must be on screen.
    fn extent(&self) -> [Vec3; 8] {
        let (tray, top) = (self.tray(), self.height.max(Self::STANDARD.height));
        let wall = vec3(self.wall().x / 2.0, top, -self.wall().y);
        let corners = [
            vec3(tray.max.x, 0.2, tray.min.y),
            vec3(tray.max.x, -0.3, tray.max.y),
            wall,
            wall.with_z(0.0),
        ];
        std::array::from_fn(|index| corners[index / 2] * vec3([1.0, -1.0][index % 2], 1.0, 1.0))
    }

    pub fn camera(&self, viewport: Vec2, room: Rect) -> Camera {
        let lane_rows = self.lane_rows.max(Self::STANDARD.lane_rows);
        let framed = Self { lane_rows, height: self.height, ..Self::STANDARD };
        let (lean, rise) = FEEL.tilt_degrees.to_radians().sin_cos();
        let target = vec3(0.0, 0.0, framed.tray().center().y);
        Camera::fitted(
            &framed.extent(),
            target,
            vec3(0.0, rise, lean),
            FEEL.fov_degrees.to_radians(),
            viewport,
            room,
        )
        .centered(&self.extent(), room)
    }

    pub fn lights(&self) -> Lights {
        let (tray, top) = (self.tray(), self.height + 1.5);
        Lights {
            key_direction: vec3(-0.5, 1.0, -0.3),
            key: vec3(0.5, 0.47, 0.39),
            fill_direction: vec3(0.5, 0.25, 1.0),
            fill: vec3(0.24, 0.21, 0.2),
            sky: vec3(0.53, 0.56, 0.65),
            ground: vec3(0.4, 0.34, 0.42),
            shadow_box: [vec3(tray.min.x, -1.0, tray.min.y), vec3(tray.max.x, top, tray.max.y)],
        }
    }
}

fn lane_x(index: usize) -> f32 {
    (index as f32 - (LANES - 1) as f32 / 2.0) * FEEL.lane_pitch
}
