//! How a piece follows the finger, read from the frames.

use picture_rules::Cell;
use puzzle::Rng;
use scene::{Flat, Paint, Vec2, vec2};
use shell::Input;
use ui::{Phase, Pointer};

use super::{at, on, ruler, saved_state};
use crate::player::{Player, SCREENS};

const OPEN: &str = "l..... ...... ...... ...o.. ......";

/// The picture on the piece that is drawn last: the held one.
fn top_slice(player: &Player) -> Flat {
    let is_slice = |flat: &&Flat| flat.paint == Paint::Picture as u32 && flat.figures[3] > 0.0;
    *player.frame().canvas.flats().iter().rfind(is_slice).unwrap()
}

/// Follows the piece that is taken at a cell.
struct Hand<F> {
    pixel: F,
    /// Where the piece was drawn when it was taken, and its head then.
    taken: (Vec2, Vec2),
}

fn take(player: &mut Player, x: f32, y: f32) -> Hand<impl Fn(f32, f32) -> Vec2 + use<>> {
    let pixel = ruler(player);
    player.touch(Phase::Down, pixel(x, y));
    player.wait_ms(200);
    Hand { pixel, taken: (top_slice(player).origin, vec2(x, y).round()) }
}

impl<F: Fn(f32, f32) -> Vec2> Hand<F> {
    /// Moves in one event, waits so many milliseconds, and returns where the piece is drawn, in cells.
    fn to(&self, player: &mut Player, x: f32, y: f32, wait: u64) -> Vec2 {
        player.touch(Phase::Move, (self.pixel)(x, y));
        player.wait_ms(wait);
        self.taken.1
            + (top_slice(player).origin - self.taken.0)
                / ((self.pixel)(1.0, 1.0) - (self.pixel)(0.0, 0.0))
    }
}

#[track_caller]
fn assert_near(found: Vec2, x: f32, y: f32) {
    assert!(found.distance(vec2(x, y)) < 0.01, "{found}");
}

#[test]
fn the_piece_stays_under_the_finger_darkens_and_snaps_to_the_nearest_cell() {
    let mut player = on(OPEN, 0);
    let hand = take(&mut player, 3.3, 2.8);
    assert_eq!(top_slice(&player).fill[0].0, [179, 179, 179, 255]);
    for (x, y) in [(3.31, 2.8), (4.9, 0.4), (2.67, 3.55)] {
        assert_near(hand.to(&mut player, x, y, 0), x - 0.3, y + 0.2);
    }
    player.touch(Phase::Up, (hand.pixel)(2.67, 3.55));
    player.settle();
    assert_eq!(saved_state(&player).heads()[1], Some(Cell::new(2, 4)));
    assert_eq!(top_slice(&player).fill[0].0, [255; 4]);
}

#[test]
fn a_jump_across_the_board_never_tunnels_and_the_piece_slides_along_what_it_meets() {
    let mut player = on("l..#.. ...#.. ...#.. o..#.. ...#..", 0);
    let hand = take(&mut player, 0.0, 3.0);
    assert_near(hand.to(&mut player, 5.0, 3.0, 0), 2.0, 3.0);
    assert_near(hand.to(&mut player, 5.0, 0.6, 0), 2.0, 0.6);
    assert_near(hand.to(&mut player, 1e6, 1e6, 0), 2.0, 4.0);
    assert_near(hand.to(&mut player, -9.0, 4.0, 0), 0.0, 4.0);
    assert_near(hand.to(&mut player, 0.0, -9.0, 0), 0.0, 2.0);
}

#[test]
fn a_piece_that_just_misses_an_opening_is_steered_into_it() {
    let mut player = on("l..#.. ...#.. ...... o..#.. ...#..", 0);
    let hand = take(&mut player, 0.0, 3.0);
    assert_near(hand.to(&mut player, 2.0, 2.4, 0), 2.0, 2.4);
    assert_near(hand.to(&mut player, 2.25, 2.4, 0), 2.0, 2.15);
    let mut drawn = vec2(2.0, 2.15);
    for step in 1..=50 {
        let before =
            std::mem::replace(&mut drawn, hand.to(&mut player, 2.25 + 0.02 * step as f32, 2.4, 16));
        assert!(drawn.distance(before) < 0.06, "it leapt from {before} to {drawn}");
    }
    assert_near(drawn, 3.25, 2.0);
    assert_near(hand.to(&mut player, 5.0, 0.0, 100), 5.0, 0.0);
}

