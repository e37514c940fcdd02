//! What every game's editor has.

use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use egui::{PointerButton, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use puzzle::{Rng, Rules, Verdict};

use super::Designer;
use crate::commands::Desk;
use crate::player::{Player, line, repository, screen};

impl Designer {
    #[track_caller]
    fn assert_canvas_is_the_capture(&self, file: &str, more: &str) {
        let (size, pixels) = self.ui.state().canvas();
        let ran = self.desk.run(&format!(
            "capture {} {file} --size {}x{} --renderer soft --out a.png {more}",
            self.game, size.x, size.y
        ));
        assert_eq!(ran.status, 0, "{}", ran.errors);
        let captured = image::open(self.desk.0.path().join("a.png")).unwrap();
        let differing =
            captured.as_bytes().iter().zip(pixels).filter(|(a, b)| a.abs_diff(**b) > 1).count();
        assert_eq!(
            (differing, captured.as_bytes().len()),
            (0, pixels.len()),
            "{} {file}",
            self.game
        );
    }
}

#[test]
fn the_canvas_is_the_games_own_capture() {
    for (game, pack) in
        [("tanks", "journey"), ("picture", "journey"), ("jam", "journey"), ("jigsaw", "gallery")]
    {
        let mut designer = Designer::shipped(game, pack);
        designer.click(&["Level 7"]);
        let file = format!("levels/{game}/{pack}/Level_7.json");
        designer.assert_canvas_is_the_capture(&file, "");
        designer.click(&[if game == "tanks" { "More width" } else { "More columns" }]);
        designer.save();
        designer.assert_canvas_is_the_capture(&file, "");
    }
    let mut designer = Designer::shipped("sokoban", "classic");
    designer.click(&["Level 7"]);
    designer.assert_canvas_is_the_capture("classic/7", "");
}

#[test]
fn either_line_is_stepped_through() {
    let mut designer = Designer::shipped("tanks", "classic");
    designer.click(&["Level 4"]);
    designer.wait_for("A losing line");
    let facts = designer
        .desk
        .run("check levels/tanks/classic/Level_4.json --solve")
        .lines
        .remove(0)["facts"]
        .take();
    for name in ["winning", "losing"] {
        let next = format!("Next {name} move");
        designer.click(&[&next, &next, &next, &format!("Back a {name} move")]);
        let moves: Vec<_> = facts[name].as_str().unwrap().split(' ').take(2).collect();
        designer.assert_canvas_is_the_capture("classic/4", &format!("--moves={}", moves.join("_")));
    }
    assert!(!designer.sees("Unsaved"));
}

#[test]
fn a_line_that_is_played_in_place_is_kept_as_the_solution() {
    let mut designer = Designer::shipped("jam", "classic");
    designer.click(&["Play"]);
    let (corner, size) =
        (designer.ui.get_by_label("Canvas").rect().min, designer.ui.state().canvas().0);
    let (mut twin, mut taps) = (
        Player::with(Default::default(), screen(size.x, size.y)),
        line("jam", "classic/1", "solution"),
    );
    twin.open("jam", "classic/1");
    taps.swap(0, 1);
    for tap in &taps {
        assert!(!designer.can("Keep as the solution"));
        let at = twin.session().locate(tap).unwrap().from;
        designer.stroke(PointerButton::Primary, &[corner + vec2(at.x, at.y)]);
    }
    designer.click(&["Keep as the solution"]);
    designer.wait_for("It can be won");
    designer.save();
    assert_eq!(designer.saved(1)["solution"], taps.join(" "));
}

#[test]
fn a_stroke_is_one_undo_and_unsaved_work_is_asked_about() {
    let mut designer = Designer::beginning("jam");
    designer.save();
    designer.drag("Cell 0,0", "Cell 5,0");
    designer.click(&["Cell 0,1", "Undo"]);
    assert!(designer.sees("red: 6"));
    designer.click(&["Undo"]);
    assert!(designer.sees("red: 0") && !designer.sees("Unsaved"));
    designer.click(&["Redo", "Reload from Disk", "Go back", "Other packs", "Go back"]);
    assert!(designer.sees("red: 6") && designer.sees("Unsaved"));

    designer
        .ui
        .input_mut()
        .viewports
        .values_mut()
        .for_each(|window| window.events.push(egui::ViewportEvent::Close));
    designer.ui.step();
    let commands = &designer.ui.output().viewport_output[&egui::ViewportId::ROOT].commands;
    assert!(commands.contains(&egui::ViewportCommand::CancelClose));
    designer.wait_for("Save the changes first?");
    designer.click(&["Go back", "Reload from Disk", "Drop them"]);
    assert!(designer.sees("red: 0"));
}

#[test]
fn generated_levels_are_appended_scored_and_sorted() {
    let mut designer = Designer::at(&Rc::new(Desk::new()), "sokoban", Some("mine"));
    designer.click(&["Generate"]);
    designer.type_in("Boxes to", "99");
    assert!(designer.sees("boxes: 99 is outside 1 to 8") && !designer.can("Append to the pack"));
    designer.type_in("Boxes to", "3");
    designer.type_in("Pushes to", "12");
    designer.type_in("Levels to make", "3");
    for count in ["Levels (3)", "Levels (6)"] {
        designer.click(&["Append to the pack"]);
        designer.wait_for(count);
        designer.wait_for("Append to the pack");
    }
    designer.type_in("Levels to make", "10000");
    designer.click(&["Append to the pack", "Cancel", "Generate"]);
    assert!(!designer.sees("of 10000") && !designer.sees("Levels (10006)"));
    if !designer.sees("Levels (6)") {
        designer.click(&["Undo"]);
    }
    designer.click(&["Difficulty plot"]);
    designer.wait_for("Scored 6 of 6");
    designer.click(&["Sort by difficulty"]);
    designer.save();
    let ran = designer.desk.run("check levels --solve");
    let scores: Vec<_> =
        ran.lines.iter().map(|line| line["facts"]["difficulty"].as_f64().unwrap()).collect();
    assert!(ran.status == 0 && scores.len() == 6 && scores.is_sorted(), "{scores:?}");
}

#[test]
fn a_search_stops_when_it_is_no_longer_wanted() {
    let (room, boxes) = ("#                    #", "# $ $ $ $ $ $ $ $ $  #");
    let rows = [
        "######################",
        room,
        boxes,
        room,
        boxes,
        room,
        "#@ ..................#",
        "######################",
    ];
    let level = puzzle::Level::<sokoban_rules::Sokoban>::read(
        &serde_json::json!({"rows": rows}).to_string(),
    )
    .unwrap();
    let asked = AtomicU32::new(0);
    let found = sokoban_rules::Sokoban::diagnose_while(&level.start(), &|| {
        asked.fetch_add(1, Ordering::Relaxed) < 1
    });
    assert!(found.verdict == Verdict::Unknown && found.states <= 2048 && asked.into_inner() == 3);
}

#[test]
fn a_shipped_pack_is_offered_and_its_copy_is_played_with_no_option() {
    let desk = Rc::new(Desk::new());
    let mut designer = Designer::at(&desk, "sokoban", None);
    designer.click(&["Edit a copy of story", "story/Chapter_2.sok"]);
    assert!(designer.sees("Levels (6)"));
    designer.click(&["Other packs"]);
    designer.type_in("New pack's name", "Mine");
    designer.click(&["New pack", "Add", "Box", "Cell 2,1", "Goal", "Cell 3,1"]);
    designer.save();
    std::fs::create_dir_all(desk.0.path().join("data/content")).unwrap();
    std::fs::rename(desk.0.path().join("levels"), desk.0.path().join("data/content/levels"))
        .unwrap();
    assert_eq!(desk.run("capture sokoban mine/1 --size 90x160 --dump frame").status, 0);
    desk.run("edit tanks").fails_with(1, "cannot open a window");
}

/// Whatever is clicked, the game must be able to draw the level, and it must be read back as it was saved.
#[test]
fn random_clicks_never_panic() {
    let shunned = ["Other packs", "Generate", "Difficulty plot", "Export PNG"];
    for (seed, (game, pack)) in (0..).zip([
        ("tanks", "classic"),
        ("picture", "journey"),
        ("jam", "classic"),
        ("jigsaw", "gallery"),
        ("sokoban", "classic"),
    ]) {
        let (mut designer, mut rng) = (Designer::shipped(game, pack), Rng::new(seed));
        designer.ui.set_size(vec2(1000.0, 700.0));
        for _ in 0..120 {
            let is_wanted = |node: &egui_kittest::Node| {
                let (node, label) =
                    (node.accesskit_node(), node.accesskit_node().label().or(node.value()));
                let is_tool =
                    node.bounding_box().is_some_and(|rect| rect.x0 > 220.0 || rect.y0 < 110.0);
                is_tool && label.is_some_and(|label| !shunned.contains(&&*label))
            };
            let places: Vec<_> = designer
                .ui
                .root()
                .children_recursive()
                .filter(is_wanted)
                .map(|node| node.rect().center())
                .collect();
            let [from, to] = [0; 2].map(|_| rng.pick(&places).copied().unwrap_or(pos2(0.0, 0.0)));
            let button =
                if rng.percent(15) { PointerButton::Secondary } else { PointerButton::Primary };
            designer.stroke(button, &[from, if rng.percent(30) { to } else { from }]);
        }
        designer.ui.key_press(egui::Key::Escape);
        designer.ui.run_steps(3);
        designer.save();
        assert!(!Designer::at(&designer.desk, game, Some(pack)).sees("Not loaded"), "{game}");
    }
}

#[test]
fn the_schemas_are_those_of_the_types() {
    for (path, schema) in editor::schemas() {
        assert_eq!(
            std::fs::read_to_string(repository().join(&path)).unwrap(),
            schema,
            "run `cargo xtask content` for {path}"
        );
    }
}
