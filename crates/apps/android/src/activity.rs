//! What winit does not offer, asked of the Java activity: insets, Back, its intent and its own end.

use std::fs::File;
use std::os::fd::FromRawFd;
use std::time::Duration;

use host::{Platform, Screen, Window};
use jni::errors::Result;
use jni::objects::{JObject, JString};
use jni::refs::Global;
use jni::{Env, JValue, JavaVM, jni_sig, jni_str};
use scene::{Insets, uvec2};
use winit::platform::android::activity::{AndroidApp, WindowManagerFlags};

pub struct Activity {
    app: AndroidApp,
    vm: JavaVM,
    /// The last that could be read.
    insets: Insets,
    is_benchmarking: bool,
}

impl Activity {
    pub fn new(app: AndroidApp) -> Self {
        // SAFETY: android-activity gives the process's one VM, which outlives everything.
        let vm = unsafe { JavaVM::from_raw(app.vm_as_ptr().cast()) };
        Self { app, vm, insets: Insets::default(), is_benchmarking: false }
    }

    /// Frames are no longer paced, and the screen stays on with nobody touching it.
    pub fn begin_benchmarks(&mut self) {
        self.is_benchmarking = true;
        self.app.set_window_flags(WindowManagerFlags::KEEP_SCREEN_ON, WindowManagerFlags::empty());
    }

    /// The VM and the activity, for another thread.
    pub fn shared(&self) -> Option<(JavaVM, Global<JObject<'static>>)> {
        Some((self.vm.clone(), self.call(|env, activity| env.new_global_ref(activity))?))
    }

    pub fn intent_action(&self) -> Option<String> {
        self.call(|env, activity| {
            let intent = intent(env, activity)?;
            let action = env
                .call_method(&intent, jni_str!("getAction"), jni_sig!("()Ljava/lang/String;"), &[])?
                .l()?;
            text(env, action)
        })?
    }

    pub fn intent_extra(&self, name: &str) -> Option<String> {
        self.call(|env, activity| {
            let (intent, name) = (intent(env, activity)?, env.new_string(name)?);
            let extra = env
                .call_method(
                    &intent,
                    jni_str!("getStringExtra"),
                    jni_sig!("(Ljava/lang/String;)Ljava/lang/String;"),
                    &[JValue::Object(&name)],
                )?
                .l()?;
            text(env, extra)
        })?
    }

    /// The file that the intent's data names, open for writing.
    pub fn intent_file(&self) -> Option<File> {
        let descriptor = self.call(|env, activity| {
            let intent = intent(env, activity)?;
            let address = env
                .call_method(&intent, jni_str!("getData"), jni_sig!("()Landroid/net/Uri;"), &[])?
                .l()?;
            if address.is_null() {
                return Ok(None);
            }
            let resolver = env
                .call_method(
                    activity,
                    jni_str!("getContentResolver"),
                    jni_sig!("()Landroid/content/ContentResolver;"),
                    &[],
                )?
                .l()?;
            let mode = env.new_string("w")?;
            let file = env
                .call_method(
                    &resolver,
                    jni_str!("openFileDescriptor"),
                    jni_sig!(
                        "(Landroid/net/Uri;Ljava/lang/String;)Landroid/os/ParcelFileDescriptor;"
                    ),
                    &[JValue::Object(&address), JValue::Object(&mode)],
                )?
                .l()?;
            env.call_method(&file, jni_str!("detachFd"), jni_sig!("()I"), &[])?.i().map(Some)
        })??;
        // SAFETY: `detachFd` has handed the descriptor over, and nothing else will close it.
        Some(unsafe { File::from_raw_fd(descriptor) })
    }

    pub fn finish(&self) {
        self.call(|env, activity| {
            env.call_method(activity, jni_str!("finish"), jni_sig!("()V"), &[])?.v()
        });
    }

    /// Every Java call goes through here. An exception is logged and cleared, and the game goes on.
    fn call<T>(&self, call: impl FnOnce(&mut Env, &JObject) -> Result<T>) -> Option<T> {
        let raw = self.app.activity_as_ptr() as jni::sys::jobject;
        let result = self.vm.attach_current_thread(|env| {
            // SAFETY: it is a global reference, valid for as long as `self.app` is, and only borrowed.
            let activity = unsafe { env.as_cast_raw::<JObject>(&raw)? };
            call(env, &activity).inspect_err(|_| env.exception_clear())
        });
        result.inspect_err(|error| eprintln!("a call to the activity failed: {error}")).ok()
    }
}

