//! Every figure of timing and scale. None of them can change an outcome.

#[derive(Clone, Copy, Debug)]
pub struct Feel {
    /// One step. Steps that are waiting their turn make it quicker.
    pub glide_seconds: f32,
    /// A held key steps again after this long, and from then on once for each glide.
    pub repeat_seconds: f32,
    /// The same for a finger that stays down after a swipe.
    pub swipe_repeat_seconds: f32,
    pub bump_seconds: f32,
    pub flash_seconds: f32,
    pub restart_seconds: f32,
    pub complaint_seconds: f32,
    pub fade_seconds: f32,
    pub grapheme_seconds: f32,
    pub panel_seconds: f32,

    /// In design units: the shortest swipe, the smallest cell at which a map is shown whole, and the
    /// cell of a larger map, which scrolls.
    pub swipe: f32,
    pub smallest_cell: f32,
    pub scrolling_cell: f32,
    /// The view is never narrower than so many cells.
    pub fewest_cells: f32,
}

pub const FEEL: Feel = Feel {
    glide_seconds: 0.125,
    repeat_seconds: 0.25,
    swipe_repeat_seconds: 0.45,
    bump_seconds: 0.2,
    flash_seconds: 0.45,
    restart_seconds: 0.25,
    complaint_seconds: 2.2,
    fade_seconds: 1.0,
    grapheme_seconds: 0.05,
    panel_seconds: 0.22,

    swipe: 54.0,
    smallest_cell: 34.0,
    scrolling_cell: 68.0,
    fewest_cells: 7.0,
};
