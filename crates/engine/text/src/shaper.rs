//! From a string to placed glyphs.

use cosmic_text::{
    Align, Attrs, Buffer, CacheKey, CacheKeyFlags, Command, Family, FontSystem, Metrics, Shaping,
    SwashCache, Weight, fontdb,
};
use scene::lyon::{math::point, path::Path};
use scene::{Resources, Vec2, vec2};

use crate::atlas::{Atlas, Entry};
use crate::field::{EM_TEXELS, Outline};

const LINE_HEIGHT: f32 = 1.22;

/// The font file holds no font that can be read.
#[derive(Debug)]
pub struct NoFont;

/// Everything is in ems, from the top left.
pub struct Shaped {
    pub wrap: Option<f32>,
    pub size: Vec2,
    pub glyphs: Vec<Glyph>,
}

pub struct Glyph {
    /// With its line set to the left.
    pub at: Vec2,
    /// How much shorter its line is than the longest.
    pub spare: f32,
    /// Where its text begins.
    pub byte: usize,
    pub entry: Entry,
}

pub struct Shaper {
    fonts: FontSystem,
    family: String,
    weight: Weight,
    outlines: SwashCache,
    buffer: Buffer,
}

impl Shaper {
    pub fn new(font: Vec<u8>) -> Result<Self, NoFont> {
        let mut database = fontdb::Database::new();
        database.load_font_data(font);
        let face = database.faces().next().ok_or(NoFont)?;
        Ok(Self {
            family: face.families.first().ok_or(NoFont)?.0.clone(),
            weight: face.weight,
            fonts: FontSystem::new_with_locale_and_db("en".into(), database),
            outlines: SwashCache::new(),
            buffer: Buffer::new_empty(Metrics::relative(EM_TEXELS, LINE_HEIGHT)),
        })
    }

    pub fn shape(
        &mut self,
        text: &str,
        wrap: Option<f32>,
        atlas: &mut Atlas,
        resources: &mut Resources,
    ) -> Shaped {
        let attrs = Attrs::new().family(Family::Name(&self.family)).weight(self.weight);
        self.buffer.set_size(wrap.map(|ems| ems * EM_TEXELS), None);
        self.buffer.set_text(text, &attrs, Shaping::Advanced, Some(Align::Left));
        self.buffer.shape_until_scroll(&mut self.fonts, false);

        let width = self.buffer.layout_runs().map(|line| line.line_w).fold(0.0, f32::max);
        let height = self.buffer.layout_runs().count() as f32 * LINE_HEIGHT;
        let mut glyphs = Vec::new();
        for line in self.buffer.layout_runs() {
            let (start, spare) = (vec2(0.0, line.line_y), (width - line.line_w) / EM_TEXELS);
            let before: usize = text.split_inclusive('\n').take(line.line_i).map(str::len).sum();
            for glyph in line.glyphs {
                let flags = CacheKeyFlags::DISABLE_HINTING;
                let (key, ..) = CacheKey::new(
                    glyph.font_id,
                    glyph.glyph_id,
                    EM_TEXELS,
                    (0.0, 0.0),
                    self.weight,
                    flags,
                );
                let entry = atlas.glyph(resources, glyph.glyph_id, || {
                    let commands =
                        self.outlines.get_outline_commands_uncached(&mut self.fonts, key);
                    Outline::glyph(&path(&commands.unwrap_or_default()))
                });
                let at = (start + vec2(glyph.x, glyph.y)) / EM_TEXELS
                    + vec2(glyph.x_offset, -glyph.y_offset);
                glyphs.extend(entry.map(|entry| Glyph {
                    at,
                    spare,
                    byte: before + glyph.start,
                    entry,
                }));
            }
        }
        Shaped { wrap, size: vec2(width / EM_TEXELS, height), glyphs }
    }
}

/// Fonts have y up; the screen has it down.
fn path(commands: &[Command]) -> Path {
    let mut path = Path::svg_builder();
    for &command in commands {
        match command {
            Command::MoveTo(to) => _ = path.move_to(point(to.x, -to.y)),
            Command::LineTo(to) => _ = path.line_to(point(to.x, -to.y)),
            Command::QuadTo(via, to) => {
                path.quadratic_bezier_to(point(via.x, -via.y), point(to.x, -to.y));
            }
            Command::CurveTo(a, b, to) => {
                path.cubic_bezier_to(point(a.x, -a.y), point(b.x, -b.y), point(to.x, -to.y));
            }
            Command::Close => path.close(),
        }
    }
    path.build()
}
