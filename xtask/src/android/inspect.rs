//! Reading a finished package back, and naming whatever would fail on a phone or at the store.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use object::{Object, ObjectSegment, ObjectSymbol};
use xshell::cmd;
use zip::{CompressionMethod, ZipArchive};

use super::{Build, LIBRARY, MIN_API, PAGE, TARGET_API};
use crate::app::App;

const MAX_APK_BYTES: u64 = 16_000_000;
const ENTRY_POINTS: [&str; 2] = ["ANativeActivity_onCreate", "android_main"];
const BUNDLE_FILES: [&str; 4] =
    ["BundleConfig.pb", "base/manifest/AndroidManifest.xml", "base/resources.pb", "base/native.pb"];
const BUNDLE_FOLDERS: [&str; 4] = ["base/res/", "base/lib/", "BUNDLE-METADATA/", "META-INF/"];

/// What the loader will see in the native library.
struct Library {
    exports: BTreeSet<String>,
    /// Those that must be found. A weak import may be missing.
    imports: BTreeSet<String>,
    least_alignment: u64,
    has_build_id: bool,
}

impl Library {
    fn read(bytes: &[u8]) -> Result<Self> {
        let file = object::File::parse(bytes)?;
        let names = |undefined: bool| {
            let symbols = file
                .dynamic_symbols()
                .filter(|symbol| symbol.is_undefined() == undefined && !symbol.is_weak());
            symbols.flat_map(|symbol| symbol.name().map(String::from)).collect()
        };
        let least_alignment = file.segments().map(|segment| segment.align()).min().unwrap_or(0);
        Ok(Self {
            exports: names(false),
            imports: names(true),
            least_alignment,
            has_build_id: file.build_id()?.is_some(),
        })
    }

    fn faults(&self, available: &BTreeSet<String>) -> Vec<String> {
        let missing = ENTRY_POINTS
            .iter()
            .filter(|name| !self.exports.contains(**name))
            .map(|name| format!("the entry point {name} is missing"));
        let too_new = self
            .imports
            .difference(available)
            .map(|name| format!("it imports {name}, which API {MIN_API} lacks"));
        let mut faults: Vec<_> = missing.chain(too_new).collect();
        faults.extend(
            (self.least_alignment < PAGE)
                .then(|| format!("a segment is aligned to {}, not 16 KB", self.least_alignment)),
        );
        faults.extend(
            (!self.has_build_id).then(|| "it has no build id to match its symbols by".into()),
        );
        faults
    }
}

/// `tree` is what `aapt2 dump xmltree` prints of the manifest.
fn manifest_faults(tree: &str, app: &App, release: bool) -> Vec<String> {
    let values = |name: &str| -> Vec<_> {
        let attributes =
            tree.lines().filter_map(|line| line.trim().strip_prefix("A: ")?.split_once('='));
        let named = attributes.filter(|(key, _)| {
            key.split('(').next().and_then(|key| key.rsplit(':').next()) == Some(name)
        });
        named.map(|(_, value)| value.split(' ').next().unwrap_or(value).trim_matches('"')).collect()
    };
    let wanted = [
        ("package", app.id.clone()),
        ("versionCode", app.build.to_string()),
        ("minSdkVersion", MIN_API.to_string()),
        ("targetSdkVersion", TARGET_API.to_string()),
        ("debuggable", (!release).to_string()),
        ("hasCode", "false".into()),
        ("enableOnBackInvokedCallback", "false".into()),
        ("exported", "true".into()),
        ("screenOrientation", "1".into()),
        ("appCategory", "0".into()),
        ("shell", "true".into()),
        ("value", "quintet".into()),
        ("name", "android.app.NativeActivity".into()),
        ("name", "android.intent.category.LAUNCHER".into()),
        ("name", "android.permission.VIBRATE".into()),
    ];
    let lacking = wanted.iter().filter(|(name, value)| !values(name).contains(&value.as_str()));
    let mut faults: Vec<_> =
        lacking.map(|(name, value)| format!("the manifest lacks {name}={value}")).collect();
    faults.extend(
        (tree.matches("E: uses-permission").count() > 1)
            .then(|| "it asks for more than VIBRATE".into()),
    );
    faults
}

fn layout_faults(names: &[String]) -> Vec<String> {
    let missing = BUNDLE_FILES
        .iter()
        .filter(|file| !names.iter().any(|name| name == *file))
        .map(|file| format!("{file} is missing"));
    let belongs = |name: &&String| {
        !name.ends_with('/')
            && (BUNDLE_FILES.contains(&name.as_str())
                || BUNDLE_FOLDERS.iter().any(|folder| name.starts_with(folder)))
    };
    missing
        .chain(
            names
                .iter()
                .filter(|name| !belongs(name))
                .map(|name| format!("{name} has no place in a bundle")),
        )
        .collect()
}

