//! The phone apps' identity, from `[workspace.metadata.app]`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

#[derive(Clone, Debug)]
pub struct App {
    pub id: String,
    pub name: String,
    pub version: String,
    /// Rises with each upload, as the stores require.
    pub build: u32,
    /// What is on screen until the first frame.
    pub background: [u8; 3],
    /// Whether it is being built with `--profile`.
    pub is_profiling: bool,
    pub root: PathBuf,
    pub target_dir: PathBuf,
}

/// Set while building, it gives an optimised app the developer panel and the overlay.
pub const PROFILE: &str = "QUINTET_PROFILE";

/// A setting from the environment. An empty one, as CI systems give for a missing secret, is none.
pub fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

impl App {
    pub fn read(shell: &Shell) -> Result<Self> {
        let metadata: Value = serde_json::from_str(
            &cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?,
        )?;
        let text =
            |pointer: &str| metadata.pointer(pointer).and_then(Value::as_str).map(String::from);
        let field = |name: &str| {
            text(&format!("/metadata/app/{name}")).with_context(|| {
                format!("Cargo.toml: workspace.metadata.app: there is no `{name}`")
            })
        };
        let (id, colour) = (field("id")?, field("background")?);
        ensure!(
            is_valid_id(&id),
            "Cargo.toml: workspace.metadata.app.id: `{id}` must be words of letters and digits with dots between, to suit both stores"
        );
        let rgb = colour
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6)
            .and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, background @ ..] = rgb
            .context("Cargo.toml: workspace.metadata.app.background: write it as #RRGGBB")?
            .to_be_bytes();
        Ok(Self {
            id,
            name: field("name")?,
            version: env!("CARGO_PKG_VERSION").into(),
            build: build_number(shell)?,
            background,
            is_profiling: false,
            root: text("/workspace_root").context("cargo names no workspace")?.into(),
            target_dir: text("/target_directory").context("cargo names no target folder")?.into(),
        })
    }

    pub fn profiling(self, is_profiling: bool) -> Self {
        Self { is_profiling, ..self }
    }

    /// As crash logs and symbol folders give it.
    pub fn full_version(&self) -> String {
        format!("{}+{}", self.version, self.build)
    }

    #[cfg(test)]
    pub fn example() -> Self {
        let root = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..");
        let (id, name, version) =
            ("org.example.five".into(), r#"Bob's <5> & "more""#.into(), "1.2.3".into());
        Self {
            id,
            name,
            version,
            build: 7,
            background: [1, 2, 3],
            is_profiling: false,
            target_dir: root.join("target"),
            root,
        }
    }
}

fn is_valid_id(id: &str) -> bool {
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.chars().all(|c| c.is_ascii_alphanumeric())
    };
    id.contains('.') && id.split('.').all(is_word)
}

/// `QUINTET_BUILD_NUMBER`, or else the number of commits.
fn build_number(shell: &Shell) -> Result<u32> {
    let Some(given) = setting("QUINTET_BUILD_NUMBER") else {
        let commits = cmd!(shell, "git rev-list --count HEAD").ignore_stderr().read();
        return Ok(commits.ok().and_then(|count| count.parse().ok()).unwrap_or(1));
    };
    let number = given.trim().parse().ok().filter(|number| (1..=2_100_000_000).contains(number));
    number.with_context(|| {
        format!("QUINTET_BUILD_NUMBER: `{given}` is not a whole number from 1 to 2100000000")
    })
}

/// Fails if a program for players holds words that only the developer panel or the editor has.
pub fn ensure_no_cheats(program: &std::path::Path) -> Result<()> {
    let text = String::from_utf8_lossy(&std::fs::read(program)?).into_owned();
    ensure!(text.contains("Reduced motion"), "{}: its words cannot be read", program.display());
    let found = ["Force win", "Every popup will", "Reload from Disk"]
        .into_iter()
        .find(|words| text.contains(words));
    ensure!(found.is_none(), "{}: it holds `{}`", program.display(), found.unwrap_or_default());
    Ok(())
}
