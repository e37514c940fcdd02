//! Quintet for Linux, macOS and Windows: picks the backends, and runs the command line.

use std::process::ExitCode;

use audio::{KiraAudio, Silent};
use cli::{AudioBackend, Backends, CountingAllocator, RenderBackend};
use render_wgpu::WgpuRenderer;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// The first of each kind is the default.
const BACKENDS: Backends = Backends {
    renderers: &[RenderBackend {
        name: "wgpu",
        windowed: |window, options| Ok(Box::new(WgpuRenderer::windowed(window, None, options)?)),
        offscreen: || Ok(Box::new(WgpuRenderer::offscreen(None)?)),
    }],
    audio: &[
        AudioBackend { name: "kira", start: |bank| Box::new(KiraAudio::start(bank)) },
        AudioBackend { name: "none", start: |_| Box::new(Silent) },
    ],
};

fn main() -> ExitCode {
    cli::main(&BACKENDS)
}
