// Cutouts. `scene::cutouts` says what the fields and figures mean.

struct Layer {
    axes: vec4f,
    origin: vec2f,
    grid: vec2f,
    side_scales: vec4f,
    cell: vec2f,
    // One tile of the field, in texture coordinates.
    tile: vec2f,
    body: vec4f,
    halo: vec4f,
    halo_reach: f32,
    // Negative for a plain body.
    relief: f32,
    seams: f32,
    // The width of a pixel, in the layer's units.
    pixel: f32,
    time: f32,
    glide_seconds: f32,
    tiles_abreast: u32,
    tile_width: f32,
}

@group(3) @binding(0) var<uniform> layer: Layer;

const TILE_BOTTOM = -0.1875;
const TILE_HEIGHT = 0.625;
const TAB_REACH = 0.29;
const SHOULDER_REACH = 0.06;
const BEVEL = 0.034;
const LIGHT = vec2f(-0.5, -0.866);

struct Cutout {
    @location(0) center_turn_since: vec4f,
    @location(1) pivot_and_shift: vec4f,
    @location(2) from_turn: f32,
    @location(3) cell: vec2u,
    @location(4) sides: vec4u,
}

// Each flat vector has a figure for each side, clockwise from the top.
struct Cut {
    @builtin(position) clip: vec4f,
    // From the middle of the cell, and in the picture.
    @location(0) place_and_uv: vec4f,
    @location(1) @interpolate(flat, either) tile_u: vec4f,
    @location(2) @interpolate(flat, either) tile_v: vec4f,
    // 1 outward, -1 inward, 0 straight.
    @location(3) @interpolate(flat, either) bulge: vec4f,
    // -1 if mirrored, and twice as much if joined.
    @location(4) @interpolate(flat, either) way: vec4f,
    @location(5) @interpolate(flat, either) light_and_level: vec3f,
}

fn turned(v: vec2f, radians: f32) -> vec2f {
    return v * cos(radians) + vec2f(-v.y, v.x) * sin(radians);
}