impl Build<'_> {
    pub(super) fn inspect(&self, package: &Path, available: &BTreeSet<String>) -> Result<()> {
        let (mut zip, is_bundle) = (
            ZipArchive::new(File::open(package)?)?,
            package.extension().is_some_and(|e| e == "aab"),
        );
        let (library, mut bytes) = (
            format!("{}lib/{}/{LIBRARY}", if is_bundle { "base/" } else { "" }, self.abi.name),
            Vec::new(),
        );
        zip.by_name(&library)?.read_to_end(&mut bytes)?;

        let mut faults = Library::read(&bytes)?.faults(available);
        let with_manifest = if is_bundle {
            self.inspect_bundle(package, &mut zip, &mut faults)?
        } else {
            package.to_owned()
        };
        if !is_bundle {
            self.inspect_apk(package, &mut zip, &library, &mut faults)?;
        }
        let (shell, aapt2) = (self.shell, self.sdk.tool("aapt2"));
        let tree = cmd!(shell, "{aapt2} dump xmltree --file AndroidManifest.xml {with_manifest}")
            .read()?;
        faults.extend(manifest_faults(&tree, self.app, self.release));
        ensure!(
            faults.is_empty(),
            "{} fails inspection:\n  {}",
            package.display(),
            faults.join("\n  ")
        );
        Ok(())
    }

    fn inspect_apk(
        &self,
        apk: &Path,
        zip: &mut ZipArchive<File>,
        library: &str,
        faults: &mut Vec<String>,
    ) -> Result<()> {
        for (name, alignment) in [(library, PAGE), ("resources.arsc", 4)] {
            let file = zip.by_name(name)?;
            let can_be_mapped = file.compression() == CompressionMethod::Stored
                && file.data_start().is_some_and(|at| at.is_multiple_of(alignment));
            faults.extend(
                (!can_be_mapped)
                    .then(|| format!("{name} is not stored at a multiple of {alignment} bytes")),
            );
        }
        let (shell, apksigner, size) =
            (self.shell, self.sdk.tool("apksigner"), apk.metadata()?.len());
        faults.extend(
            cmd!(shell, "{apksigner} verify {apk}")
                .quiet()
                .run()
                .err()
                .map(|_| "its signature does not verify".into()),
        );
        faults.extend(
            (self.release && size > MAX_APK_BYTES)
                .then(|| format!("it is {size} bytes, over the budget of {MAX_APK_BYTES}")),
        );
        Ok(())
    }

    /// Returns the bundle's module as an APK, which aapt2 has had to read every resource to make.
    fn inspect_bundle(
        &self,
        bundle: &Path,
        zip: &mut ZipArchive<File>,
        faults: &mut Vec<String>,
    ) -> Result<std::path::PathBuf> {
        let (proto, binary) = (self.work.join("module.zip"), self.work.join("module.apk"));
        let (mut module, mut names) = (zip::ZipWriter::new(File::create(&proto)?), Vec::new());
        for index in 0..zip.len() {
            let file = zip.by_index(index)?;
            let name = file.name()?.into_owned();
            if let Some(inner) = name.strip_prefix("base/") {
                module.raw_copy_file_rename(file, inner.trim_start_matches("manifest/"))?;
            }
            names.push(name);
        }
        module.finish()?;
        faults.extend(layout_faults(&names));

        let (shell, aapt2) = (self.shell, self.sdk.tool("aapt2"));
        let verdict = cmd!(shell, "jarsigner -J-Duser.language=en -verify {bundle}")
            .ignore_status()
            .read()?;
        faults.extend(
            (!verdict.contains("jar verified") || verdict.contains("unsigned entries"))
                .then(|| "its signature does not verify".into()),
        );
        cmd!(shell, "{aapt2} convert --output-format binary -o {binary} {proto}").quiet().run()?;
        Ok(binary)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(names: &[&str]) -> BTreeSet<String> {
        names.iter().map(|&name| name.into()).collect()
    }

    #[test]
    fn each_fault_of_a_library_is_named() {
        let sound = Library {
            exports: set(&ENTRY_POINTS),
            imports: set(&["malloc"]),
            least_alignment: PAGE,
            has_build_id: true,
        };
        assert!(sound.faults(&set(&["malloc"])).is_empty());
        let faulty = Library {
            exports: set(&["android_main"]),
            imports: set(&["malloc", "getrandom"]),
            least_alignment: 4096,
            ..sound
        };
        let named = [
            "the entry point ANativeActivity_onCreate is missing",
            "it imports getrandom, which API 26 lacks",
            "a segment is aligned to 4096, not 16 KB",
        ];
        assert_eq!(faulty.faults(&set(&["malloc"])), named);
    }

    #[test]
    fn a_manifest_is_read_as_aapt2_prints_it() {
        let tree = r#"E: manifest (line=1)
            A: http://schemas.android.com/apk/res/android:versionCode(0x0101021b)=7
            A: package="org.example.five" (Raw: "org.example.five")
            A: http://schemas.android.com/apk/res/android:debuggable(0x0101000f)=true
              E: uses-permission (line=3)
              E: uses-permission (line=4)"#;
        let faults = manifest_faults(tree, &App::example(), true).join("\n");
        assert!(faults.contains("debuggable=false") && faults.contains("more than VIBRATE"));
        assert!(!faults.contains("versionCode") && !faults.contains("package"));
    }

    #[test]
    fn a_bundle_has_only_what_belongs_in_one() {
        let mut names = BUNDLE_FILES.map(String::from);
        assert!(layout_faults(&names).is_empty());
        names[1] = "base/AndroidManifest.xml".into();
        assert_eq!(layout_faults(&names).len(), 2);
    }
}
