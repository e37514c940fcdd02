//! Each SVG under `assets/sources` becomes a WebP of the same name under `assets/pictures`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use resvg::{tiny_skia, usvg};
use walkdir::WalkDir;
use xshell::{Shell, cmd};

/// The one source of every app icon. Launchers show only its middle two thirds.
const ICON: &str = "assets/icon/icon.svg";
const SOURCES: &str = "assets/sources";

pub fn bake() -> Result<()> {
    let mut count = 0;
    for entry in WalkDir::new(SOURCES) {
        let source = entry?.into_path();
        if source.extension().is_some_and(|extension| extension == "svg") {
            let baked = Path::new("assets/pictures")
                .join(source.strip_prefix(SOURCES)?)
                .with_extension("webp");
            draw(&source, &baked).with_context(|| source.display().to_string())?;
            count += 1;
        }
    }
    bake_icons().context(ICON)?;
    println!("assets/pictures: {count} baked");
    Ok(())
}

/// Android gets all of it, to mask and move as it likes. The stores and iOS get the middle, and
/// refuse an alpha channel or want it unused.
fn bake_icons() -> Result<()> {
    let tree = read(Path::new(ICON))?;
    for (name, side, zoom) in [("android", 432, 1.0), ("play-store", 512, 1.5), ("ios", 1024, 1.5)]
    {
        let (scale, shift) =
            (zoom * side as f32 / tree.size().width(), (1.0 - zoom) * side as f32 / 2.0);
        let pixels = render(
            &tree,
            [side; 2],
            tiny_skia::Transform::from_row(scale, 0.0, 0.0, scale, shift, shift),
        )?;
        let icon = image::DynamicImage::from(
            image::RgbaImage::from_raw(side, side, pixels).context("no pixels")?,
        );
        let icon = if name == "ios" { icon.into_rgb8().into() } else { icon };
        icon.save(Path::new(ICON).with_file_name(format!("{name}.png")))?;
    }
    Ok(())
}

fn draw(source: &Path, baked: &Path) -> Result<()> {
    let tree = read(source)?;
    let size = tree.size().to_int_size().dimensions();
    let (shell, pixels) =
        (Shell::new()?, render(&tree, size.into(), tiny_skia::Transform::identity())?);
    let scratch = shell.create_temp_dir()?;
    let png = scratch.path().join("drawn.png");
    cli::write_png(&png, size.into(), &pixels)?;
    shell.create_dir(baked.parent().context("it is in no folder")?)?;
    // Less than half the size of a PNG, which the web's first download and the APK both need.
    Ok(cmd!(shell, "cwebp -quiet -q 85 -m 6 -sharp_yuv {png} -o {baked}").quiet().run()?)
}

fn read(source: &Path) -> Result<usvg::Tree> {
    Ok(usvg::Tree::from_data(
        &fs::read(source)?,
        &usvg::Options::default(),
        &usvg::Resolvers::default(),
    )?)
}

fn render(
    tree: &usvg::Tree,
    [width, height]: [u32; 2],
    transform: tiny_skia::Transform,
) -> Result<Vec<u8>> {
    let mut pixmap = tiny_skia::Pixmap::new(width, height).context("it is too large")?;
    resvg::render(tree, transform, &mut pixmap.as_mut());
    Ok(pixmap.take_demultiplied())
}
