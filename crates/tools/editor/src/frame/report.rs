//! What is wrong with the level, what the solver makes of it, and playing it.

use egui::{RichText, Ui};
use puzzle::{Diagnosis, Level, Outcome, Rules, Save, Timed, Verdict, line};

use super::{Frame, Open, Stepping};
use crate::pack::Entry;
use crate::widgets::{self, BAD, DOUBT, GOOD};
use crate::workshop::Workshop;

const MOST_PROBLEMS: usize = 12;

/// The line of a save that has been won. Its moves keep their ticks only if it wins no other way.
fn played_line<R: Rules>(save: &str) -> Option<String> {
    let save = Save::<R>::read(save).ok()?;
    let moves: Vec<_> = save.log.iter().map(|timed| timed.play.clone()).collect();
    let at_rest: Vec<_> = moves.iter().cloned().map(Timed::at_rest).collect();
    let wins_at_rest = line::outcome::<R>(save.start(), &at_rest) == Ok(Outcome::Won);
    let best = R::score(&save.state().ok()?).map(|score| score.solution);
    Some(best.unwrap_or_else(|| {
        if wins_at_rest { R::write_line(&moves) } else { line::write(&save.log) }
    }))
}

impl<W: Workshop> Frame<W> {
    pub(super) fn verdict(&mut self, ui: &mut Ui) {
        let Some(entry) = self.open.as_ref().and_then(|open| open.pack.current()) else { return };
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.play_controls(ui, &entry);
            self.faults(ui, &entry);
            if entry.problems.is_empty() {
                widgets::heading(ui, "Solver");
                match self.analyst.diagnosis(&entry) {
                    Some(found) => findings(ui, found, &entry, &mut self.stepping),
                    None => _ = ui.horizontal(|ui| (ui.spinner(), ui.label("Searching"))),
                }
                self.stored_solution(ui, &entry);
            }
        });
        if self.stepping.is_some() {
            self.canvas.stop();
        }
    }

    fn play_controls(&mut self, ui: &mut Ui, entry: &Entry<W::Rules>) {
        widgets::heading(ui, "Try it");
        let big = |text: &str| {
            egui::Button::new(RichText::new(text).size(15.0)).min_size(egui::vec2(120.0, 30.0))
        };
        if !self.canvas.is_playing() {
            if ui
                .add_enabled(entry.problems.is_empty(), big("Play"))
                .on_disabled_hover_text("Mend its faults first.")
                .clicked()
            {
                (self.stepping, self.played) = (None, entry.print.clone());
                let started = self.canvas.play(ui, entry.level.write());
                self.report(started);
            }
            return;
        }
        let won = self.canvas.won_save();
        if ui.add(big("Back to editing")).clicked()
            || ui.input(|input| input.key_pressed(egui::Key::Escape))
        {
            self.canvas.stop();
        }
        let keep = widgets::button(ui, "Keep as the solution", won.is_some())
            .on_disabled_hover_text("Win the level first.");
        if let (true, Some(won), Some(Open { pack, .. })) = (keep.clicked(), won, &mut self.open) {
            // The game may have completed the layout as it began, and the line is for that.
            let layout = Save::<W::Rules>::read(&won)
                .map_or(entry.level.layout.clone(), |save| save.level.layout);
            pack.replace(Level {
                solution: played_line::<W::Rules>(&won),
                layout,
                ..entry.level.clone()
            });
            self.canvas.stop();
        }
    }

    fn stored_solution(&mut self, ui: &mut Ui, entry: &Entry<W::Rules>) {
        widgets::heading(ui, "Stored solution");
        match (&entry.level.solution, entry.solution_wins()) {
            (Some(_), true) => return drop(ui.colored_label(GOOD, "It wins")),
            (Some(_), false) => ui.colored_label(DOUBT, "It no longer wins"),
            (None, _) => ui.label("None"),
        };
        if let (true, Some(_), Some(open)) =
            (W::KEEPS_FOUND_LINES, self.analyst.score(entry), &mut self.open)
            && ui
                .button("Store the solver's")
                .on_hover_text("Saving a level that has changed does this too.")
                .clicked()
        {
            open.pack.replace(self.analyst.finished(&entry.level, true));
        }
    }

    fn faults(&self, ui: &mut Ui, entry: &Entry<W::Rules>) {
        widgets::heading(ui, "Checks");
        let entries = self.open.as_ref().map_or(&[][..], |open| open.pack.entries());
        let twin = entries
            .iter()
            .position(|other| other.level.id == entry.level.id && !std::ptr::eq(&**other, entry));
        let twin = twin.map(|twin| {
            format!("Level {} has the same id, so a win of either counts for both.", twin + 1)
        });
        let missing = W::Rules::pictures(&entry.level.layout)
            .into_iter()
            .filter(|(_, name)| self.assets.content.picture(name).is_none());
        let doubts: Vec<_> = missing
            .map(|(at, name)| format!("{at}: there is no picture `{name}`"))
            .chain(twin)
            .take(MOST_PROBLEMS)
            .collect();
        for problem in entry.problems.iter().take(MOST_PROBLEMS) {
            ui.colored_label(BAD, problem.to_string());
        }
        if entry.problems.len() > MOST_PROBLEMS {
            ui.colored_label(BAD, format!("and {} more", entry.problems.len() - MOST_PROBLEMS));
        }
        doubts.iter().for_each(|doubt| _ = ui.colored_label(DOUBT, doubt));
        if entry.problems.is_empty() && doubts.is_empty() {
            ui.colored_label(GOOD, "No faults");
        }
    }
}

