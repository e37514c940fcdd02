//! The 2D pass: flats and cutouts, in the order in which they were added.

use scene::{FlatBatch, Frame, Resources};

use crate::bins::Bins;
use crate::raster::Area;
use crate::tile::Tile;
use crate::{cutouts, flats};

/// Each is named by its place in the canvas.
enum Item {
    Flat { batch: usize, flat: u32 },
    Cutout { layer: usize, placed: cutouts::Placed },
}

#[derive(Default)]
pub struct CanvasPass(Bins<Item>);

impl CanvasPass {
    /// Returns how many triangles it looked at.
    pub fn prepare(&mut self, frame: &Frame, resources: &Resources) -> usize {
        self.0.reset(frame.size);
        let (batches, mut triangles) = (frame.canvas.batches(), 0);
        let mut layers = frame.canvas.cutout_layers().iter().enumerate().peekable();
        for batch in 0..=batches.len() {
            while let Some((number, (_, layer))) = layers.next_if(|(_, (after, _))| *after == batch)
            {
                let list = resources.cutouts(layer.list);
                triangles += 2 * list.len();
                for placed in list.iter().filter_map(|cutout| cutouts::Placed::of(cutout, layer)) {
                    self.0.add(placed.area(), || Item::Cutout { layer: number, placed });
                }
            }
            triangles += batches
                .get(batch)
                .and_then(|flats| self.add_flats(batch, flats, frame, resources))
                .unwrap_or(0);
        }
        triangles
    }

    fn add_flats(
        &mut self,
        number: usize,
        batch: &FlatBatch,
        frame: &Frame,
        resources: &Resources,
    ) -> Option<usize> {
        let mesh = resources.mesh(batch.mesh)?;
        let clip = batch.clip.map_or(Area::ALL, |clip| Area {
            min: clip.min.round().as_ivec2(),
            max: clip.max.round().as_ivec2(),
        });
        for index in batch.flats.clone() {
            let flat = &frame.canvas.flats()[index as usize];
            let area =
                Area::around(mesh.vertices.iter().map(|vertex| flats::pixel_of(vertex, flat)));
            self.0.add(area.within(clip).unwrap_or_default(), || Item::Flat {
                batch: number,
                flat: index,
            });
        }
        Some(mesh.triangles() * batch.flats.len())
    }

    #[inline(always)]
    pub fn draw(&self, tile: &mut Tile, frame: &Frame, resources: &Resources) {
        let canvas = &frame.canvas;
        // What refers to a texture that has been freed draws nothing.
        for (area, item) in self.0.in_tile(tile.area) {
            _ = match item {
                &Item::Flat { batch, flat } => flats::draw(
                    tile,
                    area,
                    (&canvas.batches()[batch], &canvas.flats()[flat as usize]),
                    canvas.atlas,
                    resources,
                ),
                Item::Cutout { layer, placed } => {
                    placed.draw(tile, area, &canvas.cutout_layers()[*layer].1, resources)
                }
            };
        }
    }
}
