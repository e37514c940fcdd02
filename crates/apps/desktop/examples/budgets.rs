//! Times solving, hints and generation on one core, for `docs/performance.md`:
//! `cargo run --release --example budgets`.

use std::time::{Duration, Instant};

use content::Content;
use jam_rules::Jam;
use jigsaw_rules::{Jigsaw, Picker};
use picture_rules::{BOOSTERS, BoosterId, Move, Picture};
use playthrough::{Hint, Playthrough};
use puzzle::{Effort, Generate, Order, Outcome, Rng, Rules, Save, SearchOptions, Verdict, json};
use shell::{Opening, Rehearsal, game_named};
use sokoban_rules::{Sokoban, Way};
use tanks_rules::{Lane, Tanks};
use ui::Phase;

const GAMES_PER_LEVEL: usize = 2;

fn main() {
    measure_jigsaw();
    measure::<Tanks>(|play, rng| {
        _ = play.play(Lane::new(rng.below(tanks_rules::LANES)).expect("it is a lane"));
    });
    measure::<Jam>(|play, rng| {
        // One random tap, and then some good ones, so that the whole length of a level is seen.
        let ready: Vec<_> = play.state().ready().collect();
        _ = rng.pick(&ready).map(|&(spot, _)| play.play(spot));
        if let Some(Verdict::Solved(line)) =
            Jam::search(play.state(), SearchOptions::HINT).run(u64::MAX)
        {
            line.into_iter().take(rng.below(12)).for_each(|spot| _ = play.play(spot));
        }
    });
    measure::<Sokoban>(|play, rng| {
        // A few steps at random, and then some good ones.
        (0..rng.below(8)).for_each(|_| {
            _ = play.play(sokoban_rules::Move::Step { way: Way::ALL[rng.below(4)], pushes: false })
        });
        if let Some(Verdict::Solved(line)) =
            Sokoban::search(play.state(), SearchOptions::HINT).run(u64::MAX)
        {
            line.into_iter().take(rng.below(12)).for_each(|step| _ = play.play(step));
        }
    });
    measure::<Picture>(|play, rng| {
        let shuffle = BoosterId(2);
        // The real booster has few uses, so its drags are made by hand.
        for drag in BOOSTERS[shuffle.0].plan(play.state(), rng) {
            _ = play.play(Move::Drag(drag));
        }
    });
}

fn measure_jigsaw() {
    let noise = &mut Rng::new(1);
    let photo = Content::embedded().picture("photos/peaks").expect("it is shipped").bytes.to_vec();
    let photo = image::load_from_memory(&photo).expect("it is sound");
    // Grain makes it as hard to decode as a camera's.
    let mut photo = photo.resize_exact(4000, 3000, image::imageops::Triangle).into_rgb8();
    photo.iter_mut().for_each(|value| *value = value.saturating_add(noise.below(12) as u8));
    let mut jpeg = Vec::new();
    image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 92)
        .encode_image(&photo)
        .expect("it is sound");
    let megabytes = jpeg.len() as f32 / 1e6;

    let mut player = Rehearsal::new(Content::embedded(), Default::default(), Default::default())
        .expect("the content is sound");
    let opening = Opening::File(content::File { origin: "photo".into(), bytes: jpeg.into() });
    let ((), to_playable) = timed(|| {
        player
            .shell
            .open(game_named("jigsaw").expect("it is a game"), opening)
            .expect("it is sound");
        player.settle();
        while player.shell.widgets().iter().any(|widget| widget.label == *"More" && widget.enabled)
        {
            player.press("More").expect("it is there");
        }
        player.press("Start").expect("it is there");
        player.settle();
    });
    let save = Save::<Jigsaw>::read(&player.shell.session_save().expect("it is open"))
        .expect("it is sound");
    let (state, cut) = (save.start(), save.level.layout.cut());
    let picker = Picker::new(&state);
    let (hits, picking) = timed(|| {
        (0..cut.pieces())
            .filter(|&piece| picker.under(&state, &cut, state.center(piece) + 150).next().is_some())
            .count()
    });

    let Some(Verdict::Solved(line)) = Jigsaw::search(&state, SearchOptions::DEFAULT).run(u64::MAX)
    else {
        return;
    };
    let (most, last) = line.split_at(line.len() - 100);
    player.perform(&puzzle::line::write(most), None).expect("it is legal");
    let mut play = |carry: &jigsaw_rules::Move| {
        let gesture = player
            .shell
            .session()
            .and_then(|session| session.locate(&carry.to_string()))
            .expect("it is shown");
        player.touch(Phase::Down, gesture.from);
        player.touch(Phase::Move, gesture.to);
        timed(|| player.touch(Phase::Up, gesture.to)).1
    };
    let mut drops: Vec<_> = last[..99].iter().map(&mut play).collect();
    drops.sort();

    println!("jigsaw");
    println!(
        "  a {megabytes:.1} MB, 12-megapixel JPEG to {} playable pieces: {to_playable:.1?}",
        cut.pieces()
    );
    println!("  a pick, as the mean of {hits}: {:.1?}", picking / cut.pieces());
    println!("  joining one of the last pieces, and saving: {:.1?}", drops[drops.len() / 2]);
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

/// `wander` makes some random moves, or tries to.
fn measure<R: Generate>(wander: impl Fn(&mut Playthrough<R>, &mut Rng)) {
    let (mut slowest_solve, mut slowest_step, mut hints) =
        (Duration::ZERO, Duration::ZERO, Vec::new());
    let rng = &mut Rng::new(1);
    for file in Content::embedded()
        .packs(&puzzle::Tools::<R>::NEW, |problem| panic!("{problem}"))
        .into_values()
        .flatten()
    {
        let save = Save::<R>::read(&json::decode(&file.bytes)).expect("shipped levels are sound");
        let (verdict, time) =
            timed(|| R::search(&save.start(), SearchOptions::DEFAULT).run(u64::MAX));
        assert!(matches!(verdict, Some(Verdict::Solved(_))), "{} was not solved", file.origin);
        slowest_solve = slowest_solve.max(time);

        let mut play = Playthrough::new(save).expect("it has no log");
        for _ in 0..GAMES_PER_LEVEL {
            play.restart();
            for _ in 0..8 {
                let ((), time) = timed(|| {
                    play.ask_for_hint();
                    while *play.hint() == Hint::Thinking {
                        slowest_step = slowest_step.max(timed(|| play.think()).1);
                    }
                });
                if play.outcome() != Outcome::Playing
                    || matches!(play.hint(), Hint::Stuck { proven: true, .. })
                {
                    break;
                }
                hints.push(time);
                play.dismiss_hint();
                wander(&mut play, rng);
                play.advance(Duration::from_secs(2));
            }
        }
    }
    hints.sort();
    let hardest = |serial| {
        R::generate(&R::Settings::default(), Order { seed: 1, serial, effort: Effort::FULL })
    };
    let (made, generation) = timed(|| (0..100).filter_map(|serial| hardest(serial).ok()).count());

    println!("{}", R::GAME);
    println!("  slowest solve: {slowest_solve:.1?}");
    println!("  hint, 99th percentile of {}: {:.1?}", hints.len(), hints[hints.len() * 99 / 100]);
    println!("  longest step of a hint: {slowest_step:.1?}");
    println!("  {made} of the hardest levels: {generation:.1?}");
}
