//! Hints: the next move of a win or, failing that, the last position known to have one.

use puzzle::{Outcome, Rules, Save, Search, Timed, Verdict, line};

const NODES_PER_STEP: u64 = 200;
/// Each time this much more has been spent, the position in hand counts as unknown.
const NODES_PER_POSITION: u64 = 1_000_000;
/// After this much in all, the search stops going back move by move and offers the start.
const NODES_PER_HINT: u64 = 4_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Hint<M> {
    #[default]
    None,
    Thinking,
    /// To be played at rest.
    Move(M),
    /// No win was found. `proven` if there is none. Rewinding to `keep` moves is the way out.
    Stuck {
        proven: bool,
        keep: usize,
    },
}

pub struct Hinter<R: Rules> {
    pub hint: Hint<R::Move>,
    search: Option<Box<dyn Search<R::Move>>>,
    /// The position being searched is the one after this many moves.
    moves: usize,
    /// That position, in a game whose undo is a move.
    earlier: Option<R::State>,
    /// Set once the present position has failed: whether that was a proof.
    proven: Option<bool>,
    nodes: u64,
    /// The rest of the last win that was found. While it still wins, hints follow it, so following
    /// hints never goes round in circles.
    pub plan: Vec<Timed<R::Move>>,
}

impl<R: Rules> Default for Hinter<R> {
    fn default() -> Self {
        Self {
            hint: Hint::None,
            search: None,
            moves: 0,
            earlier: None,
            proven: None,
            nodes: 0,
            plan: Vec::new(),
        }
    }
}

impl<R: Rules> Hinter<R> {
    pub fn begin(&mut self, state: &R::State, save: &Save<R>) {
        if line::outcome::<R>(state.clone(), &self.plan) == Ok(Outcome::Won) {
            self.hint = self.first_of_plan();
        } else {
            let search = Some(search(state.clone(), save));
            *self = Self {
                hint: Hint::Thinking,
                search,
                moves: save.log.len(),
                earlier: R::UNDO.map(|_| state.clone()),
                ..Self::default()
            };
        }
    }

    pub fn dismiss(&mut self) {
        (self.hint, self.search) = (Hint::None, None);
    }

    pub fn note_move(&mut self, play: &R::Move) {
        self.dismiss();
        if self.plan.first().is_some_and(|planned| planned.play == *play) {
            self.plan.remove(0);
        }
    }

    fn first_of_plan(&self) -> Hint<R::Move> {
        self.plan.first().map_or(Hint::None, |planned| Hint::Move(planned.play.clone()))
    }

    pub fn think(&mut self, save: &Save<R>) {
        let Some(search) = &mut self.search else { return };
        self.nodes += NODES_PER_STEP;
        let too_long = self.nodes.is_multiple_of(NODES_PER_POSITION);
        let Some(verdict) = search.run(NODES_PER_STEP).or(too_long.then_some(Verdict::Unknown))
        else {
            return;
        };
        self.search = None;
        self.hint = match (verdict, self.proven) {
            (Verdict::Solved(line), None) => {
                self.plan = line.into_iter().map(Timed::at_rest).collect();
                self.first_of_plan()
            }
            (Verdict::Solved(_), Some(proven)) => Hint::Stuck { proven, keep: self.moves },
            (failure, _) => self.go_back(save, failure == Verdict::Unsolvable),
        };
    }

    fn go_back(&mut self, save: &Save<R>, is_proof: bool) -> Hint<R::Move> {
        let proven = *self.proven.get_or_insert(is_proof);
        if let Some(state) = &mut self.earlier {
            let mut undone = R::step_back(state);
            self.moves -= undone;
            while undone > 0 && self.nodes > NODES_PER_HINT {
                undone = R::step_back(state);
                self.moves -= undone;
            }
            self.search = (undone > 0).then(|| search(state.clone(), save));
            return if undone > 0 {
                Hint::Thinking
            } else {
                Hint::Stuck { proven, keep: self.moves }
            };
        }
        if self.moves <= 1 || self.nodes > NODES_PER_HINT {
            return Hint::Stuck { proven, keep: 0 };
        }
        self.moves -= 1;
        let mut state = save.start();
        line::replay::<R>(&mut state, &save.log[..self.moves]).expect("the log is legal");
        self.search = Some(search(state, save));
        Hint::Thinking
    }
}

fn search<R: Rules>(mut state: R::State, save: &Save<R>) -> Box<dyn Search<R::Move>> {
    let solution = R::read_line(save.level.solution.as_deref().unwrap_or("")).unwrap_or_default();
    R::settle(&mut state, &mut ());
    R::hint(&state, &solution.into_iter().map(|timed| timed.play).collect::<Vec<_>>())
}
