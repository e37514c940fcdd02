use puzzle::{Level, Rng, Rules};

use super::small_layout;
use crate::{Sokoban, collection};

const FIRST: &str = "#####\n#@$.#\n#####\n";
const SECOND: &str = "  ####\n###.@#\n# *$ #\n######\n";

fn levels(bytes: impl AsRef<[u8]>) -> Vec<Level<Sokoban>> {
    collection::read(bytes.as_ref(), None).unwrap().levels.into_iter().map(Result::unwrap).collect()
}

/// Checks that the file holds the two maps, and returns their titles.
fn titles(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let levels = levels(bytes);
    assert_eq!(
        levels.iter().map(|level| level.layout.rows.join("\n") + "\n").collect::<Vec<_>>(),
        [FIRST, SECOND]
    );
    levels.into_iter().map(|level| level.layout.title.unwrap_or_default()).collect()
}

#[test]
fn titles_are_found_before_or_after_their_maps() {
    let forms = [
        "; A set\n; by someone@example.org\n;\n; 1\n\n<\n; 2\n\n>",
        "; A set\n\n<; 1\n\n>; 2\n",
        "; 1\n<; 2\n>",
        "Title: A set\nAuthor: Me\n\n;7\n<Author: Me\nTitle: 1\nComment:\nso.\nComment-End:\n\n;8\n>title:  2 \n",
        "Title: 1\n<\nTitle: 2\n>",
        "::::::\n:: # @ $ . ::\n\n1\n\n<\nA note, on\ntwo lines.\n\n2\n>",
        "<1\n\n>2\n",
        ";1\n<;2\n>; end of file\n",
        "Level 7\n'1'\n<\nLevel 8\n'2'\n>",
        "1\nAuthor: Me\n<\n2\nAuthor: Me\n>",
        "1\n*****\n<...\n\n2\n~ ~ ~\n>",
    ];
    for form in forms {
        let text = form.replace('<', FIRST).replace('>', SECOND);
        assert_eq!(titles(&text), ["1", "2"], "{form}");
        assert_eq!(
            titles(format!("\u{feff}{}", text.replace('\n', " \r\n"))),
            ["1", "2"],
            "{form}"
        );
    }
    assert_eq!(titles(format!("{FIRST}\n{SECOND}")), ["", ""]);
    assert_eq!(titles(format!("Dull\n{FIRST}\n2.\n{SECOND}")), ["Dull", "2."]);
    assert_eq!(titles(format!("# Mine\n{FIRST}\n### Yours\n{SECOND}")), ["# Mine", "### Yours"]);
    let last_untitled = levels(format!("Title: 1\n{FIRST}\nTitle: 2\n{SECOND}\n{FIRST}"));
    let found = last_untitled.iter().map(|level| level.layout.title.as_deref());
    assert_eq!(found.collect::<Vec<_>>(), [Some("1"), Some("2"), None]);
}

#[test]
fn rows_may_be_run_length_encoded_indented_or_drawn_with_dashes() {
    titles("5#|#@$.#|5#\n\n2-4#|\n3#.@#|#-*$_#|\n3(##)");
    titles(
        "\t#####\n\t#pb.#\n\t#####\n\n    ####\n  ###.@#\n  #\u{a0}*$ #\n  ######\n----\n\n  ###\n\n*****\n",
    );
    assert_eq!(levels(" #\n-\n@$.#")[0].layout.rows, [" #", "", "@$.#"]);
}

#[test]
fn latin_1_utf_16_and_xml_are_decoded() {
    let text = format!("{FIRST}Title: Café crème\n\n{SECOND}Title: Déjà vu\n");
    let rows = |map: &str| map.lines().map(|row| format!("<L>{row}</L>\r\n")).collect::<String>();
    let xml = format!(
        "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><!DOCTYPE SokobanLevels SYSTEM \"absent.dtd\"><SokobanLevels><Title>A &amp; B</Title>\
         <LevelCollection><Level Id=\"Caf&#233; crème\">{}</Level><Level Id=\"Déjà vu\">{}</Level></LevelCollection></SokobanLevels>",
        rows(FIRST),
        rows(SECOND)
    );
    for text in [text, xml.clone()] {
        let latin_1 = text.chars().map(|letter| letter as u8).collect();
        let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [latin_1, utf_16, text.into_bytes()] {
            assert_eq!(titles(bytes), ["Café crème", "Déjà vu"]);
        }
    }
    assert_eq!(collection::read(xml.as_bytes(), None).unwrap().title.unwrap(), "A & B");
    assert!(collection::read(&xml.as_bytes()[..xml.len() - 40], None).is_err());
}

