//! A playthrough and its view, joined, with the game's types erased.

use std::time::Duration;

use playthrough::{Hint, Playthrough};
use puzzle::{Countdown, Level, Outcome, Problem, Problems, Rules, Save, Score};
use scene::ease::Seconds;
use scene::{Canvas, Frame, Vec2};
use spans::Span;
use stage::{
    Change, Context, Control, GameInput, Gesture, Loss, PoolUse, Stage, Tool, View, Wish,
    sheet::Sheet,
};
use ui::{Key, Label, Widgets};

use crate::{Action, pages::board_room};

pub trait Session {
    fn level_id(&self) -> &str;
    fn outcome(&self) -> Outcome;
    /// The same, once the view has caught up with it.
    fn shown_outcome(&self) -> Outcome;
    fn loss(&self) -> Option<Loss>;
    fn praise(&self) -> Option<Label>;
    fn score(&self) -> Option<Score>;
    fn loading(&self) -> Option<f32>;
    fn copy(&self) -> Option<String>;
    fn percent_done(&self) -> Option<u8>;
    fn shortcut(&self, key: Key) -> Option<Control>;
    fn pools(&self) -> Vec<PoolUse>;
    fn moves(&self) -> usize;
    fn can_undo(&self) -> bool;
    /// Whether the rules have more to do without any input.
    fn is_busy(&self) -> bool;
    /// Whether the rules or the animation have.
    fn is_moving(&self) -> bool;
    /// A move is given as its gesture, once it is time to play it.
    fn hint(&self) -> Hint<Option<Gesture>>;
    /// How to make a move that is written as in a level file.
    fn locate(&self, written: &str) -> Option<Gesture>;
    fn cell_corners(&self, cell: [usize; 2]) -> Option<[Vec2; 4]>;
    fn countdown(&self) -> Option<Countdown>;
    /// The time until a running countdown next reads differently.
    fn next_reading(&self) -> Option<Duration>;
    fn tool(&self, number: usize) -> Option<Tool>;

    /// Opens another level or save. If it is faulty, the present one stays.
    fn open(&mut self, text: &str, stage: &mut Stage) -> Result<(), Problems>;
    /// Opens a level without validating it. The caller sees to it that the rules can start it.
    fn open_draft(&mut self, text: &str, stage: &mut Stage) -> Result<(), Problems>;
    /// Gives the level an id of its own, unless it is the same puzzle as the level in `text`.
    fn distinguish_from(&mut self, text: &str);
    fn input(&mut self, input: GameInput, stage: &mut Stage);
    fn advance(&mut self, time: Duration, stage: &mut Stage);
    /// Runs the view's clock on, and not the rules'.
    fn skip_animation(&mut self);
    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage);
    fn controls(&mut self, widgets: &mut Widgets<Action>, canvas: &mut Canvas, stage: &mut Stage);
    fn card(
        &mut self,
        card: (u8, Sheet),
        widgets: &mut Widgets<Action>,
        canvas: &mut Canvas,
        stage: &mut Stage,
    );
    /// A new level comes back as its text.
    fn act(&mut self, control: u16, stage: &mut Stage) -> Option<Wish<String>>;
    fn use_tool(&mut self, number: usize, stage: &mut Stage);
    fn set_best(&mut self, best: Option<&[Score; 2]>);
    fn paste(&mut self, text: &str, stage: &mut Stage) -> Option<Result<(), String>>;
    fn undo(&mut self, stage: &mut Stage);
    /// Keeps the first `moves` moves.
    fn rewind(&mut self, moves: usize, stage: &mut Stage);
    fn restart(&mut self, stage: &mut Stage);
    /// Has these moves, or with none the log again, play themselves. Returns the time until the last.
    fn schedule(&mut self, moves: Option<&str>, stage: &mut Stage) -> Result<Duration, Problem>;

    fn ask_for_hint(&mut self);
    fn dismiss_hint(&mut self);
    fn think(&mut self) -> bool;

    fn cheat(&mut self, cheat: Cheat, stage: &mut Stage);

    fn is_unsaved(&self) -> bool;
    fn save(&mut self) -> String;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cheat {
    /// It lasts until the level is opened, undone or restarted.
    End(Outcome),
    Refill,
}

pub struct SessionOf<V: View> {
    play: Playthrough<V::Rules>,
    view: V,
    /// The view's time, which only runs while the game does.
    time: Duration,
    forced: Option<Outcome>,
}

fn context<V: View>(stage: &mut Stage, now: Seconds) -> Context<'_> {
    Context { room: board_room(&stage.screen, V::ABOUT.has_tools), stage, now }
}

