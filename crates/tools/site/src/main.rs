//! The second half of `cargo xtask web`. It runs in the repository's root.

mod assemble;
mod serve;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
struct Args {
    /// The site's folder
    site: PathBuf,
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    Assemble(assemble::Options),
    /// Prints the address, and serves until it is stopped
    Serve {
        /// 0 takes any that is free
        port: u16,
    },
}

fn main() -> anyhow::Result<()> {
    let Args { site, task } = Args::parse();
    match task {
        Task::Assemble(options) => assemble::site(&site, &options),
        Task::Serve { port } => serve::site(&site, port),
    }
}
