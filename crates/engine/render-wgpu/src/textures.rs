//! The GPU's copies of textures.

use std::ops::Range;

use scene::{Resources, Revision, Texture, TextureId, TextureKind, UVec2};

use crate::{device::Gpu, pipelines::Pipelines};

/// A larger picture is uploaded in bands, so that it is never staged whole beside its two copies.
const BAND_TEXELS: u32 = 1 << 19;

struct Resident {
    texture: wgpu::Texture,
    binding: wgpu::BindGroup,
}

pub struct Textures {
    sampler: wgpu::Sampler,
    residents: Vec<Option<Resident>>,
}

pub fn descriptor(
    size: UVec2,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

impl Textures {
    pub fn new(gpu: &Gpu) -> Self {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        Self { sampler, residents: Vec::new() }
    }

    /// `None` for a texture that has been freed.
    pub fn binding(&self, id: TextureId) -> Option<&wgpu::BindGroup> {
        Some(&self.residents.get(id.index())?.as_ref()?.binding)
    }

    pub fn update(
        &mut self,
        gpu: &mut Gpu,
        pipelines: &Pipelines,
        resources: &Resources,
        seen: Revision,
    ) {
        for (id, texture) in resources.textures_since(seen) {
            self.residents.resize_with(self.residents.len().max(id.index() + 1), || None);
            self.residents[id.index()] =
                texture.map(|texture| self.create(gpu, pipelines, texture));
        }
        for (id, texture, rows) in resources.edits_since(seen) {
            if let Some(resident) = &self.residents[id.index()] {
                write(gpu, &resident.texture, 0, &texture.levels[0], rows);
            }
        }
    }

    fn create(&self, gpu: &mut Gpu, pipelines: &Pipelines, source: &Texture) -> Resident {
        let format = match source.kind {
            TextureKind::Color => wgpu::TextureFormat::Rgba8UnormSrgb,
            TextureKind::Numbers => wgpu::TextureFormat::Rgba8Unorm,
            TextureKind::Distance => wgpu::TextureFormat::R8Unorm,
        };
        // A picture that is too large for the adapter starts from the first mipmap that fits.
        let limit = gpu.device.limits().max_texture_dimension_2d;
        let fits = |&level: &usize| source.level_size(level).max_element() <= limit;
        let first = (0..source.levels.len()).find(fits).unwrap_or(0);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            mip_level_count: (source.levels.len() - first) as u32,
            ..descriptor(source.level_size(first), format, usage)
        });
        gpu.count_created();
        for (level, texels) in (0..).zip(&source.levels[first..]) {
            let size = source.level_size(first + level as usize);
            let band = (BAND_TEXELS / size.x).max(1);
            for top in (0..size.y).step_by(band as usize) {
                write(gpu, &texture, level, texels, top..size.y.min(top + band));
                if size.y > band {
                    gpu.queue.submit([]);
                    gpu.wait();
                }
            }
        }
        let view = texture.create_view(&Default::default());
        let binding = crate::pipelines::texture_binding(
            &gpu.device,
            &pipelines.picture_layout,
            &view,
            &self.sampler,
        );
        Resident { texture, binding }
    }
}

fn write(gpu: &mut Gpu, texture: &wgpu::Texture, mip_level: u32, texels: &[u8], rows: Range<u32>) {
    let size = texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
    let row_bytes = texels.len() / size.height as usize;
    let bytes = &texels[rows.start as usize * row_bytes..rows.end as usize * row_bytes];
    let origin = wgpu::Origin3d { x: 0, y: rows.start, z: 0 };
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
        bytes,
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes as u32), ..Default::default() },
        wgpu::Extent3d { height: rows.end - rows.start, ..size },
    );
    gpu.count_upload(bytes.len());
}
