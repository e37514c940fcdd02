//! What each card says and offers.

use scene::ease;
use stage::Loss;
use stage::sheet::{BUTTON_ROW, PICTURE_ROW, Sheet, TEXT_ROW};
use ui::theme::{self, Tone};
use ui::{Button, icons, label};

use super::{Dialog, WELCOME};
use crate::settings::{Switch, Volume};
use crate::{Action, GAMES, Page, Session, Shell, celebration};

const CREDITS: [&str; 5] = [
    "Quintet is free software, under the MIT and Apache 2.0 licenses.",
    "Fredoka, by the Fredoka Project Authors: SIL Open Font License.",
    "Fluent Emoji, by Microsoft: MIT license.",
    "Photos by Aitzol Berasategi and Trevor “Freespace” (CC BY 4.0, cropped), and Clemens Engelhardt (CC0).",
    "Levels, models, sounds and music were made for Quintet.",
];

fn home() -> (Action, Button<'static>) {
    (Action::Hub, Button::new("Home", icons::HOME, Tone::PURPLE))
}

fn levels(game: usize) -> (Action, Button<'static>) {
    (Action::Levels(game), Button::new("Levels", icons::LEVELS, Tone::PURPLE))
}

impl Shell {
    pub(super) fn draw_card_of(&mut self, dialog: Dialog, sheet: Sheet) {
        match (dialog, self.page) {
            (Dialog::Settings, _) => self.draw_settings(sheet),
            (Dialog::Developer, _) => self.draw_developer_card(sheet),
            (Dialog::Credits, _) => self.draw_credits(sheet),
            (Dialog::Reset, page) => {
                let subject = page.game().map_or("every game", |game| GAMES[game].about().title);
                let warning =
                    label(format_args!("All progress in {subject} will be lost for good."));
                self.draw_warning(sheet, "Start Over?", &warning, Action::Reset);
            }
            (Dialog::Delete(game, place), _) => {
                let warning = "It will be lost for good, with your progress in it.";
                self.draw_warning(sheet, "Delete This?", warning, Action::Delete(game, place));
            }
            (Dialog::Game(card), Page::Play { game }) => {
                if let Some(playing) = &mut self.playing[game] {
                    playing.session.card(
                        (card, sheet),
                        &mut self.widgets,
                        &mut self.frame.canvas,
                        &mut self.stage,
                    );
                }
            }
            (Dialog::Pause, Page::Play { game }) => self.draw_pause(sheet, game),
            (Dialog::Welcome, Page::Play { game }) => self.draw_welcome(sheet, game),
            (Dialog::Tool(number), _) => self.draw_explanation(sheet, number),
            (Dialog::Won, Page::Play { game }) => self.draw_won(sheet, game),
            (Dialog::Lost, Page::Play { game }) => self.draw_lost(sheet, game),
            (Dialog::Stuck { proven, keep }, _) => self.draw_stuck(sheet, proven, keep),
            _ => {}
        }
    }

    fn draw_pause(&mut self, mut sheet: Sheet, game: usize) {
        let (painter, widgets) =
            (&mut self.stage.painter(&mut self.frame.canvas), &mut self.widgets);
        sheet.begin(painter, "Paused", Tone::BLUE, 4.0 * BUTTON_ROW);
        sheet.buttons(
            painter,
            widgets,
            &[(Action::Close, Button::new("Resume", icons::PLAY, Tone::GREEN))],
        );
        sheet.buttons(
            painter,
            widgets,
            &[(Action::Restart, Button::new("Restart", icons::RESTART, Tone::ORANGE))],
        );
        sheet.buttons(
            painter,
            widgets,
            &[(Action::Settings, Button::new("Settings", icons::SETTINGS, Tone::BLUE))],
        );
        sheet.buttons(painter, widgets, &[home(), levels(game)]);
    }

