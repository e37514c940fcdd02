//! The meshes. A character stands on the origin, is a unit tall, and looks up toward positive z.

use std::f32::consts::FRAC_PI_2;

use jam_rules::COLORS;
use scene::glam::Affine3A;
use scene::solids::{chamfered_box, haze, laid_flat, rounded_box, slab, sphere};
use scene::{Color, Mesh, MeshId, Quat, Resources, Vec2, Vec3, shapes, vec3};
use ui::theme::INK;

use crate::table::{APRON, ROW_STRETCH};

/// Red, green, blue, yellow, purple, orange and cyan.
pub const PALETTE: [Color; COLORS] = [
    Color::hex(0xf93a52),
    Color::hex(0x4cc93f),
    Color::hex(0x3573fa),
    Color::hex(0xffdc2e),
    Color::hex(0xae55f5),
    Color::hex(0xff8a1f),
    Color::hex(0x35dfe6),
];
pub const CARDBOARD: Color = Color::hex(0xfbeccd);

const RADIUS: f32 = 0.42;
pub const BELLY: Vec3 = vec3(0.0, 0.5, 0.0);
/// How far the face is turned from straight up, so that it meets the camera.
const FACE_TURN: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Awake,
    Asleep,
    Glad,
    Cross,
}

pub struct Models {
    pub body: MeshId,
    /// Stands in for a body, a box or a tile on a board too large to show them.
    pub speck: MeshId,
    /// A ball of radius 1: a foot, a hand, an ear.
    pub limb: MeshId,
    pub dust: MeshId,
    /// By [`Face`].
    pub faces: [MeshId; 4],
    pub parcel: MeshId,
    pub ribbon: MeshId,
    pub tile: MeshId,
    /// The ground under one cell, which reaches beyond it to make the board's rim.
    pub ground: MeshId,
    /// The ground in front of the board and the well of the bar, both [`APRON`] wide.
    pub apron: MeshId,
    pub well: MeshId,
    pub shade: MeshId,
    pub apron_shade: MeshId,
}

impl Models {
    pub fn new(resources: &mut Resources) -> Self {
        let mut add = |mesh| resources.add_mesh(mesh);
        Self {
            body: add(body()),
            speck: add(chamfered_box(Vec3::splat(0.8), 0.16).moved(BELLY)),
            limb: add(sphere(1.0, 3)),
            dust: add(sphere(1.0, 3)),
            faces: [Face::Awake, Face::Asleep, Face::Glad, Face::Cross].map(|mood| add(face(mood))),
            parcel: add(parcel()),
            ribbon: add(ribbon()),
            tile: add(
                slab(vec3(0.94, 0.12, ROW_STRETCH - 0.06), 0.2, 0.04, 3).moved(Vec3::Y * -0.06)
            ),
            ground: add(slab(vec3(1.4, 0.5, ROW_STRETCH + 0.4), 0.2, 0.11, 4).moved(Vec3::Y * -0.3)),
            apron: add(slab(vec3(APRON.x, 0.5, APRON.y), 0.7, 0.11, 6).moved(Vec3::Y * -0.3)),
            well: add(slab(vec3(APRON.x, 0.1, 1.44), 0.44, 0.03, 6).moved(Vec3::Y * -0.07)),
            shade: add(haze(Vec2::splat(0.5), 0.75)),
            apron_shade: add(haze(APRON - 1.1, 1.1)),
        }
    }
}

/// A jelly bean, wider and darker toward its foot.
fn body() -> Mesh {
    let bean = sphere(RADIUS, 6).edited(|vertex| {
        let low = (-vertex.position.y / RADIUS).max(0.0);
        vertex.position *= vec3(1.0 + 0.22 * low, 1.0, 1.0 + 0.22 * low);
        vertex.color = Color::WHITE.mix(Color::hex(0xd8c8dc), low);
    });
    bean.moved(BELLY)
}

