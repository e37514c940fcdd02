use puzzle::{Outcome, Refusal, Rng};

use super::{small_layout, start};
use crate::layout::letter_of;
use crate::{Cell, Figures, Router, Spot, State};

fn send(state: &mut State, taps: &str) -> Result<(), Refusal> {
    taps.split(' ').try_for_each(|tap| state.send(tap.parse().unwrap(), &mut ()))
}

fn bar(state: &State) -> String {
    state.bar().iter().map(|&(_, color)| letter_of(Cell::Ready(color))).collect()
}

#[test]
fn a_refused_tap_says_why_and_changes_nothing() {
    let mut state = start(&["RRr", "#R.", "#RR"]);
    let before = state.clone();
    for (tap, why) in [
        ("0,0", "no path"),
        ("2,0", "box"),
        ("0,1", "no character"),
        ("2,1", "no character"),
        ("9,0", "no character"),
    ] {
        assert!(send(&mut state, tap).unwrap_err().0.contains(why), "{tap}");
    }
    assert_eq!(state, before);
}

#[test]
fn only_a_neighbour_that_leaves_breaks_a_box() {
    let mut state = start(&["b.b", "bRb", ".bb", "RR."]);
    assert!(send(&mut state, "1,1").is_err());
    send(&mut state, "0,3").unwrap();
    assert!(send(&mut state, "0,1").is_err(), "open floor beside a box does not break it");
    send(&mut state, "1,3 1,2 1,1 0,1 2,1").unwrap();
}

#[test]
fn a_character_stands_after_its_kind_and_three_leave() {
    let mut state = start(&["RBPRBPRBP"]);
    send(&mut state, "0,0 1,0 2,0 3,0 4,0 5,0").unwrap();
    assert_eq!(bar(&state), "RRBBPP");
    send(&mut state, "7,0").unwrap();
    assert_eq!((&*bar(&state), state.outcome()), ("RRPP", Outcome::Playing));
    send(&mut state, "6,0 8,0").unwrap();
    assert_eq!(state.outcome(), Outcome::Won);
}

#[test]
fn a_seventh_unmatched_character_loses_for_good() {
    let mut state = start(&["RRBBPPGRBPGG"]);
    send(&mut state, "0,0 1,0 2,0 3,0 4,0 5,0 6,0").unwrap();
    assert_eq!(
        (send(&mut state, "7,0"), state.outcome()),
        (Err(Refusal("the bar is full")), Outcome::Lost)
    );
}

#[test]
fn other_figures_change_the_bar() {
    let mut state = State::new(&super::layout(&["RRBGBG"]), Figures { slots: 2, match_size: 2 });
    send(&mut state, "0,0 1,0 2,0").unwrap();
    assert_eq!((&*bar(&state), state.outcome()), ("B", Outcome::Playing));
    send(&mut state, "3,0").unwrap();
    assert_eq!(state.outcome(), Outcome::Lost);
}

#[test]
fn a_character_is_ready_exactly_when_a_search_finds_it_a_path() {
    let mut router = Router::with_room_for(0);
    for seed in 0..1000 {
        let rng = &mut Rng::new(seed);
        let mut state = State::new(&small_layout(rng), Figures { slots: 12, match_size: 3 });
        loop {
            for spot in state.spots() {
                let path: Vec<Spot> = router.route(&state, spot).collect();
                match state.cell(spot) {
                    Cell::Blocked(_) => assert_eq!(path, []),
                    Cell::Ready(_) => assert_eq!(
                        (usize::from(path[0].y) + 1, path.last()),
                        (state.height(), Some(&spot))
                    ),
                    _ => {}
                }
                assert!(
                    path.windows(2)
                        .all(|step| step[0].x.abs_diff(step[1].x) + step[0].y.abs_diff(step[1].y)
                            == 1)
                );
            }
            let ready: Vec<_> = state.ready().collect();
            let Some(&(spot, _)) = rng.pick(&ready) else { break };
            state.send(spot, &mut ()).unwrap();
        }
    }
}
