//! The named moments of every game, at every test size, and one contact sheet of them all.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use content::Content;
use image::{RgbaImage, imageops};
use puzzle::SearchOptions;
use render_wgpu::WgpuRenderer;
use scene::{Insets, Renderer, uvec2};
use shell::{GAMES, Input, Opening, Rehearsal, Stored, game_named};
use stage::Screen;

const FOLDER: &str = "dist/shots";
const THUMBNAIL_HEIGHT: u32 = 480;
const GAP: u32 = 12;

const NO_NOTCH: Insets = Insets { top: 0.0, right: 0.0, bottom: 0.0, left: 0.0 };
const SCREENS: [Screen; 4] = [
    Screen { size: uvec2(1080, 1920), insets: NO_NOTCH },
    Screen { size: uvec2(720, 1600), insets: NO_NOTCH },
    Screen { size: uvec2(1170, 2532), insets: Insets { top: 141.0, bottom: 102.0, ..NO_NOTCH } },
    Screen { size: uvec2(1280, 720), insets: NO_NOTCH },
];

#[derive(Clone, Copy)]
enum Step {
    /// A game and a level.
    Open(&'static str, &'static str),
    /// Moves, and the milliseconds to wait after the last; with none, until rest.
    Play(&'static str, Option<u64>),
    /// The open level's `solution` or `losing` line.
    Stored(&'static str, Option<u64>),
    /// The first so many of the solver's moves.
    Solved(usize, Option<u64>),
    /// Turns the wheel in the middle of the screen.
    Wheel(f32),
    /// A control, and then a wait until rest.
    Press(&'static str),
    /// A control, and the milliseconds to wait.
    Tap(&'static str, u64),
}
use Step::{Open, Play, Press, Solved, Stored as Line, Tap, Wheel};

const MOMENTS: &[(&str, &[Step])] = &[
    ("hub", &[]),
    (
        "levels",
        &[
            Open("tanks", "journey/8"),
            Line("solution", None),
            Press("Continue"),
            Press("Pause"),
            Press("Levels"),
        ],
    ),
    ("settings", &[Press("Settings")]),
    ("reset", &[Press("Settings"), Press("Reset")]),
    ("pause", &[Open("tanks", "classic/2"), Press("Pause")]),
    ("tanks-start", &[Open("tanks", "classic/1")]),
    ("tanks-selection", &[Open("tanks", "classic/1"), Play("3", Some(200))]),
    ("tanks-firing", &[Open("tanks", "classic/1"), Play("3", Some(430))]),
    ("tanks-gravity", &[Open("tanks", "classic/2"), Play("4", None)]),
    ("tanks-layered", &[Open("tanks", "classic/3")]),
    ("tanks-action", &[Open("tanks", "classic/3"), Play("5@0 1@8 3@16 4@24", Some(480))]),
    ("tanks-densest", &[Open("tanks", "classic/5")]),
    ("tanks-symbols", &[Press("Settings"), Press("Color symbols"), Open("tanks", "classic/4")]),
    ("tanks-stuck", &[Open("tanks", "classic/5"), Play("1 2 3 4", None), Press("Hint")]),
    ("tanks-win", &[Open("tanks", "classic/1"), Line("solution", Some(2300))]),
    ("tanks-loss", &[Open("tanks", "classic/2"), Line("losing", None)]),
    ("picture-welcome", &[Press("Picture Blocks")]),
    ("picture-start", &[Open("picture", "journey/1")]),
    ("picture-action", &[Open("picture", "journey/4"), Play("0,1>4,2", Some(400))]),
    ("picture-densest", &[Open("picture", "journey/505")]),
    ("picture-booster", &[Open("picture", "journey/120"), Press("Shuffle")]),
    (
        "picture-hint",
        &[
            Open("picture", "journey/120"),
            Press("Time Freeze"),
            Press("Got it"),
            Press("Hint"),
            Tap("Got it", 420),
        ],
    ),
    (
        "picture-symbols",
        &[
            Press("Settings"),
            Press("Color symbols"),
            Open("picture", "journey/260"),
            Play("expand expand", None),
        ],
    ),
    ("picture-win", &[Open("picture", "journey/2"), Line("solution", Some(2000))]),
    ("picture-loss", &[Open("picture", "journey/3"), Play("", Some(93_000))]),
    ("jam-start", &[Open("jam", "classic/1")]),
    (
        "jam-action",
        &[
            Open("jam", "classic/5"),
            Play(
                "3,4@0 2,3@20 4,3@40 3,3@60 3,2@80 3,1@100 2,1@120 4,1@140 1,1@178 5,1@192",
                Some(560),
            ),
        ],
    ),
    ("jam-densest", &[Open("jam", "journey/200")]),
    ("jam-symbols", &[Press("Settings"), Press("Color symbols"), Open("jam", "journey/120")]),
    ("jam-win", &[Open("jam", "classic/1"), Line("solution", Some(3600))]),
    ("jam-jolt", &[Open("jam", "journey/150"), Line("losing", Some(2000))]),
    ("jam-loss", &[Open("jam", "journey/150"), Line("losing", None)]),
    (
        "jigsaw-gallery",
        &[Open("jigsaw", "gallery/2"), Solved(20, None), Press("Pause"), Press("Levels")],
    ),
    ("jigsaw-start", &[Open("jigsaw", "gallery/1")]),
    (
        "jigsaw-action",
        &[Open("jigsaw", "gallery/2"), Solved(29, None), Play("40+41+42>1", None), Press("Hint")],
    ),
    ("jigsaw-close", &[Open("jigsaw", "gallery/1"), Solved(4, None), Wheel(-450.0)]),
    ("jigsaw-densest", &[Open("jigsaw", "gallery/8"), Solved(400, None), Press("Picture")]),
    (
        "jigsaw-sorted",
        &[
            Open("jigsaw", "gallery/5"),
            Press("Tools"),
            Press("Ghost on the board"),
            Press("Sort by color"),
        ],
    ),
    ("jigsaw-tools", &[Open("jigsaw", "gallery/3"), Press("Tools")]),
    ("jigsaw-recut", &[Open("jigsaw", "gallery/7"), Press("Tools"), Press("New cut")]),
    ("jigsaw-win", &[Open("jigsaw", "gallery/2"), Solved(48, Some(1500))]),
    ("sokoban-levels", &[Open("sokoban", "story/2"), Press("Pause"), Press("Levels")]),
    ("sokoban-start", &[Open("sokoban", "story/1")]),
    ("sokoban-action", &[Open("sokoban", "story/29"), Solved(14, Some(70))]),
    ("sokoban-densest", &[Open("sokoban", "story/30")]),
    ("sokoban-hint", &[Open("sokoban", "classic/100"), Solved(24, None), Tap("Hint", 600)]),
    ("sokoban-terminal", &[Open("sokoban", "story/7"), Play("Dr", Some(900))]),
    ("sokoban-win", &[Open("sokoban", "classic/5"), Solved(999, Some(2600))]),
    ("sokoban-loss", &[Open("sokoban", "story/16"), Play("llulldrurdddrrurdrdll", None)]),
];

/// Those whose names begin with `prefix`.
pub fn take(prefix: &str) -> Result<()> {
    let mut rows = Vec::new();
    for &(name, steps) in MOMENTS.iter().filter(|(name, _)| name.starts_with(prefix)) {
        let mut row = Vec::new();
        for screen in SCREENS {
            let rehearsal = stage(steps, screen).map_err(|cause| anyhow!("{name}: {cause}"))?;
            let ((frame, resources), size) = (rehearsal.shell.scene(), screen.size);
            let pixels = WgpuRenderer::offscreen(None)?.capture(frame, resources)?;
            cli::write_png(
                &Path::new(FOLDER).join(format!("{name}-{}x{}.png", size.x, size.y)),
                size,
                &pixels,
            )?;
            let picture = RgbaImage::from_raw(size.x, size.y, pixels)
                .expect("there are four bytes to a pixel");
            row.push(imageops::thumbnail(
                &picture,
                THUMBNAIL_HEIGHT * size.x / size.y,
                THUMBNAIL_HEIGHT,
            ));
        }
        rows.push(row);
    }
    ensure!(!rows.is_empty(), "no moment's name begins with `{prefix}`");
    let sheet = contact_sheet(&rows);
    cli::write_png(
        &Path::new(FOLDER).join("contact-sheet.png"),
        sheet.dimensions().into(),
        &sheet,
    )?;
    println!("{FOLDER}: {} moments at {} sizes, and contact-sheet.png", rows.len(), SCREENS.len());
    Ok(())
}

fn stage(steps: &[Step], screen: Screen) -> Result<Rehearsal, String> {
    let content = Content::embedded();
    let mut rehearsal = Rehearsal::new(content.clone(), Stored::new(), screen)?;
    let mut level = serde_json::Value::Null;
    rehearsal.settle();
    for &step in steps {
        match step {
            Open(game, name) => {
                rehearsal
                    .shell
                    .open(game_named(game).ok_or("no such game")?, Opening::Named(name.into()))?;
                let file =
                    content.get(&format!("levels/{game}/{}.json", name.replace('/', "/Level_")));
                level = file
                    .and_then(|file| serde_json::from_slice(&file.bytes).ok())
                    .unwrap_or_default();
                rehearsal.perform("", None)?;
            }
            Play(moves, wait) => perform_afresh(&mut rehearsal, moves, wait)?,
            Line(field, wait) => {
                perform_afresh(&mut rehearsal, level[field].as_str().ok_or("no such line")?, wait)?
            }
            Solved(count, wait) => {
                let game = rehearsal.shell.page().game().ok_or("no level is open")?;
                let save = rehearsal.shell.session_save().ok_or("no level is open")?;
                let solved = GAMES[game].tools().solve(&save, SearchOptions::DEFAULT, &mut || true);
                let line =
                    solved.ok().and_then(|solved| solved.solution).ok_or("it was not solved")?;
                // Moves of one letter are written without spaces.
                let is_spaced = line.contains(' ');
                let moves = line.split_inclusive(|letter| letter == ' ' || !is_spaced);
                let moves: String = moves.take(count).collect();
                rehearsal.perform(&moves, wait.map(Duration::from_millis))?;
            }
            Wheel(pixels) => {
                rehearsal.input(Input::Wheel { pixels, at: screen.size.as_vec2() / 2.0 });
                rehearsal.settle();
            }
            Tap(label, wait) => {
                rehearsal.press(label)?;
                rehearsal.step(Duration::ZERO);
                rehearsal.step(Duration::from_millis(wait));
            }
            Press(label) => {
                rehearsal.press(label)?;
                rehearsal.settle();
            }
        }
    }
    Ok(rehearsal)
}

/// Ticks in `moves` count from the level's start, so its clock goes back there first.
fn perform_afresh(rehearsal: &mut Rehearsal, moves: &str, wait: Option<u64>) -> Result<(), String> {
    if moves.contains('@') {
        rehearsal.shell.schedule(None)?;
    }
    rehearsal.perform(moves, wait.map(Duration::from_millis))
}

/// Three moments abreast, each in all its sizes.
fn contact_sheet(moments: &[Vec<RgbaImage>]) -> RgbaImage {
    const ABREAST: u32 = 3;
    let cell_width = moments[0].iter().map(|picture| picture.width() + GAP).sum::<u32>() + 2 * GAP;
    let height = (moments.len() as u32).div_ceil(ABREAST) * (THUMBNAIL_HEIGHT + GAP) + GAP;
    let mut sheet = RgbaImage::from_pixel(ABREAST * cell_width, height, [32, 30, 44, 255].into());
    for (index, pictures) in (0..).zip(moments) {
        let (mut x, y) =
            (GAP + index % ABREAST * cell_width, GAP + index / ABREAST * (THUMBNAIL_HEIGHT + GAP));
        for picture in pictures {
            imageops::replace(&mut sheet, picture, x.into(), y.into());
            x += picture.width() + GAP;
        }
    }
    sheet
}

#[cfg(test)]
mod tests {
    use conformance::Picture;
    use render_soft::SoftRenderer;

    use super::*;

    #[test]
    fn both_renderers_draw_every_moment_alike() {
        let mut soft = SoftRenderer::offscreen().unwrap();
        for &(name, steps) in MOMENTS {
            let rehearsal = stage(steps, SCREENS[1]).unwrap();
            let scene = rehearsal.shell.scene();
            let expected = Picture::of(&mut WgpuRenderer::offscreen(None).unwrap(), scene);
            let share = Picture::of(&mut soft, scene).differs_from(&expected);
            assert!(share < 0.02, "{name}: {share} of the pixels differ");
        }
    }
}
