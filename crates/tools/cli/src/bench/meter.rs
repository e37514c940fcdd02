//! Runs another client at a fixed sixtieth of a second a frame, and measures it.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use host::Client;
use puzzle::Facts;
use scene::{Frame, RenderError, RenderStats, Renderer, Resources};
use serde_json::{Value, json};
use shell::{Input, Rehearsal, Wake};

use super::process;
use crate::allocations::{allocations_on_all_threads, allocations_on_this_thread};
use crate::args::Bench;

#[derive(Clone, Copy)]
struct Sample {
    began: Instant,
    built: Instant,
    presented: Instant,
    own_allocations: u64,
    stats: RenderStats,
}

/// The process's running totals at one instant.
#[derive(Clone, Copy)]
struct Totals {
    at: Instant,
    cpu_ms: Option<[f64; 2]>,
    allocations: u64,
}

struct Ending {
    totals: Totals,
    peak_rss_mb: Option<f64>,
    gpu: Option<Duration>,
    renderer: String,
}

pub struct Meter<'a> {
    subject: Box<dyn Client>,
    args: &'a Bench,
    started: Instant,
    /// Frames presented so far.
    frames: u32,
    first_frame: Duration,
    current: Sample,
    samples: Vec<Sample>,
    before: Option<Totals>,
    ending: Option<Ending>,
    shot: Option<Result<Vec<u8>, RenderError>>,
}

impl<'a> Meter<'a> {
    pub fn new(subject: Box<dyn Client>, args: &'a Bench, started: Instant) -> Self {
        let stats = RenderStats::default();
        Self {
            subject,
            args,
            started,
            frames: 0,
            first_frame: Duration::ZERO,
            current: Sample {
                began: started,
                built: started,
                presented: started,
                own_allocations: 0,
                stats,
            },
            samples: Vec::with_capacity(args.frames as usize),
            before: None,
            ending: None,
            shot: None,
        }
    }

    fn scene_time(&self) -> Duration {
        Rehearsal::FRAME * self.frames
    }

    /// `None` if the run did not finish.
    pub fn figures(&self, scene: &str) -> Option<Facts> {
        let (before, ending, count) = (self.before?, self.ending.as_ref()?, self.samples.len());
        let ms = |time: Duration| time.as_secs_f64() * 1000.0;
        let rounded = |figure: f64| (figure * 1000.0).round() / 1000.0;
        let per_frame = |total: f64| rounded(total / count as f64);
        let mean = |of: fn(&Sample) -> f64| per_frame(self.samples.iter().map(of).sum());
        let cpu =
            |which: usize| Some(per_frame(ending.totals.cpu_ms?[which] - before.cpu_ms?[which]));

        let ends = self.samples.iter().map(|sample| sample.presented);
        let mut walls: Vec<_> =
            ends.scan(before.at, |last, end| Some(end - std::mem::replace(last, end))).collect();
        walls.sort();
        let percentile = |rank: usize| rounded(ms(walls[(count * rank).div_ceil(100) - 1]));
        let figures = json!({
            "scene": scene,
            "frames": count,
            "cpu_ms": cpu(0),
            "engine_cpu_ms": cpu(1),
            "wall_ms_p50": percentile(50),
            "wall_ms_p99": percentile(99),
            "allocations_per_frame": per_frame((ending.totals.allocations - before.allocations) as f64),
            "peak_rss_mb": ending.peak_rss_mb.map(rounded),
            "first_frame_ms": rounded(ms(self.first_frame)),
            "draw_calls": self.samples.iter().map(|sample| sample.stats.draw_calls).max(),
            "triangles": self.samples.iter().map(|sample| sample.stats.triangles).max(),
            "upload_bytes": mean(|sample| sample.stats.upload_bytes as f64).round() as u64,
            "own_allocations_per_frame": mean(|sample| sample.own_allocations as f64),
            "build_ms": mean(|sample| (sample.built - sample.began).as_secs_f64() * 1000.0),
            "gpu_ms": ending.gpu.map(|time| rounded(ms(time))),
            "renderer": ending.renderer,
        });
        figures.as_object().cloned()
    }

    /// In the Trace Event Format.
    pub fn trace(&self) -> Value {
        let span = |name: &str, from: Instant, to: Instant| {
            let [start, length] =
                [from - self.started, to - from].map(|time| time.as_secs_f64() * 1e6);
            json!({"name": name, "ph": "X", "pid": 1, "tid": 1, "ts": start, "dur": length})
        };
        let spans = self.samples.iter().flat_map(|sample| {
            [
                span("build", sample.began, sample.built),
                span("render", sample.built, sample.presented),
            ]
        });
        json!({"traceEvents": spans.collect::<Vec<_>>()})
    }

    pub fn take_shot(&mut self) -> Option<Result<Vec<u8>, RenderError>> {
        self.shot.take()
    }
}

impl Client for Meter<'_> {
    fn input(&mut self, _: Duration, input: Input) {
        if matches!(input, Input::Screen(_)) {
            self.subject.input(self.scene_time(), input);
        }
    }

    fn update(&mut self, _: Duration) -> Wake {
        let (began, allocations) = (Instant::now(), allocations_on_this_thread());
        if self.frames == 0 || !self.args.floor {
            self.subject.update(self.scene_time());
        }
        let own_allocations = allocations_on_this_thread() - allocations;
        self.current = Sample { began, built: Instant::now(), own_allocations, ..self.current };
        Wake::NextFrame
    }

    fn scene(&self) -> (&Frame, &Resources) {
        self.subject.scene()
    }

    fn presented(&mut self, renderer: &mut dyn Renderer, stats: RenderStats) -> ControlFlow<()> {
        if self.frames == 0 {
            renderer.finish();
            self.first_frame = self.started.elapsed();
        }
        self.frames += 1;
        if self.before.is_some() {
            self.samples.push(Sample { presented: Instant::now(), stats, ..self.current });
        } else if self.frames > self.args.warmup {
            // Reading `/proc` allocates, so the count is taken on the inner side of it.
            let cpu_ms = process::cpu_ms();
            self.before = Some(Totals {
                cpu_ms,
                allocations: allocations_on_all_threads(),
                at: Instant::now(),
            });
        }
        if self.samples.len() < self.args.frames as usize {
            return ControlFlow::Continue(());
        }
        let totals = Totals {
            at: Instant::now(),
            allocations: allocations_on_all_threads(),
            cpu_ms: process::cpu_ms(),
        };
        let peak_rss_mb = process::peak_rss_mb();
        self.ending = Some(Ending {
            totals,
            peak_rss_mb,
            gpu: renderer.finish(),
            renderer: renderer.describe(),
        });
        let (frame, resources) = self.subject.scene();
        self.shot = self.args.shot.is_some().then(|| renderer.capture(frame, resources));
        ControlFlow::Break(())
    }
}
