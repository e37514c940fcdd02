//! Flashes and flying fragments, from a fixed pool. Each is a function of its age.

use puzzle::Rng;
use scene::ease::{self, LONG_AGO, Seconds};
use scene::{Color, Material, MeshId, Quat, Resources, Solid, Vec2, Vec3, World, solids, vec3};

use crate::{Pool, PoolUse};

const FLASH_SECONDS: f32 = 0.16;
const FRAGMENT_SECONDS: f32 = 0.55;
const GRAVITY: f32 = 26.0;

#[derive(Clone, Copy, Debug)]
pub struct Burst {
    pub at: Vec3,
    pub color: Color,
    /// The radius of its flash.
    pub flash: f32,
    pub fragments: usize,
}

#[derive(Clone, Copy)]
struct Live {
    burst: Burst,
    born: Seconds,
    seed: u64,
}

pub struct Sparks {
    flash: MeshId,
    fragment: MeshId,
    /// A new burst takes the place of the oldest.
    pool: Pool<Option<Live>>,
    bursts: u64,
    latest: Seconds,
}

impl Sparks {
    pub fn new(resources: &mut Resources, bursts: usize) -> Self {
        Self {
            flash: resources.add_mesh(solids::haze(Vec2::ZERO, 1.0)),
            fragment: resources.add_mesh(solids::rounded_box(Vec3::ONE, 0.2, 1)),
            pool: Pool::filled("bursts", bursts, || None),
            bursts: 0,
            latest: LONG_AGO,
        }
    }

    /// A soft level disc of radius 1, for [`Material::Glow`].
    pub fn disc(&self) -> MeshId {
        self.flash
    }

    pub fn counters(&self) -> PoolUse {
        self.pool.counters()
    }

    pub fn clear(&mut self) {
        self.pool.give_all_back();
        (self.bursts, self.latest) = (0, LONG_AGO);
    }

    pub fn add(&mut self, burst: Burst, born: Seconds) {
        let size = self.counters().created;
        if self.pool.len() < size {
            self.pool.take();
        }
        self.pool[self.bursts as usize % size] = Some(Live { burst, born, seed: self.bursts });
        (self.bursts, self.latest) = (self.bursts + 1, self.latest.max(born));
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        ease::progress(now, self.latest, FRAGMENT_SECONDS) < 1.0
    }

    pub fn draw(&self, world: &mut World, now: Seconds, reduced_motion: bool) {
        for live in self.pool.iter().flatten() {
            self.draw_flash(world, live, ease::progress(now, live.born, FLASH_SECONDS));
            if !reduced_motion {
                self.draw_fragments(world, live, ease::progress(now, live.born, FRAGMENT_SECONDS));
            }
        }
    }

    fn draw_flash(&self, world: &mut World, Live { burst, .. }: &Live, t: f32) {
        if t < 1.0 {
            let (radius, opacity) = (burst.flash * (0.65 + 0.5 * ease::out(t)), 1.0 - t * t);
            let disc = |color: Color| Solid::new(burst.at + Vec3::Y * 0.55, color.faded(opacity));
            let core = burst.color.mix(Color::WHITE, 0.8);
            world
                .solids(self.flash, Material::Glow)
                .extend([disc(burst.color).sized(radius), disc(core).sized(radius * 0.6)]);
        }
    }

    fn draw_fragments(&self, world: &mut World, live: &Live, t: f32) {
        if t == 1.0 {
            return;
        }
        let (mut rng, age) = (Rng::new(live.seed), t * FRAGMENT_SECONDS);
        let fragment = |_| {
            let mut spread = || rng.spread();
            let velocity = vec3(3.6 * spread(), 6.5 + 2.0 * spread(), 0.8 + 3.2 * spread());
            let spin = vec3(spread(), spread(), spread()) * (2.0 + 14.0 * age);
            let flown = velocity * (age + 0.03) - Vec3::Y * (GRAVITY * age * age / 2.0);
            let size = (0.27 + 0.08 * spread()) * (1.0 - t * t * t);
            Solid::new(live.burst.at + flown, live.burst.color)
                .turned(Quat::from_scaled_axis(spin))
                .sized(size)
        };
        world.solids(self.fragment, Material::Trim).extend((0..live.burst.fragments).map(fragment));
    }
}
