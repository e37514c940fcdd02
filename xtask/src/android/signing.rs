//! Signing keys. Passwords go to the tools by the environment, never on a command line.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::sdk::Sdk;
use crate::app::setting;

pub const KEYSTORE: &str = "QUINTET_KEYSTORE";
const ALIAS: &str = "QUINTET_KEY_ALIAS";
const STORE_PASSWORD: &str = "QUINTET_KEYSTORE_PASSWORD";
const KEY_PASSWORD: &str = "QUINTET_KEY_PASSWORD";
/// Every Android debug key has this one.
const DEBUG_PASSWORD: &str = "android";

pub struct Key {
    store: PathBuf,
    alias: String,
    passwords: [String; 2],
    is_debug: bool,
}

impl Key {
    /// A key that is only half given is an error, and not a reason to use the debug key.
    pub fn for_build(shell: &Shell, release: bool) -> Result<Self> {
        if !release
            || [KEYSTORE, ALIAS, STORE_PASSWORD].into_iter().all(|name| setting(name).is_none())
        {
            return Self::debug(shell);
        }
        let required = |name| {
            setting(name).with_context(|| {
                format!("{name} is not set; signing needs {KEYSTORE}, {ALIAS} and {STORE_PASSWORD}")
            })
        };
        let (store, password) =
            (std::path::absolute(required(KEYSTORE)?)?, required(STORE_PASSWORD)?);
        ensure!(store.is_file(), "{KEYSTORE}: there is no file {}", store.display());
        let passwords = [password.clone(), setting(KEY_PASSWORD).unwrap_or(password)];
        Ok(Self { store, alias: required(ALIAS)?, passwords, is_debug: false })
    }

    /// The key that Android Studio uses too, made if there is none yet.
    fn debug(shell: &Shell) -> Result<Self> {
        let folder = shell.create_dir(
            std::env::home_dir().context("there is no home folder")?.join(".android"),
        )?;
        let (store, alias) = (folder.join("debug.keystore"), "androiddebugkey".to_owned());
        let key =
            Self { store, alias, passwords: [DEBUG_PASSWORD; 2].map(String::from), is_debug: true };
        if !key.store.exists() {
            let (store, alias, name) = (&key.store, &key.alias, "CN=Android Debug,O=Android,C=US");
            key.run(cmd!(shell, "keytool -genkeypair -keystore {store} -alias {alias} -keyalg RSA -keysize 2048 -validity 10000 -dname {name} -storepass:env {STORE_PASSWORD} -keypass:env {KEY_PASSWORD}"))?;
        }
        Ok(key)
    }

    fn run(&self, command: Cmd) -> Result<()> {
        let command = command.envs([STORE_PASSWORD, KEY_PASSWORD].into_iter().zip(&self.passwords));
        let output = command
            .ignore_status()
            .output()
            .context("signing needs a JDK and apksigner; see `cargo xtask doctor`")?;
        let said = [output.stdout, output.stderr].concat();
        let said: Vec<_> = String::from_utf8_lossy(&said)
            .lines()
            .filter(|line| !line.starts_with('\t'))
            .map(String::from)
            .collect();
        ensure!(output.status.success(), "{}: {}", self.store.display(), said.join("\n"));
        Ok(())
    }

    /// API 26 needs no JAR signature, and without one the archive is not rewritten out of alignment.
    pub fn sign_apk(&self, shell: &Shell, sdk: &Sdk, apk: &Path) -> Result<()> {
        let (apksigner, store, alias) = (sdk.tool("apksigner"), &self.store, &self.alias);
        self.run(cmd!(shell, "{apksigner} sign --v1-signing-enabled false --ks {store} --ks-key-alias {alias} --ks-pass env:{STORE_PASSWORD} --key-pass env:{KEY_PASSWORD} {apk}"))
    }

    pub fn sign_bundle(&self, shell: &Shell, bundle: &Path) -> Result<()> {
        let (store, alias) = (&self.store, &self.alias);
        self.run(cmd!(shell, "jarsigner -keystore {store} -storepass:env {STORE_PASSWORD} -keypass:env {KEY_PASSWORD} {bundle} {alias}"))
    }

    pub fn warn_if_debug(&self, release: bool) {
        if release && self.is_debug {
            let rule = "!".repeat(78);
            eprintln!(
                "{rule}\nWARNING: this release is signed with the DEBUG KEY. No store will accept it."
            );
            eprintln!(
                "Set {KEYSTORE}, {ALIAS} and {STORE_PASSWORD}.\nSee docs/android.md.\n{rule}"
            );
        }
    }
}
