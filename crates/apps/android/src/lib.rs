//! Quintet for Android: picks the backends, and starts the host inside a `NativeActivity`.
#![cfg(target_os = "android")]
#![expect(unsafe_code, reason = "the entry point and the Java VM come from the platform")]

mod activity;

use activity::Activity;
use audio::KiraAudio;
use haptics::{AndroidHaptics, Haptics, NoHaptics};
use host::{Phone, Tier};
use render_wgpu::{Api, WgpuRenderer};
use scene::RenderOptions;
use winit::event_loop::EventLoop;
use winit::platform::android::EventLoopBuilderExtAndroid;
use winit::platform::android::activity::AndroidApp;

#[unsafe(no_mangle)]
fn android_main(app: AndroidApp) {
    let folder = app.internal_data_path().expect("every app has a folder");
    // `adb` can read the external folder of a release build, and not the internal one.
    host::log_panics(app.external_data_path().unwrap_or_else(|| folder.clone()));

    let mut activity = Activity::new(app.clone());
    let haptics: Box<dyn Haptics> = match activity.shared() {
        Some((vm, context)) => {
            Box::new(AndroidHaptics::start(vm, context, AndroidApp::sdk_version()))
        }
        None => Box::new(NoHaptics),
    };
    let phone = Phone {
        folder,
        haptics,
        audio: |bank| Box::new(KiraAudio::start(bank)),
        renderer: |window, tier| {
            let api = (tier == Tier::Safe).then_some(Api::Gl);
            Ok(Box::new(WgpuRenderer::windowed(window, api, RenderOptions::default())?))
        },
    };
    phone.run(
        EventLoop::builder().with_android_app(app).build().expect("this is the first loop"),
        &mut activity,
    );
    // winit cannot start a second loop, so the next launch must have a new process.
    std::process::exit(0);
}
