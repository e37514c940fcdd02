//! How Color Tanks moves and fits, read from the frames that it builds.

use scene::{Rect, Solid, Vec3};
use tanks_play::FEEL;

use super::{Parts, drawn};
use crate::player::{Player, SCREENS, line, shipped};

fn assert_stacks_touch(cubes: &[Solid]) {
    let foot = |cube: &Solid| cube.position.y - cube.scale.y / 2.0;
    for upper in cubes.iter().filter(|cube| foot(cube) > 1e-5) {
        let holds = |lower: &Solid| {
            lower.position.with_y(0.0) == upper.position.with_y(0.0)
                && (lower.position.y + lower.scale.y / 2.0 - foot(upper)).abs() < 1e-5
        };
        assert!(cubes.iter().any(holds), "{upper:?} floats");
    }
}

#[test]
fn upper_cubes_touch_lower_ones_in_every_frame() {
    let mut player = Player::at("tanks", "classic/5");
    let (parts, mut mid_fall) = (Parts::of(&player), 0);
    player.shell.open(0, shell::Opening::Named("classic/5".into())).unwrap();
    let mut watch = |player: &mut Player| {
        for _ in 0..350 {
            player.wait_ms(7);
            let cubes = drawn(player, parts.cube);
            assert_stacks_touch(&cubes);
            let is_falling =
                |cube: &&Solid| cube.position.y > 1.0 && cube.position.z.fract() != -0.5;
            mid_fall += cubes.iter().filter(is_falling).count();
        }
    };
    watch(&mut player);
    for lane in &line("tanks", "classic/5", "solution")[..14] {
        player.make(lane);
        watch(&mut player);
        player.press("Undo").unwrap();
        watch(&mut player);
        player.play(&[lane]);
    }
    assert!(mid_fall > 100);
}

#[test]
fn a_column_falls_straight_overshoots_once_and_settles_exactly() {
    let mut player = Player::at("tanks", "classic/2");
    let parts = Parts::of(&player);
    let far_left = |player: &Player| drawn(player, parts.cube)[0].position;
    let start = far_left(&player);
    // The red tank takes the first row, and then the one red cube behind it in this column.
    player.make("4");
    let path: Vec<_> = (0..600)
        .map(|_| {
            player.wait_ms(4);
            far_left(&player)
        })
        .collect();
    assert!(path.iter().all(|at| at.with_z(0.0) == start.with_z(0.0)));
    assert_eq!(path[599], start + Vec3::Z * 2.0);

    let beyond = path.iter().map(|at| at.z > start.z + 2.0);
    let crossings =
        beyond.clone().zip(beyond.skip(1)).filter(|(before, after)| before != after).count();
    assert_eq!(crossings, 2);
}

#[test]
fn taking_an_upper_cube_leaves_the_lower_one_where_it_was() {
    let level = r#"{"width": 1, "height": 1, "cells": [{"x": 0, "y": 0, "layers": ["blue", "red"]}],
        "lanes": [[{"color": "red", "charges": 1}], [{"color": "blue", "charges": 1}], [], [], []]}"#;
    let mut player = Player::new();
    player.open_text("tanks", level);
    let parts = Parts::of(&player);
    let lower = drawn(&player, parts.cube)[0];
    player.make("1");
    for tick in 1..60 {
        player.frames(1);
        let cubes = drawn(&player, parts.cube);
        assert_eq!((cubes[0].position, cubes[0].scale), (lower.position, lower.scale));
        assert_eq!(
            cubes.len(),
            if tick < 21 { 2 } else { 1 },
            "the cube goes on the frame of impact"
        );
    }
    assert_eq!(drawn(&player, parts.cube), [lower]);
}

