//! What lies on the floor, and the boxes.

use std::f32::consts::TAU;

use scene::ease::{self, Seconds};
use scene::{Color, Rect, Vec2, vec2};
use sokoban_rules::{Board, Cargo, Cell, Tile, Way};
use ui::theme::Tone;
use ui::{Icon, Painter, Style, icons};

use crate::floor::{GLOW, SEAM, is_close};
use crate::marks::Marks;
use crate::motion::Moment;
use crate::plan::Plan;
use crate::{middle, vector};

pub const KEY: Icon = Icon {
    fill: "",
    stroke: "M3.4 12 A3.8 3.8 0 0 1 11 12 A3.8 3.8 0 0 1 3.4 12 M11 12 H21 V16 M16.5 12 V15",
};
const BITS: Icon = Icon {
    fill: "",
    stroke: "M4 10 A3.4 3.4 0 0 1 10.8 10 V14 A3.4 3.4 0 0 1 4 14 Z M16 8.5 L18.6 6.6 V17.4",
};
const PROMPT: Icon = Icon { fill: "", stroke: "M5 7 L10.5 12 L5 17 M14 17 H19.5" };
const CRACKS: [[Vec2; 2]; 7] = [
    [vec2(-0.38, -0.2), vec2(-0.1, -0.08)],
    [vec2(-0.1, -0.08), vec2(0.04, -0.38)],
    [vec2(-0.1, -0.08), vec2(0.08, 0.1)],
    [vec2(0.08, 0.1), vec2(0.38, -0.04)],
    [vec2(0.08, 0.1), vec2(-0.06, 0.38)],
    [vec2(0.02, 0.22), vec2(0.26, 0.36)],
    [vec2(-0.24, -0.14), vec2(-0.32, 0.16)],
];

const FLOOR: [Color; 2] = [Color::hex(0x124050), Color::hex(0x103a49)];
const GOLD: Tone = Tone::new(0xffd23c, 0xd8920f, 0x8a4a08);
const PINK: Tone = Tone::new(0xff74d0, 0xc53e9f, 0x741a62);
const CODE: Color = Color::hex(0xfff27a);
const ALARM: Color = Color::hex(0xff5468);

fn square(at: Vec2, side: f32) -> Rect {
    Rect::centered(at, Vec2::splat(side))
}

fn cells(board: &Board, seen: Rect) -> impl Iterator<Item = Cell> {
    let size = vec2(board.width() as f32, board.height() as f32);
    let [low, high] =
        [seen.min, seen.max].map(|corner| corner.clamp(Vec2::ZERO, size).as_usizevec2());
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| y * board.width() + x))
}

fn glow(painter: &mut Painter, at: Vec2, side: f32, color: Color) {
    painter.canvas.soft_box(square(at, side), side / 2.0, 0.55, [color; 2]);
}

pub fn draw_tiles(
    painter: &mut Painter,
    moment: &Moment,
    plan: &Plan,
    seen: Rect,
    now: Seconds,
    liveliness: f32,
) {
    let (board, is_close) = (moment.board, is_close(painter));
    for cell in cells(board, seen).filter(|&cell| plan.inside[cell] && is_close) {
        let [x, y] = board.place(cell);
        painter.canvas.rounded(square(middle(board, cell), 0.95), 0.12, FLOOR[(x + y) % 2]);
    }
    let beat = liveliness * ((now / 1.6).fract() as f32 * TAU).sin();
    for cell in cells(board, seen) {
        // How far the present step has changed this cell.
        let changed = |is_it: bool| if is_it { moment.progress } else { 0.0 };
        let (at, step) = (middle(board, cell), moment.step);
        let is_entered = step.is_some_and(|step| board.beside(board.player(), step.way) == cell);
        let unlocked =
            f32::from(board.is_unlocked()).max(changed(step.is_some_and(|step| step.unlocked)));
        match board.tile(cell) {
            Tile::Wall | Tile::Floor => {}
            Tile::Goal => draw_goal(painter, at, beat),
            Tile::Hole => draw_hole(painter, at),
            Tile::Filled => {
                draw_hole(painter, at);
                painter.canvas.rounded(square(at, 0.84), 0.12, FLOOR[0].mix(GOLD.lip, 0.3));
            }
            Tile::Fragile => {
                draw_fragile(painter, at, changed(step.is_some() && cell == board.player()))
            }
            Tile::Keycode => {
                draw_keycode(painter, at + Vec2::Y * 0.035 * beat, changed(is_entered))
            }
            Tile::Terminal => draw_terminal(
                painter,
                at,
                board.missing() == [0, 0] || board.is_unlocked(),
                unlocked,
            ),
            Tile::Door => {
                let is_wall =
                    |way| board.next(cell, way).is_some_and(|next| board.tile(next) == Tile::Wall);
                draw_door(
                    painter,
                    at,
                    if is_wall(Way::Left) || is_wall(Way::Right) { Vec2::X } else { Vec2::Y },
                    unlocked,
                    beat,
                );
            }
        }
    }
}

