//! From the compiled game to a folder that any web server can serve.

use std::fs;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quick_xml::escape::escape;
use serde_json::json;
use wasm_bindgen_cli_support::Bindgen;

/// For all that comes before the first frame, as it is stored.
const FIRST_DOWNLOAD_BYTES: usize = 4_000_000;
const PAGE: &str = "crates/apps/web/site";

#[derive(clap::Args)]
pub struct Options {
    wasm: PathBuf,
    name: String,
    /// As `#RRGGBB`.
    background: String,
}

pub fn site(site: &Path, Options { wasm, name, background }: &Options) -> Result<()> {
    let mut bound =
        Bindgen::new().input_path(wasm).web(true)?.remove_name_section(true).generate_output()?;
    let (mut game, loader) = (Vec::new(), fs::read(Path::new(PAGE).join("loader.js"))?);
    let one_pass = zopfli::Options { iteration_count: NonZeroU64::MIN, ..Default::default() };
    zopfli::compress(one_pass, zopfli::Format::Gzip, &bound.wasm_mut().emit_wasm()[..], &mut game)?;

    // A name for each build keeps a cache from mixing the parts of two.
    let stem = format!("quintet-{}", puzzle::fingerprint(&[&game[..], &loader].concat()));
    let page = fs::read_to_string(Path::new(PAGE).join("index.html"))?
        .replace("{stem}", &stem)
        .replace("{bytes}", &game.len().to_string())
        .replace("{background}", background)
        .replace("{name}", &escape(name));
    let manifest = json!({
        "name": name, "start_url": ".", "display": "standalone",
        "background_color": background, "theme_color": background,
        "icons": [{"src": "icon.png", "sizes": "512x512", "type": "image/png"}],
    });
    let first = [
        ("index.html".into(), page.into_bytes()),
        ("manifest.json".into(), manifest.to_string().into_bytes()),
        ("icon.png".into(), fs::read("assets/icon/play-store.png")?),
        (format!("{stem}-loader.js"), loader),
        (format!("{stem}.js"), bound.js().as_bytes().to_vec()),
        (format!("{stem}.bin"), game),
    ];
    _ = fs::remove_dir_all(site);
    first.iter().try_for_each(|(name, bytes)| write(&site.join(name), bytes))?;
    let later = content::HOSTED_FOLDERS
        .into_iter()
        .map(|folder| copy(folder, site))
        .sum::<Result<usize>>()?;
    for credits in ["assets/README.md", "assets/licenses", "LICENSE-MIT", "LICENSE-APACHE"] {
        copy(credits, site)?;
    }

    let first: usize = first.iter().map(|(_, bytes)| bytes.len()).sum();
    let [shown, later] = [first, later].map(|bytes| bytes as f64 / 1e6);
    println!(
        "{}: {shown:.2} MB before the first frame, and {later:.2} MB of sounds and photos after it",
        site.display()
    );
    ensure!(
        first <= FIRST_DOWNLOAD_BYTES,
        "the first download is over {FIRST_DOWNLOAD_BYTES} bytes"
    );
    Ok(())
}

/// Copies a file or a folder to the same place in the site, and returns its size.
fn copy(source: &str, site: &Path) -> Result<usize> {
    let mut size = 0;
    for entry in walkdir::WalkDir::new(source) {
        let path = entry?.into_path();
        if path.is_file() {
            let bytes = fs::read(&path)?;
            size += bytes.len();
            write(&site.join(path), &bytes)?;
        }
    }
    Ok(size)
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let made = fs::create_dir_all(path.parent().expect("it is in the site"));
    made.and_then(|()| fs::write(path, bytes)).with_context(|| path.display().to_string())
}
