//! Marks on the board: where a box can go, the way to a hint's push, dead boxes and flashes.

use playthrough::Hint;
use scene::ease::{self, LONG_AGO, Seconds};
use scene::{Color, Rect, Vec2};
use sokoban_rules::{Board, Cell, Event, Move, Pushes, Way, dead_boxes};
use stage::Comfort;
use ui::theme::{self, Tone};
use ui::{Painter, Style, icons};

use crate::floor::GLOW;
use crate::{FEEL, Play, middle, vector};

pub struct Marks {
    /// The box that has been tapped.
    pub chosen: Option<Pushes>,
    /// The cell of the terminal that last spoke.
    pub terminal: Cell,
    /// The steps up to a hint's push, the next one last.
    guide: Vec<Way>,
    dead: Vec<Cell>,
    /// Whether `dead` is out of date, and whether it was wanted when it was worked out.
    is_stale: bool,
    warned: bool,
    flashes: [(Cell, Seconds); 4],
}

impl Default for Marks {
    fn default() -> Self {
        Self {
            chosen: None,
            terminal: 0,
            guide: Vec::new(),
            dead: Vec::new(),
            is_stale: true,
            warned: false,
            flashes: [(0, LONG_AGO); 4],
        }
    }
}

impl Marks {
    pub fn note(&mut self, event: Event) {
        self.chosen = None;
        self.is_stale |= !matches!(event, Event::Stepped(step) | Event::Undone(step) if !step.changes_the_board());
        if !matches!(event, Event::Stepped(step) if self.guide.pop() == Some(step.way)) {
            self.guide.clear();
        }
    }

    pub fn catch_up(&mut self, play: &Play, comfort: Comfort) {
        let board = play.state().board();
        if self.is_stale || self.warned != comfort.warnings {
            self.dead = if comfort.warnings { dead_boxes(board) } else { Vec::new() };
            (self.is_stale, self.warned) = (false, comfort.warnings);
        }
        if self.guide.is_empty() && matches!(play.hint(), Hint::Move(_)) {
            for planned in play.plan() {
                let Move::Step { way, pushes } = planned.play else { break };
                self.guide.push(way);
                if pushes {
                    break;
                }
            }
            self.guide.reverse();
        }
    }

    pub fn flash(&mut self, cell: Cell, now: Seconds) {
        self.flashes.rotate_right(1);
        self.flashes[0] = (cell, now);
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        ease::progress(now, self.flashes[0].1, FEEL.flash_seconds) < 1.0
    }

    pub fn is_dead(&self, cell: Cell) -> bool {
        self.dead.binary_search(&cell).is_ok()
    }

    pub fn glow_of(&self, cell: Cell) -> Color {
        match &self.chosen {
            Some(pushes) if pushes.start() == cell => Color::WHITE.faded(0.9),
            _ if self.is_dead(cell) => Tone::RED.face.faded(0.8),
            _ => Color::CLEAR,
        }
    }

    pub fn draw_under(&self, painter: &mut Painter, board: &Board) {
        for cell in self.chosen.iter().flat_map(Pushes::places) {
            painter.canvas.rounded(
                Rect::centered(middle(board, cell), Vec2::splat(0.3)),
                0.09,
                Color::WHITE,
            );
        }
    }

    pub fn draw_over(&self, painter: &mut Painter, board: &Board, now: Seconds) {
        let mut at = middle(board, board.player());
        for (left, &way) in self.guide.iter().enumerate().rev() {
            at += vector(way);
            if left > 0 {
                painter.canvas.rounded(Rect::centered(at, Vec2::splat(0.2)), 0.1, theme::FOCUS);
                continue;
            }
            painter.layer(|painter| {
                painter.canvas.pivot(at, 1.0, vector(way).to_angle());
                painter.icon(
                    icons::FORWARD,
                    at + Vec2::X * 0.3,
                    Style::new(0.74, Color::WHITE).outlined(theme::INK),
                );
            });
        }
        for (cell, since) in self.flashes {
            let t = ease::progress(now, since, FEEL.flash_seconds);
            let flash = Rect::centered(middle(board, cell), Vec2::splat(0.7 + 0.9 * ease::out(t)));
            painter.canvas.soft_box(
                flash,
                0.6,
                0.5,
                [GLOW.mix(Color::WHITE, 0.6).faded(0.55 * (1.0 - t).powi(2)); 2],
            );
        }
    }
}

/// Three dots that hop over the player's head while a hint is sought. It is never too small to see.
pub fn draw_thought(painter: &mut Painter, player: Vec2, now: Seconds) {
    let size = (36.0 / painter.canvas.scale()).max(0.45);
    let bubble = Rect::centered(player - Vec2::Y * (0.55 + size / 2.0), Vec2::new(2.0, 1.0) * size);
    painter.canvas.rounded(bubble, size / 2.0, Color::WHITE);
    for dot in 0..3_u8 {
        let hop = ease::arch((now * 1.4 - f64::from(dot) * 0.18).rem_euclid(1.0) as f32).powi(4);
        let at = bubble.at(0.27 + 0.23 * f32::from(dot), 0.58 - 0.22 * hop);
        painter.canvas.rounded(Rect::centered(at, Vec2::splat(0.3 * size)), size, theme::INK);
    }
}
