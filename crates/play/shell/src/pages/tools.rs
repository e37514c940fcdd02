//! The bar of boosters at the bottom of a game that has them.

use scene::{Rect, Vec2, vec2};
use stage::{Picture, Tool};
use ui::theme::Tone;
use ui::{Button, icons, label};

use super::{MARGIN, TOOL_BAR};
use crate::{Action, Shell};

const BUTTON: Vec2 = vec2(164.0, 172.0);

impl Shell {
    pub(crate) fn tool_picture(&mut self, tool: Tool) -> Picture {
        self.stage.picture(&label(format_args!("boosters/{}", tool.name)))
    }

    pub(super) fn draw_tools(&mut self, undo: Button) {
        let tool = |shell: &Self, number| shell.session()?.tool(number);
        let count = (0..).map_while(|number| tool(self, number)).count();
        let mut bar =
            self.stage.screen.column().take_bottom(TOOL_BAR).grown(-MARGIN).moved(vec2(0.0, -12.0));
        let pitch = bar.size().x / (count + 1) as f32;
        let mut next_place = || Rect::centered(bar.take_left(pitch).center(), BUTTON);
        // A level that is in no pack has every tool.
        let level = self
            .current()
            .and_then(|playing| playing.place)
            .filter(|_| !self.developer().is_some_and(|developer| developer.has_unlocked))
            .map_or(usize::MAX, |place| place.level + 1);

        self.widgets.button(
            &mut self.stage.painter(&mut self.frame.canvas),
            next_place(),
            Action::Undo,
            undo,
        );
        for number in 0..count {
            let tool = tool(self, number).expect("it was counted");
            let (picture, locked) = (self.tool_picture(tool), level < tool.unlock_level);
            let (icon, enabled) = (locked.then_some(icons::LOCK), tool.usable && !locked);
            let painter = &mut self.stage.painter(&mut self.frame.canvas);
            let button = Button { label: tool.title, icon, tone: Tone::BLUE, enabled };
            let face = self.widgets.button(painter, next_place(), Action::Tool(number), button);
            if locked {
                painter.badge(
                    face.at(0.5, 1.06),
                    150.0,
                    &label(format_args!("lvl {}", tool.unlock_level)),
                    Tone::GREY,
                );
                continue;
            }
            painter.layer(|painter| {
                painter.canvas.opacity = if enabled { 1.0 } else { 0.3 };
                picture.draw(painter.canvas, face.grown(-18.0));
            });
            let tone = if enabled { Tone::RED } else { Tone::GREY };
            painter.badge(face.at(0.9, 0.04), 66.0, &label(format_args!("{}", tool.uses)), tone);
        }
    }
}
