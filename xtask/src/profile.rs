//! `cargo xtask profile`: run the benchmarks somewhere, bring back the trace, and write the report.

mod android;
mod report;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use crate::android::sdk::Sdk;
use crate::app::{App, PROFILE, setting};
use crate::packages::{self, BUILD, RUN, TEST};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Platform {
    Desktop,
    Android,
}

#[derive(clap::Args)]
pub struct Options {
    platform: Platform,
    /// What `quintet bench` takes. A save works only on the desktop
    #[arg(default_value = "all")]
    scene: String,
    /// The trace.json of the report to compare with [default: the last one]
    #[arg(long, value_name = "FILE")]
    compare: Option<PathBuf>,
    /// On the desktop, more options for `quintet bench`
    #[arg(last = true)]
    bench: Vec<String>,
}

/// What is known of the machine, as names and values.
type Device = Vec<(&'static str, String)>;

pub fn run(shell: &Shell, app: &App, options: &Options) -> Result<()> {
    let read = |path: &Path| -> Result<Value> {
        let read = || Ok::<_, anyhow::Error>(serde_json::from_slice(&std::fs::read(path)?)?);
        read().with_context(|| path.display().to_string())
    };
    let name = ["desktop", "android"][options.platform as usize];
    let (folder, fresh) =
        (shell.create_dir(format!("dist/profile/{name}"))?, app.target_dir.join("trace.json"));
    let kept = folder.join("trace.json");
    let earlier =
        options.compare.as_deref().or(kept.exists().then_some(&kept)).map(read).transpose()?;
    let device = match options.platform {
        Platform::Desktop => on_desktop(shell, app, options, &fresh)?,
        Platform::Android => {
            let adb = Sdk::set_up(shell, true)?.tool("adb");
            let phone = android::Phone::attached(shell, adb, Duration::from_secs(2))?;
            crate::android::build(
                shell,
                app,
                crate::android::Options { release: false, aab: false, run: false, profile: true },
                true,
            )?;
            phone.measure(
                &app.id,
                &app.root.join("dist").join(crate::android::PROFILE_APK),
                &options.scene,
                &fresh,
            )?
        }
    };
    let mut trace = read(&fresh)?;
    ensure!(
        trace["metadata"]["failure"].is_null(),
        "the benchmarks stopped: {}",
        trace["metadata"]["failure"]
    );
    trace["metadata"]["device"] = json!([vec![("Build", app.full_version())], device].concat());
    shell.write_file(folder.join("report.html"), report::page(&trace, earlier.as_ref()))?;
    shell.write_file(kept, trace.to_string())?;
    println!("dist/profile/{name}/report.html, and trace.json for Perfetto");
    Ok(())
}

fn on_desktop(shell: &Shell, app: &App, options: &Options, trace: &Path) -> Result<Device> {
    let has_no_display = cfg!(target_os = "linux")
        && ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().all(|name| setting(name).is_none());
    packages::install(shell, &[BUILD, RUN, if has_no_display { TEST } else { &[] }].concat())?;
    cmd!(shell, "cargo build --release --locked --package quintet").env(PROFILE, "1").run()?;
    let program = app.target_dir.join("release/quintet");
    let bench = match has_no_display {
        true => shell
            .cmd("xvfb-run")
            .args(["--auto-servernum", "--server-args=-screen 0 540x960x24"])
            .arg(program),
        false => shell.cmd(program),
    };
    // A save's path means what was typed.
    let _inside = shell.push_dir(std::env::current_dir()?);
    let before = temperature();
    bench.args(["bench", &options.scene, "--trace"]).arg(trace).args(&options.bench).run()?;
    let processors = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model =
        processors.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    Ok(vec![
        ("System", format!("{} on {}", std::env::consts::OS, std::env::consts::ARCH)),
        ("Processor", format!("{}, {cores} threads", model.map_or("unknown", |(_, model)| model))),
        ("Thermal state before", before),
        ("Thermal state after", temperature()),
    ])
}

fn temperature() -> String {
    let thousandths = std::fs::read_to_string("/sys/class/thermal/thermal_zone0/temp")
        .ok()
        .and_then(|text| text.trim().parse::<f64>().ok());
    thousandths
        .map_or("unavailable".into(), |thousandths| format!("{:.0} °C", thousandths / 1000.0))
}
