//! The story: a queue of lines, each typed out under its speaker's portrait.

use std::collections::{BTreeSet, VecDeque};

use scene::ease::{self, Seconds, Tween};
use scene::{Canvas, Color, Rect, Vec2, vec2};
use serde_json::{Value, json};
use sokoban_rules::{Layout, Line};
use stage::{Effects, Stage};
use ui::{Style, icons, theme};
use unicode_segmentation::UnicodeSegmentation;

use crate::FEEL;
use crate::floor::{GLOW, SEAM};

pub const HEIGHT: f32 = 372.0;

pub struct Dialogue {
    /// The triggers that have fired. Nothing takes one back.
    told: BTreeSet<usize>,
    /// Lines from before a relaunch, until the level has loaded.
    unread: Vec<Line>,
    /// Each with its portrait's name.
    queue: VecDeque<(Line, String)>,
    /// The line before, which stays while the panel goes.
    former: Option<(Line, String)>,
    began_at: Seconds,
    /// How many graphemes of the present line have been heard.
    heard: usize,
    panel: Tween<f32>,
}

impl Default for Dialogue {
    fn default() -> Self {
        Self {
            told: BTreeSet::new(),
            unread: Vec::new(),
            queue: VecDeque::new(),
            former: None,
            began_at: 0.0,
            heard: 0,
            panel: Tween::resting(0.0),
        }
    }
}

impl Dialogue {
    pub fn remembering(remembered: Option<&Value>) -> Self {
        let told = remembered.and_then(|view| serde_json::from_value(view["told"].clone()).ok());
        let unread =
            remembered.and_then(|view| serde_json::from_value(view["unread"].clone()).ok());
        Self {
            told: told.unwrap_or_default(),
            unread: unread.unwrap_or_default(),
            ..Self::default()
        }
    }

    pub fn remembered(&self) -> Value {
        let queued = self.queue.iter().map(|(line, _)| line);
        json!({"told": self.told, "unread": self.unread.iter().chain(queued).collect::<Vec<_>>()})
    }

    /// Fires the triggers of a cell, or with none those of the level itself.
    pub fn trigger(&mut self, layout: &Layout, at: Option<[usize; 2]>, now: Seconds) {
        let was_closed = self.queue.is_empty();
        self.queue.extend(self.unread.drain(..).map(|line| (line.clone(), line.portrait())));
        for (number, trigger) in layout.story.iter().enumerate() {
            if trigger.at == at && self.told.insert(number) {
                self.queue.extend(trigger.lines.iter().map(|line| (line.clone(), line.portrait())));
            }
        }
        if was_closed {
            self.begin_line(now);
        }
    }

    fn begin_line(&mut self, now: Seconds) {
        (self.began_at, self.heard) = (now, 0);
        self.panel.go(f32::from(self.is_open()), now, FEEL.panel_seconds, ease::out);
    }

    pub fn is_open(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn is_shown(&self, now: Seconds) -> bool {
        self.panel.at(now) > 0.0
    }

    fn typed(&self, now: Seconds) -> usize {
        ((now - self.began_at) / f64::from(FEEL.grapheme_seconds) + 1e-3) as usize
    }

    /// The first grapheme that has yet to be typed, by its place in the text.
    fn untyped(&self, now: Seconds) -> Option<usize> {
        Some(self.queue.front()?.0.text.grapheme_indices(true).nth(self.typed(now))?.0)
    }

    /// Completes the line, or goes on to the next. Returns whether there was one.
    pub fn advance(&mut self, now: Seconds) -> bool {
        if !self.is_open() || now < self.began_at {
            return false;
        }
        if self.untyped(now).is_some() {
            (self.began_at, self.heard) = (ease::LONG_AGO, usize::MAX);
        } else {
            self.former = self.queue.pop_front();
            self.begin_line(now);
        }
        true
    }

    pub fn dismiss(&mut self, now: Seconds) {
        self.former = self.queue.drain(..).next().or(self.former.take());
        self.begin_line(now);
    }

    pub fn update(&mut self, now: Seconds, effects: &mut Effects) {
        if self.untyped(now).is_some() && self.typed(now) >= self.heard.saturating_add(3) {
            self.heard = self.typed(now);
            effects.sound("blip");
        }
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        self.untyped(now).is_some() || self.panel.is_moving(now)
    }

    pub fn draw(&self, canvas: &mut Canvas, stage: &mut Stage, now: Seconds) {
        let (Some((line, portrait)), shown @ 0.001..) =
            (self.queue.front().or(self.former.as_ref()), self.panel.at(now))
        else {
            return;
        };
        let (portrait, untyped) = (stage.picture(portrait), self.untyped(now));
        let mut panel = stage
            .screen
            .column()
            .take_bottom(HEIGHT)
            .grown(-20.0)
            .moved(Vec2::Y * 80.0 * (1.0 - shown));
        stage.painter(canvas).layer(|painter| {
            painter.canvas.opacity = shown;
            painter.canvas.soft_box(panel, 48.0, 40.0, [GLOW.faded(0.3); 2]);
            painter.canvas.rounded(panel, 48.0, GLOW);
            painter.canvas.soft_box(panel.grown(-5.0), 43.0, 0.0, [Color::hex(0x0f3a4a), SEAM]);
            let side = panel.take_left(250.0);
            portrait.draw(painter.canvas, Rect::centered(side.at(0.53, 0.4), Vec2::splat(208.0)));
            painter.text(
                &line.speaker,
                side.at(0.53, 0.84),
                Style::new(theme::BODY_TEXT, GLOW).fitted(210.0),
            );

            let style = Style::new(theme::BODY_TEXT, Color::WHITE)
                .wrapped(panel.size().x - 60.0)
                .from_left();
            // A line that is too long for the panel is set smaller.
            let shrunk =
                ((panel.size().y - 40.0) / painter.measure(&line.text, style).y).min(1.0).sqrt();
            let style = Style {
                size: style.size * shrunk,
                shown_bytes: untyped.unwrap_or(usize::MAX),
                ..style
            };
            painter.text(&line.text, panel.at(0.0, 0.48) + vec2(14.0, 0.0), style);
            if untyped.is_none() {
                painter.icon(icons::PLAY, panel.max - 44.0, Style::new(40.0, GLOW));
            }
        });
    }
}
