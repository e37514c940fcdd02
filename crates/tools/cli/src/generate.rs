//! `quintet generate`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use puzzle::{Generated, Order, Problems, Toolkit, json};
use rayon::prelude::*;
use serde_json::json;
use shell::GAMES;

use crate::args::{Common, Generate};
use crate::level_file::in_file;
use crate::report::{self, say};

/// Proven levels for `orders`, easiest first. The number of threads does not change them.
pub fn generate_batch(
    tools: &dyn Toolkit,
    settings: Option<&str>,
    orders: &[Order],
) -> Result<Vec<Generated>, Problems> {
    let generator = tools.generator(settings)?;
    let progress = report::progress("Generating", Some(orders.len()));
    // Levels differ widely in cost, so each is its own job.
    let each = orders
        .par_iter()
        .with_max_len(1)
        .map(|&order| generator(order).inspect(|_| progress.inc(1)));
    let mut levels = each.collect::<Result<Vec<_>, _>>()?;
    levels.sort_by_key(|level| level.difficulty);
    Ok(levels)
}

pub fn run(args: &Generate, common: &Common) -> Result<bool> {
    let read =
        |path: &Path| content::read_limited(path).with_context(|| path.display().to_string());
    let settings = args.settings.as_deref().map(read).transpose()?;
    let settings = settings.as_deref().map(json::decode);
    let in_out = || args.out.display().to_string();

    let mut last = last_number(&args.out).with_context(in_out)?;
    let orders = GAMES[args.game].tools().orders(args.seed, last, args.count as usize);
    let levels = generate_batch(GAMES[args.game].tools(), settings.as_deref(), &orders)
        .map_err(|problems| in_file(args.settings.as_ref().unwrap_or(&args.out), problems))?;
    fs::create_dir_all(&args.out).with_context(in_out)?;
    for level in &levels {
        let path = append(&args.out, &mut last, level).with_context(in_out)?;
        let (file, difficulty) = (path.display().to_string(), level.difficulty.score());
        if common.json {
            say(json!({"file": file, "level": last, "id": level.id, "difficulty": difficulty}));
        } else {
            say(format_args!("{file}: difficulty {difficulty}"));
        }
    }
    Ok(true)
}

fn last_number(folder: &Path) -> std::io::Result<usize> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(0),
        entries => entries?,
    };
    entries
        .into_iter()
        .try_fold(0, |last, entry| Ok(content::level_number(&entry?.path()).unwrap_or(0).max(last)))
}

/// Takes the first free number after `last`, even if another program is adding levels too.
fn append(
    folder: &Path,
    last: &mut usize,
    Generated { text, extension, .. }: &Generated,
) -> std::io::Result<PathBuf> {
    loop {
        *last += 1;
        let path = folder.join(format!("Level_{last}.{extension}"));
        let mut file = match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            file => file?,
        };
        file.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(&path))?;
        return Ok(path);
    }
}
