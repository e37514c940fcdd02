//! Assets and levels: embedded in the binary, and replaceable by name from a folder.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use puzzle::{MAX_FILE_BYTES, Toolkit, json};
use walkdir::WalkDir;

include!("folders.rs");

/// A pack's folder that holds a file of this name takes the place of the whole built-in pack.
pub const WHOLE_PACK: &str = ".whole-pack";

pub const PICTURE_EXTENSIONS: [&str; 4] = ["png", "webp", "jpg", "jpeg"];

/// See `build.rs`.
static ASSETS: &[(&str, Option<&[u8]>)] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));
/// See `build.rs`.
static LEVELS: LazyLock<String> = LazyLock::new(|| {
    let bundle = miniz_oxide::inflate::decompress_to_vec(include_bytes!(concat!(
        env!("OUT_DIR"),
        "/levels.deflate"
    )));
    String::from_utf8(bundle.expect("the build packed it")).expect("shipped levels are UTF-8")
});

#[derive(Clone, Debug)]
pub struct File {
    /// Where it came from, for messages.
    pub origin: String,
    pub bytes: Cow<'static, [u8]>,
}

impl File {
    /// Reads one of at most `limit` bytes. An error names it.
    pub fn read(path: &Path, limit: u64) -> Result<Self, String> {
        Self::named(path.display().to_string(), read_up_to(path, limit))
    }

    /// What came of reading one. An error names it.
    pub fn named(origin: String, read: Result<Vec<u8>, impl Display>) -> Result<Self, String> {
        let bytes = read.map_err(|error| format!("{origin}: {error}"))?;
        Ok(Self { origin, bytes: bytes.into() })
    }
}

/// Files by name, such as `levels/tanks/classic/level_1.json`. A name is only ever looked up, never
/// opened, so one that comes from a level cannot reach outside. Letter case does not matter.
#[derive(Clone, Debug)]
pub struct Content {
    files: BTreeMap<String, File>,
}

impl Content {
    pub fn embedded() -> Self {
        let mut content = Self { files: BTreeMap::new() };
        for (name, bytes) in
            ASSETS.iter().filter_map(|&(name, bytes)| Some((Path::new(name), bytes?)))
        {
            content.insert(name, name, bytes.into());
        }
        let mut parts = LEVELS.split('\0');
        while let Some((name, text)) = parts.next().map(Path::new).zip(parts.next()) {
            content.insert(name, name, text.as_bytes().into());
        }
        content
    }

    /// The embedded content, with the files in `folder/assets` and `folder/levels` over it.
    pub fn overridden(folder: &Path) -> Result<Self, String> {
        let names: Vec<_> = ASSET_FOLDERS.into_iter().chain(["levels"]).collect();
        let roots: Vec<_> =
            names.iter().map(|root| folder.join(root)).filter(|root| root.is_dir()).collect();
        if roots.is_empty() {
            let wanted = names.join(", ");
            return Err(format!("{}: a content folder needs one of {wanted}", folder.display()));
        }
        let mut content = Self::embedded();
        let packs =
            WalkDir::new(folder.join("levels")).follow_links(true).min_depth(2).max_depth(2);
        for pack in packs.into_iter().flatten().filter(|pack| pack.path().join(WHOLE_PACK).exists())
        {
            let prefix = name_of(pack.path().strip_prefix(folder).unwrap_or(pack.path())) + "/";
            content.files.retain(|name, _| !name.starts_with(&prefix));
        }
        content.overlaid(folder, &roots)
    }

    /// The embedded content, with only the files in `folder/assets` over it, if there are any.
    pub fn with_assets_of(folder: &Path) -> Result<Self, String> {
        let roots: Vec<_> = ASSET_FOLDERS
            .iter()
            .map(|root| folder.join(root))
            .filter(|root| root.is_dir())
            .collect();
        Self::embedded().overlaid(folder, &roots)
    }

    fn overlaid(mut self, folder: &Path, roots: &[PathBuf]) -> Result<Self, String> {
        for entry in roots.iter().flat_map(|root| WalkDir::new(root).follow_links(true)) {
            let entry = entry.map_err(|error| error.to_string())?;
            let path = entry.path();
            if entry.file_type().is_file() && !is_hidden(path) {
                let bytes =
                    read_limited(path).map_err(|error| format!("{}: {error}", path.display()))?;
                self.insert(path.strip_prefix(folder).unwrap_or(path), path, bytes.into());
            }
        }
        Ok(self)
    }

