//! `quintet check`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use content::{is_hidden, level_number};
use puzzle::{Checked, Problem};
use rayon::prelude::*;
use serde_json::json;
use shell::GAMES;
use walkdir::WalkDir;

use crate::args::{Check, Common};
use crate::level_file::{LevelFile, collection_beside, game_of_collection};
use crate::report::{self, complain, say};

pub fn run(args: &Check, common: &Common) -> Result<bool> {
    let (content, mut paths) = (common.content()?, Vec::new());
    for path in &args.paths {
        paths.extend(if path.is_dir() { files_in(path)? } else { vec![path.clone()] });
    }
    paths.iter_mut().for_each(|path| *path = collection_beside(path).unwrap_or(path.clone()));
    let mut seen = HashSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    let files: Vec<_> = paths.par_iter().map(|path| LevelFile::read(path, common)).collect();
    let count = |file: &Result<LevelFile, _>| file.as_ref().map_or(1, |file| file.levels.len());
    let levels: Vec<_> = paths
        .iter()
        .zip(&files)
        .flat_map(|(path, file)| (1..=count(file)).map(move |number| (path, file, number)))
        .collect();

    let progress = report::progress("Checking", Some(levels.len()));
    let check = |&(_, file, number): &(_, &Result<LevelFile, Problem>, usize)| {
        let faulty = |problems| Checked { problems, ..Checked::default() };
        let mut checked = match file.as_ref().map(|file| (file, &file.levels[number - 1])) {
            Ok((file, Ok(text))) => file.tools().check(text, args.solve),
            Ok((_, Err(problems))) => faulty(problems.0.clone()),
            Err(problem) => faulty(vec![problem.clone()]),
        };
        for (at, name) in
            checked.pictures.iter().filter(|(_, name)| content.picture(name).is_none())
        {
            let cause = format!(
                "unknown sprite: there is no assets/pictures/{name}.png, .webp or .jpg, so it plays with a placeholder"
            );
            checked.problems.push(Problem::new(at, cause));
        }
        progress.inc(1);
        checked
    };
    let mut results: Vec<_> = levels.par_iter().map(check).collect();
    drop(progress);
    name_shared_ids(levels.iter().map(|level| level.0), &mut results);

    for (&(path, file, level), Checked { id, problems, facts, .. }) in levels.iter().zip(&results) {
        let name = file.as_ref().map_or(path.display().to_string(), |file| file.name(path, level));
        problems.iter().for_each(|problem| complain(format_args!("{name}: {problem}")));
        if common.json {
            let file = path.display().to_string();
            say(
                json!({"file": file, "level": level, "id": id, "ok": problems.is_empty(), "problems": problems, "facts": facts}),
            );
        } else if !facts.is_empty() && (args.solve || levels.len() == 1) {
            say(format_args!("{name}: {}", report::listed(facts)));
        }
    }
    let failed = results.iter().filter(|checked| !checked.problems.is_empty()).count();
    if !common.json {
        say(format_args!("{} ok, {failed} with problems", results.len() - failed));
    }
    Ok(failed == 0)
}

/// Level files, folder by folder, in the order of their numbers.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_key(|entry| {
        (level_number(entry.path()).unwrap_or(usize::MAX), entry.file_name().to_owned())
    });
    let mut files = Vec::new();
    for entry in
        walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()))
    {
        let path = entry?.into_path();
        let has = |wanted: &str| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
        };
        // A text file is often only a note, so it counts only if it holds a map.
        let holds_a_map = |game: usize| {
            content::read_limited(&path)
                .is_ok_and(|bytes| GAMES[game].tools().split(&bytes, None).is_ok())
        };
        if path.is_file()
            && (has("json")
                || game_of_collection(&path).is_some_and(|game| !has("txt") || holds_a_map(game)))
        {
            files.push(path);
        }
    }
    ensure!(!files.is_empty(), "{}: there are no level files in this folder", folder.display());
    Ok(files)
}

/// Progress follows ids, so two levels of one pack must not have the same.
fn name_shared_ids<'a>(paths: impl Iterator<Item = &'a PathBuf>, results: &mut [Checked]) {
    let mut owners = HashMap::new();
    for (path, checked) in paths.zip(results).filter(|(path, _)| level_number(path).is_some()) {
        let Some(id) = checked.id.clone() else { continue };
        let owner = *owners.entry((path.parent(), id.clone())).or_insert(path);
        if owner != path {
            checked
                .problems
                .push(Problem::new("id", format!("`{id}` is also the id of {}", owner.display())));
        }
    }
}
