//! The 3D materials. They are those of `world.wgsl`.

use scene::glam::{Mat4, Vec3A, Vec3Swizzles, Vec4};
use scene::{Lights, Quat, Solid, Vec3, Vertex, World, srgb};

use crate::lanes::{Colors, Lanes, each, interpolated, saturate};
use crate::shadows::ShadowMap;

const GLOSS: f32 = 0.3;

/// A vertex's colour under its instance's sRGB one: linear, with straight alpha.
#[inline]
pub fn tinted(vertex: &Vertex, instance: Vec4) -> Vec4 {
    let bytes =
        vertex.color.srgb() * Vec3::ONE.lerp(instance.truncate(), vertex.tint).extend(instance.w);
    (bytes.truncate() * 255.0)
        .map(|byte| srgb::DECODE[usize::from((byte + 0.5) as u8)])
        .extend(bytes.w)
}

pub fn premultiplied(color: Vec4) -> Vec4 {
    color.with_w(1.0) * color.w
}

#[derive(Default)]
pub struct Lighting {
    lights: Lights,
    halfway: Vec3,
    world_to_map: Mat4,
    shadow_texel: f32,
}

/// Each holds a figure for each corner of a triangle.
pub struct Surface {
    unshadowed: [Vec4; 3],
    keyed: [Vec4; 3],
    normal: [Vec4; 3],
    in_shadow_map: [Vec4; 3],
}

impl Lighting {
    pub fn of(world: &World) -> Self {
        let lights = world.lights;
        let to_map = Mat4::from_translation((0.5, 0.5, 0.0).into())
            * Mat4::from_scale((0.5, -0.5, 1.0).into());
        Self {
            lights: Lights {
                key_direction: lights.key_direction.normalize_or_zero(),
                fill_direction: lights.fill_direction.normalize_or_zero(),
                ..lights
            },
            halfway: world.halfway(),
            world_to_map: to_map * lights.world_to_shadow(),
            shadow_texel: lights.shadow_texel(),
        }
    }

    #[inline(always)]
    pub fn surface(&self, vertices: [&Vertex; 3], solid: &Solid) -> Surface {
        let (lights, rotation, color) =
            (&self.lights, Quat::from_array(solid.rotation), solid.color.srgb());
        let [a, b, c] = vertices.map(|vertex| {
            let position =
                rotation * Vec3A::from(vertex.position * solid.scale) + Vec3A::from(solid.position);
            let unscaled = vertex.normal * solid.scale.yzx() * solid.scale.zxy();
            let normal = (rotation * Vec3A::from(unscaled)).normalize_or_zero();
            let albedo = tinted(vertex, color) * (1.0 - solid.flash);
            let ambient = lights.ground.lerp(lights.sky, normal.y * 0.5 + 0.5);
            let fill = lights.fill * normal.dot(lights.fill_direction.into()).max(0.0);
            let lifted = position + normal * self.shadow_texel * 2.0;
            [
                albedo * (ambient + fill).extend(0.0) + solid.flash,
                albedo * lights.key.extend(0.0),
                normal.extend(0.0),
                self.world_to_map * lifted.extend(1.0),
            ]
        });
        let [unshadowed, keyed, normal, in_shadow_map] = each(
            #[inline(always)]
            |part| [a[part], b[part], c[part]],
        );
        Surface { unshadowed, keyed, normal, in_shadow_map }
    }

    #[inline(always)]
    pub fn shade(
        &self,
        surface: &Surface,
        weights: [Lanes; 3],
        shadows: Option<&ShadowMap>,
    ) -> Colors {
        let [x, y, z, _] = interpolated(surface.normal, weights);
        let scale = (x * x + y * y + z * z).sqrt().recip();
        let facing = |way: Vec3| ((x * way.x + y * way.y + z * way.z) * scale).max(Lanes::ZERO);
        let (mut diffuse, aligned) = (facing(self.lights.key_direction), facing(self.halfway));
        if let Some(shadows) = shadows.filter(|_| diffuse != Lanes::ZERO) {
            let [u, v, depth, _] = interpolated(surface.in_shadow_map, weights);
            diffuse *= shadows.sunlight([u, v, depth]);
        }
        let highlight = aligned / (60.0 - 59.0 * aligned);
        let (unshadowed, keyed) =
            (interpolated(surface.unshadowed, weights), interpolated(surface.keyed, weights));
        let lit = |channel: usize| {
            saturate(
                unshadowed[channel] + (keyed[channel] + GLOSS * highlight * highlight) * diffuse,
            )
        };
        [lit(0), lit(1), lit(2), Lanes::ONE]
    }
}
