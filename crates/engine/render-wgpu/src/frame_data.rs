//! What is uploaded afresh for each frame: the uniforms and the instances.

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use scene::glam::{Mat4, Vec4};
use scene::{Frame, Solid, Vec3};

use crate::targets::Targets;
use crate::{device::Gpu, pipelines, pipelines::Pipelines};

const FIRST_INSTANCE_BYTES: u64 = 1 << 18;

/// `Globals` in `common.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
struct Globals {
    world_to_clip: Mat4,
    world_to_shadow: Mat4,
    halfway: Vec4,
    key_direction: Vec4,
    key: Vec4,
    fill_direction: Vec4,
    fill: Vec4,
    sky: Vec4,
    ground: Vec4,
    backdrop_top: Vec4,
    backdrop_bottom: Vec4,
    screen: Vec4,
}

impl Globals {
    fn of(frame: &Frame) -> Self {
        let (camera, lights) = (&frame.world.camera, &frame.world.lights);
        let padded = |vector: Vec3| vector.extend(0.0);
        let key_direction = lights.key_direction.normalize_or_zero();
        let shadow_strength = f32::from(frame.has_shadows());
        Self {
            world_to_clip: camera.world_to_clip(),
            world_to_shadow: lights.world_to_shadow(),
            halfway: padded(frame.world.halfway()),
            key_direction: padded(key_direction),
            key: padded(lights.key),
            fill_direction: padded(lights.fill_direction.normalize_or_zero()),
            fill: padded(lights.fill),
            sky: padded(lights.sky),
            ground: padded(lights.ground),
            backdrop_top: padded(frame.backdrop.top.linear()),
            backdrop_bottom: padded(frame.backdrop.bottom.linear()),
            screen: (frame.size.as_vec2(), lights.shadow_texel(), shadow_strength).into(),
        }
    }
}

pub struct FrameData {
    pub globals_binding: wgpu::BindGroup,
    pub shadow_binding: wgpu::BindGroup,
    /// Every batch of solids in the frame's order, then the flats.
    pub instances: wgpu::Buffer,
    pub flats_offset: u64,
    globals_buffer: wgpu::Buffer,
    globals: Globals,
}

impl FrameData {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines, targets: &Targets) -> Self {
        let globals_buffer =
            gpu.buffer("globals", size_of::<Globals>() as u64, wgpu::BufferUsages::UNIFORM);
        let globals_binding = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipelines.globals_layout,
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: globals_buffer.as_entire_binding(),
            }],
        });
        let comparison = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let shadow_binding = pipelines::texture_binding(
            &gpu.device,
            &pipelines.shadow_layout,
            &targets.shadow,
            &comparison,
        );
        Self {
            globals_binding,
            shadow_binding,
            instances: gpu.buffer("instances", FIRST_INSTANCE_BYTES, wgpu::BufferUsages::VERTEX),
            flats_offset: 0,
            globals_buffer,
            globals: Globals::zeroed(),
        }
    }

    pub fn upload(&mut self, gpu: &mut Gpu, frame: &Frame) {
        let globals = Globals::of(frame);
        if globals != self.globals {
            gpu.write(&self.globals_buffer, 0, size_of::<Globals>(), [bytes_of(&globals)]);
            self.globals = globals;
        }
        let solids = || frame.world.batches().map(|batch| cast_slice::<Solid, u8>(&batch.solids));
        let flats: &[u8] = cast_slice(frame.canvas.flats());
        let solid_bytes: usize = solids().map(<[u8]>::len).sum();
        self.flats_offset = solid_bytes as u64;
        gpu.reserve(&mut self.instances, "instances", (solid_bytes + flats.len()) as u64);
        gpu.write(&self.instances, 0, solid_bytes + flats.len(), solids().chain([flats]));
    }
}
