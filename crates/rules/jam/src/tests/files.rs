use puzzle::{Level, Problems, Rng, Save, Toolkit, Tools};

use super::{layout, small_layout};
use crate::Jam;

const EXAMPLE: &str = r##"{"format": 1, "game": "jam", "id": "jam-example", "rows": ["RbR", "B.B", "#R#"],
    "solution": "1,2 0,1 2,1 0,0 2,0 1,0"}"##;

fn faults(rows: &[&str]) -> String {
    Problems(layout(rows).validate()).in_file("f")
}

#[test]
fn a_level_with_every_kind_of_cell_is_won_by_its_line() {
    let checked = Tools::<Jam>::NEW.check(EXAMPLE, true);
    assert_eq!(checked.problems, []);
    assert_eq!(
        (&checked.facts["characters"], &checked.facts["can_lose"]),
        (&6.into(), &false.into())
    );
}

#[test]
fn each_fault_is_named_with_its_place() {
    assert_eq!(
        faults(&["RRR", ".."]),
        "f: rows[1]: ragged rows: this one's length is 2, and the first's is 3"
    );
    assert!(faults(&["RRR", ".é."]).starts_with("f: rows[1], cell 1,1: unknown letter 'é'"));
    assert_eq!(
        faults(&["RRR", "bB."]),
        "f: rows: the count of blue (B) is 2, which is no multiple of 3"
    );
    for empty in [&[][..], &[""], &[".#"]] {
        assert_eq!(faults(empty), "f: rows: the board has no characters");
    }
    assert!(faults(&["RRR"; 257]).contains("3 x 257, over the limit"));
}

#[test]
fn an_unwinnable_level_loads_and_only_a_search_objects() {
    let text = r####"{"rows": ["RRR", "###", "BBB"]}"####;
    let tools = Tools::<Jam>::NEW;
    assert_eq!(tools.check(text, false).problems, []);
    let checked = tools.check(text, true);
    assert_eq!(checked.problems[0].message, "it cannot be won");
    assert_eq!(checked.facts["can_lose"], true);
    assert_eq!(tools.replay(text, Some("0,2 1,2 2,2")).unwrap().outcome, puzzle::Outcome::Lost);
}

#[test]
fn a_written_level_reads_back_the_same() {
    for seed in 0..200 {
        let layout = small_layout(&mut Rng::new(seed));
        let level = Level::<Jam> { id: "a".into(), layout, solution: None, losing: None };
        assert_eq!(Level::<Jam>::read(&level.write()).unwrap().layout, level.layout);
    }
}

#[test]
fn a_save_with_impossible_figures_is_refused() {
    let save = Save::<Jam>::read(EXAMPLE).unwrap().write();
    for (sound, broken) in [("\"slots\":7", "\"slots\":99"), ("\"matchSize\":3", "\"matchSize\":0")]
    {
        let problems = Save::<Jam>::read(&save.replace(sound, broken)).unwrap_err();
        assert!(problems.0[0].at.starts_with("figures"));
    }
}

#[test]
fn luck_that_too_few_colours_cannot_give_is_refused() {
    let generator = |settings| Tools::<Jam>::NEW.generator(Some(settings)).err();
    assert_eq!(generator(r#"{"colors": 3}"#).unwrap().0[0].at, "luck");
    assert_eq!(generator(r#"{"colors": 3, "luck": 0}"#), None);
}
