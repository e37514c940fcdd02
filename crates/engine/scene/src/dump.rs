//! A frame and its resources as one file, which any backend can draw without the games.
//!
//! It is a line that names the version, and then the data in postcard, under gzip. A dump is for
//! debugging and is not kept: only the version that wrote one reads it.

use std::io::{self, Read, Write};
use std::path::Path;

use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use crate::{Frame, Resources};

const HEADER: &str = concat!("Quintet frame dump ", env!("CARGO_PKG_VERSION"), "\n");

/// The bytes of a dump.
pub fn write(frame: &Frame, resources: &Resources) -> io::Result<Vec<u8>> {
    let mut file = GzEncoder::new(Vec::from(HEADER), Compression::fast());
    file.write_all(&postcard::to_stdvec(&(frame, resources)).map_err(io::Error::other)?)?;
    file.finish()
}

/// An error names the file and the cause.
pub fn read(path: &Path) -> Result<(Frame, Resources), String> {
    let named = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
    let file = std::fs::read(path).map_err(|error| named(&error))?;
    let packed = file.strip_prefix(HEADER.as_bytes());
    let packed =
        packed.ok_or_else(|| named(&format_args!("it does not begin with `{}`", HEADER.trim())))?;
    let damaged = |cause: &dyn std::fmt::Display| named(&format_args!("it is damaged: {cause}"));
    let mut data = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut data).map_err(|error| damaged(&error))?;
    postcard::from_bytes(&data).map_err(|error| damaged(&error))
}
