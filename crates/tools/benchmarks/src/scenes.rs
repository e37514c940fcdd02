//! The standard scenes, as `docs/performance.md` describes them. Like a game, each is built afresh
//! for every frame.

use std::f32::consts::{PI, TAU};
use std::time::Duration;

use content::Content;
use host::Client;
use jigsaw_play::Sample;
use scene::glam::Affine3A;
use scene::lyon::{math::point, path::Path, path::Polygon};
use scene::solids::{self, arc};
use scene::{
    Backdrop, Camera, Color, Frame, Lights, Material, Mesh, MeshId, Quat, Resources, Solid,
    Texture, UVec2, Vec2, Vec3, shapes, uvec2, vec2, vec3,
};
use shell::{Input, Wake};
use stage::Stage;
use ui::{Style, label};

const COLORS: [Color; 5] = [
    Color::hex(0xe64646),
    Color::hex(0xf5be32),
    Color::hex(0x50be64),
    Color::hex(0x3c82eb),
    Color::hex(0xaa5adc),
];
const GREY: Color = Color::hex(0x969baf);
const LIGHTS: Lights = Lights {
    key_direction: vec3(-5.0, 8.0, 3.0),
    key: Vec3::splat(0.8),
    fill_direction: vec3(6.0, 4.0, 5.0),
    fill: Vec3::splat(0.19),
    sky: Vec3::splat(0.08),
    ground: Vec3::splat(0.08),
    shadow_box: [vec3(-6.3, -0.6, -10.3), vec3(6.3, 3.6, 10.3)],
};

pub struct BenchScene {
    stage: Stage,
    frame: Frame,
    fill: fn(&mut Self, f32),
    plain_box: MeshId,
    bevel: MeshId,
    head: MeshId,
    barrel: MeshId,
    jigsaw: Option<Sample>,
}

impl BenchScene {
    /// `None` if there is no such scene.
    pub fn named(name: &str, content: Content) -> Result<Option<Self>, String> {
        let fill = match name {
            "board" => Self::board,
            "crowd" => Self::crowd,
            "jigsaw-1k" | "jigsaw-10k" => Self::jigsaw,
            _ => return Ok(None),
        };
        let mut stage = Stage::new(content)?;
        let meshes = [
            solids::rounded_box(Vec3::ONE, 0.0, 0),
            solids::chamfered_box(Vec3::ONE, 0.1),
            solids::sphere(0.45, 4),
            cylinder(0.18, 0.8),
        ];
        let [plain_box, bevel, head, barrel] = meshes.map(|mesh| stage.resources.add_mesh(mesh));
        let grids = [("jigsaw-1k", uvec2(25, 40)), ("jigsaw-10k", uvec2(80, 125))];
        let grid = grids.into_iter().find(|(known, _)| *known == name);
        let jigsaw = grid.map(|(_, grid)| Sample::new(&mut stage, ramps(), grid, [480, 800], 0.9));
        Ok(Some(Self {
            jigsaw,
            stage,
            frame: Frame::default(),
            fill,
            plain_box,
            bevel,
            head,
            barrel,
        }))
    }

    fn board(&mut self, time: f32) {
        let world = &mut self.frame.world;
        let feet = || {
            (0..15).map(|i| (i, vec3(2.0 * (i % 5) as f32 - 4.0, 0.0, 2.4 * (i / 5) as f32 + 3.6)))
        };
        for (i, foot) in feet() {
            world.add(self.barrel, Material::Lit, Solid::new(foot + Vec3::Y * 1.6, GREY));
            world.add(self.head, Material::Lit, Solid::new(foot + Vec3::Y, COLORS[i % 5]));
            world.add(
                self.bevel,
                Material::Lit,
                Solid::new(foot + Vec3::Y * 0.4, COLORS[i % 5]).stretched(vec3(1.3, 0.8, 1.3)),
            );
        }
        let cube = |i: usize| {
            let at = if i < 121 {
                vec3((i % 11) as f32 - 5.0, 0.46, (i / 11) as f32 - 9.0)
            } else {
                vec3(0.0, 1.38, -4.0)
            };
            Solid::new(at, COLORS[i % 5]).sized(0.92)
        };
        world.solids(self.bevel, Material::Lit).extend((0..122).map(cube));

        let fragment = |i: usize| {
            let (angle, radius) = (time + 2.4 * i as f32, 0.5 + 0.0225 * i as f32);
            let round = Vec2::from_angle(angle) * radius;
            let at = vec3(round.x, 2.8 + 0.6 * (3.0 * time + i as f32).sin(), round.y - 3.0);
            Solid::new(at, COLORS[i % 5]).turned(Quat::from_rotation_y(angle)).sized(0.2)
        };
        let boxes = world.solids(self.plain_box, Material::Lit);
        boxes.extend((0..200).map(fragment));
        for side in [-1.0, 1.0] {
            boxes.push(
                Solid::new(vec3(6.0 * side, 0.25, 0.0), GREY).stretched(vec3(0.4, 1.0, 20.4)),
            );
            boxes.push(
                Solid::new(vec3(0.0, 0.25, 10.0 * side), GREY).stretched(vec3(11.6, 1.0, 0.4)),
            );
        }
        boxes.push(Solid::new(vec3(0.0, -0.25, 0.0), GREY).stretched(vec3(12.0, 0.5, 20.0)));

        let painter = &mut self.stage.painter(&mut self.frame.canvas);
        for (i, foot) in feet() {
            let at = world.camera.project(foot + vec3(0.0, 0.4, 0.65));
            painter.text(&label(format_args!("{}", 10 + i)), at, Style::new(20.0, Color::WHITE));
        }
        painter.text(
            "Level 12   Score 3450",
            vec2(20.0, 37.0),
            Style::new(28.0, Color::WHITE).from_left(),
        );
    }

