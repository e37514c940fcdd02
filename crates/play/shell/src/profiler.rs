//! The overlay that shows what the latest frames cost.

use std::time::Duration;

use scene::{Color, Rect, Vec2, vec2};
use spans::{FrameLog, Span};
use stage::PoolUse;
use ui::theme::{self, Tone};
use ui::{Painter, Style, label};

/// Those that an exported trace holds, and those of them that are shown.
const KEPT: usize = 3600;
const SHOWN: usize = 120;
const BUDGET_MS: f32 = 1000.0 / 60.0;
/// In design units.
const LINE: f32 = 42.0;
const GRAPH: f32 = 150.0;
const SPANS_ABREAST: usize = 3;

/// Spans are recorded for as long as there is one.
pub struct Profiler {
    pub log: FrameLog,
    pub memory_mb: Option<f64>,
}

impl Default for Profiler {
    fn default() -> Self {
        spans::start();
        Self { log: FrameLog::keeping(KEPT), memory_mb: None }
    }
}

impl Drop for Profiler {
    fn drop(&mut self) {
        spans::stop();
    }
}

fn ms(time: Duration) -> f32 {
    time.as_secs_f32() * 1000.0
}

impl Profiler {
    pub fn draw(&self, painter: &mut Painter, column: Rect, pools: &[PoolUse]) {
        let frames = self.log.frames().range(self.log.frames().len().saturating_sub(SHOWN)..);
        let mut sorted = [0.0; SHOWN];
        sorted
            .iter_mut()
            .zip(frames.clone())
            .for_each(|(slot, frame)| *slot = ms(frame.before + frame.length));
        let sorted = &mut sorted[..frames.len().max(1)];
        sorted.sort_unstable_by(f32::total_cmp);
        let [p50, p95, p99] = [50, 95, 99].map(|percent| spans::percentile(sorted, percent));
        let stats = self.log.frames().back().map(|frame| frame.stats).unwrap_or_default();
        let memory = self.memory_mb.map_or(label(format_args!("memory unavailable")), |size| {
            label(format_args!("{size:.0} MB"))
        });
        let lines = [
            label(format_args!("p50 {p50:.1}   p95 {p95:.1}   p99 {p99:.1} ms   {memory}")),
            label(format_args!(
                "{} draws   {} triangles   {:.1} kB up",
                stats.draw_calls,
                stats.triangles,
                stats.upload_bytes as f32 / 1000.0
            )),
        ];
        let pools = pools.iter().map(|pool| {
            label(format_args!("{}: {} of {} in use", pool.name, pool.in_use, pool.created))
        });

        let rows = lines.len() + pools.len() + Span::ALL.len().div_ceil(SPANS_ABREAST);
        let mut panel = Rect::new(
            column.min + vec2(80.0, 200.0),
            vec2(column.size().x - 160.0, GRAPH + rows as f32 * LINE + 50.0),
        );
        painter.canvas.rounded(panel, 24.0, theme::INK.faded(0.94));
        panel = panel.grown(-20.0);
        draw_graph(
            painter,
            panel.take_top(GRAPH),
            frames.clone().map(|frame| ms(frame.before + frame.length)),
            p99,
        );
        panel.take_top(10.0);
        let style = Style::new(32.0, Color::WHITE).from_left();
        for line in lines.into_iter().chain(pools) {
            painter.text(&line, panel.take_top(LINE).at(0.0, 0.5), style);
        }
        for spans in Span::ALL.chunks(SPANS_ABREAST) {
            let row = panel.take_top(LINE);
            for (place, &span) in spans.iter().enumerate() {
                let mean = frames.clone().map(|frame| ms(frame.spans[span as usize])).sum::<f32>()
                    / sorted.len() as f32;
                painter.text(
                    &label(format_args!("{} {mean:.2}", span.name())),
                    row.at(place as f32 / SPANS_ABREAST as f32, 0.5),
                    style,
                );
            }
        }
    }
}

/// A bar for each frame, and a line at a sixtieth of a second.
fn draw_graph(painter: &mut Painter, graph: Rect, times: impl Iterator<Item = f32>, tallest: f32) {
    let rise =
        |time: f32| Vec2::Y * ((time / tallest.max(2.0 * BUDGET_MS)).min(1.0) * GRAPH).max(2.0);
    for (number, time) in times.enumerate() {
        let (foot, tone) = (
            graph.at(number as f32 / SHOWN as f32, 1.0),
            if time > BUDGET_MS { Tone::RED } else { Tone::GREEN },
        );
        painter.canvas.rounded(
            Rect {
                min: foot - rise(time),
                max: foot + Vec2::X * graph.size().x / SHOWN as f32 * 0.8,
            },
            0.0,
            tone.face,
        );
    }
    painter.canvas.rounded(
        Rect::new(graph.at(0.0, 1.0) - rise(BUDGET_MS), vec2(graph.size().x, 2.0)),
        0.0,
        Color::WHITE.faded(0.6),
    );
}
