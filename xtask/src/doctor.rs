//! `cargo xtask doctor`: what each platform needs, what is missing, and what mends it. It changes nothing.

use std::path::Path;

use xshell::Shell;

use crate::android::sdk::{self, Sdk};
use crate::android::signing::KEYSTORE;
use crate::app::setting;
use crate::packages::{self, BROWSER, BUILD, RUN, TEST, runs};
use crate::toolchain::has_target;
use crate::{android, ios, web};

fn line(is_there: bool, need: &str, remedy: &str) {
    match is_there {
        true => println!("  ok       {need}"),
        false => println!("  missing  {need}\n             {remedy}"),
    }
}

pub fn report(shell: &Shell) {
    println!("Desktop");
    for (need, groups, task) in
        [("to play", [BUILD, RUN].concat(), "play"), ("to test", TEST.to_vec(), "test")]
    {
        let missing = packages::missing(shell, &groups);
        line(
            missing.is_empty(),
            &format!("system packages {need}"),
            &format!("cargo xtask {task}    installs {}", missing.join(" ")),
        );
    }
    let rust = |target: &str| {
        line(
            has_target(shell, target),
            &format!("Rust for {target}"),
            &format!("rustup target add {target}"),
        )
    };

    println!("Android");
    let sdk = Sdk::find();
    let has_tools = sdk.framework().is_file()
        && ["aapt2", "zipalign", "apksigner"].iter().all(|tool| runs(shell, &sdk.tool(tool)));
    rust(android::TARGET);
    line(
        has_tools,
        "aapt2, zipalign, apksigner and a platform",
        &format!("on Debian, cargo xtask android; elsewhere, {}", sdk::INSTALL),
    );
    line(
        runs(shell, Path::new("jarsigner")),
        "a JDK, for signing",
        "on Debian, cargo xtask android; elsewhere, put a JDK on the path",
    );
    line(
        sdk.ndk.is_some(),
        "the NDK (optional: rust-lld links without it)",
        "sdkmanager \"ndk;28.2.13676358\"",
    );
    line(
        runs(shell, &sdk.tool("adb")),
        "adb (only for --run)",
        "on Debian, cargo xtask android --run; elsewhere, sdkmanager platform-tools",
    );
    line(
        setting(KEYSTORE).is_some(),
        "a signing key (only for a store)",
        &format!("export {KEYSTORE}=...; see docs/android.md"),
    );

    println!("Web");
    rust(web::TARGET);
    line(
        packages::missing(shell, BROWSER).is_empty(),
        "Chromium and its driver (only for --test)",
        "cargo xtask web --test",
    );

    println!("iOS");
    rust(ios::TARGET);
    line(
        ios::is_installed(shell),
        "Xcode (for the app; the library and project need none)",
        "on a Mac, install Xcode and run xcodebuild -runFirstLaunch",
    );
    line(
        setting(ios::TEAM).is_some(),
        "an Apple team (only for a phone or the store)",
        &format!("export {}=...; see docs/ios.md", ios::TEAM),
    );
}
