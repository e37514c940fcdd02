//! The GPU's own time for a frame.

use std::time::Duration;

use crate::{device::Gpu, readback};

pub struct Timer {
    stamps: wgpu::QuerySet,
}

impl Timer {
    /// `None` unless the device was asked for timestamps and has them.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let descriptor =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        let available = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        available.then(|| Self { stamps: gpu.device.create_query_set(&descriptor) })
    }

    /// For a pass that is the frame's first, its last, or both.
    pub fn marks(&self, first: bool, last: bool) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.stamps,
            beginning_of_pass_write_index: first.then_some(0),
            end_of_pass_write_index: last.then_some(1),
        }
    }

    pub fn read(&self, gpu: &Gpu) -> Option<Duration> {
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        let resolved = gpu.buffer("timestamps", 16, usage);
        let bytes = readback::bytes(gpu, 16, |encoder, buffer| {
            encoder.resolve_query_set(&self.stamps, 0..2, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, buffer, 0, 16);
        });
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes.ok()?);
        let ticks = end.checked_sub(start).filter(|&ticks| ticks > 0)?;
        Some(Duration::from_nanos(
            (ticks as f64 * f64::from(gpu.queue.get_timestamp_period())) as u64,
        ))
    }
}
