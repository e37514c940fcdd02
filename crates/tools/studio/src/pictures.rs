//! Each SVG under `assets/sources` becomes a PNG of the same name under `assets/pictures`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use resvg::{tiny_skia, usvg};
use scene::uvec2;
use walkdir::WalkDir;

const SOURCES: &str = "assets/sources";

pub fn bake() -> Result<()> {
    let mut count = 0;
    for entry in WalkDir::new(SOURCES) {
        let source = entry?.into_path();
        if source.extension().is_some_and(|extension| extension == "svg") {
            let baked = Path::new("assets/pictures")
                .join(source.strip_prefix(SOURCES)?)
                .with_extension("png");
            draw(&source, &baked).with_context(|| source.display().to_string())?;
            count += 1;
        }
    }
    println!("assets/pictures: {count} baked");
    Ok(())
}

fn draw(source: &Path, baked: &Path) -> Result<()> {
    let tree = usvg::Tree::from_data(
        &fs::read(source)?,
        &usvg::Options::default(),
        &usvg::Resolvers::default(),
    )?;
    let size = tree.size().to_int_size();
    let mut pixmap =
        tiny_skia::Pixmap::new(size.width(), size.height()).context("it is too large")?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    cli::write_png(baked, uvec2(size.width(), size.height()), &pixmap.take_demultiplied())
}
