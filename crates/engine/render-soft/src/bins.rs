//! Shapes, sorted by the tiles that they touch.

use scene::UVec2;

use crate::raster::Area;
use crate::tile::TILE_ROWS;

pub struct Bins<T> {
    screen: Area,
    shapes: Vec<(Area, T)>,
    /// For each tile, its shapes in the order in which they were added.
    tiles: Vec<Vec<u32>>,
}

impl<T> Default for Bins<T> {
    fn default() -> Self {
        Self { screen: Area::default(), shapes: Vec::new(), tiles: Vec::new() }
    }
}

impl<T> Bins<T> {
    pub fn reset(&mut self, size: UVec2) {
        self.screen = Area::of(size);
        self.shapes.clear();
        self.tiles.iter_mut().for_each(Vec::clear);
        self.tiles.resize_with((size.y as usize).div_ceil(TILE_ROWS), Vec::new);
    }

    #[inline]
    pub fn add(&mut self, area: Area, shape: impl FnOnce() -> T) {
        let Some(area) = area.within(self.screen) else { return };
        let touched = area.min.y as usize / TILE_ROWS..(area.max.y as usize).div_ceil(TILE_ROWS);
        self.tiles[touched].iter_mut().for_each(|tile| tile.push(self.shapes.len() as u32));
        self.shapes.push((area, shape()));
    }

    /// The shapes that touch a tile, each with the part of the tile that it may cover.
    pub fn in_tile(&self, tile: Area) -> impl Iterator<Item = (Area, &T)> {
        self.tiles[tile.min.y as usize / TILE_ROWS].iter().filter_map(move |&index| {
            let (area, shape) = &self.shapes[index as usize];
            Some((area.within(tile)?, shape))
        })
    }
}