fn findings<R: Rules>(
    ui: &mut Ui,
    found: &Diagnosis<R::Move>,
    entry: &Entry<R>,
    stepping: &mut Option<Stepping>,
) {
    let (color, text, winning) = match &found.verdict {
        Verdict::Solved(line) => (GOOD, "It can be won", Some(line)),
        Verdict::Unsolvable => (BAD, "It cannot be won", None),
        Verdict::Unknown => (DOUBT, "The search gave up. Play it, to prove it", None),
    };
    ui.label(RichText::new(text).color(color).strong());
    winning
        .iter()
        .for_each(|_| _ = ui.label(format!("Difficulty: {:.1} of 100", found.difficulty.score())));
    ui.label(format!("States explored: {}", found.states));
    if let Some(chance) = found.random_wins {
        ui.label(format!(
            "Random play wins: {}{:.2}%",
            if found.exact { "" } else { "about " },
            100.0 * chance.share()
        ));
    }
    for (is_winning, name, line) in
        [(true, "winning", winning), (false, "losing", found.losing.as_ref())]
    {
        let Some(line) = line else { continue };
        ui.add_space(6.0);
        ui.label(format!(
            "A {name} line, of {} move{}",
            line.len(),
            if line.len() == 1 { "" } else { "s" }
        ));
        let before = stepping
            .as_ref()
            .filter(|stepping| stepping.is_winning == is_winning)
            .map_or(0, |stepping| stepping.moves);
        let mut moves = before;
        ui.horizontal(|ui| {
            moves -= usize::from(
                widgets::named(widgets::button(ui, "<", moves > 0), &format!("Back a {name} move"))
                    .clicked(),
            );
            moves += usize::from(
                widgets::named(
                    widgets::button(ui, ">", moves < line.len()),
                    &format!("Next {name} move"),
                )
                .clicked(),
            );
            widgets::named(
                ui.add(egui::Slider::new(&mut moves, 0..=line.len())),
                &format!("Moves of the {name} line"),
            );
        });
        if moves != before {
            *stepping =
                (moves > 0).then(|| Stepping { print: entry.print.clone(), is_winning, moves });
        }
        ui.add(
            egui::Label::new(RichText::new(R::write_line(&line[..line.len().min(120)])).weak())
                .wrap(),
        );
    }
    if stepping.is_some() && ui.button("Back to editing").clicked() {
        *stepping = None;
    }
}
