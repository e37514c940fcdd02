//! Every figure of layout and animation. None of them can change an outcome.

use scene::Color;

/// Lengths are in cells of the wall.
#[derive(Clone, Copy, Debug)]
pub struct Feel {
    pub fov_degrees: f32,
    /// How far the camera leans back from straight down.
    pub tilt_degrees: f32,
    /// What is left of a cell is the seam.
    pub cube_edge: f32,
    pub tank_height: f32,
    /// The size of a tank that is not at the front of its lane.
    pub queued_scale: f32,
    pub lane_pitch: f32,
    pub row_pitch: f32,
    /// How far in front of the wall the slots and the lanes' first row are.
    pub slots_z: f32,
    pub lanes_z: f32,
    pub rim: f32,
    pub barrel_length: f32,
    pub recoil: f32,
    pub hop: f32,

    pub select_seconds: f32,
    pub queue_seconds: f32,
    pub aim_seconds: f32,
    pub recoil_seconds: f32,
    pub reveal_seconds: f32,
    pub fall_seconds: f32,
    pub appear_seconds: f32,
    /// How long the wave in which a level appears takes to cross it.
    pub entrance_seconds: f32,
    pub refusal_seconds: f32,
    /// How many flashes can show at once.
    pub bursts: usize,

    /// Red, blue, yellow, green, purple.
    pub colors: [Color; 5],
    /// What queued tanks are mixed toward.
    pub muted: Color,
    pub tray_shadow: Color,
}

pub const FEEL: Feel = Feel {
    fov_degrees: 29.5,
    tilt_degrees: 19.0,
    cube_edge: 0.95,
    tank_height: 1.05,
    queued_scale: 0.86,
    lane_pitch: 2.1,
    row_pitch: 1.85,
    slots_z: 2.05,
    lanes_z: 4.85,
    rim: 0.42,
    barrel_length: 1.12,
    recoil: 0.2,
    hop: 0.9,

    select_seconds: 0.18,
    queue_seconds: 0.24,
    aim_seconds: 0.06,
    recoil_seconds: 0.12,
    reveal_seconds: 0.10,
    fall_seconds: 0.26,
    appear_seconds: 0.28,
    entrance_seconds: 0.35,
    refusal_seconds: 0.4,
    bursts: 96,

    colors: [
        Color::hex(0xff4a57),
        Color::hex(0x2f92ff),
        Color::hex(0xffd42e),
        Color::hex(0x45cf52),
        Color::hex(0xab5bf7),
    ],
    muted: Color::hex(0xe4e2f2),
    tray_shadow: Color([16, 56, 130, 150]),
};

impl Feel {
    pub fn color(&self, color: tanks_rules::Color) -> Color {
        self.colors[color as usize]
    }
}
