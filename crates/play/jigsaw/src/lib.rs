//! Jigsaw as the player sees it.

mod bars;
mod cards;
mod colors;
mod commands;
mod hand;
mod keys;
mod loading;
mod pieces;
mod sample;
mod skin;
mod table;

use cards::Recut;
use commands::Command;
use content::File;
use hand::Hand;
use haptics::Pulse;
use jigsaw_rules::{Event, Jigsaw, Layout, Move, Piece};
use loading::Loading;
use playthrough::Playthrough;
use puzzle::Outcome;
pub use sample::Sample;
use scene::ease::Seconds;
use scene::{Backdrop, Canvas, Color, Frame, Vec2};
use serde_json::Value;
use stage::sheet::Sheet;
use stage::{
    About, Change, Context, Control, GameInput, Gesture, Imported, Imports, Photo, Progress, Stage,
    View, Wish,
};
use table::{Habits, Table};
use ui::theme::Tone;
use ui::{Key, Label, Widgets, label};

type Play = Playthrough<Jigsaw>;

pub struct JigsawView {
    loading: Option<Loading>,
    /// Once the picture has loaded.
    table: Option<Table>,
    hand: Hand,
    /// Those of the save, until there is a table.
    habits: Habits,
    recut: Recut,
}

impl View for JigsawView {
    type Rules = Jigsaw;

    const ABOUT: About = About {
        title: "Jigsaw",
        picture: "hub/jigsaw",
        tone: Tone::RED,
        backdrop: Backdrop { top: Color::hex(0xf2a3ad), bottom: Color::hex(0xf9d9cb) },
        lessons: &["Drag the pieces together!"],
        own_hud: true,
        gallery: true,
        turns: true,
        imports: Some(Imports {
            label: "Add a picture",
            extensions: photo::EXTENSIONS,
            max_bytes: photo::MAX_FILE_BYTES,
            card: Some(cards::RECUT),
            pastes: false,
        }),
        ..About::PLAIN
    };

    fn new(_: &mut Stage) -> Self {
        Self {
            loading: None,
            table: None,
            hand: Hand::default(),
            habits: Habits::default(),
            recut: Recut::default(),
        }
    }

    fn prepare(layout: &mut Layout, stage: &Stage) {
        let header = || photo::size(&stage.content.picture(&layout.shipped_picture()?)?.bytes).ok();
        layout.size = layout.size.or_else(header);
        layout.landscape = stage.screen.size.x > stage.screen.size.y;
    }

    fn cover(layout: &Layout) -> Option<(Photo, String)> {
        Some((loading::photo_of(layout), format!("{} pieces", layout.grid().element_product())))
    }

    fn import(file: File, progress: &Progress) -> Result<Imported, String> {
        loading::import(file, progress)
    }

    fn show(&mut self, play: &Play, _: Change, context: &mut Context) {
        let layout = &play.level().layout;
        let kept = self
            .table
            .take()
            .and_then(|table| table.clear(&loading::photo_of(layout), context.stage));
        self.loading = Some(Loading::begin(layout, kept, context.stage));
        let remembered = play.remembered().filter(|_| play.moves() > 0);
        self.habits = remembered
            .and_then(|habits| serde_json::from_value(habits.clone()).ok())
            .unwrap_or_default();
        (self.hand, self.recut) = (Hand::default(), Recut::like(layout));
    }

    fn loading(&self) -> Option<f32> {
        self.loading.as_ref().map(Loading::share_done)
    }

    fn input(&mut self, play: &mut Play, input: GameInput, context: &mut Context) {
        if let Some(table) = self.table.as_mut().filter(|_| play.outcome() == Outcome::Playing) {
            table.catch_up(play.state(), context);
            self.hand.input(input, table, play, context);
        }
    }

    fn event(&mut self, play: &Play, event: Event, context: &mut Context) {
        let (Some(table), effects) = (&mut self.table, &mut context.stage.effects) else { return };
        table.note(event, context.now);
        if let Event::Snapped { .. } = event {
            // The click climbs as the picture grows.
            effects.pitched("snap", 0.92 + 0.003 * f32::from(play.state().percent_done()));
            effects.pulse(Pulse::Light);
        }
    }

    fn update(&mut self, play: &mut Play, context: &mut Context) {
        if let Some(table) = &mut self.table {
            if play.outcome() == Outcome::Won {
                self.hand.let_go(table, play.state(), context);
            }
            self.hand.scroll_at_the_edge(table, context);
            table.catch_up(play.state(), context);
        }
    }

    fn draw(&mut self, play: &Play, frame: &mut Frame, context: &mut Context) {
        if let Some(skin) = self.loading.as_mut().and_then(|loading| loading.finish(context.stage))
        {
            self.table = Some(Table::new(skin, play.state(), self.habits.clone(), context));
            self.loading = None;
        }
        if let Some(table) = &mut self.table {
            table.catch_up(play.state(), context);
            table.draw(play.state(), frame, &self.hand, context);
        }
    }

    fn controls<A: Copy + PartialEq + From<Control>>(
        &mut self,
        play: &Play,
        widgets: &mut Widgets<A>,
        canvas: &mut Canvas,
        context: &mut Context,
    ) {
        bars::draw(play, self.table.as_ref(), &self.hand, widgets, canvas, context.stage);
    }

    fn card<A: Copy + PartialEq + From<Control>>(
        &mut self,
        _: &Play,
        (card, sheet): (u8, Sheet),
        widgets: &mut Widgets<A>,
        canvas: &mut Canvas,
        stage: &mut Stage,
    ) {
        let painter = &mut stage.painter(canvas);
        match (card, &self.table) {
            (cards::RECUT, table) => self.recut.draw(table.as_ref(), sheet, painter, widgets),
            (_, Some(table)) => cards::draw_tools(table, sheet, painter, widgets),
            _ => {}
        }
    }

    fn shortcut(&self, key: Key) -> Option<Control> {
        keys::shortcut(key).map(Command::control)
    }

    fn act(
        &mut self,
        play: &mut Play,
        control: u16,
        context: &mut Context,
    ) -> Option<Wish<Layout>> {
        self.obey(Command::numbered(control)?, play, context)
    }

    fn is_moving(&self, now: Seconds) -> bool {
        self.table.as_ref().is_none_or(|table| table.is_moving(now)) || self.hand.is_scrolling()
    }

    fn praise(&self, play: &Play) -> Option<Label> {
        Some(label(format_args!(
            "{} pieces in {}",
            play.state().geometry().pieces(),
            bars::time(play.state())
        )))
    }

    fn remembered(&self) -> Option<Value> {
        serde_json::to_value(self.table.as_ref().map_or(self.habits.clone(), Table::habits)).ok()
    }

    fn locate(&self, play: &Play, play_move: &Move) -> Option<Gesture> {
        let (table, state) = (self.table.as_ref()?, play.state());
        let (piece, by): (Piece, _) = match play_move {
            Move::Carry { pieces, by } => (pieces[0], by.as_vec2()),
            Move::Turn(piece) => (*piece, Vec2::ZERO),
            _ => return None,
        };
        let from = (piece < state.geometry().pieces() && table.shows(state, piece))
            .then(|| table.local(state.center(piece)))?;
        Some(Gesture { from: table.lens.to_pixels(from), to: table.lens.to_pixels(from + by) })
    }
}
