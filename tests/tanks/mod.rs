mod feel;
mod levels;
mod play;

use puzzle::Save;
use scene::{Material, MeshId, Solid};
use tanks_rules::{State, Tanks};

use crate::player::Player;

/// The rules' state, as the stored save has it.
pub fn saved_state(player: &Player) -> State {
    Save::<Tanks>::read(player.stored_text("tanks.save.json")).unwrap().state().unwrap()
}

/// The meshes that cast shadows, learnt from a frame at the start of a level.
#[derive(Clone, Copy)]
pub struct Parts {
    pub cube: MeshId,
    pub turret: MeshId,
    pub hull: MeshId,
    pub tray: MeshId,
}

impl Parts {
    pub fn of(player: &Player) -> Self {
        let lit = player.frame().world.batches().filter(|batch| batch.material == Material::Lit);
        let [cube, turret, hull, tray] =
            lit.map(|batch| batch.mesh).collect::<Vec<_>>().try_into().unwrap();
        Self { cube, turret, hull, tray }
    }
}

pub fn drawn(player: &Player, mesh: MeshId) -> Vec<Solid> {
    let batches = player.frame().world.batches().filter(|batch| batch.mesh == mesh);
    batches.flat_map(|batch| batch.solids.clone()).collect()
}
