//! The circuit board: its traces, the floor and the walls.

use puzzle::Rng;
use scene::ease::Seconds;
use scene::{Color, Rect, Vec2, vec2};
use stage::Screen;
use ui::Painter;

use crate::plan::Plan;

pub const GLOW: Color = Color::hex(0x35f0cf);
pub const SEAM: Color = Color::hex(0x0a2733);

const TRACE: Color = Color::hex(0x12505a);
const WALL: [Color; 3] = [Color::hex(0x16495e), Color::hex(0x5cc0d6), Color::hex(0x2f86a3)];
/// The side of the squares that each hold one trace, in design units.
const PATCH: f32 = 250.0;

/// Behind everything, in pixels. Pulses run along them while the player is about.
pub fn draw_traces(painter: &mut Painter, screen: &Screen, now: Seconds, liveliness: f32) {
    let (unit, patches) =
        (screen.unit(), (screen.whole().size() / PATCH).ceil().min(Vec2::splat(32.0)).as_uvec2());
    for patch in 0..patches.element_product() {
        let (x, y) = (patch % patches.x, patch / patches.x);
        let rng = &mut Rng::stream(x.into(), y.into());
        let mut corner = |side: Vec2| {
            (vec2(x as f32, y as f32)
                + 0.5
                + side * vec2(0.3 + 0.12 * rng.spread(), 0.3 + 0.12 * rng.spread()))
                * PATCH
                * unit
        };
        let side =
            vec2([1.0, -1.0][(x + y) as usize % 2], [1.0, -1.0][(x / 2 + y * 3 / 2) as usize % 2]);
        let (from, to) = (corner(side), corner(-side));
        let bend = if rng.percent(50) { vec2(from.x, to.y) } else { vec2(to.x, from.y) };
        for end in [from, to] {
            painter.canvas.rounded(Rect::around([end, bend]).grown(3.0 * unit), 3.0 * unit, TRACE);
            painter.canvas.rounded(
                Rect::centered(end, Vec2::splat(30.0 * unit)),
                15.0 * unit,
                TRACE,
            );
            painter.canvas.rounded(Rect::centered(end, Vec2::splat(14.0 * unit)), 7.0 * unit, SEAM);
        }
        let run =
            ((now * 0.3).fract() as f32 * liveliness.ceil() + rng.spread().abs()).fract() * 2.0;
        let pulse = if run < 1.0 { from.lerp(bend, run) } else { bend.lerp(to, run - 1.0) };
        let light = GLOW.faded(liveliness * 0.5 * scene::ease::arch(run / 2.0));
        painter.canvas.soft_box(
            Rect::centered(pulse, Vec2::splat(12.0 * unit)),
            6.0 * unit,
            18.0 * unit,
            [light; 2],
        );
    }
}

pub fn draw_ground(painter: &mut Painter, plan: &Plan, seen: Rect) {
    let glows = is_close(painter);
    for run in plan.walls.iter().filter(|run| glows && run.overlaps(seen)) {
        painter.canvas.soft_box(run.grown(0.05), 0.3, 0.7, [GLOW.faded(0.06); 2]);
    }
    for run in plan.floor.iter().filter(|run| run.overlaps(seen)) {
        painter.canvas.rounded(*run, 0.1, SEAM);
    }
}

pub fn draw_walls(painter: &mut Painter, plan: &Plan, seen: Rect) {
    let runs = || plan.walls.iter().filter(|run| run.overlaps(seen));
    // The lip, the bright edge and the face: how far in each is at the top, the sides and the bottom.
    let insets = [[0.04, 0.03, -0.02], [0.02, 0.03, 0.17], [0.065, 0.06, 0.19]];
    for (color, [top, side, bottom]) in WALL.into_iter().zip(insets) {
        for run in runs() {
            painter.canvas.rounded(
                Rect { min: run.min + vec2(side, top), max: run.max - vec2(side, bottom) },
                0.2,
                color,
            );
        }
    }
    if !is_close(painter) {
        return;
    }
    for (reach, blur, color) in
        [(0.05, 0.16, GLOW.faded(0.22)), (0.022, 0.0, GLOW.mix(WALL[2], 0.25))]
    {
        for run in runs().filter(|run| run.size().min_element() == 1.0) {
            let line = run.grown(-0.5).moved(vec2(0.0, -0.07));
            painter.canvas.soft_box(line.grown(reach), reach, blur, [color; 2]);
            for end in [line.min, line.max] {
                painter.canvas.soft_box(
                    Rect::centered(end, Vec2::splat(0.14 + 2.0 * reach)),
                    0.2,
                    blur,
                    [color; 2],
                );
            }
        }
    }
}

/// Whether cells are large enough for their details.
pub fn is_close(painter: &Painter) -> bool {
    painter.canvas.scale() > 14.0
}
