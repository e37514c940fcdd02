//! Subcurrent as the player sees it.

mod controls;
mod dialogue;
mod feel;
mod floor;
mod hud;
mod loading;
mod marks;
mod motion;
mod plan;
mod robot;
mod things;

use content::File;
use controls::Controls;
use dialogue::Dialogue;
pub use feel::{FEEL, Feel};
use haptics::Pulse;
use loading::Loaded;
use marks::Marks;
use motion::Motion;
use plan::Plan;
use playthrough::{Hint, Playthrough};
use puzzle::{Level, Outcome, Rules, Score};
use scene::ease::{LONG_AGO, Seconds};
use scene::{Backdrop, Canvas, Color, Frame, Rect, Vec2};
use serde_json::Value;
use sokoban_rules::{Board, Cell, Event, Move, Sokoban, Step, Tile};
use stage::{
    About, Change, Context, Control, Fade, GameInput, Gesture, Imported, Imports, Lens, Loss,
    Progress, Stage, Task, View, Wish,
};
use ui::theme::Tone;
use ui::{Key, Label, Widgets, label};

type Play = Playthrough<Sokoban>;

const REDO: u16 = 0;

pub struct SokobanView {
    loading: Option<Task<Loaded>>,
    plan: Plan,
    lens: Lens,
    motion: Motion,
    controls: Controls,
    marks: Marks,
    dialogue: Dialogue,
    best: Option<[Score; 2]>,
    /// When the terminal last said what is missing, and how many keycodes and goals that was.
    complaint: (Seconds, [usize; 2]),
}

/// The middle of a cell. A cell is one unit wide.
fn middle(board: &Board, cell: Cell) -> Vec2 {
    Vec2::from(board.place(cell).map(|figure| figure as f32 + 0.5))
}

fn vector(way: sokoban_rules::Way) -> Vec2 {
    Vec2::from(way.offset().map(|figure| figure as f32))
}

impl View for SokobanView {
    type Rules = Sokoban;

    const ABOUT: About = About {
        title: "Subcurrent",
        picture: "hub/sokoban",
        tone: Tone::new(0x1f8f96, 0x14606e, 0x0b2c3a),
        backdrop: Backdrop { top: Color::hex(0x061a26), bottom: Color::hex(0x0a3038) },
        lessons: &["Swipe, tap or use the arrow keys!"],
        idles: true,
        holds_keys: true,
        first_pack: Some("story"),
        music: "circuit",
        fade: Some(Fade { color: Color::BLACK, seconds: [FEEL.fade_seconds; 2] }),
        imports: Some(Imports {
            label: "Open a collection",
            extensions: Sokoban::COLLECTIONS,
            max_bytes: puzzle::MAX_FILE_BYTES,
            card: None,
            pastes: true,
        }),
        ..About::PLAIN
    };

    fn new(_: &mut Stage) -> Self {
        let unit = Rect::new(Vec2::ZERO, Vec2::ONE);
        Self {
            loading: None,
            plan: Plan::default(),
            lens: Lens::new(unit, 1.0, unit),
            motion: Motion::default(),
            controls: Controls::default(),
            marks: Marks::default(),
            dialogue: Dialogue::default(),
            best: None,
            complaint: (LONG_AGO, [0; 2]),
        }
    }

    fn import(file: File, progress: &Progress) -> Result<Imported, String> {
        loading::import(&file, progress)
    }

    fn show(&mut self, play: &Play, _: Change, context: &mut Context) {
        let (board, layout) = (play.state().board(), &play.level().layout);
        let map = Rect::new(
            Vec2::ZERO,
            Vec2::from([board.width(), board.height()].map(|side| side as f32)),
        );
        *self = Self {
            loading: Some(loading::begin(board, layout, context.stage)),
            lens: Lens::new(map.grown(0.25), FEEL.fewest_cells, hud::room(layout, context)),
            motion: Motion::at_rest(board, LONG_AGO),
            dialogue: Dialogue::remembering(play.remembered()),
            ..Self::new(context.stage)
        };
        self.controls.aim(
            &mut self.lens,
            middle(board, board.player()),
            context.stage.screen.unit(),
        );
    }

    fn set_best(&mut self, best: Option<&[Score; 2]>) {
        self.best = best.cloned();
    }

    fn loading(&self) -> Option<f32> {
        self.loading.as_ref().map(Task::share_done)
    }

    fn input(&mut self, play: &mut Play, input: GameInput, context: &mut Context) {
        self.obey(input, play, context);
    }