@vertex
fn cutout_vertex(@builtin(vertex_index) index: u32, cutout: Cutout) -> Cut {
    let tile = cutout.sides & vec4u(0xfffu);
    let inward = vec4f((cutout.sides >> vec4u(12u)) & vec4u(1u));
    let mirrored = vec4f((cutout.sides >> vec4u(13u)) & vec4u(1u));
    let joined = vec4f((cutout.sides >> vec4u(14u)) & vec4u(1u));
    let bulge = vec4f(tile != vec4u(0u)) * (1.0 - 2.0 * inward);

    let reach = (max(bulge, vec4f(0.0)) * TAB_REACH + inward * SHOULDER_REACH) * layer.side_scales.ywyw;
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    let margin = layer.cell / 2.0 + layer.halo_reach + layer.pixel;
    let place = mix(-margin - reach.wx, margin + reach.yz, corner);

    let left = 1.0 - saturate((layer.time - cutout.center_turn_since.w) / layer.glide_seconds);
    let glide = left * left * left;
    let pivot = cutout.pivot_and_shift.xy;
    let center = pivot + turned(cutout.center_turn_since.xy - pivot, cutout.from_turn * glide) + cutout.pivot_and_shift.zw * glide;
    let turn = cutout.center_turn_since.z + cutout.from_turn * glide;
    let at = center + turned(place, turn);
    let pixel = layer.origin + layer.axes.xy * at.x + layer.axes.zw * at.y;

    let is_hidden = cutout.cell.x == 0xffffu || (layer.relief < 0.0 && all(joined == vec4f(1.0)));
    let texels = vec2f(textureDimensions(picture)) / layer.grid / layer.cell * layer.pixel;
    let number = max(tile, vec4u(1u)) - 1u;
    return Cut(
        select(vec4f((pixel / globals.screen_size - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), vec4f(2.0, 2.0, 0.0, 1.0), is_hidden),
        vec4f(place, (vec2f(cutout.cell) + 0.5 + place / layer.cell) / layer.grid),
        vec4f(number % layer.tiles_abreast),
        vec4f(number / layer.tiles_abreast),
        bulge,
        (1.0 - 2.0 * mirrored) * (1.0 + joined),
        vec3f(turned(LIGHT, -turn), log2(max(texels.x, texels.y))),
    );
}

// How far inside one side a point is, and the way inward, for a point that is so far along the side
// and out of the cell. `side` is its tile, bulge and way.
fn inside_of(point: vec2f, scale: vec2f, side: vec4f) -> vec3f {
    let flip = vec2f(sign(side.w), side.z);
    let in_tile = (point * flip / scale - vec2f(-0.5, TILE_BOTTOM)) / vec2f(1.0, TILE_HEIGHT);
    let rim = 0.5 / (layer.tile_width * vec2f(1.0, TILE_HEIGHT));
    let held = clamp(in_tile, rim, 1.0 - rim);
    let texel = textureSampleLevel(atlas, atlas_sampler, (side.xy + held) * layer.tile, 0.0) * 2.0 - 1.0;
    let coarse = texel.r * 0.32;
    let distance = mix(texel.a * 0.03, coarse, saturate(abs(coarse) * 200.0 - 1.6)) + (held.y - in_tile.y) * TILE_HEIGHT;
    let slope = normalize(texel.gb + vec2f(0.0, -1e-3)) * flip / scale;
    let shaped = vec3f(distance, slope) * side.z * inverseSqrt(max(dot(slope, slope), 1e-20));
    return select(shaped, vec3f(-point.y, 0.0, -1.0), side.z == 0.0);
}

@fragment
fn cutout_fragment(cut: Cut) -> @location(0) vec4f {
    // No shape reaches the middle of its cell, so only the nearer of two opposite sides matters.
    let place = cut.place_and_uv.xy;
    let toward = select(vec2f(-1.0), vec2f(1.0), place > vec2f(0.0));
    let out = abs(place) - layer.cell / 2.0;
    let level_side = select(vec4f(cut.tile_u.x, cut.tile_v.x, cut.bulge.x, cut.way.x), vec4f(cut.tile_u.z, cut.tile_v.z, cut.bulge.z, cut.way.z), place.y > 0.0);
    let upright_side = select(vec4f(cut.tile_u.w, cut.tile_v.w, cut.bulge.w, cut.way.w), vec4f(cut.tile_u.y, cut.tile_v.y, cut.bulge.y, cut.way.y), place.x > 0.0);
    let level = inside_of(vec2f(place.x, out.y), layer.side_scales.xy, level_side);
    let upright = inside_of(vec2f(place.y, out.x), layer.side_scales.zw, upright_side);

    let inside = vec2f(level.x, upright.x);
    let joined = abs(vec2f(level_side.w, upright_side.w)) - 1.0;
    let covered = saturate(inside / layer.pixel + 0.5 + joined);
    let coverage = covered.x * covered.y;
    if layer.relief < 0.0 {
        let near = saturate(1.0 - length(min(inside, vec2f(0.0))) / (layer.halo_reach + layer.pixel));
        // Beyond a joined side, the halo is the neighbour's to draw.
        let ours = mix(vec2f(1.0), saturate(inside / layer.pixel + 0.5), joined);
        return mix(layer.halo * near * near * ours.x * ours.y, layer.body, coverage);
    }

    // A bevel that is thinner than a pixel fades, and does not sparkle.
    let bevel = BEVEL * min(layer.cell.x, layer.cell.y);
    let width = max(bevel, 1.2 * layer.pixel);
    let light = cut.light_and_level.xy;
    let facing = -vec2f(dot(level.yz * vec2f(1.0, toward.y), light), dot(upright.zy * vec2f(toward.x, 1.0), light));
    let slant = saturate(1.0 - abs(inside) / (width * (1.0 - 0.55 * joined)));
    let strength = slant * slant * mix(vec2f(layer.relief), vec2f(layer.seams), joined) * bevel / width;
    // On a seam the far side's slope faces the other way, so that both cutouts draw it alike.
    let shine = dot(strength, facing * mix(vec2f(1.0), clamp(inside / layer.pixel, vec2f(-1.0), vec2f(1.0)), joined));
    let shade = saturate(0.62 * max(-shine, 0.0) + 0.4 * dot(strength, slant));
    let color = textureSampleLevel(picture, picture_sampler, cut.place_and_uv.zw, cut.light_and_level.z).rgb;
    return vec4f(mix(color * (1.0 - shade), vec3f(1.0), 0.3 * saturate(shine)), 1.0) * coverage;
}
