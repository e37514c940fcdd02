// The 3D materials.

@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

const SHADOW_SIDE = 1024.0;
const GLOSS = 0.3;

struct Solid {
    @location(4) position_and_flash: vec4f,
    @location(5) rotation: vec4f,
    @location(6) scale: vec3f,
    @location(7) color: vec4f,
}

fn rotate(rotation: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

fn place(vertex: Vertex, solid: Solid) -> vec3f {
    return rotate(solid.rotation, vertex.position * solid.scale) + solid.position_and_flash.xyz;
}

@vertex
fn shadow_vertex(vertex: Vertex, solid: Solid) -> @builtin(position) vec4f {
    return globals.world_to_shadow * vec4f(place(vertex, solid), 1.0);
}

// Ambient and fill light vary slowly, so the vertex shader settles them.
struct Lit {
    @builtin(position) clip: vec4f,
    @location(0) unshadowed: vec3f,
    @location(1) keyed: vec3f,
    @location(2) normal: vec3f,
    @location(3) in_shadow_map: vec3f,
}

@vertex
fn lit_vertex(vertex: Vertex, solid: Solid) -> Lit {
    let position = place(vertex, solid);
    // Multiplying by the other two scales is dividing by this one, without the risk of zero.
    let unscaled = vertex.normal_and_tint.xyz * solid.scale.yzx * solid.scale.zxy;
    let normal = normalize(rotate(solid.rotation, unscaled));
    let flash = solid.position_and_flash.w;
    let albedo = tinted(vertex, solid.color).rgb * (1.0 - flash);
    let ambient = mix(globals.ground, globals.sky, normal.y * 0.5 + 0.5);
    let fill = globals.fill * max(dot(normal, globals.fill_direction), 0.0);
    // Looking from just off the surface keeps it from shadowing itself.
    let lifted = position + normal * globals.shadow_texel * 2.0;
    let seen = (globals.world_to_shadow * vec4f(lifted, 1.0)).xyz;
    return Lit(
        globals.world_to_clip * vec4f(position, 1.0),
        albedo * (ambient + fill) + flash,
        albedo * globals.key,
        normal,
        vec3f(seen.xy * vec2f(0.5, -0.5) + 0.5, seen.z),
    );
}

fn shadow_tap(at: vec3f, texels: vec2f) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, at.xy + texels / SHADOW_SIDE, at.z);
}

// Four filtered taps on a turned square: a soft edge about four texels wide.
fn sunlight(at: vec3f) -> f32 {
    if globals.shadow_strength == 0.0 {
        return 1.0;
    }
    return 0.25 * (shadow_tap(at, vec2f(1.4, 0.5)) + shadow_tap(at, vec2f(-0.5, 1.4))
        + shadow_tap(at, vec2f(-1.4, -0.5)) + shadow_tap(at, vec2f(0.5, -1.4)));
}

@fragment
fn lit_fragment(lit: Lit) -> @location(0) vec4f {
    let normal = normalize(lit.normal);
    let diffuse = max(dot(normal, globals.key_direction), 0.0);
    // Schlick's stand-in for a power of 60.
    let aligned = max(dot(normal, globals.halfway), 0.0);
    let highlight = aligned / (60.0 - 59.0 * aligned);
    let key = (lit.keyed + GLOSS * highlight * highlight) * diffuse;
    return vec4f(lit.unshadowed + key * sunlight(lit.in_shadow_map), 1.0);
}

struct Glow {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn glow_vertex(vertex: Vertex, solid: Solid) -> Glow {
    let clip = globals.world_to_clip * vec4f(place(vertex, solid), 1.0);
    return Glow(clip, premultiplied(tinted(vertex, solid.color)));
}

@fragment
fn glow_fragment(glow: Glow) -> @location(0) vec4f {
    return saturate(glow.color);
}
