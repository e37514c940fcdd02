//! Bakes what the games ship, and takes their screenshots. `cargo xtask` runs it from the
//! repository's root, once the system has what it needs.

mod levels;
mod pictures;
mod shots;
mod sounds;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Rebuild generated levels, pictures, sounds and schemas
    Content {
        /// Compare the levels, and write nothing
        #[arg(long)]
        check: bool,
    },
    /// Rebuild only the schemas
    Schemas,
    /// Capture every game's named moments at every test size
    Shots { prefix: Option<String> },
}

fn write_schemas() -> Result<()> {
    Ok(editor::schemas().try_for_each(|(path, schema)| std::fs::write(path, schema))?)
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Content { check: true } => levels::bake(true),
        Command::Content { check: false } => {
            write_schemas()?;
            pictures::bake()?;
            sounds::bake()?;
            levels::bake(false)
        }
        Command::Schemas => write_schemas(),
        Command::Shots { prefix } => shots::take(&prefix.unwrap_or_default()),
    }
}
