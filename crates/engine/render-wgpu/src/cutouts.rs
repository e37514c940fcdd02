//! The GPU's copies of cutout lists, and the uniforms of the layers that draw them.

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use scene::glam::Vec4;
use scene::{
    Body, Color, Cutout, CutoutLayer, CutoutsId, Frame, Resources, Revision, Vec2, field_tiles,
};

use crate::{device::Gpu, pipelines::Pipelines};

/// Each layer's uniforms begin at a multiple of this, which every adapter accepts.
pub const LAYER_BYTES: usize = 256;
const FIRST_LAYERS: usize = 16;

/// `Layer` in `cutout.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Layer {
    axes: [Vec2; 2],
    origin: Vec2,
    grid: Vec2,
    side_scales: [Vec2; 2],
    cell: Vec2,
    tile: Vec2,
    body: Vec4,
    halo: Vec4,
    halo_reach: f32,
    relief: f32,
    seams: f32,
    pixel: f32,
    time: f32,
    glide_seconds: f32,
    tiles_abreast: u32,
    tile_width: f32,
    padding: [u8; LAYER_BYTES - 128],
}

impl Layer {
    fn of(layer: &CutoutLayer) -> Self {
        let (body, relief, seams) = match layer.body {
            Body::Picture { relief, seams } => (Color::WHITE, relief, seams),
            Body::Plain(color) => (color, -1.0, 0.0),
        };
        let (axes, (tile, abreast)) = (layer.transform.matrix2, field_tiles(layer.field.1));
        Self {
            axes: [axes.x_axis, axes.y_axis],
            origin: layer.transform.translation,
            grid: layer.grid.as_vec2(),
            side_scales: layer.side_scales,
            cell: layer.cell,
            tile: Vec2::new(abreast as f32, (layer.field.1 as u32).div_ceil(abreast) as f32)
                .recip(),
            body: body.premultiplied(),
            halo: layer.halo.0.premultiplied(),
            halo_reach: layer.halo.1,
            relief,
            seams,
            pixel: layer.pixel(),
            time: layer.time,
            glide_seconds: layer.glide_seconds.max(1e-4),
            tiles_abreast: abreast,
            tile_width: tile.x as f32,
            padding: [0; _],
        }
    }
}

pub struct Cutouts {
    /// Each list's buffer, and how many it holds.
    lists: Vec<Option<(wgpu::Buffer, u32)>>,
    uniforms: wgpu::Buffer,
    pub binding: wgpu::BindGroup,
    staged: Vec<Layer>,
}

impl Cutouts {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines) -> Self {
        let uniforms =
            gpu.buffer("layers", (FIRST_LAYERS * LAYER_BYTES) as u64, wgpu::BufferUsages::UNIFORM);
        let (binding, staged) = (bind(gpu, pipelines, &uniforms), Vec::with_capacity(FIRST_LAYERS));
        Self { lists: Vec::new(), uniforms, binding, staged }
    }

    /// `None` for a list that is empty, or has been freed.
    pub fn list(&self, id: CutoutsId) -> Option<&(wgpu::Buffer, u32)> {
        self.lists.get(id.index())?.as_ref().filter(|(_, count)| *count > 0)
    }

    pub fn update(&mut self, gpu: &mut Gpu, resources: &Resources, seen: Revision) {
        for (id, list) in resources.cutouts_replaced_since(seen) {
            self.lists.resize_with(self.lists.len().max(id.index() + 1), || None);
            self.lists[id.index()] = list.map(|list| {
                gpu.count_created();
                let bytes = list.capacity().max(1) * size_of::<Cutout>();
                (gpu.buffer("cutouts", bytes as u64, wgpu::BufferUsages::VERTEX), 0)
            });
        }
        for (id, list) in resources.cutout_lists() {
            let (buffer, count) = self.lists[id.index()].as_mut().expect("it was created above");
            *count = list.len() as u32;
            for run in list.edits_since(seen) {
                let (offset, bytes): (_, &[u8]) =
                    (run.start * size_of::<Cutout>(), cast_slice(&list[run]));
                gpu.write(buffer, offset as u64, bytes.len(), [bytes]);
            }
        }
    }

    pub fn upload_layers(&mut self, gpu: &mut Gpu, pipelines: &Pipelines, frame: &Frame) {
        self.staged.clear();
        self.staged.extend(frame.canvas.cutout_layers().iter().map(|(_, layer)| Layer::of(layer)));
        let bytes = self.staged.len() * LAYER_BYTES;
        if bytes as u64 > self.uniforms.size() {
            gpu.reserve(&mut self.uniforms, "layers", bytes as u64);
            self.binding = bind(gpu, pipelines, &self.uniforms);
        }
        gpu.write(&self.uniforms, 0, bytes, self.staged.iter().map(bytes_of));
    }
}

fn bind(gpu: &Gpu, pipelines: &Pipelines, buffer: &wgpu::Buffer) -> wgpu::BindGroup {
    let one_layer =
        wgpu::BufferBinding { buffer, offset: 0, size: wgpu::BufferSize::new(LAYER_BYTES as u64) };
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipelines.layer_layout,
        entries: &[wgpu::BindGroupEntry {
            binding: 0,
            resource: wgpu::BindingResource::Buffer(one_layer),
        }],
    })
}
