//! Builders of 2D meshes, from lyon paths. Y is down.

use glam::vec2;
use lyon::extra::parser::{ParserOptions, PathParser, Source};
use lyon::path::Path;
use lyon::tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, LineCap, LineJoin, StrokeOptions,
    StrokeTessellator, StrokeVertex, VertexBuffers,
};

use crate::{Mesh, Vertex};

/// A path from SVG path data that is written in the source.
///
/// # Panics
/// If the data is malformed.
pub fn path(data: &str) -> Path {
    let mut builder = Path::builder();
    PathParser::new()
        .parse(&ParserOptions::DEFAULT, &mut Source::new(data.chars()), &mut builder)
        .unwrap_or_else(|error| panic!("bad path data `{data}`: {error}"));
    builder.build()
}

/// The inside of a path. Its curves stray by at most `tolerance`.
pub fn filled(path: &Path, tolerance: f32) -> Mesh {
    let mut buffers = VertexBuffers::new();
    let vertex = |at: FillVertex| Vertex::flat(vec2(at.position().x, at.position().y));
    let options = FillOptions::non_zero().with_tolerance(tolerance);
    FillTessellator::new()
        .tessellate_path(path, &options, &mut BuffersBuilder::new(&mut buffers, vertex))
        .expect("the path is finite");
    Mesh { vertices: buffers.vertices, indices: buffers.indices }
}

/// A line along a path, with round ends and corners.
pub fn stroked(path: &Path, width: f32, tolerance: f32) -> Mesh {
    let mut buffers = VertexBuffers::new();
    let vertex = |at: StrokeVertex| Vertex::flat(vec2(at.position().x, at.position().y));
    let options = StrokeOptions::tolerance(tolerance)
        .with_line_width(width)
        .with_line_cap(LineCap::Round)
        .with_line_join(LineJoin::Round);
    StrokeTessellator::new()
        .tessellate_path(path, &options, &mut BuffersBuilder::new(&mut buffers, vertex))
        .expect("the path is finite");
    Mesh { vertices: buffers.vertices, indices: buffers.indices }
}
