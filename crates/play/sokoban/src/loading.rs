//! What is done away from the frame: preparing a level, and reading a collection.

use std::path::Path;

use content::File;
use puzzle::{Problems, Toolkit, Tools};
use scene::Texture;
use sokoban_rules::{Board, Layout, Line, Sokoban};
use stage::{Imported, Progress, Source, Stage, Task};

use crate::plan::Plan;

const LONGEST_TITLE: usize = 24;

pub struct Loaded {
    pub plan: Plan,
    pub portraits: Vec<(String, Result<Texture, String>)>,
}

pub fn begin(board: &Board, layout: &Layout, stage: &mut Stage) -> Task<Loaded> {
    let mut names: Vec<_> =
        layout.story.iter().flat_map(|trigger| &trigger.lines).map(Line::portrait).collect();
    names.sort();
    names.dedup();
    let decoders: Vec<_> =
        names.into_iter().filter_map(|name| Some((stage.picture_decoder(&name)?, name))).collect();
    let board = board.clone();
    stage.start(Source::Given(None), move |_, progress| {
        let (plan, parts) = (Plan::of(&board), 1.0 + decoders.len() as f32);
        let decode = |(done, (decode, name)): (usize, (Box<dyn FnOnce() -> _ + Send>, _))| {
            progress.reach((1 + done) as f32 / parts);
            (name, decode())
        };
        Loaded { plan, portraits: decoders.into_iter().enumerate().map(decode).collect() }
    })
}

/// A faulty level is named and left out.
pub fn import(file: &File, progress: &Progress) -> Result<Imported, String> {
    progress.reach(0.1);
    let named = |problems: Problems| problems.in_file(&file.origin);
    let collection =
        Tools::<Sokoban>::NEW.split(&file.bytes, None).map_err(|problem| named(problem.into()))?;
    progress.reach(0.9);
    let mut imported = Imported::default();
    for level in collection.levels {
        level.map_or_else(
            |problems| imported.problems.push(named(problems)),
            |level| imported.levels.push(level),
        );
    }
    let name = || {
        Path::new(&file.origin).file_stem().unwrap_or_default().to_string_lossy().replace('_', " ")
    };
    imported.title =
        Some(collection.title.unwrap_or_else(name).chars().take(LONGEST_TITLE).collect());
    if imported.levels.is_empty() { Err(imported.problems.join("\n")) } else { Ok(imported) }
}
