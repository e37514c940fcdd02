//! Collections, in the app and on the command line.

use content::File;
use puzzle::Outcome;
use shell::Input;
use stage::Effect;
use ui::Key;

use super::{moves, on_map, type_in};
use crate::commands::Desk;
use crate::player::Player;

/// Its second level has no player.
const COLLECTION: &str = "; One\r\n#####\r\n#@$.#\r\n#####\r\n\r\n; Two\r\n#####\r\n# $.#\r\n#####\r\n\r\n\
                          ; Three\r\n######\r\n#.$ @#\r\n######\r\n";

#[test]
fn an_opened_collection_stays_in_the_list_without_its_faulty_level_until_it_is_deleted() {
    let mut player = Player::at("sokoban", "story/1");
    player.picked = Some(File { origin: "My_Set.xsb".into(), bytes: COLLECTION.as_bytes().into() });
    ["Pause", "Levels"].into_iter().for_each(|label| player.choose(label));
    player.press("Open a collection").unwrap();
    player.frames(5);
    assert!(player.shell.notice().unwrap().contains("My_Set.xsb: line 7"));
    player.settle();
    type_in(&mut player, "r");
    player.choose("Continue");

    let mut player = player.relaunched("Subcurrent");
    type_in(&mut player, "l");
    assert_eq!(moves(&mut player), "l");
    ["Pause", "Levels"].into_iter().for_each(|label| player.choose(label));
    assert!(player.sees("My Set"));
    ["Delete", "Erase"].into_iter().for_each(|label| player.choose(label));
    assert!(!player.sees("My Set") && player.stored.keys().all(|name| !name.contains(".own.")));
}

#[test]
fn a_copied_level_pastes_back_and_so_does_a_solution() {
    let mut player = on_map(&["#######", "#@ $ .#", "#######"]);
    type_in(&mut player, "r");
    player.key(Key::Copy);
    let Some(Effect::Copy(text)) = player.effects.pop() else { panic!("nothing was copied") };
    assert!(text.starts_with("#######\n#@ $ .#\n#######\n") && text.ends_with("Moves: r\n"));

    let mut player = Player::new();
    for expected in ["", "r"] {
        player.input(Input::Pasted(text.clone()));
        player.settle();
        assert_eq!(moves(&mut player), expected);
    }
    player.key(Key::Character('z'));
    player.input(Input::Pasted("uu".into()));
    assert!(player.shell.notice().unwrap().contains("move 1") && moves(&mut player).is_empty());
    player.input(Input::Pasted("r2R\n".into()));
    assert_eq!(player.outcome(), Outcome::Won);
}

#[test]
fn check_solve_and_replay_take_a_collection() {
    let desk = Desk::new();
    desk.write("set.txt", COLLECTION);
    let checked = desk.run("check set.txt --solve");
    checked.fails_with(1, "set.txt: level 2: line 7");
    let oks: Vec<_> = checked.lines.iter().map(|line| line["ok"] == true).collect();
    assert_eq!(oks, [true, false, true]);

    let solved = &desk.run("solve set.txt --level 3 --optimal").lines[0];
    assert_eq!(solved["solution"], "lL");
    assert_eq!(desk.run("replay set.txt --level 3 --moves=2l").lines[0]["outcome"], "won");
    desk.run("replay set.txt --level 3 --moves=r").fails_with(1, "move 1");
    desk.run("solve set.txt --level 4").fails_with(1, "set.txt");
}

#[test]
fn generated_levels_are_collections_that_pass_the_check() {
    let desk = Desk::new();
    desk.write("easy.json", r#"{"boxes": 2, "pushes": [4, 8]}"#);
    let generated = desk.run("generate sokoban --count 3 --seed 1 --settings easy.json --out pack");
    let checked = desk.run("check pack --solve");
    assert_eq!((generated.status, checked.status, checked.lines.len()), (0, 0, 3));
    assert!(desk.read("pack/Level_3.sok").unwrap().contains("\nSolution: "));
}
