//! Quintet for iOS: picks the backends, and starts the host.
#![cfg(target_os = "ios")]
#![expect(unsafe_code, reason = "the entry point, UIKit and the audio session are the platform's")]

mod window_scene;

use audio::KiraAudio;
use haptics::{Guarded, ImpactGenerators};
use host::{Phone, Platform, Screen, Window};
use objc2::MainThreadMarker;
use objc2_avf_audio::{AVAudioSession, AVAudioSessionCategoryAmbient};
use render_wgpu::WgpuRenderer;
use scene::{Insets, RenderOptions, uvec2, vec2};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::ios::{ValidOrientations, WindowAttributesExtIOS, WindowExtIOS};
use winit::window::WindowAttributes;

/// Called by the Xcode project's `main`. It never returns.
#[unsafe(no_mangle)]
pub extern "C" fn quintet_main() {
    let main_thread = MainThreadMarker::new().expect("`main` runs on the main thread");
    let folder = std::env::home_dir()
        .expect("every app has a container")
        .join("Library/Application Support/Quintet");
    host::log_panics(folder.clone());
    window_scene::register_delegate();
    mix_with_other_sound();

    let phone = Phone {
        exports: folder.clone(),
        folder,
        haptics: Box::new(Guarded::new(ImpactGenerators::new(main_thread))),
        audio: |bank| Box::new(KiraAudio::start(bank)),
        renderer: |window, _| {
            Ok(Box::new(WgpuRenderer::windowed(window, None, RenderOptions::default())?))
        },
    };
    phone.run(EventLoop::new().expect("this is the first loop"), &mut Ios(main_thread));
}

/// The ambient category lets the player's own music go on, and obeys the mute switch.
fn mix_with_other_sound() {
    // SAFETY: the category is AVFAudio's own constant, and the shared session may be used at any time.
    let set = unsafe {
        AVAudioSessionCategoryAmbient
            .map(|ambient| AVAudioSession::sharedInstance().setCategory_error(ambient))
    };
    if let Some(Err(error)) = set {
        eprintln!("the audio category could not be set: {error:?}");
    }
}

struct Ios(MainThreadMarker);

impl Platform for Ios {
    fn window_attributes(&self, _: &ActiveEventLoop, plain: WindowAttributes) -> WindowAttributes {
        plain
            .with_valid_orientations(ValidOrientations::Portrait)
            .with_prefers_status_bar_hidden(true)
    }

    fn window_created(&mut self, window: &Window) {
        window_scene::adopt(window, self.0);
    }

    fn allow_turning(&mut self, window: &Window, allowed: bool) {
        window.set_valid_orientations(if allowed {
            ValidOrientations::LandscapeAndPortrait
        } else {
            ValidOrientations::Portrait
        });
    }

    /// Here winit's outer size is the whole screen, and its inner one the safe area.
    fn screen(&mut self, window: &Window) -> Screen {
        let (whole, safe) = (window.outer_size(), window.inner_size());
        let corner =
            window.inner_position().map_or(vec2(0.0, 0.0), |at| vec2(at.x as f32, at.y as f32));
        let size = uvec2(whole.width, whole.height);
        let beyond = size.as_vec2() - uvec2(safe.width, safe.height).as_vec2() - corner;
        Screen {
            size,
            insets: Insets { top: corner.y, right: beyond.x, bottom: beyond.y, left: corner.x },
        }
    }
}
