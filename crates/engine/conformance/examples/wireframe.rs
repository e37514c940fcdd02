//! A whole backend on the public API: it draws the edges of everything in a frame.
//!
//! ```text
//! quintet capture tanks --size 540x960 --dump tanks.frame
//! cargo run -p conformance --example wireframe -- tanks.frame tanks.png
//! ```

use std::time::Duration;

use image::RgbaImage;
use scene::{
    Color, Frame, Mesh, Quat, RenderError, RenderStats, Renderer, Resources, Vec2, Vertex, vec2,
};

#[derive(Default)]
struct Wireframe(RgbaImage);

impl Wireframe {
    fn outline(&mut self, corners: &[Vec2], color: Color) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let steps = (to - from).abs().max_element().clamp(1.0, 8192.0).ceil();
            for step in 0..=steps as u32 {
                // A negative coordinate wraps round to one that is far outside.
                let [x, y] =
                    from.lerp(to, step as f32 / steps).floor().as_ivec2().as_uvec2().into();
                if let Some(pixel) = self.0.get_pixel_mut_checked(x, y) {
                    pixel.0[..3].copy_from_slice(&color.0[..3]);
                }
            }
        }
    }

    fn mesh(&mut self, mesh: Option<&Mesh>, color: Color, to_pixel: impl Fn(&Vertex) -> Vec2) {
        // A handle that has been freed draws nothing.
        let Some(Mesh { vertices, indices }) = mesh else { return };
        for triangle in indices.as_chunks::<3>().0 {
            self.outline(&triangle.map(|index| to_pixel(&vertices[index as usize])), color);
        }
    }
}

impl Renderer for Wireframe {
    fn describe(&self) -> String {
        "wireframe".into()
    }

    fn render(&mut self, frame: &Frame, resources: &Resources) -> Result<RenderStats, RenderError> {
        self.0 = RgbaImage::from_pixel(frame.size.x, frame.size.y, Color::BLACK.0.into());
        for batch in frame.world.batches() {
            for solid in &batch.solids {
                self.mesh(resources.mesh(batch.mesh), solid.color, |vertex| {
                    let turned = Quat::from_array(solid.rotation) * (vertex.position * solid.scale);
                    frame.world.camera.project(solid.position + turned)
                });
            }
        }
        for (_, layer) in frame.canvas.cutout_layers() {
            for cutout in resources
                .cutouts(layer.list)
                .iter()
                .filter(|&&cutout| cutout != scene::Cutout::hidden())
            {
                let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
                let placed = |corner| {
                    cutout.center + Vec2::from_angle(cutout.turn).rotate(corner * layer.cell)
                };
                self.outline(
                    &corners.map(|corner: Vec2| layer.transform.transform_point2(placed(corner))),
                    Color::WHITE,
                );
            }
        }
        for batch in frame.canvas.batches() {
            for flat in batch.flats.clone().map(|index| &frame.canvas.flats()[index as usize]) {
                self.mesh(resources.mesh(batch.mesh), flat.fill[0], |vertex| {
                    flat.origin
                        + flat.axes[0] * vertex.position.x
                        + flat.axes[1] * vertex.position.y
                });
            }
        }
        Ok(RenderStats { draw_calls: frame.draw_calls(), ..RenderStats::default() })
    }

    fn capture(&mut self, frame: &Frame, resources: &Resources) -> Result<Vec<u8>, RenderError> {
        self.render(frame, resources).map(|_| self.0.to_vec())
    }

    fn finish(&mut self) -> Option<Duration> {
        None
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [dump, png] =
        [1, 2].map(|place| std::env::args_os().nth(place).ok_or("give a dump, and a PNG to write"));
    let (frame, resources) = scene::dump::read(dump?.as_ref())?;
    let pixels = Wireframe::default().capture(&frame, &resources)?;
    Ok(image::save_buffer(png?, &pixels, frame.size.x, frame.size.y, image::ColorType::Rgba8)?)
}

#[test]
fn it_draws_the_edges_of_a_shape_and_not_its_inside() {
    let (mut frame, resources) = (conformance::blank_frame(40), Resources::default());
    frame.canvas.shape(
        scene::MeshId::QUAD,
        scene::Flat::new(Vec2::splat(20.5), Vec2::splat(10.0), Color::WHITE),
    );
    let picture = conformance::Picture::of(&mut Wireframe::default(), (&frame, &resources));
    assert_eq!([10.0, 15.0, 30.0].map(|x| picture.at(vec2(x, 25.0))[0]), [255, 0, 255]);
}
