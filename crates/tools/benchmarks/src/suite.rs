//! Several subjects, measured one after another in one window.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use host::Client;
use puzzle::Facts;
use scene::{Frame, RenderError, RenderStats, Renderer, Resources, UVec2};
use serde_json::json;
use shell::{Input, Wake};
use spans::FrameLog;

use crate::Subject;
use crate::meter::{Meter, Plan};

pub struct Suite {
    plan: Plan,
    waiting: std::vec::IntoIter<(String, Subject)>,
    current: Meter,
    /// The figures and frames of those that are done.
    done: Vec<(Facts, FrameLog)>,
    screen: Option<Input>,
    needs_renderer: bool,
    failure: Option<String>,
}

impl Suite {
    /// `started` is when the process did.
    pub fn new(
        subjects: Vec<(String, Subject)>,
        plan: Plan,
        started: Instant,
    ) -> Result<Self, String> {
        let mut waiting = subjects.into_iter();
        let (name, subject) = waiting.next().ok_or("there is nothing to measure")?;
        let current = Meter::new(name, subject()?, plan, Some(started));
        Ok(Self {
            plan,
            waiting,
            current,
            done: Vec::new(),
            screen: None,
            needs_renderer: false,
            failure: None,
        })
    }

    /// Each subject's, or why the run did not finish.
    pub fn figures(&self) -> Result<Vec<&Facts>, &str> {
        match &self.failure {
            Some(cause) => Err(cause),
            None if !self.current.has_ended() => Err("the window was closed before the last frame"),
            None => Ok(self.done.iter().map(|(figures, _)| figures).collect()),
        }
    }

    /// Whether a stall was asked for in a span that was never entered.
    pub fn has_missed_its_stall(&self) -> bool {
        let frames = || self.done.iter().flat_map(|(_, log)| log.frames());
        self.plan
            .stall
            .is_some_and(|(span, time)| frames().all(|frame| frame.spans[span as usize] < time))
    }

    /// Its `metadata` holds the figures.
    pub fn trace(&self) -> String {
        let logs = self
            .done
            .iter()
            .map(|(figures, log)| (figures["scene"].as_str().unwrap_or_default(), log));
        spans::trace(
            logs,
            json!({"figures": self.figures().unwrap_or_default(), "failure": self.figures().err()}),
        )
    }

    /// The last frame, if [`Plan::shoots`].
    pub fn take_shot(&mut self) -> Option<Result<(UVec2, Vec<u8>), RenderError>> {
        Some(self.current.take_shot()?.map(|pixels| (self.scene().0.size, pixels)))
    }
}

impl Client for Suite {
    fn input(&mut self, now: Duration, input: Input) {
        if matches!(input, Input::Screen(_)) {
            self.current.input(now, self.screen.insert(input).clone());
        }
    }

    fn update(&mut self, now: Duration) -> Wake {
        self.current.update(now)
    }

    fn scene(&self) -> (&Frame, &Resources) {
        self.current.scene()
    }

    /// A renderer serves one subject's resources.
    fn take_wish_for_new_renderer(&mut self) -> bool {
        std::mem::take(&mut self.needs_renderer)
    }

    fn presented(&mut self, renderer: &mut dyn Renderer, stats: RenderStats) -> ControlFlow<()> {
        if self.current.presented(renderer, stats).is_continue() {
            return ControlFlow::Continue(());
        }
        self.done.extend(self.current.take_results());
        let Some((name, subject)) = self.waiting.next() else { return ControlFlow::Break(()) };
        match subject() {
            Ok(subject) => {
                (self.current, self.needs_renderer) =
                    (Meter::new(name, subject, self.plan, None), true)
            }
            Err(cause) => {
                self.failure = Some(format!("{name}: {cause}"));
                return ControlFlow::Break(());
            }
        }
        self.screen.iter().for_each(|screen| self.current.input(Duration::ZERO, screen.clone()));
        ControlFlow::Continue(())
    }
}
