//! `project.pbxproj`: a table of objects that refer to each other by id.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::MIN_VERSION;
use crate::app::App;

#[derive(Default)]
struct Objects(Map<String, Value>);

impl Objects {
    /// Returns its id.
    fn add(&mut self, kind: &str, mut fields: Value) -> String {
        let id = format!("A0{:022X}", self.0.len() + 1);
        fields["isa"] = kind.into();
        self.0.insert(id.clone(), fields);
        id
    }

    fn phase(&mut self, kind: &str, files: &[&String]) -> String {
        let files: Vec<_> =
            files.iter().map(|file| self.add("PBXBuildFile", json!({"fileRef": file}))).collect();
        self.add(kind, json!({"buildActionMask": "2147483647", "files": files, "runOnlyForDeploymentPostprocessing": "0"}))
    }

    fn configurations(&mut self, settings: &Value) -> String {
        let both = ["Debug", "Release"].map(|name| {
            self.add("XCBuildConfiguration", json!({"name": name, "buildSettings": settings}))
        });
        self.add("XCConfigurationList", json!({"buildConfigurations": both, "defaultConfigurationIsVisible": "0", "defaultConfigurationName": "Release"}))
    }
}

/// `native_libraries` is rustc's own list of what the static library must be linked with.
pub fn describe(app: &App, native_libraries: &str) -> Value {
    let mut objects = Objects::default();
    let sources = [
        ("main.c", "sourcecode.c.c"),
        ("Assets.xcassets", "folder.assetcatalog"),
        ("PrivacyInfo.xcprivacy", "text.xml"),
        ("Info.plist", "text.plist.xml"),
    ];
    let [main, assets, privacy, info] = sources.map(|(path, kind)| {
        objects.add(
            "PBXFileReference",
            json!({"path": path, "lastKnownFileType": kind, "sourceTree": "<group>"}),
        )
    });
    let product = objects.add("PBXFileReference", json!({"path": "Quintet.app", "explicitFileType": "wrapper.application", "sourceTree": "BUILT_PRODUCTS_DIR"}));
    let products = objects.add(
        "PBXGroup",
        json!({"name": "Products", "children": [product], "sourceTree": "<group>"}),
    );
    let main_group = objects.add(
        "PBXGroup",
        json!({"children": [main, assets, privacy, info, products], "sourceTree": "<group>"}),
    );
    let phases = [
        objects.phase("PBXSourcesBuildPhase", &[&main]),
        objects.phase("PBXFrameworksBuildPhase", &[]),
        objects.phase("PBXResourcesBuildPhase", &[&assets, &privacy]),
    ];
    let target_settings = objects.configurations(&json!({
        "ASSETCATALOG_COMPILER_APPICON_NAME": "AppIcon",
        "CODE_SIGN_STYLE": "Automatic",
        "DEAD_CODE_STRIPPING": "YES",
        "DEBUG_INFORMATION_FORMAT": "dwarf-with-dsym",
        "INFOPLIST_FILE": "Info.plist",
        "LIBRARY_SEARCH_PATHS": "\"$(SRCROOT)/lib/$(PLATFORM_NAME)\"",
        "OTHER_LDFLAGS": format!("-lquintet {}", native_libraries.trim()),
        "PRODUCT_BUNDLE_IDENTIFIER": app.id,
        "PRODUCT_NAME": "Quintet",
        "TARGETED_DEVICE_FAMILY": "1,2",
    }));
    let target = objects.add("PBXNativeTarget", json!({
        "name": "Quintet", "productName": "Quintet", "productReference": product, "productType": "com.apple.product-type.application",
        "buildConfigurationList": target_settings, "buildPhases": phases, "buildRules": [], "dependencies": [],
    }));
    let settings = objects.configurations(&json!({"ALWAYS_SEARCH_USER_PATHS": "NO", "ARCHS": "arm64", "IPHONEOS_DEPLOYMENT_TARGET": MIN_VERSION, "SDKROOT": "iphoneos"}));
    let root = objects.add("PBXProject", json!({
        "attributes": {}, "buildConfigurationList": settings, "compatibilityVersion": "Xcode 14.0", "developmentRegion": "en",
        "knownRegions": ["en", "Base"], "mainGroup": main_group, "productRefGroup": products, "projectDirPath": "", "projectRoot": "", "targets": [target],
    }));
    json!({"archiveVersion": "1", "classes": {}, "objectVersion": "56", "objects": objects.0, "rootObject": root})
}

