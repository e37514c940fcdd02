//! The system packages that Linux needs. macOS and Windows bring their own graphics and sound.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// A package's names on Debian, Fedora and Arch.
pub type Package = [&'static str; 3];

pub const BUILD: &[Package] = &[
    ["pkg-config", "pkgconf-pkg-config", "pkgconf"],
    ["libasound2-dev", "alsa-lib-devel", "alsa-lib"],
];

/// Mesa's Vulkan drivers include lavapipe, which needs no GPU.
pub const RUN: &[Package] = &[
    ["libvulkan1", "vulkan-loader", "vulkan-icd-loader"],
    ["mesa-vulkan-drivers", "mesa-vulkan-drivers", "vulkan-swrast"],
    ["libegl1", "mesa-libEGL", "libglvnd"],
    ["libgl1-mesa-dri", "mesa-dri-drivers", "mesa"],
    ["libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"],
    ["libxcursor1", "libXcursor", "libxcursor"],
    ["libxi6", "libXi", "libxi"],
    ["libx11-xcb1", "libX11-xcb", "libx11"],
];

pub const TEST: &[Package] =
    &[["xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"], ["xdotool", "xdotool", "xdotool"]];

pub const BROWSER: &[Package] = &[["chromium"; 3], ["chromium-driver", "chromedriver", "chromium"]];

pub const NODE: &[Package] = &[["npm", "nodejs-npm", "npm"]];

pub const BAKE: &[Package] = &[["vorbis-tools"; 3], ["webp", "libwebp-tools", "libwebp-utils"]];

struct Manager {
    /// Succeeds for an installed package. Where `installed` is not empty, it must also print that.
    query: &'static [&'static str],
    installed: &'static str,
    refresh: Option<&'static [&'static str]>,
    install: &'static [&'static str],
}

/// In the order of a [`Package`]'s names.
const MANAGERS: [(&str, Manager); 3] = [
    (
        "apt-get",
        Manager {
            query: &["dpkg-query", "--show", "--showformat=${db:Status-Abbrev}"],
            installed: "i ",
            refresh: Some(&["apt-get", "update"]),
            install: &[
                "DEBIAN_FRONTEND=noninteractive",
                "apt-get",
                "install",
                "--yes",
                "--no-install-recommends",
            ],
        },
    ),
    (
        "dnf",
        Manager {
            query: &["rpm", "--query"],
            installed: "",
            refresh: None,
            install: &["dnf", "install", "--assumeyes"],
        },
    ),
    (
        "pacman",
        Manager {
            query: &["pacman", "--query"],
            installed: "",
            refresh: None,
            install: &["pacman", "--sync", "--needed", "--noconfirm"],
        },
    ),
];

/// Whether a program can be started.
pub fn runs(shell: &Shell, program: &Path) -> bool {
    cmd!(shell, "{program} --version").quiet().ignore_status().output().is_ok()
}

/// This system's place in [`MANAGERS`].
fn system(shell: &Shell) -> Option<usize> {
    MANAGERS
        .iter()
        .position(|(program, _)| cfg!(target_os = "linux") && runs(shell, Path::new(program)))
}

/// This system's names for those that it lacks.
pub fn missing(shell: &Shell, packages: &[Package]) -> Vec<&'static str> {
    let Some(system) = system(shell) else { return Vec::new() };
    let manager = &MANAGERS[system].1;
    let is_missing = |name: &&str| {
        let query = shell.cmd(manager.query[0]).args(&manager.query[1..]).arg(name);
        !query.quiet().ignore_stderr().read().is_ok_and(|answer| answer.contains(manager.installed))
    };
    packages.iter().map(|names| names[system]).filter(is_missing).collect()
}

/// Installs packages that only Debian has. Elsewhere it does nothing.
pub fn install_debian(shell: &Shell, names: &[&'static str]) -> Result<()> {
    let packages: Vec<Package> = names.iter().map(|&name| [name; 3]).collect();
    if system(shell) == Some(0) { install(shell, &packages) } else { Ok(()) }
}

/// Installs those that are missing, and says which.
pub fn install(shell: &Shell, packages: &[Package]) -> Result<()> {
    let Some(system) = system(shell) else {
        if cfg!(target_os = "linux") {
            let names: Vec<_> = packages.iter().map(|names| names[0]).collect();
            eprintln!("This system needs its own equivalents of Debian's {}.", names.join(", "));
        }
        return Ok(());
    };
    let (manager, missing) = (&MANAGERS[system].1, missing(shell, packages));
    if missing.is_empty() {
        return Ok(());
    }
    eprintln!("Installing system packages: {}", missing.join(" "));
    let as_root: &[&str] =
        if cmd!(shell, "id -u").read()? == "0" { &["env"] } else { &["sudo", "env"] };
    // Standard output is kept for the program that is about to run.
    let run = |words: &[&str]| {
        let mut command = std::process::Command::new(as_root[0]);
        let status = command.args(&as_root[1..]).args(words).stdout(std::io::stderr()).status();
        status.is_ok_and(|status| status.success()).then_some(())
    };
    // One unreachable source fails a refresh, yet the packages may well be there.
    manager.refresh.and_then(run);
    let install = [manager.install, &missing].concat();
    run(&install).with_context(|| {
        format!("they could not be installed; as root, run: {}", install.join(" "))
    })
}
