// The 2D paints. `scene::Paint` says what each one's figures mean.

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;
@group(2) @binding(0) var atlas: texture_2d<f32>;
@group(2) @binding(1) var atlas_sampler: sampler;

const PAINT_PICTURE = 0u;
const PAINT_FIELD = 2u;

struct Flat {
    @location(4) axes: vec4f,
    @location(5) uv: vec4f,
    @location(6) figures: vec4f,
    @location(7) origin_and_notch: vec4f,
    @location(8) top: vec4f,
    @location(9) bottom: vec4f,
    @location(10) paint: u32,
}

struct Painted {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    // The texture coordinates, and the place within a box.
    @location(1) uv_and_place: vec4f,
    @location(2) @interpolate(flat, either) figures: vec4f,
    @location(3) @interpolate(flat, either) paint: u32,
    @location(4) @interpolate(flat, either) notch: vec2f,
}

@vertex
fn flat_vertex(vertex: Vertex, item: Flat) -> Painted {
    let pixel = item.origin_and_notch.xy + item.axes.xy * vertex.position.x + item.axes.zw * vertex.position.y;
    return Painted(
        vec4f((pixel / globals.screen_size - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0),
        premultiplied(tinted(vertex, mix(item.top, item.bottom, saturate(vertex.uv.y)))),
        vec4f(mix(item.uv.xy, item.uv.zw, vertex.uv), vertex.position.xy * (item.figures.xy + item.figures.w)),
        item.figures,
        item.paint,
        item.origin_and_notch.zw,
    );
}

// The signed distance to where two signed distances are both negative, with that corner rounded.
fn both(distances: vec2f, radius: f32) -> f32 {
    let corner = distances + radius;
    return length(max(corner, vec2f(0.0))) + min(max(corner.x, corner.y), 0.0) - radius;
}

fn box_coverage(place: vec2f, figures: vec4f, notch: vec2f) -> f32 {
    var outside = both(abs(place) - figures.xy, figures.z);
    if notch.x != 0.0 {
        let from_notch = both(figures.xy - abs(notch) - place * sign(notch), figures.z * 0.6);
        outside = both(vec2f(outside, -from_notch), figures.z);
    }
    return smoothstep(-0.5, 0.5, -outside / figures.w);
}

@fragment
fn flat_fragment(painted: Painted) -> @location(0) vec4f {
    let figures = painted.figures;
    let uv = painted.uv_and_place.xy;
    // Taken before any branch, where derivatives are defined.
    let across = dpdx(uv);
    let down = dpdy(uv);
    var color = saturate(painted.color);
    if painted.paint == PAINT_FIELD {
        let distance = textureSampleLevel(atlas, atlas_sampler, uv, 0.0).r;
        return color * smoothstep(-0.5, 0.5, (distance - figures.x) / figures.y);
    }
    if painted.paint == PAINT_PICTURE {
        color *= textureSampleGrad(picture, picture_sampler, uv, across, down);
        if figures.w == 0.0 {
            return color;
        }
        color *= f32(all(uv == saturate(uv)));
    }
    return color * box_coverage(painted.uv_and_place.zw, figures, painted.notch);
}
