//! Showing a loss: a jolt, the board going dark around the bar, and a cross face.

use jam_rules::{CONFIG, State};
use puzzle::Outcome;
use scene::ease::{self, LONG_AGO, Seconds, Tween};
use scene::glam::Affine2;
use scene::{Color, Rect, Vec2, vec2};
use stage::{Comfort, Loss, Picture, Screen, Stage};
use ui::theme::Tone;
use ui::{Painter, Style};

pub const ALARM: Color = Color::hex(0xff3048);
pub const FACE: &str = "cross";

const NIGHT: Color = Color::hex(0x1d1547);
const DUSK_SECONDS: f32 = 0.3;
const JOLT_SECONDS: f32 = 0.4;

/// How dark the board is, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Gloom(f32);

impl Gloom {
    pub fn over(self, color: Color) -> Color {
        color.mix(NIGHT, 0.72 * self.0)
    }

    pub fn has_fallen(self) -> bool {
        self.0 > 0.1
    }

    pub fn depth(self) -> f32 {
        self.0
    }
}

pub struct Defeat {
    face: Picture,
    darkness: Tween<f32>,
    /// When the loss was first shown.
    began_at: Option<Seconds>,
}

impl Defeat {
    pub fn new(stage: &mut Stage) -> Self {
        Self { face: stage.picture(FACE), darkness: Tween::resting(0.0), began_at: None }
    }

    /// For a state that was reached with no tap. The board goes dark only if the bar is to blame.
    pub fn restore(&mut self, state: &State, now: Seconds) {
        self.darkness.go(f32::from(state.is_full()), now, DUSK_SECONDS, ease::out);
        self.began_at = (state.outcome() == Outcome::Lost).then_some(LONG_AGO);
    }

    /// Returns whether it had not begun already.
    pub fn begin(&mut self, state: &State, now: Seconds) -> bool {
        let is_new = self.began_at.is_none();
        if is_new {
            self.restore(state, now);
            self.began_at = Some(now);
        }
        is_new
    }

    pub fn gloom(&self, now: Seconds) -> Gloom {
        Gloom(self.darkness.at(now))
    }

    /// In design units.
    pub fn jolt(&self, now: Seconds, comfort: Comfort) -> Vec2 {
        let swing =
            ease::wobble(ease::progress(now, self.began_at.unwrap_or(LONG_AGO), JOLT_SECONDS));
        if comfort.reduced_motion { Vec2::ZERO } else { vec2(26.0, -12.0) * swing }
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.darkness.is_moving(now)
            || ease::progress(now, self.began_at.unwrap_or(LONG_AGO), CONFIG.loss_seconds) < 1.0
    }

    /// Over the dark board, until the card takes its place.
    pub fn draw_banner(&self, painter: &mut Painter, loss: Loss, screen: &Screen, now: Seconds) {
        let (t, Some(bar)) = (
            ease::progress(now, self.began_at.unwrap_or(LONG_AGO), CONFIG.loss_seconds),
            loss.evidence,
        ) else {
            return;
        };
        let [arrived, left] = [(0.0, 0.25), (0.9, 0.1)]
            .map(|(start, length)| ease::progress(t.into(), start, length));
        if t == 1.0 {
            return;
        }
        let column = screen.column();
        let center =
            vec2(column.center().x, (column.min.y + 120.0).midpoint(bar.min.y / screen.unit()));
        painter.layer(|painter| {
            painter.canvas.transform = Affine2::from_scale(Vec2::splat(screen.unit()));
            painter.canvas.opacity = ease::out(arrived) * (1.0 - left);
            painter.canvas.pivot(center, 0.5 + 0.5 * ease::overshoot(arrived), 0.0);
            self.face
                .draw(painter.canvas, Rect::centered(center - vec2(0.0, 90.0), Vec2::splat(340.0)));
            let style = Style::new(104.0, Color::WHITE).outlined(Tone::RED.deep).fitted(980.0);
            painter.text(loss.title, center + vec2(0.0, 170.0), style);
        });
    }
}
