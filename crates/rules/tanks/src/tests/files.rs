use proptest::prelude::*;
use puzzle::{Level, Outcome, Toolkit, Tools, json};

use super::{random_layout, seeded};
use crate::Tanks;

const EXAMPLE: &str = r#"{
  "format": 1, "game": "tanks", "id": "small", "width": 2, "height": 2,
  "cells": [
    {"x": 0, "y": 0, "layers": ["green", "red"]},
    {"x": 1, "y": 0, "layers": ["red"]},
    {"x": 1, "y": 1, "layers": ["green"]}
  ],
  "lanes": [[{"color": "red", "charges": 2}], [{"color": "green", "charges": 2}], [], [], []],
  "solution": "1 2"
}"#;

const TOOLS: Tools<Tanks> = Tools::NEW;

#[test]
fn each_fault_is_named_with_its_place() {
    let faults = [
        (r#""x": 1, "y": 1"#, r#""x": -1, "y": 1"#, "cells[2]: (-1, 1) is outside the 2 x 2 board"),
        (
            r#""x": 1, "y": 1"#,
            r#""x": 1, "y": 0"#,
            "cells[2]: (1, 0) is listed twice, first as cells[1]",
        ),
        (r#"["green"]"#, "[]", "cells[2]: (1, 1) is an empty stack"),
        (", [], [], []", ", []", "lanes: there are 3 lanes, not five"),
        (r#"["green"]"#, r#"["teal"]"#, "cells[2].layers[0]: unknown colour `teal`"),
        (r#""color": "red""#, r#""color": "pink""#, "lanes[0][0].color: unknown colour `pink`"),
        (r#""red", "charges": 2"#, r#""red", "charges": 0"#, "lanes[0][0].charges: 0 is below one"),
        (r#""red", "charges": 2"#, r#""red", "charges": 1"#, "too few red charges: 1 for 2 cubes"),
        (r#""red", "charges": 2"#, r#""red", "charges": 3"#, "too many red charges: 3 for 2 cubes"),
        (r#""width": 2"#, r#""width": 257"#, "width: 257 is outside 1 to 256"),
        (
            r#""y": 1"#,
            r#""y": "one""#,
            "cells[2].y (line 6, column 23): \"one\" is not a whole number",
        ),
        (r#""height": 2,"#, r#""height": 2"#, "line 3, column 3: expected `,` or `}`"),
        (r#""format": 1"#, r#""format": 2"#, "format: format 2 is from a newer Quintet"),
        ("1 2", "1 1", "solution, move 2: `1` is illegal: the lane is empty"),
        ("1 2", "1 6", "solution, move 2: `6` is no lane"),
        ("1 2", "1@9 2@8", "solution, move 2: `2@8` is illegal: it is already tick 9"),
        ("1 2", "1", "solution: the line ends playing, not won"),
    ];
    assert_eq!(TOOLS.check(EXAMPLE, true).problems, []);
    for (clean, faulty, message) in faults {
        let problems = TOOLS.check(&EXAMPLE.replace(clean, faulty), false).problems;
        assert!(
            problems.iter().any(|p| p.to_string().contains(message)),
            "{message}: {problems:?}"
        );
    }
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let typed = EXAMPLE
        .replace('\n', "\r\n\r\n")
        .replace(r#""red""#, r#""Red""#)
        .replace(r#""charges": 2"#, r#""charges": 2.0"#)
        .replace(r#""x": 1"#, r#""x": "1""#)
        .replace(r#""format": 1, "game": "tanks""#, r#""note": {}, "game": "TANKS""#);
    let utf8 = format!("\u{feff}{typed}");
    let utf16: Vec<u8> = utf8.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = Level::<Tanks>::read(EXAMPLE).unwrap().start();
    for bytes in [utf8.as_bytes(), &utf16] {
        assert_eq!(Level::<Tanks>::read(&json::decode(bytes)).unwrap().start(), clean);
    }
}

#[test]
fn a_far_tick_costs_nothing_to_reach() {
    let replayed = TOOLS.replay(EXAMPLE, Some("2@0 1@4000000000")).unwrap();
    assert_eq!((replayed.outcome, replayed.moves), (Outcome::Won, 2));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_written_level_reads_back_the_same(seed: u64, id in "[a-z\"\\\\é/]{1,8}") {
        let level = Level::<Tanks> { id, layout: random_layout(seed), solution: None, losing: None };
        let read = Level::<Tanks>::read(&level.write()).unwrap();
        prop_assert_eq!((read.id, read.layout), (level.id, level.layout));
    }
}
