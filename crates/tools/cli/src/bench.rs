//! `quintet bench`. `docs/performance.md` defines the figures.

mod meter;
mod process;
mod scenes;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use host::{Client, Desktop, Files};
use meter::Meter;
use scene::{Frame, RenderOptions, Resources, UVec2};
pub use scenes::BenchScene;
use shell::{Input, Shell, Stored, Wake};

use crate::args::{Bench, Common};
use crate::level_file::{self, LevelFile};
use crate::{Renderers, report, write_png};

const WINDOW: UVec2 = UVec2::new(540, 960);

pub fn run(args: &Bench, common: &Common, backend: Renderers, started: Instant) -> Result<bool> {
    let name = args.subject.display().to_string();
    let subject: Box<dyn Client> = match BenchScene::named(&name, common.content()?)
        .map_err(|e| anyhow!(e))?
    {
        Some(scene) => Box::new(scene),
        None if args.subject.exists() => Box::new(Rerun::open(args, common)?),
        None => bail!(
            "{name}: there is no such file or scene; the scenes are board, crowd, jigsaw-1k and jigsaw-10k"
        ),
    };
    let mut meter = Meter::new(subject, args, started);
    let options = RenderOptions { unpaced: true, timed: true, frozen: args.floor };
    host::run(&mut meter, &mut Desktop::Exactly(WINDOW), &|window| {
        let mut backend = backend;
        process::as_rasteriser(|| backend.windowed(window, options))
    })?;

    let figures = meter.figures(&name).context("the window was closed before the last frame")?;
    if let Some(path) = &args.trace {
        std::fs::write(path, meter.trace().to_string())
            .with_context(|| path.display().to_string())?;
    }
    if let Some((path, pixels)) = args.shot.as_ref().zip(meter.take_shot()) {
        write_png(path, meter.scene().0.size, &pixels?)?;
    }
    match common.json {
        true => report::say(serde_json::Value::Object(figures)),
        false => report::say(report::listed(&figures)),
    }
    Ok(true)
}

/// A save whose log plays itself, in the real shell. Its sounds and saves go nowhere.
struct Rerun(Shell, PathBuf);

impl Rerun {
    fn open(args: &Bench, common: &Common) -> Result<Self> {
        let file = LevelFile::open(&args.subject, common)?;
        let opening = level_file::opening(file.game, Some(&args.subject))?;
        let start = |mut shell: Shell| {
            shell.open(file.game, opening)?;
            shell.schedule(None)?;
            Ok(Self(shell, common.data_dir().unwrap_or_default()))
        };
        Shell::new(common.content()?, Stored::new(), 0).and_then(start).map_err(|e| anyhow!(e))
    }
}

impl Client for Rerun {
    fn input(&mut self, now: Duration, input: Input) {
        self.0.input(now, input);
    }

    fn update(&mut self, now: Duration) -> Wake {
        self.0.take_jobs().for_each(|job| (job.work)(Files::supply(job.source, &self.1, None)));
        let wake = self.0.update(now);
        self.0.take_effects().for_each(drop);
        wake
    }

    fn scene(&self) -> (&Frame, &Resources) {
        self.0.scene()
    }
}
