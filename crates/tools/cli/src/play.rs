//! `quintet` and `quintet play`.

use std::time::SystemTime;

use anyhow::{Result, anyhow};
use haptics::NoHaptics;
use host::{App, Files, WindowSize};
use scene::RenderOptions;
use shell::Shell;

use crate::args::{Common, Play};
use crate::{AudioBackend, RenderBackend, level_file};

pub fn run(
    args: Option<Play>,
    common: &Common,
    renderer: &RenderBackend,
    audio: &AudioBackend,
) -> Result<bool> {
    let (content, folder) = (common.content()?, common.data_dir()?);
    let audio = (audio.start)(content.sounds());
    let seed = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
    let mut shell = Shell::new(content, Files::read(&folder), seed).map_err(|e| anyhow!(e))?;
    if let Some(Play { game, level }) = args {
        shell.open(game, level_file::opening(level.as_deref())?).map_err(|e| anyhow!(e))?;
    }
    let mut app = App { shell, audio, haptics: Box::new(NoHaptics), files: Files::new(folder) };
    host::run(&mut app, WindowSize::Portrait, &|window| {
        (renderer.windowed)(window, RenderOptions::default())
    })?;
    Ok(true)
}
