//! Confetti for a win. Each piece is a function of time.

use puzzle::Rng;
use scene::{Rect, Vec2, vec2};
use ui::Painter;
use ui::theme::Tone;

pub const SECONDS: f32 = 3.2;
const PIECES: usize = 130;
const TONES: [Tone; 5] = [Tone::RED, Tone::BLUE, Tone::ORANGE, Tone::GREEN, Tone::PURPLE];
/// How quickly the air takes a piece's speed, and how fast it then sinks.
const DRAG: f32 = 2.6;
const SINK: f32 = 430.0;

/// Fires from both lower corners of `area`, `age` seconds ago.
pub fn draw_confetti(painter: &mut Painter, area: Rect, age: f32) {
    if age >= SECONDS {
        return;
    }
    let mut rng = Rng::new(5);
    for piece in 0..PIECES {
        let [across, up, spin, phase, delay] = [0; 5].map(|_| rng.spread());
        let (side, age) = ((piece % 2) as f32, age - 0.12 * (delay + 1.0));
        let thrown =
            vec2((1.0 - 2.0 * side) * (0.5 + 0.48 * across), -0.62 - 0.36 * up) * area.size();
        let flutter = vec2(26.0 * (age * 5.0 + 3.0 * phase).sin(), SINK * age);
        let at = area.at(side, 0.8) + thrown * (1.0 - (-DRAG * age).exp()) + flutter;
        let size =
            vec2(34.0, 20.0) * Vec2::new(1.0, 0.25 + 0.75 * (age * 9.0 + 3.0 * phase).cos().abs());
        painter.layer(|painter| {
            painter.canvas.opacity = (age * 20.0).min((SECONDS - 0.25 - age) * 2.0).clamp(0.0, 1.0);
            painter.canvas.pivot(at, 1.0, 3.0 * phase + 6.0 * spin * age);
            painter.canvas.rounded(Rect::centered(at, size), 5.0, TONES[piece % TONES.len()].face);
        });
    }
}
