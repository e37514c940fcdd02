//! Finding an adapter, and the device with its running counts.

use std::sync::{Arc, OnceLock};

use scene::{RenderError, RenderOptions};

pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    failure: Arc<OnceLock<String>>,
    upload_bytes: usize,
    created: usize,
}

impl Gpu {
    pub async fn new(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        options: RenderOptions,
    ) -> Result<Self, String> {
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::LowPower),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter =
            instance.request_adapter(&wanted).await.map_err(|_| "no adapter was found")?;

        // The first lets 2x MSAA be used where the adapter has it.
        let mut features = wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
        features.set(wgpu::Features::TIMESTAMP_QUERY, options.timed);
        let descriptor = wgpu::DeviceDescriptor {
            required_features: features & adapter.features(),
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            // A game needs a few megabytes, far less than the usual first block.
            memory_hints: wgpu::MemoryHints::Manual {
                suballocated_device_memory_block_size: 4 << 20..32 << 20,
            },
            ..Default::default()
        };
        let (device, queue) =
            adapter.request_device(&descriptor).await.map_err(|e| e.to_string())?;

        let failure = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (failure.clone(), failure.clone());
        device.set_device_lost_callback(move |reason, message| {
            on_loss.get_or_init(|| format!("{reason:?} {message}"));
        });
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| error.to_string());
        }));
        Ok(Self { adapter, device, queue, failure, upload_bytes: 0, created: 0 })
    }

    pub fn check(&self) -> Result<(), RenderError> {
        self.failure.get().map_or(Ok(()), |cause| Err(RenderError::Lost(cause.clone())))
    }

    /// Blocks until all submitted work is done.
    pub fn wait(&self) {
        if let Err(error) = self.device.poll(wgpu::PollType::wait_indefinitely()) {
            self.failure.get_or_init(|| error.to_string());
        }
    }

    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        let label = Some(label);
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Replaces `buffer` with a larger, empty one if it cannot hold `size` bytes.
    pub fn reserve(&mut self, buffer: &mut wgpu::Buffer, label: &str, size: u64) {
        if size > buffer.size() {
            *buffer = self.buffer(label, size.next_power_of_two(), buffer.usage());
            self.count_created();
        }
    }

    /// Writes `parts` end to end, as one transfer.
    pub fn write<'a>(
        &mut self,
        buffer: &wgpu::Buffer,
        offset: u64,
        size: usize,
        parts: impl IntoIterator<Item = &'a [u8]>,
    ) {
        let staging = wgpu::BufferSize::new(size as u64)
            .and_then(|size| self.queue.write_buffer_with(buffer, offset, size));
        let Some(mut staging) = staging else { return };
        let mut at = 0;
        for part in parts {
            staging.slice(at..at + part.len()).copy_from_slice(part);
            at += part.len();
        }
        self.count_upload(size);
    }

    pub fn count_upload(&mut self, bytes: usize) {
        self.upload_bytes += bytes;
    }

    pub fn count_created(&mut self) {
        self.created += 1;
    }

    /// Bytes uploaded and objects created since the last call.
    pub fn take_counts(&mut self) -> (usize, usize) {
        (std::mem::take(&mut self.upload_bytes), std::mem::take(&mut self.created))
    }
}
