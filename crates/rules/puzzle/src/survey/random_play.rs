//! Measuring a level by playing it at random, where exploring all of it would cost too much.

use std::ops::RangeInclusive;

use crate::{
    Chance, Diagnosis, Difficulty, Explore, Facts, Outcome, Rng, Search, SearchOptions, Survey,
    Verdict, Wanted,
};

const MAX_GAMES: u64 = 10_000;

/// Whether a sample of games puts the level's [`Chance::luck`] in `wanted`. It stops as soon as the
/// answer is plainly no.
pub fn seems_to_need<R: Explore>(
    root: &R::State,
    wanted: &RangeInclusive<u32>,
    rng: &mut Rng,
) -> bool {
    const WINS: u64 = 32;
    let (mut games, mut wins) = (0, 0);
    while wins < WINS {
        games += 1;
        wins += u64::from(play::<R>(root, rng).1 == Outcome::Won);
        let doubt = 1 + 2 * u64::isqrt(wins);
        let too_hard = Chance::of((wins + doubt).min(games), games).luck() > *wanted.end();
        let too_easy = Chance::of(wins.saturating_sub(doubt), games).luck() < *wanted.start();
        if too_hard || too_easy {
            return false;
        }
    }
    wanted.contains(&Chance::of(wins, games).luck())
}

pub(super) fn diagnose<R: Explore>(
    root: &R::State,
    nodes: u64,
    wanted: Wanted,
) -> Diagnosis<R::Move> {
    let mut search = Survey::<R>::first_win(root, SearchOptions::DEFAULT);
    let mut verdict = search.run_while(nodes, wanted);

    let mut rng = Rng::new(0);
    let (mut games, mut wins, mut moves_played, mut losing) = (0, 0, 0, None);
    while games < MAX_GAMES && moves_played < nodes && wanted() {
        let (line, outcome) = play::<R>(root, &mut rng);
        games += 1;
        moves_played += line.len() as u64 * R::move_cost(root);
        if outcome != Outcome::Won {
            losing.get_or_insert(line);
            continue;
        }
        wins += 1;
        if verdict == Verdict::Unknown {
            verdict = Verdict::Solved(line);
        }
    }
    let moves = if let Verdict::Solved(line) = &verdict { line.len() } else { 0 };
    Diagnosis {
        verdict,
        losing,
        states: search.nodes(),
        random_wins: Some(Chance::of(wins, games)),
        exact: false,
        facts: Facts::new(),
        difficulty: Difficulty::new(Chance::of(wins + 1, games + 1).luck(), moves),
    }
}

fn play<R: Explore>(root: &R::State, rng: &mut Rng) -> (Vec<R::Move>, Outcome) {
    let (mut state, mut line, mut moves) = (root.clone(), Vec::new(), Vec::new());
    while R::outcome(&state) == Outcome::Playing {
        moves.clear();
        R::moves(&state, &mut moves);
        let Some(play) = rng.pick(&moves) else { break };
        state = R::after(&state, play);
        line.push(play.clone());
    }
    (line, R::outcome(&state))
}
