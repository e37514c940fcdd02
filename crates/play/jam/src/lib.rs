//! Trio Jam as the player sees it. The rules decide at the tap, and this catches up.

mod bar;
mod cast;
mod cursor;
mod loss;
mod models;
mod scenery;
mod table;

use bar::{Bar, Beat};
use cast::Cast;
use haptics::Pulse;
use jam_rules::{CONFIG, Event, Jam, Spot};
use loss::Defeat;
use models::Models;
pub use models::PALETTE;
use playthrough::Playthrough;
use puzzle::Outcome;
use scene::ease::Seconds;
use scene::{Backdrop, Camera, Color, Frame, Rect, Vec2, Vec3};
use scenery::Scenery;
use stage::{
    About, Burst, Change, Context, GameInput, Gesture, Loss, PoolUse, Sparks, Stage, View,
};
pub use table::Table;
use ui::Phase;
use ui::theme::Tone;

/// Bursts that follow each other this closely climb in pitch.
const STREAK_SECONDS: Seconds = 2.0;
const LONGEST_STREAK: u8 = 6;

pub struct JamView {
    models: Models,
    table: Table,
    camera: Camera,
    scenery: Scenery,
    cast: Cast,
    bar: Bar,
    sparks: Sparks,
    defeat: Defeat,
    /// How many bursts have come in a row, and when the last was.
    streak: (u8, Seconds),
    /// The character that the arrow keys are on.
    cursor: Option<Spot>,
}

impl View for JamView {
    type Rules = Jam;

    const ABOUT: About = About {
        title: "Trio Jam",
        picture: "hub/jam",
        tone: Tone::ORANGE,
        backdrop: Backdrop { top: Color::hex(0xff9a6b), bottom: Color::hex(0xffdf9e) },
        lessons: &[
            "Tap three of a color!",
            "Clear a path to wake the sleepers!",
            "They must run around the holes!",
            "Send a neighbor to open a box!",
            "Never fill all the slots!",
        ],
        idles: true,
        ..About::PLAIN
    };

    fn new(stage: &mut Stage) -> Self {
        Self {
            models: Models::new(&mut stage.resources),
            table: Table::default(),
            camera: Camera::default(),
            scenery: Scenery::new(),
            cast: Cast::new(),
            bar: Bar::new(),
            sparks: Sparks::new(&mut stage.resources, CONFIG.bursts),
            defeat: Defeat::new(stage),
            streak: (0, 0.0),
            cursor: None,
        }
    }

    fn show(&mut self, play: &Playthrough<Jam>, change: Change, context: &mut Context) {
        let (state, now) = (play.state(), context.now);
        if change == Change::Opened {
            let start = play.start();
            self.table = Table::of(state);
            self.scenery.lay(&start, &self.table);
            self.cast.gather(&start, now);
            self.sparks.clear();
        }
        self.cast.restore(state, &self.table, change, now);
        self.bar.restore(state, &self.cast, now);
        self.scenery.restore(state, change, now);
        self.defeat.restore(state, now);
        self.cursor = self.cursor.and_then(|spot| cursor::nearest(state, spot));
    }

    fn input(&mut self, play: &mut Playthrough<Jam>, input: GameInput, context: &mut Context) {
        let tapped = match input {
            GameInput::Pointer(pointer) if pointer.phase == Phase::Down => {
                self.cursor = None;
                self.table.pick(self.camera.ray(pointer.at), play.state())
            }
            GameInput::Key(key) => cursor::key(&mut self.cursor, key, play.state()),
            _ => None,
        };
        let Some(spot) = tapped else { return };
        if play.play(spot).is_ok() {
            self.cursor = self.cursor.and_then(|spot| cursor::nearest(play.state(), spot));
        } else {
            self.cast.refuse(spot, context.now);
            self.scenery.refuse(spot, context.now);
            context.stage.effects.refuse();
        }
    }

    fn event(&mut self, _: &Playthrough<Jam>, event: Event, context: &mut Context) {
        let now = context.now;
        match event {
            Event::Sent(spot) => {
                self.run_bar(context);
                self.bar.send(spot, &mut self.cast, &self.table, now);
                context.stage.effects.sound("dash");
                context.stage.effects.pulse(Pulse::Light);
            }
            Event::Freed { spot, unboxed, .. } => {
                self.cast.wake(spot, now);
                if unboxed {
                    self.scenery.unbox(spot, now);
                    let at = self.table.cell(spot) + Vec3::Y * 0.4 * self.table.pitch;
                    let flash = 0.8 * self.table.pitch;
                    self.sparks
                        .add(Burst { at, color: models::CARDBOARD, flash, fragments: 6 }, now);
                    context.stage.effects.sound("unbox");
                }
            }
        }
    }

