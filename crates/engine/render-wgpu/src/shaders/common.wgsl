// What every pipeline shares, and the backdrop. All colours here are linear.

struct Globals {
    world_to_clip: mat4x4f,
    world_to_shadow: mat4x4f,
    halfway: vec3f,
    key_direction: vec3f,
    key: vec3f,
    fill_direction: vec3f,
    fill: vec3f,
    sky: vec3f,
    ground: vec3f,
    backdrop_top: vec3f,
    backdrop_bottom: vec3f,
    @align(16) screen_size: vec2f,
    // The size of one shadow map texel, in the world.
    shadow_texel: f32,
    shadow_strength: f32,
}

@group(0) @binding(0) var<uniform> globals: Globals;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal_and_tint: vec4f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
}

fn to_linear(srgb: vec3f) -> vec3f {
    return select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
}

// A vertex's colour under its instance's, with straight alpha.
fn tinted(vertex: Vertex, instance: vec4f) -> vec4f {
    let tint = mix(vec3f(1.0), instance.rgb, vertex.normal_and_tint.w);
    return vec4f(to_linear(vertex.color.rgb * tint), vertex.color.a * instance.a);
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 1.0, 1.0);
}

@fragment
fn backdrop_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    // Square roots are near enough to sRGB for an even blend, and for noise that hides its bands.
    let down = pixel.y / globals.screen_size.y;
    let noise = fract(52.982918 * fract(dot(pixel.xy, vec2f(0.06711056, 0.00583715)))) - 0.5;
    let root = mix(sqrt(globals.backdrop_top), sqrt(globals.backdrop_bottom), down) + noise / 255.0;
    return vec4f(root * root, 1.0);
}