    fn draw_settings(&mut self, mut sheet: Sheet) {
        const SLIDERS: [(Volume, &str); 2] =
            [(Volume::Music, "Music"), (Volume::Effects, "Effects")];
        const SWITCHES: [(Switch, &str); 5] = [
            (Switch::Haptics, "Vibration"),
            (Switch::Symbols, "Color symbols"),
            (Switch::ReducedMotion, "Reduced motion"),
            (Switch::Warnings, "Dead-box warnings"),
            (Switch::HighQuality, "High quality"),
        ];
        let (painter, widgets) =
            (&mut self.stage.painter(&mut self.frame.canvas), &mut self.widgets);
        let rows = (SLIDERS.len() + SWITCHES.len()) as f32 * theme::TOUCH;
        sheet.begin(painter, "Settings", Tone::BLUE, rows + 20.0 + 2.0 * BUTTON_ROW);
        for (volume, name) in SLIDERS {
            let value = f32::from(*self.settings.percent(volume)).min(100.0) / 100.0;
            widgets.slider(painter, sheet.row(theme::TOUCH), Action::Volume(volume), name, value);
        }
        for (switch, name) in SWITCHES {
            widgets.switch(
                painter,
                sheet.row(theme::TOUCH),
                Action::Switch(switch),
                name,
                *self.settings.switch(switch),
            );
        }
        sheet.row(20.0);
        let credits = (Action::Credits, Button::new("Credits", icons::INFO, Tone::PURPLE));
        sheet.buttons(
            painter,
            widgets,
            &[credits, (Action::AskToReset, Button::new("Reset", icons::RESTART, Tone::RED))],
        );
        sheet.buttons(
            painter,
            widgets,
            &[(Action::Close, Button::new("Done", icons::CHECK, Tone::GREEN))],
        );
    }

    fn draw_warning(&mut self, mut sheet: Sheet, title: &str, warning: &str, erase: Action) {
        let face = self.stage.picture("thinking");
        let (painter, widgets) =
            (&mut self.stage.painter(&mut self.frame.canvas), &mut self.widgets);
        sheet.begin(painter, title, Tone::RED, PICTURE_ROW + 1.6 * TEXT_ROW + BUTTON_ROW);
        sheet.picture(painter, face, None);
        sheet.text(painter, warning, 1.6 * TEXT_ROW);
        let keep = (Action::Close, Button::new("Keep", icons::BACK, Tone::GREEN));
        sheet.buttons(
            painter,
            widgets,
            &[keep, (erase, Button::new("Erase", icons::CLOSE, Tone::RED))],
        );
    }

    fn draw_credits(&mut self, mut sheet: Sheet) {
        let (painter, widgets) =
            (&mut self.stage.painter(&mut self.frame.canvas), &mut self.widgets);
        sheet.begin(painter, "Credits", Tone::BLUE, CREDITS.len() as f32 * 190.0 + BUTTON_ROW);
        CREDITS.iter().for_each(|credit| sheet.text(painter, credit, 190.0));
        sheet.buttons(
            painter,
            widgets,
            &[(Action::Close, Button::new("Back", icons::BACK, Tone::GREEN))],
        );
    }

    fn draw_welcome(&mut self, mut sheet: Sheet, game: usize) {
        let (about, never_again) = (GAMES[game].about(), self.libraries[game].has_seen(WELCOME));
        let picture = self.stage.picture(about.picture);
        let (painter, widgets) =
            (&mut self.stage.painter(&mut self.frame.canvas), &mut self.widgets);
        sheet.begin(
            painter,
            about.title,
            about.tone,
            PICTURE_ROW + 2.0 * TEXT_ROW + theme::TOUCH + BUTTON_ROW,
        );
        sheet.picture(painter, picture, None);
        sheet.text(painter, about.welcome.unwrap_or_default(), 2.0 * TEXT_ROW);
        widgets.checkbox(
            painter,
            sheet.row(theme::TOUCH),
            Action::NeverAgain,
            "Do not show again",
            never_again,
        );
        sheet.buttons(
            painter,
            widgets,
            &[(Action::Close, Button::new("Play", icons::PLAY, Tone::GREEN))],
        );
    }

    fn draw_explanation(&mut self, mut sheet: Sheet, number: usize) {
        let Some(tool) = self.session().and_then(|session| session.tool(number)) else { return };
        let (picture, rays) = (self.tool_picture(tool), (self.ornaments.rays, 0.0));
        let (painter, widgets) =
            (&mut self.stage.painter(&mut self.frame.canvas), &mut self.widgets);
        sheet.begin(painter, tool.title, Tone::BLUE, PICTURE_ROW + 1.6 * TEXT_ROW + BUTTON_ROW);
        sheet.picture(painter, picture, Some(rays));
        sheet.text(painter, tool.explanation, 1.6 * TEXT_ROW);
        sheet.buttons(
            painter,
            widgets,
            &[(Action::Close, Button::new("Got it", icons::CHECK, Tone::GREEN))],
        );
    }

