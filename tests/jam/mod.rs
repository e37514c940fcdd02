mod bar;
mod levels;
mod play;

use jam_play::{PALETTE, Table};
use jam_rules::{Jam, State};
use puzzle::Save;
use scene::{Material, MeshId, Solid};

use crate::player::Player;

/// The rules' state, as the stored save has it.
pub fn saved_state(player: &Player) -> State {
    Save::<Jam>::read(player.stored_text("jam.save.json")).unwrap().state().unwrap()
}

/// Reads the characters off the frames, as a player would.
pub struct Watcher {
    body: MeshId,
    table: Table,
}

/// A character that is in or over the bar.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub color: usize,
    pub slot: f32,
    pub height: f32,
}

impl Watcher {
    /// From a frame at the start of a level, in which bodies are the first to cast shadows.
    pub fn of(player: &Player) -> Self {
        let mut lit =
            player.frame().world.batches().filter(|batch| batch.material == Material::Lit);
        Self { body: lit.next().unwrap().mesh, table: Table::of(&saved_state(player)) }
    }

    pub fn bodies(&self, player: &Player) -> Vec<Solid> {
        crate::tanks::drawn(player, self.body)
    }

    /// From the left.
    pub fn bar(&self, player: &Player) -> Vec<Seen> {
        let [first, second] = [0.0, 1.0].map(|slot| self.table.slot(slot));
        let seen = |body: Solid| Seen {
            color: PALETTE.iter().position(|&color| color == body.color).unwrap(),
            slot: (body.position.x - first.x) / (second.x - first.x),
            height: (body.position.y * 1000.0).round() / 1000.0,
        };
        let in_line =
            self.bodies(player).into_iter().filter(|body| (body.position.z - first.z).abs() < 1e-4);
        let mut bar: Vec<_> = in_line.map(seen).collect();
        bar.sort_by(|a, b| a.slot.total_cmp(&b.slot));
        bar
    }

    pub fn assert_shows_the_rules(&self, player: &Player) {
        let (state, bar) = (saved_state(player), self.bar(player));
        let held: Vec<_> = state.bar().iter().map(|held| held.1.index()).collect();
        assert_eq!(bar.iter().map(|seen| seen.color).collect::<Vec<_>>(), held);
        assert!(
            bar.iter()
                .enumerate()
                .all(|(slot, seen)| (seen.slot - slot as f32).abs() < 1e-3 && seen.height == 0.0)
        );
        let boxed = state
            .spots()
            .filter(|&spot| matches!(state.cell(spot), jam_rules::Cell::Boxed(_)))
            .count();
        assert_eq!(self.bodies(player).len(), state.standing() - boxed + held.len());
    }
}

pub fn on_board(rows: &[&str]) -> (Player, Watcher) {
    let mut player = Player::new();
    player.open_text("jam", &serde_json::json!({"rows": rows}).to_string());
    let watcher = Watcher::of(&player);
    (player, watcher)
}
