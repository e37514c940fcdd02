//! Pictures of every kind, made here, through `quintet cut`.

use std::process::Command;

use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage};
use jpeg_encoder::{ColorType, Encoder};
use moxcms::ColorProfile;

use super::{encoded, painting};

/// The exit status, and the file that was written or else the message.
fn run_cut(bytes: &[u8], arguments: &str, out: &str) -> (i32, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in put.png"), bytes).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_quintet"));
    command
        .current_dir(&folder)
        .args(["cut", "in put.png", "--out", out])
        .args(arguments.split(' '));
    let ran = command.output().unwrap();
    let written = std::fs::read(folder.path().join(out)).ok().filter(|_| ran.status.success());
    (ran.status.code().unwrap(), written.unwrap_or(ran.stderr))
}

/// The plain picture again.
fn shown(bytes: &[u8]) -> RgbImage {
    image::load_from_memory(&run_cut(bytes, "--rows 2 --cols 7 --gap 0", "out.png").1)
        .unwrap()
        .into_rgb8()
}

fn assert_near(seen: &RgbImage, wanted: &RgbImage, most: usize) {
    let difference: usize =
        seen.iter().zip(wanted.iter()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(
        seen.dimensions() == wanted.dimensions() && difference <= most * wanted.len(),
        "off by {}",
        difference / wanted.len()
    );
}

fn jpeg(
    pixels: &[u8],
    (width, height): (u32, u32),
    kind: ColorType,
    set_up: impl Fn(&mut Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 98);
    set_up(&mut encoder);
    encoder.encode(pixels, width as u16, height as u16, kind).unwrap();
    bytes
}

#[test]
fn each_exif_orientation_is_shown_upright() {
    let upright = painting(100, 60);
    for code in 1..=8 {
        // All but the two quarter turns undo themselves.
        let mut stored = DynamicImage::from(upright.clone());
        stored.apply_orientation(
            Orientation::from_exif([0, 1, 2, 3, 4, 5, 8, 7, 6][usize::from(code)]).unwrap(),
        );
        let exif = [
            b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".as_slice(),
            &[code],
            &[0; 6],
        ]
        .concat();
        let stored = stored.into_rgb8();
        let bytes = jpeg(&stored, stored.dimensions(), ColorType::Rgb, |encoder| {
            encoder.add_app_segment(1, exif.clone()).unwrap()
        });
        assert_near(&shown(&bytes), &upright, 2);
    }
}

#[test]
fn progressive_cmyk_and_grey_jpegs_are_shown_in_their_colours() {
    let (picture, size) = (painting(100, 60), (100, 60));
    assert_near(
        &shown(&jpeg(&picture, size, ColorType::Rgb, |encoder| encoder.set_progressive(true))),
        &picture,
        2,
    );
    let inks: Vec<_> = picture
        .pixels()
        .flat_map(|pixel| [255 - pixel[0], 255 - pixel[1], 255 - pixel[2], 51])
        .collect();
    let darker = RgbImage::from_fn(100, 60, |x, y| {
        picture[(x, y)].0.map(|value| (f32::from(value) * 0.8) as u8).into()
    });
    for kind in [ColorType::Cmyk, ColorType::CmykAsYcck] {
        assert_near(&shown(&jpeg(&inks, size, kind, |_| {})), &darker, 3);
    }
    let grey = DynamicImage::from(picture).grayscale();
    assert_near(
        &shown(&jpeg(grey.as_bytes(), size, ColorType::Luma, |_| {})),
        &grey.into_rgb8(),
        1,
    );
}

#[test]
fn lossless_pictures_of_odd_sizes_come_back_exactly() {
    for picture in [painting(1000, 33), painting(9, 301)] {
        let deep = DynamicImage::from(picture.clone()).into_rgb16();
        for bytes in [encoded(deep, ImageFormat::Png), encoded(picture.clone(), ImageFormat::WebP)]
        {
            assert!(shown(&bytes) == picture);
        }
    }
}

#[test]
fn a_palette_and_alpha_are_laid_over_grey() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette([255, 0, 0, 0, 255, 0, 0, 0, 255].as_slice());
    encoder.set_trns([255, 128, 0].as_slice());
    encoder.write_header().unwrap().write_image_data(&[0, 1, 2]).unwrap();
    assert_eq!(*shown(&bytes), [255, 0, 0, 64, 192, 64, 128, 128, 128]);
}

