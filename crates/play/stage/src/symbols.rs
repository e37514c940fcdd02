//! A distinct shape for each colour, so that colour is never the only signal.

use scene::{Mesh, shapes, solids, vec3};
use ui::Icon;

const HEART: &str =
    "M12 20 C2 13 2.5 5 7.6 5 C9.8 5 11.2 6.4 12 8.2 C12.8 6.4 14.2 5 16.4 5 C21.5 5 22 13 12 20 Z";
const CIRCLE: &str = "M4.5 12 A7.5 7.5 0 0 1 19.5 12 A7.5 7.5 0 0 1 4.5 12 Z";
const TRIANGLE: &str = "M12 4 L20.5 19 H3.5 Z";
const CROSS: &str = "M10 4 H14 V10 H20 V14 H14 V20 H10 V14 H4 V10 H10 Z";

/// By a colour's place in its game's palette.
pub const SYMBOLS: [Icon; 7] = [
    filled(HEART),
    filled(CIRCLE),
    ui::icons::STAR,
    filled(TRIANGLE),
    filled(CROSS),
    filled("M5.5 5.5 H18.5 V18.5 H5.5 Z"),
    filled("M12 3 L20 12 L12 21 L4 12 Z"),
];

const fn filled(fill: &'static str) -> Icon {
    Icon { fill, stroke: "" }
}

/// A symbol as a level mesh, one unit across.
pub fn mesh(symbol: Icon) -> Mesh {
    let path = shapes::path(symbol.fill);
    let rounded = shapes::filled(&path, 0.15).and(shapes::stroked(&path, 2.4, 0.15));
    solids::laid_flat(rounded)
        .edited(|vertex| vertex.position = vertex.position / 24.0 - vec3(0.5, 0.0, 0.5))
}
