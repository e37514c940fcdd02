//! The one texture that holds every glyph and icon in use.

use etagere::{BucketedAtlasAllocator, size2};
use rustc_hash::FxHashMap;
use scene::{Rect, Resources, Texture, TextureId, UVec2, vec2};

use crate::Icon;
use crate::field::{EM_TEXELS, Outline};

const SIDE: u32 = 1024;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The quad to draw, from the glyph's origin or the icon's top left.
    pub ems: Rect,
    pub uv: Rect,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Glyph(u16),
    Icon(Icon),
}

pub struct Atlas {
    pub texture: TextureId,
    space: BucketedAtlasAllocator,
    /// `None` for what has nothing to draw, such as a space.
    entries: FxHashMap<Key, Option<Entry>>,
    full: bool,
}

impl Atlas {
    pub fn new(resources: &mut Resources) -> Self {
        Self {
            texture: resources.add_texture(Texture::blank_distances(UVec2::splat(SIDE))),
            space: BucketedAtlasAllocator::new(size2(SIDE as i32, SIDE as i32)),
            entries: FxHashMap::default(),
            full: false,
        }
    }

    /// If this returns true, every earlier entry is void.
    pub fn reset_if_full(&mut self, resources: &mut Resources) -> bool {
        let full = self.full;
        if full {
            resources.free_texture(self.texture);
            *self = Self::new(resources);
        }
        full
    }

    pub fn glyph(
        &mut self,
        resources: &mut Resources,
        id: u16,
        outline: impl FnOnce() -> Outline,
    ) -> Option<Entry> {
        self.entry(resources, Key::Glyph(id), outline)
    }

    pub fn icon(&mut self, resources: &mut Resources, icon: Icon) -> Option<Entry> {
        self.entry(resources, Key::Icon(icon), || Outline::icon(icon))
    }

    fn entry(
        &mut self,
        resources: &mut Resources,
        key: Key,
        outline: impl FnOnce() -> Outline,
    ) -> Option<Entry> {
        if let Some(&entry) = self.entries.get(&key) {
            return entry;
        }
        let entry = self.add(resources, &outline());
        self.entries.insert(key, entry);
        entry
    }

    fn add(&mut self, resources: &mut Resources, outline: &Outline) -> Option<Entry> {
        let (bounds, values) = outline.field()?;
        let size = bounds.size().as_ivec2();
        let Some(place) = self.space.allocate(size2(size.x + 1, size.y + 1)) else {
            self.full = true;
            return None;
        };
        let corner = place.rectangle.min;
        let rows = resources.edit_rows(self.texture, corner.y as u32..(corner.y + size.y) as u32);
        for (row, values) in rows.chunks_mut(SIDE as usize).zip(values.chunks(size.x as usize)) {
            row[corner.x as usize..][..values.len()].copy_from_slice(values);
        }
        let side = SIDE as f32;
        Some(Entry {
            ems: Rect { min: bounds.min / EM_TEXELS, max: bounds.max / EM_TEXELS },
            uv: Rect::new(vec2(corner.x as f32, corner.y as f32) / side, bounds.size() / side),
        })
    }
}
