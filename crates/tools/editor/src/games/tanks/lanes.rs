//! The five lanes, their balance with the wall, and dealing them.

use egui::Ui;
use puzzle::Rng;
use tanks_rules::{Color, LANES, LaneEntry, Layout, Wall, deal_for};

use super::shade;
use crate::background::Background;
use crate::widgets::{self, BAD, GOOD};

/// Each with the luck that random play should need.
const HARDNESS: [(&str, u32); 3] = [("Easy", 0), ("Medium", 150), ("Hard", 400)];

pub struct Lanes {
    /// A lane, and a place in it.
    chosen: Option<(usize, usize)>,
    tanks: usize,
    luck: u32,
    deals: u64,
    dealing: Option<Background<Layout>>,
}

impl Default for Lanes {
    fn default() -> Self {
        Self { chosen: None, tanks: 10, luck: 0, deals: 0, dealing: None }
    }
}

fn charges(layout: &Layout, color: Color) -> i64 {
    let tanks =
        layout.lanes.iter().flatten().filter(|tank| Color::named(&tank.color) == Some(color));
    tanks.fold(0, |sum, tank| sum.saturating_add(tank.charges))
}

impl Lanes {
    pub fn put_down(&mut self) {
        (self.chosen, self.dealing) = (None, None);
    }

    /// A tank that is added has the colour `brush`.
    pub fn panel(&mut self, ui: &mut Ui, layout: &mut Layout, brush: Color) {
        widgets::heading(ui, "Cubes and charges");
        let wall = Wall::of(layout);
        let lacking = Color::ALL
            .map(|color| (wall.cubes(color) as i64).saturating_sub(charges(layout, color)));
        ui.columns(Color::ALL.len(), |columns| {
            for (ui, color) in columns.iter_mut().zip(Color::ALL) {
                ui.colored_label(
                    shade(color.name()),
                    format!("{} {}", wall.cubes(color), color.name()),
                );
                ui.colored_label(
                    if lacking[color as usize] == 0 { GOOD } else { BAD },
                    format!("{} charges", charges(layout, color)),
                );
            }
        });
        self.deal(ui, layout);

        widgets::heading(ui, "Lanes, front first");
        ui.columns(LANES, |columns| {
            for (lane, ui) in columns.iter_mut().enumerate() {
                for (place, tank) in layout.lanes.get(lane).into_iter().flatten().enumerate() {
                    let face = widgets::swatch(
                        ui,
                        &tank.charges.to_string(),
                        shade(&tank.color),
                        self.chosen == Some((lane, place)),
                    );
                    if widgets::named(face, &format!("Tank {} of lane {}", place + 1, lane + 1))
                        .clicked()
                    {
                        self.chosen = Some((lane, place));
                    }
                }
                if widgets::named(ui.button("+"), &format!("Add a tank to lane {}", lane + 1))
                    .clicked()
                {
                    layout.lanes.resize(layout.lanes.len().max(LANES), Vec::new());
                    self.chosen = Some((lane, layout.lanes[lane].len()));
                    layout.lanes[lane].push(LaneEntry {
                        color: brush.name().into(),
                        charges: lacking[brush as usize].max(1),
                    });
                }
            }
        });
        self.chosen = self.chosen.and_then(|chosen| Self::edit_tank(ui, &mut layout.lanes, chosen));
    }

    /// Returns where it now is.
    fn edit_tank(
        ui: &mut Ui,
        lanes: &mut [Vec<LaneEntry>],
        (lane, place): (usize, usize),
    ) -> Option<(usize, usize)> {
        let tank = lanes.get_mut(lane)?.get_mut(place)?;
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            widgets::labelled(ui, "Charges", &mut tank.charges, 1..=1_000_000);
            for name in Color::ALL.map(Color::name) {
                if widgets::named(
                    widgets::swatch(ui, "", shade(name), tank.color == name),
                    &format!("Make it {name}"),
                )
                .clicked()
                {
                    tank.color = name.into();
                }
            }
        });
        let moves = [
            ("Forward", Some((lane, place.wrapping_sub(1))), place > 0),
            ("Back", Some((lane, place + 1)), place + 1 < lanes[lane].len()),
            ("Left", Some((lane.wrapping_sub(1), place)), lane > 0),
            ("Right", Some((lane + 1, place)), lane + 1 < lanes.len()),
            ("Remove", None, true),
        ];
        let clicked = ui.horizontal(|ui| {
            moves.map(|(name, to, can)| widgets::button(ui, name, can).clicked().then_some(to))
        });
        let Some(to) = clicked.inner.into_iter().flatten().next() else {
            return Some((lane, place));
        };
        let (tank, (lane, place)) = (lanes[lane].remove(place), to?);
        let place = place.min(lanes[lane].len());
        lanes[lane].insert(place, tank);
        Some((lane, place))
    }

    fn deal(&mut self, ui: &mut Ui, layout: &mut Layout) {
        if let Some(dealt) = self.dealing.as_mut().and_then(Background::take) {
            // One for a wall that has since been painted over is of no use.
            if dealt.cells == layout.cells {
                layout.lanes = dealt.lanes;
            }
            self.put_down();
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let deal = widgets::button(
                ui,
                "Deal lanes",
                !layout.cells.is_empty() && self.dealing.is_none(),
            );
            if deal
                .on_hover_text("Replaces the lanes with ones that balance the wall and can be won.")
                .clicked()
            {
                self.deals += 1;
                let (wall, tanks, luck, mut rng) =
                    (layout.clone(), self.tanks, self.luck, Rng::new(self.deals));
                self.dealing = Some(Background::start(ui.ctx(), move |reporter| {
                    reporter.send(deal_for(&wall, tanks, luck, &mut rng, &|| reporter.is_wanted()))
                }));
            }
            widgets::labelled(ui, "Tanks", &mut self.tanks, 1..=200);
            HARDNESS
                .into_iter()
                .for_each(|(name, luck)| _ = ui.selectable_value(&mut self.luck, luck, name));
            self.dealing.iter().for_each(|_| _ = ui.spinner());
        });
    }
}