#[test]
fn a_solution_may_be_beside_its_heading_or_below_it() {
    let solution = |notes: &str| levels(format!("{FIRST}{notes}"))[0].solution.clone();
    assert_eq!(solution("Solution: R").unwrap(), "R");
    assert_eq!(solution("\nSolution/Moves 9/3\n2(lr)\nR\n\nsavegame\nl").unwrap(), "2(lr)R");
    for notes in
        ["Solution:\n\nR", "Solution found by me\nSolution (1/1):\nR", "Best Solution 1/1\nR"]
    {
        assert_eq!(solution(notes).unwrap(), "R");
    }
    assert_eq!([solution("Solution: 9/3"), solution("Solution: left to the reader")], [None, None]);
}

#[test]
fn a_faulty_level_is_named_with_its_line_and_the_others_load() {
    let faulty = ["#@$.@#", "#####\n# $.#", "#@$..#", "#@ E#", "#####\n#@$x.#\n#####", "300#@$."];
    let text = format!("{FIRST}\n{}\n\n{SECOND}", faulty.join("\n\n"));
    let levels = collection::read(text.as_bytes(), None).unwrap().levels;
    let faults: Vec<_> = levels
        .iter()
        .map(|level| {
            level.as_ref().err().map_or(String::new(), |problems| problems.0[0].to_string())
        })
        .collect();
    let expected = [
        "",
        "line 5: the map needs one player, and has 2",
        "line 7: the map needs one player, and has 0",
        "line 10: there are fewer boxes (1) than goals (2)",
        "line 12: there is a door, and no terminal to unlock it",
        "line 15: unknown letter 'x' in the map",
        "line 18: the map is 303 x 1, over the limit of 256 x 256",
        "",
    ];
    assert_eq!(faults, expected);
}

#[test]
fn stray_text_on_any_row_is_named_and_never_cuts_the_map_short() {
    let rows = ["#######", "#@ $. #", "#  $. #", "#######"];
    for (faulty, stray) in (0..rows.len()).flat_map(|row| [(row, " ; note"), (row, "x")]) {
        let mut lines = rows.map(String::from);
        lines[faulty] += stray;
        let levels = collection::read(lines.join("\n").as_bytes(), None).unwrap().levels;
        let [Err(problems)] = &levels[..] else { panic!("{lines:?}") };
        let expected = format!("line {}: unknown letter", faulty + 1);
        assert!(problems.0[0].to_string().starts_with(&expected), "{lines:?}");
    }
}

#[test]
fn a_story_joins_its_levels_by_title() {
    let (pack, line) = (format!("{FIRST}Title: One\n"), r#"[{"speaker": "Pip", "text": "Hi"}]"#);
    let read = |title: &str, at: &str| {
        collection::read(
            pack.as_bytes(),
            Some(&format!(r#"{{"levels": {{"{title}": [{{"at": {at}, "lines": {line}}}]}}}}"#)),
        )
    };
    assert_eq!(
        read("One", r#"[2.0, "1"]"#).unwrap().levels[0].as_ref().unwrap().layout.story.len(),
        1
    );
    assert!(read("One", "[0, 0]").unwrap().levels[0].is_err());
    assert!(read("Two", "null").err().unwrap().message.contains("`Two`"));
}

#[test]
fn a_written_level_reads_back_the_same() {
    for seed in 0..500 {
        let mut layout = small_layout(&mut Rng::new(seed));
        let wall = "#".repeat(layout.width() + 2);
        layout.rows = [wall.clone()]
            .into_iter()
            .chain(layout.rows.iter().map(|row| format!("#{row}#")))
            .chain([wall])
            .collect();
        layout.title = Some(format!("; Level: {seed}"));
        let level = Level { solution: Some("lUrD".into()), ..Level::of(layout) };
        let read = levels(collection::write(&level)).remove(0);
        assert_eq!((read.layout, read.solution), (level.layout, level.solution));
    }
}

#[test]
fn moves_are_read_in_any_run_length_form_up_to_the_limits() {
    let read = |text: &str| {
        Sokoban::read_line(text)
            .map(|line| line.iter().map(|timed| timed.play.letter()).collect::<String>())
    };
    assert_eq!(read("3r2(ul) 2(3(d)R)\nL").unwrap(), "rrrululdddRdddRL");
    assert_eq!(read(&format!("{}r{}", "(".repeat(64), ")".repeat(64))).unwrap(), "r");
    let faults = [
        ("r?", "move 2"),
        ("3", "nothing after"),
        ("2(r", "no `)`"),
        ("r)", "no `(`"),
        ("0r", "is 0"),
        ("9999(9999(r))", "10 million"),
        ("99999999999999999999999r", "10 million"),
    ];
    for (text, cause) in faults.into_iter().chain([(&*"(".repeat(65), "64 deep")]) {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}
