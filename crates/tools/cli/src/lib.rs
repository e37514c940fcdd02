//! The commands of the `quintet` binary. `docs/commands.md` describes them.

mod args;
mod backends;
mod bench;
mod capture;
mod check;
mod cut;
#[cfg(feature = "editor")]
mod edit;
mod generate;
mod level_file;
mod play;
mod report;
mod reset;
mod solve;

use std::process::ExitCode;
use std::time::Instant;

use args::{Args, Command};
use backends::Renderers;
pub use backends::{AudioBackend, Backends, RenderBackend};
pub use benchmarks::{BenchScene, CountingAllocator, allocations_on_this_thread};
pub use capture::write_png;
pub use generate::generate_batch;

/// Runs the process's command line.
pub fn main(backends: &Backends) -> ExitCode {
    let started = Instant::now();
    let Args { command, common } = Args::parse_for(backends);
    let renderer = Renderers::choose(backends, common.renderer.as_deref());
    if let Some(threads) = common.threads {
        _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
    }
    let passed = match command {
        None => play::run(None, &common, backends),
        Some(Command::Play(args)) => play::run(Some(args), &common, backends),
        Some(Command::Check(args)) => check::run(&args, &common),
        Some(Command::Solve(args)) => solve::solve(&args, &common),
        Some(Command::Replay(args)) => solve::replay(&args, &common),
        Some(Command::Generate(args)) => generate::run(&args, &common),
        Some(Command::Cut(args)) => cut::run(&args, &common),
        Some(Command::Capture(args)) => capture::run(&args, &common, renderer),
        Some(Command::Bench(args)) => bench::run(&args, &common, renderer, started),
        #[cfg(feature = "editor")]
        Some(Command::Edit(args)) => edit::run(args, &common, backends),
        Some(Command::Reset(args)) => reset::run(&args, &common),
    };
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            report::complain(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
