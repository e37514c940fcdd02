//! The benchmarks on an attached phone, through `adb`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use xshell::Shell;

use super::Device;
use crate::android::{GAME_LOOP, HOW_TO_ATTACH};

/// Times that the phone is looked at before the run is given up.
const MOST_POLLS: u32 = 900;
/// `PowerManager`'s names for its thermal status.
const THERMAL: [&str; 7] =
    ["none", "light", "moderate", "severe", "critical", "emergency", "shutdown"];

pub struct Phone<'a> {
    shell: &'a Shell,
    adb: PathBuf,
    poll: Duration,
}

impl<'a> Phone<'a> {
    pub fn attached(shell: &'a Shell, adb: PathBuf, poll: Duration) -> Result<Self> {
        let phone = Self { shell, adb, poll };
        match phone.adb(&["get-state"]) {
            Ok(state) if state == "device" => Ok(phone),
            answer => bail!(
                "{}\nTo profile a phone, {HOW_TO_ATTACH}.",
                answer.unwrap_or_else(|error| error.to_string())
            ),
        }
    }

    /// What it prints. A failure is what it complained of.
    fn adb(&self, args: &[&str]) -> Result<String> {
        let output = self.shell.cmd(&self.adb).args(args).ignore_status().output()?;
        let [printed, complaint] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).trim().to_owned());
        ensure!(
            output.status.success(),
            "{}",
            if complaint.is_empty() { printed } else { complaint }
        );
        Ok(printed)
    }

    /// What follows `name: ` in a service's dump.
    fn dumped(&self, service: &str, name: &str) -> Option<usize> {
        let dump = self.adb(&["shell", "dumpsys", service]).ok()?;
        dump.lines()
            .find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(": ")?.parse().ok())
    }

    fn thermal_state(&self) -> String {
        // The service came with Android 10.
        let status =
            self.dumped("thermalservice", "Thermal Status").and_then(|status| THERMAL.get(status));
        let battery = self
            .dumped("battery", "temperature")
            .map(|tenths| format!("{:.1} °C", tenths as f64 / 10.0));
        format!(
            "throttling {}, battery {}",
            status.unwrap_or(&"unavailable"),
            battery.as_deref().unwrap_or("unavailable")
        )
    }

    /// Installs the app, runs its game loop, and brings the trace back.
    pub fn measure(&self, id: &str, apk: &Path, scene: &str, trace: &Path) -> Result<Device> {
        ensure!(
            scene.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-'),
            "{scene}: a phone takes only the name of a scene or a game"
        );
        let [remote, crash] = ["trace.json", "crash.log"]
            .map(|name| format!("/sdcard/Android/data/{id}/files/{name}"));
        let (property, before) =
            (|name| self.adb(&["shell", "getprop", name]), self.thermal_state());
        self.adb(&["install", "-r", &apk.to_string_lossy()])?;
        self.adb(&["shell", "rm", "-f", &remote, &crash])?;
        self.adb(&["shell", "input", "keyevent", "KEYCODE_WAKEUP"])?;
        let activity = format!("{id}/android.app.NativeActivity");
        let started = self.adb(&[
            "shell", "am", "start", "-S", "-W", "-a", GAME_LOOP, "-n", &activity, "--es", "scene",
            scene,
        ])?;
        ensure!(started.contains("Status: ok"), "the app did not start:\n{started}");

        println!("Measuring. Keep the phone unlocked, with the app in front.");
        let has_ended = (0..MOST_POLLS).any(|_| {
            std::thread::sleep(self.poll);
            self.adb(&["shell", "pidof", id]).is_err()
        });
        ensure!(has_ended, "the benchmarks have not ended; is the phone locked?");
        if let Err(missing) = self.adb(&["pull", &remote, &trace.to_string_lossy()]) {
            bail!(
                "the app ended with no trace: {}",
                self.adb(&["shell", "cat", &crash]).unwrap_or(missing.to_string())
            );
        }
        Ok(vec![
            (
                "Device",
                format!(
                    "{} {}",
                    property("ro.product.manufacturer")?,
                    property("ro.product.model")?
                ),
            ),
            (
                "System",
                format!(
                    "Android {}, API {}",
                    property("ro.build.version.release")?,
                    property("ro.build.version.sdk")?
                ),
            ),
            ("Thermal state before", before),
            ("Thermal state after", self.thermal_state()),
        ])
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    /// It answers as `adb` does. The folder `sdcard` beside it is the app's, and the app runs for two polls.
    const ADB: &str = r#"#!/bin/sh
cd "$(dirname "$0")"
[ -e attached ] || { echo "error: no devices/emulators found" >&2; exit 1; }
case "$*" in
get-state) echo device ;;
"install -r app.apk") printf 'Performing Streamed Install\nSuccess\n' ;;
"shell rm -f /sdcard/Android/data/a.b/files/trace.json "*) rm -f sdcard/* ;;
"shell input keyevent KEYCODE_WAKEUP") ;;
"shell am start -S -W -a com.google.intent.action.TEST_LOOP -n a.b/android.app.NativeActivity --es scene "*)
    touch alive-1 alive-2
    case "$*" in *crowd) echo '{}' > outcome; echo trace.json > name ;; *) echo 'it panicked' > outcome; echo crash.log > name ;; esac
    printf 'Stopping: a.b\nStarting: Intent { act=com.google.intent.action.TEST_LOOP }\nStatus: ok\nLaunchState: COLD\nComplete\n' ;;
"shell pidof a.b") { rm alive-1 || rm alive-2; } 2>/dev/null && echo 4321 || { mv outcome "sdcard/$(cat name)"; exit 1; } ;;
"pull /sdcard/Android/data/a.b/files/trace.json "*)
    cp sdcard/trace.json "$3" 2>/dev/null || { echo "adb: error: failed to stat remote object '$2': No such file or directory"; exit 1; } ;;
"shell cat /sdcard/Android/data/a.b/files/crash.log") cat sdcard/crash.log ;;
"shell dumpsys thermalservice") printf 'IsStatusOverride: false\r\nThermal Status: %s\r\n' "$(ls sdcard | wc -l | tr -d ' ')" ;;
"shell dumpsys battery") printf 'Current Battery Service state:\n  level: 80\n  temperature: 312\n' ;;
"shell getprop ro.product."*) echo "${3##*.}" ;;
"shell getprop ro.build.version.release") echo 14 ;;
"shell getprop ro.build.version.sdk") echo 34 ;;
*) echo "adb: unknown command $*" >&2; exit 1 ;;
esac
"#;

    #[test]
    fn a_trace_is_brought_back_or_the_reason_is_given() {
        let shell = Shell::new().unwrap();
        let folder = shell.create_temp_dir().unwrap();
        let [adb, trace] = ["adb", "brought.json"].map(|name| folder.path().join(name));
        shell.write_file(&adb, ADB).unwrap();
        std::fs::set_permissions(&adb, std::fs::Permissions::from_mode(0o755)).unwrap();
        let attach = || Phone::attached(&shell, adb.clone(), Duration::ZERO);
        let absent = attach().err().unwrap().to_string();
        assert!(absent.contains("no devices/emulators found") && absent.contains("USB debugging"));

        shell.create_dir(folder.path().join("sdcard")).unwrap();
        shell.write_file(folder.path().join("attached"), "").unwrap();
        let measure = |scene| attach().unwrap().measure("a.b", Path::new("app.apk"), scene, &trace);
        let device: Vec<_> =
            measure("crowd").unwrap().into_iter().map(|(_, value)| value).collect();
        assert_eq!(
            device,
            [
                "manufacturer model",
                "Android 14, API 34",
                "throttling none, battery 31.2 °C",
                "throttling light, battery 31.2 °C"
            ]
        );
        assert_eq!(shell.read_file(&trace).unwrap(), "{}\n");
        // The last run's trace must not pass for this one's.
        assert_eq!(
            measure("board").unwrap_err().to_string(),
            "the app ended with no trace: it panicked"
        );
        assert!(measure("a; reboot").is_err());
    }
}
