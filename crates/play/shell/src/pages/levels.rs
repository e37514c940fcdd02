//! Level select: a tab for each pack, over a scrolling grid.

use scene::{Color, Rect, Vec2, vec2};
use ui::theme::{self, Tone};
use ui::{Button, Painter, Style, Widgets, icons, label};

use super::{BAR, MARGIN, round_button};
use crate::library::{Library, Place};
use crate::{Action, GAMES, Page, Shell};

const COLUMNS: usize = 5;
const PITCH: f32 = 192.0;
const PADDING: f32 = 26.0;
const TABS: f32 = 164.0;

fn row_top(level: usize) -> f32 {
    PADDING + (level / COLUMNS) as f32 * PITCH
}

impl Shell {
    /// The window that the grid scrolls in. A short pack gets a short one.
    fn grid_window(&mut self, game: usize, pack: usize) -> Rect {
        let mut column = self.stage.screen.column();
        column.take_top(
            BAR + if self.libraries[game].packs.len() > 1 { TABS } else { 0.0 } - MARGIN + 16.0,
        );
        let content = row_top(self.libraries[game].packs[pack].levels.len() - 1) + PITCH + PADDING;
        let room = column.grown(-MARGIN);
        self.scroll.set_limit(content - room.size().y);
        Rect::new(room.min, room.size().min(vec2(f32::MAX, content)))
    }

    pub(crate) fn scroll_to_current(&mut self, game: usize, pack: usize) {
        let library = &self.libraries[game];
        let count = library.packs[pack].levels.len();
        let not_won = (0..count).find(|&level| !library.is_won(Place { pack, level })).unwrap_or(0);
        let place = Some(library.current())
            .filter(|place| place.pack == pack)
            .unwrap_or(Place { pack, level: not_won });
        if GAMES[game].about().gallery {
            self.scroll.jump_to(0.0);
        } else {
            let window = self.grid_window(game, pack);
            self.scroll.jump_to(row_top(place.level) - window.size().y / 2.0);
        }
        self.widgets.set_focus(Some(Action::Level(game, place)));
    }

    pub(crate) fn reveal_focus(&mut self) {
        if let Page::Levels { game, pack } = self.page
            && let Some(Action::Level(_, place)) = self.focus()
        {
            if GAMES[game].about().gallery {
                return self.reveal_in_gallery(game, place);
            }
            let (top, height) = (row_top(place.level), self.grid_window(game, pack).size().y);
            self.scroll.reveal(top - PADDING, top + PITCH + PADDING, height, self.now());
        }
    }

    pub(crate) fn draw_levels(&mut self, game: usize, pack: usize) {
        let (about, widgets) = (GAMES[game].about(), &mut self.widgets);
        self.frame.backdrop = about.backdrop;
        let mut bar = self.stage.screen.column().take_top(BAR).grown(-MARGIN);
        let painter = &mut self.stage.painter(&mut self.frame.canvas);
        painter.text(
            about.title,
            bar.center(),
            Style::new(92.0, Color::WHITE).outlined(about.tone.deep).fitted(680.0),
        );
        let back = round_button(bar.take_left(theme::TOUCH));
        widgets.button(painter, back, Action::Hub, Button::new("Back", icons::BACK, Tone::PURPLE));

        if let Some(imports) = about.imports.filter(|_| self.can_pick && !about.gallery) {
            let button = Button::new(imports.label, icons::PLUS, Tone::GREEN)
                .enabled(self.importing.is_empty());
            widgets.button(
                painter,
                round_button(bar.take_right(theme::TOUCH)),
                Action::Import(game),
                button,
            );
        }
        if about.gallery { self.draw_gallery(game) } else { self.draw_grid(game, pack) }
    }

