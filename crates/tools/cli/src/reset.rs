//! `quintet reset`.

use std::io::ErrorKind;

use anyhow::{Context, Result};
use shell::{GAMES, is_progress_of};

use crate::args::{Common, Reset};
use crate::report::{complain, say};

/// Settings stay, and so does whatever the player has added.
pub fn run(args: &Reset, common: &Common) -> Result<bool> {
    let folder = common.data_dir()?;
    let games = args.game.map_or(GAMES, |game| &GAMES[game..=game]);
    let subject = args.game.map_or("every game", |game| GAMES[game].about().title);
    if !args.yes {
        eprint!("Clear the progress of {subject} in {}? [y/N] ", folder.display());
        let mut answer = String::new();
        std::io::stdin().read_line(&mut answer)?;
        if !matches!(&*answer.trim().to_lowercase(), "y" | "yes") {
            complain("Nothing was cleared.");
            return Ok(false);
        }
    }
    let is_progress = |name: &String| games.iter().any(|game| is_progress_of(game.name(), name));
    for path in host::Files::names(&folder).filter(is_progress).map(|name| folder.join(name)) {
        match std::fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            removed => removed.with_context(|| path.display().to_string())?,
        }
    }
    if common.json {
        say(
            serde_json::json!({"cleared": games.iter().map(|game| game.name()).collect::<Vec<_>>()}),
        );
    } else {
        say(format_args!("Cleared the progress of {subject}."));
    }
    Ok(true)
}
