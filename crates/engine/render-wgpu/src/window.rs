//! The window's surface.

use scene::{RenderError, UVec2};
use wgpu::CurrentSurfaceTexture as Acquired;

use crate::device::Gpu;

pub struct Window {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    stale: bool,
}

impl Window {
    pub fn new(surface: wgpu::Surface<'static>, gpu: &Gpu, vsync: bool) -> Result<Self, String> {
        let default = surface.get_default_config(&gpu.adapter, 1, 1);
        let mut config = default.ok_or("the adapter cannot present to this window")?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        match formats.into_iter().find(|format| format.is_srgb()) {
            Some(format) => config.format = format,
            // WebGPU's surfaces are never sRGB, but can be drawn to as if they were.
            None if gpu.adapter.get_info().backend == wgpu::Backend::BrowserWebGpu => {
                config.view_formats = vec![config.format.add_srgb_suffix()];
            }
            None => return Err("it has no sRGB surface".into()),
        }
        config.present_mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        Ok(Self { surface, config, stale: true })
    }

    /// As it is stored. It is always drawn to as sRGB.
    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// The next image to draw into.
    pub fn acquire(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
    ) -> Result<(wgpu::SurfaceTexture, wgpu::TextureView), RenderError> {
        if self.stale || (self.config.width, self.config.height) != size.into() {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&gpu.device, &self.config);
            gpu.check()?;
        }
        let acquired = self.surface.get_current_texture();
        self.stale = matches!(acquired, Acquired::Suboptimal(_) | Acquired::Outdated);
        match acquired {
            Acquired::Success(image) | Acquired::Suboptimal(image) => {
                let view = image.texture.create_view(&wgpu::TextureViewDescriptor {
                    format: Some(self.format().add_srgb_suffix()),
                    ..Default::default()
                });
                Ok((image, view))
            }
            Acquired::Timeout | Acquired::Occluded | Acquired::Outdated => {
                Err(RenderError::NotReady)
            }
            Acquired::Lost | Acquired::Validation => Err(RenderError::Lost("no surface".into())),
        }
    }
}