#[test]
fn an_embedded_profile_is_converted_to_srgb() {
    let tagged = |profile: ColorProfile, pixel: &[u8], kind| {
        let mut bytes = Vec::new();
        let mut encoder = PngEncoder::new(&mut bytes);
        encoder.set_icc_profile(profile.encode().unwrap()).unwrap();
        encoder.write_image(pixel, 1, 1, kind).unwrap();
        shown(&bytes)
    };
    let pixel = |color: [u8; 3]| RgbImage::from_pixel(1, 1, color.into());
    // Adobe RGB's own figures for the red of sRGB, and half of full light.
    assert_near(
        &tagged(ColorProfile::new_adobe_rgb(), &[219, 0, 0], image::ExtendedColorType::Rgb8),
        &pixel([255, 0, 0]),
        1,
    );
    assert_near(
        &tagged(ColorProfile::new_gray_with_gamma(1.0), &[128], image::ExtendedColorType::L8),
        &pixel([188; 3]),
        1,
    );
}

#[test]
fn a_truncated_outsize_or_unsupported_picture_gets_its_cause() {
    let message = |bytes: &[u8], arguments: &str| {
        let (status, message) = run_cut(bytes, arguments, "out.svg");
        assert!(status == 1 && message.starts_with(b"in put.png: "));
        String::from_utf8(message).unwrap()
    };
    let picture = painting(200, 200);
    let progressive =
        jpeg(&picture, (200, 200), ColorType::Rgb, |encoder| encoder.set_progressive(true));
    let whole = [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP]
        .map(|format| encoded(picture.clone(), format));
    for bytes in whole.iter().chain([&progressive]) {
        for length in [30, bytes.len() / 2, bytes.len() * 9 / 10] {
            assert!(message(&bytes[..length], "--pieces 4").contains("truncated"));
        }
    }
    let mut outsize = whole[0].clone();
    let frame_header = outsize.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    outsize[frame_header + 5..][..4].copy_from_slice(&[0x3a, 0x98, 0x4e, 0x20]);
    assert!(
        message(&outsize, "--pieces 4").contains("20000 x 15000, over the limit of 200 megapixels")
    );
    assert!(message(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "--pieces 4").contains("HEIC"));
    assert!(message(b"GIF89a\x01\0\x01\0", "--pieces 4").contains("GIF"));
    assert!(message(b"", "--pieces 4").contains("empty"));
    assert!(message(&whole[1], "--rows 200 --cols 101").contains("20200 pieces is over the limit"));
}

#[test]
fn the_cut_is_svg_or_png_by_its_name_and_never_replaces_the_picture() {
    let bytes = encoded(painting(400, 300), ImageFormat::Png);
    let svg =
        String::from_utf8(run_cut(&bytes, "--pieces 12 --style square", "cut.SVG").1).unwrap();
    assert!(svg.contains("viewBox=\"0 0 400 300\"") && svg.matches("<path").count() == 3 + 2 + 1);
    let apart =
        image::load_from_memory(&run_cut(&bytes, "--pieces 12 --gap 50", "cut.png").1).unwrap();
    assert_eq!((apart.width(), apart.height()), (550, 400));
    let statuses = [
        ("--pieces 12", "cut.gif"),
        ("--rows 3", "cut.png"),
        ("--pieces 0", "cut.png"),
        ("--pieces 12", "in put.png"),
    ];
    assert_eq!(statuses.map(|(arguments, out)| run_cut(&bytes, arguments, out).0), [2, 2, 2, 1]);
}
