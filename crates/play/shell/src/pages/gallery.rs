//! Level select for a game of pictures: every puzzle at once, the player's own first.

use scene::{Color, Rect, Tile, Vec2, vec2};
use stage::Picture;
use ui::theme::{self, Tone};
use ui::{Button, Painter, Style, icons, label};

use super::{BAR, MARGIN};
use crate::library::{Library, Place};
use crate::{Action, GAMES, Shell};

const PITCH: Vec2 = vec2(512.0, 476.0);
const IMPORT_ROW: f32 = 180.0;

fn in_order(library: &Library) -> impl Iterator<Item = Place> {
    let own = library.places().rev().filter(|place| library.packs[place.pack].is_own);
    own.chain(library.places().filter(|place| !library.packs[place.pack].is_own))
}

impl Shell {
    /// The window that the gallery scrolls in, and how many tiles go abreast.
    fn gallery_window(&mut self, game: usize) -> (Rect, usize) {
        let mut safe = self.stage.screen.safe();
        safe.take_top(BAR + if self.can_pick { IMPORT_ROW } else { 0.0 });
        let abreast = ((safe.size().x - 2.0 * MARGIN + 1.0) / PITCH.x).clamp(2.0, 4.0) as usize;
        let rows = self.libraries[game].places().count().div_ceil(abreast);
        self.scroll.set_limit(rows as f32 * PITCH.y + MARGIN - safe.size().y);
        (
            Rect::centered(
                safe.center(),
                vec2(abreast as f32 * PITCH.x + 2.0 * MARGIN, safe.size().y),
            ),
            abreast,
        )
    }

    pub(super) fn reveal_in_gallery(&mut self, game: usize, place: Place) {
        let (window, abreast) = self.gallery_window(game);
        let top = (in_order(&self.libraries[game]).position(|each| each == place).unwrap_or(0)
            / abreast) as f32
            * PITCH.y;
        self.scroll.reveal(top, top + PITCH.y + MARGIN, window.size().y, self.now());
    }

    pub(super) fn draw_gallery(&mut self, game: usize) {
        let ((window, abreast), offset) =
            (self.gallery_window(game), self.scroll.offset(self.now()));
        if let Some(imports) = GAMES[game].about().imports.filter(|_| self.can_pick) {
            let button = Button::new(imports.label, icons::PLUS, Tone::GREEN)
                .enabled(self.importing.is_empty());
            let place = Rect::centered(
                window.at(0.5, 0.0) - vec2(0.0, IMPORT_ROW / 2.0 + 8.0),
                vec2(720.0, 148.0),
            );
            self.widgets.button(
                &mut self.stage.painter(&mut self.frame.canvas),
                place,
                Action::Import(game),
                button,
            );
        }
        let library = &self.libraries[game];
        let clip = self.stage.painter(&mut self.frame.canvas).in_pixels(window);
        self.frame.canvas.clip = Some(clip);
        for (index, place) in in_order(library).enumerate() {
            let cell = vec2((index % abreast) as f32, (index / abreast) as f32);
            let tile = Rect::new(window.min + vec2(MARGIN, 8.0 - offset) + cell * PITCH, PITCH)
                .grown(-16.0);
            let (entry, is_seen) = (library.entry(place), tile.grown(40.0).overlaps(window));
            let (photo, caption) = entry
                .cover
                .as_ref()
                .map_or((None, "Damaged"), |(photo, caption)| (Some(photo), caption));
            let picture = photo.filter(|_| is_seen).and_then(|photo| self.stage.thumbnail(photo));
            let painter = &mut self.stage.painter(&mut self.frame.canvas);
            let look = self.widgets.add(painter, tile, Action::Level(game, place), caption, true);
            if is_seen {
                let tile = tile.moved(vec2(0.0, 8.0 * look.sink));
                if look.focused {
                    painter.focus_ring(tile, 48.0);
                }
                draw_tile(
                    painter,
                    tile,
                    picture,
                    caption,
                    (library.percent(place), library.is_won(place)),
                );
            }
            if library.packs[place.pack].is_own {
                let corner =
                    Rect::centered(tile.at(1.0, 0.0) + vec2(-76.0, 78.0), vec2(96.0, 104.0));
                self.widgets.button(
                    painter,
                    corner,
                    Action::AskToDelete(game, place),
                    Button::new("Delete", icons::BIN, Tone::RED),
                );
            }
        }
        self.frame.canvas.clip = None;
    }
}

fn draw_tile(
    painter: &mut Painter,
    tile: Rect,
    picture: Option<Picture>,
    caption: &str,
    (percent, won): (u8, bool),
) {
    painter.panel(tile, 48.0);
    let mut frame = tile.grown(-16.0);
    let foot = frame.take_bottom(76.0).moved(vec2(0.0, 8.0));
    painter.canvas.rounded(frame, 34.0, theme::GROOVE);
    if let Some(picture) = picture {
        painter.canvas.picture_on(
            Tile::new(frame, 34.0),
            picture.texture,
            picture.covering(frame),
            Color::WHITE,
        );
    }
    let style = Style::new(theme::BODY_TEXT, theme::INK).from_left().fitted(300.0);
    painter.text(caption, foot.at(0.03, 0.5), style);
    let badge = Rect::centered(foot.at(0.86, 0.5), vec2(124.0, 62.0));
    if (1..100).contains(&percent) {
        painter.canvas.rounded(badge, 31.0, Tone::BLUE.lip);
        painter.text(
            &label(format_args!("{percent}%")),
            badge.center(),
            Style::new(theme::BODY_TEXT, Color::WHITE).fitted(110.0),
        );
    } else if won {
        painter.icon(
            icons::STAR,
            badge.at(0.7, 0.5),
            Style::new(58.0, theme::FOCUS).outlined(Tone::ORANGE.deep),
        );
    }
}
