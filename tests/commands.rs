//! The `quintet` binary, as it is called from a shell.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::player::{level_text, repository};

/// A folder to run in, with no display.
pub struct Desk(pub TempDir);

pub struct Ran {
    pub status: i32,
    pub lines: Vec<Value>,
    pub errors: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("пять игр ").tempdir().unwrap())
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }

    /// In `--moves=`, an underscore stands for a space.
    pub fn command(&self, words: &str) -> Command {
        let word = |word: &str| {
            if word.starts_with("--moves=") { word.replace('_', " ") } else { word.into() }
        };
        let mut command = Command::new(env!("CARGO_BIN_EXE_quintet"));
        command.args(["--json", "--data-dir", "data"]).args(words.split_whitespace().map(word));
        command.current_dir(&self.0).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, words: &str) -> Ran {
        Ran::of(&mut self.command(words))
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let lines = String::from_utf8(output.stdout).unwrap();
        let lines = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        Self {
            status: output.status.code().unwrap(),
            lines,
            errors: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn fails_with(&self, status: i32, message: &str) {
        assert!(
            self.status == status && self.errors.contains(message),
            "{}: {}",
            self.status,
            self.errors
        );
    }
}

#[test]
fn check_passes_the_shipped_levels_in_order() {
    let ran = Ran::of(Desk::new().command("check").arg(repository().join("levels")));
    assert_eq!((ran.status, ran.lines.len()), (0, 1053));
    assert!(ran.lines[14]["file"].as_str().unwrap().ends_with("Level_10.json"));
}

#[test]
fn check_names_file_place_and_cause_and_goes_on() {
    let (desk, level) = (Desk::new(), level_text("tanks", "classic/1"));
    desk.write("pack/Level_1.json", &level.replacen("red", "rouge", 1));
    desk.write("pack/level_2.JSON", &format!("\u{feff}{}", level.replace('\n', "\r\n")));
    desk.write("pack/Level_3.json", &level);
    desk.write("pack/._Level_3.json", "\0\0");
    let ran = desk.run("check pack --solve");
    ran.fails_with(1, "Level_1.json: cells[0].layers[0]: unknown colour `rouge`");
    ran.fails_with(1, "Level_3.json: id: `tanks-classic-1` is also the id of");
    assert_eq!(
        ran.lines.iter().map(|line| line["ok"] == true).collect::<Vec<_>>(),
        [false, true, false]
    );
    assert_eq!(
        (&ran.lines[1]["facts"]["random_wins"], &ran.lines[1]["facts"]["losing"]),
        (&1.0.into(), &Value::Null)
    );

    desk.write("nameless.json", &level.replace(r#""game": "tanks","#, ""));
    desk.run("check nameless.json").fails_with(1, "give --game");
    assert_eq!(desk.run("check nameless.json --game tanks").status, 0);
    fs::File::create(desk.0.path().join("huge.json")).unwrap().set_len(65 << 20).unwrap();
    desk.run("check huge.json").fails_with(1, "huge.json: file: it is over the limit of 64 MB");
    desk.run("check missing.json").fails_with(1, "missing.json");
}

#[test]
fn solve_and_replay_agree() {
    let desk = Desk::new();
    desk.write("five.json", &level_text("tanks", "classic/5"));
    let solved = &desk.run("solve five.json --level 1 --optimal").lines[0];
    let moves = solved["solution"].as_str().unwrap().replace(' ', "_");
    let replayed = &desk.run(&format!("replay five.json --moves={moves}")).lines[0];
    assert_eq!(
        (&solved["status"], &replayed["outcome"], &replayed["moves"]),
        (&"solved".into(), &"won".into(), &15.into())
    );
    assert_eq!(desk.run("replay five.json --moves=1_2@400").lines[0]["outcome"], "playing");

    let illegal = desk.run("replay five.json --moves=1@0_2@0_3@0_4@0_5@0_1@0");
    illegal.fails_with(1, "five.json: --moves, move 6: `1@0` is illegal: no slot is free");
    assert!(illegal.lines.is_empty());
    desk.run("solve five.json --level 2").fails_with(1, "only one level");

    let blue = r#"{"color": "blue", "charges": 1}"#;
    desk.write("stuck.json", &format!(
        r#"{{"game": "tanks", "width": 1, "height": 1,
            "cells": [{{"x": 0, "y": 0, "layers": ["blue", "blue", "blue", "blue", "blue", "red"]}}],
            "lanes": [[{blue}, {blue}, {blue}, {blue}, {blue}, {{"color": "red", "charges": 1}}], [], [], [], []]}}"#));
    let stuck = desk.run("solve stuck.json");
    assert_eq!((stuck.status, &stuck.lines[0]["status"]), (1, &"unsolvable".into()));
    assert_eq!(
        (desk.run("check stuck.json").status, desk.run("check stuck.json --solve").status),
        (0, 1)
    );
}

#[test]
fn generate_appends_the_same_levels_on_any_number_of_threads() {
    let desk = Desk::new();
    desk.write("easy.json", r#"{"width": 6, "height": [5, 6], "tanks": 8, "luck": [0, 60]}"#);
    for (threads, folder) in [(1, "one"), (2, "two")] {
        desk.write(&format!("{folder}/level_9.json"), &level_text("tanks", "classic/1"));
        for _ in 0..2 {
            let words = format!(
                "generate tanks --count 3 --seed 4 --settings easy.json --threads {threads} --out {folder}"
            );
            assert_eq!(desk.run(&words).status, 0);
        }
    }
    assert!((10..16).all(|n| desk.read(&format!("one/Level_{n}.json")).unwrap()
        == desk.read(&format!("two/Level_{n}.json")).unwrap()));
    assert_eq!(desk.read("one/level_9.json").unwrap(), level_text("tanks", "classic/1"));
    assert_eq!(desk.run("check one --solve").status, 0);

    desk.write("bad.json", r#"{"colors": [2, 9]}"#);
    desk.run("generate tanks --count 1 --seed 1 --settings bad.json --out none")
        .fails_with(1, "bad.json: colors: 9 is outside 2 to 5");
}

#[test]
fn capture_draws_with_no_display_and_stores_nothing() {
    let desk = Desk::new();
    let picture = |words: &str| {
        let ran = desk.run(&format!("capture {words} --size 135x240 --out shots/a.png"));
        assert_eq!(ran.status, 0, "{}", ran.errors);
        image::open(desk.0.path().join("shots/a.png")).unwrap().into_rgba8()
    };
    let firing = picture("tanks classic/2 --moves=4 --at 430");
    assert_eq!(firing.dimensions(), (135, 240));
    assert!(firing == picture("tanks classic/2 --moves=4@0 --at 430"));
    assert!(
        firing != picture("tanks classic/2 --moves=4")
            && picture("hub") != picture("hub --insets 20,0,9,0")
    );
    assert!(!desk.0.path().join("data").exists());
    desk.run("capture tanks classic/6 --size 9x9 --out b.png")
        .fails_with(1, "classic/1 to classic/5");
    desk.run("capture tanks --moves=1_1_1 --size 9x9 --out b.png").fails_with(1, "move 2");
}

#[test]
fn every_command_takes_a_designers_picture_level() {
    let (desk, mut level) = (Desk::new(), crate::picture::drawn_level("l..# .... ...o", 0));
    desk.write("mine.json", &level.to_string());
    desk.write("content/levels/picture/mine/Level_1.json", &level.to_string());
    desk.run("check mine.json").fails_with(1, "give --game");
    assert_eq!(desk.run("check content --solve").lines[0]["facts"]["needs_detour"], false);
    assert_eq!(desk.run("solve mine.json --game picture").lines[0]["solution"], "3,2>1,0");
    assert_eq!(
        desk.run("replay mine.json --game picture --moves=expand_3,2>1,0").lines[0]["outcome"],
        "won"
    );
    for subject in ["mine.json", "mine/1 --content content --moves=3,2>1,0 --at 300"] {
        assert_eq!(
            desk.run(&format!("capture picture {subject} --size 90x160 --out a.png")).status,
            0
        );
    }
    assert_eq!(desk.run("generate picture --count 6 --seed 1 --out made").lines.len(), 6);
    assert_eq!(desk.run("check made --solve").status, 0);

    level["blocks"][0]["spriteName"] = "My Dragon".into();
    desk.write("mine.json", &level.to_string());
    desk.run("check mine.json --game picture")
        .fails_with(1, "mine.json: blocks[0].spriteName: unknown sprite");
    desk.write("content/assets/pictures/blocks/My Dragon.PNG", "");
    assert_eq!(desk.run("check mine.json --game picture --content content").status, 0);
}

#[test]
fn reset_asks_first_and_keeps_the_settings() {
    let desk = Desk::new();
    let names = ["data/tanks.save.json", "data/tanks.progress.json", "data/settings.json"];
    names.iter().for_each(|name| desk.write(name, "{}"));
    desk.run("reset tanks").fails_with(1, "Nothing was cleared");
    assert_eq!(names.map(|name| desk.read(name).is_some()), [true; 3]);
    assert_eq!(desk.run("reset --yes").status, 0);
    assert_eq!(names.map(|name| desk.read(name).is_some()), [false, false, true]);
}

#[test]
fn a_wrong_call_is_status_2() {
    for words in [
        "chess",
        "play chess",
        "check",
        "solve a --time-limit -1",
        "capture hub --size 0x5 --out a",
        "--renderer paint",
    ] {
        assert_eq!(Desk::new().run(words).status, 2, "{words}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_points_to_capture() {
    Desk::new().run("play tanks").fails_with(1, "`quintet capture`");
}
