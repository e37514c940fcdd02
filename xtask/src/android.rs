//! `cargo xtask android`: from the source to a signed and inspected APK or AAB.

mod bundle;
mod inspect;
mod resources;
pub mod sdk;
pub mod signing;
mod without_ndk;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sdk::Sdk;
use signing::Key;
use xshell::{Shell, cmd};
use zip::write::SimpleFileOptions;

use crate::app::App;
use crate::toolchain::Toolchain;

pub const TARGET: &str = "aarch64-linux-android";
pub const PROFILE_APK: &str = "quintet-profile.apk";
pub const GAME_LOOP: &str = "com.google.intent.action.TEST_LOOP";
pub const HOW_TO_ATTACH: &str = "attach one phone by USB, with USB debugging on in its developer options, and allow this computer when it asks; or start one emulator. ANDROID_SERIAL chooses among several";
const MIN_API: u32 = 26;
const TARGET_API: u32 = 36;
/// Android 15 and later may have pages of this size.
const PAGE: u64 = 16 << 10;
const LIBRARY: &str = "libquintet.so";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Abi {
    name: &'static str,
    target: &'static str,
}

const PHONE: Abi = Abi { name: "arm64-v8a", target: TARGET };
const EMULATOR: Abi = Abi { name: "x86_64", target: "x86_64-linux-android" };

#[derive(Clone, Copy, clap::Args)]
pub struct Options {
    /// Optimise, keep symbol files, and sign with the key in the environment
    #[arg(long)]
    pub release: bool,
    /// Build a bundle for Google Play instead of an APK
    #[arg(long)]
    pub aab: bool,
    /// Install and start it on the attached phone or emulator
    #[arg(long, conflicts_with = "aab")]
    pub run: bool,
    /// Optimise, and add the developer panel, the overlay and the benchmarks: dist/quintet-profile.apk
    #[arg(long, conflicts_with_all = ["release", "aab"])]
    pub profile: bool,
}

/// One run of the task.
struct Build<'a> {
    shell: &'a Shell,
    app: &'a App,
    sdk: Sdk,
    abi: Abi,
    release: bool,
    /// For whatever is made on the way.
    work: PathBuf,
}

/// The native code, ready to be packed.
struct Native {
    stripped: PathBuf,
    symbols: PathBuf,
    /// Everything that the oldest supported Android is known to export.
    available: BTreeSet<String>,
}

/// `is_for_attached` builds for the attached device's processor, as `--run` does.
pub fn build(shell: &Shell, app: &App, options: Options, is_for_attached: bool) -> Result<()> {
    let (sdk, key) = (Sdk::set_up(shell, options.run)?, Key::for_build(shell, options.release)?);
    let abi = if options.run || is_for_attached { attached_abi(shell, &sdk)? } else { PHONE };
    let build = Build {
        shell,
        app,
        sdk,
        abi,
        release: options.release || options.profile,
        work: app.target_dir.join("android"),
    };
    shell.create_dir(&build.work)?;
    let native = build.native()?;

    // Nothing reaches `dist` before it has passed inspection.
    let name = match options {
        Options { aab: true, .. } => "quintet.aab",
        Options { profile: true, .. } => PROFILE_APK,
        _ => "quintet.apk",
    };
    let (packed, shipped) = (build.work.join(name), shell.create_dir("dist")?.join(name));
    shell.remove_path(&shipped)?;
    if options.aab {
        build.bundle(&native, &key, &packed)?
    } else {
        build.apk(&native, &key, &packed)?
    }
    build.inspect(&packed, &native.available)?;
    shell.copy_file(&packed, &shipped)?;
    if options.release {
        let kept = shell.create_dir(format!(
            "dist/symbols/android-{}/{}",
            app.full_version(),
            abi.name
        ))?;
        shell.copy_file(&native.symbols, kept.join(LIBRARY))?;
    }
    println!(
        "dist/{name}: {} {}, {:.1} MB, inspected",
        app.name,
        app.full_version(),
        shipped.metadata()?.len() as f64 / 1e6
    );
    key.warn_if_debug(options.release);
    if options.run { build.start(&shipped) } else { Ok(()) }
}

