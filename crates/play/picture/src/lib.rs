//! Picture Blocks as the player sees it.

mod controls;
mod goals;
mod grid;
mod hold;
mod pieces;
mod style;

use controls::Controls;
use goals::Goals;
use grid::Grid;
use haptics::Pulse;
use picture_rules::{BOOSTERS, BoosterId, Event, HINT, Layout, Move, Picture, State};
use pieces::Pieces;
use playthrough::{Hint, Playthrough};
use puzzle::{Outcome, Rng};
use scene::ease::Seconds;
use scene::{Backdrop, Color, Frame, Rect, Vec2};
use stage::{About, Change, Context, GameInput, Gesture, Loss, Stage, Tool, View};
use style::Style;
use ui::theme::Tone;

/// The clock ticks aloud from this many seconds down.
const TICKING_SECONDS: u64 = 5;
/// The uses of each booster after a refill.
const PLENTY: u32 = 9;

pub struct PictureView {
    grid: Grid,
    pieces: Pieces,
    goals: Goals,
    controls: Controls,
    /// The Hint booster has been pressed. Its use is spent only once there is a move to show.
    awaits_hint: bool,
    seconds_shown: u64,
}

impl View for PictureView {
    type Rules = Picture;

    const ABOUT: About = About {
        title: "Picture Blocks",
        picture: "hub/picture",
        tone: Tone::GREEN,
        backdrop: Backdrop { top: Color::hex(0x4fd1a5), bottom: Color::hex(0xd6f5a8) },
        lessons: &[
            "Drag the pieces together!",
            "Finish every picture in time!",
            "Slide pieces around the walls.",
            "Arrows show how a piece can move.",
            "Move a piece out of the way first!",
        ],
        welcome: Some("Slide the pieces until every picture is whole, before the clock runs out."),
        has_tools: true,
        goes_on: true,
        ..About::PLAIN
    };

    fn new(stage: &mut Stage) -> Self {
        Self {
            grid: Grid::new(Style::load(stage)),
            pieces: Pieces::new(stage),
            goals: Goals::default(),
            controls: Controls::default(),
            awaits_hint: false,
            seconds_shown: 0,
        }
    }

    fn show(&mut self, play: &Playthrough<Picture>, change: Change, context: &mut Context) {
        let (state, now) = (play.state(), context.now);
        (self.controls, self.awaits_hint) = (Controls::default(), false);
        if change == Change::Opened {
            self.grid.open(state);
            self.pieces.open(state, context.stage, now);
            self.goals = Goals::new(state);
        }
        self.follow(play, now);
    }

    fn input(&mut self, play: &mut Playthrough<Picture>, input: GameInput, context: &mut Context) {
        if let Some(drag) = self.controls.input(input, play, &self.grid, &mut self.pieces, context)
        {
            _ = play.play(Move::Drag(drag));
        }
    }

    fn update(&mut self, play: &mut Playthrough<Picture>, context: &mut Context) {
        if play.outcome() != Outcome::Playing {
            self.input(play, GameInput::Interrupt, context);
        }
        self.pieces.expire(context.now);
        let countdown = play.state().countdown();
        self.grid.set_frost(countdown.frozen_ticks > 0, context.now);
        let seconds = countdown.seconds();
        if std::mem::replace(&mut self.seconds_shown, seconds) == seconds + 1
            && seconds <= TICKING_SECONDS
        {
            context.stage.effects.sound("tick");
        }
        if self.awaits_hint && *play.hint() != Hint::Thinking {
            self.awaits_hint = false;
            if let &Hint::Move(Move::Drag(drag)) = play.hint()
                && play.play(Move::Boost(HINT, Vec::new())).is_ok()
            {
                self.pieces.suggest(play.state(), drag, context.now);
            }
        }
    }

    fn event(&mut self, play: &Playthrough<Picture>, event: Event, context: &mut Context) {
        let (now, effects) = (context.now, &mut context.stage.effects);
        match event {
            Event::Dragged { piece, to } => {
                self.pieces.send(piece, to, now);
                effects.sound("drop");
                effects.pulse(Pulse::Soft);
            }
            Event::Completed { block, anchor } => {
                self.goals.complete(block, anchor, now);
                effects.sound("complete");
                effects.pulse(Pulse::Heavy);
            }
            Event::Boosted(booster) => {
                effects.sound(BOOSTERS[booster.0].word());
                if booster != HINT {
                    self.follow(play, now);
                }
            }
            Event::Undone => self.follow(play, now),
        }
    }

