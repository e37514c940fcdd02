//! `quintet bench`.

use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use benchmarks::{Plan, Rerun, Subject, Suite};
use host::Desktop;
use scene::{RenderOptions, UVec2};

use crate::args::{Bench, Common};
use crate::capture::write_file;
use crate::level_file::{self, LevelFile};
use crate::{Renderers, report, write_png};

const WINDOW: UVec2 = UVec2::new(540, 960);

pub fn run(args: &Bench, common: &Common, backend: Renderers, started: Instant) -> Result<bool> {
    let &Bench { frames, warmup, floor, stall, .. } = args;
    let plan = Plan {
        frames,
        warmup,
        floor,
        stall,
        traces: args.trace.is_some(),
        shoots: args.shot.is_some(),
    };
    let mut suite =
        Suite::new(subjects(args, common)?, plan, started).map_err(|cause| anyhow!(cause))?;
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
    if let Some(path) = &args.trace {
        write_file(path, suite.trace().as_bytes())?;
    }
    if let Some((path, (size, pixels))) = args.shot.as_ref().zip(suite.take_shot().transpose()?) {
        write_png(path, size, &pixels)?;
    }
    Ok(true)
}

fn subjects(args: &Bench, common: &Common) -> Result<Vec<(String, Subject)>> {
    let (name, content) = (args.subject.display().to_string(), common.content()?);
    let standard = benchmarks::standard(&name, &content);
    if !standard.is_empty() {
        return Ok(standard);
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
    Ok(vec![(name, Box::new(move || Ok(Box::new(Rerun::save(game, opening, content, folder)?))))])
}
