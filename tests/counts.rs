//! The counts that keep a frame cheap.

use std::time::Duration;

use cli::{BenchScene, allocations_on_this_thread};
use host::Client;
use shell::{Input, Rehearsal, Wake};

use crate::player::{Player, line, screen};

/// Frames until rest, with their effects thrown away as a host would. Returns how many there were.
pub fn assert_steady(player: &mut Player) -> usize {
    for frames in 0.. {
        let (now, before) = (player.now() + Rehearsal::FRAME, allocations_on_this_thread());
        let was_busy = player
            .shell
            .session()
            .is_some_and(|session| session.is_busy() || session.countdown().is_some());
        let wake = player.shell.update(now);
        let allocations = allocations_on_this_thread() - before;
        // Coming to rest writes a save, as do winning and each second of a countdown. Those frames are not steady ones.
        let saved =
            player.shell.take_effects().any(|effect| matches!(effect, stage::Effect::Store { .. }));
        assert!(
            allocations == 0 || saved && was_busy,
            "frame {frames} made {allocations} allocations"
        );
        assert!(player.frame().draw_calls() <= 24);
        player.step(Rehearsal::FRAME);
        if wake != Wake::NextFrame {
            return frames;
        }
    }
    unreachable!()
}

#[test]
fn steady_frames_of_a_whole_level_allocate_nothing_and_take_at_most_24_draws() {
    let mut player = Player::new();
    for label in ["Settings", "Color symbols", "Done"] {
        player.choose(label);
    }
    // The first time through shapes the words of the cards.
    let solution = line("tanks", "classic/5", "solution");
    player.open("tanks", "classic/5");
    player.play(&solution);
    player.open("tanks", "classic/5");
    player.key(ui::Key::Next);
    let mut frames = 0;
    for lane in &solution {
        player.key(ui::Key::Character(lane.parse().unwrap()));
        frames += assert_steady(&mut player);
    }
    assert!(frames > 600 && player.sees("Continue"));
}

#[test]
fn menus_allocate_nothing_once_they_are_drawn() {
    crate::menus::tour(&mut Player::new(), |player| {
        assert_steady(player);
    });
}

#[test]
fn the_benchmark_scenes_allocate_nothing() {
    for (name, instances) in [("board", 372), ("crowd", 10_000)] {
        let mut scene = BenchScene::named(name, content::Content::embedded()).unwrap().unwrap();
        scene.input(Duration::ZERO, Input::Screen(screen(540, 960)));
        scene.update(Duration::ZERO);
        let before = allocations_on_this_thread();
        scene.update(Duration::from_secs(1));
        assert!(before > 0 && allocations_on_this_thread() == before);

        let (frame, resources) = scene.scene();
        let triangles = |id| {
            resources
                .meshes_since(Default::default())
                .find(|mesh| mesh.0 == id)
                .unwrap()
                .1
                .unwrap()
                .triangles()
        };
        let counts = frame
            .world
            .batches()
            .map(|batch| (batch.solids.len(), batch.solids.len() * triangles(batch.mesh)));
        let totals = counts.fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1));
        assert_eq!(totals, (instances, if name == "board" { 12_748 } else { 120_000 }));
    }
}

#[test]
fn the_pointing_hand_stops_after_ten_seconds_untouched() {
    let mut player = Player::at("tanks", "classic/2");
    player.press("Hint").unwrap();
    player.wait_ms(9_900);
    assert_eq!(player.wake, Wake::NextFrame);
    player.wait_ms(400);
    assert_eq!(player.wake, Wake::Idle);
}

#[test]
fn a_tap_shows_in_the_very_next_frame() {
    let mut player = Player::at("tanks", "classic/2");
    let solids = |player: &Player| player.frame().world.batches().cloned().collect::<Vec<_>>();
    let before = solids(&player);
    player.make("1");
    player.wait_ms(8);
    assert!(solids(&player) != before && player.heard("select") == 1);
}
