//! The directions in which crates may depend on each other.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The folder under `crates` that a crate's own folder is in.
fn layer(folder: &Path) -> &str {
    folder.parent().unwrap().file_name().unwrap().to_str().unwrap()
}

#[test]
fn dependencies_point_only_downward() {
    let metadata = Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--format-version", "1"])
        .output();
    let metadata: Value = serde_json::from_slice(&metadata.unwrap().stdout).unwrap();
    let mut checked = 0;
    for package in metadata["packages"].as_array().unwrap() {
        let name = package["name"].as_str().unwrap();
        let from = layer(Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap());
        for dependency in
            package["dependencies"].as_array().unwrap().iter().filter(|d| d["kind"].is_null())
        {
            let on = dependency["name"].as_str().unwrap();
            let allowed = match (on, dependency["path"].as_str().map(|path| layer(Path::new(path))))
            {
                ("wgpu", _) => name == "render-wgpu",
                ("softbuffer", _) => name == "render-soft",
                ("winit", _) => from == "apps",
                ("kira" | "cpal", _) => name == "audio",
                (_, None) => true,
                (_, Some(to)) => match from {
                    "rules" => on == "puzzle",
                    "engine" => to == "engine",
                    "play"
                        if on.starts_with("render-")
                            || on.ends_with("-play") && name != "shell" =>
                    {
                        false
                    }
                    "play" => ["rules", "engine", "play"].contains(&to),
                    _ => name != "xtask",
                },
            };
            assert!(allowed, "{name} must not depend on {on}");
            checked += 1;
        }
    }
    assert!(checked > 50);
}
