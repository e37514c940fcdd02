//! The [`Renderer`] that needs no GPU.
//!
//! Shapes are sorted into tiles, each a few rows of the screen, and the tiles are drawn in parallel.
//! One rasteriser serves the shadow map, the world and the canvas, four pixels at a time. Meshes and
//! textures are read where they are, so nothing is uploaded and no device can be lost.

mod bins;
mod canvas;
mod cutouts;
mod flats;
mod geometry;
mod lanes;
mod lighting;
mod raster;
mod sampler;
mod shadows;
mod tile;
mod window;
mod world;

use std::sync::Mutex;
use std::time::Duration;

use canvas::CanvasPass;
use rayon::prelude::*;
use scene::{Frame, RenderError, RenderStats, Renderer, Resources, UVec2};
use spans::Span;
use tile::{SAMPLES, TILE_ROWS, Tile};
pub use window::Handles;
use window::Window;
use world::WorldPass;

const LARGEST_SIDE: u32 = 16_384;

/// Draws on the CPU, with a thread for each core.
pub struct SoftRenderer {
    window: Option<Window>,
    painter: Painter,
    /// `0x00RRGGBB`, when there is no window to draw into.
    pixels: Vec<u32>,
}

struct Painter {
    threads: rayon::ThreadPool,
    /// One for each thread.
    tiles: Vec<Mutex<Tile>>,
    world: WorldPass,
    canvas: CanvasPass,
}

fn unavailable(cause: impl ToString) -> RenderError {
    RenderError::Unavailable(cause.to_string())
}

/// Whether there is anything to draw into.
fn has_pixels(size: UVec2) -> Result<bool, RenderError> {
    if size.max_element() > LARGEST_SIDE {
        return Err(unavailable(format!(
            "{} x {} is over {LARGEST_SIDE} pixels a side",
            size.x, size.y
        )));
    }
    Ok(size.min_element() > 0)
}

impl SoftRenderer {
    /// A renderer that presents to `window`.
    pub fn windowed(window: impl Handles + 'static) -> Result<Self, RenderError> {
        Ok(Self { window: Some(Window::new(window)?), ..Self::offscreen()? })
    }

    /// A renderer that needs no display.
    pub fn offscreen() -> Result<Self, RenderError> {
        let threads =
            rayon::ThreadPoolBuilder::new().thread_name(|number| format!("soft-{number}"));
        let threads = threads.build().map_err(unavailable)?;
        let count = threads.current_num_threads();
        let painter = Painter {
            threads,
            tiles: std::iter::repeat_with(Mutex::default).take(count).collect(),
            world: WorldPass::new(count),
            canvas: CanvasPass::default(),
        };
        Ok(Self { window: None, painter, pixels: Vec::new() })
    }

    fn paint_offscreen(&mut self, frame: &Frame, resources: &Resources) -> RenderStats {
        self.pixels.resize(frame.size.element_product() as usize, 0);
        self.painter.paint(frame, resources, &mut self.pixels)
    }
}

impl Painter {
    fn paint(&mut self, frame: &Frame, resources: &Resources, pixels: &mut [u32]) -> RenderStats {
        let Self { threads, tiles, world, canvas } = self;
        let casters = {
            let _span = Span::ShadowPass.enter();
            threads.install(|| world.draw_shadows(frame, resources))
        };
        let _span = Span::MainPass.enter();
        let triangles = threads.install(|| {
            let counts = rayon::join(
                || world.prepare(frame, resources),
                || canvas.prepare(frame, resources),
            );
            let rows = pixels.par_chunks_mut(frame.size.x as usize * TILE_ROWS);
            rows.enumerate().for_each(|(number, pixels)| {
                let tile = &tiles[rayon::current_thread_index().expect("it is one of ours")];
                let tile = &mut *tile.lock().expect("no tile has panicked");
                paint_tile(tile, number, (world, canvas), (frame, resources), pixels);
            });
            casters + counts.0 + counts.1
        });
        RenderStats { draw_calls: frame.draw_calls(), triangles, ..RenderStats::default() }
    }
}

/// All that it calls is inlined, so that it is compiled again for newer processors.
#[multiversion::multiversion(targets("x86_64+avx2+fma+bmi2"))]
fn paint_tile(
    tile: &mut Tile,
    number: usize,
    passes: (&WorldPass, &CanvasPass),
    scene: (&Frame, &Resources),
    pixels: &mut [u32],
) {
    tile.begin(number, scene.0);
    passes.0.draw(tile, scene.0, scene.1);
    passes.1.draw(tile, scene.0, scene.1);
    tile.resolve(pixels);
}

impl Renderer for SoftRenderer {
    fn describe(&self) -> String {
        format!("soft on {} threads, {}x MSAA", self.painter.tiles.len(), SAMPLES.len())
    }

    fn render(&mut self, frame: &Frame, resources: &Resources) -> Result<RenderStats, RenderError> {
        if !has_pixels(frame.size)? {
            return Ok(RenderStats::default());
        }
        let _span = Span::Present.enter();
        match &mut self.window {
            Some(window) => {
                window.present(frame.size, |pixels| self.painter.paint(frame, resources, pixels))
            }
            None => Ok(self.paint_offscreen(frame, resources)),
        }
    }

    fn capture(&mut self, frame: &Frame, resources: &Resources) -> Result<Vec<u8>, RenderError> {
        if !has_pixels(frame.size)? {
            return Ok(Vec::new());
        }
        self.paint_offscreen(frame, resources);
        Ok(self.pixels.iter().flat_map(|pixel| (pixel << 8 | 0xff).to_be_bytes()).collect())
    }

    fn finish(&mut self) -> Option<Duration> {
        None
    }
}
