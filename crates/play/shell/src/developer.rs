//! The developer panel and its keys. See [`DEVELOPER`].

use puzzle::Outcome;
use scene::{Color, Rect, RenderStats, Vec2};
use stage::sheet::{BUTTON_ROW, Sheet};
use stage::{Backend, DEVELOPER, Effect, PROFILING};
use ui::theme::{self, Tone};
use ui::{Button, Direction, Key, Style, icons};
use web_time::Instant;

use crate::dialogs::Dialog;
use crate::library::Place;
use crate::profiler::Profiler;
use crate::session::Cheat;
use crate::{Action, GAMES, Page, Shell};

/// In design units. It is small, and stays out of the way of every game's controls.
const GEAR: f32 = 76.0;

pub struct Developer {
    /// Whether every booster works in every level.
    pub has_unlocked: bool,
    profiler: Option<Profiler>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Open,
    /// Opens the level that is so many on in the pack.
    Leap(isize),
    Cheat(Cheat),
    ResetPopups,
    Swap(Backend),
    Profiler,
    ExportSave,
    ExportTrace,
}

impl Shell {
    /// Puts the gear on screen, in a build that has it.
    pub fn offer_developer_panel(&mut self) {
        self.developer = DEVELOPER.then(|| Developer {
            has_unlocked: false,
            profiler: PROFILING.then(Profiler::default),
        });
    }

    /// Tells the profiler, if it is showing, of a frame that began at `start` and has just been presented.
    pub fn note_frame(
        &mut self,
        start: Instant,
        stats: RenderStats,
        memory_mb: impl FnOnce() -> Option<f64>,
    ) {
        if let Some(profiler) = self
            .developer
            .as_mut()
            .filter(|_| DEVELOPER)
            .and_then(|developer| developer.profiler.as_mut())
        {
            profiler.log.end_frame(start, stats);
            profiler.memory_mb = memory_mb();
        }
    }

    pub(crate) fn developer(&self) -> Option<&Developer> {
        self.developer.as_ref().filter(|_| DEVELOPER)
    }

    pub(crate) fn developer_key(&self, key: Key) -> Option<Deed> {
        self.developer()?;
        match key {
            Key::Function(1) => Some(Deed::Open),
            // Plain arrows play every game.
            Key::Leap(Direction::Left) => Some(Deed::Leap(-1)),
            Key::Leap(Direction::Right) => Some(Deed::Leap(1)),
            Key::Character('u') => self.session()?.tool(0).map(|_| Deed::Cheat(Cheat::Refill)),
            _ => None,
        }
    }

    pub(crate) fn do_for_developer(&mut self, deed: Deed) {
        let Some(developer) = self.developer.as_mut().filter(|_| DEVELOPER) else { return };
        match deed {
            Deed::Open => self.show_dialog(Some(Dialog::Developer)),
            Deed::Leap(by) => self.leap(by).unwrap_or_else(|problem| self.complain(problem)),
            Deed::Cheat(cheat) => {
                developer.has_unlocked |= cheat == Cheat::Refill;
                self.show_dialog(None);
                self.with_session(|session, stage| session.cheat(cheat, stage));
            }
            Deed::ResetPopups => {
                self.libraries
                    .iter_mut()
                    .for_each(|library| library.forget_seen(&self.store, &mut self.stage.effects));
                self.announce("Every popup will be shown again.".into());
            }
            Deed::ExportSave => {
                let export = self
                    .session_save()
                    .map(|text| Effect::Export { name: "quintet-save.json", text });
                export.into_iter().for_each(|export| self.stage.effects.push(export));
            }
            Deed::ExportTrace => {
                let logs = developer.profiler.iter().map(|profiler| ("play", &profiler.log));
                self.stage.effects.push(Effect::Export {
                    name: "quintet-trace.json",
                    text: spans::trace(logs, serde_json::json!({})),
                });
            }
            Deed::Swap(backend) => self.stage.effects.push(Effect::Swap(backend)),
            Deed::Profiler => {
                developer.profiler = developer.profiler.is_none().then(Profiler::default)
            }
        }
    }

