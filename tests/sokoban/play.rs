//! Keys, taps, undo, hints and bests.

use playthrough::Hint;
use puzzle::{Outcome, Rng};
use scene::Vec2;
use shell::Input;
use ui::Key;

use super::{arrow, levels, moves, on_map, state, type_in};
use crate::counts::assert_steady;
use crate::player::Player;

const ROOM: [&str; 6] = ["#######", "#     #", "#@ $ .#", "#     #", "#     #", "#######"];

fn corridor() -> Player {
    on_map(&[&"#".repeat(44), &format!("#@{}$.#", " ".repeat(39)), &"#".repeat(44)])
}

#[test]
fn a_held_key_steps_as_often_at_any_frame_rate_and_stops_when_let_go() {
    for frame_ms in [4, 16, 33, 110, 700] {
        let mut player = corridor();
        player.key(arrow('r'));
        player.input(Input::Hold(Some(arrow('r'))));
        for _ in 0..2050 / frame_ms {
            player.wait_ms(frame_ms);
            player.input(Input::Repeat(arrow('r')));
        }
        player.wait_ms(2050 % frame_ms);
        player.input(Input::Hold(None));
        player.settle();
        // The press, and one at 0.25 s and each 0.125 s after.
        assert_eq!(moves(&mut player).len(), 16, "{frame_ms} ms");
    }
}

#[test]
fn quick_presses_are_each_one_step_and_each_is_shown() {
    let (mut player, rng) = (corridor(), &mut Rng::new(3));
    for _ in 0..30 {
        player.key(arrow('r'));
        player.input(Input::Hold(Some(arrow('r'))));
        player.wait_ms(rng.below(240) as u64);
        player.input(Input::Hold(None));
        player.wait_ms(rng.below(20) as u64);
    }
    player.settle();
    assert_eq!((moves(&mut player).len(), player.heard("step")), (30, 30));
}

#[test]
fn undo_restores_every_mechanic_and_redo_repeats_it() {
    let mut player = on_map(&["#######E###", "#@~k$oT %.#", "###########"]);
    let mut boards = vec![state(&mut player).board().clone()];
    for letter in "rrRrrrRll".chars() {
        type_in(&mut player, &letter.to_string());
        boards.push(state(&mut player).board().clone());
    }
    let sounds = ["crumble", "keycode", "hole", "denied", "dock", "terminal", "door"];
    assert_eq!(sounds.map(|sound| player.heard(sound)), [1; 7]);
    for key in ['z', 'y'] {
        boards.reverse();
        for board in &boards[1..] {
            player.key(Key::Character(key));
            player.settle();
            assert_eq!(state(&mut player).board(), board);
        }
    }
    type_in(&mut player, "ru");
    assert_eq!(player.outcome(), Outcome::Won);
}

#[test]
fn a_lost_key_box_and_a_restart_can_both_be_undone() {
    let mut player = on_map(&["#####E#", "#@ %oT#", "#     #", "#######"]);
    type_in(&mut player, "rr");
    assert!(player.outcome() == Outcome::Lost && player.sees("Retry"));
    player.choose("Undo");
    type_in(&mut player, "dr");
    ["Pause", "Restart"].into_iter().for_each(|label| player.choose(label));
    assert_eq!(moves(&mut player), "");
    let mut player = player.relaunched("Subcurrent");
    player.choose("Undo");
    assert_eq!(moves(&mut player), "rdr");
}

#[test]
fn a_tap_walks_there_and_two_taps_push_a_box_round_a_corner() {
    let mut player = on_map(&ROOM);
    let swipe = player.session().locate("r").unwrap();
    let at = |x: f32, y: f32| swipe.from + Vec2::new(x - 1.0, y - 2.0) * (swipe.to - swipe.from).x;
    player.tap(at(5.0, 4.0));
    assert_eq!((state(&mut player).moves(), state(&mut player).pushes()), (6, 0));
    [at(3.0, 2.0), at(4.0, 3.0)].into_iter().for_each(|pixel| player.tap(pixel));
    assert_eq!(state(&mut player).pushes(), 2);
    [at(4.0, 3.0), at(5.0, 2.0)].into_iter().for_each(|pixel| player.tap(pixel));
    assert_eq!(player.outcome(), Outcome::Won);
}

#[test]
fn following_hints_wins_after_a_detour() {
    let mut player = Player::at("sokoban", "classic/60");
    type_in(&mut player, &levels()[59].1.solution.as_ref().unwrap()[..5]);
    for _ in 0..2000 {
        player.key(Key::Character('h'));
        player.frames(1);
        let Hint::Move(Some(swipe)) = player.session().hint() else { break };
        let is_it = |letter: &char| player.session().locate(&letter.to_string()) == Some(swipe);
        let letter = "lurd".chars().find(is_it).unwrap();
        player.key(arrow(letter));
    }
    assert_eq!(player.outcome(), Outcome::Won);
}

#[test]
fn a_hint_in_a_lost_position_rewinds_to_the_last_winnable_one() {
    let mut player = on_map(&ROOM);
    type_in(&mut player, "drrUlld");
    player.choose("Hint");
    assert!(matches!(player.session().hint(), Hint::Stuck { proven: true, .. }));
    player.choose("Go back 4 moves");
    assert_eq!(moves(&mut player), "drr");
}

#[test]
fn a_hint_for_a_hard_map_comes_in_many_small_steps_while_play_goes_on() {
    let (wall, open) = ("#".repeat(22), format!("#{}#", " ".repeat(20)));
    let (boxes, goals) = (format!("# {} #", "$ ".repeat(9)), format!("#@{} #", ". ".repeat(9)));
    let mut player = on_map(&[&wall, &open, &boxes, &open, &open, &open, &goals, &wall]);
    player.press("Hint").unwrap();
    assert!(player.shell.think() && matches!(player.session().hint(), Hint::Thinking));
    player.key(arrow('u'));
    assert_eq!(moves(&mut player), "u");
}

#[test]
fn the_fewest_moves_and_pushes_are_kept_with_their_solutions() {
    let mut player = on_map(&ROOM);
    for line in ["durRR", "rRR", "durRudR"] {
        player.open_text("sokoban", &serde_json::json!({"rows": ROOM}).to_string());
        type_in(&mut player, line);
        assert_eq!(player.outcome(), Outcome::Won);
    }
    let best = &player.stored_json("sokoban.progress.json")["best"][player.session().level_id()];
    assert_eq!(best[0], serde_json::json!({"moves": 3, "pushes": 2, "solution": "rRR"}));
    assert_eq!(best[0], best[1]);
}

#[test]
fn gliding_allocates_nothing() {
    let mut player = Player::at("sokoban", "classic/100");
    let solution = levels()[99].1.solution.clone().unwrap();
    // The first time through makes the icons.
    type_in(&mut player, &solution);
    player.open("sokoban", "classic/100");
    for letter in solution.chars().take(40) {
        player.key(arrow(letter));
        player.frames(1);
        assert!(assert_steady(&mut player) > 3);
    }
}
