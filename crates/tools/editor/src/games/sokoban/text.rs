//! Writing a collection and its story, and proving that they would be read back whole.

use puzzle::{Level, Rules, json};
use serde_json::{Map, json};
use sokoban_rules::{Sokoban, read_unchecked};

/// As the reader leaves it: with no margin, and no spaces round its title.
fn trimmed(level: &Level<Sokoban>) -> Level<Sokoban> {
    let mut level = level.clone();
    let layout = &mut level.layout;
    let rows: Vec<_> =
        layout.rows.iter().map(|row| row.replace(['-', '_'], " ").trim_end().to_owned()).collect();
    let top = rows.iter().position(|row| !row.is_empty()).unwrap_or(0);
    let bottom = rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
    let left = rows.iter().filter_map(|row| row.find(|letter| letter != ' ')).min().unwrap_or(0);
    layout.rows =
        rows[top..bottom].iter().map(|row| row.get(left..).unwrap_or("").to_owned()).collect();
    layout
        .story
        .iter_mut()
        .filter_map(|trigger| trigger.at.as_mut())
        .for_each(|[x, y]| (*x, *y) = (x.saturating_sub(left), y.saturating_sub(top)));
    layout.title =
        layout.title.as_deref().map(str::trim).filter(|title| !title.is_empty()).map(String::from);
    level
}

/// A story is found by its level's title, so each level that is in on one gets a title of its own.
fn titled(levels: &[Level<Sokoban>]) -> Vec<Level<Sokoban>> {
    let mut levels: Vec<_> = levels.iter().map(trimmed).collect();
    for index in 0..levels.len() {
        let (earlier, [level, later @ ..]) = levels.split_at_mut(index) else { continue };
        let (title, has_story) = (&level.layout.title, !level.layout.story.is_empty());
        let clashes = earlier.iter().any(|other| {
            other.layout.title == *title && (has_story || !other.layout.story.is_empty())
        });
        if clashes || has_story && title.is_none() {
            let mut titles = (2..)
                .map(|number: u64| format!("{} {number}", title.as_deref().unwrap_or("Untitled")));
            level.layout.title = titles.find(|title| {
                earlier
                    .iter()
                    .chain(&*later)
                    .all(|other| other.layout.title.as_ref() != Some(title))
            });
        }
    }
    levels
}

fn story(levels: &[Level<Sokoban>], named: &[Level<Sokoban>]) -> Option<String> {
    let is_named = |level: &&Level<Sokoban>| {
        named.iter().any(|other| trimmed(other).layout.title == level.layout.title)
    };
    let told = levels.iter().filter(|level| !level.layout.story.is_empty()).filter(is_named);
    let told: Map<_, _> = told
        .filter_map(|level| Some((level.layout.title.clone()?, json!(level.layout.story))))
        .collect();
    (!told.is_empty()).then(|| json::write(&json!({"format": json::FORMAT, "levels": told})))
}

pub fn write(
    levels: &[Level<Sokoban>],
    named: &[Level<Sokoban>],
) -> Result<(String, Option<String>), String> {
    let (names_all, levels) = (named == levels, titled(levels));
    // The titles that have just been given count too.
    let named = if names_all { &levels } else { named };
    let text = levels.iter().filter_map(Sokoban::write_collection).collect::<Vec<_>>().join("\n");
    let read =
        read_unchecked(text.as_bytes(), story(&levels, &levels).as_deref()).unwrap_or_default();
    for (index, level) in levels.iter().enumerate() {
        let cause = match read.get(index).map(|read| &read.layout) {
            Some(read) if *read == level.layout => continue,
            Some(read) if read.rows == level.layout.rows => {
                "its title or its story would not be read back"
            }
            _ => "as text, a map needs a player, and walls along its top and bottom",
        };
        return Err(format!("level {}: {cause}", index + 1));
    }
    Ok((text, story(&levels, named)))
}
