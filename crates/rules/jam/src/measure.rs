//! How hard a level is. Random play almost never wins a large one, so levels are ordered by the luck
//! that a casual player needs.

use puzzle::{Chance, Diagnosis, Difficulty, Facts, Search, SearchOptions, Survey, Wanted};

use crate::player::{Player, Style};
use crate::solver::Solver;
use crate::{COLORS, Jam, Spot, State};

const GAMES: u64 = 2000;
/// A huge level gets fewer games.
const SAMPLE_TAPS: u64 = 2_000_000;
const SEARCH_NODES: u64 = 20_000_000;
/// Positions explored for the exact chance of random play.
const SURVEY_NODES: u64 = 50_000;
/// The same, when only that can tell whether the level can be lost.
const LONG_SURVEY_NODES: u64 = 3_000_000;

pub struct Sample {
    pub wins: u64,
    pub games: u64,
    /// The shortest game that was lost.
    pub losing: Option<Vec<Spot>>,
}

impl Sample {
    /// The same games for one level, everywhere.
    pub fn of(start: &State, style: Style) -> Self {
        Self::until(start, style, u64::MAX, GAMES.min(SAMPLE_TAPS / start.area() as u64))
    }

    /// Plays until there have been so many wins, or so many games.
    pub fn until(start: &State, style: Style, wins: u64, games: u64) -> Self {
        let (mut player, mut sample) =
            (Player::new(style, 1), Self { wins: 0, games: 0, losing: None });
        while sample.wins < wins && sample.games < games {
            sample.games += 1;
            if player.wins(start) {
                sample.wins += 1;
            } else if sample.losing.as_ref().is_none_or(|line| player.line.len() < line.len()) {
                sample.losing = Some(player.line.clone());
            }
        }
        sample
    }

    /// See [`Chance::luck`]. It is finite even with no win.
    pub fn luck(&self) -> u32 {
        Chance::of(self.wins + 1, self.games + 1).luck()
    }

    pub fn difficulty(&self, start: &State) -> Difficulty {
        Difficulty::new(self.luck(), start.standing())
    }

    fn chance(&self) -> Chance {
        Chance::of(self.wins, self.games)
    }
}

/// With few enough colours, any full bar holds a match.
pub fn could_fill_the_bar(start: &State) -> bool {
    let mut used = [0; COLORS];
    start
        .spots()
        .filter_map(|spot| start.cell(spot).color())
        .for_each(|color| used[color.index()] = 1);
    used.iter().sum::<usize>() * (start.figures().match_size - 1) >= start.figures().slots
}

pub fn diagnose(start: &State, wanted: Wanted) -> Diagnosis<Spot> {
    let [random, casual] = [Style::Random, Style::Casual].map(|style| Sample::of(start, style));
    // A character that is shut in for good loses every game, so the sample has seen that.
    let in_doubt = random.losing.is_none() && could_fill_the_bar(start);
    let survey = Survey::<Jam>::whole(
        start,
        if in_doubt { LONG_SURVEY_NODES } else { SURVEY_NODES },
        wanted,
    );
    let mut diagnosis = survey.map(|mut survey| survey.diagnosis()).unwrap_or_else(|| {
        let mut solver = Solver::new(start, SearchOptions::DEFAULT);
        Diagnosis {
            verdict: solver.run_while(SEARCH_NODES, wanted),
            states: solver.nodes(),
            random_wins: Some(random.chance()),
            losing: random.losing,
            exact: false,
            difficulty: Difficulty::default(),
            facts: Facts::new(),
        }
    });
    let can_lose = (diagnosis.exact || !in_doubt).then_some(diagnosis.losing.is_some());
    diagnosis.facts.insert("can_lose".into(), can_lose.into());
    diagnosis.facts.insert("casual_wins".into(), casual.chance().share().into());
    Diagnosis { difficulty: casual.difficulty(start), ..diagnosis }
}
