//! `quintet check`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use content::{is_hidden, level_number};
use puzzle::{Checked, Problem};
use rayon::prelude::*;
use serde_json::json;
use walkdir::WalkDir;

use crate::args::{Check, Common};
use crate::level_file::LevelFile;
use crate::report::{self, complain, say};

pub fn run(args: &Check, common: &Common) -> Result<bool> {
    let (content, mut paths) = (common.content()?, Vec::new());
    for path in &args.paths {
        paths.extend(if path.is_dir() { files_in(path)? } else { vec![path.clone()] });
    }
    let progress = report::progress("Checking", Some(paths.len()));
    let check = |path: &PathBuf| {
        let mut checked = match LevelFile::read(path, common) {
            Ok(file) => file.tools().check(&file.text, args.solve),
            Err(problem) => Checked { problems: vec![problem], ..Checked::default() },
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
    let mut results: Vec<_> = paths.par_iter().map(check).collect();
    drop(progress);
    name_shared_ids(&paths, &mut results);

    for (path, Checked { id, problems, facts, .. }) in paths.iter().zip(&results) {
        let file = path.display().to_string();
        problems.iter().for_each(|problem| complain(format_args!("{file}: {problem}")));
        if common.json {
            say(
                json!({"file": file, "level": 1, "id": id, "ok": problems.is_empty(), "problems": problems, "facts": facts}),
            );
        } else if !facts.is_empty() && (args.solve || paths.len() == 1) {
            say(format_args!("{file}: {}", report::listed(facts)));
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
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
            && path.is_file()
        {
            files.push(path);
        }
    }
    ensure!(!files.is_empty(), "{}: there are no level files in this folder", folder.display());
    Ok(files)
}

/// Progress follows ids, so two levels of one pack must not have the same.
fn name_shared_ids(paths: &[PathBuf], results: &mut [Checked]) {
    let mut owners = HashMap::new();
    for (path, checked) in
        paths.iter().zip(results).filter(|(path, _)| level_number(path).is_some())
    {
        let Some(id) = checked.id.clone() else { continue };
        let owner = *owners.entry((path.parent(), id.clone())).or_insert(path);
        if owner != path {
            checked
                .problems
                .push(Problem::new("id", format!("`{id}` is also the id of {}", owner.display())));
        }
    }
}
