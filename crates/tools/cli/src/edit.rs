//! `quintet edit`.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use editor::Setup;
use shell::GAMES;

use crate::args::{Common, Edit};
use crate::{Backends, Renderers};

pub fn run(Edit { game, path }: Edit, common: &Common, backends: &Backends) -> Result<bool> {
    let (game, renderers) = (GAMES[game], Renderers::choose(backends, common.renderer.as_deref()));
    let holds_levels = |folder: &&Path| folder.join("levels").join(game.name()).is_dir();
    let checkout = std::env::current_dir()
        .ok()
        .and_then(|here| here.ancestors().find(holds_levels).map(Path::to_owned));
    let audio = backends
        .audio
        .iter()
        .find(|backend| backend.name == common.audio)
        .expect("the parser allows only these");
    let setup = Setup {
        path,
        root: common.content.clone().or(checkout).map_or_else(|| common.own_content(), Ok)?,
        renderer: Rc::new(move || renderers.offscreen()),
        audio: (audio.start)(content::Content::embedded().sounds()),
        ask_where: Box::new(editor::save_dialog),
    };
    let title = format!("Quintet editor: {}", game.about().title);
    editor::open(game.name(), setup)
        .and_then(|editor| editor::run(editor, &title))
        .map_err(|cause| anyhow!(cause))?;
    Ok(true)
}
