//! Saves: nothing is lost to a kill, a bad file, a full disk or a second copy.

use std::fs;
use std::time::Duration;

use host::{Change, Files, Surroundings};
use puzzle::Outcome;
use shell::{Input, Stored};

use crate::player::{Player, SCREENS, line, repository};
use crate::tanks::saved_state;

const SAVE: &str = "tanks.save.json";
const PROGRESS: &str = "tanks.progress.json";

fn part_way() -> Player {
    let mut player = Player::at("tanks", "classic/1");
    player.play(&line("tanks", "classic/1", "solution"));
    player.choose("Continue");
    player.play(&line("tanks", "classic/2", "solution")[..3]);
    player
}

#[test]
fn a_kill_keeps_the_board_and_the_undo_history() {
    let mut player = part_way();
    let mut again = player.relaunched("Color Tanks");
    for moves in (0..3).rev() {
        let cubes = |player: &Player| player.frame().world.batches().next().cloned();
        assert_eq!(cubes(&again), cubes(&player));
        again.press("Undo").unwrap();
        player.press("Undo").unwrap();
        assert_eq!((saved_state(&again), again.session().moves()), (saved_state(&player), moves));
        [&mut again, &mut player].into_iter().for_each(|each| each.settle());
    }
}

#[test]
fn a_kill_during_an_animation_resumes_to_the_same_end() {
    let mut player = Player::at("tanks", "classic/3");
    let mut kills = Vec::new();
    for lane in ["5", "1", "3"] {
        player.make(lane);
        player.frames(9);
    }
    while player.session().is_busy() {
        kills.push(player.relaunched("Color Tanks"));
        player.frames(13);
    }
    let board = |player: &Player| {
        let state = saved_state(player);
        (state.cubes_left(), *state.slots(), player.session().moves())
    };
    assert!(kills.len() > 2 && kills.iter().all(|again| board(again) == board(&player)));
}

#[test]
fn a_save_carries_its_level_and_its_figures() {
    let mut player = part_way();
    let mut save = player.stored_json(SAVE);
    save["level"]["id"] = "from-an-old-pack".into();
    save["figures"]["drive"] = 30.into();
    save["log"] = "".into();
    player.stored.insert(SAVE.into(), Ok(save.to_string().into()));
    let mut again = player.relaunched("Color Tanks");
    again.make("4");
    again.frames(29);
    assert_eq!((again.session().level_id(), again.heard("shot")), ("from-an-old-pack", 0));
}

