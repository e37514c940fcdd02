//! `cargo xtask`: set-up, tests, content and packaging. It links no system library, so that it builds on a
//! fresh machine and can install the rest.

mod android;
mod app;
mod doctor;
mod ios;
mod packages;
mod toolchain;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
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
        Task::Play { args } => {
            set_up(&[BUILD, RUN])?;
            // From the caller's folder, so that paths in the arguments mean what was typed.
            let status = std::process::Command::new("cargo")
                .args(["run", "--release", "--locked", "--package", "quintet", "--manifest-path"])
                .args([root.join("Cargo.toml").into(), "--".into()].into_iter().chain(args))
                .status()?;
            return Ok(ExitCode::from(status.code().map_or(1, |code| code as u8)));
        }
        Task::Test { full } => {
            set_up(&[BUILD, RUN, TEST])?;
            test(&shell, full)?;
        }
        Task::Content { check } => {
            set_up(&[BUILD, if check { &[] } else { BAKE }])?;
            studio(&shell, if check { &["content", "--check"] } else { &["content"] })?;
        }
        Task::Shots { prefix } => {
            set_up(&[BUILD, RUN])?;
            studio(&shell, &["shots", &prefix])?;
        }
        Task::Android(options) => android::build(&shell, &App::read(&shell)?, options)?,
        Task::Ios(options) => ios::build(&shell, &App::read(&shell)?, options)?,
        Task::LintPhones => lint_phones(&shell)?,
        Task::Doctor => doctor::report(&shell),
    }
    Ok(ExitCode::SUCCESS)
}

fn test(shell: &Shell, full: bool) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --locked -- --deny warnings").run()?;
    let soaks = full.then_some("--include-ignored");
    cmd!(shell, "cargo test --workspace --locked --no-fail-fast -- {soaks...}").run()?;
    if full {
        studio(shell, &["content", "--check"])?;
    }
    Ok(())
}

fn lint_phones(shell: &Shell) -> Result<()> {
    let app = App::read(shell)?;
    for (package, target) in [("quintet-android", android::TARGET), ("quintet-ios", ios::TARGET)] {
        let clippy = Toolchain::set_up(shell, &app, target)?.cargo(shell, "clippy", package)?;
        clippy.args(["--profile", "phone-dev", "--", "--deny", "warnings"]).run()?;
    }
    Ok(())
}

/// Built with the whole workspace's features, so that it shares the tests' compiled libraries.
fn studio(shell: &Shell, args: &[&str]) -> Result<()> {
    cmd!(shell, "cargo build --workspace --locked --bin studio").run()?;
    // This program is in the same folder.
    let studio = std::env::current_exe()?.with_file_name("studio");
    Ok(cmd!(shell, "{studio} {args...}").quiet().run()?)
}
