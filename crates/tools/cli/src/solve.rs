//! `quintet solve` and `quintet replay`.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use puzzle::{Outcome, Problem, Problems, Replayed, SearchOptions, Solved, Toolkit};
use serde_json::json;

use crate::args::{Common, Replay, Solve};
use crate::level_file::LevelFile;
use crate::report::{self, complain, say};

/// Does `work` on each chosen level. One that is faulty is named, and the others still have their turn.
fn for_each_level(
    (path, level): (&Path, Option<NonZeroUsize>),
    common: &Common,
    mut work: impl FnMut(&dyn Toolkit, usize, &str) -> Result<bool, Problems>,
) -> Result<bool> {
    let (file, mut passed) = (LevelFile::open(path, common)?, true);
    for number in file.chosen(path, level)? {
        let done =
            file.levels[number - 1].clone().and_then(|text| work(file.tools(), number, &text));
        passed &= done
            .inspect_err(|problems| complain(problems.in_file(file.name(path, number))))
            .unwrap_or(false);
    }
    Ok(passed)
}

pub fn solve(args: &Solve, common: &Common) -> Result<bool> {
    let options = SearchOptions { optimal: args.optimal, ..SearchOptions::DEFAULT };
    for_each_level((&args.file, args.level), common, |tools, level, text| {
        let (progress, started) = (report::progress("Solving", None), Instant::now());
        let Solved { status, solution, nodes } =
            tools.solve(text, options, &mut || started.elapsed() < args.time_limit)?;
        let seconds = started.elapsed().as_secs_f64();
        drop(progress);
        if common.json {
            say(
                json!({"level": level, "status": status, "solution": solution, "nodes": nodes, "seconds": seconds}),
            );
        } else {
            let moves = solution.as_ref().map_or(String::new(), |moves| format!(": {moves}"));
            say(format_args!(
                "level {level}: {status}, {nodes} positions in {seconds:.3} s{moves}"
            ));
        }
        Ok(solution.is_some())
    })
}

pub fn replay(args: &Replay, common: &Common) -> Result<bool> {
    // Given moves can be meant for only one level.
    let level = args.level.or(args.moves.as_ref().map(|_| NonZeroUsize::MIN));
    for_each_level((&args.file, level), common, |tools, level, text| {
        let Replayed { outcome, moves } = tools.replay(text, args.moves.as_deref())?;
        if common.json {
            say(json!({"level": level, "outcome": outcome, "moves": moves}));
        } else {
            say(format_args!(
                "level {level}: {outcome} after {moves} {}",
                if moves == 1 { "move" } else { "moves" }
            ));
        }
        if outcome != Outcome::Won && args.moves.is_none() && !puzzle::is_save(text) {
            return Err(
                Problem::new("solution", format!("the line ends {outcome}, not won")).into()
            );
        }
        Ok(true)
    })
}