    fn draw_won(&mut self, mut sheet: Sheet, game: usize) {
        let Some(playing) = self.current() else { return };
        let turn =
            1.2 * ease::out(ease::progress(self.now(), playing.outcome.1, celebration::SECONDS));
        let library = &self.libraries[game];
        let beyond = playing.place.and_then(|place| library.beyond_endless(place));
        let (won, all) = library.tally();
        let praise =
            playing.session.praise().unwrap_or(label(format_args!("{won} of {all} levels won")));
        let rays =
            (self.ornaments.rays, if self.stage.comfort.reduced_motion { 0.0 } else { turn });
        let trophy = self.stage.picture("trophy");

        let (painter, widgets) =
            (&mut self.stage.painter(&mut self.frame.canvas), &mut self.widgets);
        let button_rows = 2.0 + f32::from(beyond.is_some());
        sheet.begin(
            painter,
            "Level Complete!",
            Tone::ORANGE,
            PICTURE_ROW + TEXT_ROW + button_rows * BUTTON_ROW,
        );
        sheet.picture(painter, trophy, Some(rays));
        sheet.text(painter, &praise, TEXT_ROW);
        sheet.buttons(
            painter,
            widgets,
            &[(Action::Continue, Button::new("Continue", icons::PLAY, Tone::GREEN))],
        );
        if let Some(place) = beyond {
            let name = label(format_args!("Play {}", library.packs[place.pack].title));
            sheet.buttons(
                painter,
                widgets,
                &[(Action::Level(game, place), Button::new(&name, icons::STAR, Tone::ORANGE))],
            );
        }
        sheet.buttons(painter, widgets, &[home(), levels(game)]);
    }

    fn draw_lost(&mut self, mut sheet: Sheet, game: usize) {
        let Some(Loss { title, picture, cause, .. }) = self.session().and_then(Session::loss)
        else {
            return;
        };
        let face = self.stage.picture(picture);
        let can_undo = self.session().is_some_and(|session| session.can_undo());
        let (painter, widgets) =
            (&mut self.stage.painter(&mut self.frame.canvas), &mut self.widgets);
        sheet.begin(painter, title, Tone::RED, PICTURE_ROW + TEXT_ROW + 2.0 * BUTTON_ROW);
        sheet.picture(painter, face, None);
        sheet.text(painter, cause, TEXT_ROW);
        sheet.buttons(
            painter,
            widgets,
            &[(Action::Restart, Button::new("Retry", icons::RESTART, Tone::GREEN))],
        );
        let undo = (Action::Undo, Button::new("Undo", icons::UNDO, Tone::ORANGE));
        sheet.buttons(painter, widgets, &[home(), if can_undo { undo } else { levels(game) }]);
    }

    fn draw_stuck(&mut self, mut sheet: Sheet, proven: bool, keep: usize) {
        let back = self.session().map_or(0, |session| session.moves().saturating_sub(keep));
        let has_tools = self.session().is_some_and(|session| session.tool(0).is_some());
        let face = self.stage.picture("thinking");
        let (title, text) = match proven {
            true if has_tools => ("No Way Out", "Only a booster could help now."),
            true => ("No Way Out", "You cannot win from here."),
            false => ("A Tough One", "No win was found from here."),
        };
        let (painter, widgets) =
            (&mut self.stage.painter(&mut self.frame.canvas), &mut self.widgets);
        sheet.begin(
            painter,
            title,
            Tone::PURPLE,
            PICTURE_ROW + TEXT_ROW + (1.0 + f32::from(back > 0)) * BUTTON_ROW,
        );
        sheet.picture(painter, face, None);
        sheet.text(painter, text, TEXT_ROW);
        let rewind =
            label(format_args!("Go back {back} {}", if back == 1 { "move" } else { "moves" }));
        if back > 0 {
            sheet.buttons(
                painter,
                widgets,
                &[(Action::Rewind(keep), Button::new(&rewind, icons::UNDO, Tone::GREEN))],
            );
        }
        sheet.buttons(
            painter,
            widgets,
            &[(Action::Close, Button::new("Keep playing", icons::PLAY, Tone::PURPLE))],
        );
    }
}
