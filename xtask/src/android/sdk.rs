//! Finding the Android SDK and NDK, or Debian's stand-ins for the SDK's tools.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSymbol};
use xshell::Shell;

use super::MIN_API;
use crate::app::setting;
use crate::packages;

const DEBIAN_FRAMEWORK: &str = "/usr/share/android-framework-res/framework-res.apk";
const DEBIAN_PACKAGES: [&str; 4] = ["aapt", "zipalign", "apksigner", "android-framework-res"];
/// The first platform that defines every attribute in the manifest.
const OLDEST_PLATFORM: u32 = 33;
pub const INSTALL: &str =
    "sdkmanager \"build-tools;36.0.0\" \"platforms;android-36\" platform-tools";

pub struct Sdk {
    home: Option<PathBuf>,
    /// The SDK's build tools and `android.jar`, if it has both.
    pub own: Option<(PathBuf, PathBuf)>,
    pub ndk: Option<Ndk>,
}

/// Its folder of prebuilt compilers.
pub struct Ndk(pub PathBuf);

fn version_of(folder: &Path) -> Vec<u32> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect()
}

fn newest_in(folder: PathBuf) -> Option<PathBuf> {
    let folders =
        folder.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(|path| path.is_dir());
    folders.max_by_key(|path| version_of(path))
}

impl Sdk {
    pub fn find() -> Self {
        let usual = ["Android/Sdk", "Library/Android/sdk", "AppData/Local/Android/Sdk"]
            .map(|path| Some(std::env::home_dir()?.join(path)));
        let named =
            ["ANDROID_HOME", "ANDROID_SDK_ROOT"].map(|name| setting(name).map(PathBuf::from));
        let home = named.into_iter().chain(usual).flatten().find(|folder| folder.is_dir());
        Self::at(
            home,
            ["ANDROID_NDK_HOME", "ANDROID_NDK_ROOT"]
                .into_iter()
                .find_map(setting)
                .map(PathBuf::from),
        )
    }

    fn at(home: Option<PathBuf>, ndk: Option<PathBuf>) -> Self {
        let newest = |part: &str| newest_in(home.as_ref()?.join(part));
        let platform =
            newest("platforms").filter(|folder| version_of(folder) >= vec![OLDEST_PLATFORM]);
        let own = newest("build-tools").zip(platform.map(|folder| folder.join("android.jar")));
        let ndk = ndk
            .or_else(|| newest("ndk"))
            .and_then(|ndk| newest_in(ndk.join("toolchains/llvm/prebuilt")))
            .map(Ndk);
        Self { home, own, ndk }
    }

    /// Finds the SDK, and installs Debian's tools if there is none.
    pub fn set_up(shell: &Shell, needs_adb: bool) -> Result<Self> {
        let sdk = Self::find();
        let mut wanted = if sdk.own.is_some() { Vec::new() } else { DEBIAN_PACKAGES.to_vec() };
        wanted.extend(
            (!packages::runs(shell, Path::new("jarsigner"))).then_some("default-jdk-headless"),
        );
        wanted.extend((needs_adb && !packages::runs(shell, &sdk.tool("adb"))).then_some("adb"));
        packages::install_debian(shell, &wanted)?;
        ensure!(
            sdk.framework().is_file(),
            "there is no Android SDK: set ANDROID_HOME, and run {INSTALL}"
        );
        Ok(sdk)
    }

    /// The SDK's own program, or else the name to find on the path.
    pub fn tool(&self, name: &str) -> PathBuf {
        let folders = [
            self.own.as_ref().map(|own| own.0.clone()),
            self.home.as_ref().map(|home| home.join("platform-tools")),
        ];
        let files = folders.into_iter().flatten().flat_map(|folder| {
            [".exe", ".bat", ""].map(|ending| folder.join(format!("{name}{ending}")))
        });
        files.into_iter().find(|file| file.is_file()).unwrap_or_else(|| name.into())
    }

    pub fn framework(&self) -> &Path {
        self.own.as_ref().map_or(Path::new(DEBIAN_FRAMEWORK), |own| &own.1)
    }
}

impl Ndk {
    pub fn linker_arguments(&self, target: &str) -> Vec<String> {
        let clang = self.0.join("bin").join(format!("clang{}", std::env::consts::EXE_SUFFIX));
        vec![
            format!("-Clinker={}", clang.display()),
            format!("-Clink-arg=--target={target}{MIN_API}"),
        ]
    }

    /// What the NDK's own stubs say that the oldest supported Android exports.
    pub fn exports(&self, target: &str) -> Result<BTreeSet<String>> {
        let (folder, mut exports) =
            (self.0.join(format!("sysroot/usr/lib/{target}/{MIN_API}")), BTreeSet::new());
        for entry in folder.read_dir().with_context(|| folder.display().to_string())? {
            let bytes = std::fs::read(entry?.path())?;
            // Some of the files are linker scripts.
            if let Ok(library) = object::File::parse(&*bytes) {
                exports.extend(
                    library
                        .dynamic_symbols()
                        .filter(|symbol| !symbol.is_undefined())
                        .flat_map(|symbol| symbol.name().map(String::from)),
                );
            }
        }
        Ok(exports)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_of_each_part_is_used_and_an_old_platform_is_not() {
        let shell = Shell::new().unwrap();
        let folder = shell.create_temp_dir().unwrap();
        let home = folder.path().to_owned();
        for file in [
            "build-tools/9.0.0/aapt2",
            "build-tools/36.1.0/aapt2",
            "platforms/android-30/android.jar",
            "platform-tools/adb",
        ] {
            shell.write_file(home.join(file), "").unwrap();
        }
        assert_eq!(Sdk::at(Some(home.clone()), None).tool("aapt2"), Path::new("aapt2"));

        shell.write_file(home.join("platforms/android-36/android.jar"), "").unwrap();
        shell.create_dir(home.join("ndk/28.2.1/toolchains/llvm/prebuilt/darwin-x86_64")).unwrap();
        let sdk = Sdk::at(Some(home.clone()), None);
        assert_eq!(
            [sdk.tool("aapt2"), sdk.tool("adb")],
            ["build-tools/36.1.0/aapt2", "platform-tools/adb"].map(|file| home.join(file))
        );
        assert!(
            sdk.framework().ends_with("android-36/android.jar")
                && sdk.ndk.unwrap().0.ends_with("darwin-x86_64")
        );
    }
}
