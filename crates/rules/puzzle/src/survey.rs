//! Memoised search, for games in which every move uses something up, so that no position recurs.

pub mod random_play;

use crate::{
    Chance, Diagnosis, Difficulty, Facts, Outcome, Positions, Rules, Search, SearchOptions,
    Verdict, Wanted,
};

/// Positions that a diagnosis explores before it turns to sampling.
const DIAGNOSIS_NODES: u64 = 3_000_000;

/// Rules whose positions can be listed.
pub trait Explore: Rules {
    /// Appends the legal moves of a state at rest, the most promising last.
    fn moves(state: &Self::State, moves: &mut Vec<Self::Move>);

    /// Appends bytes that are equal exactly when two states at rest have the same future.
    fn key(state: &Self::State, key: &mut Vec<u8>);

    /// About how many bytes a copy of the state keeps on the heap.
    fn heap_bytes(state: &Self::State) -> usize;

    /// How many ordinary moves one move of this level costs. Budgets are divided by it, so that a
    /// step takes about as long on a huge level as on a small one.
    fn move_cost(state: &Self::State) -> u64;

    /// The state at rest after a legal move.
    fn after(state: &Self::State, play: &Self::Move) -> Self::State {
        let mut next = state.clone();
        Self::play(&mut next, play, &mut ()).expect("`moves` lists legal moves");
        Self::settle(&mut next, &mut ());
        next
    }
}

/// A position whose moves are being tried.
struct Branch<R: Rules> {
    state: R::State,
    /// The move that led here; the root has none.
    came_by: Option<R::Move>,
    moves: u64,
    untried: u64,
    sum_of_chances: u128,
}

/// A depth-first walk that learns each position's chance of winning under random play.
pub struct Survey<R: Explore> {
    root: R::State,
    stop_at_first_win: bool,
    memory_bytes: usize,
    branch_bytes: usize,
    move_cost: u64,
    path: Vec<Branch<R>>,
    /// The untried moves of every branch on the path.
    untried: Vec<R::Move>,
    seen: Positions,
    /// Numbered like `seen`.
    chances: Vec<Chance>,
    key: Vec<u8>,
    nodes: u64,
}

impl<R: Explore> Survey<R> {
    /// Stops at the first win.
    pub fn first_win(root: &R::State, options: SearchOptions) -> Self {
        let mut survey = Self {
            root: root.clone(),
            stop_at_first_win: true,
            memory_bytes: options.memory_bytes,
            branch_bytes: size_of::<Branch<R>>() + R::heap_bytes(root),
            move_cost: R::move_cost(root),
            path: Vec::new(),
            untried: Vec::new(),
            seen: Positions::default(),
            chances: Vec::new(),
            key: Vec::new(),
            nodes: 0,
        };
        if R::outcome(root) == Outcome::Playing {
            survey.descend(root.clone(), None);
        }
        survey
    }

    /// Visits every position, or gives up after `nodes`.
    pub fn whole(root: &R::State, nodes: u64, wanted: Wanted) -> Option<Self> {
        let mut survey = Self::first_win(root, SearchOptions::DEFAULT);
        survey.stop_at_first_win = false;
        (survey.run_while(nodes, wanted) != Verdict::Unknown).then_some(survey)
    }

    /// The measurements for [`Rules::diagnose`].
    pub fn diagnose(root: &R::State, wanted: Wanted) -> Diagnosis<R::Move> {
        match Self::whole(root, DIAGNOSIS_NODES, wanted) {
            Some(mut survey) => survey.diagnosis(),
            None => random_play::diagnose::<R>(root, DIAGNOSIS_NODES, wanted),
        }
    }

    /// The measurements of a [`Survey::whole`].
    pub fn diagnosis(&mut self) -> Diagnosis<R::Move> {
        let random_wins = self.random_wins();
        let verdict = self.verdict();
        let moves = if let Verdict::Solved(line) = &verdict { line.len() } else { 0 };
        Diagnosis {
            verdict,
            losing: (random_wins < Chance::ALWAYS)
                .then(|| self.line(|chance| -(chance.raw() as i128))),
            states: self.chances.len() as u64,
            random_wins: Some(random_wins),
            exact: true,
            facts: Facts::new(),
            difficulty: Difficulty::new(random_wins.luck(), moves),
        }
    }