    fn event(&mut self, play: &Play, event: Event, context: &mut Context) {
        self.marks.note(event);
        match event {
            Event::Stepped(step) => self.motion.add(step, false, context.now),
            Event::Undone(step) => self.motion.add(step, true, context.now),
            Event::Jumped => self.motion = Motion::at_rest(play.state().board(), context.now),
        }
    }

    fn update(&mut self, play: &mut Play, context: &mut Context) {
        let (now, level) = (context.now, &play.level().layout);
        if let Some(loaded) = self.loading.as_ref().and_then(Task::take) {
            loaded
                .portraits
                .into_iter()
                .for_each(|(name, texture)| context.stage.keep_picture(name, texture));
            (self.plan, self.loading) = (loaded.plan, None);
            // The story waits for the fade.
            let (board, then) = (play.state().board(), now + f64::from(FEEL.fade_seconds) / 2.0);
            self.dialogue.trigger(level, None, then);
            // A step is saved before it is shown, so its cell may not have spoken yet.
            if play.state().moves() > 0 {
                self.dialogue.trigger(level, Some(board.place(board.player())), then);
            }
        }
        while let Some((step, is_undo, has_ended, when)) = self.motion.step(now) {
            match (is_undo, has_ended) {
                (false, false) => {
                    context.stage.effects.sound(if step.pushed.is_some() { "push" } else { "step" })
                }
                (false, true) => self.arrive(step, when, play, context),
                (true, _) => {}
            }
        }
        self.marks.catch_up(play, context.stage.comfort);
        self.dialogue.update(now, &mut context.stage.effects);
        self.controls.repeat(play, now);
    }

    fn draw(&mut self, play: &Play, frame: &mut Frame, context: &mut Context) {
        let (now, canvas) = (context.now, &mut frame.canvas);
        self.lens.update(hud::room(&play.level().layout, context), now);
        let Some(view) = self.motion.view(now).filter(|_| self.loading.is_none()) else { return };
        if self.motion.is_moving(now) {
            self.controls.follow(&mut self.lens, view.player());
        }
        let (screen, liveliness) = (context.stage.screen, context.stage.liveliness);
        let painter = &mut context.stage.painter(canvas);
        floor::draw_traces(painter, &screen, now, liveliness);
        painter.layer(|painter| {
            painter.canvas.transform = self.lens.transform();
            let seen = Rect::around(
                [Vec2::ZERO, screen.size.as_vec2()].map(|corner| self.lens.to_table(corner)),
            )
            .grown(1.0);
            floor::draw_ground(painter, &self.plan, seen);
            things::draw_tiles(painter, &view, &self.plan, seen, now, liveliness);
            floor::draw_walls(painter, &self.plan, seen);
            self.marks.draw_under(painter, play.state().board());
            things::draw_boxes(painter, &view, &self.marks, seen);
            robot::draw(painter, &view, self.controls.bump(), now, liveliness);
            self.marks.draw_over(painter, play.state().board(), now);
            if matches!(play.hint(), Hint::Thinking) {
                marks::draw_thought(painter, view.player(), now);
            }
        });
    }

    fn controls<A: Copy + PartialEq + From<Control>>(
        &mut self,
        play: &Play,
        widgets: &mut Widgets<A>,
        canvas: &mut Canvas,
        context: &mut Context,
    ) {
        let (column, now) = (context.stage.screen.column(), context.now);
        let terminal = self.lens.to_pixels(middle(play.state().board(), self.marks.terminal))
            / context.stage.screen.unit();
        hud::draw_complaint(
            &mut context.stage.painter(canvas),
            self.complaint,
            terminal,
            column,
            now,
        );
        let is_covered = self.dialogue.is_shown(now);
        hud::draw_bar(
            &mut context.stage.painter(canvas),
            widgets,
            play,
            self.best.as_ref(),
            column,
            is_covered,
        );
        self.dialogue.draw(canvas, context.stage, now);
    }

    fn shortcut(&self, key: Key) -> Option<Control> {
        (key == Key::Character('y')).then_some(Control::Own(REDO))
    }

    fn act(
        &mut self,
        play: &mut Play,
        _: u16,
        _: &mut Context,
    ) -> Option<Wish<sokoban_rules::Layout>> {
        _ = play.play(Move::Redo);
        None
    }

    fn copy(&self, play: &Play) -> Option<String> {
        let so_far =
            Some(Sokoban::write_line(&play.state().line())).filter(|line| !line.is_empty());
        let best = || self.best.as_ref().map(|[fewest_moves, _]| fewest_moves.solution.clone());
        let level = Level {
            solution: best().or(so_far.clone().filter(|_| play.outcome() == Outcome::Won)),
            ..Level::of(play.level().layout.clone())
        };
        let moves = so_far
            .filter(|_| play.outcome() != Outcome::Won)
            .map(|moves| format!("Moves: {moves}\n"));
        Some(Sokoban::write_collection(&level)? + &moves.unwrap_or_default())
    }

