//! Lists the assets to embed, and packs the levels into one compressed bundle, a tenth of their size.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use walkdir::WalkDir;

include!("src/folders.rs");

fn main() -> io::Result<()> {
    let root =
        Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it")).join("../../..");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("assets.rs"), assets(&root)?)?;
    fs::write(out.join("levels.deflate"), levels(&root)?)
}

/// The files that are at least `depth` down in a folder, each with its name.
fn files(root: &Path, folder: &str, depth: usize) -> io::Result<Vec<(String, PathBuf)>> {
    println!("cargo::rerun-if-changed=../../../{folder}");
    let mut files = Vec::new();
    for entry in WalkDir::new(root.join(folder)).min_depth(depth).sort_by_file_name() {
        let path = entry?.into_path();
        let name =
            path.strip_prefix(root).expect("it is inside").to_string_lossy().replace('\\', "/");
        files.extend((path.is_file() && !name.contains("/.")).then_some((name, path)));
    }
    Ok(files)
}

/// Rust for a list of names, each with its bytes unless it is hosted.
fn assets(root: &Path) -> io::Result<String> {
    let is_web = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32");
    let mut rows = String::new();
    for folder in ASSET_FOLDERS {
        for (name, path) in files(root, folder, 1)? {
            rows += &match is_web && HOSTED_FOLDERS.iter().any(|folder| name.starts_with(folder)) {
                true => format!("({name:?}, None),"),
                false => format!("({name:?}, Some(include_bytes!({path:?}))),"),
            };
        }
    }
    Ok(format!("&[{rows}]"))
}

/// Each file's name and then its text, all ended by a zero.
fn levels(root: &Path) -> io::Result<Vec<u8>> {
    let mut bundle = Vec::new();
    for (name, path) in files(root, "levels", 3)? {
        for part in [name.as_bytes(), &fs::read(&path)?] {
            assert!(!part.contains(&0), "{name}: a shipped level must be UTF-8 text");
            bundle.extend(part.iter().chain([&0]));
        }
    }
    Ok(miniz_oxide::deflate::compress_to_vec(&bundle, 6))
}
