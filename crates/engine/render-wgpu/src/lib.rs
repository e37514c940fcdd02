//! The [`Renderer`] for Vulkan, Metal, Direct3D 12, GL, WebGPU and WebGL2.
//!
//! It asks for no more than GLES 3.0 offers: no compute, storage buffers or base vertex. A frame is
//! one upload, a shadow pass, and one multisampled pass for both 3D and 2D.

mod cutouts;
mod device;
mod frame_data;
mod mesh_pool;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod passes;
mod pipelines;
mod readback;
mod targets;
mod textures;
mod timer;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;

use std::time::Duration;

use cutouts::Cutouts;
use device::Gpu;
use frame_data::FrameData;
use mesh_pool::MeshPool;
#[cfg(not(target_arch = "wasm32"))]
pub use native::Api;
use pipelines::Pipelines;
use scene::{Frame, RenderError, RenderOptions, RenderStats, Renderer, Resources, Revision, UVec2};
use spans::Span;
use targets::Targets;
use textures::Textures;
use timer::Timer;
use window::Window;

pub struct WgpuRenderer {
    window: Option<Window>,
    gpu: Gpu,
    pipelines: Pipelines,
    targets: Targets,
    data: FrameData,
    meshes: MeshPool,
    textures: Textures,
    cutouts: Cutouts,
    timer: Option<Timer>,
    uploaded: Revision,
    frozen: bool,
}

impl WgpuRenderer {
    fn new(gpu: Gpu, window: Option<Window>, options: RenderOptions) -> Self {
        let format = window.as_ref().map_or(wgpu::TextureFormat::Rgba8UnormSrgb, Window::format);
        let targets = Targets::new(&gpu, format);
        let pipelines = Pipelines::new(&gpu.device, &targets);
        Self {
            window,
            data: FrameData::new(&gpu, &pipelines, &targets),
            meshes: MeshPool::new(&gpu),
            textures: Textures::new(&gpu),
            cutouts: Cutouts::new(&gpu, &pipelines),
            timer: Timer::new(&gpu),
            uploaded: Revision::default(),
            frozen: options.frozen,
            gpu,
            pipelines,
            targets,
        }
    }

    /// Destroys the device, as a driver reset would.
    pub fn lose_device(&self) {
        self.gpu.device.destroy();
        self.gpu.wait();
    }

    /// Whether there is anything to draw into. Fails if the device has gone, or the frame is too big.
    fn prepare(&mut self, size: UVec2) -> Result<bool, RenderError> {
        self.gpu.check()?;
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        if size.max_element() > limit {
            let cause =
                format!("{} x {} is over this adapter's {limit} pixels a side", size.x, size.y);
            return Err(RenderError::Unavailable(cause));
        }
        Ok(size.min_element() > 0)
    }

    fn draw(
        &mut self,
        frame: &Frame,
        resources: &Resources,
        onto: &wgpu::TextureView,
    ) -> RenderStats {
        let uploading = Span::Upload.enter();
        let first_frame = self.uploaded == Revision::default();
        if resources.revision() != self.uploaded {
            self.meshes.update(&mut self.gpu, resources, self.uploaded);
            self.textures.update(&mut self.gpu, &self.pipelines, resources, self.uploaded);
            self.cutouts.update(&mut self.gpu, resources, self.uploaded);
            self.uploaded = resources.revision();
        }
        self.targets.resize(&mut self.gpu, frame.size);

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        if first_frame || !self.frozen {
            self.data.upload(&mut self.gpu, frame);
            self.cutouts.upload_layers(&mut self.gpu, &self.pipelines, frame);
        }
        drop(uploading);
        let mut stats = self.encode_passes(&mut encoder, frame, onto);
        self.gpu.queue.submit([encoder.finish()]);
        (stats.upload_bytes, stats.created) = self.gpu.take_counts();
        stats
    }
}

impl Renderer for WgpuRenderer {
    fn describe(&self) -> String {
        let info = self.gpu.adapter.get_info();
        format!("wgpu on {}: {}, {}x MSAA", info.backend, info.name, self.targets.samples)
    }

    fn render(&mut self, frame: &Frame, resources: &Resources) -> Result<RenderStats, RenderError> {
        if !self.prepare(frame.size)? {
            return Ok(RenderStats::default());
        }
        // The passes and the upload are spans of their own, inside this one.
        let _span = Span::Present.enter();
        let stats = match &mut self.window {
            Some(window) => {
                let (image, view) = window.acquire(&self.gpu, frame.size)?;
                let stats = self.draw(frame, resources, &view);
                self.gpu.queue.present(image);
                stats
            }
            None => {
                let view = self.targets.offscreen(&mut self.gpu, frame.size);
                self.draw(frame, resources, &view)
            }
        };
        self.gpu.check().map(|()| stats)
    }

    fn capture(&mut self, frame: &Frame, resources: &Resources) -> Result<Vec<u8>, RenderError> {
        if !self.prepare(frame.size)? {
            return Ok(Vec::new());
        }
        let view = self.targets.offscreen(&mut self.gpu, frame.size);
        self.draw(frame, resources, &view);
        readback::pixels(&self.gpu, view.texture())
    }

    fn finish(&mut self) -> Option<Duration> {
        self.gpu.wait();
        self.timer.as_ref()?.read(&self.gpu)
    }
}