    fn paste(&mut self, play: &mut Play, text: &str) -> Option<Result<(), String>> {
        // A copy of this very level carries its moves on the last line.
        let is_this_level =
            text.lines().take(play.level().layout.rows.len()).eq(&play.level().layout.rows);
        let last = text.trim().lines().last().filter(|_| is_this_level);
        let text = last.unwrap_or(text).trim();
        let moves = Sokoban::read_line(
            text.split_once(':')
                .filter(|(key, _)| !key.contains('\n'))
                .map_or(text, |(_, moves)| moves),
        )
        .ok()?;
        // From here if they can be played from here, and otherwise from the start.
        let tried = |state| puzzle::line::outcome::<Sokoban>(state, &moves);
        let (from_here, from_start) = (tried(play.state().clone()), tried(play.start()));
        if from_here.is_err() || from_start == Ok(Outcome::Won) {
            if let Err(problem) = from_start {
                return Some(Err(format!("clipboard: {problem}")));
            }
            play.restart();
        }
        moves.into_iter().for_each(|timed| _ = play.play(timed.play));
        Some(Ok(()))
    }

    fn is_moving(&self, now: Seconds) -> bool {
        self.loading.is_some()
            || self.motion.is_moving(now)
            || self.lens.is_moving(now)
            || self.controls.is_moving(now)
            || self.dialogue.is_moving(now)
            || self.marks.is_moving(now)
            || now < self.complaint.0 + f64::from(FEEL.complaint_seconds)
    }

    fn is_behind(&self, now: Seconds) -> bool {
        let is_won = self.motion.view(now).is_some_and(|view| view.board.outcome() == Outcome::Won);
        self.motion.is_gliding() || is_won && self.dialogue.is_open()
    }

    fn loss(&self, _: &Play) -> Option<Loss> {
        Some(Loss {
            title: "Data Lost!",
            picture: "lost",
            cause: "A key box fell into a hole.",
            evidence: None,
        })
    }

    fn praise(&self, play: &Play) -> Option<Label> {
        Some(label(format_args!(
            "Moves: {}    Pushes: {}",
            play.state().moves(),
            play.state().pushes()
        )))
    }

    fn remembered(&self) -> Option<Value> {
        Some(self.dialogue.remembered())
    }

    /// A step is a swipe that begins on the player.
    fn cell_corners(&self, cell: [usize; 2]) -> Option<[Vec2; 4]> {
        Some(
            Rect::new(cell.map(|figure| figure as f32).into(), Vec2::ONE)
                .corners()
                .map(|corner| self.lens.to_pixels(corner)),
        )
    }

    fn locate(&self, play: &Play, play_move: &Move) -> Option<Gesture> {
        let (&Move::Step { way, .. }, board) = (play_move, play.state().board()) else {
            return None;
        };
        let from = self.lens.to_pixels(middle(board, board.player()));
        let length = self.lens.scale().max(0.1 * self.lens.room.size().min_element());
        self.loading.is_none().then_some(Gesture { from, to: from + vector(way) * length })
    }
}

impl SokobanView {
    /// The sounds, flashes and words of a step that has just been shown.
    fn arrive(&mut self, step: Step, now: Seconds, play: &Play, context: &mut Context) {
        let Some(board) = self.motion.view(now).map(|view| view.board) else { return };
        let (cell, effects) = (board.player(), &mut context.stage.effects);
        let beyond = step.pushed.map(|_| board.beside(cell, step.way));
        let docks = beyond.is_some_and(|beyond| board.tile(beyond) == Tile::Goal);
        let is_refused =
            board.tile(cell) == Tile::Terminal && board.has_door() && !board.is_unlocked();
        let happenings = [
            (step.filled, "hole", beyond),
            (step.crumbled, "crumble", None),
            (step.collected, "keycode", Some(cell)),
            (docks, "dock", beyond),
            (step.unlocked, "terminal", Some(cell)),
            (step.unlocked, "door", self.plan.door),
            (is_refused, "denied", None),
        ];
        for (_, sound, place) in happenings.into_iter().filter(|happening| happening.0) {
            effects.sound(sound);
            effects.pulse(Pulse::Light);
            place.into_iter().for_each(|place| self.marks.flash(place, now));
        }
        if is_refused {
            (self.complaint, self.marks.terminal) = ((now, board.missing()), cell);
        }
        if board.outcome() == Outcome::Won {
            self.dialogue.dismiss(now);
        }
        self.dialogue.trigger(&play.level().layout, Some(board.place(cell)), now);
    }
}
