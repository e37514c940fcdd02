//! The sound device, which can be missing, change or fail at any time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::mixer::Samples;

/// A way to the speakers.
pub trait Output {
    /// Sound plays for as long as this is kept.
    type Stream;

    fn open(&mut self, samples: Samples) -> Option<Self::Stream>;

    /// False once the stream has failed, or the system prefers another device.
    fn is_current(&mut self, stream: &Self::Stream) -> bool;
}

/// No device: whoever holds the stream pulls its samples.
pub struct Memory;

impl Output for Memory {
    type Stream = Samples;

    fn open(&mut self, samples: Samples) -> Option<Samples> {
        Some(samples)
    }

    fn is_current(&mut self, _: &Samples) -> bool {
        true
    }
}

/// The system's default device.
pub struct DefaultDevice(cpal::Host);

pub struct Stream {
    _playing: cpal::Stream,
    device: Option<cpal::DeviceId>,
    failed: Arc<AtomicBool>,
}

impl DefaultDevice {
    pub fn new() -> Self {
        Self(cpal::default_host())
    }
}

impl Output for DefaultDevice {
    type Stream = Stream;

    fn open(&mut self, samples: Samples) -> Option<Stream> {
        // With no card, ALSA would print a page of complaints at every attempt.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();

        let device = self.0.default_output_device()?;
        let config = device.default_output_config().ok()?.config();
        let channels = config.channels;
        samples.set_rate(config.sample_rate);

        let failed = Arc::new(AtomicBool::new(false));
        let flag = failed.clone();
        let on_error = move |error: cpal::Error| {
            if !matches!(error.kind(), cpal::ErrorKind::Xrun | cpal::ErrorKind::RealtimeDenied) {
                flag.store(true, Ordering::Relaxed);
            }
        };
        let fill = move |out: &mut [f32], _: &_| samples.fill(out, channels);
        let playing = device.build_output_stream(config, fill, on_error, None).ok()?;
        playing.play().ok()?;
        Some(Stream { _playing: playing, device: device.id().ok(), failed })
    }

    fn is_current(&mut self, stream: &Stream) -> bool {
        let preferred = self.0.default_output_device().and_then(|device| device.id().ok());
        !stream.failed.load(Ordering::Relaxed) && preferred == stream.device
    }
}
