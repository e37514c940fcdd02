//! The files beside the Xcode project.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};
use xshell::Shell;

use crate::app::App;

const MAIN: &str =
    "extern void quintet_main(void);\n\nint main(void) {\n    quintet_main();\n    return 0;\n}\n";

pub fn write(shell: &Shell, app: &App, folder: &Path) -> Result<()> {
    shell.write_file(folder.join("main.c"), MAIN)?;
    plist::to_file_xml(folder.join("Info.plist"), &info(app))?;
    plist::to_file_xml(folder.join("PrivacyInfo.xcprivacy"), &privacy())?;

    let [red, green, blue] = app.background.map(|channel| format!("0x{channel:02X}"));
    let color = json!({"color-space": "srgb", "components": {"red": red, "green": green, "blue": blue, "alpha": "1.000"}});
    let sets = [
        ("", json!({})),
        (
            "AppIcon.appiconset",
            json!({"images": [{"filename": "icon.png", "idiom": "universal", "platform": "ios", "size": "1024x1024"}]}),
        ),
        ("Background.colorset", json!({"colors": [{"idiom": "universal", "color": color}]})),
    ];
    let catalog = folder.join("Assets.xcassets");
    for (name, mut contents) in sets {
        contents["info"] = json!({"author": "xcode", "version": 1});
        shell.write_file(
            catalog.join(name).join("Contents.json"),
            serde_json::to_string_pretty(&contents)?,
        )?;
    }
    Ok(shell.copy_file(
        app.root.join("assets/icon/ios.png"),
        catalog.join("AppIcon.appiconset/icon.png"),
    )?)
}

fn info(app: &App) -> Value {
    // The class is defined in `crates/apps/ios`.
    let scene = json!({"UISceneConfigurationName": "Game", "UISceneDelegateClassName": "QuintetSceneDelegate"});
    json!({
        "CFBundleDevelopmentRegion": "en",
        "CFBundleDisplayName": app.name,
        "CFBundleExecutable": "$(EXECUTABLE_NAME)",
        "CFBundleIdentifier": "$(PRODUCT_BUNDLE_IDENTIFIER)",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleName": "$(PRODUCT_NAME)",
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": app.version.split(['-', '+']).next(),
        "CFBundleVersion": app.build.to_string(),
        "CADisableMinimumFrameDurationOnPhone": true,
        "ITSAppUsesNonExemptEncryption": false,
        "LSApplicationCategoryType": "public.app-category.puzzle-games",
        "LSRequiresIPhoneOS": true,
        "UIApplicationSceneManifest": {
            "UIApplicationSupportsMultipleScenes": false,
            "UISceneConfigurations": {"UIWindowSceneSessionRoleApplication": [scene]},
        },
        "UILaunchScreen": {"UIColorName": "Background"},
        "UIRequiredDeviceCapabilities": ["arm64", "metal"],
        "UIRequiresFullScreen": true,
        "UIStatusBarHidden": true,
        "UISupportedInterfaceOrientations":
            ["UIInterfaceOrientationPortrait", "UIInterfaceOrientationLandscapeLeft", "UIInterfaceOrientationLandscapeRight"],
    })
}

/// Rust's clock reads the time since boot, and its file code reads timestamps in the app's own folder.
fn privacy() -> Value {
    let used = |kind: &str, reason: &str| json!({"NSPrivacyAccessedAPIType": format!("NSPrivacyAccessedAPICategory{kind}"), "NSPrivacyAccessedAPITypeReasons": [reason]});
    json!({
        "NSPrivacyTracking": false,
        "NSPrivacyCollectedDataTypes": [],
        "NSPrivacyAccessedAPITypes": [used("SystemBootTime", "35F9.1"), used("FileTimestamp", "C617.1")],
    })
}
