//! The benchmarks, unattended, as `cargo xtask profile android` and device farms ask for them.

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use benchmarks::{Plan, Suite};
use content::Content;
use render_wgpu::WgpuRenderer;
use scene::RenderOptions;
use winit::event_loop::EventLoop;

use crate::activity::Activity;

pub const ACTION: &str = "com.google.intent.action.TEST_LOOP";

/// Writes `trace.json` in `folder`, and to the intent's own file if it names one. The intent's `scene`
/// chooses what is measured.
pub fn run(
    event_loop: EventLoop<()>,
    activity: &mut Activity,
    folder: &Path,
    started: Instant,
) -> Result<(), Box<dyn std::error::Error>> {
    activity.begin_benchmarks();
    let scene = activity.intent_extra("scene").unwrap_or("all".into());
    let mut suite =
        Suite::new(benchmarks::standard(&scene, &Content::embedded()), Plan::USUAL, started)?;
    let options = RenderOptions { unpaced: true, timed: true, frozen: false };
    host::run_on(event_loop, &mut suite, activity, &|window| {
        Ok(Box::new(WgpuRenderer::windowed(window, None, options)?))
    })?;
    let (trace, unfinished) = (suite.trace(), folder.join("trace.partial"));
    activity.intent_file().map_or(Ok(()), |mut file| file.write_all(trace.as_bytes()))?;
    std::fs::write(&unfinished, trace)?;
    Ok(std::fs::rename(unfinished, folder.join("trace.json"))?)
}
