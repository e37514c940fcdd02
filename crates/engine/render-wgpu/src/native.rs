//! Starting on a desktop or a phone.

use pollster::block_on;
use scene::{RenderError, RenderOptions};

use crate::{Gpu, WgpuRenderer, Window};

/// Where none is asked for, each that `WGPU_BACKEND` allows is tried, GL last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    Vulkan,
    Metal,
    Dx12,
    Gl,
}

impl Api {
    /// Drivers are loaded one at a time, because each costs start-up time and memory.
    fn first_that_works<T>(
        only: Option<Self>,
        attempt: impl Fn(Api) -> Result<T, String>,
    ) -> Result<T, RenderError> {
        let asked = only.map(Api::backends).or_else(wgpu::Backends::from_env);
        let allowed = wgpu::Instance::enabled_backend_features() & asked.unwrap_or_default();
        let mut message = String::from("no graphics adapter works");
        for api in [Api::Metal, Api::Dx12, Api::Vulkan, Api::Gl] {
            match allowed.contains(api.backends()).then(|| attempt(api)) {
                Some(Ok(renderer)) => return Ok(renderer),
                Some(Err(cause)) => message += &format!("\n  {api:?}: {cause}"),
                None => {}
            }
        }
        Err(RenderError::Unavailable(message))
    }

    fn backends(self) -> wgpu::Backends {
        match self {
            Self::Vulkan => wgpu::Backends::VULKAN,
            Self::Metal => wgpu::Backends::METAL,
            Self::Dx12 => wgpu::Backends::DX12,
            Self::Gl => wgpu::Backends::GL,
        }
    }

    fn instance(self, display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>) -> wgpu::Instance {
        wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends: self.backends(),
            flags: wgpu::InstanceFlags::empty().with_env(),
            display,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        })
    }
}

impl WgpuRenderer {
    /// A renderer that presents to `window`.
    pub fn windowed<W>(
        window: W,
        api: Option<Api>,
        options: RenderOptions,
    ) -> Result<Self, RenderError>
    where
        W: wgpu::DisplayAndWindowHandle + Clone + std::fmt::Debug + Send + Sync + 'static,
    {
        Api::first_that_works(api, |api| {
            let instance = api.instance(Some(Box::new(window.clone())));
            let surface = instance.create_surface(window.clone()).map_err(|e| e.to_string())?;
            let gpu = block_on(Gpu::new(&instance, Some(&surface), options))?;
            let window = Window::new(surface, &gpu, !options.unpaced)?;
            Ok(Self::new(gpu, Some(window), options))
        })
    }

    /// A renderer that needs no display.
    pub fn offscreen(api: Option<Api>) -> Result<Self, RenderError> {
        let options = RenderOptions::default();
        Api::first_that_works(api, |api| {
            Ok(Self::new(block_on(Gpu::new(&api.instance(None), None, options))?, None, options))
        })
    }
}
