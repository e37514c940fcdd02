//! `quintet bench`.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use benchmarks::{Plan, Rerun, Subject, Suite};
use host::Desktop;
use scene::{RenderOptions, UVec2};
use shell::Rehearsal;

use crate::args::{Bench, Common};
use crate::capture::write_file;
use crate::level_file::{self, LevelFile};
use crate::{Renderers, report, write_png};

const LONGEST_SAVE: Duration = Duration::from_secs(600);
const WINDOW: UVec2 = UVec2::new(540, 960);

pub fn run(args: &Bench, common: &Common, backend: Renderers, started: Instant) -> Result<bool> {
    let (&Bench { frames, warmup, floor, stall, .. }, (subjects, length)) =
        (args, subjects(args, common)?);
    let frames = frames.unwrap_or(
        (length.min(LONGEST_SAVE).div_duration_f64(Rehearsal::FRAME) as u32)
            .max(Plan::USUAL.frames),
    );
    let plan = Plan {
        frames,
        warmup,
        floor,
        stall,
        traces: args.trace.is_some(),
        shoots: args.shot.is_some(),
    };
    let mut suite = Suite::new(subjects, plan, started).map_err(|cause| anyhow!(cause))?;
    let options = RenderOptions { unpaced: true, timed: true, frozen: floor };
    host::run(&mut suite, &mut Desktop::Exactly(WINDOW), &|window| {
        benchmarks::as_rasteriser(|| { backend }.windowed(window, options))
    })?;

    for figures in suite.figures().map_err(|cause| anyhow!("{cause}"))? {
        match common.json {
            true => report::say(serde_json::Value::Object(figures.clone())),
            false => report::say(report::listed(figures)),
        }
    }
    ensure!(
        !suite.has_missed_its_stall(),
        "--stall: {} never entered that span",
        args.subject.display()
    );
    if let Some(path) = &args.trace {
        write_file(path, suite.trace().as_bytes())?;
    }
    if let Some((path, (size, pixels))) = args.shot.as_ref().zip(suite.take_shot().transpose()?) {
        write_png(path, size, &pixels)?;
    }
    Ok(true)
}

/// With how long a save lasts.
fn subjects(args: &Bench, common: &Common) -> Result<(Vec<(String, Subject)>, Duration)> {
    let (name, content) = (args.subject.display().to_string(), common.content()?);
    let standard = benchmarks::standard(&name, &content);
    if !standard.is_empty() {
        return Ok((standard, Duration::ZERO));
    }
    if !args.subject.exists() {
        bail!(
            "{name}: there is no such file or scene; the scenes are {}, and all",
            benchmarks::names().collect::<Vec<_>>().join(", ")
        );
    }
    let game = LevelFile::open(&args.subject, common)?.game;
    let (opening, folder) =
        (level_file::opening(game, Some(&args.subject))?, common.data_dir().unwrap_or_default());
    let rerun = Rerun::save(game, opening, content, folder).map_err(|cause| anyhow!(cause))?;
    let length = rerun.length;
    Ok((vec![(name, Box::new(|| Ok(Box::new(rerun))))], length))
}
