//! The text forms: maps, with notes before, between and after them.

use std::ops::Range;

use puzzle::MAX_SIDE;

use super::{Found, notes};
use crate::layout::LETTERS;
use crate::moves::{Runs, expand};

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
    let may_be_faulty = is_walled || core.starts_with('#');
    // Prose is turned away first, since its figures would be expanded as runs.
    let is_foreign = |letter| !LETTERS.contains(letter) && !"0123456789()|pPbB\t".contains(letter);
    if !may_be_faulty && line.contains(is_foreign) {
        return Kind::Note;
    }
    let rows = match expand(&line, (MAX_SIDE + 1) * (MAX_SIDE + 1)) {
        Ok(rows) => rows,
        // It is too large to be let in, and so is a row of this length.
        Err(Runs::TooLong) if line.contains('#') && !line.contains(is_foreign) => {
            "#@".repeat(MAX_SIDE)
        }
        Err(_) if may_be_faulty => line.clone(),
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
        _ if may_be_faulty || is_known && !line.is_empty() => Kind::Perhaps(split()),
        _ => Kind::Note,
    }
}

/// Whether a line walls in some cell that a row leaves open.
fn closes(line: &str, row: &str) -> bool {
    let cells = row.trim_end().chars().zip(line.chars());
    let is_encoded = row.contains(|letter: char| letter.is_ascii_digit() || letter == '|');
    let mut inner = cells.skip_while(|&(cell, _)| cell != '#');
    !is_encoded && inner.any(|(cell, beyond)| !"#E-_".contains(cell) && beyond == '#')
}

fn is_ornament(line: &str) -> bool {
    let signs = line.replace(' ', "");
    signs.len() > 2 && signs.bytes().all(|sign| sign != b'#' && sign == signs.as_bytes()[0])
}

fn is_bare_wall(line: &str) -> bool {
    line.contains("##") && line.chars().all(|letter| "#E -_".contains(letter))
}

/// Each map with its stretch of lines. Walls that stand alone, and ornaments, are no maps.
fn maps(lines: &[&str]) -> Vec<(Range<usize>, Found)> {
    let kinds: Vec<_> = lines.iter().map(|line| kind(line)).enumerate().collect();
    let map = |block: &[(usize, Kind)]| {
        let is_row = |(_, kind): &(usize, Kind)| matches!(kind, Kind::Rows(_));
        let (first, last) = (block.iter().position(is_row)?, block.iter().rposition(is_row)?);
        let line = |at: Option<usize>| Some(lines[block.get(at?)?.0]);
        // How far out an edge moves: to take in a faulty outer wall, or to leave out an ornament.
        let shift =
            |outer, edge: usize, inner| match (line(outer), lines[block[edge].0], line(inner)) {
                (Some(outer), edge, _) if closes(outer, edge) => 1,
                (_, edge, Some(inner)) if is_ornament(edge) && is_bare_wall(inner) => -1,
                _ => 0,
            };
        let from =
            first.checked_add_signed(-shift(first.checked_sub(1), first, Some(first + 1)))?;
        let to = last.checked_add_signed(shift(Some(last + 1), last, last.checked_sub(1)))?;
        let block = block.get(from..=to).filter(|block| !block.is_empty())?;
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

/// The collection's title, and its levels.
pub fn read(text: &str) -> (Option<String>, Vec<Found>) {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<_> = text.split(['\n', '\r']).collect();
    let (stretches, mut levels): (Vec<_>, Vec<_>) = maps(&lines).into_iter().unzip();
    let starts = stretches.iter().map(|map| map.start).chain([lines.len()]);
    let ends = [0].into_iter().chain(stretches.iter().map(|map| map.end));
    let notes: Vec<_> = ends.zip(starts).map(|(from, to)| &lines[from..to]).collect();
    (notes::apply(&notes, &mut levels), levels)
}
