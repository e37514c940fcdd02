//! Getting a picture ready to play, away from the frame.

use content::File;
use jigsaw_rules::{Cut, Jigsaw, Layout, OWN_PICTURE, grid_for};
use puzzle::{Level, Problems, Rules, fingerprint};
use scene::{Texture, side_field};
use stage::{Imported, Photo, Picture, Progress, Source, Stage, Task, photo_texture};

use crate::colors::Swatch;
use crate::skin::Skin;

/// A larger picture is shrunk for play. This still leaves 50 pixels to a side of 10,000 pieces.
const PLAY_PIXELS: u32 = 25_000_000;
/// How many pieces a new picture is offered in.
const USUAL_PIECES: u32 = 100;

pub fn photo_of(layout: &Layout) -> Photo {
    let own = || Photo::Own(layout.picture[OWN_PICTURE.len()..].to_owned());
    layout.shipped_picture().map_or_else(own, Photo::Shipped)
}

/// A picture of the player's becomes a level, and a copy that the level names.
pub fn import(file: File, progress: &Progress) -> Result<Imported, String> {
    progress.reach(0.1);
    let size = photo::size(&file.bytes).map_err(|error| format!("{}: {error}", file.origin))?;
    let texture = photo_texture(&file, PLAY_PIXELS)?;
    progress.reach(0.8);
    let grid = grid_for(USUAL_PIECES, size);
    let picture = format!("{OWN_PICTURE}{}", fingerprint(&file.bytes));
    let layout = Layout {
        picture,
        rows: grid.y.into(),
        cols: grid.x.into(),
        size: Some(size),
        ..Layout::default()
    };
    Problems::check(Jigsaw::validate(&layout))
        .map_err(|problems| problems.in_file(&file.origin))?;

    let (photo, contents) =
        (photo_of(&layout), [file.bytes.into_owned(), Photo::thumbnail_of(&texture)]);
    Ok(Imported {
        levels: vec![Level::<Jigsaw>::of(layout).write()],
        copies: photo.files().into_iter().flatten().zip(contents).collect(),
        decoded: Some((photo, texture)),
        ..Imported::default()
    })
}

/// The cut, the distance fields of its sides, and the picture unless it was kept.
type Prepared = (Cut, Texture, Option<Result<Texture, String>>);

pub struct Loading {
    photo: Photo,
    /// The picture, if the last puzzle had the same one.
    kept: Option<(Picture, Swatch)>,
    task: Task<Prepared>,
}

impl Loading {
    pub fn begin(layout: &Layout, kept: Option<(Picture, Swatch)>, stage: &mut Stage) -> Self {
        let (photo, layout, is_kept) = (photo_of(layout), layout.clone(), kept.is_some());
        let decoded = stage
            .decoded
            .take()
            .filter(|(decoded, _)| *decoded == photo)
            .map(|(_, texture)| texture);
        let source = match is_kept || decoded.is_some() {
            true => Source::Given(None),
            false => stage.photo_source(&photo, 0),
        };
        let task = stage.start(source, move |file, progress| {
            let cut = layout.cut();
            let field = side_field(cut.shapes());
            progress.reach(0.3);
            let read = file.map(|file| photo_texture(&file?, PLAY_PIXELS));
            (cut, field, read.or(decoded.filter(|_| !is_kept).map(Ok)))
        });
        Self { photo, kept, task }
    }

    pub fn share_done(&self) -> f32 {
        self.task.share_done()
    }

    pub fn finish(&mut self, stage: &mut Stage) -> Option<Skin> {
        let (cut, field, texture) = self.task.take()?;
        let loaded = texture.map(|texture| {
            let swatch = texture.as_ref().map(Swatch::of).unwrap_or_default();
            (stage.add_picture(texture), swatch)
        });
        let (picture, swatch) = loaded.or(self.kept.take())?;
        Some(Skin {
            photo: self.photo.clone(),
            picture,
            swatch,
            cut,
            field: stage.resources.add_texture(field),
        })
    }
}
