//! All meshes, in one vertex buffer and one index buffer with free lists.

use std::ops::Range;

use range_alloc::RangeAllocator;
use scene::{Mesh, MeshId, Resources, Revision, Vertex};

use crate::device::Gpu;

const FIRST_VERTICES: u32 = 1 << 15;
const FIRST_INDICES: u32 = 1 << 17;

#[derive(Clone)]
struct Placed {
    vertices: Range<u32>,
    indices: Range<u32>,
}

pub struct MeshPool {
    pub vertex_buffer: wgpu::Buffer,
    pub index_buffer: wgpu::Buffer,
    free_vertices: RangeAllocator<u32>,
    free_indices: RangeAllocator<u32>,
    placed: Vec<Option<Placed>>,
}

impl MeshPool {
    pub fn new(gpu: &Gpu) -> Self {
        Self::with_room(gpu, FIRST_VERTICES, FIRST_INDICES)
    }

    fn with_room(gpu: &Gpu, vertices: u32, indices: u32) -> Self {
        let vertex_bytes = u64::from(vertices) * size_of::<Vertex>() as u64;
        Self {
            vertex_buffer: gpu.buffer("vertices", vertex_bytes, wgpu::BufferUsages::VERTEX),
            index_buffer: gpu.buffer("indices", u64::from(indices) * 4, wgpu::BufferUsages::INDEX),
            free_vertices: RangeAllocator::new(0..vertices),
            free_indices: RangeAllocator::new(0..indices),
            placed: Vec::new(),
        }
    }

    /// Empty for a mesh that has been freed.
    pub fn indices(&self, id: MeshId) -> Range<u32> {
        self.placed.get(id.index()).cloned().flatten().map_or(0..0, |placed| placed.indices)
    }

    pub fn update(&mut self, gpu: &mut Gpu, resources: &Resources, seen: Revision) {
        if resources.meshes_since(seen).all(|(id, mesh)| self.replace(gpu, id, mesh)) {
            return;
        }
        // Out of room: pack everything afresh, with as much again to spare.
        let all = || resources.meshes_since(Revision::default());
        let room = |len: fn(&Mesh) -> usize, least: u32| {
            (2 * all().filter_map(|(_, mesh)| mesh.map(len)).sum::<usize>() as u32).max(least)
        };
        let vertices = room(|mesh| mesh.vertices.len(), FIRST_VERTICES);
        *self = Self::with_room(gpu, vertices, room(|mesh| mesh.indices.len(), FIRST_INDICES));
        gpu.count_created();
        let all_placed = all().all(|(id, mesh)| self.replace(gpu, id, mesh));
        assert!(all_placed, "the new pool has room for every mesh");
    }

    /// False if there is no room.
    fn replace(&mut self, gpu: &mut Gpu, id: MeshId, mesh: Option<&Mesh>) -> bool {
        self.placed.resize(self.placed.len().max(id.index() + 1), None);
        if let Some(old) = self.placed[id.index()].take() {
            self.free_vertices.free_range(old.vertices);
            self.free_indices.free_range(old.indices);
        }
        let Some(mesh) = mesh.filter(|mesh| !mesh.indices.is_empty()) else { return true };
        let vertices = self.free_vertices.allocate_range(mesh.vertices.len() as u32);
        let indices = self.free_indices.allocate_range(mesh.indices.len() as u32);
        let (Ok(vertices), Ok(indices)) = (vertices, indices) else { return false };

        // GLES 3.0 has no base vertex, so the indices themselves say where the vertices went.
        let rebased: Vec<u32> = mesh.indices.iter().map(|index| index + vertices.start).collect();
        write(gpu, &self.vertex_buffer, vertices.start, &mesh.vertices);
        write(gpu, &self.index_buffer, indices.start, &rebased);
        self.placed[id.index()] = Some(Placed { vertices, indices });
        true
    }
}

fn write<T: bytemuck::Pod>(gpu: &mut Gpu, buffer: &wgpu::Buffer, first: u32, items: &[T]) {
    let offset = u64::from(first) * size_of::<T>() as u64;
    gpu.write(buffer, offset, size_of_val(items), [bytemuck::cast_slice(items)]);
}
