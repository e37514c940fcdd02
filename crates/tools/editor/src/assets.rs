//! The pictures that levels can name: the game's own, and those in the designer's folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use content::{Content, File, PICTURE_EXTENSIONS};
use egui::{ColorImage, TextureHandle};

use crate::disk::Step;

const THUMBNAIL_PIXELS: u32 = 128 * 128;

pub struct Assets {
    pub root: PathBuf,
    pub content: Content,
    /// Rises each time that the folder is read again.
    pub revision: u32,
    thumbnails: HashMap<String, Option<TextureHandle>>,
}

pub fn texture(window: &egui::Context, size: [usize; 2], rgba: &[u8]) -> TextureHandle {
    window.load_texture(
        "picture",
        ColorImage::from_rgba_unmultiplied(size, rgba),
        Default::default(),
    )
}

impl Assets {
    pub fn open(root: PathBuf) -> Result<Self, String> {
        Ok(Self {
            content: Content::with_assets_of(&root)?,
            root,
            revision: 0,
            thumbnails: HashMap::new(),
        })
    }

    pub fn refresh(&mut self) -> Result<(), String> {
        *self = Self { revision: self.revision + 1, ..Self::open(self.root.clone())? };
        Ok(())
    }

    /// The pictures in a folder such as `blocks`, in order.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let folder = format!("assets/pictures/{folder}");
        let files = self.content.list(&folder, "").filter_map(|(name, _)| name.rsplit_once('.'));
        let mut names: Vec<_> = files
            .filter(|(_, kind)| PICTURE_EXTENSIONS.contains(kind))
            .map(|(name, _)| name.to_owned())
            .collect();
        names.dedup();
        names
    }

    /// `None` if the picture is missing or damaged.
    pub fn thumbnail(&mut self, window: &egui::Context, name: &str) -> Option<TextureHandle> {
        let decode = || {
            let picture = photo::at_most(
                photo::decode(&self.content.picture(name)?.bytes).ok()?,
                THUMBNAIL_PIXELS,
            );
            Some(texture(window, [picture.width() as usize, picture.height() as usize], &picture))
        };
        self.thumbnails.entry(name.to_owned()).or_insert_with(decode).clone()
    }

    /// Copies a picture into a folder under a name that is free, and returns the name. One of over
    /// `pixels` is shrunk.
    pub fn import(&mut self, path: &Path, folder: &str, pixels: u32) -> Result<String, String> {
        let file = File::read(path, photo::MAX_FILE_BYTES)?;
        let picture =
            photo::decode(&file.bytes).map_err(|error| format!("{}: {error}", file.origin))?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let stem = stem.replace(|letter: char| !letter.is_alphanumeric(), "-");
        self.refresh()?;
        let (taken, numbered) =
            (self.names(folder), (2..).map(|number: u64| format!("{stem}-{number}")));
        let name = [stem.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| !taken.contains(name))
            .expect("some number is free");
        let (kind, bytes) = match crate::disk::extension(path) {
            kind if PICTURE_EXTENSIONS.contains(&&*kind)
                && picture.len() / 4 <= pixels as usize =>
            {
                (kind, file.bytes.into_owned())
            }
            _ => ("png".into(), photo::encode_png(&photo::at_most(picture, pixels))),
        };
        Step::Write(self.root.join(format!("assets/pictures/{folder}/{name}.{kind}")), bytes)
            .take()?;
        self.refresh().map(|()| name)
    }
}