fn draw_goal(painter: &mut Painter, at: Vec2, beat: f32) {
    glow(painter, at, 0.6, Tone::GREEN.face.faded(0.22 + 0.06 * beat));
    painter.canvas.rounded(square(at, 0.62), 0.18, Color::hex(0x7cf58a));
    painter.canvas.rounded(square(at, 0.5), 0.13, Color::hex(0x14564c));
    painter.canvas.rounded(square(at, 0.18), 0.09, Color::hex(0x7cf58a));
}

fn draw_hole(painter: &mut Painter, at: Vec2) {
    painter.canvas.rounded(square(at, 0.95), 0.14, Color::hex(0x4a3d8f));
    painter.canvas.soft_box(
        square(at, 0.88),
        0.11,
        0.0,
        [Color::hex(0x281d5c), Color::hex(0x0a0620)],
    );
    painter.canvas.soft_box(
        Rect::centered(at + vec2(0.0, 0.09), vec2(0.8, 0.66)),
        0.1,
        0.08,
        [Color::BLACK; 2],
    );
}

fn draw_fragile(painter: &mut Painter, at: Vec2, fallen: f32) {
    draw_hole(painter, at);
    painter.layer(|painter| {
        let fallen = ease::progress(fallen.into(), 0.3, 0.7);
        painter.canvas.pivot(at, 1.0 - 0.7 * fallen, 0.6 * fallen);
        painter.canvas.opacity *= 1.0 - fallen;
        painter.canvas.soft_box(
            square(at, 0.95),
            0.12,
            0.0,
            [Color::hex(0xb5764a), Color::hex(0x8f5638)],
        );
        for [from, to] in CRACKS {
            painter.layer(|painter| {
                painter.canvas.pivot(at + from, 1.0, (to - from).to_angle());
                painter.canvas.rounded(
                    Rect::new(at + from, vec2(from.distance(to), 0.0)).grown(0.02),
                    0.02,
                    Color::hex(0x3a1c1c),
                );
            });
        }
    });
}

fn draw_keycode(painter: &mut Painter, at: Vec2, taken: f32) {
    let size = 1.0 - taken * taken;
    glow(painter, at, 0.5 * size, CODE.faded(0.3 * size));
    painter.icon(
        KEY,
        at - Vec2::Y * 0.3 * taken,
        Style::new(0.72 * size.max(0.01), CODE).outlined(GOLD.deep),
    );
}

fn draw_terminal(painter: &mut Painter, at: Vec2, is_ready: bool, unlocked: f32) {
    let light = if is_ready { Color::hex(0x7cf58a) } else { Color::hex(0x6fc8ff) };
    glow(painter, at, 0.7, light.faded(if is_ready { 0.4 } else { 0.15 }));
    painter.canvas.rounded(
        Rect::centered(at + vec2(0.0, 0.3), vec2(0.56, 0.14)),
        0.07,
        Color::hex(0x7d9db3),
    );
    painter.canvas.rounded(
        Rect::centered(at - vec2(0.0, 0.06), vec2(0.82, 0.64)),
        0.14,
        Color::hex(0xd3e6f2),
    );
    painter.canvas.rounded(Rect::centered(at - vec2(0.0, 0.06), vec2(0.68, 0.5)), 0.08, SEAM);
    painter.icon(
        if unlocked > 0.5 { icons::CHECK } else { PROMPT },
        at - vec2(0.0, 0.06),
        Style::new(0.42, light),
    );
}

