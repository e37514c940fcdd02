//! Colours, as designers write them.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

use crate::srgb::DECODE;

/// sRGB with straight alpha. Renderers light and blend in linear colour.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const BLACK: Self = Self::hex(0);
    pub const CLEAR: Self = Self([0; 4]);

    /// Opaque, from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    /// With its opacity multiplied by `opacity`.
    pub fn faded(self, opacity: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, (f32::from(a) * opacity.clamp(0.0, 1.0) + 0.5) as u8])
    }

    /// `amount` of the way to `other`, in sRGB, where steps look even.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * amount + 0.5) as u8
        }))
    }

    /// Its four bytes, each from 0 to 1.
    #[inline]
    pub fn srgb(self) -> Vec4 {
        Vec4::from(self.0.map(f32::from)) / 255.0
    }

    pub fn linear(self) -> Vec3 {
        Vec3::from_array(std::array::from_fn(|channel| DECODE[usize::from(self.0[channel])]))
    }

    /// Linear, and multiplied by its alpha.
    pub fn premultiplied(self) -> Vec4 {
        self.linear().extend(1.0) * self.srgb().w
    }

    /// The WCAG contrast ratio with `other`, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let luminance = |color: Self| color.linear().dot(Vec3::new(0.2126, 0.7152, 0.0722)) + 0.05;
        let ratio = luminance(self) / luminance(other);
        ratio.max(ratio.recip())
    }
}

pub(crate) fn to_linear(srgb: u8) -> f32 {
    let value = f32::from(srgb) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

pub(crate) fn to_srgb(linear: f32) -> u8 {
    let value =
        if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (value * 255.0 + 0.5) as u8
}
