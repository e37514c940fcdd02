//! A level of each game, from nothing to a win.

use egui::{Event, PointerButton};
use puzzle::Outcome;
use serde_json::{Value, json};

use super::Designer;
use crate::jigsaw::{encoded, painting};
use crate::player::Player;

impl Designer {
    /// Sees it proven, saves it, has `check` pass it, and opens it in the game.
    fn finish(&mut self) -> Player {
        self.wait_for("It can be won");
        assert!(
            self.sees("No faults") && self.sees("Difficulty: ") && self.sees("States explored")
        );
        self.save();
        let ran = self.desk.run("check levels --content .");
        assert_eq!((ran.status, ran.lines.len()), (0, 1), "{}", ran.errors);
        self.player("mine/1")
    }

    fn solution(&self) -> Vec<String> {
        self.saved(1)["solution"].as_str().unwrap().split(' ').map(String::from).collect()
    }
}

#[test]
fn color_tanks() {
    let mut designer = Designer::beginning("tanks");
    assert!(designer.sees("the wall has no cubes") && !designer.can("Play"));
    designer.drag("Plan 0,0", "Plan 5,0");
    designer.click(&["blue"]);
    designer.drag("Plan 0,1", "Plan 5,1");
    designer.click(&[
        "Layer 2", "green", "Plan 1,0", "Plan 2,0", "Plan 3,0", "Erase", "Plan 3,0", "Plan 4,0",
    ]);
    assert!(
        designer.sees("6 red")
            && designer.sees("2 green")
            && designer.sees("too few blue charges: 0 for 6 cubes")
    );
    designer.click(&["Deal lanes"]);
    designer.wait_for("No faults");
    designer.click(&["Add a tank to lane 5"]);
    assert!(designer.sees("too many green charges"));
    designer.click(&["Left", "Remove"]);

    let mut player = designer.finish();
    assert_eq!(designer.saved(1)["cells"][1], json!({"x": 1, "y": 0, "layers": ["red", "green"]}));
    player.play(&designer.solution());
    assert_eq!(player.outcome(), Outcome::Won);
}

#[test]
fn trio_jam() {
    let mut designer = Designer::beginning("jam");
    designer.drag("Cell 0,4", "Cell 3,4");
    assert!(designer.sees("red: 4") && designer.sees("the count of red (R) is 4"));
    designer.stroke(PointerButton::Secondary, &[designer.center("Cell 3,4")]);
    designer.click(&[
        "cyan",
        "Cell 0,3",
        "Cell 1,3",
        "Cell 2,3",
        "Toggle a box",
        "Cell 1,3",
        "Hole",
        "Cell 5,0",
    ]);
    designer.click(&["More rows", "Fewer columns", "Undo"]);
    assert!(designer.sees("Characters: 6"));

    let mut player = designer.finish();
    assert_eq!(
        designer.saved(1)["rows"],
        json!(["......", ".....#", "......", "......", "CcC...", "RRR..."])
    );
    player.play(&designer.solution());
    assert_eq!(player.outcome(), Outcome::Won);
}

#[test]
fn picture_blocks() {
    let mut designer = Designer::beginning("picture");
    designer.click(&[
        "Pattern: single",
        "Cell 2,1",
        "Pattern: lower L",
        "Cell 1,1",
        "Cell 1,0",
        "Wall",
        "Cell 4,5",
        "Cell 1,1",
    ]);
    let merge = |block| format!("Merge block {block} into the selected block");
    assert!(
        !designer.can(&merge(1)) && !designer.can(&merge(2)) && !designer.sees("Select block 3")
    );
    designer.click(&["Select block 2"]);
    assert!(designer.can(&merge(1)) && !designer.can(&merge(2)));
    designer.click(&[&merge(1)]);
    assert!(designer.sees("the picture starts complete"));
    designer.drop_file("My Logo.JPG", &encoded(painting(900, 900), image::ImageFormat::Jpeg));

    designer.save();
    let piece = |[x, y]: [i64; 2], shape, is_zero| json!({"startPos": {"x": x + 1, "y": y + 1}, "headPosition": {"x": x, "y": y}, "shapeType": shape, "isZeroPos": is_zero, "moveAxis": 0});
    let block = json!({"colorKey": "red", "blockSize": {"x": 2, "y": 2}, "spriteName": "my-logo", "pieceDatas": [piece([0, 0], 3, true), piece([1, 0], 4, false)]});
    assert_eq!(
        [&designer.saved(1)["blocks"], &designer.saved(1)["obstacles"]],
        [&json!([block]), &json!([{"x": 4, "y": 5}])]
    );

    designer.click(&["Zero: piece 2 of block 1", "Select / Move"]);
    designer.drag("Cell 2,2", "Cell 3,4");
    designer.save();
    let pieces = designer.saved(1)["blocks"][0]["pieceDatas"].take();
    let moved = |mut piece: Value| {
        piece["startPos"] = json!({"x": 2, "y": 3});
        piece
    };
    assert_eq!(pieces, json!([moved(piece([0, 0], 3, false)), piece([1, 0], 4, true)]));
    designer.click(&["Undo", "Scramble"]);

    let mut player = designer.finish();
    player.choose("Play");
    designer.solution().iter().for_each(|drag| crate::picture::drag(&mut player, drag));
    assert_eq!(player.outcome(), Outcome::Won);
    assert!(!player.effects.iter().any(|effect| matches!(effect, stage::Effect::Report(_))));
}