    fn draw(&mut self, play: &Playthrough<Picture>, frame: &mut Frame, context: &mut Context) {
        let (state, now, comfort, unit) =
            (play.state(), context.now, context.stage.comfort, context.stage.screen.unit());
        let mut room = context.room;
        let shelf = room.take_top(goals::SHELF * unit);
        self.grid.fit(room, unit, now);

        let painter = &mut context.stage.painter(&mut frame.canvas);
        self.grid.draw(state, painter, now);
        let scenery = pieces::Scenery { state, grid: &self.grid, now, comfort };
        self.goals.draw_shelf(&scenery, &self.pieces, painter, shelf, unit);
        self.pieces.draw(&scenery, &self.goals, self.controls.marks(now), painter);
        self.goals.draw_flights(&scenery, &self.pieces, painter, shelf, unit);
    }

    fn is_moving(&self, now: Seconds) -> bool {
        self.grid.is_moving(now)
            || self.pieces.is_moving(now)
            || self.goals.is_moving(now)
            || self.controls.is_moving(now)
    }

    fn loss(&self, _: &Playthrough<Picture>) -> Option<Loss> {
        Some(Loss {
            title: "Time's Up!",
            picture: "timeup",
            cause: "The clock ran out.",
            evidence: None,
        })
    }

    fn locate(&self, _: &Playthrough<Picture>, play: &Move) -> Option<Gesture> {
        let (Move::Drag(drag), false) = (play, self.controls.is_holding()) else { return None };
        let [from, to] = [drag.from, drag.to].map(|head| self.grid.pixel(grid::point(head) + 0.5));
        Some(Gesture { from, to })
    }

    fn cell_corners(&self, cell: [usize; 2]) -> Option<[Vec2; 4]> {
        Some(
            Rect::new(cell.map(|figure| figure as f32).into(), Vec2::ONE)
                .corners()
                .map(|corner| self.grid.pixel(corner)),
        )
    }

    fn refill(layout: &mut Layout, state: &State) {
        let Layout {
            freeze_booster_count,
            hint_booster_count,
            shuffle_booster_count,
            grid_expander_booster_count,
            ..
        } = layout;
        let counts = [
            freeze_booster_count,
            hint_booster_count,
            shuffle_booster_count,
            grid_expander_booster_count,
        ];
        for (number, count) in counts.into_iter().enumerate() {
            *count += i64::from(PLENTY.saturating_sub(state.uses(BoosterId(number))));
        }
    }

    fn tool(&self, play: &Playthrough<Picture>, number: usize) -> Option<Tool> {
        let (booster, id) = (BOOSTERS.get(number)?, BoosterId(number));
        let [title, explanation] = booster.description();
        let is_hinting = id == HINT && (self.awaits_hint || self.pieces.is_suggesting());
        Some(Tool {
            name: booster.word(),
            title,
            explanation,
            unlock_level: booster.unlock_level(),
            uses: play.state().uses(id),
            usable: play.outcome() == Outcome::Playing
                && play.state().refusal(id).is_none()
                && !is_hinting,
        })
    }

    fn use_tool(&mut self, play: &mut Playthrough<Picture>, number: usize) {
        if BoosterId(number) == HINT {
            self.awaits_hint = true;
            return play.ask_for_hint();
        }
        let drags = BOOSTERS[number].plan(play.state(), &mut Rng::new(play.state().tick()));
        _ = play.play(Move::Boost(BoosterId(number), drags));
    }
}

impl PictureView {
    /// Moves everything to where the state has it.
    fn follow(&mut self, play: &Playthrough<Picture>, now: Seconds) {
        self.controls.follow(play.state(), &mut self.pieces, now);
        self.grid.follow(play.state(), now);
        self.pieces.follow(play.state(), &self.goals, now);
        self.goals.follow(play.state());
    }
}
