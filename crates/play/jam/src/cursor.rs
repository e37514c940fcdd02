//! Choosing a character with the keyboard. The cursor stands only on those that can be sent.

use jam_rules::{Spot, State};
use scene::{Vec2, vec2};
use ui::Key;

fn place(spot: Spot) -> Vec2 {
    vec2(spot.x.into(), spot.y.into())
}

fn best(state: &State, cost: impl Fn(Vec2) -> Option<f32>) -> Option<Spot> {
    let costs = state.ready().filter_map(|(spot, _)| Some((spot, cost(place(spot))?)));
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(spot, _)| spot)
}

pub fn nearest(state: &State, to: Spot) -> Option<Spot> {
    best(state, |at| Some(at.distance(place(to))))
}

/// Returns the character that the key sends. The first key only shows the cursor.
pub fn key(cursor: &mut Option<Spot>, key: Key, state: &State) -> Option<Spot> {
    let Some(from) = *cursor else {
        *cursor = nearest(state, Spot { x: (state.width() / 2) as u8, y: u8::MAX });
        return None;
    };
    let in_reading_order = |way: f32| {
        let step = |at: Vec2| way * (at - place(from)).dot(vec2(1.0, 256.0));
        best(state, |at| Some((step(at) - 1.0).rem_euclid(65_536.0)))
    };
    let next = match key {
        Key::Confirm => return Some(from),
        Key::Next => in_reading_order(1.0),
        Key::Previous => in_reading_order(-1.0),
        Key::Arrow(direction) => best(state, |at| {
            let (offset, way) = (at - place(from), direction.vector());
            (offset.dot(way) > 0.0).then(|| offset.dot(way) + 1.5 * offset.perp_dot(way).abs())
        }),
        _ => None,
    };
    *cursor = next.or(*cursor);
    None
}
