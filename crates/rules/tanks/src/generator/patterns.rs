//! Walls that form mirrored patterns.

use puzzle::Rng;

use super::Wall;
use crate::Color;

const FAMILIES: usize = 11;
/// A colour with fewer cubes than this would be a speck, and its tank a formality.
const MIN_CUBES: usize = 4;

/// `None` if the pattern turned out to slight one of the colours.
pub fn pattern(width: usize, height: usize, colors: usize, rng: &mut Rng) -> Option<Wall> {
    let mut palette = Color::ALL;
    rng.shuffle(&mut palette);
    let family = rng.below(FAMILIES);
    let (band, flipped) = (rng.between(1, 2), rng.percent(50));
    let patches: Vec<_> = (0..width * height).map(|_| rng.below(colors)).collect();

    let shade = |x: usize, y: usize| {
        let y = if flipped { height - 1 - y } else { y };
        // Distances from the middle, so that left and right mirror each other.
        let (across, along) = ((2 * x).abs_diff(width - 1) / 2, (2 * y).abs_diff(height - 1) / 2);
        let zigzag = (across % 4).abs_diff(2);
        match family {
            0 => (across + along) / band,
            1 => across.max(along),
            2 => (y + across) / (band + 1),
            3 => (y + zigzag) / 2,
            4 => (across * across + y * y).isqrt() / band,
            5 => across / 2 + y / 2 * (band + 1),
            6 => across.min(along) + usize::from(across + along > 4),
            7 => across.max(y) / band,
            8 => (x + y) / 2,
            9 => patches[across.min(along) * width + across.max(along)],
            _ => patches[y / 2 * width + across.div_ceil(2)],
        }
    };
    // Stepped or notched tops vary the outline. Columns close up, so only the far end can be cut.
    let outline = rng.below(5);
    let cut = |x: usize| match (outline, x.min(width - 1 - x)) {
        (0, from_edge) => 2_usize.saturating_sub(from_edge),
        (1, from_edge) => from_edge / 2 % 2,
        _ => 0,
    };
    let stack = |x, y| Vec::from_iter((y + cut(x) < height).then(|| palette[shade(x, y) % colors]));
    let wall = Wall::new((0..height).map(|y| (0..width).map(|x| stack(x, y)).collect()).collect());
    let least = MIN_CUBES.min(width * height / (2 * colors));
    palette[..colors].iter().all(|&color| wall.cubes(color) >= least).then_some(wall)
}