    fn leap(&mut self, by: isize) -> Result<(), String> {
        let Page::Play { game } = self.page else { return Ok(()) };
        let Some(place) = self.current().and_then(|playing| playing.place) else {
            return (by == 0)
                .then(|| self.carry_out(Action::Restart))
                .ok_or_else(|| "This level is in no pack.".into());
        };
        let (library, from) = (&self.libraries[game], place.level as isize);
        let level =
            (from + by).rem_euclid(library.packs[place.pack].levels.len() as isize) as usize;
        let place = Place { level, ..place };
        // A level with a save of its own goes on from that, unless it is being loaded again.
        match by {
            0 => self.open_file(game, &library.entry(place).file.clone(), Some(place)),
            _ => self.open_place(game, place),
        }
    }

    /// The profiler, and the gear that opens the panel.
    pub(crate) fn draw_developer_marks(&mut self) {
        let Some(developer) = self.developer.as_ref().filter(|_| DEVELOPER) else { return };
        let (column, pools) = (
            self.stage.screen.column(),
            developer.profiler.as_ref().and(self.session()).map(|session| session.pools()),
        );
        let painter = &mut self.stage.painter(&mut self.frame.canvas);
        if let Some(profiler) = &developer.profiler {
            profiler.draw(painter, column, &pools.unwrap_or_default());
        }
        if self.dialogs.open().is_none() {
            let place = Rect::new(Vec2::new(column.min.x, column.min.y + 200.0), Vec2::splat(GEAR));
            self.widgets.add(painter, place, Action::Developer(Deed::Open), "Developer", true);
            painter.canvas.rounded(place.grown(-6.0), GEAR, theme::INK.faded(0.55));
            painter.icon(icons::SETTINGS, place.center(), Style::new(GEAR * 0.55, Color::WHITE));
        }
    }

    pub(crate) fn draw_developer_card(&mut self, mut sheet: Sheet) {
        if !DEVELOPER {
            return;
        }
        let (session, has_tools) =
            (self.session(), self.page.game().is_some_and(|game| GAMES[game].about().has_tools));
        let (is_open, can_lose) =
            (session.is_some(), session.is_some_and(|session| session.loss().is_some()));
        let button = |deed, name, icon, tone, enabled| {
            (Action::Developer(deed), Button::new(name, icon, tone).enabled(enabled))
        };
        let is_profiling = self.developer().is_some_and(|developer| developer.profiler.is_some());
        let end = |outcome| Deed::Cheat(Cheat::End(outcome));
        let rows = [
            [
                button(Deed::Leap(-1), "Previous", icons::BACK, Tone::BLUE, is_open),
                button(Deed::Leap(1), "Next", icons::FORWARD, Tone::BLUE, is_open),
            ],
            [
                button(Deed::Leap(0), "Reload", icons::RESTART, Tone::BLUE, is_open),
                button(
                    Deed::Cheat(Cheat::Refill),
                    "Boosters",
                    icons::PLUS,
                    Tone::ORANGE,
                    is_open && has_tools,
                ),
            ],
            [
                button(end(Outcome::Won), "Force win", icons::STAR, Tone::ORANGE, is_open),
                button(end(Outcome::Lost), "Force loss", icons::CLOSE, Tone::ORANGE, can_lose),
            ],
            [
                button(Deed::ResetPopups, "Popups", icons::RESTART, Tone::RED, true),
                (Action::AskToReset, Button::new("Reset save", icons::BIN, Tone::RED)),
            ],
            [
                button(
                    Deed::Swap(Backend::Renderer),
                    "Renderer",
                    icons::DOUBLE_ARROW,
                    Tone::PURPLE,
                    true,
                ),
                button(
                    Deed::Swap(Backend::Audio),
                    "Audio",
                    icons::DOUBLE_ARROW,
                    Tone::PURPLE,
                    true,
                ),
            ],
            [
                button(Deed::ExportSave, "Export save", icons::FORWARD, Tone::BLUE, is_open),
                button(Deed::ExportTrace, "Export trace", icons::FORWARD, Tone::BLUE, is_profiling),
            ],
            [
                button(Deed::Profiler, "Profiler", icons::CLOCK, Tone::PURPLE, true),
                (Action::Close, Button::new("Done", icons::CHECK, Tone::GREEN)),
            ],
        ];
        let painter = &mut self.stage.painter(&mut self.frame.canvas);
        sheet.begin(painter, "Developer", Tone::PURPLE, rows.len() as f32 * BUTTON_ROW);
        rows.iter().for_each(|row| sheet.buttons(painter, &mut self.widgets, row));
    }
}
