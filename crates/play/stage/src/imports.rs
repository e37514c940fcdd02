//! Files that players bring.

use scene::Texture;

use crate::Photo;

/// What a game accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Imports {
    /// What the button for it says.
    pub label: &'static str,
    pub extensions: &'static [&'static str],
    pub max_bytes: u64,
    /// The game's own card that follows an import.
    pub card: Option<u8>,
    /// Whether it takes the clipboard's text too.
    pub pastes: bool,
}

/// What a file turned out to hold.
#[derive(Default)]
pub struct Imported {
    /// With a title, its levels are a pack of their own. Otherwise they join the player's others.
    pub title: Option<String>,
    /// The text of each.
    pub levels: Vec<String>,
    /// Files to store with them.
    pub copies: Vec<(String, Vec<u8>)>,
    /// A photo that had to be decoded anyway.
    pub decoded: Option<(Photo, Texture)>,
    /// What was wrong with any levels that were left out.
    pub problems: Vec<String>,
}
