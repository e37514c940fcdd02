//! Titles and solutions, from the lines around the maps of a text collection.

use super::Found;
use crate::moves;

type Notes<'a> = &'a [&'a str];

/// What follows `Key:` in a line.
fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = line.split_once(':')?;
    name.trim_matches([' ', ';'])
        .eq_ignore_ascii_case(key)
        .then(|| value.trim())
        .filter(|value| !value.is_empty())
}

fn titles<'a>(notes: Notes<'a>) -> Vec<&'a str> {
    notes.iter().filter_map(|line| value(line, "Title")).collect()
}

fn comment(line: &str) -> Option<&str> {
    Some(line.trim().strip_prefix(';')?.trim()).filter(|text| !text.is_empty())
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

fn is_numbered(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_digit())
}

fn is_moves(line: &str) -> bool {
    line.contains(|letter| "lurdLURD".contains(letter))
        && line.chars().all(|letter| "lurdLURD0123456789() \t".contains(letter))
}

/// The lines that follow a map with no blank one between.
fn touching<'a>(notes: Notes<'a>) -> Notes<'a> {
    notes.split(|line| is_blank(line)).next().unwrap_or_default()
}

/// The first moves that are on a `Solution` line, or after one.
fn solution(notes: Notes) -> Option<String> {
    let is_heading =
        |line: &str| line.trim().to_lowercase().trim_start_matches("best ").starts_with("solution");
    (0..notes.len()).filter(|&at| is_heading(notes[at])).find_map(|heading| {
        // Even a faulty one is kept, so that it can be named. Figures such as `96/25` are none.
        let beside = notes[heading].split_once(':').map(|(_, rest)| rest.trim()).filter(|rest| {
            !rest.is_empty() && moves::read(rest).is_ok()
                || rest.starts_with(|letter| "lurdLURD".contains(letter)) && !rest.contains(' ')
                || is_moves(rest)
        });
        let below = notes[heading + 1..].iter().copied();
        let below = below.skip_while(|line| beside.is_none() && is_blank(line));
        let lines = beside.into_iter().chain(below.take_while(|line| is_moves(line)));
        Some(lines.map(str::trim).collect::<String>()).filter(|moves| !moves.is_empty())
    })
}

/// A paragraph's one line that is no property, comment or ornament, or a quoted name under it.
fn bare_title<'a>(paragraph: Notes<'a>) -> Option<&'a str> {
    let is_property = |line: &str| {
        ["Author", "Title", "Solution", "Comment"].iter().any(|key| value(line, key).is_some())
    };
    let lines = paragraph.iter().map(|line| line.trim()).filter(|line| {
        line.contains(char::is_alphanumeric) && !line.starts_with([';', ':']) && !is_property(line)
    });
    match lines.collect::<Vec<_>>()[..] {
        [title] => Some(title),
        [_, quoted] => quoted.strip_prefix(['\'', '"'])?.strip_suffix(['\'', '"']),
        _ => None,
    }
}

fn bare_title_before<'a>(notes: Notes<'a>) -> Option<&'a str> {
    let mut paragraphs = notes.rsplit(|line| is_blank(line));
    let paragraph =
        paragraphs.find(|lines| lines.iter().any(|line| line.contains(char::is_alphanumeric)))?;
    // A word such as "Dull" is also a line of moves, unless it stands right on its map.
    bare_title(paragraph).filter(|title| !is_moves(title) || notes.ends_with(paragraph))
}

/// Gives the levels their titles and solutions, and returns the collection's title. Map `n` comes
/// between notes `n` and `n + 1`.
pub fn apply(notes: &[Notes], levels: &mut [Found]) -> Option<String> {
    // A file puts each kind of title either before its maps or after them.
    let ([header, ..], [.., footer]) = (notes, notes) else { return None };
    let (before, after) = (&notes[..levels.len()], &notes[1..]);
    let between = after.get(..levels.len().saturating_sub(1)).unwrap_or_default();
    // A `Title:` that touches only the map above is that map's, and one in the header is then the collection's.
    let titles_lead = titles(footer).is_empty()
        && !titles(header).is_empty()
        && (between.is_empty() || between.iter().any(|notes| !titles(notes).is_empty()))
        && between
            .iter()
            .all(|notes| touching(notes) == *notes || titles(touching(notes)).is_empty());
    let has_comment_above = |notes: &Notes| notes.last().and_then(|line| comment(line)).is_some();
    let comments_follow = footer
        .first()
        .and_then(|line| comment(line))
        .is_some_and(|last| is_numbered(last) || !before.iter().all(has_comment_above));
    let bare_after = |notes| bare_title(touching(notes)).filter(|title| !is_moves(title));
    let bare_titles_follow = after.iter().all(|notes| bare_after(notes).is_some())
        && !before.iter().all(|notes| bare_title_before(&notes[touching(notes).len()..]).is_some())
        && bare_title(header.rsplit(|line| is_blank(line)).next().unwrap_or_default()).is_none();

    for (level, (before, after)) in levels.iter_mut().zip(before.iter().zip(after)) {
        let titled =
            if titles_lead { titles(before).pop() } else { titles(after).first().copied() };
        let comments = || before.iter().rev().filter_map(|line| comment(line));
        let commented = match comments_follow {
            true => after.first().and_then(|line| comment(line)),
            false => comments().find(|text| is_numbered(text)).or(comments().next()),
        };
        let bare = if bare_titles_follow { bare_after(after) } else { bare_title_before(before) };
        level.title = titled.or(commented).or(bare).map(String::from);
        level.solution = solution(after);
    }
    let named = header.iter().find_map(|line| value(line, "Collection"));
    let spare =
        titles(header).first().copied().filter(|_| titles(header).len() > titles_lead.into());
    named.or(spare).map(String::from)
}