    fn update(&mut self, play: &mut Playthrough<Jam>, context: &mut Context) {
        self.run_bar(context);
        let (state, settled_at) = (play.state(), self.bar.settles_at());
        let is_due = state.outcome() == Outcome::Lost && context.now >= settled_at;
        if !(is_due && self.defeat.begin(state, settled_at)) {
            return;
        }
        if !state.is_full() {
            return state.spots().for_each(|spot| self.cast.refuse(spot, settled_at));
        }
        for slot in 0..state.bar().len() {
            let at = self.table.slot(slot as f32) + Vec3::Y * 0.6;
            self.sparks.add(Burst { at, color: loss::ALARM, flash: 1.0, fragments: 3 }, settled_at);
        }
    }

    fn draw(&mut self, play: &Playthrough<Jam>, frame: &mut Frame, context: &mut Context) {
        let (now, stage) = (context.now, &mut *context.stage);
        self.camera = self.table.camera(frame.size.as_vec2(), context.room);
        let gloom = self.defeat.gloom(now);
        let look = cast::Look { now, gloom, comfort: stage.comfort, liveliness: stage.liveliness };
        let jolt = self.defeat.jolt(now, stage.comfort) * stage.screen.unit();
        frame.backdrop = Backdrop {
            top: gloom.over(frame.backdrop.top),
            bottom: gloom.over(frame.backdrop.bottom),
        };
        let world = &mut frame.world;
        (world.camera, world.lights) = (self.camera.shifted(jolt), self.table.lights());

        self.cast.draw(&self.table, &self.models, world, look);
        self.scenery.draw(&self.table, &self.models, world, look, self.cursor);
        self.sparks.draw(world, now, stage.comfort.reduced_motion);

        let (loss, screen) = (self.loss(play), stage.screen);
        let painter = &mut stage.painter(&mut frame.canvas);
        if look.comfort.symbols {
            self.cast.draw_symbols(&self.table, &frame.world.camera, painter, look);
        }
        loss.into_iter().for_each(|loss| self.defeat.draw_banner(painter, loss, &screen, now));
    }

    fn is_moving(&self, now: Seconds) -> bool {
        self.is_behind(now)
            || self.cast.is_moving(now)
            || self.scenery.is_moving(now)
            || self.sparks.is_moving(now)
            || self.defeat.is_moving(now)
    }

    fn is_behind(&self, now: Seconds) -> bool {
        now < self.bar.settles_at()
    }

    fn loss(&self, play: &Playthrough<Jam>) -> Option<Loss> {
        let (title, cause) = match play.state().is_full() {
            true => ("No Slot Available!", "The bar is full, with no trio."),
            false => ("No Way Out!", "Nobody can reach the front."),
        };
        let evidence = play.state().is_full().then(|| self.camera.bounds(&self.table.bar_extent()));
        Some(Loss { title, picture: loss::FACE, cause, evidence })
    }

    fn locate(&self, play: &Playthrough<Jam>, &spot: &Spot) -> Option<Gesture> {
        let at = self.camera.project(self.table.aim(spot));
        play.state().cell(spot).color().map(|_| Gesture { from: at, to: at })
    }

    fn cell_corners(&self, [x, y]: [usize; 2]) -> Option<[Vec2; 4]> {
        // A little above the floor, so that a character stands over its own cell.
        let middle = self.table.cell(Spot { x: x.try_into().ok()?, y: y.try_into().ok()? })
            + Vec3::Y * 0.2 * self.table.pitch;
        let cell =
            Rect::centered(Vec2::ZERO, Vec2::new(1.0, table::ROW_STRETCH) * self.table.pitch);
        Some(
            cell.corners()
                .map(|corner| self.camera.project(middle + Vec3::new(corner.x, 0.0, corner.y))),
        )
    }

    fn pools(&self) -> Vec<PoolUse> {
        [self.cast.counters(), self.sparks.counters()]
            .into_iter()
            .chain(self.scenery.counters())
            .collect()
    }
}

impl JamView {
    fn run_bar(&mut self, context: &mut Context) {
        let effects = &mut context.stage.effects;
        while let Some((when, beat)) = self.bar.step(&mut self.cast, context.now) {
            match beat {
                Beat::Hop { slot } => effects.pitched("hop", 1.0 + 0.06 * slot as f32),
                Beat::Burst { slot, color } => {
                    let (count, last) = self.streak;
                    let count = if when - last < STREAK_SECONDS { count + 1 } else { 0 };
                    self.streak = (count.min(LONGEST_STREAK), when);
                    let at = self.table.slot(slot) + Vec3::Y * cast::POP_HEIGHT;
                    self.sparks.add(Burst { at, color, flash: 1.7, fragments: 12 }, when);
                    effects.pitched("trio", 1.06_f32.powi(self.streak.0.into()));
                    effects.pulse(Pulse::Soft);
                }
            }
        }
    }
}
