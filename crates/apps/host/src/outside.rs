//! What the shell and its jobs may ask of a desktop.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use content::File;
use stage::{Imports, Outside};

/// Has the player choose a file. It is called away from the frame's thread, and may block.
pub type Picker = fn(Imports) -> Option<PathBuf>;

/// The system's clipboard. It is used on the frame's thread.
pub trait Clipboard {
    fn copy(&mut self, text: String);

    fn paste(&mut self) -> Option<String>;
}

pub struct Surroundings {
    /// Where the stored files are.
    pub folder: PathBuf,
    /// See [`crate::Files::marker`].
    pub written: Option<Receiver<()>>,
    pub picker: Option<Picker>,
}

impl Outside for Surroundings {
    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        self.written.iter().for_each(|marker| _ = marker.recv());
        std::fs::read(self.folder.join(name)).map_err(|error| error.to_string())
    }

    fn pick(&self, imports: Imports) -> Option<Result<File, String>> {
        Some(File::read(&self.picker?(imports)?, imports.max_bytes))
    }
}
