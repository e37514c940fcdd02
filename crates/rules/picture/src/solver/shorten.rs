//! Shortening a winning line, by merging two drags of one piece wherever the drags between allow.

use crate::bits::Bits;
use crate::board::{Board, Position, Slide};

/// Drags farther apart than this are not merged, which keeps a pass linear.
const MAX_GAP: usize = 48;
const MAX_PASSES: usize = 8;

/// `line` must win from `root`. It may move pieces that have left the board; those slides go too.
pub fn shortened<B: Bits>(
    board: &Board<B>,
    root: &Position<B>,
    mut line: Vec<Slide>,
) -> Vec<Slide> {
    for _ in 0..MAX_PASSES {
        let before = line.len();
        line = pass(board, root.clone(), line);
        if line.len() == before {
            break;
        }
    }
    line
}

fn is_idle<B>(position: &Position<B>, slide: Slide) -> bool {
    position.heads[slide.piece].is_none_or(|head| head == slide.to)
}

fn pass<B: Bits>(board: &Board<B>, mut position: Position<B>, mut line: Vec<Slide>) -> Vec<Slide> {
    let (mut kept, mut first) = (Vec::new(), 0);
    while let Some(&slide) = line.get(first) {
        first += 1;
        if is_idle(&position, slide) {
            continue;
        }
        if let Some(gap) =
            line[first..].iter().take(MAX_GAP).position(|later| later.piece == slide.piece)
        {
            let (between, second) = (&line[first..first + gap], line[first + gap]);
            let between = between.iter().copied();
            let unmerged =
                after(board, &position, [slide].into_iter().chain(between.clone()).chain([second]));
            // The rest of the line may count on any picture that the unmerged slides finish.
            let serves = |merged: Option<Position<B>>| {
                let ends = merged.as_ref().zip(unmerged.as_ref());
                ends.is_some_and(|(a, b)| {
                    a.heads.iter().zip(&b.heads).all(|(a, b)| a.is_none() || a == b)
                })
            };
            // The piece waits where it is, and makes one drag later; or else makes it now.
            if serves(after(board, &position, between.clone().chain([second]))) {
                continue;
            }
            if serves(after(board, &position, [second].into_iter().chain(between))) {
                first -= 1;
                line[first] = line.remove(first + 1 + gap);
                continue;
            }
        }
        board.slide(&mut position, slide);
        kept.push(slide);
    }
    kept
}

/// Where the slides lead, or `None` if one is illegal.
fn after<B: Bits>(
    board: &Board<B>,
    position: &Position<B>,
    slides: impl IntoIterator<Item = Slide>,
) -> Option<Position<B>> {
    let mut position = position.clone();
    for slide in slides {
        if !is_idle(&position, slide) {
            board.can_slide(&position, slide).then(|| board.slide(&mut position, slide))?;
        }
    }
    Some(position)
}
