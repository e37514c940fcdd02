//! Any input at any time: nothing panics, and the save always holds what is on screen.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use puzzle::{Outcome, Rng};
use scene::{Vec2, vec2};
use shell::{GAMES, Input, Page};
use ui::{Direction, Key, Phase, Pointer};

use crate::player::{Player, SCREENS, screen, shipped};
use crate::tanks;

const KEYS: [Key; 15] = [
    Key::Copy,
    Key::Character('y'),
    Key::Arrow(Direction::Right),
    Key::Arrow(Direction::Up),
    Key::Confirm,
    Key::Back,
    Key::Next,
    Key::Arrow(Direction::Left),
    Key::Arrow(Direction::Down),
    Key::Character('z'),
    Key::Character('h'),
    Key::Character('2'),
    Key::Character('0'),
    Key::Character('3'),
    Key::Character('4'),
];

fn one_input(player: &mut Player, rng: &mut Rng) {
    let anywhere = (vec2(rng.spread(), rng.spread()) * 0.55 + 0.5) * player.frame().size.as_vec2();
    let control =
        rng.pick(player.shell.widgets()).map_or(Vec2::ZERO, |widget| widget.rect.center());
    match rng.below(100) {
        0..25 => player.tap(anywhere),
        25..31 => player.tap(control),
        31..55 => {
            let phase = *rng
                .pick(&[Phase::Down, Phase::Move, Phase::Move, Phase::Up, Phase::Cancel])
                .unwrap();
            player.input(Input::Pointer(Pointer { id: rng.below(2) as u64, phase, at: anywhere }));
        }
        55 => player.input(Input::Secondary(Pointer {
            id: Pointer::MOUSE,
            phase: *rng.pick(&[Phase::Down, Phase::Up]).unwrap(),
            at: anywhere,
        })),
        56..61 => player.key(*rng.pick(&KEYS).unwrap()),
        61 => player.input(Input::Screen(
            *rng.pick(&[SCREENS[0], SCREENS[2], SCREENS[3], screen(0, 0), screen(3, 900)]).unwrap(),
        )),
        62 => player.input(Input::Background(rng.percent(50))),
        63 => player.input(Input::Wheel { pixels: rng.spread() * 900.0, at: anywhere }),
        64 => player.input(Input::Hold(rng.pick(&KEYS).copied().filter(|_| rng.percent(60)))),
        _ => player.wait_ms(rng.below(220) as u64),
    }
}

fn assert_save_matches(player: &Player) {
    let Page::Play { game } = player.shell.page() else { return };
    let own = format!(".{}", puzzle::fingerprint(player.session().level_id().as_bytes()));
    let own = if GAMES[game].about().gallery { &own } else { "" };
    let save = player.stored_text(&format!("{}{own}.save.json", GAMES[game].name()));
    let replayed = GAMES[game].tools().replay(save, None).unwrap();
    assert_eq!(replayed.moves, player.session().moves());
    assert!(player.outcome() == Outcome::Playing || player.outcome() == replayed.outcome);
}

fn storm(seed: u64, inputs: usize) {
    let (rng, mut player) = (&mut Rng::new(seed), Player::at("tanks", "classic/1"));
    let parts = tanks::Parts::of(&player);
    for _ in 0..inputs / 150 {
        let game = rng.pick(GAMES).unwrap().name();
        player.input(Input::Background(false));
        player.settle();
        player.open(game, rng.pick(&shipped(game)).unwrap());
        player.press("Play").ok();
        for _ in 0..150 {
            one_input(&mut player, rng);
            assert_save_matches(&player);
        }
        player.input(Input::Hold(None));
        player.input(Input::Background(false));
        player.settle();
        if player.shell.page() == (Page::Play { game: 0 }) && !player.session().is_moving() {
            let state = tanks::saved_state(&player);
            let waiting: usize =
                tanks_rules::Lane::all().map(|lane| state.waiting(lane).len()).sum();
            assert_eq!(tanks::drawn(&player, parts.cube).len(), state.cubes_left());
            assert_eq!(
                tanks::drawn(&player, parts.hull).len(),
                waiting + state.slots().iter().flatten().count()
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(2), failure_persistence: None, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn random_input_never_corrupts_a_game(seed: u64) {
        storm(seed, 1500);
    }
}

#[test]
#[ignore = "a soak"]
fn a_long_storm_of_input_never_corrupts_a_game() {
    (0..20).for_each(|seed| storm(seed, 25_000));
}
