//! The widgets on screen, and how pointers and keys reach them.

use scene::ease::{self, LONG_AGO, Seconds};
use scene::{Rect, Vec2};

use crate::{Direction, Key, Label, Painter, Phase, Pointer, label, theme};

const RISE_SECONDS: f32 = 0.14;
const WOBBLE_SECONDS: f32 = 0.36;
const SLIDER_STEP: f32 = 0.1;

/// A widget as it was last drawn.
#[derive(Clone, Debug)]
pub struct Widget<A> {
    pub action: A,
    pub label: Label,
    /// Where it can be hit, in pixels.
    pub rect: Rect,
    pub enabled: bool,
    clip: Option<Rect>,
    /// A slider's track, in pixels, and its value.
    slider: Option<(Rect, f32)>,
}

impl<A> Widget<A> {
    fn is_under(&self, at: Vec2) -> bool {
        self.rect.contains(at) && self.clip.is_none_or(|clip| clip.contains(at))
    }
}

/// How a widget should be drawn just now.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// From 0 at rest to 1 pressed in.
    pub sink: f32,
    /// How far a refusal has shaken it sideways.
    pub shake: f32,
    pub focused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response<A> {
    /// The input is for whatever lies under the widgets.
    Ignored,
    Consumed,
    Activated(A),
    /// A widget that is disabled was tried.
    Refused(A),
    Slid(A, f32),
}

pub struct Widgets<A> {
    list: Vec<Widget<A>>,
    now: Seconds,
    /// The pointer that went down on a widget, and whether it is still over it.
    held: Option<(u64, A, bool)>,
    /// The widget that last answered, when, and whether it refused.
    answered: (Option<A>, Seconds, bool),
    focus: Option<A>,
    /// Focus is shown only to someone who is using the keys.
    focus_shown: bool,
}

impl<A> Default for Widgets<A> {
    fn default() -> Self {
        let (list, answered) = (Vec::with_capacity(256), (None, LONG_AGO, false));
        Self { list, now: 0.0, held: None, answered, focus: None, focus_shown: false }
    }
}

impl<A: Copy + PartialEq> Widgets<A> {
    /// Forgets the widgets drawn so far: at the start of a frame, or under a dialog.
    pub fn begin(&mut self, now: Seconds) {
        self.now = now;
        self.list.clear();
    }

    /// Forgets all but the first `count` widgets: those after them are only being drawn.
    pub fn truncate(&mut self, count: usize) {
        self.list.truncate(count);
    }

    pub fn all(&self) -> &[Widget<A>] {
        &self.list
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        let (_, at, refused) = self.answered;
        ease::progress(now, at, if refused { WOBBLE_SECONDS } else { RISE_SECONDS }) < 1.0
    }

    /// Where the keyboard starts on a new screen.
    pub fn set_focus(&mut self, focus: Option<A>) {
        self.focus = focus;
    }

    pub fn focused(&self) -> Option<&Widget<A>> {
        self.find(self.focus?)
    }

    /// Lets go of a press without acting on it.
    pub fn release(&mut self) {
        self.held = None;
    }

    /// Lists a widget that the caller draws in `rect`. A small one is hit from a little outside.
    pub fn add(
        &mut self,
        painter: &Painter,
        rect: Rect,
        action: A,
        name: &str,
        enabled: bool,
    ) -> Look {
        let rect = painter
            .in_pixels(Rect::centered(rect.center(), rect.size().max(Vec2::splat(theme::TOUCH))));
        let (label, clip) = (label(format_args!("{name}")), painter.canvas.clip);
        self.list.push(Widget { action, label, rect, enabled, clip, slider: None });

        let mut look =
            Look { sink: 0.0, shake: 0.0, focused: self.focus_shown && self.focus == Some(action) };
        match self.answered {
            _ if enabled && self.held.is_some_and(|(_, held, over)| over && held == action) => {
                look.sink = 1.0
            }
            (answered, ..) if answered != Some(action) => {}
            (_, at, true) => {
                look.shake = 12.0 * ease::wobble(ease::progress(self.now, at, WOBBLE_SECONDS))
            }
            (_, at, false) => {
                look.sink = 1.0 - ease::out(ease::progress(self.now, at, RISE_SECONDS))
            }
        }
        look
    }

