//! Starting in a browser.

use scene::{RenderError, RenderOptions};
use web_sys::HtmlCanvasElement;

use crate::{Gpu, WgpuRenderer, Window};

impl WgpuRenderer {
    /// Whether the browser has a WebGPU adapter. Ask first: a canvas keeps the API that it began with.
    pub async fn has_webgpu() -> bool {
        wgpu::util::is_browser_webgpu_supported().await
    }

    /// A renderer that presents to `canvas`, with WebGPU or else with WebGL2.
    pub async fn on_canvas(canvas: HtmlCanvasElement, webgpu: bool) -> Result<Self, RenderError> {
        // A page cannot wait for the GPU, and WebGL keeps its own work in order.
        let mut backend_options = wgpu::BackendOptions::default();
        backend_options.gl.fence_behavior = wgpu::GlFenceBehavior::AutoFinish;
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backend_options,
            backends: if webgpu { wgpu::Backends::BROWSER_WEBGPU } else { wgpu::Backends::GL },
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let (surface, options) = (
            instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas)),
            RenderOptions::default(),
        );
        let surface = surface.map_err(|error| RenderError::Unavailable(error.to_string()))?;
        let gpu =
            Gpu::new(&instance, Some(&surface), options).await.map_err(RenderError::Unavailable)?;
        let window = Window::new(surface, &gpu, true).map_err(RenderError::Unavailable)?;
        Ok(Self::new(gpu, Some(window), options))
    }
}
