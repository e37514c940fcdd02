//! Shaped text and icons, drawn from distance fields in one atlas. They stay sharp at any size, and
//! an outline or an underlay is the same field drawn again, fatter.

mod atlas;
mod field;
mod shaper;

use atlas::{Atlas, Entry};
use rustc_hash::FxHashMap;
use scene::{Canvas, Color, Flat, MeshId, Paint, Rect, Resources, Vec2, vec2};
pub use shaper::NoFont;
use shaper::{Shaped, Shaper};

/// Texts made only of these are put together from single characters, so that a counter never needs
/// shaping or memory when it changes.
const COUNTER_CHARACTERS: &str = "0123456789:+/";
const MAX_REMEMBERED_TEXTS: usize = 2048;

/// A shape on a 24 x 24 grid, as SVG path data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Icon {
    /// Filled, with its corners rounded.
    pub fill: &'static str,
    /// Drawn with a round pen.
    pub stroke: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The em size of text, or the side of an icon.
    pub size: f32,
    pub color: Color,
    /// An outline, with an underlay of the same colour below it.
    pub outline: Option<Color>,
    /// Which part of the text is at the given point: 0 its left, 0.5 its middle, 1 its right.
    pub anchor: f32,
    /// Wider text is drawn smaller, or else wrapped.
    pub max_width: f32,
    pub wrap: bool,
    /// Only this much of the text is drawn, where it would be if all were.
    pub shown_bytes: usize,
}

impl Style {
    pub fn new(size: f32, color: Color) -> Self {
        Self {
            size,
            color,
            outline: None,
            anchor: 0.5,
            max_width: f32::INFINITY,
            wrap: false,
            shown_bytes: usize::MAX,
        }
    }

    pub fn outlined(self, color: Color) -> Self {
        Self { outline: Some(color), ..self }
    }

    pub fn from_left(self) -> Self {
        Self { anchor: 0.0, ..self }
    }

    pub fn fitted(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }

    pub fn wrapped(self, max_width: f32) -> Self {
        Self { max_width, wrap: true, ..self }
    }
}

pub struct Text {
    shaper: Shaper,
    atlas: Atlas,
    /// By text, and then by the width that it was wrapped to.
    remembered: FxHashMap<String, Vec<Shaped>>,
    /// What is about to be drawn, in ems from its top left.
    run: Vec<(Vec2, Entry)>,
}

impl Text {
    pub fn new(font: Vec<u8>, resources: &mut Resources) -> Result<Self, NoFont> {
        let (shaper, atlas) = (Shaper::new(font)?, Atlas::new(resources));
        let run = Vec::with_capacity(1024);
        let mut text = Self { shaper, atlas, remembered: FxHashMap::default(), run };
        text.lay_out(resources, COUNTER_CHARACTERS, Style::new(1.0, Color::WHITE));
        Ok(text)
    }

    /// Call before drawing each frame. Caches that have filled up start again here.
    pub fn begin(&mut self, canvas: &mut Canvas, resources: &mut Resources) {
        if self.atlas.reset_if_full(resources) || self.remembered.len() > MAX_REMEMBERED_TEXTS {
            self.remembered.clear();
        }
        canvas.atlas = self.atlas.texture;
    }

    /// The room that `text` would take, before any shrinking to fit.
    pub fn measure(&mut self, resources: &mut Resources, text: &str, style: Style) -> Vec2 {
        self.lay_out(resources, text, style) * style.size
    }

    /// Draws `text` with its middle level with `at`.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        resources: &mut Resources,
        text: &str,
        at: Vec2,
        style: Style,
    ) {
        let ems = self.lay_out(resources, text, style);
        let size = style.size.min(style.max_width / ems.x);
        self.draw_run(canvas, at - ems * size * vec2(style.anchor, 0.5), Style { size, ..style });
    }

    /// Draws `icon` centred on `at`.
    pub fn draw_icon(
        &mut self,
        canvas: &mut Canvas,
        resources: &mut Resources,
        icon: Icon,
        at: Vec2,
        style: Style,
    ) {
        self.run.clear();
        self.run.extend(self.atlas.icon(resources, icon).map(|entry| (Vec2::ZERO, entry)));
        self.draw_run(canvas, at - style.size / 2.0, style);
    }

    /// Fills `run`, and returns its size in ems.
    fn lay_out(&mut self, resources: &mut Resources, text: &str, style: Style) -> Vec2 {
        self.run.clear();
        if !text.chars().all(|character| COUNTER_CHARACTERS.contains(character)) {
            let wrap = style.wrap.then(|| (style.max_width / style.size * 8.0).floor() / 8.0);
            return self.append(resources, text, (wrap, style), 0.0);
        }
        (0..text.len()).fold(Vec2::ZERO, |so_far, index| {
            self.append(resources, &text[index..=index], (None, style), so_far.x)
                + vec2(so_far.x, 0.0)
        })
    }

    fn append(
        &mut self,
        resources: &mut Resources,
        text: &str,
        (wrap, style): (Option<f32>, Style),
        x: f32,
    ) -> Vec2 {
        let find = |shapes: &Vec<Shaped>| shapes.iter().position(|shaped| shaped.wrap == wrap);
        let index = self.remembered.get(text).and_then(find).unwrap_or_else(|| {
            let shapes = self.remembered.entry(text.to_owned()).or_default();
            shapes.push(self.shaper.shape(text, wrap, &mut self.atlas, resources));
            shapes.len() - 1
        });
        let shaped = &self.remembered[text][index];
        let shown = shaped.glyphs.iter().filter(|glyph| glyph.byte < style.shown_bytes);
        self.run.extend(
            shown.map(|glyph| (glyph.at + vec2(x + glyph.spare * style.anchor, 0.0), glyph.entry)),
        );
        shaped.size
    }

    /// Each layer is finished for the whole run before the next, so no outline covers a neighbour.
    fn draw_run(&self, canvas: &mut Canvas, top_left: Vec2, style: Style) {
        const OUTLINE_EMS: f32 = 0.095;
        const UNDERLAY_EMS: f32 = 0.07;
        let under = style
            .outline
            .into_iter()
            .flat_map(|color| [(color, OUTLINE_EMS, UNDERLAY_EMS), (color, OUTLINE_EMS, 0.0)]);
        let soft_edge = field::VALUE_PER_EM * 1.4 / (style.size * canvas.scale());
        for (color, fatter, drop) in under.chain([(style.color, 0.0, 0.0)]) {
            for &(at, entry) in &self.run {
                let corner = top_left + (at + entry.ems.min + vec2(0.0, drop)) * style.size;
                let flat = Flat {
                    uv: [entry.uv.min, entry.uv.max],
                    figures: [0.5 - fatter * field::VALUE_PER_EM, soft_edge.min(0.45), 0.0, 0.0],
                    paint: Paint::Field as u32,
                    ..Flat::over(Rect::new(corner, entry.ems.size() * style.size), color)
                };
                canvas.add(MeshId::QUAD, None, flat);
            }
        }
    }
}
