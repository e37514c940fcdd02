//! The textures that passes draw into.

use scene::UVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::device::Gpu;

pub const SHADOW_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth24Plus;

pub struct Targets {
    pub format: TextureFormat,
    /// The surface's own. SwiftShader resolves wrongly between textures that are stored differently.
    stored_format: TextureFormat,
    pub samples: u32,
    pub shadow: TextureView,
    /// Absent only where the adapter has no MSAA at all.
    pub multisampled: Option<TextureView>,
    pub depth: TextureView,
    offscreen: Option<TextureView>,
}

impl Targets {
    pub fn new(gpu: &Gpu, stored_format: TextureFormat) -> Self {
        let format = stored_format.add_srgb_suffix();
        let any_count = wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
        let offered = |count: &u32| {
            let flags = |format| gpu.adapter.get_texture_format_features(format).flags;
            (flags(format) & flags(DEPTH_FORMAT)).sample_count_supported(*count)
                && (*count == 4 || gpu.device.features().contains(any_count))
        };
        let samples = [2, 4].into_iter().find(offered).unwrap_or(1);
        let sampled = TextureUsages::TEXTURE_BINDING;
        Self {
            format,
            stored_format,
            samples,
            shadow: target(
                gpu,
                UVec2::splat(scene::Lights::SHADOW_SIDE),
                SHADOW_FORMAT,
                1,
                sampled,
            ),
            multisampled: None,
            depth: target(gpu, UVec2::ONE, DEPTH_FORMAT, samples, TextureUsages::empty()),
            offscreen: None,
        }
    }

    pub fn resize(&mut self, gpu: &mut Gpu, size: UVec2) {
        let complete = self.samples == 1 || self.multisampled.is_some();
        if complete && size_of(&self.depth) == size {
            return;
        }
        // A phone's tiled GPU then keeps these on the chip, and never writes them to memory.
        // wgpu hands the flag to a browser as it is, and one that does not know it refuses it.
        let mut usage = TextureUsages::empty();
        usage.set(TextureUsages::TRANSIENT_ATTACHMENT, cfg!(not(target_arch = "wasm32")));
        let transient = |format| target(gpu, size, format, self.samples, usage);
        self.multisampled = (self.samples > 1).then(|| transient(self.stored_format));
        self.depth = transient(DEPTH_FORMAT);
        gpu.count_created();
    }

    /// What stands in for the window in captures.
    pub fn offscreen(&mut self, gpu: &mut Gpu, size: UVec2) -> TextureView {
        self.offscreen.take_if(|view| size_of(view) != size);
        let create = || {
            gpu.count_created();
            target(gpu, size, self.format, 1, TextureUsages::COPY_SRC)
        };
        self.offscreen.get_or_insert_with(create).clone()
    }
}

fn size_of(view: &TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

fn target(
    gpu: &Gpu,
    size: UVec2,
    format: TextureFormat,
    samples: u32,
    usage: TextureUsages,
) -> TextureView {
    let viewed_as = Some(format.add_srgb_suffix()).filter(|&viewed| viewed != format);
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        sample_count: samples,
        view_formats: viewed_as.as_slice(),
        ..crate::textures::descriptor(size, format, usage | TextureUsages::RENDER_ATTACHMENT)
    });
    texture.create_view(&wgpu::TextureViewDescriptor { format: viewed_as, ..Default::default() })
}
