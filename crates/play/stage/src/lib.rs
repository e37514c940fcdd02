//! What every game's view stands on: the [`View`] trait, assets, effects and shared looks.

mod effects;
mod pool;
mod screen;
mod sparks;
pub mod symbols;
mod view;

use std::collections::HashMap;

use content::Content;
pub use effects::{Effect, Effects};
pub use pool::{Pool, PoolUse};
use scene::{Canvas, Rect, Resources, Texture, TextureId, UVec2, Vec2};
pub use screen::Screen;
pub use sparks::{Burst, Sparks};
use ui::{Painter, Text};
pub use view::{About, Change, Context, GameInput, Gesture, Loss, Tool, View};

const FONT: &str = "assets/fonts/fredoka-bold.ttf";

/// The settings that change how a game is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Comfort {
    /// Each colour also carries its own symbol.
    pub symbols: bool,
    /// No shaking, confetti, flying debris or idle motion.
    pub reduced_motion: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Picture {
    pub texture: TextureId,
    size: Vec2,
}

impl Picture {
    /// The largest place for it in the middle of `room`, undistorted.
    pub fn fitted(self, room: Rect) -> Rect {
        Rect::centered(room.center(), self.size * (room.size() / self.size).min_element())
    }

    pub fn draw(self, canvas: &mut Canvas, room: Rect) {
        canvas.picture(self.texture, self.fitted(room));
    }
}

/// What the shell and the games share while they run.
pub struct Stage {
    pub content: Content,
    pub resources: Resources,
    pub effects: Effects,
    pub comfort: Comfort,
    /// How strongly idle animation plays, from 0 to 1. It dies away when nothing is touched.
    pub liveliness: f32,
    pub screen: Screen,
    text: Text,
    pictures: HashMap<String, Picture>,
}

impl Stage {
    pub fn new(content: Content) -> Result<Self, String> {
        let mut resources = Resources::default();
        let font = content.get(FONT).expect("the font is embedded");
        let text = Text::new(font.bytes.to_vec(), &mut resources)
            .map_err(|_| format!("{}: this is not a TrueType or OpenType font", font.origin))?;
        Ok(Self {
            content,
            resources,
            effects: Effects::default(),
            comfort: Comfort::default(),
            liveliness: 0.0,
            screen: Screen::default(),
            text,
            pictures: HashMap::new(),
        })
    }

    /// Call before drawing each frame.
    pub fn begin(&mut self, canvas: &mut Canvas) {
        self.text.begin(canvas, &mut self.resources);
    }

    pub fn painter<'a>(&'a mut self, canvas: &'a mut Canvas) -> Painter<'a> {
        Painter { canvas, resources: &mut self.resources, lettering: &mut self.text }
    }

    /// `assets/pictures/<name>.png`, decoded on first use. A missing or broken one is reported
    /// once, and drawn as a placeholder.
    pub fn picture(&mut self, name: &str) -> Picture {
        if let Some(&picture) = self.pictures.get(name) {
            return picture;
        }
        let texture = self.decode(name).unwrap_or_else(|problem| {
            self.effects.push(Effect::Report(problem));
            placeholder()
        });
        let picture =
            Picture { size: texture.size.as_vec2(), texture: self.resources.add_texture(texture) };
        self.pictures.insert(name.to_owned(), picture);
        picture
    }

    fn decode(&self, name: &str) -> Result<Texture, String> {
        let file = self
            .content
            .picture(name)
            .ok_or_else(|| format!("assets/pictures/{name}.png: there is no such picture"))?;
        let picture =
            image::load_from_memory(&file.bytes).map_err(|e| format!("{}: {e}", file.origin))?;
        let picture = picture.into_rgba8();
        Ok(Texture::picture(picture.dimensions().into(), picture.into_raw()))
    }
}

/// A pale chequerboard.
fn placeholder() -> Texture {
    const SIDE: u32 = 64;
    let texel = |index: u32| {
        let is_light = (index % SIDE / 16 + index / SIDE / 16).is_multiple_of(2);
        [255, 255, 255, if is_light { 200 } else { 70 }]
    };
    Texture::picture(UVec2::splat(SIDE), (0..SIDE * SIDE).flat_map(texel).collect())
}
