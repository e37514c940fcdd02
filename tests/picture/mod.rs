mod boosters;
mod dragging;
mod levels;
mod play;

use std::collections::BTreeMap;

use picture_rules::{Cell, Drag, Picture, State};
use puzzle::{Rng, Save};
use scene::Vec2;
use serde_json::{Value, json};
use ui::Phase;

use crate::player::{Player, SCREENS};

pub const SAVE: &str = "picture.save.json";

/// A player who has turned the welcome off, and has had every booster explained.
pub fn regular(screen: stage::Screen) -> Player {
    let progress = r#"{"seen": ["welcome", "freeze", "hint", "shuffle", "expand"]}"#;
    Player::with([("picture.progress.json".into(), Ok(progress.into()))].into(), screen)
}

pub fn at(number: usize) -> Player {
    let mut player = regular(SCREENS[0]);
    player.open("picture", &format!("journey/{number}"));
    player
}

/// A level from a drawing of walls (`#`). Its one picture is an L that starts at `l`, and the single
/// cell at `o`, which has the given `moveAxis`.
pub fn drawn_level(drawing: &str, axis: u8) -> Value {
    let rows: Vec<_> = drawing.split_whitespace().collect();
    let all = |letter| -> Vec<_> {
        let cells = rows
            .iter()
            .enumerate()
            .flat_map(|(y, row)| row.match_indices(letter).map(move |(x, _)| (x, y)));
        cells.map(|(x, y)| json!({"x": x, "y": y})).collect()
    };
    json!({"cols": rows[0].len(), "rows": rows.len(), "timeLimit": 600, "obstacles": all('#'),
        "undoBoosterCount": 2, "hintBoosterCount": 2, "shuffleBoosterCount": 2, "gridExpanderBoosterCount": 2,
        "blocks": [{"colorKey": "red", "blockSize": {"x": 2, "y": 2}, "spriteName": "fox", "pieceDatas": [
            {"startPos": all('l')[0], "headPosition": {"x": 0, "y": 0}, "shapeType": 3, "isZeroPos": true},
            {"startPos": all('o')[0], "headPosition": {"x": 1, "y": 0}, "shapeType": 4, "moveAxis": axis}]}]})
}

pub fn on(drawing: &str, axis: u8) -> Player {
    let mut player = regular(SCREENS[0]);
    player.open_text("picture", &drawn_level(drawing, axis).to_string());
    player
}

/// The rules' state, as the stored save has it.
pub fn saved_state(player: &Player) -> State {
    Save::<Picture>::read(player.stored_text(SAVE)).unwrap().state().unwrap()
}

/// From cells to pixels, with (0, 0) the middle of the first cell.
pub fn ruler(player: &Player) -> impl Fn(f32, f32) -> Vec2 + use<> {
    let diagonal = player.session().locate("0,0>1,1").unwrap();
    move |x, y| diagonal.from + (diagonal.to - diagonal.from) * Vec2::new(x, y)
}

pub fn random_drag(state: &State, rng: &mut Rng) -> Option<Drag> {
    let piece = rng.below(state.heads().len());
    let (from, reach) = (state.heads()[piece]?, state.reach(piece));
    let cells: Vec<_> =
        state.size().all_within().filter(|&to| to != from && state.reaches(&reach, to)).collect();
    rng.pick(&cells).map(|&to| Drag { from, to })
}

/// Takes a piece off centre, leads it along a shortest path with an unsteady hand, and lets go.
pub fn drag(player: &mut Player, written: &str) {
    let (Drag { from, to }, state, pixel) =
        (written.parse().unwrap(), saved_state(player), ruler(player));
    let reach = state.reach(state.piece_with_head(from).unwrap());
    let (mut toward_end, mut queue) =
        (BTreeMap::from([(to, to)]), std::collections::VecDeque::from([to]));
    while let Some(cell) = queue.pop_front() {
        for next in Cell::STEPS
            .map(|step| cell + step)
            .into_iter()
            .filter(|&next| state.reaches(&reach, next))
        {
            toward_end.entry(next).or_insert_with(|| {
                queue.push_back(next);
                cell
            });
        }
    }
    let mut rng = Rng::new(from.x as u64);
    let mut finger = |cell: Cell| {
        pixel(
            f32::from(cell.x) + 0.2 + 0.15 * rng.spread(),
            f32::from(cell.y) - 0.2 + 0.15 * rng.spread(),
        )
    };
    player.touch(Phase::Down, finger(from));
    let mut cell = from;
    while cell != to {
        cell = toward_end[&cell];
        player.touch(Phase::Move, finger(cell));
    }
    player.touch(Phase::Up, finger(to));
}
