//! Color Tanks as the player sees it.

mod feel;
mod fleet;
mod models;
mod shots;
mod table;
mod wall;

pub use feel::{FEEL, Feel};
use fleet::Fleet;
use haptics::Pulse;
use models::Models;
use playthrough::Playthrough;
use puzzle::Outcome;
use scene::ease::{self, LONG_AGO, Seconds};
use scene::{Backdrop, Camera, Color, Frame, Material, Solid, Vec3, World, vec3};
use stage::{About, Burst, Change, Context, GameInput, Gesture, Loss, Sparks, Stage, View};
use table::{Pick, Table};
use tanks_rules::{Event, LANES, Lane, SLOTS, Tanks};
use ui::theme::{self, Tone};
use ui::{Direction, Key, Phase};
use wall::Wall;

const ALARM: Color = Color::hex(0xff3048);

pub struct TanksView {
    models: Models,
    table: Table,
    camera: Camera,
    wall: Wall,
    fleet: Fleet,
    sparks: Sparks,
    /// When the slots last flashed to say that they are full.
    alarm_at: Seconds,
    /// The lane that the arrow keys are on.
    cursor: Option<Lane>,
}

impl View for TanksView {
    type Rules = Tanks;

    const ABOUT: About = About {
        title: "Color Tanks",
        picture: "hub/tanks",
        tone: Tone::BLUE,
        backdrop: Backdrop { top: Color::hex(0x4fb4f7), bottom: Color::hex(0xa6e9f5) },
        lessons: &["Tap a tank to shoot its color!"],
        endless: Some(("classic", 2)),
        ..About::PLAIN
    };

    fn new(stage: &mut Stage) -> Self {
        Self {
            models: Models::new(&mut stage.resources),
            table: Table::STANDARD,
            camera: Camera::default(),
            wall: Wall::default(),
            fleet: Fleet::default(),
            sparks: Sparks::new(&mut stage.resources, FEEL.bursts),
            alarm_at: LONG_AGO,
            cursor: None,
        }
    }

    fn show(&mut self, play: &Playthrough<Tanks>, change: Change, context: &mut Context) {
        let state = play.state();
        if change == Change::Opened {
            self.table = Table::of(state.board());
            self.models.lay(&self.table, &mut context.stage.resources);
            self.wall = Wall::new(state, context.now);
            self.fleet = Fleet::new(state, &self.table, context.now);
            self.sparks.clear();
        }
        self.alarm_at = LONG_AGO;
        self.wall.restore(state, context.now);
        self.fleet.restore(state, &self.table, context.now);
    }

    fn input(&mut self, play: &mut Playthrough<Tanks>, input: GameInput, context: &mut Context) {
        let pick = match input {
            GameInput::Pointer(pointer) if pointer.phase == Phase::Down => {
                self.cursor = None;
                let point = self.camera.ray(pointer.at).at_height(FEEL.tank_height / 2.0);
                self.table.pick(point, |lane| self.fleet.front(lane, context.now))
            }
            GameInput::Key(key) => self.key(key).map(|lane| Pick { lane, row: 0 }),
            _ => None,
        };
        let Some(Pick { lane, row }) = pick else { return };
        let waiting = play.state().waiting(lane).len();
        if row > 0 && row >= waiting || row == 0 && play.play(lane).is_ok() {
            return;
        }
        if row == 0 && waiting > 0 {
            self.alarm_at = context.now;
        }
        self.fleet.shake(lane, row, context.now);
        context.stage.effects.refuse();
    }

    fn event(&mut self, play: &Playthrough<Tanks>, event: Event, context: &mut Context) {
        let (now, effects) = (context.now, &mut context.stage.effects);
        match event {
            Event::Selected { tank, slot } => {
                self.fleet.select(tank, slot, &self.table, now);
                effects.sound("select");
                effects.pulse(Pulse::Light);
            }
            Event::Fired { tank, slot, column } => {
                let target = self.table.cell(column, 0.0);
                let color = self.fleet.fire(tank, target, now);
                let at = self.table.muzzle(slot, target);
                self.sparks.add(Burst { at, color, flash: 0.62, fragments: 0 }, now);
                effects.sound("shot");
            }
            Event::Hit { column, cube } => {
                let at = self.wall.center(&self.table, column, cube, now);
                self.wall.hit(column, cube, now);
                self.sparks.add(
                    Burst { at, color: FEEL.color(cube.color), flash: 1.05, fragments: 6 },
                    now,
                );
                // The pops climb as the wall comes down.
                effects.pitched("pop", 0.9 + 0.45 * self.wall.share_cleared());
                effects.pulse(Pulse::Soft);
            }
            Event::Leaving { tank, .. } => {
                self.fleet.leave(tank, play.state().figures(), now);
                effects.sound("leave");
            }
            Event::Left { tank, slot } => {
                let (at, color) = (self.table.slot(slot) + Vec3::Y, self.fleet.remove(tank));
                self.sparks.add(Burst { at, color, flash: 0.9, fragments: 4 }, now);
            }
        }
    }

