//! The level as the game itself draws it, and playing it there.

use std::time::Duration;

use audio::{Audio, Command};
use content::File;
use egui::{Color32, Event, PointerButton, Pos2, Rect, Response, Sense, TextureHandle, Ui};
use puzzle::Outcome;
use scene::{Renderer, UVec2, Vec2, uvec2};
use shell::{Input, Opening, Rehearsal, Stored, Wake};
use stage::{Effect, Screen};
use ui::{Direction, Key, Pointer};

use crate::MakeRenderer;
use crate::assets::{self, Assets};
use crate::board::{Cell, Pen};

/// A phone's shape.
const SHAPE: egui::Vec2 = egui::vec2(9.0, 16.0);

/// What is drawn while nobody plays: a level's text, and the moves that have been made in it.
#[derive(Clone, PartialEq)]
pub struct Still(pub String, pub String);

pub struct Canvas {
    game: usize,
    rehearsal: Rehearsal,
    renderer: Box<dyn Renderer>,
    /// That of the assets which it was made with.
    pub revision: u32,
    pub size: UVec2,
    pub pixels: Vec<u8>,
    texture: Option<TextureHandle>,
    shown: Option<Still>,
    pen: Pen,
    /// The window's time at the last frame of play.
    played_at: Option<f64>,
}

impl Canvas {
    pub fn new(game: usize, assets: &Assets, renderer: &MakeRenderer) -> Result<Self, String> {
        Ok(Self {
            game,
            rehearsal: Rehearsal::new(assets.content.clone(), Stored::new(), Screen::default())?,
            renderer: renderer().map_err(|error| error.to_string())?,
            revision: assets.revision,
            size: UVec2::ZERO,
            pixels: Vec::new(),
            texture: None,
            shown: None,
            pen: Pen::default(),
            played_at: None,
        })
    }

    /// Takes the largest place of its shape in the middle of the room.
    pub fn place(&mut self, ui: &mut Ui) -> Response {
        let (room, scale) = (ui.available_rect_before_wrap(), ui.pixels_per_point());
        let pixels = (SHAPE * (room.size() * scale / SHAPE).min_elem()).floor().max(SHAPE);
        let size = uvec2(pixels.x as u32, pixels.y as u32);
        if std::mem::replace(&mut self.size, size) != size {
            self.rehearsal.input(Input::Screen(Screen { size, ..Screen::default() }));
            (self.shown, self.texture) = (None, None);
        }
        let corner = (room.center() * scale - pixels / 2.0).round() / scale;
        let area =
            ui.allocate_rect(Rect::from_min_size(corner, pixels / scale), Sense::click_and_drag());
        area.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Canvas"));
        area
    }

    /// Draws it as `quintet capture` would.
    pub fn show_still(&mut self, ui: &Ui, area: &Response, still: Still) -> Result<(), String> {
        if self.shown.as_ref() != Some(&still) {
            let Still(level, moves) = self.shown.insert(still);
            self.rehearsal.shell.open_draft(self.game, level)?;
            self.rehearsal.perform(moves, None)?;
            self.rehearsal.effects.clear();
            self.texture = None;
        }
        self.paint(ui, area)
    }

