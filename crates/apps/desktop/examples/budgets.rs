//! Times solving, hints and generation on one core, for `docs/performance.md`:
//! `cargo run --release --example budgets`.

use std::time::{Duration, Instant};

use content::Content;
use jam_rules::Jam;
use picture_rules::{BOOSTERS, BoosterId, Move, Picture};
use playthrough::{Hint, Playthrough};
use puzzle::{Effort, Generate, Order, Outcome, Rng, Rules, Save, SearchOptions, Verdict, json};
use tanks_rules::{Lane, Tanks};

const GAMES_PER_LEVEL: usize = 2;

fn main() {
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
    measure::<Picture>(|play, rng| {
        let shuffle = BoosterId(2);
        // The real booster has few uses, so its drags are made by hand.
        for drag in BOOSTERS[shuffle.0].plan(play.state(), rng) {
            _ = play.play(Move::Drag(drag));
        }
    });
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
    for file in Content::embedded().packs(R::GAME).into_values().flatten() {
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
