//! Color Tanks, played by touch.

use playthrough::Hint;
use puzzle::{Outcome, Rng};
use scene::Vec3;
use tanks_rules::Lane;
use ui::{Direction, Key};

use super::{Parts, drawn, saved_state};
use crate::player::{Player, SCREENS, line, shipped};

#[test]
fn every_shipped_level_is_won_by_taps() {
    let mut players = SCREENS.map(|screen| Player::with(Default::default(), screen));
    for (index, name) in shipped("tanks").iter().enumerate() {
        let player = &mut players[index % SCREENS.len()];
        player.open("tanks", name);
        player.play(&line("tanks", name, "solution"));
        assert!(player.outcome() == Outcome::Won && player.sees("Continue"), "{name}");
    }
}

#[test]
fn a_tap_sends_the_tank_that_is_drawn_under_it() {
    for screen in SCREENS {
        let mut player = Player::with(Default::default(), screen);
        player.open("tanks", "classic/5");
        let hulls = drawn(&player, Parts::of(&player).hull);
        let front_row = hulls.iter().map(|hull| hull.position.z).fold(f32::MAX, f32::min);
        let mut lanes = Lane::all();
        for hull in hulls {
            let refusals = player.heard("refuse");
            let at = player.frame().world.camera.project(hull.position + Vec3::new(0.5, 0.6, 0.4));
            player.tap(at);
            if hull.position.z == front_row {
                assert_eq!(saved_state(&player).slots()[0].unwrap().id.lane, lanes.next().unwrap());
                player.choose("Undo");
            } else {
                assert_eq!((player.session().moves(), player.heard("refuse")), (0, refusals + 1));
            }
        }
        assert_eq!(lanes.next(), None);
    }
}

#[test]
fn levels_2_and_3_are_lost_by_five_wrong_taps() {
    for name in ["classic/2", "classic/3"] {
        let (mut player, losing) = (Player::at("tanks", name), line("tanks", name, "losing"));
        player.play(&losing[..4]);
        assert_eq!(player.outcome(), Outcome::Playing);
        player.play(&losing[4..]);
        assert_eq!((losing.len(), player.outcome()), (5, Outcome::Lost));

        player.choose("Undo");
        assert_eq!((player.session().moves(), player.sees("Retry")), (4, false));
        player.play(&losing[4..]);
        player.choose("Retry");
        player.play(&line("tanks", name, "solution"));
        assert_eq!(player.outcome(), Outcome::Won);
    }
}

#[test]
fn a_tap_with_no_free_slot_is_refused_and_not_logged() {
    let mut player = Player::at("tanks", "classic/5");
    ["1", "2", "3", "4", "5", "1"].iter().for_each(|lane| player.make(lane));
    assert_eq!(
        (player.session().moves(), player.heard("select"), player.heard("refuse")),
        (5, 5, 1)
    );
}

#[test]
fn the_first_journey_levels_are_won_at_one_tap_a_frame() {
    let mut player = Player::new();
    for name in (1..=20).map(|number| format!("journey/{number}")) {
        player.open("tanks", &name);
        let solution = line("tanks", &name, "solution");
        for _ in 0..2000 {
            solution.get(player.session().moves()).inspect(|lane| player.make(lane));
            player.frames(1);
        }
        assert_eq!(player.outcome(), Outcome::Won, "{name}");
    }
}

#[test]
fn undo_returns_to_just_before_the_last_tap() {
    let mut player = Player::at("tanks", "classic/3");
    player.make("5");
    player.frames(17);
    player.choose("Pause");
    let before = saved_state(&player);
    assert!(!before.at_rest());
    player.press("Resume").unwrap();
    player.make("1");
    player.settle();
    player.press("Undo").unwrap();
    assert_eq!(saved_state(&player), before);
}

#[test]
fn following_hints_wins_from_wherever_random_taps_lead() {
    let (mut player, mut rng, mut rewinds) = (Player::new(), Rng::new(3), 0);
    for name in shipped("tanks").iter().step_by(4) {
        player.open("tanks", name);
        for _ in 0..4 {
            let lane = rng.between(1, 5).to_string();
            player.session().locate(&lane).inspect(|gesture| player.tap(gesture.from));
            player.frames(rng.below(30));
        }
        while player.outcome() == Outcome::Playing {
            player.choose("Hint");
            match player.session().hint() {
                Hint::Move(Some(gesture)) => player.tap(gesture.from),
                Hint::Stuck { proven: true, keep } => {
                    let rewind = player.shell.widgets()[0].label;
                    player.press(&rewind).unwrap();
                    assert_eq!(player.session().moves(), keep);
                    rewinds += 1;
                }
                other => panic!("{name}: {other:?}"),
            }
            player.settle();
        }
        assert_eq!(player.outcome(), Outcome::Won, "{name}");
    }
    assert!(rewinds > 3, "{rewinds}");
}

#[test]
fn the_first_level_teaches_until_it_is_won() {
    let mut player = Player::new();
    player.choose("Color Tanks");
    assert_eq!(player.session().level_id(), "tanks-classic-1");
    assert!(matches!(player.session().hint(), Hint::Move(Some(_))));
    player.play(&line("tanks", "classic/1", "solution"));
    player.open("tanks", "classic/1");
    assert_eq!(player.session().hint(), Hint::None);
}

#[test]
fn classic_goes_1_2_then_shuffled_rounds_with_no_repeat() {
    let (mut player, mut order) = (Player::new(), Vec::new());
    player.choose("Color Tanks");
    for turn in 0..32 {
        let number = player.session().level_id().rsplit('-').next().unwrap().to_owned();
        player.play(&line("tanks", &format!("classic/{number}"), "solution"));
        order.push(number);
        if turn == 3 || turn == 4 {
            player = player.relaunched("Color Tanks");
        }
        // A nervous double tap must not skip a level.
        player.press("Continue").unwrap();
        player.frames(3);
        player.choose("Continue");
    }
    assert_eq!(order[..2], ["1", "2"]);
    assert!(order.windows(2).all(|pair| pair[0] != pair[1]));
    let rounds: std::collections::BTreeSet<_> = order[2..].chunks(3).collect();
    assert!(
        rounds.len() > 2
            && rounds
                .iter()
                .all(|round| ["3", "4", "5"].iter().all(|n| round.contains(&n.to_string())))
    );
}

#[test]
fn the_keyboard_alone_goes_from_the_hub_through_a_level() {
    let mut player = Player::new();
    let press = |player: &mut Player, key| {
        player.key(key);
        player.settle();
    };
    press(&mut player, Key::Confirm);
    press(&mut player, Key::Character('1'));
    press(&mut player, Key::Character('z'));
    press(&mut player, Key::Arrow(Direction::Left));
    let mut cursor = 3;
    for lane in line("tanks", "classic/1", "solution") {
        while cursor.to_string() != lane {
            press(&mut player, Key::Arrow(Direction::Right));
            cursor = cursor % 5 + 1;
        }
        press(&mut player, Key::Confirm);
    }
    press(&mut player, Key::Confirm);
    assert_eq!(player.session().level_id(), "tanks-classic-2");
}
