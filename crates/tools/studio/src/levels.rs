//! Rebuilds the generated packs from their seeds.
//!
//! A ledger holds the fingerprint of each file as it was generated. A file that no longer matches
//! has been edited by a designer, and is kept.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use puzzle::{Recipe, fingerprint};
use shell::GAMES;

const LEDGER: &str = "levels/generated.txt";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standing {
    Current,
    Outdated,
    Edited,
}

fn standing(on_disk: Option<&[u8]>, recorded: Option<&str>, generated: &str) -> Standing {
    match on_disk {
        Some(bytes) if bytes == generated.as_bytes() => Standing::Current,
        Some(bytes) if recorded != Some(&fingerprint(bytes)) => Standing::Edited,
        _ => Standing::Outdated,
    }
}

fn read_if_there(path: &str) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| path.to_owned()),
    }
}

pub fn bake(check_only: bool) -> Result<()> {
    let ledger = String::from_utf8(read_if_there(LEDGER)?.unwrap_or_default())?;
    let recorded: BTreeMap<_, _> = ledger.lines().filter_map(|line| line.split_once(' ')).collect();
    let (mut new_ledger, mut outdated) = (String::new(), Vec::new());
    for game in GAMES {
        let Some(Recipe { pack, seed, designed, count }) = game.tools().shipped() else { continue };
        let folder = format!("levels/{}/{pack}", game.name());
        let levels =
            cli::generate_batch(game.tools(), None, &game.tools().orders(seed, designed, count))
                .map_err(|problems| anyhow!(problems.in_file(&folder)))?;
        for (number, level) in (designed + 1..).zip(levels) {
            let path = format!("{folder}/Level_{number}.{}", level.extension);
            new_ledger += &format!("{path} {}\n", fingerprint(level.text.as_bytes()));
            match standing(
                read_if_there(&path)?.as_deref(),
                recorded.get(&*path).copied(),
                &level.text,
            ) {
                Standing::Current => {}
                Standing::Edited => println!("{path}: edited, and kept"),
                Standing::Outdated => outdated.push((path, level.text)),
            }
        }
        println!("{folder}: {count} levels proven");
    }
    if check_only {
        outdated.iter().for_each(|(path, _)| eprintln!("{path}: it is not what its seed gives"));
        ensure!(
            outdated.is_empty(),
            "`cargo xtask content` would rewrite {} levels",
            outdated.len()
        );
        return Ok(());
    }
    for (path, text) in outdated {
        Path::new(&path).parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&path, text).with_context(|| path)?;
    }
    fs::write(LEDGER, new_ledger).context(LEDGER)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_is_as_it_was_generated_is_replaced() {
        let old = fingerprint(b"old");
        assert_eq!(standing(Some(b"new"), Some(&old), "new"), Standing::Current);
        assert_eq!(standing(Some(b"old"), Some(&old), "new"), Standing::Outdated);
        assert_eq!(standing(None, None, "new"), Standing::Outdated);
        assert_eq!(standing(Some(b"mine"), Some(&old), "new"), Standing::Edited);
        assert_eq!(standing(Some(b"mine"), None, "new"), Standing::Edited);
    }
}
