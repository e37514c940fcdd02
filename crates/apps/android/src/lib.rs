//! Quintet for Android: picks the backends, and starts the host inside a `NativeActivity`.
#![cfg(target_os = "android")]
#![expect(unsafe_code, reason = "the entry point and the Java VM come from the platform")]

mod activity;
mod game_loop;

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
    let started = std::time::Instant::now();
    let folder = app.internal_data_path().expect("every app has a folder");
    // `adb` can read the external folder of a release build, and not the internal one.
    let exports = app.external_data_path().unwrap_or_else(|| folder.clone());
    host::log_panics(exports.clone());

    let mut activity = Activity::new(app.clone());
    let event_loop =
        EventLoop::builder().with_android_app(app).build().expect("this is the first loop");
    if host::PROFILING && activity.intent_action().as_deref() == Some(game_loop::ACTION) {
        game_loop::run(event_loop, &mut activity, &exports, started).expect("the benchmarks run");
        activity.finish();
        std::process::exit(0);
    }
    let haptics: Box<dyn Haptics> = match activity.shared() {
        Some((vm, context)) => {
            Box::new(AndroidHaptics::start(vm, context, AndroidApp::sdk_version()))
        }
        None => Box::new(NoHaptics),
    };
    let phone = Phone {
        folder,
        exports,
        haptics,
        audio: |bank| Box::new(KiraAudio::start(bank)),
        renderer: |window, tier| {
            let api = (tier == Tier::Safe).then_some(Api::Gl);
            Ok(Box::new(WgpuRenderer::windowed(window, api, RenderOptions::default())?))
        },
    };
    phone.run(event_loop, &mut activity);
    // winit cannot start a second loop, so the next launch must have a new process.
    std::process::exit(0);
}
