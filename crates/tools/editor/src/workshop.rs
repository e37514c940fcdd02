//! What a game adds to the editor.

use puzzle::{Generate, Level, Problem, Rules};

use crate::assets::Assets;
use crate::board::{Board, Cell, Touch};

pub type LevelOf<W> = Level<<W as Workshop>::Rules>;
pub type LayoutOf<W> = <<W as Workshop>::Rules as Rules>::Layout;

/// What tools have to hand.
pub struct Bench<'a> {
    pub assets: &'a mut Assets,
    /// Those of the level as it was when the frame began.
    pub problems: &'a [Problem],
    pub ask_where: &'a dyn Fn(&str) -> Option<std::path::PathBuf>,
    /// What to tell the designer: news, or a failure.
    pub message: &'a mut Option<Result<String, String>>,
}

/// A game's tools. They change the level that they are given, and the frame does the rest.
pub trait Workshop: Default + 'static {
    type Rules: Generate;

    /// What the grid's two sides are called.
    const SIDES: [&'static str; 2] = ["Columns", "Rows"];

    /// Whether a level that is saved takes the solver's lines, where it has none that hold.
    const KEEPS_FOUND_LINES: bool = true;

    fn blank() -> LayoutOf<Self>;

    /// Columns and rows, each at least 1.
    fn size(layout: &LayoutOf<Self>) -> Cell;

    fn resize(layout: &mut LayoutOf<Self>, size: Cell);

    /// The nearest thing to a faulty level that the rules can start, so that the game can draw it.
    fn drawable(layout: &LayoutOf<Self>) -> Option<LayoutOf<Self>>;

    /// A few words for the level's row in the list.
    fn caption(layout: &LayoutOf<Self>) -> String {
        let [columns, rows] = Self::size(layout);
        format!("{columns} x {rows}")
    }

    fn panel(&mut self, ui: &mut egui::Ui, level: &mut LevelOf<Self>, bench: &mut Bench);

    /// The pointer has come down on a cell of the canvas, or been dragged into one.
    fn touch(&mut self, _layout: &mut LayoutOf<Self>, _touch: Touch) {}

    /// Draws editing marks over the canvas.
    fn mark(&self, _layout: &LayoutOf<Self>, _board: &Board) {}

    /// Another level is on the bench.
    fn put_down(&mut self) {}

    /// Reads a file of [`Rules::COLLECTIONS`] and the JSON file beside it, faulty levels too.
    fn read_collection(
        _bytes: &[u8],
        _companion: Option<&str>,
    ) -> Result<Vec<LevelOf<Self>>, Problem> {
        Err(Problem::new("file", "a level of this game is a JSON object"))
    }

    /// The texts of those two files. It fails for a level that would not be read back whole. The
    /// companion speaks only of levels that are also among `named`.
    fn write_collection(
        _levels: &[LevelOf<Self>],
        _named: &[LevelOf<Self>],
    ) -> Result<(String, Option<String>), String> {
        Err("this game has no collections".into())
    }
}
