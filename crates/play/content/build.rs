//! Packs the levels into one compressed bundle, which is a tenth of their size.

use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

const LEVELS: &str = "../../../levels";

fn main() -> std::io::Result<()> {
    // `include_dir` cannot tell cargo that a file was added to an embedded folder.
    println!("cargo::rerun-if-changed=../../../assets");
    println!("cargo::rerun-if-changed={LEVELS}");

    // Each file's name and then its text, all ended by a zero.
    let mut bundle = Vec::new();
    for entry in WalkDir::new(LEVELS).min_depth(3).sort_by_file_name() {
        let path = entry?.into_path();
        let name = Path::new("levels").join(path.strip_prefix(LEVELS).expect("it is inside"));
        for part in [name.to_string_lossy().as_bytes(), &fs::read(&path)?] {
            assert!(!part.contains(&0), "{}: a shipped level must be UTF-8 text", name.display());
            bundle.extend(part.iter().chain([&0]));
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("levels.deflate"), miniz_oxide::deflate::compress_to_vec(&bundle, 6))
}
