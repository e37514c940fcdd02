//! The text forms: maps, with notes before, between and after them.

use std::ops::Range;

use puzzle::MAX_SIDE;

use super::Found;
use crate::layout::LETTERS;
use crate::moves::{self, Runs, expand};

enum Kind {
    /// One or more rows of a map.
    Rows(Vec<String>),
    /// Rows only if a map goes on both above and below: bare floor, or a row with a mistake in it.
    Perhaps(Vec<String>),
    Note,
}

fn kind(line: &str) -> Kind {
    let line = line.trim_end().replace('\u{a0}', " ");
    let core = line.trim_matches([' ', '-', '_', '\t']);
    let is_walled = core.len() > 1
        && core.starts_with(['#', 'E', '*'])
        && core.ends_with(['#', 'E', '*'])
        && core.contains('#');
    let rows = match expand(&line, (MAX_SIDE + 1) * (MAX_SIDE + 1)) {
        Ok(rows) => rows,
        // It is too large to be let in, and so is a row of this length.
        Err(Runs::TooLong)
            if line
                .chars()
                .all(|letter| LETTERS.contains(letter) || "0123456789()|".contains(letter))
                && line.contains('#') =>
        {
            "#@".repeat(MAX_SIDE)
        }
        Err(_) if is_walled => line.clone(),
        Err(_) => return Kind::Note,
    };
    // The other letters of the SOK format.
    let spelt = |letter| {
        "pPbB"
            .find(letter)
            .filter(|_| rows.contains('#') && rows.ends_with(['#', '|']))
            .map_or(letter, |at| b"@+$*"[at].into())
    };
    let rows: String = rows.chars().map(spelt).collect();
    let is_known = rows
        .trim_start_matches('\t')
        .chars()
        .all(|letter| letter == '|' || LETTERS.contains(letter));
    let is_plain_map = !line.contains(|letter: char| letter.is_ascii_digit())
        && line.contains(['@', '+', '$', '*', '.', '%', '&', '~']);
    let split = || rows.trim_start_matches('\t').split_terminator('|').map(String::from).collect();
    match is_known {
        true if rows.contains('#') || is_plain_map => Kind::Rows(split()),
        _ if is_walled || is_known && !line.is_empty() => Kind::Perhaps(split()),
        _ => Kind::Note,
    }
}

/// Each map with its stretch of lines. Walls that stand alone, and ornaments, are no maps.
fn maps(lines: &[&str]) -> Vec<(Range<usize>, Found)> {
    let kinds: Vec<_> = lines.iter().map(|line| kind(line)).enumerate().collect();
    let map = |block: &[(usize, Kind)]| {
        let is_row = |(_, kind): &(usize, Kind)| matches!(kind, Kind::Rows(_));
        let block = &block[block.iter().position(is_row)?..=block.iter().rposition(is_row)?];
        let mut found = Found::default();
        for (number, kind) in block {
            let (Kind::Rows(rows) | Kind::Perhaps(rows)) = kind else { continue };
            found.rows.extend(rows.iter().map(|row| (number + 1, row.clone())));
        }
        let has = |letters: &[char]| found.rows.iter().any(|(_, row)| row.contains(letters));
        let is_map = has(&['#']) && has(&['@', '+', '$', '.', 'k', 'T'])
            || has(&['@']) && has(&['$', '*', '%', 'E']);
        is_map.then(|| (block[0].0..block[block.len() - 1].0 + 1, found))
    };
    kinds.split(|(_, kind)| matches!(kind, Kind::Note)).filter_map(map).collect()
}

/// What follows `Key:` in a line.
fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = line.split_once(':')?;
    name.trim_matches([' ', ';'])
        .eq_ignore_ascii_case(key)
        .then(|| value.trim())
        .filter(|value| !value.is_empty())
}

fn comment(line: &str) -> Option<&str> {
    Some(line.trim().strip_prefix(';')?.trim()).filter(|text| !text.is_empty())
}

fn is_moves(line: &str) -> bool {
    line.contains(|letter| "lurdLURD".contains(letter))
        && line.chars().all(|letter| "lurdLURD0123456789() \t".contains(letter))
}

