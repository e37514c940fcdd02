//! Lines of moves: solutions, `--moves` and the logs in saves.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use crate::{Outcome, Problem, Refusal, Rules};

/// Longer lines are refused.
pub const MAX_MOVES: usize = 10_000_000;

/// A move, and when it is played: `3@40` on tick 40, and plain `3` at rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timed<M> {
    pub play: M,
    pub tick: Option<u64>,
}

impl<M> Timed<M> {
    pub fn at_rest(play: M) -> Self {
        Self { play, tick: None }
    }
}

impl<M: Display> Display for Timed<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.play.fmt(f)?;
        self.tick.map_or(Ok(()), |tick| write!(f, "@{tick}"))
    }
}

impl<M: FromStr<Err = String>> FromStr for Timed<M> {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let Some((play, tick)) = word.split_once('@') else {
            return word.parse().map(Self::at_rest);
        };
        let tick: u32 = tick
            .parse()
            .map_err(|_| format!("`{word}` needs a tick from 0 to {} after the @", u32::MAX))?;
        Ok(Self { play: play.parse()?, tick: Some(tick.into()) })
    }
}

/// Reads moves that are separated by white space.
pub fn parse<M: FromStr<Err = String>>(text: &str) -> Result<Vec<Timed<M>>, Problem> {
    let parse_one = |(index, word): (usize, &str)| {
        if index == MAX_MOVES {
            return Err(at_move(index, "a line may hold at most 10 million moves"));
        }
        word.parse().map_err(|cause| at_move(index, cause))
    };
    text.split_whitespace().enumerate().map(parse_one).collect()
}

pub fn write(moves: &[impl Display]) -> String {
    let mut text = String::new();
    append(&mut text, moves);
    text
}

pub fn append(text: &mut String, moves: &[impl Display]) {
    for play in moves {
        let gap = if text.is_empty() { "" } else { " " };
        write!(text, "{gap}{play}").expect("writing to a string cannot fail");
    }
}

/// Waits for each move's moment and plays it, and returns the tick of each. The state is left just
/// after the last.
pub fn replay<R: Rules>(
    state: &mut R::State,
    moves: &[Timed<R::Move>],
) -> Result<Vec<u64>, Problem> {
    let mut ticks = Vec::with_capacity(moves.len());
    for (index, timed) in moves.iter().enumerate() {
        let illegal =
            |cause: &dyn Display| at_move(index, format!("`{timed}` is illegal: {cause}"));
        match timed.tick {
            Some(tick) if tick < R::tick(state) => {
                return Err(illegal(&format!("it is already tick {}", R::tick(state))));
            }
            Some(tick) => R::advance(state, tick, &mut ()),
            None => R::settle(state, &mut ()),
        }
        let played = match R::outcome(state) {
            Outcome::Playing => R::play(state, &timed.play, &mut ()),
            Outcome::Won => Err(Refusal("the level is already won")),
            Outcome::Lost if R::takes_back(state, &timed.play) => {
                R::play(state, &timed.play, &mut ())
            }
            Outcome::Lost => Err(Refusal("the level is already lost")),
        };
        played.map_err(|Refusal(cause)| illegal(&cause))?;
        ticks.push(R::tick(state));
    }
    Ok(ticks)
}

/// How a line ends, once everything has come to rest.
pub fn outcome<R: Rules>(
    mut state: R::State,
    moves: &[Timed<R::Move>],
) -> Result<Outcome, Problem> {
    replay::<R>(&mut state, moves)?;
    R::settle(&mut state, &mut ());
    Ok(R::outcome(&state))
}

fn at_move(index: usize, cause: impl Display) -> Problem {
    Problem::new(format!("move {}", index + 1), cause)
}