    fn insert(&mut self, name: &Path, origin: &Path, bytes: Cow<'static, [u8]>) {
        self.files.insert(name_of(name), File { origin: origin.display().to_string(), bytes });
    }

    pub fn get(&self, name: &str) -> Option<&File> {
        self.files.get(&name.to_lowercase())
    }

    /// A picture such as `blocks/fox`.
    pub fn picture(&self, name: &str) -> Option<&File> {
        PICTURE_EXTENSIONS
            .iter()
            .find_map(|extension| self.get(&format!("assets/pictures/{name}.{extension}")))
    }

    /// The names of the files in [`HOSTED_FOLDERS`], on the web. Elsewhere there are none.
    pub fn hosted(&self) -> impl Iterator<Item = &'static str> + use<> {
        ASSETS.iter().filter(|(_, bytes)| bytes.is_none()).map(|&(name, _)| name)
    }

    pub fn hosted_picture(&self, name: &str) -> Option<&'static str> {
        let wanted = format!("assets/pictures/{name}");
        self.hosted().find(|file| {
            file.rsplit_once('.').is_some_and(|(stem, _)| stem.eq_ignore_ascii_case(&wanted))
        })
    }

    /// The files under `folder` that end in `extension`, each named without either.
    pub fn list<'a>(
        &'a self,
        folder: &'a str,
        extension: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a File)> {
        self.files.iter().filter_map(move |(name, file)| {
            Some((name.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(extension)?, file))
        })
    }

    /// A game's packs by name, each with its levels in order. Any that cannot be read are reported.
    pub fn packs(
        &self,
        game: &dyn Toolkit,
        mut report: impl FnMut(String),
    ) -> BTreeMap<String, Vec<File>> {
        let (mut packs, folder) =
            (BTreeMap::<String, Vec<File>>::new(), format!("levels/{}", game.game()));
        let mut files: Vec<_> = self.list(&folder, "").collect();
        files.sort_by_key(|(name, _)| level_number(Path::new(name)).unwrap_or(usize::MAX));
        for (name, file) in files {
            let (Some((pack, _)), Some((stem, extension))) =
                (name.split_once('/'), name.rsplit_once('.'))
            else {
                continue;
            };
            let beside = |extension: &str| self.get(&format!("{folder}/{stem}.{extension}"));
            let mut add = |level| packs.entry(pack.to_owned()).or_default().push(level);
            if game.extensions().contains(&extension) {
                let companion = beside("json").map(|file| json::decode(&file.bytes));
                let levels = game
                    .split(&file.bytes, companion.as_deref())
                    .map_or_else(|problem| vec![Err(problem.into())], |all| all.levels);
                for level in levels {
                    match level {
                        Ok(text) => add(File {
                            origin: file.origin.clone(),
                            bytes: text.into_bytes().into(),
                        }),
                        Err(problems) => report(problems.in_file(&file.origin)),
                    }
                }
            } else if extension == "json"
                && game.extensions().iter().all(|extension| beside(extension).is_none())
            {
                add(file.clone());
            }
        }
        packs
    }

    /// The sound files, by name.
    pub fn sounds(&self) -> Vec<(String, Cow<'static, [u8]>)> {
        let sounds = self.list("assets/sounds", ".ogg");
        sounds.map(|(name, file)| (name.to_owned(), file.bytes.clone())).collect()
    }
}

fn name_of(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy().to_lowercase()).collect::<Vec<_>>().join("/")
}

/// The N of `Level_N.json` or `Level_N.sok`, in any letter case.
pub fn level_number(path: &Path) -> Option<usize> {
    let name = path.file_stem()?.to_str()?.to_lowercase();
    name.strip_prefix("level_")?.parse::<u32>().ok()?.try_into().ok()
}

/// Editors and file managers leave such files beside people's own.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Reads a file, unless it is over the limit for levels.
pub fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    read_up_to(path, MAX_FILE_BYTES)
}

fn read_up_to(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let (size, mut bytes) = (file.metadata()?.len(), Vec::new());
    if size <= limit {
        bytes.reserve(size as usize + 1);
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    }
    check_size(size.max(bytes.len() as u64), limit).map_err(io::Error::other)?;
    Ok(bytes)
}

pub fn check_size(bytes: u64, limit: u64) -> Result<(), String> {
    if bytes > limit { Err(format!("it is over the limit of {} MB", limit >> 20)) } else { Ok(()) }
}