#[test]
fn a_corrupt_save_is_set_aside_with_a_message_and_the_rest_loads() {
    let whole = part_way().stored_text(SAVE).to_owned();
    for damaged in
        [&whole[..whole.len() / 2], "", "[]", &whole.replace(r#""log":""#, r#""log":"9 "#)]
    {
        let mut player = part_way();
        player.stored.insert(SAVE.into(), Ok(damaged.into()));
        let mut again = Player::with(player.stored.clone(), SCREENS[0]);
        again.press("Color Tanks").unwrap();
        again.frames(30);
        assert!(again.shell.notice().unwrap().contains("set aside"));
        assert_eq!(again.stored_text("tanks.save.json.damaged"), damaged);
        assert_eq!((again.session().level_id(), again.session().moves()), ("tanks-classic-2", 0));
        assert_eq!(again.stored_json(PROGRESS)["won"], serde_json::json!(["tanks-classic-1"]));
    }
}

#[test]
fn files_that_are_newer_or_unreadable_are_never_overwritten() {
    for file in
        [Ok(br#"{"format": 2, "anything": true}"#.to_vec()), Err("input/output error".into())]
    {
        let stored: Stored =
            shell::stored_files([]).into_iter().map(|name| (name, file.clone())).collect();
        let mut player = Player::with(stored.clone(), SCREENS[0]);
        assert!(player.shell.notice().is_some());
        for label in ["Settings", "Vibration", "Done"] {
            player.choose(label);
        }
        player.open("tanks", "classic/2");
        player.play(&line("tanks", "classic/2", "solution"));
        assert_eq!((player.outcome(), &player.stored), (Outcome::Won, &stored));
    }
}

#[test]
fn the_samples_of_format_1_open_whole() {
    let mut player =
        Player::with(Files::read(&repository().join("tests/samples/format-1")), SCREENS[0]);
    player.choose("Color Tanks");
    assert_eq!((player.shell.notice(), player.session().moves()), (None, 3));
    assert_eq!(
        (saved_state(&player).cubes_left(), player.session().level_id()),
        (27, "tanks-classic-2")
    );
    assert_eq!(player.stored_json(PROGRESS)["won"], serde_json::json!(["tanks-classic-1"]));
    assert!(
        player
            .effects
            .contains(&stage::Effect::Audio(audio::Command::Volumes { music: 0.25, effects: 0.9 }))
    );
}

#[test]
fn the_format_1_samples_of_trio_jam_jigsaw_and_subcurrent_open_whole() {
    let opened = |title| {
        let mut player =
            Player::with(Files::read(&repository().join("tests/samples/format-1")), SCREENS[0]);
        player.choose(title);
        assert_eq!(player.shell.notice(), None);
        player
    };
    for (title, id, moves) in [("Trio Jam", "jam-classic-2", 4), ("Jigsaw", "jigsaw-brushes", 1)] {
        let player = opened(title);
        assert_eq!((player.session().level_id(), player.session().moves()), (id, moves));
    }
    let mut player = opened("Subcurrent");
    assert_eq!(crate::sokoban::moves(&mut player), "lUl");
    player.key(ui::Key::Character('y'));
    assert_eq!(crate::sokoban::moves(&mut player), "lUll");
    player.open("sokoban", "story/1");
    assert!(player.session().copy().unwrap().ends_with("Solution: RRRluullrrrrllu\n"));
}

#[test]
fn a_disk_that_refuses_is_reported_and_written_once_it_works() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(SAVE), "good").unwrap();
    let obstacle = folder.path().join(PROGRESS);
    fs::create_dir(&obstacle).unwrap();

    let mut files = Files::new(folder.path().into());
    files.change(Change::Store(PROGRESS.into(), "progress".into()));
    let cause = crate::window::eventually("the failure", || files.take_failure());
    assert_eq!(fs::read_to_string(folder.path().join(SAVE)).unwrap(), "good");
    let mut player = Player::at("tanks", "classic/2");
    player.input(Input::StoreFailed(cause));
    player.play(&["4"]);
    assert!(player.shell.notice().unwrap().starts_with("Progress cannot be saved"));
    assert_eq!(player.session().moves(), 1);
    player.step(Duration::from_secs(9));
    assert_eq!(player.shell.notice(), None);

    fs::remove_dir(&obstacle).unwrap();
    drop(files);
    assert_eq!(fs::read_to_string(obstacle).unwrap(), "progress");
}

#[test]
fn two_copies_never_mix_their_writes_and_a_damaged_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(SAVE);
    fs::write(&path, "damaged").unwrap();
    let texts = ["a".repeat(50_000), "b".repeat(900)];
    let mut first = Files::new(folder.path().into());
    first.change(Change::SetAside(SAVE.into()));
    first.change(Change::Store(SAVE.into(), texts[0].clone()));
    drop(first);
    assert_eq!(
        fs::read_to_string(folder.path().join("tanks.save.json.damaged-1")).unwrap(),
        "damaged"
    );

    let mut copies = [0, 1].map(|_| Files::new(folder.path().into()));
    for _ in 0..2000 {
        copies
            .iter_mut()
            .zip(&texts)
            .for_each(|(files, text)| files.change(Change::Store(SAVE.into(), text.clone())));
        assert!(texts.contains(&fs::read_to_string(&path).unwrap()));
    }
}

#[test]
fn a_second_copy_keeps_the_wins_of_the_first_and_the_files_of_a_newer_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(PROGRESS), r#"{"format": 1, "won": ["a"], "current": "a"}"#)
        .unwrap();
    fs::write(folder.path().join(SAVE), r#"{"format": 2}"#).unwrap();
    let mut files = Files::new(folder.path().into());
    files.change(Change::Store(
        PROGRESS.into(),
        r#"{"format": 1, "won": ["b"], "current": "c"}"#.into(),
    ));
    files.change(Change::Store(SAVE.into(), "{}".into()));
    drop(files);
    let player = Player::with(Files::read(folder.path()), SCREENS[0]);
    let progress = player.stored_json(PROGRESS);
    assert_eq!(
        (&progress["won"], &progress["current"]),
        (&serde_json::json!(["a", "b"]), &"c".into())
    );
    assert_eq!(player.stored_json(SAVE)["format"], 2);
}

#[test]
fn an_outside_file_spares_the_game_in_progress_and_cannot_pass_for_a_shipped_level() {
    let mut player = Player::with(part_way().stored.clone(), SCREENS[0]);
    player.open_text(
        "tanks",
        r#"{"id": "tanks-classic-5", "width": 1, "height": 1,
        "cells": [{"x": 0, "y": 0, "layers": ["red"]}],
        "lanes": [[{"color": "red", "charges": 1}], [], [], [], []]}"#,
    );
    player.input(Input::Background(true));
    assert_eq!(player.relaunched("Color Tanks").session().moves(), 3);
    player.play(&["1"]);
    assert_eq!(player.relaunched("Color Tanks").outcome(), Outcome::Won);
    assert!(!player.stored_text(PROGRESS).contains("tanks-classic-5"));
}

#[test]
fn a_photo_that_cannot_be_kept_holds_up_only_the_level_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("photo.1.copy")).unwrap();
    let mut files = Files::new(folder.path().into());
    files.change(Change::Keep("photo.1.copy".into(), vec![1]));
    ["jigsaw.1.own.json", SAVE]
        .into_iter()
        .for_each(|name| files.change(Change::Store(name.into(), "{}".into())));
    drop(files);
    assert_eq!(
        ["jigsaw.1.own.json", SAVE].map(|name| folder.path().join(name).exists()),
        [false, true]
    );
}

#[test]
fn a_copy_that_is_only_glanced_at_saves_nothing() {
    let mut player = Player::at("tanks", "classic/2");
    player.play(&["4"]);
    player.input(Input::Background(true));
    player.stored.clear();
    for background in [false, true] {
        player.wait_ms(5000);
        player.input(Input::Background(background));
    }
    assert!(player.stored.is_empty());
}
