//! JPEG, PNG and WebP, as a photo viewer shows them: upright, and in sRGB.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
pub use image::{RgbaImage, imageops};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

pub const MAX_PIXELS: u64 = 200_000_000;
/// Larger files are refused before they are read.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
pub const EXTENSIONS: &[&str] = &["jpg", "jpeg", "png", "webp"];

/// What shows through a see-through photo.
const BACKING: u32 = 128;

#[derive(Debug, thiserror::Error)]
pub enum PhotoError {
    #[error("the file is empty")]
    Empty,
    #[error("{0} pictures are not supported; save it as JPEG, PNG or WebP")]
    Unsupported(String),
    #[error("it is not a JPEG, PNG or WebP picture")]
    Unknown,
    #[error("it is {0} x {1}, over the limit of 200 megapixels")]
    TooLarge(u32, u32),
    #[error("the picture is truncated: the file ends too soon")]
    Truncated,
    #[error("the picture is damaged or truncated: {0}")]
    Damaged(ImageError),
}

impl From<ImageError> for PhotoError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(_) => Self::Truncated,
            other => Self::Damaged(other),
        }
    }
}

/// Reads only the header.
fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, PhotoError> {
    let format = match (image::guess_format(bytes), bytes.get(4..10)) {
        (Ok(format), _) if format.reading_enabled() => format,
        (_, Some(b"ftyphe" | b"ftypmi" | b"ftypms")) => {
            return Err(PhotoError::Unsupported("HEIC".into()));
        }
        (Ok(format), _) => {
            return Err(PhotoError::Unsupported(format!("{format:?}").to_uppercase()));
        }
        (Err(_), _) if bytes.is_empty() => return Err(PhotoError::Empty),
        (Err(_), _) => return Err(PhotoError::Unknown),
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(PhotoError::TooLarge(width, height));
    }
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(PhotoError::Truncated);
    }
    Ok(decoder)
}

/// The decoder paints whatever is missing grey, so the end of the last scan is looked for here.
/// Segments are stepped over, since a thumbnail inside one has an end of its own.
fn jpeg_is_whole(mut rest: &[u8]) -> bool {
    while let Some(at) = rest.iter().position(|&byte| byte == 0xff) {
        let step = match rest[at + 1..] {
            [0xd9, ..] => return true,
            [0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        rest = rest.get(at + step..).unwrap_or_default();
    }
    false
}

/// The width and height as displayed, without decoding.
pub fn size(bytes: &[u8]) -> Result<[u32; 2], PhotoError> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let mut decoder = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    Ok(match decoder.orientation()? {
        Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => [height, width],
        _ => [width, height],
    })
}

/// With straight alpha.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage, PhotoError> {
    let mut decoder = decoder(bytes)?;
    let (orientation, profile) = (decoder.orientation()?, decoder.icc_profile()?);
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    let mut picture = picture.into_rgba8();
    // Viewers show a picture whose profile they cannot use as if it had none.
    _ = profile.map(|profile| convert_to_srgb(&mut picture, &profile));
    Ok(picture)
}

/// With anything see-through laid over mid grey.
pub fn decode_opaque(bytes: &[u8]) -> Result<RgbaImage, PhotoError> {
    let mut picture = decode(bytes)?;
    for pixel in picture.pixels_mut().filter(|pixel| pixel[3] < 255) {
        let alpha = u32::from(pixel[3]);
        pixel.0 = pixel
            .0
            .map(|value| ((u32::from(value) * alpha + BACKING * (255 - alpha) + 127) / 255) as u8);
        pixel[3] = 255;
    }
    Ok(picture)
}

/// Shrinks a picture that has more than `pixels`, keeping its shape.
pub fn at_most(picture: RgbaImage, pixels: u32) -> RgbaImage {
    let scale =
        (f64::from(pixels) / f64::from(picture.width()) / f64::from(picture.height())).sqrt();
    let side = |length: u32| ((f64::from(length) * scale).round() as u32).max(1);
    if scale < 1.0 {
        imageops::thumbnail(&picture, side(picture.width()), side(picture.height()))
    } else {
        picture
    }
}

pub fn encode_png(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).expect("writing to memory cannot fail");
    bytes.into_inner()
}

fn convert_to_srgb(picture: &mut RgbaImage, profile: &[u8]) -> Result<(), moxcms::CmsError> {
    let profile = ColorProfile::new_from_slice(profile)?;
    // The decoder has made RGB of CMYK by the plain formula, which leaves no inks for a profile to read.
    type AppendChannels = fn(&[u8], &mut Vec<u8>);
    let (layout, channels): (_, AppendChannels) = match profile.color_space {
        DataColorSpace::Gray => (Layout::GrayAlpha, |pixel, row| row.extend([pixel[0], pixel[3]])),
        DataColorSpace::Rgb => (Layout::Rgba, |pixel, row| row.extend_from_slice(pixel)),
        _ => return Ok(()),
    };
    let transform = profile.create_transform_8bit(
        layout,
        &ColorProfile::new_srgb(),
        Layout::Rgba,
        TransformOptions::default(),
    )?;
    let mut source = Vec::new();
    for pixels in picture.chunks_mut(1 << 16) {
        source.clear();
        pixels.chunks_exact(4).for_each(|pixel| channels(pixel, &mut source));
        transform.transform(&source, pixels)?;
    }
    Ok(())
}