    fn paint(&mut self, ui: &Ui, area: &Response) -> Result<(), String> {
        if self.texture.is_none() {
            let (frame, resources) = self.rehearsal.shell.scene();
            self.pixels =
                self.renderer.capture(frame, resources).map_err(|error| error.to_string())?;
            self.texture =
                Some(assets::texture(ui.ctx(), frame.size.as_usizevec2().into(), &self.pixels));
        }
        let whole = Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0));
        self.texture.iter().for_each(|texture| {
            _ = ui.painter().image(texture.id(), area.rect, whole, Color32::WHITE)
        });
        Ok(())
    }

    /// `None` in a game whose cells are not where they are drawn.
    pub fn corners(&self, area: &Response, cell: Cell) -> Option<[Pos2; 4]> {
        let scale = area.rect.width() / self.size.x as f32;
        let corners = self.rehearsal.shell.session()?.cell_corners(cell)?;
        Some(corners.map(|pixel| area.rect.min + egui::vec2(pixel.x, pixel.y) * scale))
    }

    pub fn is_playing(&self) -> bool {
        self.played_at.is_some()
    }

    pub fn play(&mut self, ui: &Ui, level: String) -> Result<(), String> {
        let file = File { origin: "level".into(), bytes: level.into_bytes().into() };
        self.rehearsal.shell.open(self.game, Opening::File(file))?;
        // It has appeared, and will not lead on to another.
        self.rehearsal.perform("", Some(Duration::ZERO))?;
        (self.shown, self.played_at) = (None, Some(ui.input(|input| input.time)));
        Ok(())
    }

    pub fn stop(&mut self) {
        self.played_at = None;
    }

    /// The save of a game that has been won.
    pub fn won_save(&mut self) -> Option<String> {
        let shell = &mut self.rehearsal.shell;
        shell
            .session()
            .filter(|session| self.played_at.is_some() && session.outcome() == Outcome::Won)?;
        shell.session_save()
    }

    /// One frame of play. Leaving the level by the game's own menus ends it.
    pub fn show_play(
        &mut self,
        ui: &Ui,
        area: &Response,
        audio: &mut dyn Audio,
    ) -> Result<(), String> {
        let (now, inputs) = (ui.input(|input| input.time), self.inputs(ui, area));
        let passed =
            Duration::from_secs_f64((now - self.played_at.replace(now).unwrap_or(now)).max(0.0));
        let level = self.rehearsal.shell.session().map(|session| session.level_id().to_owned());
        if self.rehearsal.wake != Wake::Idle || !inputs.is_empty() {
            self.texture = None;
        }
        self.rehearsal.step(passed);
        inputs.into_iter().for_each(|input| self.rehearsal.input(input));
        self.rehearsal.step(Duration::ZERO);
        for effect in self.rehearsal.effects.drain(..) {
            if let Effect::Audio(command @ Command::Play(_)) = effect {
                audio.send(command);
            }
        }
        match self.rehearsal.wake {
            Wake::NextFrame => ui.ctx().request_repaint(),
            Wake::At(time) => {
                ui.ctx().request_repaint_after(time.saturating_sub(self.rehearsal.now()))
            }
            Wake::Idle => {}
        }
        if self.rehearsal.shell.session().map(|session| session.level_id()) != level.as_deref() {
            self.stop();
            ui.ctx().request_repaint();
        }
        self.paint(ui, area)
    }

    fn inputs(&mut self, ui: &Ui, area: &Response) -> Vec<Input> {
        let pixel = |pos: Pos2| {
            Vec2::from(<[f32; 2]>::from(
                (pos - area.rect.min) * self.size.x as f32 / area.rect.width(),
            ))
        };
        let pointer = |(phase, pos, button)| {
            let pointer = Pointer { id: Pointer::MOUSE, phase, at: pixel(pos) };
            if button == PointerButton::Primary {
                Input::Pointer(pointer)
            } else {
                Input::Secondary(pointer)
            }
        };
        let mut inputs: Vec<_> = self.pen.events(area).into_iter().map(pointer).collect();
        let (events, scrolled) =
            ui.input(|input| (input.events.clone(), input.smooth_scroll_delta.y));
        inputs.extend(
            area.hover_pos()
                .filter(|_| scrolled != 0.0)
                .map(|pos| Input::Wheel { pixels: -scrolled, at: pixel(pos) }),
        );
        if !ui.ctx().text_edit_focused() {
            inputs.extend(events.iter().filter_map(key_of).map(Input::Key));
        }
        inputs
    }
}

fn key_of(event: &Event) -> Option<Key> {
    Some(match event {
        Event::Text(text) if text != " " => {
            Key::Character(text.chars().next()?.to_ascii_lowercase())
        }
        Event::Key { key, pressed: true, .. } => match key {
            egui::Key::ArrowUp => Key::Arrow(Direction::Up),
            egui::Key::ArrowDown => Key::Arrow(Direction::Down),
            egui::Key::ArrowLeft => Key::Arrow(Direction::Left),
            egui::Key::ArrowRight => Key::Arrow(Direction::Right),
            egui::Key::Enter | egui::Key::Space => Key::Confirm,
            _ => return None,
        },
        _ => return None,
    })
}
