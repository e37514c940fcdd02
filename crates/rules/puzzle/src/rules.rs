//! The one trait that a game's rules implement.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Collection, Diagnosis, Level, Problem, Search, SearchOptions, Timed, Wanted, line};

/// Game time is whole ticks at this rate, whatever the display does.
pub const TICKS_PER_SECOND: u64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

impl Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        })
    }
}

/// Why a move cannot be played. A refused move changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal(pub &'static str);

/// The clock of a game that is played against time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Countdown {
    pub ticks_left: u64,
    /// It stands still for this long first.
    pub frozen_ticks: u64,
}

impl Countdown {
    /// What the clock reads. It shows 0 only on its last instant.
    pub fn seconds(self) -> u64 {
        self.ticks_left.div_ceil(TICKS_PER_SECOND)
    }

    pub fn frozen_seconds(self) -> u64 {
        self.frozen_ticks.div_ceil(TICKS_PER_SECOND)
    }

    /// Ticks until another whole second of it, or of its freeze, has gone.
    pub fn ticks_to_change(self) -> u64 {
        let running = if self.frozen_ticks > 0 { self.frozen_ticks } else { self.ticks_left };
        running.saturating_sub(1) % TICKS_PER_SECOND + 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub moves: usize,
    pub pushes: usize,
    pub solution: String,
}

/// Named figures about a level, for reports.
pub type Facts = serde_json::Map<String, serde_json::Value>;

/// Where the rules say what happened, and on which tick. Searches pass `&mut ()`.
pub trait Events<E> {
    fn record(&mut self, tick: u64, event: E);
}

impl<E> Events<E> for () {
    fn record(&mut self, _: u64, _: E) {}
}

impl<E> Events<E> for Vec<(u64, E)> {
    fn record(&mut self, tick: u64, event: E) {
        self.push((tick, event));
    }
}

/// One game's rules: the single implementation behind play, solver, hints and replays.
pub trait Rules: Sized + 'static {
    /// The game's name in files and on the command line.
    const GAME: &'static str;

    /// Undo usually goes back in time. A game in which it must not refund anything makes it a move.
    const UNDO: Option<Self::Move> = None;

    /// Likewise for a game in which a restart can be undone.
    const RESTART: Option<Self::Move> = None;

    /// The extensions of the game's own files of many levels. It writes the first.
    const COLLECTIONS: &'static [&'static str] = &[];

    /// The game's own fields of a level file. It can hold a faulty or unfinished level.
    type Layout: Clone + Debug + PartialEq + Serialize + DeserializeOwned + JsonSchema + Send + Sync;
    /// Tunable figures that can change an outcome. A save carries those it was played under.
    type Figures: Clone + Debug + PartialEq + Default + Serialize + DeserializeOwned;
    type State: Clone + Debug + PartialEq + Send;
    type Move: Clone + Debug + PartialEq + Display + FromStr<Err = String> + Send;
    type Event;

    /// Names every fault. Only a layout with none may be started.
    fn validate(layout: &Self::Layout) -> Vec<Problem>;

    fn facts(layout: &Self::Layout) -> Facts;

    /// The place of each field that names a picture, and the picture's name.
    fn pictures(_layout: &Self::Layout) -> Vec<(String, String)> {
        Vec::new()
    }

    fn read_line(text: &str) -> Result<Vec<Timed<Self::Move>>, Problem> {
        line::parse(text)
    }

    fn write_line(moves: &[Self::Move]) -> String {
        line::write(moves)
    }

    /// `companion` is the JSON file of the same name, if there is one.
    fn read_collection(
        _bytes: &[u8],
        _companion: Option<&str>,
    ) -> Result<Collection<Level<Self>>, Problem> {
        Err(Problem::new("file", "a level of this game is a JSON object"))
    }

    /// A collection of this one level.
    fn write_collection(_level: &Level<Self>) -> Option<String> {
        None
    }

    fn start(layout: &Self::Layout, figures: &Self::Figures) -> Self::State;

    /// Makes a move on the present tick.
    fn play(
        state: &mut Self::State,
        play: &Self::Move,
        events: &mut impl Events<Self::Event>,
    ) -> Result<(), Refusal>;

    fn tick(state: &Self::State) -> u64;

    /// Lets time pass until `tick`. Ticks on which nothing happens must cost nothing.
    fn advance(state: &mut Self::State, tick: u64, events: &mut impl Events<Self::Event>);

    /// Lets time pass until the state is at rest.
    fn settle(_state: &mut Self::State, _events: &mut impl Events<Self::Event>) {}

    /// Whether everything that the moves so far set going has ended.
    fn at_rest(_state: &Self::State) -> bool {
        true
    }

    fn outcome(state: &Self::State) -> Outcome;

    fn countdown(_state: &Self::State) -> Option<Countdown> {
        None
    }

    /// The ticks on a clock that counts up, once it has started.
    fn stopwatch(_state: &Self::State) -> Option<u64> {
        None
    }

    /// For a game whose levels take more than one sitting.
    fn percent_done(_state: &Self::State) -> Option<u8> {
        None
    }

    /// For a game that keeps each level's best wins.
    fn score(_state: &Self::State) -> Option<Score> {
        None
    }

    /// Takes back as many moves as it needs to reach a position that a hint should try next, and
    /// returns how many uses of [`Rules::UNDO`] that is.
    fn step_back(_state: &mut Self::State) -> usize {
        0
    }

    /// Whether [`Rules::UNDO`] would be accepted.
    fn can_undo(_state: &Self::State) -> bool {
        false
    }

    /// Whether a move may be played after a loss, because it takes the loss back.
    fn takes_back(state: &Self::State, play: &Self::Move) -> bool {
        Self::can_undo(state)
            && [Self::UNDO, Self::RESTART].iter().flatten().any(|known| known == play)
    }

    /// Begins a search for a win from a state at rest.
    fn search(state: &Self::State, options: SearchOptions) -> Box<dyn Search<Self::Move>>;

    /// The same, for a hint. It may lean on the level's stored `solution`, which may be empty or wrong.
    fn hint(state: &Self::State, _solution: &[Self::Move]) -> Box<dyn Search<Self::Move>> {
        Self::search(state, SearchOptions::HINT)
    }

    /// Measures a level from its first state.
    fn diagnose(state: &Self::State) -> Diagnosis<Self::Move> {
        Self::diagnose_while(state, &|| true)
    }

    fn diagnose_while(state: &Self::State, wanted: Wanted) -> Diagnosis<Self::Move>;
}
