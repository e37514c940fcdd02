//! Playing by touch, mouse and keys.

use jigsaw_rules::Piece;
use puzzle::Outcome;
use scene::{Vec2, vec2};
use shell::{Input, Wake};
use ui::{Direction, Key, Phase, Pointer};

use super::{cut, drag, drawn, looks, place_of, saved_state, take_home, zoom_on};
use crate::counts::assert_steady;
use crate::player::{Player, SCREENS};

fn finger(player: &mut Player, id: u64, phase: Phase, at: Vec2) {
    player.input(Input::Pointer(Pointer { id, phase, at }));
}

fn spacing(player: &Player) -> f32 {
    place_of(player, 0).distance(place_of(player, 1))
}

fn playing(cols: u32, rows: u32) -> Player {
    let mut player = Player::new();
    cut(&mut player, cols, rows, false);
    player
}

/// The middle of the board, which is bare at the start.
fn bare(player: &Player) -> Vec2 {
    player.frame().canvas.cutout_layers().last().unwrap().1.transform.translation
}

#[test]
fn a_hundred_pieces_are_finished_by_drags_with_a_zoom_a_pan_an_undo_and_a_kill() {
    let mut player = playing(10, 10);
    (0..30).for_each(|piece| take_home(&mut player, piece));

    let (before, middle) = (spacing(&player), bare(&player) + vec2(0.0, 90.0));
    [-1.0, 1.0].into_iter().zip(1..).for_each(|(side, id)| {
        finger(&mut player, id, Phase::Down, middle + Vec2::X * 100.0 * side)
    });
    for phase in [Phase::Move, Phase::Up] {
        [-1.0, 1.0]
            .into_iter()
            .zip(1..)
            .for_each(|(side, id)| finger(&mut player, id, phase, middle + Vec2::X * 80.0 * side));
    }
    player.settle();
    assert!((spacing(&player) / before - 0.8).abs() < 1e-3);
    (30..50).for_each(|piece| take_home(&mut player, piece));

    let (before, from) = (place_of(&player, 0), place_of(&player, 45) + vec2(0.0, 110.0));
    player.touch(Phase::Down, from);
    player.touch(Phase::Move, from + vec2(45.0, -60.0));
    player.wait_ms(300);
    player.touch(Phase::Up, from + vec2(45.0, -60.0));
    player.settle();
    assert!(place_of(&player, 0).distance(before + vec2(45.0, -60.0)) < 2.0);

    let before = place_of(&player, 50);
    take_home(&mut player, 50);
    player.choose("Undo");
    assert_eq!((place_of(&player, 50), saved_state(&player).joins_left()), (before, 50));

    let mut resumed = player.relaunched("Jigsaw");
    assert_eq!(looks(&resumed), looks(&player));
    (50..100).for_each(|piece| take_home(&mut resumed, piece));
    resumed.settle();
    assert!(
        resumed.outcome() == Outcome::Won
            && resumed.sees("Continue")
            && resumed.heard("snap") == 50
    );
}

#[test]
fn ten_thousand_pieces_resume_exactly_and_a_save_costs_no_more_as_the_log_grows() {
    let mut player = playing(100, 100);
    let start = saved_state(&player);
    let home = |piece: Piece| {
        format!("{piece}:{},{}", -start.group(piece).pose.at.x, -start.group(piece).pose.at.y)
    };
    let allocations_of_a_save = |player: &mut Player| {
        player.shell.session_save();
        let before = cli::allocations_on_this_thread();
        player.shell.session_save();
        cli::allocations_on_this_thread() - before
    };
    player.perform(&home(0), None).unwrap();
    let at_first = allocations_of_a_save(&mut player);
    player.perform(&(1..6000).map(home).collect::<Vec<_>>().join(" "), None).unwrap();
    for label in ["Tools", "Ghost on the board", "Sort by color"] {
        player.choose(label);
    }
    zoom_on(&mut player, 9000, -1100.0);
    let from = place_of(&player, 9000);
    drag(&mut player, from, from + vec2(55.0, 20.0));
    assert_eq!((player.session().moves(), allocations_of_a_save(&mut player)), (6002, at_first));

    let mut resumed = player.relaunched("Jigsaw");
    assert!(looks(&resumed) == looks(&player) && looks(&player).len() == 10_000);
    assert!(saved_state(&resumed).groups().eq(saved_state(&player).groups()));
    resumed.input(Input::Screen(SCREENS[3]));
    resumed.settle();
    let from = place_of(&resumed, 9000);
    drag(&mut resumed, from, from + vec2(0.0, 30.0));
    assert_ne!(
        saved_state(&resumed).center(9000),
        saved_state(&player).center(9000),
        "picking matches what is drawn"
    );
}

