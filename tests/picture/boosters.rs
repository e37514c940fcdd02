//! The boosters, by their buttons.

use picture_rules::{BoosterId, Cell};
use playthrough::Hint;
use puzzle::Outcome;
use shell::Wake;

use super::{at, drag, on, saved_state};
use crate::player::{Player, SCREENS};

const TITLES: [&str; 4] = ["Time Freeze", "Hint", "Shuffle", "Grid Expander"];

fn enabled(player: &Player) -> [bool; 4] {
    TITLES.map(|title| {
        player.shell.widgets().iter().any(|widget| widget.label == *title && widget.enabled)
    })
}

fn uses(player: &Player) -> [u32; 4] {
    [0, 1, 2, 3].map(|number| saved_state(player).uses(BoosterId(number)))
}

#[test]
fn each_unlocks_at_its_level_and_a_locked_one_costs_nothing() {
    for level in 1..=5 {
        let mut player = at(level);
        assert_eq!(enabled(&player), [1, 2, 3, 4].map(|unlock| level >= unlock));
        let before = uses(&player);
        TITLES.iter().skip(level).for_each(|title| player.choose(title));
        assert_eq!(
            (uses(&player), player.heard("refuse")),
            (before, 4_usize.saturating_sub(level))
        );
    }
}

#[test]
fn the_first_use_of_each_is_explained_once_ever_with_the_clock_stopped() {
    let mut player = Player::with(Default::default(), SCREENS[0]);
    player.open("picture", "journey/40");
    player.choose("Play");
    for title in TITLES {
        player.choose(title);
        let clock = player.session().countdown();
        assert!(player.sees("Got it") && matches!(player.wake, Wake::At(_)));
        player.wait_ms(4000);
        assert_eq!((player.sees("Got it"), player.session().countdown()), (false, clock));
    }
    let mut again = player.relaunched("Picture Blocks");
    again.choose("Play");
    again.choose("Restart");
    for title in TITLES {
        again.choose(title);
        assert!(!again.sees("Got it"));
    }
}

#[test]
fn time_freeze_holds_the_clock_and_is_refused_while_active() {
    let mut player = on("l... .... ...o", 0);
    let seconds = |player: &Player| player.session().countdown().unwrap().seconds();
    player.press("Time Freeze").unwrap();
    let before = seconds(&player);
    player.wait_ms(9000);
    player.press("Time Freeze").unwrap();
    assert_eq!((seconds(&player), uses(&player)[0], player.heard("refuse")), (before, 1, 1));
    player.input(shell::Input::Background(true));
    player.wait_ms(60_000);
    player.input(shell::Input::Background(false));
    assert!(!enabled(&player)[0], "the freeze stopped in the background too");
    player.wait_ms(4000);
    assert_eq!((seconds(&player), enabled(&player)[0]), (before - 3, true));
}

#[test]
fn a_hint_shows_a_ghost_for_2_2_seconds_and_is_paid_for_once() {
    let mut player = at(505);
    let (plain, before) = (player.frame().canvas.flats().len(), uses(&player)[1]);
    player.press("Hint").unwrap();
    assert_eq!(
        (player.session().hint(), uses(&player)[1]),
        (Hint::Thinking, before),
        "the press itself searches nothing"
    );
    player.wait_ms(0);
    player.wait_ms(2100);
    player.press("Hint").unwrap();
    assert!(player.frame().canvas.flats().len() > plain && uses(&player)[1] == before - 1);
    player.wait_ms(150);
    assert!(enabled(&player)[1]);
}

#[test]
fn a_booster_that_cannot_act_costs_no_use() {
    let mut player = on("l#o ..#", 0);
    assert_eq!(enabled(&player), [true, true, false, true]);
    player.choose("Shuffle");
    player.choose("Hint");
    assert_eq!(player.shell.widgets().len(), 1, "there is nothing to go back to");
    player.key(ui::Key::Confirm);
    assert!(player.sees("Pause"));
    assert_eq!((uses(&player), player.session().moves()), ([2; 4], 0));
}

#[test]
fn undo_and_retry_take_back_a_grown_grid_and_a_shuffle() {
    let mut player = on("l... .... ...o", 0);
    let start = saved_state(&player);
    for step in ["Grid Expander", "3,2>3,3", "Shuffle", "Grid Expander"] {
        if step.contains('>') { drag(&mut player, step) } else { player.choose(step) }
    }
    assert_eq!((saved_state(&player).size(), enabled(&player)[3]), (Cell::new(5, 4), false));
    let mut again = Player::with(player.stored.clone(), SCREENS[0]);
    again.choose("Picture Blocks");
    assert_eq!(saved_state(&again).heads(), saved_state(&player).heads());

    (0..4).for_each(|_| again.choose("Undo"));
    let undone = saved_state(&again);
    assert_eq!(
        (undone.size(), undone.heads(), uses(&again)),
        (start.size(), start.heads(), [2, 2, 1, 0])
    );

    player.wait_ms(600_000);
    player.settle();
    assert_eq!((player.outcome(), player.sees("Undo")), (Outcome::Lost, false));
    player.press("Retry").unwrap();
    assert_eq!(saved_state(&player), start);
    player.settle();
    drag(&mut player, "3,2>1,0");
    assert_eq!(player.outcome(), Outcome::Won);
}
