//! The part of an iOS build that needs a Mac.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use super::{FOLDER, Options};
use crate::app::{App, setting};

pub const TEAM: &str = "QUINTET_APPLE_TEAM";

pub fn is_installed(shell: &Shell) -> bool {
    cmd!(shell, "xcodebuild -version").quiet().ignore_stderr().read().is_ok()
}

pub fn build(shell: &Shell, app: &App, folder: &Path, options: Options) -> Result<()> {
    let (_inside, team) = (shell.push_dir(folder), setting(TEAM));
    // The team goes by a file that is deleted afterwards, so it is in no project and on no command line.
    let secrets = shell.create_temp_dir()?;
    let (signing, export) =
        (secrets.path().join("signing.xcconfig"), secrets.path().join("export.plist"));
    shell.write_file(
        &signing,
        team.as_ref().map_or("CODE_SIGNING_ALLOWED = NO\n".into(), |team| {
            format!("DEVELOPMENT_TEAM = {team}\n")
        }),
    )?;

    let configuration = if options.release { "Release" } else { "Debug" };
    let destination =
        if options.run { "generic/platform=iOS Simulator" } else { "generic/platform=iOS" };
    let xcodebuild = cmd!(
        shell,
        "xcodebuild -project Quintet.xcodeproj -scheme Quintet -configuration {configuration} -destination {destination} -derivedDataPath build -xcconfig {signing} -allowProvisioningUpdates"
    );
    if options.run || !options.release {
        xcodebuild.arg("build").run()?;
        let built = format!(
            "build/Build/Products/{configuration}-{}/Quintet.app",
            if options.run { "iphonesimulator" } else { "iphoneos" }
        );
        println!("{FOLDER}/{built}");
        return if options.run { simulate(shell, app, &built) } else { Ok(()) };
    }
    // Each archive holds its build's symbols, so each has its own name.
    let archive = format!("Quintet-{}.xcarchive", app.full_version());
    xcodebuild.args(["archive", "-archivePath", &archive]).run()?;
    let Some(team) = team else {
        eprintln!(
            "WARNING: {FOLDER}/{archive} is UNSIGNED, and no IPA was made. Set {TEAM}; see docs/ios.md."
        );
        return Ok(());
    };
    plist::to_file_xml(
        &export,
        &json!({"method": "app-store-connect", "teamID": team, "signingStyle": "automatic"}),
    )?;
    cmd!(shell, "xcodebuild -exportArchive -archivePath {archive} -exportOptionsPlist {export} -exportPath export -allowProvisioningUpdates").run()?;
    println!("{FOLDER}/export/Quintet.ipa");
    Ok(())
}

fn simulate(shell: &Shell, app: &App, built: &str) -> Result<()> {
    let list: Value =
        serde_json::from_str(&cmd!(shell, "xcrun simctl list devices available --json").read()?)?;
    let devices = list["devices"]
        .as_object()
        .into_iter()
        .flat_map(|runtimes| runtimes.values())
        .flat_map(Value::as_array)
        .flatten();
    let phones = devices
        .filter(|device| device["name"].as_str().is_some_and(|name| name.starts_with("iPhone")));
    let phone = phones
        .max_by_key(|device| device["state"] == "Booted")
        .and_then(|device| device["udid"].as_str());
    let (phone, id) = (
        phone.context("there is no iPhone simulator; run `xcodebuild -downloadPlatform iOS`")?,
        &app.id,
    );
    cmd!(shell, "xcrun simctl bootstatus {phone} -b").run()?;
    cmd!(shell, "open -a Simulator").run()?;
    cmd!(shell, "xcrun simctl install {phone} {built}").run()?;
    Ok(cmd!(shell, "xcrun simctl launch {phone} {id}").run()?)
}