    fn draw(&mut self, play: &Playthrough<Tanks>, frame: &mut Frame, context: &mut Context) {
        let (state, now, comfort) = (play.state(), context.now, context.stage.comfort);
        self.camera = self.table.camera(frame.size.as_vec2(), context.room);
        let world = &mut frame.world;
        (world.camera, world.lights) = (self.camera, self.table.lights());

        self.wall.draw(state, &self.table, &self.models, world, now, comfort);
        self.fleet.draw(&self.table, &self.models, world, now, comfort);
        shots::draw(play, &self.table, &self.wall, &self.models, world, now);
        world.add(self.models.tray, Material::Lit, Solid::new(Vec3::ZERO, Color::WHITE));
        world.add(
            self.models.tray_shadow,
            Material::Glow,
            Solid::new(Vec3::ZERO, FEEL.tray_shadow),
        );
        self.draw_marks(play.outcome() == Outcome::Lost, world, now);
        self.sparks.draw(world, now, comfort.reduced_motion);

        let painter = &mut context.stage.painter(&mut frame.canvas);
        self.fleet.draw_charges(&self.table, &self.camera, painter, now, comfort);
    }

    fn is_moving(&self, now: Seconds) -> bool {
        self.wall.is_moving(now)
            || self.fleet.is_moving(now)
            || self.sparks.is_moving(now)
            || ease::progress(now, self.alarm_at, FEEL.refusal_seconds) < 1.0
    }

    fn loss(&self, _: &Playthrough<Tanks>) -> Option<Loss> {
        Some(Loss {
            title: "Out of Space",
            picture: "lost",
            cause: "No tank in the slots can fire.",
            evidence: None,
        })
    }

    fn locate(&self, play: &Playthrough<Tanks>, &lane: &Lane) -> Option<Gesture> {
        let top = self.table.queue(lane, 0) + Vec3::Y * FEEL.tank_height / 2.0;
        let at = self.camera.project(top);
        play.state().front(lane).map(|_| Gesture { from: at, to: at })
    }
}

impl TanksView {
    /// The lane that a key sends. The first arrow or Enter only shows the cursor.
    fn key(&mut self, key: Key) -> Option<Lane> {
        let step = match key {
            Key::Character(digit) => {
                return Lane::new((digit.to_digit(10)? as usize).checked_sub(1)?);
            }
            Key::Confirm if self.cursor.is_some() => return self.cursor,
            Key::Arrow(Direction::Left) | Key::Previous => LANES - 1,
            Key::Arrow(Direction::Right) | Key::Next => 1,
            _ => 0,
        };
        self.cursor =
            Lane::new(self.cursor.map_or(LANES / 2, |lane| (lane.index() + step) % LANES));
        None
    }

    /// Light on the tray: red under slots that are clogged, and the keyboard's cursor.
    fn draw_marks(&self, lost: bool, world: &mut World, now: Seconds) {
        let marks = world.solids(self.models.mark, Material::Glow);
        let mark = |at: Vec3, color| Solid::new(at + vec3(0.0, 0.14, 0.0), color);
        let alarm =
            if lost { 1.0 } else { 1.0 - ease::progress(now, self.alarm_at, FEEL.refusal_seconds) };
        if alarm > 0.0 {
            marks.extend(
                (0..SLOTS).map(|slot| mark(self.table.slot(slot), ALARM.faded(alarm * 0.85))),
            );
        }
        marks.extend(
            self.cursor.map(|lane| mark(self.table.queue(lane, 0), theme::INK.faded(0.85))),
        );
    }
}
