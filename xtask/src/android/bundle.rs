//! The Android App Bundle: aapt2's protobuf output, rearranged into one module.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::signing::Key;
use super::{Build, LIBRARY, Native};

/// The version of bundletool whose format this follows.
const FORMAT_VERSION: &str = "1.18.1";

/// A protobuf field that holds a short string or message.
fn nested(field: u8, contents: &[u8]) -> Vec<u8> {
    assert!(contents.len() < 0x80, "a longer field would need a longer length");
    [&[field << 3 | 2, contents.len() as u8], contents].concat()
}

/// A protobuf field that holds a small number.
fn number(field: u8, value: u8) -> Vec<u8> {
    vec![field << 3, value]
}

/// `BundleConfig` of bundletool's `config.proto`: keep native libraries uncompressed, on 16 KB pages.
fn bundle_config() -> Vec<u8> {
    const PAGE_ALIGNMENT_16K: u8 = 2;
    let uncompressed = [number(1, 1), number(2, PAGE_ALIGNMENT_16K)].concat();
    [nested(1, &nested(2, FORMAT_VERSION.as_bytes())), nested(2, &nested(2, &uncompressed))]
        .concat()
}

/// `NativeLibraries` of `files.proto`: which folder is for which processor.
fn native_libraries() -> Vec<u8> {
    const ARM64_V8A: u8 = 3;
    let targeting = nested(1, &number(1, ARM64_V8A));
    nested(1, &[nested(1, b"lib/arm64-v8a"), nested(2, &targeting)].concat())
}

impl Build<'_> {
    pub(super) fn bundle(&self, native: &Native, key: &Key, out: &Path) -> Result<()> {
        let mut resources = ZipArchive::new(File::open(self.link_resources(true)?)?)?;
        let mut zip = ZipWriter::new(File::create(out)?);
        for index in 0..resources.len() {
            let file = resources.by_index(index)?;
            let name = file.name()?.replace("AndroidManifest.xml", "manifest/AndroidManifest.xml");
            zip.raw_copy_file_rename(file, format!("base/{name}"))?;
        }
        // Google Play uses the symbols to make its crash reports readable, and sends them to no phone.
        let abi = self.abi.name;
        let files = [
            ("BundleConfig.pb".into(), bundle_config()),
            ("base/native.pb".into(), native_libraries()),
            (format!("base/lib/{abi}/{LIBRARY}"), fs::read(&native.stripped)?),
            (
                format!("BUNDLE-METADATA/com.android.tools.build.debugsymbols/{abi}/{LIBRARY}.sym"),
                fs::read(&native.symbols)?,
            ),
        ];
        for (name, bytes) in files {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(&bytes)?;
        }
        zip.finish()?;
        key.sign_bundle(self.shell, out)
    }
}
