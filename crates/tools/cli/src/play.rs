//! `quintet` and `quintet play`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use haptics::NoHaptics;
use host::{App, Desktop};
use scene::RenderOptions;
use stage::Imports;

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
    host::log_panics(folder.clone());
    let mut app = App::new(content, folder, audio, Box::new(NoHaptics)).map_err(|e| anyhow!(e))?;
    app.offer_picker(pick);
    if let Some(Play { game, level }) = args {
        app.shell
            .open(game, level_file::opening(game, level.as_deref())?)
            .map_err(|e| anyhow!(e))?;
    }
    host::run(&mut app, &mut Desktop::Portrait, &|window| {
        (renderer.windowed)(window, RenderOptions::default())
    })?;
    Ok(true)
}

fn pick(imports: Imports) -> Option<PathBuf> {
    // Some systems' filters mind letter case, and cameras write names in capitals.
    let cases = imports
        .extensions
        .iter()
        .flat_map(|extension| [extension.to_string(), extension.to_uppercase()]);
    let dialog = rfd::FileDialog::new().set_title(imports.label);
    dialog.add_filter(imports.extensions.join(", "), &cases.collect::<Vec<_>>()).pick_file()
}
