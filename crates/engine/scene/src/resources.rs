//! Meshes, textures and lists of cutouts, behind handles that outlive any renderer.
//!
//! Every change is stamped with a [`Revision`]. A renderer remembers the last one that it saw and
//! asks what has changed since, so a new renderer uploads everything and the game never notices.

mod cutout_list;

use std::ops::Range;

pub use cutout_list::CutoutList;
use glam::{UVec2, vec2};

use crate::{Mesh, Texture, Vertex};

/// Texture edits are tracked in bands of this many rows.
const BAND_ROWS: u32 = 32;

/// The default is before everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Revision(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct MeshId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct TextureId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct CutoutsId(u32);

impl CutoutsId {
    /// Small and dense, for a backend's own tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl MeshId {
    /// The square from -1 to 1, with texture coordinates from 0 to 1.
    pub const QUAD: Self = Self(0);

    /// Small and dense, for a backend's own tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl TextureId {
    /// One white texel.
    pub const WHITE: Self = Self(0);

    /// Small and dense, for a backend's own tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
struct Slot<T> {
    content: Option<T>,
    replaced: Revision,
}

/// Slots that are used again once they are freed.
#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
struct Pool<T> {
    slots: Vec<Slot<T>>,
    free: Vec<u32>,
}

impl<T> Pool<T> {
    const EMPTY: Self = Self { slots: Vec::new(), free: Vec::new() };

    fn add(&mut self, content: T, now: Revision) -> u32 {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { content: None, replaced: now });
            self.slots.len() as u32 - 1
        });
        self.slots[index as usize] = Slot { content: Some(content), replaced: now };
        index
    }

    fn live(&mut self, index: u32) -> &mut T {
        self.slots[index as usize].content.as_mut().expect("the handle was freed")
    }

    fn replace(&mut self, index: u32, content: T, now: Revision) {
        *self.live(index) = content;
        self.slots[index as usize].replaced = now;
    }

    fn free(&mut self, index: u32, now: Revision) {
        self.live(index);
        self.slots[index as usize] = Slot { content: None, replaced: now };
        self.free.push(index);
    }

    fn replaced_since(&self, seen: Revision) -> impl Iterator<Item = (u32, Option<&T>)> {
        let changed = (0..).zip(&self.slots).filter(move |(_, slot)| slot.replaced > seen);
        changed.map(|(index, slot)| (index, slot.content.as_ref()))
    }
}

#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
struct Banded {
    texture: Texture,
    edited: Vec<Revision>,
}

#[cfg_attr(feature = "dump", derive(serde::Serialize, serde::Deserialize))]
pub struct Resources {
    revision: Revision,
    meshes: Pool<Mesh>,
    textures: Pool<Banded>,
    cutouts: Pool<CutoutList>,
}

impl Default for Resources {
    fn default() -> Self {
        let mut new = Self {
            revision: Revision(0),
            meshes: Pool::EMPTY,
            textures: Pool::EMPTY,
            cutouts: Pool::EMPTY,
        };
        new.add_mesh(Mesh::grid(2, 2, |x, y| {
            let uv = vec2(x as f32, y as f32);
            Vertex { uv, ..Vertex::flat(uv * 2.0 - 1.0) }
        }));
        new.add_texture(Texture::picture(UVec2::ONE, vec![255; 4]));
        new
    }
}

impl Resources {
    pub fn revision(&self) -> Revision {
        self.revision
    }

    fn next_revision(&mut self) -> Revision {
        self.revision.0 += 1;
        self.revision
    }

    pub fn add_mesh(&mut self, mesh: Mesh) -> MeshId {
        let now = self.next_revision();
        MeshId(self.meshes.add(mesh, now))
    }

    /// `None` once it has been freed.
    pub fn mesh(&self, id: MeshId) -> Option<&Mesh> {
        self.meshes.slots[id.index()].content.as_ref()
    }

    pub fn replace_mesh(&mut self, id: MeshId, mesh: Mesh) {
        let now = self.next_revision();
        self.meshes.replace(id.0, mesh, now);
    }

