//! The bar under the board, and what the terminal says.

use puzzle::{Outcome, Score};
use scene::ease::{self, Seconds};
use scene::{Color, Rect, Vec2, vec2};
use sokoban_rules::Layout;
use stage::{Context, Control};
use ui::theme::{self, Tone};
use ui::{Button, Icon, Painter, Style, Widgets, label};

use crate::floor::{GLOW, SEAM};
use crate::{FEEL, Play, REDO, dialogue};

const BAR: f32 = 250.0;
const PALE: Color = Color::hex(0x9fd3de);
const REDO_ICON: Icon =
    Icon { fill: "M21 9 L15.5 4.2 V13.8 Z", stroke: "M16 9 H9.5 A5.2 5.2 0 0 0 9.5 19.4 H15" };

/// The pixels for the map. A level with a story leaves room for its panel.
pub fn room(layout: &Layout, context: &Context) -> Rect {
    let mut room = context.room;
    room.take_bottom(
        context.stage.screen.unit() * if layout.story.is_empty() { BAR } else { dialogue::HEIGHT },
    );
    room
}

/// While the story covers it, its button is not there.
pub fn draw_bar<A: Copy + PartialEq + From<Control>>(
    painter: &mut Painter,
    widgets: &mut Widgets<A>,
    play: &Play,
    best: Option<&[Score; 2]>,
    mut column: Rect,
    is_covered: bool,
) {
    if is_covered {
        return;
    }
    let (state, mut bar) = (play.state(), column.take_bottom(BAR).grown(-22.0));
    let redo = Button::new("Redo", REDO_ICON, Tone::ORANGE)
        .enabled(state.can_redo() && play.outcome() == Outcome::Playing);
    widgets.button(
        painter,
        Rect::centered(bar.take_right(152.0).center(), vec2(132.0, 140.0)),
        Control::Own(REDO).into(),
        redo,
    );
    bar.take_right(12.0);
    painter.canvas.rounded(bar, 44.0, GLOW.mix(SEAM, 0.6));
    painter.canvas.rounded(bar.grown(-4.0), 40.0, SEAM);
    let title = play.level().layout.title.as_deref().unwrap_or("");
    painter.text(
        title,
        bar.at(0.5, 0.27),
        Style::new(theme::BODY_TEXT, GLOW).fitted(bar.size().x - 60.0),
    );

    let counters = [
        ("Moves", state.moves(), best.map(|best| best[0].moves)),
        ("Pushes", state.pushes(), best.map(|best| best[1].pushes)),
    ];
    for (across, (name, count, best)) in [0.04, 0.52].into_iter().zip(counters) {
        let mut at = bar.at(across, 0.7);
        let best = best.map(|best| label(format_args!("/{best}"))).unwrap_or_default();
        for (text, size, color) in [
            (name, theme::BODY_TEXT, PALE),
            (&label(format_args!("{count}")), 60.0, Color::WHITE),
            (&best, theme::BODY_TEXT, theme::FOCUS),
        ] {
            let style = Style::new(size, color).from_left().fitted(if text == name {
                170.0
            } else {
                110.0
            });
            painter.text(text, at, style);
            at.x += painter.measure(text, style).x.min(style.max_width)
                + if text == name { 14.0 } else { 4.0 };
        }
    }
}

pub fn draw_complaint(
    painter: &mut Painter,
    (since, [keycodes, goals]): (Seconds, [usize; 2]),
    terminal: Vec2,
    column: Rect,
    now: Seconds,
) {
    let t @ ..1.0 = ease::progress(now, since, FEEL.complaint_seconds) else { return };
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    let text = match (keycodes, goals) {
        (_, 0) => label(format_args!("{keycodes} keycode{} missing", plural(keycodes))),
        (0, _) => label(format_args!("{goals} goal{} still empty", plural(goals))),
        _ => label(format_args!(
            "{keycodes} keycode{} and {goals} goal{} missing",
            plural(keycodes),
            plural(goals)
        )),
    };
    let style = Style::new(theme::BODY_TEXT, Color::WHITE);
    let size = painter.measure(&text, style) + vec2(64.0, 36.0);
    let sideways = (column.size().x - size.x - 40.0).max(0.0) / 2.0;
    let center = vec2(
        column.center().x + (terminal.x - column.center().x).clamp(-sideways, sideways),
        terminal.y - 150.0,
    );
    painter.layer(|painter| {
        painter.canvas.opacity = ((1.0 - t) * 8.0).min(1.0);
        painter.canvas.pivot(center, ease::overshoot((t * 10.0).min(1.0)), 0.0);
        painter.canvas.rounded(Rect::centered(center, size).grown(5.0), 60.0, Color::WHITE);
        painter.canvas.rounded(Rect::centered(center, size), 60.0, Tone::RED.deep);
        painter.text(&text, center, style);
    });
}
