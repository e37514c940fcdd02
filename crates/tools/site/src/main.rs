//! The second half of `cargo xtask web`. It runs in the repository's root.

mod assemble;
mod serve;

use clap::Parser;

const SITE: &str = "dist/web";

#[derive(Parser)]
enum Task {
    Assemble(assemble::Options),
    /// Prints the address, and serves until it is stopped
    Serve {
        /// 0 takes any that is free
        port: u16,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Assemble(options) => assemble::site(&options),
        Task::Serve { port } => serve::site(port),
    }
}