    /// The handle must not be used again.
    pub fn free_mesh(&mut self, id: MeshId) {
        let now = self.next_revision();
        self.meshes.free(id.0, now);
    }

    pub fn add_texture(&mut self, texture: Texture) -> TextureId {
        let now = self.next_revision();
        let edited = vec![Revision::default(); texture.size.y.div_ceil(BAND_ROWS) as usize];
        TextureId(self.textures.add(Banded { texture, edited }, now))
    }

    /// `None` once it has been freed.
    pub fn texture(&self, id: TextureId) -> Option<&Texture> {
        Some(&self.textures.slots[id.index()].content.as_ref()?.texture)
    }

    /// The handle must not be used again.
    pub fn free_texture(&mut self, id: TextureId) {
        let now = self.next_revision();
        self.textures.free(id.0, now);
    }

    /// Some whole rows of a texture that has no mipmaps, to write to.
    pub fn edit_rows(&mut self, id: TextureId, rows: Range<u32>) -> &mut [u8] {
        let now = self.next_revision();
        let Banded { texture, edited } = self.textures.live(id.0);
        edited[(rows.start / BAND_ROWS) as usize..rows.end.div_ceil(BAND_ROWS) as usize].fill(now);
        let row_bytes = (texture.size.x * texture.kind.texel_bytes()) as usize;
        &mut texture.levels[0][rows.start as usize * row_bytes..rows.end as usize * row_bytes]
    }

    /// An empty list.
    pub fn add_cutouts(&mut self, capacity: usize) -> CutoutsId {
        let now = self.next_revision();
        CutoutsId(self.cutouts.add(CutoutList::new(capacity, now), now))
    }

    /// The handle must not be used again.
    pub fn free_cutouts(&mut self, id: CutoutsId) {
        let now = self.next_revision();
        self.cutouts.free(id.0, now);
    }

    pub fn cutouts(&self, id: CutoutsId) -> &CutoutList {
        self.cutouts.slots[id.index()].content.as_ref().expect("the handle was freed")
    }

    pub fn edit_cutouts(&mut self, id: CutoutsId) -> &mut CutoutList {
        let now = self.next_revision();
        let list = self.cutouts.live(id.0);
        list.now = now;
        list
    }

    /// Lists added or freed (`None`) after `seen`.
    pub fn cutouts_replaced_since(
        &self,
        seen: Revision,
    ) -> impl Iterator<Item = (CutoutsId, Option<&CutoutList>)> {
        self.cutouts.replaced_since(seen).map(|(index, list)| (CutoutsId(index), list))
    }

    pub fn cutout_lists(&self) -> impl Iterator<Item = (CutoutsId, &CutoutList)> {
        self.cutouts_replaced_since(Revision::default()).filter_map(|(id, list)| Some((id, list?)))
    }

    /// Meshes added, replaced or freed (`None`) after `seen`.
    pub fn meshes_since(&self, seen: Revision) -> impl Iterator<Item = (MeshId, Option<&Mesh>)> {
        self.meshes.replaced_since(seen).map(|(index, mesh)| (MeshId(index), mesh))
    }

    /// Textures added or freed (`None`) after `seen`.
    pub fn textures_since(
        &self,
        seen: Revision,
    ) -> impl Iterator<Item = (TextureId, Option<&Texture>)> {
        let replaced = self.textures.replaced_since(seen);
        replaced.map(|(index, banded)| (TextureId(index), banded.map(|banded| &banded.texture)))
    }

    /// Rows edited after `seen`, in textures that were there before it.
    pub fn edits_since(
        &self,
        seen: Revision,
    ) -> impl Iterator<Item = (TextureId, &Texture, Range<u32>)> {
        let older = (0..).zip(&self.textures.slots).filter(move |(_, slot)| slot.replaced <= seen);
        older.filter_map(move |(index, slot)| {
            let Banded { texture, edited } = slot.content.as_ref()?;
            let first = edited.iter().position(|&band| band > seen)? as u32;
            let last = edited.iter().rposition(|&band| band > seen)? as u32;
            let rows = first * BAND_ROWS..((last + 1) * BAND_ROWS).min(texture.size.y);
            Some((TextureId(index), texture, rows))
        })
    }
}
