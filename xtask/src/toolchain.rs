//! A Rust toolchain that can build for a phone or the web.
//!
//! That is the user's own, with the target added by rustup. Where rustup cannot add it, the same
//! version comes from conda-forge with its sources, and builds the standard library itself.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use crate::app::{App, PROFILE, setting};

pub struct Toolchain {
    pub target: &'static str,
    /// The conda-forge installation, if that is the one in use.
    from_source: Option<PathBuf>,
    sysroot: PathBuf,
    host: String,
    target_dir: PathBuf,
}

pub fn phone_profile(release: bool) -> &'static str {
    if release { "phone" } else { "phone-dev" }
}

pub fn has_target(shell: &Shell, target: &str) -> bool {
    cmd!(shell, "rustc --print target-libdir --target {target}")
        .read()
        .is_ok_and(|folder| Path::new(&folder).is_dir())
}

impl Toolchain {
    pub fn set_up(shell: &Shell, app: &App, target: &'static str) -> Result<Self> {
        let host = cmd!(shell, "rustc --print host-tuple").read()?;
        let has_std =
            || has_target(shell, target) || cmd!(shell, "rustup target add {target}").run().is_ok();
        if setting("QUINTET_BUILD_STD").is_none() && has_std() {
            let sysroot = cmd!(shell, "rustc --print sysroot").read()?.into();
            return Ok(Self {
                target,
                from_source: None,
                sysroot,
                host,
                target_dir: app.target_dir.clone(),
            });
        }
        let version = cmd!(shell, "rustc --version").read()?;
        let version = version.split(' ').nth(1).context("rustc gives no version")?;
        let prefix = std::env::home_dir()
            .context("there is no home folder")?
            .join(format!(".cache/quintet/rust-{version}"));
        if !prefix.join("lib/rustlib/src/rust/library").is_dir() {
            cmd!(shell, "micromamba create --yes --prefix {prefix} --channel conda-forge rust={version} rust-src={version}")
                .run()
                .with_context(|| format!("there is no standard library for {target}: install rustup or micromamba"))?;
        }
        Ok(Self {
            target,
            sysroot: prefix.clone(),
            from_source: Some(prefix),
            host,
            target_dir: app.target_dir.join("build-std"),
        })
    }

    /// `cargo SUBCOMMAND` for one package, on this target.
    pub fn cargo<'a>(&self, shell: &'a Shell, subcommand: &str, package: &str) -> Result<Cmd<'a>> {
        let cargo = match &self.from_source {
            None => shell.cmd("cargo").arg(subcommand),
            Some(prefix) => {
                let inherited = std::env::var_os("PATH").unwrap_or_default();
                let path = std::env::join_paths(
                    [prefix.join("bin")].into_iter().chain(std::env::split_paths(&inherited)),
                )?;
                let cargo = shell
                    .cmd(prefix.join("bin/cargo"))
                    .env("PATH", path)
                    .env("RUSTC_BOOTSTRAP", "1");
                // These would lead back to the toolchain that is running xtask.
                cargo
                    .env_remove("CARGO")
                    .env_remove("LD_LIBRARY_PATH")
                    .args([subcommand, "-Zbuild-std=std,panic_abort"])
            }
        };
        Ok(cargo
            .args(["--locked", "--package", package, "--target", self.target])
            .env("CARGO_TARGET_DIR", &self.target_dir))
    }

    /// `cargo rustc`, ready for rustc's own arguments, and the folder that it builds into.
    pub fn build<'a>(
        &self,
        shell: &'a Shell,
        app: &App,
        package: &str,
        kind: &str,
        profile: &str,
    ) -> Result<(Cmd<'a>, PathBuf)> {
        let cargo = self.cargo(shell, "rustc", package)?.env("QUINTET_VERSION", app.full_version());
        let cargo =
            if app.is_profiling { cargo.env(PROFILE, "1") } else { cargo.env_remove(PROFILE) };
        Ok((
            cargo.args(["--profile", profile, "--crate-type", kind, "--"]),
            self.target_dir.join(self.target).join(profile),
        ))
    }

    /// A program that comes with rustc, such as `rust-lld`.
    pub fn tool(&self, name: &str) -> PathBuf {
        self.sysroot.join("lib/rustlib").join(&self.host).join("bin").join(name)
    }
}
