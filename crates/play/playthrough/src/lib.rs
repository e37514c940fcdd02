//! One level being played, for any game: move log, clock, undo, hints and saving.
//!
//! The log is the truth. The state is what the log leads to, and undo plays a shorter log.

mod clock;
mod hint;

use std::collections::VecDeque;
use std::time::Duration;

use clock::Clock;
pub use hint::Hint;
use hint::Hinter;
use puzzle::{
    Countdown, Level, Outcome, Problem, Refusal, Rules, Save, TICKS_PER_SECOND, Timed, line,
};
use serde_json::Value;

pub struct Playthrough<R: Rules> {
    save: Save<R>,
    state: R::State,
    clock: Clock,
    events: Vec<(u64, R::Event)>,
    /// Moves that play themselves, each on its tick.
    script: VecDeque<(u64, R::Move)>,
    hinter: Hinter<R>,
    unsaved: bool,
    /// The text of the log's first so many moves, so that saving a long game costs no more than a copy.
    written: (String, usize),
}

impl<R: Rules> Playthrough<R> {
    /// Goes on from a save, or starts a fresh one.
    pub fn new(mut save: Save<R>) -> Result<Self, Problem> {
        let mut state = save.start();
        let ticks = line::replay::<R>(&mut state, &save.log)?;
        save.log.iter_mut().zip(ticks).for_each(|(timed, tick)| timed.tick = Some(tick));
        R::advance(&mut state, save.tick, &mut ());
        Ok(Self {
            clock: Clock::at(R::tick(&state)),
            events: Vec::with_capacity(1024),
            script: VecDeque::new(),
            hinter: Hinter::default(),
            unsaved: true,
            written: (line::write(&save.log), save.log.len()),
            save,
            state,
        })
    }

    pub fn level(&self) -> &Level<R> {
        &self.save.level
    }

    pub fn rename(&mut self, id: String) {
        self.save.rename(id);
    }

    pub fn state(&self) -> &R::State {
        &self.state
    }

    /// What the view last gave to [`Playthrough::save`].
    pub fn remembered(&self) -> Option<&Value> {
        self.save.view.as_ref()
    }

    /// The state before any move.
    pub fn start(&self) -> R::State {
        self.save.start()
    }

    pub fn outcome(&self) -> Outcome {
        R::outcome(&self.state)
    }

    /// How many moves are in the log.
    pub fn moves(&self) -> usize {
        self.save.log.len()
    }

    /// Whether the rules will do something more without any input.
    pub fn is_busy(&self) -> bool {
        !R::at_rest(&self.state) || !self.script.is_empty()
    }

    /// Seconds since `tick`, or until it if negative.
    pub fn age(&self, tick: u64) -> f64 {
        self.clock.age(tick)
    }

    /// Plays a move now. A refused one leaves no trace.
    pub fn play(&mut self, play: R::Move) -> Result<(), Refusal> {
        if self.outcome() != Outcome::Playing && !R::takes_back(&self.state, &play) {
            return Err(Refusal("the level is over"));
        }
        R::play(&mut self.state, &play, &mut self.events)?;
        self.hinter.note_move(&play);
        self.save.log.push(Timed { play, tick: Some(R::tick(&self.state)) });
        self.unsaved = true;
        Ok(())
    }

    /// Lets time pass. One long step ends exactly where many short ones do.
    pub fn advance(&mut self, time: Duration) {
        let (was_busy, before) = (self.is_busy(), (self.clock_reading(), self.outcome()));
        self.clock.run(time);
        while let Some((tick, play)) =
            self.script.pop_front_if(|(tick, _)| *tick <= self.clock.tick())
        {
            R::advance(&mut self.state, tick, &mut self.events);
            if self.play(play).is_err() {
                self.script.clear();
            }
        }
        R::advance(&mut self.state, self.clock.tick(), &mut self.events);
        self.unsaved |=
            was_busy && !self.is_busy() || before != (self.clock_reading(), self.outcome());
    }

    pub fn countdown(&self) -> Option<Countdown> {
        R::countdown(&self.state)
    }

    fn clock_reading(&self) -> Option<[u64; 2]> {
        let stopwatch = || Some([R::stopwatch(&self.state)? / TICKS_PER_SECOND, 0]);
        self.countdown().map(|clock| [clock.seconds(), clock.frozen_seconds()]).or_else(stopwatch)
    }