#[test]
fn a_locked_piece_keeps_to_its_axis() {
    for (axis, x, y) in [(1, 4.5, 3.0), (2, 3.0, 1.5)] {
        let mut player = on(OPEN, axis);
        assert_near(take(&mut player, 3.0, 3.0).to(&mut player, 4.5, 1.5, 0), x, y);
    }
}

#[test]
fn wild_swipes_keep_every_held_piece_on_cells_that_it_can_reach() {
    let rng = &mut Rng::new(8);
    for number in (6..=505).step_by(7) {
        let mut player = at(number);
        let state = saved_state(&player);
        for (piece, head) in state.heads().iter().map(|head| head.unwrap()).enumerate() {
            let reach = state.reach(piece);
            if !Cell::STEPS.iter().any(|&step| state.reaches(&reach, head + step)) {
                continue;
            }
            let hand = take(&mut player, head.x.into(), head.y.into());
            for _ in 0..8 {
                let drawn =
                    hand.to(&mut player, 4.0 + 6.0 * rng.spread(), 5.0 + 7.0 * rng.spread(), 90);
                let (low, high) = ((drawn + 0.01).floor(), (drawn - 0.01).ceil());
                for corner in [low, high, vec2(low.x, high.y), vec2(high.x, low.y)] {
                    assert!(
                        state.reaches(&reach, Cell::new(corner.x as i16, corner.y as i16)),
                        "level {number}: {drawn}"
                    );
                }
            }
            player.touch(Phase::Cancel, Vec2::ZERO);
        }
        assert_eq!(player.session().moves(), 0);
    }
}

#[test]
fn whatever_interrupts_a_drag_puts_the_piece_back_and_makes_no_move() {
    let interruptions: [fn(&mut Player); 4] = [
        |player| player.touch(Phase::Cancel, Vec2::ZERO),
        |player| player.input(Input::Background(true)),
        |player| player.input(Input::Screen(SCREENS[0])),
        |player| [ui::Key::Back; 2].into_iter().for_each(|key| player.key(key)),
    ];
    for interrupt in interruptions {
        let mut player = on(OPEN, 0);
        let hand = take(&mut player, 3.0, 3.0);
        hand.to(&mut player, 5.0, 1.0, 50);
        interrupt(&mut player);
        player.touch(Phase::Up, (hand.pixel)(5.0, 1.0));
        player.settle();
        assert_eq!((top_slice(&player).origin, player.session().can_undo()), (hand.taken.0, false));
    }
}

#[test]
fn the_first_finger_keeps_its_piece_and_a_drag_to_nowhere_is_no_move() {
    let mut player = on(OPEN, 0);
    let hand = take(&mut player, 3.0, 3.0);
    for (phase, at) in
        [(Phase::Down, (0.0, 0.0)), (Phase::Move, (2.0, 0.0)), (Phase::Up, (2.0, 0.0))]
    {
        player.input(Input::Pointer(Pointer { id: 7, phase, at: (hand.pixel)(at.0, at.1) }));
    }
    player.key(ui::Key::Character('1'));
    assert_near(hand.to(&mut player, 4.0, 4.0, 0), 4.0, 4.0);
    player.touch(Phase::Up, (hand.pixel)(3.2, 2.7));
    assert_eq!((player.heard("freeze"), player.session().can_undo()), (1, false));

    // A booster that changes the board does take the piece back.
    let hand = take(&mut player, 3.0, 3.0);
    player.key(ui::Key::Character('4'));
    player.touch(Phase::Up, (hand.pixel)(4.0, 4.0));
    assert_eq!(saved_state(&player).heads()[1], Some(Cell::new(3, 3)));
}
