//! The player: a small robot that faces four ways, and idles, walks and pushes.

use std::f32::consts::{PI, TAU};

use scene::ease::{self, Seconds};
use scene::{Color, Rect, Vec2, vec2};
use sokoban_rules::Way;
use ui::Painter;

use crate::floor::{GLOW, SEAM};
use crate::motion::Moment;
use crate::{FEEL, vector};

const SHELL: [Color; 2] = [Color::WHITE, Color::hex(0xd2ecf7)];
const METAL: Color = Color::hex(0x7fb6d0);
const LAMP: Color = Color::hex(0xff6470);

/// `bump` is the last step that was blocked, and when.
pub fn draw(
    painter: &mut Painter,
    moment: &Moment,
    bump: (Way, Seconds),
    now: Seconds,
    liveliness: f32,
) {
    let bumped = ease::arch(ease::progress(now, bump.1, FEEL.bump_seconds));
    let way = if bump.1 > moment.turned_at { bump.0 } else { moment.facing };
    let (ahead, aside) = (vector(way), vector(way).perp());
    let swing = moment.step.map_or(0.0, |_| (moment.progress * PI).sin());
    let effort =
        if moment.step.is_some_and(|step| step.pushed.is_some()) { swing.sqrt() } else { bumped };
    let stride = swing * if moment.is_odd_step { 1.0 } else { -1.0 };
    let breath = liveliness * ((now / 1.8).fract() as f32 * TAU).sin();

    let feet = moment.player() + ahead * 0.1 * effort;
    let body = feet
        + vec2(0.0, -0.07 - 0.07 * swing * (1.0 - effort) + 0.012 * breath)
        + ahead * 0.06 * effort;
    painter.layer(|painter| {
        let canvas = &mut *painter.canvas;
        canvas.pivot(feet, moment.size, 0.0);
        canvas.soft_box(Rect::centered(feet, Vec2::splat(0.7)), 0.35, 0.6, [GLOW.faded(0.16); 2]);
        canvas.soft_box(
            Rect::centered(feet + vec2(0.0, 0.33), vec2(0.62, 0.16)),
            0.1,
            0.16,
            [Color::BLACK.faded(0.5); 2],
        );
        let mut part = |at: Vec2, size: Vec2, radius: f32, fill: [Color; 2]| {
            canvas.soft_box(Rect::centered(at, size), radius, 0.0, fill)
        };
        for side in [-1.0, 1.0] {
            let foot = feet
                + vec2(side * (0.16 - 0.06 * ahead.x.abs()), 0.3)
                + ahead * vec2(0.14, 0.07) * stride * side;
            part(foot, vec2(0.22, 0.16), 0.08, [METAL; 2]);
        }
        let hand = |side: f32| {
            body + vec2(0.0, 0.12)
                + aside * side * vec2(0.4 - 0.16 * effort, 0.1)
                + ahead * (vec2(0.42, 0.36) * effort - 0.1 * stride * side)
        };
        // The hand that is farther up the screen is behind the body.
        let is_behind = |side: &f32| hand(*side).y < body.y + 0.11;
        [-1.0, 1.0]
            .into_iter()
            .filter(is_behind)
            .for_each(|side| part(hand(side), Vec2::splat(0.19), 0.1, [METAL; 2]));

        let aerial = body + vec2(-0.1 * ahead.x - 0.04 * stride, -0.43);
        part(aerial + vec2(0.0, 0.09), vec2(0.05, 0.2), 0.025, [METAL; 2]);
        part(aerial, Vec2::splat(0.15), 0.075, [LAMP.mix(Color::WHITE, 0.35), LAMP]);
        let size = vec2(0.7 - 0.08 * ahead.x.abs(), 0.58)
            * (1.0 + 0.08 * effort * (aside.abs() - ahead.abs()));
        part(body + vec2(0.0, 0.07), size, 0.22, [METAL; 2]);
        part(body, size, 0.22, SHELL);
        if way == Way::Up {
            [-0.06, 0.04, 0.14].into_iter().for_each(|down| {
                part(body + vec2(0.0, down - 0.03), vec2(0.32, 0.05), 0.025, [METAL; 2])
            });
        } else {
            let visor = body + vec2(0.1 * ahead.x, 0.0);
            part(visor, vec2(0.52 - 0.14 * ahead.x.abs(), 0.31), 0.14, [SEAM; 2]);
            let blinks = liveliness > 0.5 && (now / 3.3).fract() < 0.04;
            let eye = vec2(0.1, if blinks { 0.03 } else { 0.15 - 0.09 * effort });
            for side in [-1.0, 1.0] {
                part(
                    visor + vec2(side * (0.11 - 0.035 * ahead.x.abs()) + 0.03 * ahead.x, 0.0),
                    eye,
                    0.05,
                    [GLOW; 2],
                );
            }
        }
        [-1.0, 1.0]
            .into_iter()
            .filter(|side| !is_behind(side))
            .for_each(|side| part(hand(side), Vec2::splat(0.19), 0.1, [SHELL[1], METAL]));
    });
}
