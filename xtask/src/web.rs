//! `cargo xtask web`: the static site, and its tests in a browser.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::app::App;
use crate::packages::{self, BROWSER, BUILD, NODE};
use crate::toolchain::Toolchain;
use crate::{lint, tool};

pub const TARGET: &str = "wasm32-unknown-unknown";
const PACKAGE: &str = "quintet-web";

#[derive(clap::Args)]
pub struct Options {
    /// Then serve it to this machine
    #[arg(long)]
    serve: bool,
    #[arg(long, default_value = "8080", requires = "serve")]
    port: u16,
    /// Then lint it, and play it in headless Chromium
    #[arg(long, conflicts_with = "serve")]
    test: bool,
    /// Add the developer panel and the overlay
    #[arg(long, conflicts_with = "test")]
    pub profile: bool,
}

pub fn run(shell: &Shell, app: &App, options: Options) -> Result<()> {
    build(shell, app)?;
    if options.test {
        packages::install(shell, &[BUILD, BROWSER].concat())?;
        lint(shell, app, PACKAGE, TARGET, "web")?;
        lint_page(shell)?;
        cmd!(
            shell,
            "cargo test --workspace --locked --test end-to-end -- --ignored --test-threads 1 web::"
        )
        .run()?;
    }
    if options.serve {
        tool(shell, "site", &[site(app), "serve", &options.port.to_string()])?;
    }
    Ok(())
}

/// One with cheats must never take the place of the one that is shipped.
fn site(app: &App) -> &'static str {
    if app.is_profiling { "dist/web-profile" } else { "dist/web" }
}

fn build(shell: &Shell, app: &App) -> Result<()> {
    let toolchain = Toolchain::set_up(shell, app, TARGET)?;
    let (cargo, folder) = toolchain.build(shell, app, PACKAGE, "cdylib", "web")?;
    cargo.run()?;
    let [red, green, blue] = app.background;
    let (wasm, background) =
        (folder.join("quintet_web.wasm"), format!("#{red:02x}{green:02x}{blue:02x}"));
    if !app.is_profiling {
        crate::app::ensure_no_cheats(&wasm)?;
    }
    tool(
        shell,
        "site",
        &[site(app), "assemble", "--", &wasm.to_string_lossy(), &app.name, &background],
    )
}

fn lint_page(shell: &Shell) -> Result<()> {
    if !packages::runs(shell, Path::new("npm")) {
        packages::install(shell, NODE)?;
    }
    let _inside = shell.push_dir("crates/apps/web/site");
    cmd!(shell, "npm install --no-package-lock --no-audit --no-fund --ignore-scripts").run()?;
    Ok(cmd!(shell, "npm run lint").run()?)
}