/// Ids that lead nowhere, objects that nothing leads to, and files that are not in `folder`.
/// Parsers of the format accept all three.
pub fn faults(project: &Value, folder: &Path) -> Vec<String> {
    let (mut unvisited, mut faults) =
        (project["objects"].as_object().cloned().unwrap_or_default(), Vec::new());
    let mut pending = vec![project["rootObject"].clone()];
    while let Some(value) = pending.pop() {
        match value {
            Value::Array(items) => pending.extend(items),
            Value::Object(fields) => {
                let path = fields
                    .get("path")
                    .and_then(Value::as_str)
                    .filter(|_| fields["sourceTree"] == "<group>");
                faults.extend(
                    path.filter(|path| !folder.join(path).exists())
                        .map(|path| format!("{path} is missing")),
                );
                pending.extend(fields.into_values());
            }
            Value::String(id) if id.len() == 24 && id.chars().all(|c| c.is_ascii_hexdigit()) => {
                faults.extend(
                    project["objects"]
                        .get(&id)
                        .is_none()
                        .then(|| format!("{id} refers to nothing")),
                );
                pending.extend(unvisited.remove(&id));
            }
            _ => {}
        }
    }
    faults.extend(unvisited.keys().map(|id| format!("nothing refers to {id}")));
    faults
}

/// In the old property list syntax that Xcode writes.
pub fn text(project: &Value) -> String {
    format!("// !$*UTF8*$!\n{}\n", written(project, 0))
}

fn written(value: &Value, depth: usize) -> String {
    let word = |text: &str| match !text.is_empty()
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        true => text.to_owned(),
        false => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
    };
    let (inner, outer) = ("\t".repeat(depth + 1), "\t".repeat(depth));
    match value {
        Value::Array(items) => {
            let lines: Vec<_> = items
                .iter()
                .map(|item| format!("{inner}{},\n", written(item, depth + 1)))
                .collect();
            format!("(\n{}{outer})", lines.concat())
        }
        Value::Object(fields) => {
            let lines: Vec<_> = fields
                .iter()
                .map(|(key, item)| {
                    format!("{inner}{} = {};\n", word(key), written(item, depth + 1))
                })
                .collect();
            format!("{{\n{}{outer}}}", lines.concat())
        }
        other => word(other.as_str().expect("the format has no other kind of value")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_project_reads_back_and_every_reference_resolves() {
        let (shell, app) = (xshell::Shell::new().unwrap(), App::example());
        let folder = shell.create_temp_dir().unwrap();
        super::super::files::write(&shell, &app, folder.path()).unwrap();
        let mut project = describe(&app, "-framework UIKit -lobjc\n");
        assert_eq!(faults(&project, folder.path()), [""; 0]);

        let read: Value = plist::from_reader_ascii(text(&project).as_bytes()).unwrap();
        assert_eq!(faults(&read, folder.path()), [""; 0]);
        assert_eq!(
            read["objects"].as_object().unwrap().len(),
            project["objects"].as_object().unwrap().len()
        );
        let info: Value = plist::from_file(folder.path().join("Info.plist")).unwrap();
        assert_eq!(
            (&info["CFBundleDisplayName"], &info["CFBundleVersion"]),
            (&json!(app.name), &json!("7"))
        );

        shell.remove_path(folder.path().join("Info.plist")).unwrap();
        project["objects"].as_object_mut().unwrap().remove("A00000000000000000000001");
        let faults = faults(&project, folder.path()).join("\n");
        assert!(
            faults.contains("Info.plist is missing")
                && faults.contains("A00000000000000000000001 refers to nothing")
        );
    }
}
