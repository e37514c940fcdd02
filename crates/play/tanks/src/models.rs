//! The meshes. A tank stands on the origin and faces the wall, along negative z.

use std::f32::consts::{FRAC_PI_2, PI};

use scene::glam::Affine3A;
use scene::solids::{arc, drum, haze, plate, rounded_box, slab, sphere, swept};
use scene::{Color, Mesh, MeshId, Resources, Vec2, Vec3, vec2, vec3};
use stage::symbols::{self, SYMBOLS};
use tanks_rules::{Lane, SLOTS};

use crate::{FEEL, table::Table};

const TRAY: Color = Color::hex(0xf6ead6);
const RIM: Color = Color::hex(0xf8f6fa);
const WELL: Color = Color::hex(0x5a64a8);
const DIMPLE: Color = Color::hex(0x6671b6);
const SLOT: Color = Color::hex(0xb4bde6);
const LANE: Color = Color::hex(0xe6d3ba);
const TREAD: Color = Color::hex(0x47457a);

pub struct Models {
    pub cube: MeshId,
    /// The stud on an upper cube that shows the colour beneath it.
    pub stud: MeshId,
    pub hull: MeshId,
    pub turret: MeshId,
    pub ball: MeshId,
    /// A glow the size of a slot.
    pub mark: MeshId,
    pub symbols: [MeshId; SYMBOLS.len()],
    pub tray: MeshId,
    pub tray_shadow: MeshId,
}

impl Models {
    pub fn new(resources: &mut Resources) -> Self {
        let mut add = |mesh| resources.add_mesh(mesh);
        Self {
            cube: add(cube()),
            stud: add(drum(0.2, 0.14, 0.05, 4).and(drum(0.26, 0.08, 0.03, 4).painted(Color::WHITE))),
            hull: add(hull()),
            turret: add(turret()),
            ball: add(sphere(1.0, 3)),
            mark: add(haze(Vec2::splat(1.4), 0.55)),
            symbols: SYMBOLS.map(|symbol| add(symbols::mesh(symbol))),
            tray: add(Mesh::default()),
            tray_shadow: add(Mesh::default()),
        }
    }

    /// Rebuilds the tray for a level.
    pub fn lay(&self, table: &Table, resources: &mut Resources) {
        let outline = table.tray();
        let below = vec3(0.25, -0.9, outline.center().y + 0.2);
        resources.replace_mesh(self.tray, tray(table));
        resources.replace_mesh(self.tray_shadow, haze(outline.size() - 1.7, 1.7).moved(below));
    }
}

/// One unit each way, and darker toward its foot, where less light would reach.
fn cube() -> Mesh {
    rounded_box(Vec3::ONE, 0.15, 2).edited(|vertex| {
        vertex.color = Color::hex(0xc4c0d4).mix(Color::WHITE, (vertex.position.y + 0.5).min(1.0));
    })
}

fn hull() -> Mesh {
    let along_x = Affine3A::from_rotation_z(FRAC_PI_2);
    let tread = |side: f32| {
        let belt = slab(vec3(0.46, 0.36, 1.44), 0.23, 0.07, 3).transformed(along_x).painted(TREAD);
        let cleat = |index| {
            let at = vec3(0.0, 0.22, (index as f32 - 2.0) * 0.24);
            rounded_box(vec3(0.3, 0.06, 0.1), 0.0, 0).moved(at).painted(Color::hex(0x7573ad))
        };
        belt.and((0..5).map(cleat).collect()).moved(vec3(side * 0.63, 0.23, 0.0))
    };
    let lamp = |side: f32| {
        sphere(0.09, 2).moved(vec3(side * 0.33, 0.42, 0.64)).painted(Color::hex(0xfff4c8))
    };
    let body = slab(vec3(1.14, 0.5, 1.32), 0.3, 0.16, 4)
        .moved(Vec3::Y * 0.38)
        .shaded(Color::hex(0xf2eef2));
    [body, tread(-1.0), tread(1.0), lamp(-1.0), lamp(1.0)].into_iter().collect()
}

/// About its own pivot, which stands on the hull.
fn turret() -> Mesh {
    let level = FEEL.tank_height * 0.78;
    let forward = |reach: f32| {
        Affine3A::from_translation(vec3(0.0, level, -reach)) * Affine3A::from_rotation_x(-FRAC_PI_2)
    };
    let dome = drum(0.52, 0.5, 0.23, 6).moved(Vec3::Y * (FEEL.tank_height - 0.25));
    let barrel = drum(0.15, 0.7, 0.02, 3)
        .transformed(forward(FEEL.barrel_length - 0.45))
        .shaded(Color::hex(0xece6ea));
    let muzzle = drum(0.21, 0.24, 0.08, 4).transformed(forward(FEEL.barrel_length - 0.12));
    dome.and(barrel).and(muzzle)
}

/// A rounded bead round a rectangle of `size`, with `thickness` outside it.
fn bead(size: Vec2, corner: f32, thickness: f32, height: f32) -> Mesh {
    let radius = thickness / 2.0;
    let top = arc(vec2(corner + radius, height - radius), radius, 0.0, PI, 6);
    let foot = |angle| arc(vec2(corner + radius, -0.1), radius, angle, angle, 0);
    swept(&[foot(0.0), top, foot(PI)].concat(), size / 2.0 - corner, 5)
}

/// A level patch with rounded corners, and no thickness.
fn tile(size: Vec2, corner: f32, steps: usize) -> Mesh {
    let ring = |radius| arc(vec2(radius, 0.0), 0.0, FRAC_PI_2, FRAC_PI_2, 0);
    let core = size - 2.0 * corner;
    swept(&[ring(corner), ring(0.0)].concat(), core / 2.0, steps).and(plate(core))
}

fn tray(table: &Table) -> Mesh {
    let outline = table.tray();
    let inlay = |size: Vec2, corner: f32, top: f32| tile(size, corner, 5).moved(Vec3::Y * top);
    let base = slab(vec3(outline.size().x, 0.8, outline.size().y), 0.95, 0.26, 8)
        .moved(vec3(0.0, -0.46, outline.center().y))
        .painted(TRAY);

    let well_size = table.wall() + 0.24;
    let well = (inlay(well_size + 0.1, 0.15, -0.02).painted(WELL))
        .and(
            bead(well_size, 0.25_f32.min(well_size.min_element() / 2.0), FEEL.rim * 0.8, 0.3)
                .painted(RIM),
        )
        .moved(Vec3::Z * -table.wall().y / 2.0);
    let cells = if table.pitch == 1.0 { table.columns * table.rows } else { 0 };
    let dimples = (0..cells).map(|cell| {
        let at = table.cell(cell % table.columns, (cell / table.columns) as f32);
        tile(Vec2::splat(0.84), 0.16, 2).moved(at).painted(DIMPLE)
    });

    let slots = (0..SLOTS).map(|slot| {
        let size = Vec2::splat(1.72);
        (inlay(size + 0.05, 0.36, -0.01).painted(SLOT))
            .and(bead(size, 0.34, 0.14, 0.1).painted(RIM))
            .moved(table.slot(slot))
    });
    let lanes = Lane::all().map(|lane| {
        let middle = table.queue(lane, 0).midpoint(table.queue(lane, table.lane_rows - 1));
        inlay(vec2(1.82, table.lane_rows as f32 * FEEL.row_pitch + 0.1), 0.5, -0.03)
            .moved(middle)
            .painted(LANE)
    });
    // Nearest the camera first, so that the depth test spares what they cover.
    dimples.chain(slots).chain(lanes).chain([well, base]).collect()
}