/// Returns whether the view has had a say in the level.
fn prepare<V: View>(save: &mut Save<V::Rules>, stage: &Stage) -> bool {
    let is_open = save.log.is_empty() && save.level.solution.is_none();
    if is_open {
        V::prepare(&mut save.level.layout, stage);
    }
    is_open
}

fn begin<V: View>(text: &str, stage: &Stage) -> Result<Playthrough<V::Rules>, Problems> {
    let mut save = Save::<V::Rules>::read(text)?;
    if prepare::<V>(&mut save, stage) {
        Problems::check(V::Rules::validate(&save.level.layout))?;
    }
    Ok(Playthrough::new(save)?)
}

impl<V: View> SessionOf<V> {
    pub fn new(text: &str, stage: &mut Stage) -> Result<Self, Problems> {
        let play = begin::<V>(text, stage)?;
        let mut session = Self { play, view: V::new(stage), time: Duration::ZERO, forced: None };
        session.show(Change::Opened, stage);
        Ok(session)
    }

    fn now(&self) -> Seconds {
        self.time.as_secs_f64()
    }

    fn show(&mut self, change: Change, stage: &mut Stage) {
        self.forced = None;
        self.view.show(&self.play, change, &mut context::<V>(stage, self.now()));
    }

    /// `go` says whether it went back in time, which no event tells of.
    fn go_back(&mut self, go: impl FnOnce(&mut Playthrough<V::Rules>) -> bool, stage: &mut Stage) {
        self.forced = None;
        match go(&mut self.play) {
            true => self.show(Change::Rewound, stage),
            false => self.animate_events(stage),
        }
    }

    fn animate_events(&mut self, stage: &mut Stage) {
        let _span = Span::Animation.enter();
        let now = self.now();
        self.play.take_events(|play, event, age| {
            self.view.event(play, event, &mut context::<V>(stage, now - age))
        });
    }
}

impl<V: View> Session for SessionOf<V> {
    fn level_id(&self) -> &str {
        &self.play.level().id
    }

    fn outcome(&self) -> Outcome {
        self.forced.unwrap_or_else(|| self.play.outcome())
    }

    fn shown_outcome(&self) -> Outcome {
        if self.view.is_behind(self.now()) { Outcome::Playing } else { self.outcome() }
    }

    fn loss(&self) -> Option<Loss> {
        self.view.loss(&self.play)
    }

    fn praise(&self) -> Option<Label> {
        self.view.praise(&self.play)
    }

    fn score(&self) -> Option<Score> {
        V::Rules::score(self.play.state()).filter(|_| self.forced.is_none())
    }

    fn loading(&self) -> Option<f32> {
        self.view.loading()
    }

    fn copy(&self) -> Option<String> {
        self.view.copy(&self.play)
    }

    fn set_best(&mut self, best: Option<&[Score; 2]>) {
        self.view.set_best(best);
    }

    fn paste(&mut self, text: &str, stage: &mut Stage) -> Option<Result<(), String>> {
        self.view.paste(&mut self.play, text).inspect(|_| self.animate_events(stage))
    }

    fn percent_done(&self) -> Option<u8> {
        V::Rules::percent_done(self.play.state())
    }

    fn shortcut(&self, key: Key) -> Option<Control> {
        self.view.shortcut(key)
    }

    fn controls(&mut self, widgets: &mut Widgets<Action>, canvas: &mut Canvas, stage: &mut Stage) {
        let now = self.now();
        self.view.controls(&self.play, widgets, canvas, &mut context::<V>(stage, now));
    }

    fn card(
        &mut self,
        card: (u8, Sheet),
        widgets: &mut Widgets<Action>,
        canvas: &mut Canvas,
        stage: &mut Stage,
    ) {
        self.view.card(&self.play, card, widgets, canvas, stage);
    }

    fn act(&mut self, control: u16, stage: &mut Stage) -> Option<Wish<String>> {
        let now = self.now();
        let wish = self.view.act(&mut self.play, control, &mut context::<V>(stage, now));
        self.animate_events(stage);
        Some(match wish? {
            Wish::Card(card) => Wish::Card(card),
            Wish::Close => Wish::Close,
            Wish::Open(layout) => Wish::Open(Level::<V::Rules>::of(layout).write()),
        })
    }

    fn pools(&self) -> Vec<PoolUse> {
        self.view.pools()
    }

    fn moves(&self) -> usize {
        self.play.moves()
    }

    fn can_undo(&self) -> bool {
        self.play.can_undo()
    }

    fn is_busy(&self) -> bool {
        self.play.is_busy()
    }

