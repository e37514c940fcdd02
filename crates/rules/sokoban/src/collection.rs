//! Collections as people keep them, in text or in XML, and the story beside one.

mod notes;
mod text;
mod xml;

use std::collections::BTreeMap;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use puzzle::{Collection, Level, Problem, Problems, fingerprint, json};
use serde::Deserialize;

use crate::{Layout, Sokoban, Trigger};

/// A level as it was found.
#[derive(Default)]
struct Found {
    title: Option<String>,
    /// Each with its line in the file.
    rows: Vec<(usize, String)>,
    solution: Option<String>,
}

#[derive(Default, Deserialize)]
struct Story {
    /// By the level's title.
    levels: BTreeMap<String, Vec<Trigger>>,
}

pub fn read(bytes: &[u8], story: Option<&str>) -> Result<Collection<Level<Sokoban>>, Problem> {
    let (title, found, story) = find(bytes, story)?;
    let checked = |found: Found| {
        let lines: Vec<_> = found.rows.iter().map(|&(line, _)| line).collect();
        let level = level(found, &story);
        let faults = level.layout.faults(|row| format!("line {}", lines[row.unwrap_or(0)]));
        Problems::check(faults.into_iter().chain(level.layout.story_problems()).collect())
            .map(|()| level)
    };
    Ok(Collection { title, levels: found.into_iter().map(checked).collect() })
}

/// The same with the faulty levels too, for an editor.
pub fn read_unchecked(bytes: &[u8], story: Option<&str>) -> Result<Vec<Level<Sokoban>>, Problem> {
    let (_, found, story) = find(bytes, story)?;
    Ok(found.into_iter().map(|found| level(found, &story)).collect())
}

/// With the collection's title.
fn find(bytes: &[u8], story: Option<&str>) -> Result<(Option<String>, Vec<Found>, Story), Problem> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(None, Utf8Detection::Allow);
    // Editors save as UTF-8 and leave the declaration as it was. A byte-order mark overrules both.
    let declared = xml::declared_encoding(bytes)
        .filter(|&declared| ![guess, declared].contains(&encoding_rs::UTF_8));
    let decoded = declared.unwrap_or(guess).decode(bytes).0;
    let is_xml = decoded.trim_start().starts_with('<') && decoded.contains("<SokobanLevels");
    let (title, found) = if is_xml { xml::read(&decoded)? } else { text::read(&decoded) };
    if found.is_empty() {
        return Err(Problem::new("line 1", "there is no Sokoban map in it"));
    }

    let in_story = |problem: Problem| problem.within("its story file");
    story.and_then(json::newer_format).map_or(Ok(()), |problem| Err(in_story(problem)))?;
    let story: Story = story.map(json::read).transpose().map_err(in_story)?.unwrap_or_default();
    if let Some(stray) = story
        .levels
        .keys()
        .find(|title| found.iter().all(|level| level.title.as_ref() != Some(title)))
    {
        return Err(in_story(Problem::new("levels", format!("no level has the title `{stray}`"))));
    }
    Ok((title, found, story))
}

fn level(Found { title, rows, solution }: Found, story: &Story) -> Level<Sokoban> {
    let rows: Vec<_> = rows.into_iter().map(|(_, row)| row.replace(['-', '_'], " ")).collect();
    let margin = rows.iter().filter_map(|row| row.find(|letter| letter != ' ')).min().unwrap_or(0);
    let rows = rows
        .iter()
        .map(|row| row.get(margin..).unwrap_or("").trim_end_matches(' ').to_owned())
        .collect();
    let triggers = title.as_ref().and_then(|title| story.levels.get(title));
    let layout = Layout { story: triggers.cloned().unwrap_or_default(), title, rows };

    // Progress and best lines belong to the map, whatever it is called.
    let id = format!("sokoban-{}", fingerprint(layout.rows.join("\n").as_bytes()));
    Level { id, layout, solution, losing: None }
}

pub fn write(level: &Level<Sokoban>) -> String {
    // A row of bare floor must not look like the blank line between two levels.
    let rows = level.layout.rows.iter().map(|row| {
        if row.contains('#') { row.clone() } else { format!("{row:1}").replace(' ', "-") }
    });
    let note = |key: &str, value: &Option<String>| {
        Some(format!("{key}: {}", value.as_ref()?.replace(['\r', '\n'], " ")))
    };
    let notes = [note("Title", &level.layout.title), note("Solution", &level.solution)];
    rows.chain(notes.into_iter().flatten()).map(|line| line + "\n").collect()
}