#[test]
fn subcurrent() {
    let mut designer = Designer::beginning("sokoban");
    assert!(designer.sees("there is no goal and no door"));
    designer.click(&[
        "Cell 1,1", "Player", "Cell 1,3", "Box", "Cell 2,3", "Goal", "Cell 4,3", "Cell 5,5",
    ]);
    assert!(designer.sees("there are fewer boxes (1) than goals (2)"));
    designer.click(&["Fewer rows", "More columns"]);
    designer.click(&["Add a trigger", "Choose the cell of trigger 1", "Cell 1,1"]);
    designer.type_in("Text of line 1 of trigger 1", "Hello");
    designer.save();
    assert!(designer.saved(1)["story"].is_array(), "a level with no title has lost its story");
    designer.type_in("Title", "Erste Übung");

    let mut player = designer.finish();
    let rows = json!(["########", "#      #", "#      #", "#@$ .  #", "#      #", "########"]);
    assert_eq!(designer.saved(1)["rows"], rows);
    assert_eq!(
        designer.saved(1)["story"],
        json!([{"at": [1, 1], "lines": [{"speaker": "Pip", "text": "Hello"}]}])
    );
    crate::sokoban::type_in(&mut player, &designer.solution()[0]);
    assert_eq!(player.outcome(), Outcome::Won);
}

#[test]
fn a_map_is_pasted_and_copied_as_text() {
    let mut designer = Designer::beginning("sokoban");
    for (text, answer) in [
        ("nonsense", "Clipboard: line 1: there is no Sokoban map"),
        ("; Tiny\r\n  5#\r\n  #@$.#\r\n  5#\r\n", "Pasted."),
    ] {
        designer.ui.event(Event::Paste(text.into()));
        designer.wait_for(answer);
    }
    designer.finish();
    let text = "#####\n#@$.#\n#####\nTitle: Tiny\nSolution: R\n";
    assert_eq!(designer.files()["Level_1.sok"], text.as_bytes());
    for pressed in [true, false] {
        let (pos, button) = (designer.center("Copy as text"), PointerButton::Primary);
        designer.ui.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Default::default(),
        });
    }
    designer.ui.step();
    assert_eq!(
        designer.ui.output().platform_output.commands,
        [egui::OutputCommand::CopyText(text.into())]
    );
}

#[test]
fn jigsaw() {
    let mut designer = Designer::beginning("jigsaw");
    designer.drop_file("harbour.png", &encoded(painting(600, 300), image::ImageFormat::Png));
    designer.click(&["Fewer rows", "Fewer columns", "square", "classic"]);
    designer.type_in("Seed", "7");
    designer.wait_for("The cut");
    designer.click(&["Export SVG", "Export PNG"]);
    let cut = designer.desk.run("cut harbour.png --rows 2 --cols 3 --seed 7 --out cut.svg");
    assert_eq!(
        (cut.status, designer.desk.read("harbour-3x2.svg")),
        (0, designer.desk.read("cut.svg"))
    );
    assert!(image::open(designer.desk.0.path().join("harbour-3x2.png")).unwrap().width() > 600);

    let mut player = designer.finish();
    assert_eq!(
        [&designer.saved(1)["size"], &designer.saved(1)["solution"]],
        [&json!([600, 300]), &Value::Null]
    );
    (0..6).for_each(|piece| crate::jigsaw::take_home(&mut player, piece));
    assert_eq!(player.outcome(), Outcome::Won);
}
