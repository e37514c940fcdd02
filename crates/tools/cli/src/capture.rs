//! `quintet capture`.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use atomic_write_file::AtomicWriteFile;
use host::Files;
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use scene::UVec2;
use shell::Rehearsal;
use stage::{Effect, Screen};

use crate::args::{Capture, Common, Subject};
use crate::{Renderers, level_file, report};

/// Reads the saves in the data folder, and never writes to it.
pub fn run(args: &Capture, common: &Common, backend: Renderers) -> Result<bool> {
    let screen = Screen { size: args.size, insets: args.insets.unwrap_or_default() };
    ensure!(
        screen.safe_pixels().size().min_element() > 0.0,
        "--insets: they cover the whole picture"
    );
    let stored =
        common.data_dir().map(|folder| Files::read_with_photos(&folder)).unwrap_or_default();
    let mut rehearsal =
        Rehearsal::new(common.content()?, stored, screen).map_err(|e| anyhow!(e))?;
    match args.subject {
        Subject::Game(game) => {
            rehearsal
                .shell
                .open(game, level_file::opening(game, args.level.as_deref())?)
                .map_err(|e| anyhow!(e))?;
        }
        Subject::Hub => {
            ensure!(args.level.is_none() && args.moves.is_none(), "the hub has no levels or moves")
        }
    }
    let after = args.at.map(|milliseconds| Duration::from_millis(milliseconds.into()));
    rehearsal
        .perform(args.moves.as_deref().unwrap_or(""), after)
        .map_err(|problem| anyhow!("--moves, {problem}"))?;
    for effect in &rehearsal.effects {
        if let Effect::Report(message) = effect {
            report::complain(message);
        }
    }
    let (frame, resources) = rehearsal.shell.scene();
    if let Some(path) = &args.dump {
        write_file(path, &scene::dump::write(frame, resources)?)?;
    }
    if let Some(path) = &args.out {
        write_png(path, args.size, &backend.offscreen()?.capture(frame, resources)?)?;
    }
    if let Some(path) = args.out.as_ref().or(args.dump.as_ref()).filter(|_| common.json) {
        report::say(
            serde_json::json!({"file": path.display().to_string(), "width": args.size.x, "height": args.size.y}),
        );
    }
    Ok(true)
}

pub fn write_png(path: &Path, size: UVec2, rgba: &[u8]) -> Result<()> {
    let mut png = Vec::new();
    PngEncoder::new(&mut png).write_image(rgba, size.x, size.y, ExtendedColorType::Rgba8)?;
    write_file(path, &png)
}

/// Replaces the file whole or not at all, and makes its folder if need be.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        // A device or a pipe cannot be replaced, only written to.
        if path.exists() && !path.is_file() {
            return Ok(std::fs::write(path, bytes)?);
        }
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        Ok(file.commit()?)
    };
    write().with_context(|| path.display().to_string())
}