    /// Makes the widget that was added last a slider along `track`.
    pub(crate) fn make_slider(&mut self, track: Rect, value: f32) {
        self.list.last_mut().expect("a widget was added").slider = Some((track, value));
    }

    pub fn pointer(&mut self, pointer: Pointer, now: Seconds) -> Response<A> {
        if pointer.phase == Phase::Down {
            self.focus_shown = false;
            let Some(hit) = self.list.iter().rfind(|widget| widget.is_under(pointer.at)) else {
                return Response::Ignored;
            };
            if self.held.is_some_and(|(id, ..)| id != pointer.id) {
                return Response::Consumed;
            }
            self.held = Some((pointer.id, hit.action, true));
        }
        let Some((id, action, _)) = self.held.filter(|&(id, ..)| id == pointer.id) else {
            return Response::Ignored;
        };
        let widget = self.find(action);
        let over = widget.is_some_and(|widget| widget.is_under(pointer.at));
        let slider = widget.and_then(|widget| widget.slider);
        self.held =
            matches!(pointer.phase, Phase::Down | Phase::Move).then_some((id, action, over));
        match (pointer.phase, slider) {
            (Phase::Cancel, _) => Response::Consumed,
            (_, Some((track, _))) => Response::Slid(
                action,
                ((pointer.at.x - track.min.x) / track.size().x.max(1.0)).clamp(0.0, 1.0),
            ),
            (Phase::Up, None) if over => self.activate(action, now),
            _ => Response::Consumed,
        }
    }

    pub fn key(&mut self, key: Key, now: Seconds) -> Response<A> {
        if matches!(key, Key::Back | Key::Character(_)) || self.list.is_empty() {
            return Response::Ignored;
        }
        let was_shown = std::mem::replace(&mut self.focus_shown, true);
        let Some(index) = self.list.iter().position(|widget| Some(widget.action) == self.focus)
        else {
            self.focus = Some(self.list[0].action);
            return Response::Consumed;
        };
        let (Widget { action, slider, .. }, count) = (&self.list[index], self.list.len());
        let next = match (key, slider) {
            (Key::Confirm, None) => return self.activate(*action, now),
            _ if !was_shown => index,
            (Key::Arrow(side @ (Direction::Left | Direction::Right)), Some((_, value))) => {
                return Response::Slid(
                    *action,
                    (value + side.vector().x * SLIDER_STEP).clamp(0.0, 1.0),
                );
            }
            (Key::Arrow(direction), _) => self.neighbour(index, direction).unwrap_or(index),
            (Key::Previous, _) => (index + count - 1) % count,
            _ => (index + 1) % count,
        };
        self.focus = Some(self.list[next].action);
        Response::Consumed
    }

    /// Presses a widget, as a shortcut key does.
    pub fn activate(&mut self, action: A, now: Seconds) -> Response<A> {
        let Some(enabled) = self.find(action).map(|widget| widget.enabled) else {
            return Response::Ignored;
        };
        self.answered = (Some(action), now, !enabled);
        if enabled { Response::Activated(action) } else { Response::Refused(action) }
    }

    fn find(&self, action: A) -> Option<&Widget<A>> {
        self.list.iter().find(|widget| widget.action == action)
    }

    /// The nearest widget that way. Those that scroll with this one come first.
    fn neighbour(&self, index: usize, direction: Direction) -> Option<usize> {
        let from = &self.list[index];
        let cost = |widget: &Widget<A>| {
            let offset = widget.rect.center() - from.rect.center();
            let (ahead, aside) =
                (offset.dot(direction.vector()), offset.perp_dot(direction.vector()));
            (ahead > 8.0).then_some((widget.clip != from.clip, (ahead + 3.0 * aside.abs()) as u32))
        };
        let costs = self.list.iter().enumerate().filter_map(|(i, widget)| Some((cost(widget)?, i)));
        costs.min().map(|(_, index)| index)
    }
}