    fn draw_grid(&mut self, game: usize, pack: usize) {
        let (about, window, now) = (GAMES[game].about(), self.grid_window(game, pack), self.now());
        let (library, widgets) = (&self.libraries[game], &mut self.widgets);
        let mut column = self.stage.screen.column();
        column.take_top(BAR);
        let painter = &mut self.stage.painter(&mut self.frame.canvas);
        let tabs =
            Rect::centered(column.take_top(TABS).center(), vec2(window.size().x + 24.0, TABS));
        draw_tabs(painter, widgets, tabs, library, (game, pack));

        painter.panel(window, 56.0);
        let (offset, current, open) =
            (self.scroll.offset(now), library.current(), library.open_levels(pack));
        let inside = Rect::centered(window.center(), window.size() - vec2(0.0, 12.0));
        painter.layer(|painter| {
            painter.canvas.clip = Some(painter.in_pixels(inside));
            for level in 0..library.packs[pack].levels.len() {
                let place = Place { pack, level };
                let corner = vec2(
                    window.center().x + ((level % COLUMNS) as f32 - 2.5) * PITCH,
                    window.min.y + row_top(level) - offset,
                );
                let (tile, number) = (
                    Rect::new(corner, Vec2::splat(PITCH)).grown(-12.0),
                    label(format_args!("{}", level + 1)),
                );
                let look = widgets.add(
                    painter,
                    tile,
                    Action::Level(game, place),
                    &number,
                    level < open || place == current,
                );
                if tile.grown(30.0).overlaps(window) {
                    let won = library.is_won(place);
                    let tone = if place == current {
                        Tone::ORANGE
                    } else if won {
                        Tone::GREEN
                    } else if about.tone == Tone::ORANGE || about.tone == Tone::GREEN {
                        Tone::BLUE
                    } else {
                        about.tone
                    };
                    draw_tile(
                        painter,
                        tile,
                        &number,
                        (level < open || place == current).then_some(tone),
                        won,
                        look,
                    );
                }
            }
        });
    }
}

/// A tab for each pack while they fit, and after that the one pack between two arrows.
fn draw_tabs(
    painter: &mut Painter,
    widgets: &mut Widgets<Action>,
    mut row: Rect,
    library: &Library,
    (game, pack): (usize, usize),
) {
    let (count, mut shown) = (library.packs.len(), 0..library.packs.len());
    if library.packs[pack].is_own {
        let delete = Action::AskToDelete(game, Place { pack, level: 0 });
        widgets.button(
            painter,
            round_button(row.take_right(TABS)),
            delete,
            Button::new("Delete", icons::BIN, Tone::RED),
        );
    }
    if count > 3 {
        let steps = [
            (row.take_left(TABS), count - 1, "Previous pack", icons::BACK),
            (row.take_right(TABS), 1, "Next pack", icons::FORWARD),
        ];
        for (place, step, name, icon) in steps {
            widgets.button(
                painter,
                round_button(place),
                Action::Pack((pack + step) % count),
                Button::new(name, icon, Tone::PURPLE),
            );
        }
        shown = pack..pack + 1;
    }
    let width = row.size().x / shown.len() as f32;
    for index in shown.filter(|_| count > 1) {
        let tone = if index == pack { Tone::ORANGE } else { Tone::PURPLE };
        let tab = Button {
            label: &library.packs[index].title,
            icon: (index == pack && count == 2).then_some(icons::PLAY),
            tone,
            enabled: true,
        };
        widgets.button(painter, row.take_left(width).grown(-12.0), Action::Pack(index), tab);
    }
}

/// With no `tone` it is locked.
fn draw_tile(
    painter: &mut Painter,
    tile: Rect,
    number: &str,
    tone: Option<Tone>,
    won: bool,
    look: ui::Look,
) {
    let tile = tile.moved(vec2(look.shake, 0.0));
    if look.focused {
        painter.focus_ring(tile, 44.0);
    }
    let Some(tone) = tone else {
        painter.canvas.rounded(tile, 44.0, Color::hex(0xf0e9df));
        painter.text(number, tile.at(0.5, 0.36), Style::new(58.0, theme::SOFT_INK));
        return painter.icon(
            icons::LOCK,
            tile.at(0.5, 0.73),
            Style::new(48.0, Color::hex(0xb9aea6)),
        );
    };
    let face = painter.block(tile, 44.0, tone, look.sink);
    painter.text(
        number,
        face.at(0.5, if won { 0.34 } else { 0.48 }),
        Style::new(68.0, Color::WHITE).outlined(tone.deep),
    );
    if won {
        painter.icon(
            icons::STAR,
            face.at(0.5, 0.75),
            Style::new(50.0, theme::FOCUS).outlined(tone.deep),
        );
    }
}
