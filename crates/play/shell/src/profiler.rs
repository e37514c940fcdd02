//! The overlay that shows what the latest frames cost.

use std::collections::VecDeque;
use std::time::Duration;

use scene::{Color, Rect, RenderStats, Vec2, vec2};
use stage::PoolUse;
use ui::theme::{self, Tone};
use ui::{Painter, Style, label};

const FRAMES: usize = 120;
const BUDGET_MS: f32 = 1000.0 / 60.0;
/// In design units.
const LINE: f32 = 44.0;
const GRAPH: f32 = 150.0;

/// One frame, as the host saw it.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameCost {
    /// From the start of its update until it was presented.
    pub time: Duration,
    pub stats: RenderStats,
}

pub struct Profiler(VecDeque<FrameCost>);

impl Default for Profiler {
    fn default() -> Self {
        Self(VecDeque::with_capacity(FRAMES))
    }
}

impl Profiler {
    pub fn note(&mut self, cost: FrameCost) {
        if self.0.len() == FRAMES {
            self.0.pop_front();
        }
        self.0.push_back(cost);
    }

    pub fn draw(&self, painter: &mut Painter, column: Rect, pools: &[PoolUse]) {
        let milliseconds = |cost: &FrameCost| cost.time.as_secs_f32() * 1000.0;
        let mut sorted = [0.0; FRAMES];
        sorted.iter_mut().zip(&self.0).for_each(|(slot, cost)| *slot = milliseconds(cost));
        let sorted = &mut sorted[..self.0.len().max(1)];
        sorted.sort_unstable_by(f32::total_cmp);
        let [p50, p95, p99] =
            [50, 95, 99].map(|percent| sorted[(sorted.len() * percent).div_ceil(100) - 1]);
        let RenderStats { draw_calls, triangles, upload_bytes, .. } =
            self.0.back().copied().unwrap_or_default().stats;
        let lines = [
            label(format_args!("p50 {p50:.1}   p95 {p95:.1}   p99 {p99:.1} ms")),
            label(format_args!(
                "{draw_calls} draws   {triangles} triangles   {:.1} kB up",
                upload_bytes as f32 / 1000.0
            )),
        ];
        let pools = pools.iter().map(|pool| {
            label(format_args!("{}: {} of {} in use", pool.name, pool.in_use, pool.created))
        });

        let height = GRAPH + (lines.len() + pools.len()) as f32 * LINE + 50.0;
        let mut panel =
            Rect::new(column.min + vec2(90.0, 200.0), vec2(column.size().x - 180.0, height));
        painter.canvas.rounded(panel, 24.0, theme::INK.faded(0.88));
        panel = panel.grown(-20.0);
        let (graph, tallest) = (panel.take_top(GRAPH), p99.max(2.0 * BUDGET_MS));
        let rise = |time: f32| (time / tallest).min(1.0) * GRAPH;
        let pitch = graph.size().x / FRAMES as f32;
        for (number, time) in self.0.iter().map(milliseconds).enumerate() {
            let (foot, tone) = (
                graph.at(number as f32 / FRAMES as f32, 1.0),
                if time > BUDGET_MS { Tone::RED } else { Tone::GREEN },
            );
            painter.canvas.rounded(
                Rect {
                    min: foot - Vec2::Y * rise(time).max(2.0),
                    max: foot + Vec2::X * pitch * 0.8,
                },
                0.0,
                tone.face,
            );
        }
        let budget =
            Rect::new(graph.at(0.0, 1.0) - Vec2::Y * rise(BUDGET_MS), vec2(graph.size().x, 2.0));
        painter.canvas.rounded(budget, 0.0, Color::WHITE.faded(0.6));
        panel.take_top(10.0);
        for line in lines.into_iter().chain(pools) {
            painter.text(
                &line,
                panel.take_top(LINE).at(0.0, 0.5),
                Style::new(34.0, Color::WHITE).from_left(),
            );
        }
    }
}
