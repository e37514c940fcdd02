//! `quintet solve` and `quintet replay`.

use std::time::Instant;

use anyhow::Result;
use puzzle::{Outcome, Replayed, SearchOptions, Solved};
use serde_json::json;

use crate::args::{Common, Replay, Solve};
use crate::level_file::{LevelFile, in_file};
use crate::report::{self, complain, say};

pub fn solve(args: &Solve, common: &Common) -> Result<bool> {
    let file = LevelFile::open(&args.file, args.level, common)?;
    let options = SearchOptions { optimal: args.optimal, ..SearchOptions::DEFAULT };
    let (progress, started) = (report::progress("Solving", None), Instant::now());
    let solved =
        file.tools().solve(&file.text, options, &mut || started.elapsed() < args.time_limit);
    let seconds = started.elapsed().as_secs_f64();
    drop(progress);

    let Solved { status, solution, nodes } =
        solved.map_err(|problems| in_file(&args.file, problems))?;
    if common.json {
        say(
            json!({"level": 1, "status": status, "solution": solution, "nodes": nodes, "seconds": seconds}),
        );
    } else {
        let moves = solution.as_ref().map_or(String::new(), |moves| format!(": {moves}"));
        say(format_args!("level 1: {status}, {nodes} positions in {seconds:.3} s{moves}"));
    }
    Ok(solution.is_some())
}

pub fn replay(args: &Replay, common: &Common) -> Result<bool> {
    let file = LevelFile::open(&args.file, args.level, common)?;
    let replayed = file.tools().replay(&file.text, args.moves.as_deref());
    let Replayed { outcome, moves } = replayed.map_err(|problems| in_file(&args.file, problems))?;
    if common.json {
        say(json!({"level": 1, "outcome": outcome, "moves": moves}));
    } else {
        say(format_args!(
            "level 1: {outcome} after {moves} {}",
            if moves == 1 { "move" } else { "moves" }
        ));
    }
    let broken_promise =
        outcome != Outcome::Won && args.moves.is_none() && !puzzle::is_save(&file.text);
    if broken_promise {
        complain(format_args!(
            "{}: solution: the line ends {outcome}, not won",
            args.file.display()
        ));
    }
    Ok(!broken_promise)
}