#[test]
fn a_cancelled_touch_makes_no_move_and_a_second_finger_takes_nothing() {
    let mut player = playing(4, 3);
    let (before, from) = (looks(&player), place_of(&player, 5));
    for ending in [Phase::Cancel, Phase::Up] {
        assert_eq!((looks(&player), player.session().moves()), (before.clone(), 0));
        finger(&mut player, 1, Phase::Down, from);
        finger(&mut player, 1, Phase::Move, from + 50.0);
        let other = place_of(&player, 6);
        [Phase::Down, Phase::Move, Phase::Up]
            .into_iter()
            .for_each(|phase| finger(&mut player, 2, phase, other));
        finger(&mut player, 1, ending, from + 50.0);
        player.settle();
    }
    assert!(place_of(&player, 5).distance(from + 50.0) < 0.5 && player.session().moves() == 1);
}

#[test]
fn a_carried_piece_scrolls_the_table_at_the_edge_and_stays_under_the_finger() {
    let mut player = playing(8, 6);
    let (from, edge, other) = (place_of(&player, 5), vec2(1075.0, 900.0), place_of(&player, 6));
    player.touch(Phase::Down, from);
    player.touch(Phase::Move, edge);
    player.frames(12);
    assert_eq!(place_of(&player, 6), other, "crossing the edge does not scroll");
    player.frames(20);
    player.touch(Phase::Up, edge);
    player.settle();
    assert!(place_of(&player, 6).x < other.x - 150.0 && place_of(&player, 5).distance(edge) < 0.5);
}

#[test]
fn a_box_selects_pieces_that_then_move_and_go_to_a_tray_together() {
    let mut player = playing(8, 6);
    let above = |player: &Player| {
        (0..48).filter(|&piece| place_of(player, piece).y < 600.0).collect::<Vec<_>>()
    };
    let chosen = above(&player);
    player.choose("Select");
    drag(&mut player, vec2(2.0, 200.0), vec2(1078.0, 600.0));
    let (from, before) = (place_of(&player, chosen[0]), saved_state(&player));
    drag(&mut player, from, from + vec2(0.0, 25.0));
    assert!(
        (0..48)
            .filter(|&piece| saved_state(&player).center(piece) != before.center(piece))
            .eq(chosen.iter().copied())
    );

    player.choose("Tray 2");
    assert_eq!(drawn(&player).len(), 48 - chosen.len());
    player.choose("Tray 2");
    assert_eq!(drawn(&player).len(), chosen.len());
    assert!(
        !chosen.is_sorted_by_key(|&piece| <[i32; 2]>::from(
            saved_state(&player).center(piece).rotate(scene::glam::IVec2::NEG_Y)
                * scene::glam::ivec2(1, -1)
        )),
        "the tray shows them in the picture's order"
    );
    let table = player
        .shell
        .widgets()
        .iter()
        .find(|widget| widget.label == *"Table")
        .unwrap()
        .rect
        .center();
    let from = place_of(&player, chosen[0]);
    drag(&mut player, from, table);
    assert_eq!((saved_state(&player).tray(chosen[0]), drawn(&player).len()), (0, chosen.len() - 1));
}

#[test]
fn the_right_button_selects_and_turns_and_a_tap_turns() {
    let mut player = Player::new();
    cut(&mut player, 2, 2, true);
    let click = |player: &mut Player, from: Vec2, to: Vec2| {
        for (phase, at) in [(Phase::Down, from), (Phase::Up, to)] {
            player.input(Input::Secondary(Pointer { id: Pointer::MOUSE, phase, at }));
        }
    };
    for piece in 0..4 {
        while saved_state(&player).group(piece).pose.turn != 0 {
            let at = place_of(&player, piece);
            if piece % 2 == 0 {
                player.tap(at)
            } else {
                click(&mut player, at, at)
            }
            assert_eq!(place_of(&player, piece), at);
        }
    }
    click(&mut player, vec2(1.0, 200.0), vec2(1079.0, 1700.0));
    player.key(Key::Character('3'));
    player.settle();
    assert!(drawn(&player).is_empty() && (0..4).all(|piece| saved_state(&player).tray(piece) == 3));
}

#[test]
fn the_border_filter_hides_loose_inner_pieces_from_sight_and_touch() {
    let mut player = playing(8, 6);
    let hidden = place_of(&player, 9);
    player.key(Key::Character('b'));
    player.settle();
    drag(&mut player, hidden, hidden + 60.0);
    assert_eq!((drawn(&player).len(), player.session().moves()), (2 * 8 + 2 * 4, 0));
}