    /// The share of random play that wins, after a [`Survey::whole`].
    pub fn random_wins(&mut self) -> Chance {
        self.known(&self.root.clone()).expect("the survey is complete")
    }

    /// Plays a surveyed level to its end, each time choosing the move whose chance `rank`s highest.
    pub fn line<K: Ord>(&mut self, mut rank: impl FnMut(Chance) -> K) -> Vec<R::Move> {
        let (mut state, mut line, mut moves) = (self.root.clone(), Vec::new(), Vec::new());
        while R::outcome(&state) == Outcome::Playing {
            R::moves(&state, &mut moves);
            let ranked = moves.drain(..).map(|play| {
                let next = R::after(&state, &play);
                (rank(self.known(&next).expect("the survey is complete")), play, next)
            });
            let Some((_, play, next)) = ranked.max_by(|a, b| a.0.cmp(&b.0)) else { break };
            line.push(play);
            state = next;
        }
        line
    }

    fn verdict(&mut self) -> Verdict<R::Move> {
        if self.random_wins() == Chance::NEVER {
            return Verdict::Unsolvable;
        }
        Verdict::Solved(self.line(|chance| chance))
    }

    fn known(&mut self, state: &R::State) -> Option<Chance> {
        match R::outcome(state) {
            Outcome::Won => Some(Chance::ALWAYS),
            Outcome::Lost => Some(Chance::NEVER),
            Outcome::Playing => {
                self.key.clear();
                R::key(state, &mut self.key);
                self.seen.find(&self.key).map(|number| self.chances[number as usize])
            }
        }
    }

    fn descend(&mut self, state: R::State, came_by: Option<R::Move>) {
        let before = self.untried.len();
        R::moves(&state, &mut self.untried);
        let moves = (self.untried.len() - before) as u64;
        self.path.push(Branch { state, came_by, moves, untried: moves, sum_of_chances: 0 });
    }

    /// Remembers the deepest branch, whose moves have all been tried, and leaves it.
    fn ascend(&mut self) {
        let branch = self.path.pop().expect("there is a branch to leave");
        let chance = Chance::mean(branch.sum_of_chances, branch.moves);
        self.key.clear();
        R::key(&branch.state, &mut self.key);
        self.seen.add(&self.key);
        self.chances.push(chance);
        self.credit(chance);
    }

    fn credit(&mut self, chance: Chance) {
        if let Some(branch) = self.path.last_mut() {
            branch.sum_of_chances += chance.raw();
        }
    }

    /// A table that doubles holds its old and new memory at once, hence the third.
    fn out_of_memory(&self) -> bool {
        self.seen.bytes() + 8 * self.chances.capacity() + self.path.len() * self.branch_bytes
            > self.memory_bytes / 3
    }
}

impl<R: Explore> Search<R::Move> for Survey<R> {
    fn run(&mut self, nodes: u64) -> Option<Verdict<R::Move>> {
        let pause_at = self.nodes.saturating_add(nodes.div_ceil(self.move_cost));
        while let Some(branch) = self.path.last_mut() {
            if branch.untried == 0 {
                self.ascend();
                continue;
            }
            if self.nodes == pause_at {
                return None;
            }
            self.nodes += 1;
            branch.untried -= 1;
            let play = self.untried.pop().expect("the branch counted this move");
            let next = R::after(&branch.state, &play);
            match self.known(&next) {
                Some(Chance::ALWAYS) if self.stop_at_first_win => {
                    let so_far = self.path.iter().filter_map(|branch| branch.came_by.clone());
                    return Some(Verdict::Solved(so_far.chain([play]).collect()));
                }
                Some(chance) => self.credit(chance),
                None if self.out_of_memory() => return Some(Verdict::Unknown),
                None => self.descend(next, Some(play)),
            }
        }
        Some(self.verdict())
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