    /// The time until a clock that is running next reads differently.
    pub fn next_reading(&self) -> Option<Duration> {
        let stopwatch =
            R::stopwatch(&self.state).map(|ticks| TICKS_PER_SECOND - ticks % TICKS_PER_SECOND);
        let ticks = self.countdown().map(Countdown::ticks_to_change).or(stopwatch)?;
        (self.outcome() == Outcome::Playing).then(|| self.clock.until(self.clock.tick() + ticks))
    }

    /// Passes on what the rules have done since the last call, oldest first, each with its age.
    pub fn take_events(&mut self, mut handle: impl FnMut(&Self, R::Event, f64)) {
        let mut events = std::mem::take(&mut self.events);
        events.drain(..).for_each(|(tick, event)| handle(self, event, self.age(tick)));
        self.events = events;
    }

    /// Has `moves` play themselves as time passes. Returns the time until the last.
    pub fn schedule(&mut self, moves: Vec<Timed<R::Move>>) -> Result<Duration, Problem> {
        let ticks = line::replay::<R>(&mut self.state.clone(), &moves)?;
        let wait = ticks.last().map_or(Duration::ZERO, |&last| self.clock.until(last));
        self.script = ticks.into_iter().zip(moves.into_iter().map(|timed| timed.play)).collect();
        Ok(wait)
    }

    /// Starts again, and has the log play itself as it was played. Returns the time that takes.
    pub fn rerun(&mut self) -> Duration {
        let log = std::mem::take(&mut self.save.log);
        self.go_to(0);
        self.schedule(log).expect("the log was legal")
    }

    pub fn can_undo(&self) -> bool {
        match R::UNDO {
            Some(_) => R::can_undo(&self.state),
            None => self.moves() > 0 && self.outcome() != Outcome::Won,
        }
    }

    /// Takes back the last move. Returns whether that went back in time, which no event tells of.
    pub fn undo(&mut self) -> bool {
        self.rewind(self.moves().saturating_sub(1))
    }

    /// Takes back all but the first `moves` moves. Returns the same as [`Playthrough::undo`].
    pub fn rewind(&mut self, moves: usize) -> bool {
        if let Some(undo) = R::UNDO {
            (moves..self.moves()).for_each(|_| _ = self.play(undo.clone()));
            return false;
        }
        if let Some(tick) = self.save.log.get(moves).and_then(|undone| undone.tick) {
            self.save.log.truncate(moves);
            self.go_to(tick);
        }
        true
    }

    /// Begins the level again. Returns whether that went back in time, to today's figures.
    pub fn restart(&mut self) -> bool {
        if let Some(restart) = R::RESTART {
            _ = self.play(restart);
            return false;
        }
        self.save.log.clear();
        self.save.figures = R::Figures::default();
        self.go_to(0);
        true
    }

    fn go_to(&mut self, tick: u64) {
        self.save.tick = tick;
        self.state = self.save.state().expect("the start of a legal log is legal");
        self.clock = Clock::at(tick);
        self.events.clear();
        self.script.clear();
        self.written = Default::default();
        self.hinter.dismiss();
        self.unsaved = true;
    }

    pub fn hint(&self) -> &Hint<R::Move> {
        &self.hinter.hint
    }

    /// The rest of the win that the hint comes from.
    pub fn plan(&self) -> &[Timed<R::Move>] {
        &self.hinter.plan
    }

    /// Begins to look for the next move of a win. [`Playthrough::think`] does the work.
    pub fn ask_for_hint(&mut self) {
        if matches!(self.hint(), Hint::None) {
            self.hinter.begin(&self.state, &self.save);
        }
    }

    pub fn dismiss_hint(&mut self) {
        self.hinter.dismiss();
    }

    /// One short step of the search for a hint. Returns whether there is more to do.
    pub fn think(&mut self) -> bool {
        self.hinter.think(&self.save);
        matches!(self.hint(), Hint::Thinking)
    }

    /// Whether something has changed since the last [`Playthrough::save`].
    pub fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    /// The text of the save file.
    pub fn save(&mut self, view: Option<Value>) -> String {
        self.unsaved = false;
        (self.save.tick, self.save.view) = (R::tick(&self.state), view);
        let (log, moves) = &mut self.written;
        line::append(log, &self.save.log[std::mem::replace(moves, self.save.log.len())..]);
        self.save.write_with(log)
    }
}
