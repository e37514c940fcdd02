use puzzle::{Level, Outcome, Toolkit, Tools};
use serde_json::{Value, json};

use super::{random_layout, two_bars};
use crate::Picture;

const TOOLS: Tools<Picture> = Tools::NEW;

#[test]
fn each_fault_is_named_with_its_place() {
    let second = "/blocks/0/pieceDatas/1";
    let point = |x: i64, y: i64| json!({"x": x, "y": y});
    let faults = [
        (
            format!("{second}/startPos"),
            point(1, 0),
            "blocks[0].pieceDatas[1]: it overlaps blocks[0].pieceDatas[0] at (1, 0)",
        ),
        (
            "/obstacles".into(),
            json!([point(3, 3)]),
            "blocks[0].pieceDatas[1]: it overlaps obstacles[0] at (3, 3)",
        ),
        (
            format!("{second}/startPos"),
            point(3, 3),
            "blocks[0].pieceDatas[1]: at (3, 3) it is off the 4 x 4 grid",
        ),
        (
            "/obstacles".into(),
            json!([point(0, i64::MIN)]),
            "obstacles[0]: at (0, -9223372036854775808) it is off",
        ),
        (
            format!("{second}/headPosition"),
            point(0, 0),
            "do not tile the 2 x 2 block: pieceDatas[0] and [1] both cover (0, 0)",
        ),
        (
            format!("{second}/headPosition"),
            point(1, 1),
            "do not tile the 2 x 2 block: pieceDatas[1] reaches outside it",
        ),
        (
            "/blocks/0/blockSize".into(),
            point(2, 3),
            "do not tile the 2 x 3 block: nothing covers (0, 2)",
        ),
        (format!("{second}/isZeroPos"), json!(true), "blocks[0]: it has 2 zero pieces"),
        (
            "/blocks/0/pieceDatas/0/isZeroPos".into(),
            json!(false),
            "blocks[0]: it has 0 zero pieces",
        ),
        (format!("{second}/startPos"), point(0, 1), "blocks[0]: the picture starts complete"),
        (
            format!("{second}/shapeType"),
            json!(7),
            "blocks[0].pieceDatas[1].shapeType: unknown shape 7",
        ),
        (
            format!("{second}/moveAxis"),
            json!(3),
            "blocks[0].pieceDatas[1].moveAxis: unknown axis 3",
        ),
        ("/blocks/0/colorKey".into(), json!("teal"), "blocks[0].colorKey: unknown colour `teal`"),
        ("/blocks/0/pieceDatas".into(), json!([]), "blocks[0]: a picture needs two or more pieces"),
        ("/blocks".into(), json!([]), "blocks: there is no picture"),
        ("/timeLimit".into(), json!(0), "timeLimit: 0 is below 1"),
        ("/undoBoosterCount".into(), json!(-1), "undoBoosterCount: -1 is below 0"),
        ("/cols".into(), json!(257), "cols: 257 is over the limit of 256"),
        ("/rows".into(), json!(2.5), "rows (line 1, column 20): 2.5 is not a whole number"),
    ];
    for (pointer, value, message) in faults {
        let mut level = serde_json::to_value(two_bars()).unwrap();
        *level.pointer_mut(&pointer).unwrap() = value;
        let problems = TOOLS.check(&level.to_string(), false).problems;
        assert!(
            problems.iter().any(|p| p.to_string().contains(message)),
            "{message}: {problems:?}"
        );
    }
}

#[test]
fn a_designers_file_needs_no_header_and_only_a_pieces_own_axis_counts() {
    let mut level = serde_json::to_value(two_bars()).unwrap();
    level["timeLimit"] = json!(60.0);
    level["blocks"][0]["moveAxis"] = json!(1);
    level["blocks"][0]["colorKey"] = json!("Mint");
    level.as_object_mut().unwrap().retain(|key, _| key != "obstacles" && key != "hintBoosterCount");
    let replay = |level: &Value, moves| TOOLS.replay(&level.to_string(), Some(moves));
    assert_eq!(replay(&level, "2,3>0,1").unwrap().outcome, Outcome::Won);
    assert_eq!(replay(&level, "0,0>1,0@3600").unwrap().outcome, Outcome::Playing);
    assert!(replay(&level, "2,3>0,1@3601").is_err() && replay(&level, "hint").is_err());
    assert!(replay(&level, "freeze").is_ok() && replay(&level, "freeze:0,0>1,0").is_err());
    level["blocks"][0]["pieceDatas"][1]["moveAxis"] = json!(1);
    assert!(replay(&level, "2,3>0,1").is_err());
}

#[test]
fn a_written_level_reads_back_the_same() {
    for layout in (0..100).map(random_layout) {
        let level = Level::<Picture> { id: "a".into(), layout, solution: None, losing: None };
        assert_eq!(Level::<Picture>::read(&level.write()).unwrap().layout, level.layout);
    }
}
