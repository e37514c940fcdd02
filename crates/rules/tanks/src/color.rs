//! The five colours of cubes and tanks.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Color {
    Red,
    Blue,
    Yellow,
    Green,
    Purple,
}

impl Color {
    pub const ALL: [Self; 5] = [Self::Red, Self::Blue, Self::Yellow, Self::Green, Self::Purple];

    pub fn name(self) -> &'static str {
        ["red", "blue", "yellow", "green", "purple"][self as usize]
    }

    /// The colour that a level file names, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(name.trim()))
    }
}
