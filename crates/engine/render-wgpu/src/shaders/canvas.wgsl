// The 2D paints. `scene::Paint` says what each one's figures mean.

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;
@group(2) @binding(0) var atlas: texture_2d<f32>;
@group(2) @binding(1) var atlas_sampler: sampler;

const PAINT_PICTURE = 0u;
const PAINT_BOX = 1u;

struct Flat {
    @location(4) axes: vec4f,
    @location(5) uv: vec4f,
    @location(6) figures: vec4f,
    @location(7) origin: vec2f,
    @location(8) top: vec4f,
    @location(9) bottom: vec4f,
    @location(10) paint: u32,
}

struct Painted {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat, either) figures: vec4f,
    @location(3) @interpolate(flat, either) paint: u32,
}

@vertex
fn flat_vertex(vertex: Vertex, item: Flat) -> Painted {
    let pixel = item.origin + item.axes.xy * vertex.position.x + item.axes.zw * vertex.position.y;
    return Painted(
        vec4f((pixel / globals.screen_size - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0),
        premultiplied(tinted(vertex, mix(item.top, item.bottom, saturate(vertex.uv.y)))),
        mix(item.uv.xy, item.uv.zw, vertex.uv),
        item.figures,
        item.paint,
    );
}

@fragment
fn flat_fragment(painted: Painted) -> @location(0) vec4f {
    let figures = painted.figures;
    let color = saturate(painted.color);
    // Taken before the branch, where derivatives are defined.
    let across = dpdx(painted.uv);
    let down = dpdy(painted.uv);
    if painted.paint == PAINT_PICTURE {
        return color * textureSampleGrad(picture, picture_sampler, painted.uv, across, down);
    }
    var inside: f32;
    if painted.paint == PAINT_BOX {
        let corner = abs(painted.uv) - figures.xy + figures.z;
        let outside = length(max(corner, vec2f(0.0))) + min(max(corner.x, corner.y), 0.0);
        inside = (figures.z - outside) / figures.w;
    } else {
        inside = (textureSampleLevel(atlas, atlas_sampler, painted.uv, 0.0).r - figures.x) / figures.y;
    }
    return color * smoothstep(-0.5, 0.5, inside);
}