#[test]
fn firing_and_motion_are_the_same_at_any_frame_rate() {
    let after_600_ms = |frame_ms: &[u64]| {
        let mut player = Player::at("tanks", "classic/2");
        player.choose("Restart");
        player.make("4");
        let mut left = 600;
        for &time in frame_ms.iter().cycle() {
            player.wait_ms(time.min(left));
            left -= time.min(left);
            if left == 0 {
                break;
            }
        }
        let solids: Vec<_> =
            player.frame().world.batches().flat_map(|batch| batch.solids.clone()).collect();
        (player.heard("shot"), solids)
    };
    let (shots, smooth) = after_600_ms(&[8]);
    assert_eq!(shots, 7, "one shot every 4 ticks, from tick 11");
    for pace in [&[16, 17][..], &[33], &[5, 190, 1, 70], &[600]] {
        let (paced_shots, solids) = after_600_ms(pace);
        assert_eq!((paced_shots, solids.len()), (shots, smooth.len()));
        assert!(solids.iter().zip(&smooth).all(|(a, b)| a.position.distance(b.position) < 1e-3));
    }
}

#[test]
fn recoil_never_builds_up_and_returns_to_rest() {
    let mut player = Player::at("tanks", "classic/5");
    let parts = Parts::of(&player);
    let mut kicks = Vec::new();
    for lane in &line("tanks", "classic/5", "solution")[..8] {
        player.make(lane);
        for _ in 0..500 {
            player.wait_ms(5);
            let pairs = drawn(&player, parts.turret).into_iter().zip(drawn(&player, parts.hull));
            kicks.push(
                pairs
                    .map(|(turret, hull)| turret.position.distance(hull.position))
                    .fold(0.0, f32::max),
            );
        }
        player.settle();
        let at_rest =
            |mesh| drawn(&player, mesh).iter().map(|solid| solid.position).collect::<Vec<_>>();
        assert_eq!(at_rest(parts.turret), at_rest(parts.hull));
    }
    let strongest = kicks.into_iter().fold(0.0, f32::max);
    assert!(strongest > FEEL.recoil / 3.0 && strongest <= FEEL.recoil, "{strongest}");
}

#[test]
fn every_board_fits_under_the_hud_with_cubes_of_one_size() {
    for screen in SCREENS {
        let (mut player, mut sizes) = (Player::with(Default::default(), screen), Vec::new());
        for name in shipped("tanks") {
            player.open("tanks", &name);
            let (parts, (frame, resources)) = (Parts::of(&player), player.shell.scene());
            let tray = resources
                .meshes_since(Default::default())
                .find(|(id, _)| *id == parts.tray)
                .unwrap()
                .1
                .unwrap();
            let tops = drawn(&player, parts.cube)
                .into_iter()
                .map(|cube| cube.position + cube.scale * Vec3::new(0.0, 0.5, -0.5));
            let points = tray.vertices.iter().map(|vertex| vertex.position).chain(tops);
            let board = Rect::around(points.map(|point| frame.world.camera.project(point)));

            assert!(screen.safe_pixels().encloses(board), "{name} at {}", screen.size);
            assert!(
                player.shell.widgets().iter().all(|widget| !widget.rect.overlaps(board)),
                "{name}"
            );
            assert!(
                (board.size() / screen.safe_pixels().size()).max_element() > 0.6,
                "{name} is small"
            );
            sizes.push(frame.world.camera.pixels_per_unit(Vec3::ZERO));
        }
        assert!(sizes.iter().all(|size| (size - sizes[0]).abs() < 0.01));
    }
}

#[test]
fn an_outsize_wall_shrinks_and_leaves_the_tanks_large_enough_to_tap() {
    let gap = |player: &Player| {
        player.session().locate("2").unwrap().from.x - player.session().locate("1").unwrap().from.x
    };
    let usual = gap(&Player::at("tanks", "classic/5"));
    for (side, depth) in [(60, 1), (1, 3000)] {
        let cell =
            |i| serde_json::json!({"x": i % side, "y": i / side, "layers": vec!["red"; depth]});
        let lane = serde_json::json!([{"color": "red", "charges": side * side * depth / 2}]);
        let cells: Vec<_> = (0..side * side).map(cell).collect();
        let level = serde_json::json!({"width": side, "height": side, "cells": cells, "lanes": [lane, lane, [], [], []]});
        let mut player = Player::new();
        player.open_text("tanks", &level.to_string());
        assert!(gap(&player) > 0.9 * usual);
        player.play(&["1", "2"]);
        assert!(player.sees("Continue"));
    }
}
