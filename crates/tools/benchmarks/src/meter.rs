//! Runs another client at a fixed sixtieth of a second a frame, and measures it.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use host::Client;
use puzzle::Facts;
use scene::{Frame, RenderError, RenderStats, Renderer, Resources};
use serde_json::json;
use shell::{Input, Rehearsal, Wake};

use spans::{FrameLog, Span};

use crate::allocations::{allocations_on_all_threads, allocations_on_this_thread};
use crate::process;

#[derive(Clone, Copy)]
pub struct Plan {
    pub frames: u32,
    pub warmup: u32,
    /// Only repeats the first frame's draws.
    pub floor: bool,
    /// Records spans.
    pub traces: bool,
    /// Keeps the last frame's pixels.
    pub shoots: bool,
    /// Has a span take so much longer, in the middle frame.
    pub stall: Option<(Span, Duration)>,
}

impl Plan {
    pub const USUAL: Self =
        Self { frames: 300, warmup: 60, floor: false, traces: true, shoots: false, stall: None };
}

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

pub struct Meter {
    name: String,
    subject: Box<dyn Client>,
    plan: Plan,
    /// When the process began, if this is the first subject in it.
    started: Option<Instant>,
    log: FrameLog,
    /// Frames presented so far.
    frames: u32,
    first_frame: Option<Duration>,
    current: Sample,
    samples: Vec<Sample>,
    before: Option<Totals>,
    ending: Option<Ending>,
    shot: Option<Result<Vec<u8>, RenderError>>,
}

impl Meter {
    pub fn new(
        name: String,
        subject: Box<dyn Client>,
        plan: Plan,
        started: Option<Instant>,
    ) -> Self {
        let (stats, now) = (RenderStats::default(), Instant::now());
        spans::stop();
        Self {
            subject,
            name,
            plan,
            log: FrameLog::keeping(if plan.traces { plan.frames as usize } else { 0 }),
            started,
            frames: 0,
            first_frame: None,
            current: Sample { began: now, built: now, presented: now, own_allocations: 0, stats },
            samples: Vec::with_capacity(plan.frames as usize),
            before: None,
            ending: None,
            shot: None,
        }
    }

    fn scene_time(&self) -> Duration {
        Rehearsal::FRAME * self.frames
    }

    /// `None` if the run did not finish.
    fn figures(&self) -> Option<Facts> {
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
        let percentile = |rank: usize| rounded(ms(spans::percentile(&walls, rank)));
        // A phone keeps the system's own allocator.
        let is_counted = allocations_on_this_thread() > 0;
        let figures = json!({
            "scene": self.name,
            "frames": count,
            "cpu_ms": cpu(0),
            "engine_cpu_ms": cpu(1),
            "wall_ms_p50": percentile(50),
            "wall_ms_p99": percentile(99),
            "allocations_per_frame": is_counted.then(|| per_frame((ending.totals.allocations - before.allocations) as f64)),
            "peak_rss_mb": ending.peak_rss_mb.map(rounded),
            "first_frame_ms": self.first_frame.map(|time| rounded(ms(time))),
            "draw_calls": self.samples.iter().map(|sample| sample.stats.draw_calls).max(),
            "triangles": self.samples.iter().map(|sample| sample.stats.triangles).max(),
            "upload_bytes": mean(|sample| sample.stats.upload_bytes as f64).round() as u64,
            "own_allocations_per_frame": is_counted.then(|| mean(|sample| sample.own_allocations as f64)),
            "build_ms": mean(|sample| (sample.built - sample.began).as_secs_f64() * 1000.0),
            "gpu_ms": ending.gpu.map(|time| rounded(ms(time))),
            "renderer": ending.renderer,
        });
        figures.as_object().cloned()
    }

    pub fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    pub fn take_results(&mut self) -> Option<(Facts, FrameLog)> {
        Some((self.figures()?, std::mem::replace(&mut self.log, FrameLog::keeping(0))))
    }

    pub fn take_shot(&mut self) -> Option<Result<Vec<u8>, RenderError>> {
        self.shot.take()
    }
}

impl Client for Meter {
    fn input(&mut self, _: Duration, input: Input) {
        self.subject.input(self.scene_time(), input);
    }

    fn update(&mut self, _: Duration) -> Wake {
        if let Some((span, time)) = self.plan.stall.filter(|_| {
            self.before.is_some() && self.samples.len() == self.plan.frames as usize / 2
        }) {
            span.stall(time);
        }
        let (began, allocations) = (Instant::now(), allocations_on_this_thread());
        if self.frames == 0 || !self.plan.floor {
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
            self.first_frame = self.started.map(|started| started.elapsed());
        }
        self.frames += 1;
        if let Some(before) = self.before {
            // A frame runs from the last one's end, so that no time is left out.
            self.log.end_frame(self.samples.last().map_or(before.at, |last| last.presented), stats);
            self.samples.push(Sample { presented: Instant::now(), stats, ..self.current });
        } else if self.frames > self.plan.warmup {
            if self.plan.traces {
                spans::start();
            }
            // Reading `/proc` allocates, so the count is taken on the inner side of it.
            let cpu_ms = process::cpu_ms();
            self.before = Some(Totals {
                cpu_ms,
                allocations: allocations_on_all_threads(),
                at: Instant::now(),
            });
        }
        if self.samples.len() < self.plan.frames as usize {
            return ControlFlow::Continue(());
        }
        let totals = Totals {
            at: Instant::now(),
            allocations: allocations_on_all_threads(),
            cpu_ms: process::cpu_ms(),
        };
        let peak_rss_mb = self.started.and_then(|_| host::memory_mb("VmHWM:"));
        self.ending = Some(Ending {
            totals,
            peak_rss_mb,
            gpu: renderer.finish(),
            renderer: renderer.describe(),
        });
        let (frame, resources) = self.subject.scene();
        self.shot = self.plan.shoots.then(|| renderer.capture(frame, resources));
        ControlFlow::Break(())
    }
}
