//! The developer panel and its keys.

use puzzle::Outcome;
use shell::GAMES;
use stage::{Backend, Effect};
use ui::{Direction, Key};

use crate::player::Player;

fn developer(game: &str, level: &str) -> Player {
    let mut player = Player::new();
    assert!(!player.sees("Developer"));
    player.shell.offer_developer_panel();
    player.open(game, level);
    player
}

fn use_panel(player: &mut Player, label: &str) {
    player.choose("Developer");
    player.choose(label);
}

#[test]
fn levels_change_and_wrap_at_the_ends() {
    let mut player = developer("tanks", "classic/1");
    for (way, number) in [(Direction::Left, 5), (Direction::Right, 1), (Direction::Right, 2)] {
        player.key(Key::Leap(way));
        assert_eq!(player.session().level_id(), format!("tanks-classic-{number}"));
    }
    player.settle();
    for (label, number) in [("Next", 3), ("Previous", 2), ("Reload", 2)] {
        player.play(&["3"]);
        use_panel(&mut player, label);
        assert_eq!(
            (player.session().level_id(), player.session().moves()),
            (&*format!("tanks-classic-{number}"), 0)
        );
    }
}

#[test]
fn every_game_can_be_made_to_win_and_those_that_can_be_lost_to_lose() {
    for (game, level) in
        GAMES.iter().zip(["classic/3", "journey/9", "classic/3", "gallery/1", "classic/3"])
    {
        let mut player = developer(game.name(), level);
        _ = player.press("Play");
        player.settle();
        if player.session().loss().is_some() {
            use_panel(&mut player, "Force loss");
            player.choose("Retry");
            assert_eq!(player.outcome(), Outcome::Playing);
        }
        let id = player.session().level_id().to_owned();
        use_panel(&mut player, "Force win");
        let progress = player.stored_json(&format!("{}.progress.json", game.name()));
        assert!(progress["won"][0] == id && progress["best"].get(&id).is_none(), "{progress}");
    }
}

#[test]
fn boosters_are_unlocked_and_refilled_and_popups_come_back() {
    let mut player = developer("picture", "journey/1");
    ["Play", "Time Freeze", "Got it"].into_iter().for_each(|label| player.choose(label));
    player.key(Key::Character('u'));
    player.settle();
    assert_eq!([0, 1, 2, 3].map(|tool| player.session().tool(tool).unwrap().uses), [9; 4]);
    ["Grid Expander", "Got it"].into_iter().for_each(|label| player.choose(label));
    assert_eq!(player.relaunched("Picture Blocks").session().tool(3).unwrap().uses, 8);

    use_panel(&mut player, "Popups");
    assert_eq!(
        player.stored_json("picture.progress.json")["seen"].as_array().map_or(0, Vec::len),
        0
    );
    player.choose("Renderer");
    assert!(player.effects.contains(&Effect::Swap(Backend::Renderer)));
    player.choose("Reset save");
    assert!(player.sees("Keep"));
}

#[test]
fn the_profiler_draws_a_bar_for_each_frame_and_exports_them() {
    let mut player = developer("jam", "classic/2");
    use_panel(&mut player, "Profiler");
    player.choose("Done");
    let mut bars_after = |frames| {
        for _ in 0..frames {
            player.shell.note_frame(std::time::Instant::now(), Default::default(), || None);
            player.frames(1);
        }
        let is_bar = |flat: &&scene::Flat| {
            flat.paint == scene::Paint::Box as u32 && (2.0..4.0).contains(&flat.figures[0])
        };
        player.frame().canvas.flats().iter().filter(is_bar).count()
    };
    assert_eq!([bars_after(30), bars_after(200)], [30, 120]);

    use_panel(&mut player, "Export trace");
    player.choose("Export save");
    let exports = player.effects.iter().filter_map(|effect| {
        if let Effect::Export { text, .. } = effect { Some(text) } else { None }
    });
    let [trace, save] = exports.collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(crate::profiling::frames_of(&serde_json::from_str(trace).unwrap()).len(), 230);
    assert!(
        puzzle::is_save(save)
            && ["input", "rules", "animation", "batching"]
                .iter()
                .all(|span| trace.contains(&format!(r#""name":"{span}""#)))
    );
}