    fn jigsaw(&mut self, time: f32) {
        let center = self.frame.size.as_vec2() / 2.0 + vec2(-time.cos(), time.sin()) * 20.0;
        self.jigsaw.iter().for_each(|sample| sample.draw(&mut self.frame.canvas, center));
    }

    fn crowd(&mut self, time: f32) {
        let boxes = self.frame.world.solids(self.plain_box, Material::Lit);
        for row in 0..100 {
            boxes.extend((0..100).map(|column| {
                let turn = Quat::from_rotation_y(2.0 * time + 0.15 * (column + row) as f32);
                // The quaternion holds the half angle's sine and cosine, whose product is half the sine.
                let at =
                    vec3(0.12 * (column as f32 - 49.5), turn.y * turn.w, 0.2 * (row as f32 - 49.5));
                Solid::new(at, COLORS[column % 5]).turned(turn).sized(0.08)
            }));
        }
    }
}

impl Client for BenchScene {
    fn input(&mut self, _: Duration, input: Input) {
        if let Input::Screen(screen) = input {
            self.frame.size = screen.size;
        }
    }

    fn update(&mut self, now: Duration) -> Wake {
        let _span = spans::Span::Batching.enter();
        self.frame.clear();
        self.stage.begin(&mut self.frame.canvas);
        self.frame.backdrop = Backdrop::plain(Color::hex(0x1e2230));
        self.frame.world.camera = Camera::new(
            vec3(0.0, 42.0, 24.0),
            Vec3::ZERO,
            29.5_f32.to_radians(),
            self.frame.size.as_vec2(),
        );
        self.frame.world.lights = LIGHTS;
        (self.fill)(self, now.as_secs_f32());
        Wake::NextFrame
    }

    fn scene(&self) -> (&Frame, &Resources) {
        (&self.frame, &self.stage.resources)
    }
}

/// Red and green ramps over a blue chequerboard.
fn ramps() -> Texture {
    const SIDE: usize = 2048;
    let mut texels = vec![255; 4 * SIDE * SIDE];
    for (y, row) in texels.chunks_exact_mut(4 * SIDE).enumerate() {
        for (x, texel) in row.chunks_exact_mut(4).enumerate() {
            texel[..3].copy_from_slice(&[
                (x / 8) as u8,
                (y / 8) as u8,
                [64, 224][(x / 256 + y / 256) % 2],
            ]);
        }
    }
    Texture::picture(UVec2::splat(SIDE as u32), texels)
}

/// Sixteen sides and two flat caps: 60 triangles.
fn cylinder(radius: f32, length: f32) -> Mesh {
    let rim = |height: f32| arc(vec2(0.0, height), radius, 0.0, 0.0, 0);
    let corners =
        std::array::from_fn::<_, 16, _>(|i| Vec2::from_angle(TAU * i as f32 / 16.0) * radius)
            .map(|at| point(at.x, at.y));
    let mut outline = Path::builder();
    outline.add_polygon(Polygon { points: &corners, closed: true });
    let cap =
        solids::laid_flat(shapes::filled(&outline.build(), 0.001)).moved(Vec3::Y * length / 2.0);
    let side = solids::swept(&[rim(-length / 2.0), rim(length / 2.0)].concat(), Vec2::ZERO, 4);
    side.and(cap.clone().transformed(Affine3A::from_rotation_x(PI))).and(cap)
}
