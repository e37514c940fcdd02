//! Pictures by name: the game's small ones, and photos, which are decoded away from the frame.

use std::collections::HashMap;

use content::File;
use scene::{Canvas, Rect, Texture, TextureId, UVec2, Vec2};

use crate::{Effect, Source, Stage, Task};

const THUMBNAIL_PIXELS: u32 = 512 * 384;

#[derive(Clone, Copy, Debug)]
pub struct Picture {
    pub texture: TextureId,
    pub size: Vec2,
}

impl Picture {
    /// The largest place for it in the middle of `room`, undistorted.
    pub fn fitted(self, room: Rect) -> Rect {
        Rect::centered(room.center(), self.size * (room.size() / self.size).min_element())
    }

    /// The smallest place for it that covers `room`.
    pub fn covering(self, room: Rect) -> Rect {
        Rect::centered(room.center(), self.size * (room.size() / self.size).max_element())
    }

    pub fn draw(self, canvas: &mut Canvas, room: Rect) {
        canvas.picture(self.texture, self.fitted(room));
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Photo {
    /// One of the game's pictures.
    Shipped(String),
    /// The stored copy of one of the player's, by its fingerprint.
    Own(String),
}

impl Photo {
    pub const FILE_PREFIX: &str = "photo.";

    /// The stored files of one of the player's: the copy and its thumbnail.
    pub fn files(&self) -> Option<[String; 2]> {
        let Self::Own(fingerprint) = self else { return None };
        Some(["copy", "thumbnail"].map(|kind| format!("{}{fingerprint}.{kind}", Self::FILE_PREFIX)))
    }

    /// What to store as the thumbnail of a picture.
    pub fn thumbnail_of(texture: &Texture) -> Vec<u8> {
        let level = texture.level_within(2 * THUMBNAIL_PIXELS);
        let (size, texels) = (texture.level_size(level), texture.levels[level].clone());
        photo::encode_png(
            &photo::RgbaImage::from_raw(size.x, size.y, texels).expect("it has that size"),
        )
    }
}

/// The texture of a photo, shrunk if it has more than `pixels`. An error names the file.
pub fn photo_texture(file: &File, pixels: u32) -> Result<Texture, String> {
    let picture =
        photo::decode_opaque(&file.bytes).map_err(|error| format!("{}: {error}", file.origin))?;
    Ok(texture(photo::at_most(picture, pixels)))
}

fn texture(picture: photo::RgbaImage) -> Texture {
    Texture::picture(picture.dimensions().into(), picture.into_raw())
}

#[derive(Default)]
pub(crate) struct Pictures {
    named: HashMap<String, Picture>,
    thumbnails: HashMap<Photo, Picture>,
    loading: Vec<(Photo, Task<Result<Texture, String>>)>,
}

impl Stage {
    /// A picture of `assets/pictures`, decoded on first use.
    pub fn picture(&mut self, name: &str) -> Picture {
        if let Some(decode) = self.picture_decoder(name) {
            self.keep_picture(name.to_owned(), decode());
        }
        self.pictures.named[name]
    }

    /// For decoding one in a job instead. `None` if it has been decoded.
    pub fn picture_decoder(
        &self,
        name: &str,
    ) -> Option<Box<dyn FnOnce() -> Result<Texture, String> + Send>> {
        let file = (!self.pictures.named.contains_key(name)).then(|| self.picture_file(name))?;
        let decode = |file: File| {
            photo::decode(&file.bytes).map_err(|error| format!("{}: {error}", file.origin))
        };
        Some(Box::new(move || file.and_then(decode).map(texture)))
    }

    pub fn keep_picture(&mut self, name: String, texture: Result<Texture, String>) {
        let picture = self.add_picture(texture);
        self.pictures.named.insert(name, picture);
    }

    /// A missing or broken one is reported, and drawn as a placeholder.
    pub fn add_picture(&mut self, texture: Result<Texture, String>) -> Picture {
        let texture = texture.unwrap_or_else(|problem| {
            self.effects.push(Effect::Report(problem));
            placeholder()
        });
        Picture { size: texture.size.as_vec2(), texture: self.resources.add_texture(texture) }
    }

    fn picture_file(&self, name: &str) -> Result<File, String> {
        self.content
            .picture(name)
            .cloned()
            .ok_or_else(|| format!("assets/pictures/{name}: there is no such picture"))
    }

    /// Where a job gets a photo's file. `stored` chooses among [`Photo::files`].
    pub fn photo_source(&self, photo: &Photo, stored: usize) -> Source {
        match photo {
            Photo::Shipped(name) => self
                .content
                .hosted_picture(name)
                .map_or_else(|| Source::Given(Some(self.picture_file(name))), Source::Hosted),
            Photo::Own(_) => {
                Source::Stored(photo.files().expect("it is the player's")[stored].clone())
            }
        }
    }

    /// `None` while it loads.
    pub fn thumbnail(&mut self, photo: &Photo) -> Option<Picture> {
        let known = self.pictures.thumbnails.get(photo).copied();
        if known.is_none() && self.pictures.loading.iter().all(|(loading, _)| loading != photo) {
            let task = self.start(self.photo_source(photo, 1), |file, _| {
                photo_texture(&file.expect("a photo is not picked")?, THUMBNAIL_PIXELS)
            });
            self.pictures.loading.push((photo.clone(), task));
        }
        known
    }

    pub fn is_loading_thumbnails(&self) -> bool {
        !self.pictures.loading.is_empty()
    }

    pub(crate) fn collect_thumbnails(&mut self) {
        for index in (0..self.pictures.loading.len()).rev() {
            if let Some(texture) = self.pictures.loading[index].1.take() {
                let picture = self.add_picture(texture);
                self.pictures
                    .thumbnails
                    .insert(self.pictures.loading.swap_remove(index).0, picture);
            }
        }
    }
}

/// A pale chequerboard.
fn placeholder() -> Texture {
    const SIDE: u32 = 64;
    let texel = |index: u32| {
        let is_light = (index % SIDE / 16 + index / SIDE / 16).is_multiple_of(2);
        [255, 255, 255, if is_light { 200 } else { 70 }]
    };
    Texture::picture(UVec2::splat(SIDE), (0..SIDE * SIDE).flat_map(texel).collect())
}
