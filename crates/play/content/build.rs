//! `include_dir` cannot tell cargo that a file was added to an embedded folder.

fn main() {
    println!("cargo::rerun-if-changed=../../../assets");
    println!("cargo::rerun-if-changed=../../../levels");
}
