//! The manifest and resources, compiled by aapt2.

use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use super::{Build, GAME_LOOP, MIN_API, TARGET_API};
use crate::app::App;

/// Android would otherwise restart the activity for these, and winit cannot start twice.
const CONFIG_CHANGES: &str = "colorMode|density|fontScale|keyboard|keyboardHidden|layoutDirection|locale|mcc|mnc|navigation|orientation|screenLayout|screenSize|smallestScreenSize|touchscreen|uiMode";

const ICON: &str = r#"<adaptive-icon xmlns:android="http://schemas.android.com/apk/res/android">
  <background android:drawable="@color/background"/>
  <foreground android:drawable="@mipmap/icon_layer"/>
</adaptive-icon>"#;

/// Debian's framework is API 29. This defines the one newer attribute that the manifest uses.
const NEWER_FRAMEWORK: &str = r#"<resources>
  <attr name="enableOnBackInvokedCallback" format="boolean"/>
  <public type="attr" name="enableOnBackInvokedCallback" id="0x0101066c"/>
</resources>"#;

/// Back reaches the game as a key only while the newer callback is turned off.
fn manifest(app: &App, release: bool) -> String {
    let (id, build, version, debuggable) = (&app.id, app.build, &app.version, !release);
    let game_loop = format!(
        r#"<intent-filter>
        <action android:name="{GAME_LOOP}"/>
        <category android:name="android.intent.category.DEFAULT"/>
        <data android:mimeType="application/javascript"/>
      </intent-filter>"#
    );
    let game_loop = if app.is_profiling { &game_loop } else { "" };
    format!(
        r#"<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="{id}" android:versionCode="{build}" android:versionName="{version}">
  <uses-sdk android:minSdkVersion="{MIN_API}" android:targetSdkVersion="{TARGET_API}"/>
  <uses-permission android:name="android.permission.VIBRATE"/>
  <uses-feature android:glEsVersion="0x00030000" android:required="true"/>
  <application android:label="@string/name" android:icon="@mipmap/icon" android:theme="@style/Game" android:appCategory="game"
      android:hasCode="false" android:extractNativeLibs="false" android:debuggable="{debuggable}" android:enableOnBackInvokedCallback="false">
    <profileable android:shell="true"/>
    <activity android:name="android.app.NativeActivity" android:exported="true" android:launchMode="singleTask"
        android:screenOrientation="portrait" android:configChanges="{CONFIG_CHANGES}">
      <meta-data android:name="android.app.lib_name" android:value="quintet"/>
      <intent-filter>
        <action android:name="android.intent.action.MAIN"/>
        <category android:name="android.intent.category.LAUNCHER"/>
      </intent-filter>
      {game_loop}
    </activity>
  </application>
</manifest>"#
    )
}

fn values(app: &App) -> String {
    // Escaped once for Android's quoted strings, and then for XML.
    let name = app
        .name
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace('<', "&lt;");
    let [red, green, blue] = app.background;
    format!(
        r##"<resources>
  <string name="name" formatted="false">"{name}"</string>
  <color name="background">#{red:02x}{green:02x}{blue:02x}</color>
  <style name="Game" parent="@android:style/Theme.Material.NoActionBar">
    <item name="android:windowBackground">@color/background</item>
    <item name="android:statusBarColor">@android:color/transparent</item>
    <item name="android:windowTranslucentNavigation">true</item>
    <item name="android:windowLayoutInDisplayCutoutMode">shortEdges</item>
  </style>
</resources>"##
    )
}

impl Build<'_> {
    /// An archive of the manifest and resources, in an APK's binary form or a bundle's protobuf.
    pub(super) fn link_resources(&self, for_bundle: bool) -> Result<PathBuf> {
        let mut frameworks = vec![self.sdk.framework().to_owned()];
        if self.sdk.own.is_none() {
            let files = [("values/attrs.xml", NEWER_FRAMEWORK.into())];
            frameworks.push(self.link(
                "framework",
                r#"<manifest package="android"/>"#,
                &files,
                &[],
                false,
            )?);
        }
        let files = [
            ("values/values.xml", values(self.app).into()),
            ("mipmap-anydpi-v26/icon.xml", ICON.into()),
            (
                "mipmap-xxxhdpi/icon_layer.png",
                self.shell.read_binary_file(self.app.root.join("assets/icon/android.png"))?,
            ),
        ];
        self.link("app", &manifest(self.app, self.release), &files, &frameworks, for_bundle)
    }

    fn link(
        &self,
        name: &str,
        manifest: &str,
        files: &[(&str, Vec<u8>)],
        frameworks: &[PathBuf],
        proto: bool,
    ) -> Result<PathBuf> {
        let (shell, aapt2, folder) = (self.shell, self.sdk.tool("aapt2"), self.work.join(name));
        shell.remove_path(&folder)?;
        shell.write_file(folder.join("AndroidManifest.xml"), manifest)?;
        files
            .iter()
            .try_for_each(|(path, bytes)| shell.write_file(folder.join("res").join(path), bytes))?;

        let (includes, proto) = (
            frameworks.iter().flat_map(|path| ["-I".as_ref(), path.as_os_str()]),
            proto.then_some("--proto-format"),
        );
        cmd!(shell, "{aapt2} compile --dir {folder}/res -o {folder}/compiled.zip").quiet().run()?;
        cmd!(shell, "{aapt2} link {includes...} {proto...} --manifest {folder}/AndroidManifest.xml -o {folder}/linked.apk {folder}/compiled.zip").quiet().run()?;
        Ok(folder.join("linked.apk"))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_apps_name_stays_text() {
        assert!(
            super::values(&super::App::example()).contains(r#">"Bob's &lt;5> &amp; \"more\""<"#)
        );
    }
}