/// Bends something that was built level, about the origin, over the front of the head.
fn worn(flat: Mesh) -> Mesh {
    let turn = Quat::from_rotation_x(FACE_TURN);
    flat.edited(|vertex| {
        let out = vertex.position.with_y(RADIUS).normalize();
        vertex.normal = turn * Quat::from_rotation_arc(Vec3::Y, out) * vertex.normal;
        vertex.position = BELLY + turn * out * (RADIUS + vertex.position.y);
    })
}

/// Paths are in hundredths, from the middle of the face.
fn drawn(mesh: Mesh, height: f32, color: Color) -> Mesh {
    laid_flat(mesh)
        .edited(|vertex| vertex.position = (vertex.position / 100.0).with_y(height))
        .painted(color)
}

fn line(data: &str) -> Mesh {
    drawn(shapes::stroked(&shapes::path(data), 4.6, 0.4), 0.05, INK)
}

fn patch(data: &str, height: f32, color: Color) -> Mesh {
    drawn(shapes::filled(&shapes::path(data), 0.4), height, color)
}

fn bead(at: Vec3, size: Vec3, steps: usize, color: Color) -> Mesh {
    sphere(1.0, steps).transformed(Affine3A::from_scale(size)).moved(at).painted(color)
}

fn eyes() -> Mesh {
    let eye = |side: f32| {
        let white = bead(vec3(side * 0.165, 0.0, -0.07), vec3(0.135, 0.04, 0.15), 5, Color::WHITE);
        let pupil = bead(vec3(side * 0.148, 0.035, -0.05), vec3(0.074, 0.02, 0.086), 3, INK);
        let glint = bead(
            vec3(side * 0.148 - 0.025, 0.055, -0.082),
            vec3(0.027, 0.008, 0.027),
            2,
            Color::WHITE,
        );
        white.and(pupil).and(glint)
    };
    eye(-1.0).and(eye(1.0))
}

fn face(mood: Face) -> Mesh {
    let grin = || {
        patch("M-10 13 Q0 15 10 13 Q9 27 0 27 Q-9 27 -10 13 Z", 0.016, INK).and(patch(
            "M-5.5 23 Q0 18 5.5 23 Q0 28 -5.5 23 Z",
            0.024,
            Color::hex(0xff8fa0),
        ))
    };
    worn(match mood {
        Face::Awake => eyes().and(grin()),
        Face::Asleep => line("M-24 -4 Q-15 6 -6 -4 M24 -4 Q15 6 6 -4 M-3 16 H3"),
        Face::Glad => line("M-24 0 Q-15 -15 -6 0 M24 0 Q15 -15 6 0").and(grin()),
        Face::Cross => eyes().and(line("M-29 -23 L-4 -12 M29 -23 L4 -12 M-9 22 Q0 12 9 22")),
    })
}

fn parcel() -> Mesh {
    let base =
        rounded_box(vec3(0.8, 0.6, 0.8), 0.06, 1).moved(Vec3::Y * 0.3).shaded(Color::hex(0xf0e0d0));
    base.and(rounded_box(vec3(0.88, 0.2, 0.88), 0.06, 2).moved(Vec3::Y * 0.64))
}

/// It shows the colour of whoever is inside.
fn ribbon() -> Mesh {
    let band = || {
        let lid = rounded_box(vec3(0.91, 0.23, 0.24), 0.05, 1).moved(Vec3::Y * 0.64);
        lid.and(rounded_box(vec3(0.83, 0.56, 0.24), 0.02, 0).moved(Vec3::Y * 0.29))
    };
    let bow = |side: f32| {
        let (size, turn) = (vec3(0.19, 0.09, 0.13), Quat::from_rotation_z(side * 0.45));
        sphere(1.0, 3).transformed(Affine3A::from_scale_rotation_translation(
            size,
            turn,
            vec3(side * 0.18, 0.86, 0.0),
        ))
    };
    let (across, knot) =
        (band().transformed(Affine3A::from_rotation_y(FRAC_PI_2)), sphere(0.09, 2));
    [band(), across, bow(-1.0), bow(1.0), knot.moved(Vec3::Y * 0.84)].into_iter().collect()
}
