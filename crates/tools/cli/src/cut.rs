//! `quintet cut`.

use anyhow::{Context, Result, anyhow, ensure};
use content::File;
use jigsaw_rules::{Cut, MAX_PIECES, grid_for};
use scene::{UVec2, uvec2};
use serde_json::json;

use crate::args::{self, Common};
use crate::capture::{write_file, write_png};
use crate::report::say;

/// Pieces that are drawn apart may take this many times the largest picture's room.
const MOST_GROWTH: u64 = 3;

pub fn run(args: &args::Cut, common: &Common) -> Result<bool> {
    let file =
        File::read(&args.image, photo::MAX_FILE_BYTES).map_err(|problem| anyhow!(problem))?;
    let given = args.cols.zip(args.rows).map(|(cols, rows)| uvec2(cols.get(), rows.get()));
    let wanted = given
        .map(|grid| grid.as_u64vec2().element_product())
        .or(args.pieces.map(|pieces| pieces.get().into()));
    let wanted = wanted.expect("the parser asks for one or the other");
    ensure!(
        wanted <= MAX_PIECES.into(),
        "{}: {wanted} pieces is over the limit of 20,000",
        file.origin
    );
    ensure!(
        args.out.canonicalize().ok() != args.image.canonicalize().ok(),
        "{}: --out is the picture itself, which would be lost",
        file.origin
    );

    // Even an SVG waits for the whole picture, so that a damaged one is always refused.
    let picture = photo::decode_opaque(&file.bytes).context(file.origin)?;
    let size = UVec2::from(picture.dimensions());
    let cut = Cut::new(
        given.unwrap_or_else(|| grid_for(wanted as u32, size.into())),
        size.as_vec2(),
        args.style,
        args.seed,
    );
    if args.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        write_file(&args.out, cut.svg().as_bytes())?;
    } else {
        let gap = args.gap.unwrap_or(cut.clear_gap());
        let [width, height] = cut.size_apart(gap);
        ensure!(
            width.saturating_mul(height) <= MOST_GROWTH * photo::MAX_PIXELS,
            "--gap: the PNG would be {width} x {height}, over the limit of 600 megapixels"
        );
        write_png(&args.out, uvec2(width as u32, height as u32), &cut.drawn_apart(&picture, gap))?;
    }

    let (out, [cols, rows], pieces) =
        (args.out.display().to_string(), cut.grid().to_array(), cut.pieces());
    match common.json {
        true => say(
            json!({"file": out, "rows": rows, "cols": cols, "pieces": pieces, "width": size.x, "height": size.y}),
        ),
        false => say(format_args!("{out}: pieces {pieces}, rows {rows}, cols {cols}")),
    }
    Ok(true)
}
