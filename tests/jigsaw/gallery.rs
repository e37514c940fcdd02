//! Several puzzles at once, and the player's own pictures.

use image::ImageFormat;
use shell::{Input, Page};

use super::{drawn, encoded, file, import, looks, painting, saved_state, take_home};
use crate::player::{Player, SCREENS};

fn stored(player: &Player, part: &str) -> usize {
    player.stored.keys().filter(|name| name.contains(part)).count()
}

#[test]
fn several_puzzles_are_in_progress_and_each_resumes() {
    let (mut player, mut tables) = (Player::new(), Vec::new());
    for (level, pieces) in [("gallery/4", 3), ("gallery/5", 5)] {
        player.open("jigsaw", level);
        (0..pieces).for_each(|piece| take_home(&mut player, piece));
        tables.push(looks(&player));
    }
    let resumed = Player::with(player.stored.clone(), SCREENS[0]);
    player.choose("Pause");
    player.choose("Home");
    for mut player in [player, resumed] {
        for (caption, table) in ["108 pieces", "192 pieces"].into_iter().zip(&tables) {
            ["Jigsaw levels", caption].into_iter().for_each(|label| player.choose(label));
            assert_eq!(&looks(&player), table);
            ["Pause", "Home"].into_iter().for_each(|label| player.choose(label));
        }
    }
}

#[test]
fn a_picked_picture_is_copied_cut_as_asked_and_deleted_with_all_its_files() {
    let mut player = Player::new();
    player.picked = Some(file("holiday.jpg", encoded(painting(600, 400), ImageFormat::Jpeg)));
    ["Jigsaw levels", "Add a picture"].into_iter().for_each(|label| player.choose(label));
    ["Fewer", "Fewer", "Style: classic", "Pieces can turn", "Start"]
        .into_iter()
        .for_each(|label| player.choose(label));
    assert!(drawn(&player).len() == 24 && saved_state(&player).can_turn());
    player.make("3^");
    assert_eq!([".own.", "photo.", "jigsaw."].map(|part| stored(&player, part)), [1, 2, 3]);

    let mut player = player.relaunched("Jigsaw");
    assert_eq!((player.session().moves(), drawn(&player).len()), (1, 24));
    assert!(!player.effects.iter().any(|effect| matches!(effect, stage::Effect::Report(_))));

    // A new cut of a puzzle that has been begun is another puzzle.
    ["Tools", "New cut", "More", "Start", "Pause", "Levels"]
        .into_iter()
        .for_each(|label| player.choose(label));
    for left in [[1, 2], [0, 0]] {
        ["Delete", "Erase"].into_iter().for_each(|label| player.choose(label));
        assert_eq!([".own.", "photo."].map(|part| stored(&player, part)), left);
    }
    assert!(!player.sees("Delete") && stored(&player, ".save.") == 1);
}

#[test]
fn a_dropped_picture_opens_and_a_bad_one_is_named_and_stores_nothing() {
    let (folder, mut player) = (tempfile::tempdir().unwrap(), Player::new());
    let (path, png) =
        (folder.path().join("Фото 1.PNG"), encoded(painting(300, 300), ImageFormat::Png));
    for length in [png.len() / 2, png.len()] {
        assert!(player.stored.is_empty() && player.shell.page() == Page::Hub);
        std::fs::write(&path, &png[..length]).unwrap();
        player.input(Input::Dropped(path.clone()));
        player.wait_ms(100);
        assert!(player.shell.notice().unwrap().contains("Фото 1.PNG: the picture is truncated"));
    }
    player.settle();
    assert!(player.sees("Start") && drawn(&player).len() == 100);
}

#[test]
fn the_same_picture_again_resumes_its_puzzle_and_a_reset_keeps_the_picture() {
    let (mut player, png) = (Player::new(), encoded(painting(300, 200), ImageFormat::Png));
    import(&mut player, png.clone());
    ["More", "Start"].into_iter().for_each(|label| player.choose(label));
    take_home(&mut player, 0);
    player.open("jigsaw", "gallery/2");
    import(&mut player, png.clone());
    assert_eq!((player.session().moves(), stored(&player, ".own.")), (1, 1));

    ["Pause", "Settings", "Reset", "Erase"].into_iter().for_each(|label| player.choose(label));
    import(&mut player, png);
    assert_eq!((player.session().moves(), stored(&player, "photo.")), (0, 2));
}

#[test]
fn only_this_game_lets_a_phone_turn() {
    let turns = ["tanks classic/1", "jigsaw gallery/1"].map(|level| level.split_once(' ').unwrap());
    assert_eq!(turns.map(|(game, level)| Player::at(game, level).shell.may_turn()), [false, true]);
}
