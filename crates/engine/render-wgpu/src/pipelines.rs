//! Every pipeline, compiled once when the renderer is made.

use scene::{Cutout, Flat, Solid, Vertex};
use wgpu::{BindGroupLayout, BindingType, Device, RenderPipeline, VertexBufferLayout};

use crate::targets::{DEPTH_FORMAT, SHADOW_FORMAT, Targets};

const SHADERS: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/world.wgsl"),
    include_str!("shaders/canvas.wgsl"),
    include_str!("shaders/cutout.wgsl"),
);

const VERTEX: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x4, 2 => Float32x2, 3 => Unorm8x4],
};
const SOLID: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Solid>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x3, 7 => Unorm8x4],
};
const FLAT: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Flat>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Unorm8x4, 9 => Unorm8x4, 10 => Uint32
    ],
};
const CUTOUT: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Cutout>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32, 3 => Uint16x2, 4 => Uint16x4],
};

pub struct Pipelines {
    pub globals_layout: BindGroupLayout,
    pub shadow_layout: BindGroupLayout,
    pub picture_layout: BindGroupLayout,
    pub layer_layout: BindGroupLayout,
    pub shadow: RenderPipeline,
    pub lit: RenderPipeline,
    pub backdrop: RenderPipeline,
    pub glow: RenderPipeline,
    pub flat: RenderPipeline,
    pub cutout: RenderPipeline,
}

/// How one pipeline differs from the others.
struct Recipe<'a> {
    /// Its entry points are `<name>_vertex` and `<name>_fragment`.
    name: &'a str,
    layouts: &'a [Option<&'a BindGroupLayout>],
    buffers: &'a [Option<VertexBufferLayout<'a>>],
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Shadow,
    Opaque,
    Behind,
    SeeThrough,
    Overlay,
}

impl Pipelines {
    pub fn new(device: &Device, targets: &Targets) -> Self {
        let uniform = |has_dynamic_offset| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let globals_layout = layout(device, wgpu::ShaderStages::VERTEX_FRAGMENT, &[uniform(false)]);
        let layer_layout = layout(device, wgpu::ShaderStages::VERTEX_FRAGMENT, &[uniform(true)]);
        let shadow_layout = texture_layout(
            device,
            wgpu::TextureSampleType::Depth,
            wgpu::SamplerBindingType::Comparison,
        );
        let picture_layout = texture_layout(
            device,
            wgpu::TextureSampleType::Float { filterable: true },
            wgpu::SamplerBindingType::Filtering,
        );
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SHADERS.into()),
        });

        let build = |name, layouts: &[_], buffers: &[_], stage| {
            pipeline(device, &module, targets, Recipe { name, layouts, buffers, stage })
        };
        let (globals, picture) = (Some(&globals_layout), Some(&picture_layout));
        let solids = [Some(VERTEX), Some(SOLID)];
        Self {
            shadow: build("shadow", &[globals], &solids, Stage::Shadow),
            lit: build("lit", &[globals, Some(&shadow_layout)], &solids, Stage::Opaque),
            backdrop: build("backdrop", &[globals], &[], Stage::Behind),
            glow: build("glow", &[globals], &solids, Stage::SeeThrough),
            flat: build(
                "flat",
                &[globals, picture, picture],
                &[Some(VERTEX), Some(FLAT)],
                Stage::Overlay,
            ),
            cutout: build(
                "cutout",
                &[globals, picture, picture, Some(&layer_layout)],
                &[Some(CUTOUT)],
                Stage::Overlay,
            ),
            globals_layout,
            layer_layout,
            shadow_layout,
            picture_layout,
        }
    }
}

fn pipeline(
    device: &Device,
    module: &wgpu::ShaderModule,
    targets: &Targets,
    recipe: Recipe,
) -> RenderPipeline {
    let Recipe { name, layouts, buffers, stage } = recipe;
    let (vertex_entry, fragment_entry) = (format!("{name}_vertex"), format!("{name}_fragment"));
    let (is_shadow, is_solid) =
        (stage == Stage::Shadow, matches!(stage, Stage::Shadow | Stage::Opaque));
    let blends = matches!(stage, Stage::SeeThrough | Stage::Overlay);
    let color = [Some(wgpu::ColorTargetState {
        blend: blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        ..targets.format.into()
    })];
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: layouts,
        ..Default::default()
    });
    let slope_bias = wgpu::DepthBiasState { constant: 2, slope_scale: 2.0, clamp: 0.0 };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(name),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(&vertex_entry),
            compilation_options: Default::default(),
            buffers,
        },
        primitive: wgpu::PrimitiveState {
            // With no mesh, a shader makes its own corners.
            topology: if buffers.len() < 2 {
                wgpu::PrimitiveTopology::TriangleStrip
            } else {
                Default::default()
            },
            cull_mode: (is_solid || stage == Stage::SeeThrough).then_some(wgpu::Face::Back),
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: if is_shadow { SHADOW_FORMAT } else { DEPTH_FORMAT },
            depth_write_enabled: Some(is_solid),
            depth_compare: Some(match stage {
                Stage::Overlay => wgpu::CompareFunction::Always,
                _ => wgpu::CompareFunction::LessEqual,
            }),
            stencil: Default::default(),
            bias: if is_shadow { slope_bias } else { Default::default() },
        }),
        multisample: wgpu::MultisampleState {
            count: if is_shadow { 1 } else { targets.samples },
            ..Default::default()
        },
        fragment: (!is_shadow).then_some(wgpu::FragmentState {
            module,
            entry_point: Some(&fragment_entry),
            compilation_options: Default::default(),
            targets: &color,
        }),
        multiview_mask: None,
        cache: None,
    })
}

fn layout(
    device: &Device,
    visibility: wgpu::ShaderStages,
    types: &[BindingType],
) -> BindGroupLayout {
    let entry =
        |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

fn texture_layout(
    device: &Device,
    sample_type: wgpu::TextureSampleType,
    sampler: wgpu::SamplerBindingType,
) -> BindGroupLayout {
    let view_dimension = wgpu::TextureViewDimension::D2;
    let texture = BindingType::Texture { sample_type, view_dimension, multisampled: false };
    layout(device, wgpu::ShaderStages::VERTEX_FRAGMENT, &[texture, BindingType::Sampler(sampler)])
}

pub fn texture_binding(
    device: &Device,
    layout: &BindGroupLayout,
    view: &wgpu::TextureView,
    sampler: &wgpu::Sampler,
) -> wgpu::BindGroup {
    let entries = [
        wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(view) },
        wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(sampler) },
    ];
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
