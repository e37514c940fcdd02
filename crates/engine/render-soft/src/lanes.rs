//! Arithmetic on four pixels at once.

use scene::glam::{BVec4A, Mat4, Vec4};

/// One figure for each pixel of a span.
pub type Lanes = Vec4;
pub type Mask = BVec4A;
/// Red, green, blue and alpha: linear, and multiplied by alpha.
pub type Colors = [Lanes; 4];

pub const WIDTH: usize = 4;
pub const COUNTING: Lanes = Lanes::new(0.0, 1.0, 2.0, 3.0);

#[inline(always)]
pub fn saturate(lanes: Lanes) -> Lanes {
    lanes.max(Lanes::ZERO).min(Lanes::ONE)
}

#[inline(always)]
pub fn mix(from: Lanes, to: Lanes, amount: Lanes) -> Lanes {
    from + (to - from) * amount
}

#[inline(always)]
pub fn length(x: Lanes, y: Lanes) -> Lanes {
    (x * x + y * y).sqrt()
}

/// A smooth step from -0.5 to 0.5.
#[inline(always)]
pub fn soft_edge(distance: Lanes) -> Lanes {
    let t = saturate(distance + 0.5);
    t * t * (3.0 - 2.0 * t)
}

/// Four figures for each pixel, as four lanes.
#[inline(always)]
pub fn transposed([a, b, c, d]: [Vec4; WIDTH]) -> [Lanes; 4] {
    let turned = Mat4::from_cols(a, b, c, d).transpose();
    [turned.x_axis, turned.y_axis, turned.z_axis, turned.w_axis]
}

/// Four figures at each corner of a triangle, blended by the corners' weights.
#[inline(always)]
pub fn interpolated([a, b, c]: [Vec4; 3], [_, to_b, to_c]: [Lanes; 3]) -> [Lanes; 4] {
    let (b, c) = (b - a, c - a);
    [
        a.x + to_b * b.x + to_c * c.x,
        a.y + to_b * b.y + to_c * c.y,
        a.z + to_b * b.z + to_c * c.z,
        a.w + to_b * b.w + to_c * c.w,
    ]
}

/// The nearest whole numbers to figures from 0 up. Adding 2^23 leaves them in the low bits, which is far
/// quicker than a cast that has to saturate.
#[inline(always)]
pub fn whole(lanes: Lanes) -> [usize; WIDTH] {
    let low_bits = |figure: f32| (figure.to_bits() & 0x7f_ffff) as usize;
    let shifted = lanes + 8_388_608.0;
    [low_bits(shifted.x), low_bits(shifted.y), low_bits(shifted.z), low_bits(shifted.w)]
}

/// As `std::array::from_fn`, which is not reliably inlined into a function of a tile's size.
#[inline(always)]
pub fn each<T: Copy, const N: usize>(make: impl Fn(usize) -> T) -> [T; N] {
    let mut all = [make(0); N];
    for (index, one) in all.iter_mut().enumerate().skip(1) {
        *one = make(index);
    }
    all
}

/// For figures from 0 up. One that is whole may come out 1 too low, which a blend between texels does not mind.
#[inline(always)]
pub fn floor(lanes: Lanes) -> Lanes {
    (lanes - 0.5).max(Lanes::ZERO) + 8_388_608.0 - 8_388_608.0
}
