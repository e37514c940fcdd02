//! `cargo xtask ios`: the static library and an Xcode project anywhere, and on a Mac the app.

mod files;
mod project;
mod xcode;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use object::{Architecture, Object, ObjectSymbol, read::archive::ArchiveFile};
pub use xcode::{TEAM, is_installed};
use xshell::Shell;

use crate::app::App;
use crate::toolchain::Toolchain;

pub const TARGET: &str = "aarch64-apple-ios";
const MIN_VERSION: &str = "15.0";
const FOLDER: &str = "dist/ios";

#[derive(Clone, Copy, clap::Args)]
pub struct Options {
    /// Optimise, and on a Mac make an archive and export an IPA
    #[arg(long)]
    pub release: bool,
    /// Build for the simulator, and start it there
    #[arg(long)]
    pub run: bool,
    /// Optimise, and add the developer panel and the overlay
    #[arg(long, conflicts_with = "release")]
    pub profile: bool,
}

pub fn build(shell: &Shell, app: &App, options: Options) -> Result<()> {
    let has_xcode = is_installed(shell);
    ensure!(has_xcode || !options.run, "--run needs the simulator, and so a Mac with Xcode");
    // The second of each is Xcode's `PLATFORM_NAME`.
    let (target, platform) = if options.run {
        ("aarch64-apple-ios-sim", "iphonesimulator")
    } else {
        (TARGET, "iphoneos")
    };
    let toolchain = Toolchain::set_up(shell, app, target)?;
    let (cargo, built) = toolchain.build(
        shell,
        app,
        "quintet-ios",
        "staticlib",
        crate::toolchain::phone_profile(options.release || options.profile),
    )?;
    let needs = built.join("native-libraries.txt");
    cargo
        .env("IPHONEOS_DEPLOYMENT_TARGET", MIN_VERSION)
        .arg(format!("--print=native-static-libs={}", needs.display()))
        .run()?;

    let (folder, library) = (shell.create_dir(FOLDER)?, built.join("libquintet_ios.a"));
    check_library(&library).with_context(|| library.display().to_string())?;
    shell.copy_file(
        &library,
        shell.create_dir(folder.join("lib").join(platform))?.join("libquintet.a"),
    )?;
    files::write(shell, app, &folder)?;
    let project = project::describe(app, &shell.read_file(needs)?);
    let faults = project::faults(&project, &folder);
    ensure!(faults.is_empty(), "the Xcode project is faulty:\n  {}", faults.join("\n  "));
    shell.write_file(folder.join("Quintet.xcodeproj/project.pbxproj"), project::text(&project))?;
    println!(
        "{FOLDER}: {} {}, as a static library and an Xcode project",
        app.name,
        app.full_version()
    );

    if has_xcode {
        return xcode::build(shell, app, &folder, options);
    }
    println!(
        "The app itself needs a Mac: run this there, or copy the folder and open Quintet.xcodeproj."
    );
    Ok(())
}

fn check_library(path: &Path) -> Result<()> {
    let (bytes, mut has_entry_point) = (std::fs::read(path)?, false);
    for member in ArchiveFile::parse(&*bytes)?.members() {
        let object = object::File::parse(member?.data(&*bytes)?)?;
        ensure!(
            object.architecture() == Architecture::Aarch64,
            "it holds code for {:?}",
            object.architecture()
        );
        has_entry_point |= object.symbols().any(|symbol| {
            symbol.name() == Ok("_quintet_main") && symbol.is_definition() && symbol.is_global()
        });
    }
    ensure!(has_entry_point, "the entry point quintet_main is missing");
    Ok(())
}