/// Its two leaves slide apart `along` the wall.
fn draw_door(painter: &mut Painter, at: Vec2, along: Vec2, open: f32, beat: f32) {
    glow(painter, at, 0.9, GLOW.faded(open * (0.5 + 0.15 * beat)));
    painter.canvas.soft_box(square(at, 0.94), 0.1, 0.0, [Color::WHITE, GLOW]);
    for side in [-1.0, 1.0] {
        let length = 0.48 - 0.38 * open;
        let leaf = Rect::centered(
            at + along * side * (0.48 - length / 2.0),
            along * length + along.perp().abs() * 0.96,
        );
        painter.canvas.rounded(leaf, 0.05, Tone::RED.lip.mix(Tone::GREEN.lip, open));
        painter.canvas.rounded(leaf.grown(-0.035), 0.04, ALARM.mix(Tone::GREEN.face, open));
    }
    painter.icon(
        icons::LOCK,
        at,
        Style::new(0.56, Color::WHITE.faded(1.0 - open)).outlined(Tone::RED.deep.faded(1.0 - open)),
    );
}

pub fn draw_boxes(painter: &mut Painter, moment: &Moment, marks: &Marks, seen: Rect) {
    let board = moment.board;
    let pushed = moment
        .step
        .filter(|step| step.pushed.is_some())
        .map(|step| (board.beside(board.player(), step.way), step));
    for (cell, cargo) in cells(board, seen).filter_map(|cell| Some((cell, board.cargo(cell)?))) {
        let is_docked = |cell| f32::from(board.tile(cell) == Tile::Goal);
        let (mut at, mut docked, mut sunk) = (middle(board, cell), is_docked(cell), 0.0);
        if let Some((_, step)) = pushed.filter(|&(from, _)| from == cell) {
            at += vector(step.way) * moment.progress;
            docked += (is_docked(board.beside(cell, step.way)) - docked) * moment.progress;
            sunk = f32::from(step.filled) * ease::progress(moment.progress.into(), 0.5, 0.5);
        }
        let (tone, icon) = if cargo == Cargo::KeyBox { (PINK, KEY) } else { (GOLD, BITS) };
        let shade = |color: Color, docked_color| match cargo {
            Cargo::Box => color.mix(docked_color, docked),
            Cargo::KeyBox => color,
        };
        let [face, lip, deep] = [
            (tone.face, Color::hex(0x7cf58a)),
            (tone.lip, Tone::GREEN.lip),
            (tone.deep, Tone::GREEN.deep),
        ]
        .map(|(color, docked)| shade(color, docked).mix(FLOOR[0], 0.7 * sunk));
        painter.layer(|painter| {
            painter.canvas.pivot(at, moment.size, 0.0);
            let (body, height) = (square(at, 0.86), 0.15 * (1.0 - sunk));
            if is_close(painter) {
                painter.canvas.soft_box(
                    body.moved(Vec2::Y * 0.05),
                    0.2,
                    0.2,
                    [Color::BLACK.faded(0.45); 2],
                );
                glow(painter, at, 0.95, Tone::GREEN.face.faded(0.5 * docked));
                glow(painter, at, 1.0, marks.glow_of(cell));
            }
            painter.canvas.rounded(body, 0.17, lip);
            let top = Rect { max: body.max - Vec2::Y * height, ..body };
            painter.canvas.soft_box(
                top,
                0.17,
                0.0,
                [face.mix(Color::WHITE, 0.55 * (1.0 - sunk)), face],
            );
            if is_close(painter) {
                painter.canvas.soft_box(
                    top.grown(-0.045),
                    0.13,
                    0.0,
                    [face.mix(Color::WHITE, 0.12), face],
                );
                let icon = if marks.is_dead(cell) {
                    icons::CLOSE
                } else if docked > 0.5 {
                    icons::CHECK
                } else {
                    icon
                };
                let ink = if marks.is_dead(cell) { Tone::RED.lip } else { deep };
                painter.icon(icon, top.center(), Style::new(0.5, ink.faded(1.0 - sunk)));
            }
        });
    }
}