impl Platform for Activity {
    fn frame_interval(&self) -> Duration {
        if self.is_benchmarking { Duration::ZERO } else { host::PHONE_FRAME }
    }

    fn screen(&mut self, window: &Window) -> Screen {
        self.insets = self.call(insets).flatten().unwrap_or(self.insets);
        let size = window.inner_size();
        Screen { size: uvec2(size.width, size.height), insets: self.insets }
    }

    fn allow_turning(&mut self, _: &Window, allowed: bool) {
        // `ActivityInfo`'s FULL_USER, which obeys the player's rotation lock, and its PORTRAIT.
        let orientation = JValue::Int(if allowed { 13 } else { 1 });
        self.call(|env, activity| {
            env.call_method(
                activity,
                jni_str!("setRequestedOrientation"),
                jni_sig!("(I)V"),
                &[orientation],
            )?
            .v()
        });
    }

    /// Finishing the activity would end the process, and a return to the game should be instant.
    fn leave(&mut self) {
        self.call(|env, activity| {
            env.call_method(
                activity,
                jni_str!("moveTaskToBack"),
                jni_sig!("(Z)Z"),
                &[JValue::Bool(true)],
            )?
            .z()
        });
    }

    /// winit ignores the activity's destruction, but its loop does wake for it.
    fn has_ended(&mut self) -> bool {
        self.call(|env, activity| {
            env.call_method(activity, jni_str!("isDestroyed"), jni_sig!("()Z"), &[])?.z()
        }) == Some(true)
    }
}

fn intent<'a>(env: &mut Env<'a>, activity: &JObject) -> Result<JObject<'a>> {
    env.call_method(activity, jni_str!("getIntent"), jni_sig!("()Landroid/content/Intent;"), &[])?
        .l()
}

fn text(env: &mut Env, string: JObject) -> Result<Option<String>> {
    (!string.is_null()).then(|| env.cast_local::<JString>(string)?.try_to_string(env)).transpose()
}

/// `None` until the window is attached.
fn insets(env: &mut Env, activity: &JObject) -> Result<Option<Insets>> {
    let window = env
        .call_method(activity, jni_str!("getWindow"), jni_sig!("()Landroid/view/Window;"), &[])?
        .l()?;
    let view = env
        .call_method(&window, jni_str!("getDecorView"), jni_sig!("()Landroid/view/View;"), &[])?
        .l()?;
    let all = env
        .call_method(
            &view,
            jni_str!("getRootWindowInsets"),
            jni_sig!("()Landroid/view/WindowInsets;"),
            &[],
        )?
        .l()?;
    if all.is_null() {
        return Ok(None);
    }
    let [top, right, bottom, left] = if AndroidApp::sdk_version() >= 30 {
        let mut kind = |name| {
            env.call_static_method(
                jni_str!("android/view/WindowInsets$Type"),
                name,
                jni_sig!("()I"),
                &[],
            )?
            .i()
        };
        let kinds = JValue::Int(kind(jni_str!("systemBars"))? | kind(jni_str!("displayCutout"))?);
        let insets = env
            .call_method(
                &all,
                jni_str!("getInsets"),
                jni_sig!("(I)Landroid/graphics/Insets;"),
                &[kinds],
            )?
            .l()?;
        let mut side = |name| env.get_field(&insets, name, jni_sig!("I"))?.i();
        [
            side(jni_str!("top"))?,
            side(jni_str!("right"))?,
            side(jni_str!("bottom"))?,
            side(jni_str!("left"))?,
        ]
    } else {
        // These include any cutout.
        let mut side = |name| env.call_method(&all, name, jni_sig!("()I"), &[])?.i();
        [
            side(jni_str!("getSystemWindowInsetTop"))?,
            side(jni_str!("getSystemWindowInsetRight"))?,
            side(jni_str!("getSystemWindowInsetBottom"))?,
            side(jni_str!("getSystemWindowInsetLeft"))?,
        ]
    }
    .map(|pixels| pixels as f32);
    Ok(Some(Insets { top, right, bottom, left }))
}
