//! `cargo xtask`: set-up, tests, content and packaging. It links no system library, so that it builds on a
//! fresh machine and can install the rest.

mod android;
mod app;
mod doctor;
mod ios;
mod packages;
mod profile;
mod toolchain;
mod web;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use app::App;
use clap::Parser;
use packages::{BAKE, BUILD, Package, RUN, TEST};
use toolchain::Toolchain;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Install missing system packages, build, and run `quintet ARGS`
    #[command(disable_help_flag = true)]
    Play {
        /// Add the developer panel and the overlay
        #[arg(long)]
        profile: bool,
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<std::ffi::OsString>,
    },
    /// Install missing system packages, then run the format check, clippy and all tests
    Test {
        /// Add the soaks, and compare the generated levels with their seeds
        #[arg(long)]
        full: bool,
    },
    /// Rebuild generated levels, pictures and sounds, keeping levels that a designer has edited
    Content {
        /// Compare the levels, and write nothing
        #[arg(long)]
        check: bool,
    },
    /// Capture every game's named moments at every test size, in dist/shots
    Shots {
        /// Only the moments whose names begin so, such as `jam`
        #[arg(default_value = "")]
        prefix: String,
    },
    /// Build, sign and inspect dist/quintet.apk or dist/quintet.aab
    Android(android::Options),
    /// Build the static library and Xcode project in dist/ios, and on a Mac the app
    Ios(ios::Options),
    /// Run the benchmarks there, and write dist/profile/PLATFORM/report.html
    Profile(profile::Options),
    /// Build the static site in dist/web
    Web(web::Options),
    /// Build with only the software renderer, and play every game with that
    TestSoft,
    /// Run clippy on the Android and iOS apps
    LintPhones,
    /// Say what each platform needs, what is missing, and what mends it
    Doctor,
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    let shell = Shell::new()?;
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the repository");
    shell.change_dir(root);
    let set_up = |groups: &[&[Package]]| packages::install(&shell, &groups.concat());
    match task {
        Task::Play { profile, args } => {
            set_up(&[BUILD, RUN])?;
            // From the caller's folder, so that paths in the arguments mean what was typed.
            let status = std::process::Command::new("cargo")
                .args(["run", "--release", "--locked", "--package", "quintet", "--manifest-path"])
                .args([root.join("Cargo.toml").into(), "--".into()].into_iter().chain(args))
                .envs(profile.then_some((app::PROFILE, "1")))
                .status()?;
            return Ok(ExitCode::from(status.code().map_or(1, |code| code as u8)));
        }
        Task::Test { full } => {
            set_up(&[BUILD, RUN, TEST])?;
            test(&shell, full)?;
        }
        Task::Content { check } => {
            set_up(&[BUILD, if check { &[] } else { BAKE }])?;
            tool(&shell, "studio", if check { &["content", "--check"] } else { &["content"] })?;
        }
        Task::Shots { prefix } => {
            set_up(&[BUILD, RUN])?;
            tool(&shell, "studio", &["shots", &prefix])?;
        }
        Task::Android(options) => {
            android::build(&shell, &App::read(&shell)?.profiling(options.profile), options, false)?
        }
        Task::Ios(options) => {
            ios::build(&shell, &App::read(&shell)?.profiling(options.profile), options)?
        }
        Task::Web(options) => {
            web::run(&shell, &App::read(&shell)?.profiling(options.profile), options)?
        }
        Task::Profile(options) => {
            profile::run(&shell, &App::read(&shell)?.profiling(true), &options)?
        }
        Task::TestSoft => {
            set_up(&[BUILD, RUN, TEST])?;
            test_soft_only(&shell)?;
        }
        Task::LintPhones => {
            let app = App::read(&shell)?;
            lint(&shell, &app, "quintet-android", android::TARGET, "phone")?;
            lint(&shell, &app, "quintet-ios", ios::TARGET, "phone")?;
        }
        Task::Doctor => doctor::report(&shell),
    }
    Ok(ExitCode::SUCCESS)
}

fn test(shell: &Shell, full: bool) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --locked -- --deny warnings").run()?;
    // The tests of other builds have commands of their own.
    let soaks: &[&str] =
        if full { &["--include-ignored", "--skip", "web::", "--skip", "soft_only::"] } else { &[] };
    cmd!(shell, "cargo test --workspace --locked --no-fail-fast -- {soaks...}").run()?;
    if full {
        cmd!(shell, "cargo doc --workspace --lib --no-deps --locked")
            .env("RUSTDOCFLAGS", "--deny warnings")
            .run()?;
        test_soft_only(shell)?;
        tool(shell, "studio", &["content", "--check"])?;
    }
    Ok(())
}

/// Builds the app with no GPU or sound library, and has the tests play that copy.
fn test_soft_only(shell: &Shell) -> Result<()> {
    let features =
        ["--locked", "--package", "quintet", "--no-default-features", "--features", "soft"];
    let tree = cmd!(shell, "cargo tree --edges normal --prefix none {features...}").read()?;
    let unwanted =
        tree.lines().find(|line| ["wgpu", "naga", "kira"].iter().any(|name| line.contains(name)));
    ensure!(unwanted.is_none(), "the soft-only build depends on {}", unwanted.unwrap_or_default());
    cmd!(shell, "cargo build {features...}").run()?;
    let copy = beside_xtask("quintet-soft")?;
    shell.copy_file(beside_xtask("quintet")?, &copy)?;
    let tests =
        cmd!(shell, "cargo test --workspace --locked --test end-to-end -- --ignored soft_only::");
    Ok(tests.env("QUINTET_SOFT_ONLY", copy).run()?)
}

/// In the profile of the real build, whose macros and build scripts it then shares.
fn lint(
    shell: &Shell,
    app: &App,
    package: &str,
    target: &'static str,
    profile: &str,
) -> Result<()> {
    let clippy = Toolchain::set_up(shell, app, target)?.cargo(shell, "clippy", package)?;
    Ok(clippy.args(["--profile", profile, "--", "--deny", "warnings"]).run()?)
}

/// Runs one of the workspace's programs. It is built with the whole workspace's features, so that it
/// shares the tests' compiled libraries.
fn tool(shell: &Shell, name: &str, args: &[&str]) -> Result<()> {
    cmd!(shell, "cargo build --workspace --locked --bin {name}").run()?;
    Ok(shell.cmd(beside_xtask(name)?).args(args).quiet().run()?)
}

fn beside_xtask(program: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?
        .with_file_name(program)
        .with_extension(std::env::consts::EXE_EXTENSION))
}
