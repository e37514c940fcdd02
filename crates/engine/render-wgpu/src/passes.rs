//! Turning a frame's batches into draw calls.

use std::ops::Range;

use scene::{CutoutLayer, FlatBatch, Frame, Material, MeshId, Rect, RenderStats, Vec2};
use spans::Span;
use wgpu::{LoadOp, Operations, RenderPass, StoreOp};

use crate::{WgpuRenderer, cutouts::LAYER_BYTES};

impl WgpuRenderer {
    pub(crate) fn encode_passes(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        onto: &wgpu::TextureView,
    ) -> RenderStats {
        let mut stats = RenderStats::default();
        let shadows = frame.has_shadows();
        if shadows {
            let _span = Span::ShadowPass.enter();
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment: Some(cleared_depth(&self.targets.shadow, StoreOp::Store)),
                timestamp_writes: self.timer.as_ref().map(|timer| timer.marks(true, false)),
                ..Default::default()
            });
            self.bind_geometry(&mut pass);
            pass.set_pipeline(&self.pipelines.shadow);
            self.draw_solids(&mut pass, frame, Material::Lit, &mut stats);
        }

        let _span = Span::MainPass.enter();
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(self.color_attachment(frame, onto))],
            depth_stencil_attachment: Some(cleared_depth(&self.targets.depth, StoreOp::Discard)),
            timestamp_writes: self.timer.as_ref().map(|timer| timer.marks(!shadows, true)),
            ..Default::default()
        });
        self.bind_geometry(&mut pass);
        let uses = |material| frame.world.batches().any(|batch| batch.material == material);
        if uses(Material::Lit) || uses(Material::Trim) {
            pass.set_pipeline(&self.pipelines.lit);
            pass.set_bind_group(1, &self.data.shadow_binding, &[]);
            self.draw_solids(&mut pass, frame, Material::Lit, &mut stats);
            self.draw_solids(&mut pass, frame, Material::Trim, &mut stats);
        }
        // After the opaque things, so that the depth test spares the pixels which they cover.
        if !frame.backdrop.is_plain() {
            pass.set_pipeline(&self.pipelines.backdrop);
            pass.draw(0..3, 0..1);
            stats.draw_calls += 1;
        }
        if uses(Material::Glow) {
            pass.set_pipeline(&self.pipelines.glow);
            self.draw_solids(&mut pass, frame, Material::Glow, &mut stats);
        }
        self.draw_canvas(&mut pass, frame, &mut stats);
        stats
    }

    fn color_attachment<'a>(
        &'a self,
        frame: &Frame,
        onto: &'a wgpu::TextureView,
    ) -> wgpu::RenderPassColorAttachment<'a> {
        let [r, g, b] = frame.backdrop.top.linear().as_dvec3().into();
        let load = LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        let (view, resolve_target, store) = match &self.targets.multisampled {
            Some(multisampled) => (multisampled, Some(onto), StoreOp::Discard),
            None => (onto, None, StoreOp::Store),
        };
        let ops = Operations { load, store };
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops }
    }

    fn bind_geometry(&self, pass: &mut RenderPass) {
        pass.set_bind_group(0, &self.data.globals_binding, &[]);
        pass.set_index_buffer(self.meshes.index_buffer.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(0, self.meshes.vertex_buffer.slice(..));
        pass.set_vertex_buffer(1, self.data.instances.slice(..));
    }

    fn draw_solids(
        &self,
        pass: &mut RenderPass,
        frame: &Frame,
        material: Material,
        stats: &mut RenderStats,
    ) {
        let mut instances = 0..0;
        for batch in frame.world.batches() {
            instances = instances.end..instances.end + batch.solids.len() as u32;
            if batch.material == material {
                self.draw_mesh(pass, batch.mesh, instances.clone(), stats);
            }
        }
    }

    fn draw_canvas(&self, pass: &mut RenderPass, frame: &Frame, stats: &mut RenderStats) {
        let (batches, mut drawn) = (frame.canvas.batches(), 0);
        for (number, (after, layer)) in frame.canvas.cutout_layers().iter().enumerate() {
            self.draw_flats(pass, frame, &batches[drawn..*after], stats);
            self.draw_cutouts(pass, layer, number, stats);
            drawn = *after;
        }
        self.draw_flats(pass, frame, &batches[drawn..], stats);
    }

    fn draw_cutouts(
        &self,
        pass: &mut RenderPass,
        layer: &CutoutLayer,
        number: usize,
        stats: &mut RenderStats,
    ) {
        let textures = [layer.picture, layer.field.0].map(|texture| self.textures.binding(texture));
        let (Some((buffer, count)), [Some(picture), Some(field)]) =
            (self.cutouts.list(layer.list), textures)
        else {
            return;
        };
        pass.set_pipeline(&self.pipelines.cutout);
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.set_bind_group(1, picture, &[]);
        pass.set_bind_group(2, field, &[]);
        pass.set_bind_group(3, &self.cutouts.binding, &[(number * LAYER_BYTES) as u32]);
        pass.draw(0..4, 0..*count);
        stats.draw_calls += 1;
        stats.triangles += 2 * *count as usize;
    }

    fn draw_flats(
        &self,
        pass: &mut RenderPass,
        frame: &Frame,
        batches: &[FlatBatch],
        stats: &mut RenderStats,
    ) {
        if batches.is_empty() {
            return;
        }
        pass.set_pipeline(&self.pipelines.flat);
        pass.set_vertex_buffer(0, self.meshes.vertex_buffer.slice(..));
        pass.set_vertex_buffer(1, self.data.instances.slice(self.data.flats_offset..));
        pass.set_bind_group(2, self.textures.binding(frame.canvas.atlas), &[]);
        let screen = Rect::new(Vec2::ZERO, frame.size.as_vec2());
        let mut clip = None;
        for batch in batches {
            let Some(texture) = self.textures.binding(batch.texture) else { continue };
            if batch.clip != clip {
                clip = batch.clip;
                let Rect { min, max } = clip.unwrap_or(screen);
                let [min, max] = [min, max].map(|corner| corner.round().as_uvec2().min(frame.size));
                let size = max.saturating_sub(min);
                pass.set_scissor_rect(min.x, min.y, size.x, size.y);
            }
            pass.set_bind_group(1, texture, &[]);
            self.draw_mesh(pass, batch.mesh, batch.flats.clone(), stats);
        }
        // On GL the scissor would also crop the MSAA resolve that ends the pass.
        if clip.is_some() {
            pass.set_scissor_rect(0, 0, frame.size.x, frame.size.y);
        }
    }

    fn draw_mesh(
        &self,
        pass: &mut RenderPass,
        mesh: MeshId,
        instances: Range<u32>,
        stats: &mut RenderStats,
    ) {
        let indices = self.meshes.indices(mesh);
        stats.draw_calls += 1;
        stats.triangles += indices.len() / 3 * instances.len();
        pass.draw_indexed(indices, 0, instances);
    }
}

fn cleared_depth(
    view: &wgpu::TextureView,
    store: StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(Operations { load: LoadOp::Clear(1.0), store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}
