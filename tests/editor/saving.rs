//! What is on disk, before, during and after Save All.

use std::collections::BTreeSet;
use std::rc::Rc;

use content::Content;
use serde_json::json;

use super::{Designer, desk_with, write_files};
use crate::commands::Desk;

impl Designer {
    /// The ids of the pack's levels, as the game now reads them.
    fn ids(&self) -> Vec<String> {
        let tools = shell::GAMES[shell::game_named(self.game).unwrap()].tools();
        let packs = Content::overridden(self.desk.0.path())
            .unwrap()
            .packs(tools, |problem| panic!("{problem}"));
        let files = &packs[self.pack.file_name().unwrap().to_str().unwrap()];
        files.iter().filter_map(|file| tools.id(&puzzle::json::decode(&file.bytes))).collect()
    }

    /// Stops the save after each of its steps in turn. Every level that is to stay must be on disk.
    fn interrupt_everywhere(&mut self) {
        let (steps, files, before) = (
            self.ui.state().steps_to_save().unwrap(),
            self.files(),
            BTreeSet::from_iter(self.ids()),
        );
        self.save();
        let (after, saved) = (BTreeSet::from_iter(self.ids()), self.files());
        assert!(steps.len() > 1);
        for done in 0..steps.len() {
            write_files(&self.pack, &files);
            steps[..done].iter().for_each(|step| step.take().unwrap());
            // Nothing built in may stand in for a level that was lost.
            std::fs::write(self.pack.join(content::WHOLE_PACK), "").unwrap();
            assert!(
                (&before & &after).is_subset(&BTreeSet::from_iter(self.ids())),
                "after {:?}",
                &steps[..done]
            );
        }
        write_files(&self.pack, &saved);
    }
}

#[test]
fn opening_and_saving_a_shipped_pack_changes_no_byte() {
    let chapters = (1..=5).map(|number| ("sokoban", format!("story/Chapter_{number}.sok")));
    let folders = [
        ("tanks", "classic"),
        ("tanks", "journey"),
        ("picture", "journey"),
        ("jam", "classic"),
        ("jam", "journey"),
        ("jigsaw", "gallery"),
        ("sokoban", "classic"),
    ];
    for (game, path) in
        folders.map(|(game, pack)| (game, pack.to_owned())).into_iter().chain(chapters)
    {
        let mut designer = Designer::shipped(game, &path);
        let before = designer.files();
        designer.click(&["Level 2", "Move up", "Move down", "Level 3"]);
        assert_eq!(designer.ui.state().steps_to_save(), Ok(Vec::new()), "{game} {path}");
        designer.save();
        assert!(designer.files() == before, "{game} {path}");
    }
}

#[test]
fn a_save_renumbers_in_list_order_and_loses_no_level_wherever_it_stops() {
    let mut designer = Designer::shipped("jam", "classic");
    let (ids, files) = (designer.ids(), designer.files());
    designer.click(&[
        "Level 1",
        "Move down",
        "Move down",
        "Level 1",
        "Delete",
        "Keep it",
        "Delete",
        "Delete it",
    ]);
    designer.click(&["Level 4", "Move up", "More rows", "Level 1", "Duplicate"]);
    designer.interrupt_everywhere();
    let saved = designer.ids();
    assert_eq!([0, 2, 3, 4].map(|place| &saved[place]), [2, 0, 4, 3].map(|place| &ids[place]));
    assert!(saved.len() == 5 && !ids.contains(&saved[1]));
    assert_eq!(designer.files()["Level_3.json"], files["Level_1.json"]);

    // The built-in fifth level must not show through a shorter pack.
    designer.click(&["Level 5", "Delete", "Delete it"]);
    designer.save();
    assert_eq!(designer.ids(), saved[..4]);
    designer.click(&["Undo"]);
    designer.save();
    assert_eq!(designer.ids(), saved);
}

#[test]
fn a_chapter_and_its_story_can_be_read_wherever_a_save_stops() {
    let mut designer = Designer::shipped("sokoban", "story/Chapter_1.sok");
    designer.type_in("Title", "IF: Another Name");
    designer.click(&["Level 2", "Delete", "Delete it"]);
    designer.interrupt_everywhere();
    let story = designer.desk.read("levels/sokoban/story/Chapter_1.json").unwrap();
    assert!(
        story.contains("IF: Another Name")
            && story.contains("Wake up, little one")
            && !story.contains("Address Bus")
    );
    assert_eq!((designer.ids().len(), designer.files().len()), (29, 10));

    designer.click(&["Level 1", "Duplicate", "Add", "Add a trigger"]);
    designer.save();
    let story = designer.desk.read("levels/sokoban/story/Chapter_1.json").unwrap();
    assert!(
        story.contains("IF: Another Name 2")
            && story.contains("Untitled 2")
            && designer.sees("Levels (7)")
    );
}

