//! The bar under fast tapping.

use puzzle::{Outcome, Rng};

use super::{Seen, Watcher, on_board, saved_state};
use crate::player::{Player, line, shipped};

/// The trios that are in the air, each as the places of its members.
fn airborne(bar: &[Seen]) -> Vec<&[Seen]> {
    let groups = bar.chunk_by(|a, b| a.color == b.color && (a.height - b.height).abs() < 1e-4);
    groups.filter(|group| group[0].height > 0.0).collect()
}

#[derive(Default)]
struct Witness {
    /// The colour and middle of each trio that was in the air in the last frame.
    trios: Vec<(usize, f32)>,
    most_at_once: usize,
}

impl Witness {
    fn look(&mut self, player: &Player, watcher: &Watcher) {
        let bar = watcher.bar(player);
        let standing: Vec<_> = bar.iter().filter(|seen| seen.height == 0.0).collect();
        assert!(
            standing.windows(2).all(|pair| pair[1].slot - pair[0].slot > 0.9),
            "a slot is shared: {bar:?}"
        );
        assert!(bar.iter().all(|seen| (-0.01..6.01).contains(&seen.slot)));

        let mut trios = Vec::new();
        for trio in airborne(&bar) {
            assert_eq!(trio.len(), 3, "{bar:?}");
            let middle = trio[1].slot;
            assert!((middle - middle.round()).abs() < 1e-3, "a trio has left its slots: {bar:?}");
            assert!(
                standing.iter().all(|seen| (seen.slot - middle).abs() > 1.9),
                "a trio has lost a slot: {bar:?}"
            );
            let near = |&&(_, was): &&(usize, f32)| (was - middle).abs() < 2.9;
            assert!(
                self.trios
                    .iter()
                    .filter(near)
                    .all(|&was| was.0 == trio[0].color && (was.1 - middle).abs() < 1e-3)
            );
            trios.push((trio[0].color, middle));
        }
        self.most_at_once = self.most_at_once.max(trios.len());
        self.trios = trios;

        if player.heard("lose") + player.heard("win") > 0 || player.sees("Retry") {
            assert_ne!(saved_state(player).outcome(), Outcome::Playing);
            watcher.assert_shows_the_rules(player);
        }
    }

    fn watch(&mut self, player: &mut Player, watcher: &Watcher, frames: usize) {
        for _ in 0..frames {
            player.frames(1);
            self.look(player, watcher);
        }
    }

    fn watch_to_rest(&mut self, player: &mut Player, watcher: &Watcher) {
        while player.session().is_moving() {
            self.watch(player, watcher, 1);
        }
        watcher.assert_shows_the_rules(player);
    }
}

#[test]
fn taps_at_random_times_never_show_anything_false() {
    let (mut player, names, mut witness) = (Player::new(), shipped("jam"), Witness::default());
    let mut endings = [0; 3];
    for seed in 0..80 {
        let rng = &mut Rng::new(seed);
        let name = rng.pick(&names).unwrap();
        player.open("jam", name);
        player.effects.clear();
        let (watcher, longest_gap) = (Watcher::of(&player), *rng.pick(&[1, 4, 14, 45]).unwrap());
        // The winning line for a while, and then anything.
        let mut plan = line("jam", name, "solution");
        plan.truncate(rng.below(2 * plan.len()));
        plan.reverse();
        while player.outcome() == Outcome::Playing {
            let ready: Vec<_> = saved_state(&player).ready().collect();
            player.make(&plan.pop().unwrap_or_else(|| rng.pick(&ready).unwrap().0.to_string()));
            witness.watch(&mut player, &watcher, rng.below(longest_gap + 1));
            if rng.percent(4) {
                witness.watch_to_rest(&mut player, &watcher);
            }
        }
        witness.watch_to_rest(&mut player, &watcher);
        let left = saved_state(&player).bar().len();
        assert_eq!(3 * player.heard("trio"), player.session().moves() - left);
        endings[player.outcome() as usize] += 1;
    }
    assert!(witness.most_at_once == 2 && endings[1] > 20 && endings[2] > 20, "{endings:?}");
}

#[test]
fn with_three_pairs_in_the_bar_two_taps_on_consecutive_frames_both_go() {
    let (mut player, watcher) = on_board(&["RRBBPPRBP"]);
    player.play(&["0,0", "1,0", "2,0", "3,0", "4,0", "5,0"]);
    player.make("6,0");
    player.frames(1);
    player.make("7,0");
    Witness::default().watch_to_rest(&mut player, &watcher);
    assert_eq!(
        (player.heard("trio"), player.heard("refuse"), watcher.bar(&player).len()),
        (2, 0, 2)
    );
    assert_eq!(player.outcome(), Outcome::Playing);
}

#[test]
fn two_trios_pop_at_once_and_the_rest_close_ranks_only_afterwards() {
    let (mut player, watcher) = on_board(&["RRBBPRBPP"]);
    player.play(&["0,0", "1,0", "2,0", "3,0", "4,0"]);
    player.make("5,0");
    player.make("6,0");
    let mut witness = Witness::default();
    while player.heard("trio") < 2 {
        let purple = *watcher.bar(&player).last().unwrap();
        assert!(witness.most_at_once < 2 || (purple.slot - 6.0).abs() < 1e-3);
        witness.watch(&mut player, &watcher, 1);
    }
    witness.watch_to_rest(&mut player, &watcher);
    assert_eq!(witness.most_at_once, 2);
}

#[test]
fn a_seventh_unmatched_character_loses_whatever_is_tapped_next() {
    let (mut player, watcher) = on_board(&["RRBBPPGRBPGG"]);
    for x in 0..10 {
        player.make(&format!("{x},0"));
        player.frames(1);
    }
    assert_eq!((player.session().moves(), player.heard("refuse"), player.heard("lose")), (7, 3, 0));
    Witness::default().watch_to_rest(&mut player, &watcher);
    assert!(player.sees("Retry") && player.heard("lose") == 1 && player.heard("trio") == 0);
}

#[test]
fn an_early_arrival_waits_at_the_edge_for_its_turn() {
    let (mut player, watcher) =
        on_board(&["R.RR", "..##", "..##", "..##", "..##", "..##", "..##", ".BBB"]);
    player.make("0,0");
    player.make("1,7");
    while watcher.bar(&player).is_empty() {
        player.frames(1);
    }
    assert_eq!(watcher.bar(&player)[0].color, 0, "red was tapped first");
}

#[test]
fn any_frame_rate_shows_the_same() {
    let shown = |frames: u64| {
        let mut player = Player::at("jam", "journey/90");
        line("jam", "journey/90", "solution")[..24].iter().for_each(|tap| player.make(tap));
        (0..frames).for_each(|_| player.wait_ms(2400 / frames));
        player.frame().world.batches().cloned().collect::<Vec<_>>()
    };
    assert!(shown(1) == shown(75) && shown(1) == shown(300));
}
