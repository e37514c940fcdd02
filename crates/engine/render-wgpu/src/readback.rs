//! Bringing results back from the GPU.

use scene::RenderError;

use crate::device::Gpu;

/// The `size` bytes that `copy` puts into a buffer. This waits for the GPU.
pub fn bytes(
    gpu: &Gpu,
    size: u64,
    copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
) -> Result<Vec<u8>, RenderError> {
    let buffer = gpu.buffer("readback", size, wgpu::BufferUsages::MAP_READ);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    copy(&mut encoder, &buffer);
    gpu.queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    gpu.wait();
    gpu.check()?;
    let mapped = buffer.get_mapped_range(..).map_err(|e| RenderError::Lost(e.to_string()))?;
    Ok(mapped.to_vec())
}

/// A colour target's pixels, as RGBA.
pub fn pixels(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Vec<u8>, RenderError> {
    let row_bytes = 4 * texture.width();
    let padded = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let rows = bytes(gpu, u64::from(padded) * u64::from(texture.height()), |encoder, buffer| {
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    })?;
    let trimmed: Vec<_> =
        rows.chunks(padded as usize).map(|row| &row[..row_bytes as usize]).collect();
    let mut pixels = trimmed.concat();
    if texture.format() == wgpu::TextureFormat::Bgra8UnormSrgb {
        pixels.chunks_exact_mut(4).for_each(|pixel| pixel.swap(0, 2));
    }
    Ok(pixels)
}