    fn is_moving(&self) -> bool {
        self.is_busy() || self.view.is_moving(self.now())
    }

    fn hint(&self) -> Hint<Option<Gesture>> {
        match self.play.hint() {
            Hint::None => Hint::None,
            Hint::Thinking => Hint::Thinking,
            Hint::Move(play) => {
                Hint::Move(self.view.locate(&self.play, play).filter(|_| !self.is_busy()))
            }
            &Hint::Stuck { proven, keep } => Hint::Stuck { proven, keep },
        }
    }

    fn locate(&self, written: &str) -> Option<Gesture> {
        self.view.locate(&self.play, &written.parse().ok()?)
    }

    fn countdown(&self) -> Option<Countdown> {
        self.play.countdown()
    }

    fn next_reading(&self) -> Option<Duration> {
        self.play.next_reading()
    }

    fn tool(&self, number: usize) -> Option<Tool> {
        self.view.tool(&self.play, number)
    }

    fn use_tool(&mut self, number: usize, stage: &mut Stage) {
        self.view.use_tool(&mut self.play, number);
        self.advance(Duration::ZERO, stage);
    }

    fn undo(&mut self, stage: &mut Stage) {
        self.go_back(Playthrough::undo, stage);
    }

    fn open(&mut self, text: &str, stage: &mut Stage) -> Result<(), Problems> {
        self.play = begin::<V>(text, stage)?;
        self.show(Change::Opened, stage);
        Ok(())
    }

    fn open_draft(&mut self, text: &str, stage: &mut Stage) -> Result<(), Problems> {
        let mut save = Save::fresh(Level::read_unchecked(text)?);
        prepare::<V>(&mut save, stage);
        self.play = Playthrough::new(save)?;
        self.show(Change::Opened, stage);
        Ok(())
    }

    fn cell_corners(&self, cell: [usize; 2]) -> Option<[Vec2; 4]> {
        self.view.cell_corners(cell)
    }

    fn cheat(&mut self, cheat: Cheat, stage: &mut Stage) {
        match cheat {
            _ if !stage::DEVELOPER => {}
            Cheat::End(outcome) => self.forced = Some(outcome),
            // The level itself is given more, so that its log stays legal.
            Cheat::Refill => {
                if let Ok(mut save) = Save::<V::Rules>::read(&self.save()) {
                    V::refill(&mut save.level.layout, self.play.state());
                    _ = self.open(&save.write(), stage);
                }
            }
        }
    }

    fn distinguish_from(&mut self, text: &str) {
        if !Level::<V::Rules>::read(text)
            .is_ok_and(|other| other.layout == self.play.level().layout)
        {
            self.play.rename(Level::<V::Rules>::id_for(&self.play.level().layout));
        }
    }

    fn input(&mut self, input: GameInput, stage: &mut Stage) {
        let now = self.now();
        self.view.input(&mut self.play, input, &mut context::<V>(stage, now));
        self.animate_events(stage);
    }

    fn advance(&mut self, time: Duration, stage: &mut Stage) {
        self.time += time;
        {
            let _span = Span::Rules.enter();
            self.play.advance(time);
        }
        let _span = Span::Animation.enter();
        self.animate_events(stage);
        let now = self.now();
        self.view.update(&mut self.play, &mut context::<V>(stage, now));
        self.animate_events(stage);
    }

    fn skip_animation(&mut self) {
        self.time += Duration::from_secs(2);
    }

    fn draw(&mut self, frame: &mut Frame, stage: &mut Stage) {
        frame.backdrop = V::ABOUT.backdrop;
        self.view.draw(&self.play, frame, &mut context::<V>(stage, self.now()));
    }

    fn rewind(&mut self, moves: usize, stage: &mut Stage) {
        self.go_back(|play| play.rewind(moves), stage);
    }

    fn restart(&mut self, stage: &mut Stage) {
        self.go_back(Playthrough::restart, stage);
    }

    fn schedule(&mut self, moves: Option<&str>, stage: &mut Stage) -> Result<Duration, Problem> {
        if let Some(moves) = moves {
            return self.play.schedule(V::Rules::read_line(moves)?);
        }
        let time = self.play.rerun();
        self.show(Change::Opened, stage);
        Ok(time)
    }

    fn ask_for_hint(&mut self) {
        self.play.ask_for_hint();
    }

    fn dismiss_hint(&mut self) {
        self.play.dismiss_hint();
    }

    fn think(&mut self) -> bool {
        self.play.think()
    }

    fn is_unsaved(&self) -> bool {
        self.play.is_unsaved()
    }

    fn save(&mut self) -> String {
        self.play.save(self.view.remembered())
    }
}