#[test]
fn gathering_brings_a_stray_back_and_sorting_puts_like_with_like() {
    let mut player = playing(16, 12);
    player.perform("7:900000,0", None).unwrap();
    ["Tools", "Gather strays"].into_iter().for_each(|label| player.choose(label));
    assert!(saved_state(&player).center(7).abs().max_element() < 30_000);

    ["Tools", "Sort by color"].into_iter().for_each(|label| player.choose(label));
    // The bowl in the middle of the picture is red, and the ground at its lower left grey.
    let height = |piece| saved_state(&player).center(piece).y;
    assert!(
        [16 * 8 + 11, 16 * 6 + 13]
            .into_iter()
            .all(|red| [16 * 10, 16 * 11 + 2].into_iter().all(|grey| height(red) < height(grey)))
    );
}

#[test]
fn a_hint_marks_two_pieces_that_fit_even_from_another_tray() {
    let mut player = playing(2, 1);
    player.perform("1>2", None).unwrap();
    player.choose("Hint");
    let (frame, resources) = player.shell.scene();
    let marked = resources.cutouts(frame.canvas.cutout_layers().last().unwrap().1.list);
    assert_eq!((marked.len(), drawn(&player).len(), saved_state(&player).tray(1)), (2, 2, 0));
}

#[test]
fn a_restart_can_be_undone_and_the_stopwatch_stops_under_a_card() {
    let mut player = playing(4, 3);
    player.wait_ms(5000);
    (0..4).for_each(|piece| take_home(&mut player, piece));
    player.wait_ms(60_000);
    assert!(matches!(player.wake, Wake::At(_)));
    player.choose("Pause");
    let before = saved_state(&player).elapsed().unwrap();
    player.wait_ms(90_000);
    player.choose("Restart");
    assert_eq!((saved_state(&player).joins_left(), saved_state(&player).elapsed()), (11, None));
    player.press("Undo").unwrap();
    assert_eq!(
        (saved_state(&player).joins_left(), saved_state(&player).elapsed(), before / 60),
        (8, Some(before), 61)
    );
}

#[test]
fn a_puzzle_is_finished_by_the_keyboard_alone() {
    let mut player = playing(2, 2);
    let carried = |player: &Player| *drawn(player).last().unwrap();
    for _ in 0..12 {
        if player.outcome() == Outcome::Won {
            break;
        }
        [Key::Next, Key::Confirm].into_iter().for_each(|key| player.key(key));
        player.wait_ms(300);
        loop {
            let (cutout, at) = carried(&player);
            let piece = u32::from(cutout.cell[1] * 2 + cutout.cell[0]);
            let pose = saved_state(&player).group(piece).pose.at;
            let home =
                player.session().locate(&format!("{piece}:{},{}", -pose.x, -pose.y)).unwrap().to;
            let ways = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
            let step = 0.3
                * 1024.0
                * player.frame().canvas.cutout_layers()[0].1.transform.matrix2.x_axis.x;
            let Some(way) = ways.into_iter().find(|way| way.vector().dot(home - at) > 0.55 * step)
            else {
                break;
            };
            player.key(Key::Arrow(way));
            player.wait_ms(200);
        }
        player.key(Key::Confirm);
        player.settle();
    }
    assert_eq!(player.outcome(), Outcome::Won);
}

#[test]
fn steady_frames_allocate_nothing() {
    let mut player = playing(30, 30);
    ["Picture", "Hint"].into_iter().for_each(|label| player.choose(label));
    player.press("Hint").unwrap();
    player.input(Input::Wheel { pixels: -600.0, at: vec2(500.0, 400.0) });
    assert!(assert_steady(&mut player) > 100);
}

#[test]
fn a_piece_that_is_held_stays_so_through_a_turn_and_the_preview() {
    let mut player = Player::new();
    cut(&mut player, 4, 3, true);
    let (from, turn) = (place_of(&player, 5), saved_state(&player).group(5).pose.turn);
    player.touch(Phase::Down, from);
    player.touch(Phase::Move, from + 40.0);
    ['t', 'v', 'g'].into_iter().for_each(|letter| player.key(Key::Character(letter)));
    player.input(Input::Secondary(Pointer { id: Pointer::MOUSE, phase: Phase::Down, at: from }));
    player.touch(Phase::Up, from + 60.0);
    assert!(place_of(&player, 5).distance(from + 60.0) < 0.5);
    assert_eq!(saved_state(&player).group(5).pose.turn, (turn + 2) % 4);
}

#[test]
fn the_large_preview_zooms_by_itself_and_a_restart_leaves_an_emptied_tray() {
    let mut player = playing(4, 3);
    let before = looks(&player);
    ["Picture", "Picture"].into_iter().for_each(|label| player.choose(label));
    player.input(Input::Wheel { pixels: -500.0, at: vec2(300.0, 900.0) });
    player.settle();
    assert!(drawn(&player).is_empty());
    player.tap(vec2(300.0, 900.0));
    player.settle();
    assert_eq!(looks(&player), before);

    player.perform("1+2>1", None).unwrap();
    ["Tray 1", "Pause", "Restart"].into_iter().for_each(|label| player.choose(label));
    assert_eq!(drawn(&player).len(), 12);
}