/// The moves on a `Solution` line or after it.
fn solution(notes: &[&str]) -> Option<String> {
    let is_heading = |line: &&str| {
        line.trim_start().get(..8).is_some_and(|word| word.eq_ignore_ascii_case("solution"))
    };
    let heading = notes.iter().position(is_heading)?;
    let beside = notes[heading].split_once(':').map(|(_, rest)| rest.trim());
    let below = notes[heading + 1..].iter().copied().take_while(|line| is_moves(line));
    // Even a faulty one is kept, so that it can be named. Figures such as `96/25` are none.
    let beside = beside.filter(|rest| {
        moves::read(rest).is_ok()
            || rest.starts_with(|letter| "lurdLURD".contains(letter)) && !rest.contains(' ')
            || is_moves(rest)
    });
    Some(beside.into_iter().chain(below).map(str::trim).collect::<String>())
        .filter(|moves| !moves.is_empty())
}

/// The last line of some notes, if it stands alone and is no property, comment or moves.
fn bare_title<'a>(notes: &[&'a str]) -> Option<&'a str> {
    let mut lines = notes
        .iter()
        .map(|line| line.trim())
        .rev()
        .skip_while(|line| line.is_empty() || !matches!(kind(line), Kind::Note));
    let title = lines.next().filter(|line| !line.starts_with([';', ':']) && !is_moves(line))?;
    let is_property =
        ["Author", "Title", "Solution", "Comment"].iter().any(|key| value(title, key).is_some());
    (!is_property && lines.next().is_none_or(str::is_empty)).then_some(title)
}

/// The collection's title, and its levels.
pub fn read(text: &str) -> (Option<String>, Vec<Found>) {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<_> = text.split(['\n', '\r']).collect();
    let (stretches, mut levels): (Vec<_>, Vec<_>) = maps(&lines).into_iter().unzip();
    let starts = stretches.iter().map(|map| map.start).chain([lines.len()]);
    let ends = [0].into_iter().chain(stretches.iter().map(|map| map.end));
    // Map `n` comes between notes `n` and `n + 1`.
    let notes: Vec<_> = ends.zip(starts).map(|(from, to)| &lines[from..to]).collect();

    // A file puts its titles either before each map or after it. Only the last map tells which.
    let [before, after] = [&notes[..levels.len()], &notes[1..]];
    let titles = |notes: &'_ [&'_ str]| {
        notes.iter().filter_map(|line| value(line, "Title")).map(String::from).collect::<Vec<_>>()
    };
    let comment_after =
        |notes: &[&str]| notes.first().and_then(|line| comment(line)).map(String::from);
    let titles_follow = after.last().is_some_and(|notes| !titles(notes).is_empty());
    let comments_follow = after.last().is_some_and(|notes| comment_after(notes).is_some());
    // Otherwise a `Title:` that touches the map above is that map's, and one in the header is the collection's.
    let touching = |notes: &[&str]| notes.iter().take_while(|line| !line.trim().is_empty()).count();
    let titles_lead = !titles_follow
        && before.last().is_some_and(|notes| !titles(notes).is_empty())
        && (levels.len() == 1
            || !titles(before[0]).is_empty()
                && before[1..].iter().all(|notes| {
                    touching(notes) == notes.len() || titles(&notes[..touching(notes)]).is_empty()
                }));

    for (level, (before, after)) in levels.iter_mut().zip(before.iter().zip(after)) {
        let title =
            if titles_lead { titles(before).pop() } else { titles(after).into_iter().next() };
        let comments = || before.iter().rev().filter_map(|line| comment(line));
        let numbered = || {
            comments()
                .find(|text| text.starts_with(|letter: char| letter.is_ascii_digit()))
                .or(comments().next())
        };
        let numbered =
            || if comments_follow { comment_after(after) } else { numbered().map(String::from) };
        level.title = title.or_else(numbered).or_else(|| bare_title(before).map(String::from));
        level.solution = solution(after);
    }
    let named = notes[0].iter().find_map(|line| value(line, "Collection")).map(String::from);
    let header_title = || {
        Some(titles(notes[0]))
            .filter(|titles| titles.len() > usize::from(titles_lead))?
            .into_iter()
            .next()
    };
    (named.or_else(header_title), levels)
}