fn attached_abi(shell: &Shell, sdk: &Sdk) -> Result<Abi> {
    let adb = sdk.tool("adb");
    let name = cmd!(shell, "{adb} shell getprop ro.product.cpu.abi").read();
    let name = name.context(HOW_TO_ATTACH)?;
    match [PHONE, EMULATOR].into_iter().find(|abi| abi.name == name.trim()) {
        Some(abi) => Ok(abi),
        None => bail!("the device is {name}; Quintet needs arm64-v8a or x86_64"),
    }
}

impl Build<'_> {
    fn native(&self) -> Result<Native> {
        let (shell, target) = (self.shell, self.abi.target);
        let toolchain = Toolchain::set_up(shell, self.app, target)?;
        let (linker, available) = match &self.sdk.ndk {
            Some(ndk) => (ndk.linker_arguments(target), ndk.exports(target)?),
            None => (
                without_ndk::linker_arguments(shell, &toolchain, &self.work)?,
                without_ndk::exports(),
            ),
        };
        let prefix = if self.sdk.ndk.is_some() { "-Wl," } else { "" };
        let link = [
            format!("-zmax-page-size={PAGE}"),
            // This one pads the read-only-after-relocation range, which is protected page by page.
            format!("-zcommon-page-size={PAGE}"),
            format!("-soname={LIBRARY}"),
            "--build-id=sha1".into(),
            "--no-undefined".into(),
        ];
        let (cargo, folder) = toolchain.build(
            shell,
            self.app,
            "quintet-android",
            "cdylib",
            crate::toolchain::phone_profile(self.release),
        )?;
        cargo
            .args(linker)
            .args(link.map(|argument| format!("-Clink-arg={prefix}{argument}")))
            .run()?;

        let (symbols, stripped) = (folder.join("libquintet_android.so"), self.work.join(LIBRARY));
        let objcopy = toolchain.tool("rust-objcopy");
        cmd!(shell, "{objcopy} --strip-all {symbols} {stripped}").quiet().run()?;
        if self.release && !self.app.is_profiling {
            crate::app::ensure_no_cheats(&stripped)?;
        }
        Ok(Native { stripped, symbols, available })
    }

    fn apk(&self, native: &Native, key: &Key, out: &Path) -> Result<()> {
        let (mut resources, unaligned) = (
            zip::ZipArchive::new(File::open(self.link_resources(false)?)?)?,
            self.work.join("unaligned.apk"),
        );
        // Appending instead would leave aapt2's local headers at odds with the rewritten directory.
        let mut zip = zip::ZipWriter::new(File::create(&unaligned)?);
        (0..resources.len()).try_for_each(|index| zip.raw_copy_file(resources.by_index(index)?))?;
        // Stored, so that Android maps it straight from the APK instead of unpacking a copy.
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(format!("lib/{}/{LIBRARY}", self.abi.name), stored)?;
        zip.write_all(&std::fs::read(&native.stripped)?)?;
        zip.finish()?;

        // `-p` would align the library only to 4 KB.
        let (shell, zipalign, page) = (self.shell, self.sdk.tool("zipalign"), PAGE.to_string());
        cmd!(shell, "{zipalign} -f {page} {unaligned} {out}").quiet().run()?;
        key.sign_apk(shell, &self.sdk, out)
    }

    fn start(&self, apk: &Path) -> Result<()> {
        let (shell, adb, id) = (self.shell, self.sdk.tool("adb"), &self.app.id);
        cmd!(shell, "{adb} install -r {apk}").run()?;
        Ok(cmd!(shell, "{adb} shell am start -n {id}/android.app.NativeActivity").run()?)
    }
}
