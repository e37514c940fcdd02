//! Android's vibrator, through JNI. Each call crosses to a system service, so it has its own thread.

use std::sync::mpsc::{self, SyncSender};

use jni::errors::Result;
use jni::objects::JObject;
use jni::refs::Global;
use jni::{Env, JValue, JavaVM, jni_sig, jni_str};

use crate::{AndroidEffect, AndroidPlan, Guarded, Haptics, Motor, Pulse};

/// `android.os.VibrationAttributes.USAGE_TOUCH`.
const USAGE_TOUCH: i32 = 18;

pub struct AndroidHaptics(SyncSender<Pulse>);

impl AndroidHaptics {
    /// `context` is any `android.content.Context`.
    pub fn start(vm: JavaVM, context: Global<JObject<'static>>, api_level: i32) -> Self {
        let (sender, pulses) = mpsc::sync_channel(8);
        std::thread::spawn(move || {
            let mut guarded = Guarded::new(Vibrator { vm, context, api_level });
            pulses.iter().for_each(|pulse| guarded.pulse(pulse));
        });
        Self(sender)
    }
}

impl Haptics for AndroidHaptics {
    fn pulse(&mut self, pulse: Pulse) {
        _ = self.0.try_send(pulse);
    }
}

struct Vibrator {
    vm: JavaVM,
    context: Global<JObject<'static>>,
    api_level: i32,
}

impl Motor for Vibrator {
    fn vibrate(&mut self, pulse: Pulse) -> std::result::Result<(), String> {
        let plan = AndroidPlan::new(self.api_level, pulse);
        // An exception that was left pending would abort the process at the next call.
        let call = |env: &mut Env| {
            vibrate(env, &self.context, plan).inspect_err(|_| env.exception_clear())
        };
        self.vm.attach_current_thread(call).map_err(|error| error.to_string())
    }
}

fn vibrate(env: &mut Env, context: &JObject, plan: AndroidPlan) -> Result<()> {
    if !plan.as_touch_feedback && !system_switch_is_on(env, context)? {
        return Ok(());
    }
    let (vibrator, effect) = (vibrator(env, context, plan)?, effect(env, plan.effect)?);
    if plan.as_touch_feedback {
        let (class, signature) = (
            jni_str!("android/os/VibrationAttributes"),
            jni_sig!("(I)Landroid/os/VibrationAttributes;"),
        );
        let touch = env
            .call_static_method(
                class,
                jni_str!("createForUsage"),
                signature,
                &[JValue::Int(USAGE_TOUCH)],
            )?
            .l()?;
        let signature = jni_sig!("(Landroid/os/VibrationEffect;Landroid/os/VibrationAttributes;)V");
        env.call_method(
            &vibrator,
            jni_str!("vibrate"),
            signature,
            &[JValue::Object(&effect), JValue::Object(&touch)],
        )?
        .v()
    } else {
        env.call_method(
            &vibrator,
            jni_str!("vibrate"),
            jni_sig!("(Landroid/os/VibrationEffect;)V"),
            &[JValue::Object(&effect)],
        )?
        .v()
    }
}

fn system_switch_is_on(env: &mut Env, context: &JObject) -> Result<bool> {
    let resolver = env
        .call_method(
            context,
            jni_str!("getContentResolver"),
            jni_sig!("()Landroid/content/ContentResolver;"),
            &[],
        )?
        .l()?;
    let key = env.new_string("haptic_feedback_enabled")?;
    let (class, signature) = (
        jni_str!("android/provider/Settings$System"),
        jni_sig!("(Landroid/content/ContentResolver;Ljava/lang/String;I)I"),
    );
    let arguments = [JValue::Object(&resolver), JValue::Object(&key), JValue::Int(1)];
    Ok(env.call_static_method(class, jni_str!("getInt"), signature, &arguments)?.i()? != 0)
}

fn vibrator<'local>(
    env: &mut Env<'local>,
    context: &JObject,
    plan: AndroidPlan,
) -> Result<JObject<'local>> {
    let name =
        env.new_string(if plan.through_manager { "vibrator_manager" } else { "vibrator" })?;
    let signature = jni_sig!("(Ljava/lang/String;)Ljava/lang/Object;");
    let service = env
        .call_method(context, jni_str!("getSystemService"), signature, &[JValue::Object(&name)])?
        .l()?;
    if !plan.through_manager {
        return Ok(service);
    }
    env.call_method(
        &service,
        jni_str!("getDefaultVibrator"),
        jni_sig!("()Landroid/os/Vibrator;"),
        &[],
    )?
    .l()
}

fn effect<'local>(env: &mut Env<'local>, effect: AndroidEffect) -> Result<JObject<'local>> {
    let class = jni_str!("android/os/VibrationEffect");
    match effect {
        AndroidEffect::OneShot { milliseconds, amplitude } => {
            let arguments = [JValue::Long(milliseconds), JValue::Int(amplitude)];
            env.call_static_method(
                class,
                jni_str!("createOneShot"),
                jni_sig!("(JI)Landroid/os/VibrationEffect;"),
                &arguments,
            )?
            .l()
        }
        AndroidEffect::Predefined(id) => env
            .call_static_method(
                class,
                jni_str!("createPredefined"),
                jni_sig!("(I)Landroid/os/VibrationEffect;"),
                &[JValue::Int(id)],
            )?
            .l(),
    }
}