#[test]
fn a_file_that_failed_to_load_or_is_anothers_is_left_alone() {
    let desk = desk_with("jam", "classic");
    let theirs = [
        ("Level_2.json", "{\"rows\": [\"RRR\""),
        ("Level_4.json", "{\"format\": 2}"),
        ("notes.txt", "mine"),
        ("Level_1.json.bak", "old"),
    ];
    theirs.iter().for_each(|(name, text)| desk.write(&format!("levels/jam/classic/{name}"), text));
    let mut designer = Designer::at(&desk, "jam", Some("classic"));
    assert!(
        designer.sees("Levels (3)")
            && designer.sees("Level_2.json: line 1")
            && designer.sees("format 2 is from a newer Quintet")
    );
    let later =
        [("Level_6.json", "{\"rows\": [\"GGG\"]}"), ("Level_5.json", "{\"rows\": [\"BBB\"]}")];
    later.iter().for_each(|(name, text)| desk.write(&format!("levels/jam/classic/{name}"), text));
    designer.click(&["Level 1", "Delete", "Delete it", "Add", "Add", "Add"]);
    designer.save();
    let files = designer.files();
    assert!(theirs.iter().chain(&later).all(|(name, text)| files[*name] == text.as_bytes()));
    assert!(designer.sees("Levels (6)") && files.contains_key("Level_8.json"));
}

#[test]
fn an_unfinished_level_and_unknown_fields_outlast_a_save() {
    let desk = Rc::new(Desk::new());
    desk.write("levels/jam/mine/level_1.JSON", "\u{feff}{\"author\": \"A\", \"id\": \"one\", \"rows\": [\"RRR.\"],\r\n\"solution\": \"0,0 1,0 2,0\"}");
    let mut designer = Designer::at(&desk, "jam", Some("mine/level_1.JSON"));
    designer.click(&["Cell 3,0"]);
    designer.save();
    let level: serde_json::Value =
        serde_json::from_slice(&designer.files()["level_1.JSON"]).unwrap();
    assert_eq!(
        [&level["author"], &level["id"], &level["rows"]],
        [&json!("A"), &json!("one"), &json!(["RRRR"])]
    );
    assert!(Designer::at(&desk, "jam", Some("mine")).sees("the count of red (R) is 4"));
}

#[test]
fn a_collection_keeps_its_comments_in_a_copy() {
    let (desk, text) = (
        Rc::new(Desk::new()),
        "Author: Somebody\n\n; 1\n#####\n#@$.#\n#####\n\n; 2\n#####\n#@ .#\n#####\n",
    );
    desk.write("levels/sokoban/mine/set.txt", text);
    let mut designer = Designer::at(&desk, "sokoban", Some("mine/set.txt"));
    designer.click(&["Level 2", "Box", "Cell 2,1"]);
    designer.save();
    assert_eq!(designer.files()["set.txt.original-1"], text.as_bytes());
    assert_eq!(designer.ids().len(), 2);
}

#[test]
fn saving_again_after_a_failure_spares_another_programs_level() {
    let mut designer = Designer::shipped("jam", "classic");
    let (ids, obstacle) = (designer.ids(), designer.pack.join(content::WHOLE_PACK));
    designer.desk.write("levels/jam/classic/Level_9.json", r#"{"id": "theirs", "rows": ["RRR"]}"#);
    std::fs::create_dir(&obstacle).unwrap();
    designer.click(&["Delete", "Delete it", "Save All"]);
    assert!(designer.sees("Saving stopped") && designer.sees("Unsaved"));
    std::fs::remove_dir(obstacle).unwrap();
    designer.save();
    assert_eq!(designer.ids(), [&ids[1..], &["theirs".into()]].concat());
}

#[test]
fn a_numbered_map_that_gains_a_story_keeps_its_place_and_its_credit() {
    let desk = desk_with("sokoban", "classic");
    let credited = desk.read("levels/sokoban/classic/Level_3.sok").unwrap() + "Author: Somebody\n";
    desk.write("levels/sokoban/classic/Level_3.sok", &credited);
    let mut designer = Designer::at(&desk, "sokoban", Some("classic/Level_3.sok"));
    let ids = designer.ids();
    designer.click(&["Add a trigger"]);
    designer.save();
    assert_eq!(
        (designer.ids(), &designer.files()["Level_3.sok.original-1"]),
        (ids, &credited.into_bytes())
    );
}
