//! `quintet` and `quintet play`.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use haptics::NoHaptics;
use host::{Alternatives, App, Desktop, Files};
use scene::{RenderOptions, uvec2};
use shell::{GAMES, Input};
use stage::{Imports, Screen};

use crate::args::{Common, Play};
use crate::backends::InUse;
use crate::{Backends, Renderers, level_file, report};

pub fn run(args: Option<Play>, common: &Common, backends: &Backends) -> Result<bool> {
    let (content, folder) = (common.content()?, common.data_dir()?);
    let renderers = Rc::new(RefCell::new(Renderers::choose(backends, common.renderer.as_deref())));
    let chosen = backends.audio.iter().position(|backend| backend.name == common.audio);
    let mut in_use = InUse {
        renderers: renderers.clone(),
        audio: Box::new(
            backends.audio.iter().cycle().skip(chosen.expect("the parser allows only these")),
        ),
        bank: content.sounds(),
    };
    host::log_panics(folder.clone());
    let (mut files, (_, audio)) = (Files::new(folder), in_use.start_next_audio());
    files.picker = Some(pick);
    let mut app = App::new(content, files, audio, Box::new(NoHaptics)).map_err(|e| anyhow!(e))?;
    app.alternatives = Some(Box::new(in_use));
    app.clipboard = Some(Box::new(SystemClipboard(None)));
    let is_wide = args.as_ref().is_some_and(|args| GAMES[args.game].about().turns);
    if is_wide {
        // A puzzle is spread for the window before there is one.
        app.shell.input(
            Duration::ZERO,
            Input::Screen(Screen { size: uvec2(3, 2) * 480, ..Screen::default() }),
        );
    }
    if let Some(Play { game, level }) = args {
        app.shell
            .open(game, level_file::opening(game, level.as_deref())?)
            .map_err(|e| anyhow!(e))?;
    }
    host::run(
        &mut app,
        &mut if is_wide { Desktop::Landscape } else { Desktop::Portrait },
        &|window| renderers.borrow_mut().windowed(window, RenderOptions::default()),
    )?;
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

/// Opened at its first use, and kept: on X11 what was copied lasts only as long as this does.
struct SystemClipboard(Option<arboard::Clipboard>);

impl SystemClipboard {
    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        self.0 = self.0.take().or_else(|| {
            arboard::Clipboard::new().inspect_err(|error| report::complain(error)).ok()
        });
        self.0.as_mut()
    }
}

impl host::Clipboard for SystemClipboard {
    fn copy(&mut self, text: String) {
        self.open()
            .and_then(|clipboard| clipboard.set_text(text).err())
            .into_iter()
            .for_each(report::complain);
    }

    fn paste(&mut self) -> Option<String> {
        self.open()?.get_text().ok()
    }
}
