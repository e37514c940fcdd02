//! Quintet for Linux, macOS and Windows: picks the backends, and runs the command line.

use std::process::ExitCode;

use cli::{AudioBackend, Backends, CountingAllocator, RenderBackend};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[cfg(not(any(feature = "wgpu", feature = "soft")))]
compile_error!("turn on the `wgpu` feature, the `soft` feature, or both");

/// Each kind in order of preference.
const BACKENDS: Backends = Backends {
    renderers: &[
        #[cfg(feature = "wgpu")]
        RenderBackend {
            name: "wgpu",
            windowed: |window, options| {
                Ok(Box::new(render_wgpu::WgpuRenderer::windowed(window, None, options)?))
            },
            offscreen: || Ok(Box::new(render_wgpu::WgpuRenderer::offscreen(None)?)),
        },
        #[cfg(feature = "soft")]
        RenderBackend {
            name: "soft",
            windowed: |window, _| Ok(Box::new(render_soft::SoftRenderer::windowed(window)?)),
            offscreen: || Ok(Box::new(render_soft::SoftRenderer::offscreen()?)),
        },
    ],
    audio: &[
        #[cfg(feature = "kira")]
        AudioBackend { name: "kira", start: |bank| Box::new(audio::KiraAudio::start(bank)) },
        AudioBackend { name: "none", start: |_| Box::new(audio::Silent) },
    ],
};

fn main() -> ExitCode {
    cli::main(&BACKENDS)
}
