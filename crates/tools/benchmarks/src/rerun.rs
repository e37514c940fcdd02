//! A level that plays itself, in the real shell. Its sounds and saves go nowhere.

use std::path::PathBuf;
use std::time::Duration;

use content::{Content, File};
use host::{Client, Files};
use puzzle::{SearchOptions, json};
use scene::{Frame, Resources};
use shell::{GAMES, Input, Opening, Shell, Stored, Wake};

/// The facts that count what a level draws most of. Each game has one.
const THINGS: [&str; 4] = ["layers", "characters", "pieces", "boxes"];
/// A quick player's pace.
const TICKS_A_MOVE: usize = 15;

pub struct Rerun {
    shell: Shell,
    /// Where the photos are that a save names.
    folder: PathBuf,
    /// Until its last move.
    pub length: Duration,
}

impl Rerun {
    /// A save plays its log.
    pub fn save(
        game: usize,
        opening: Opening,
        content: Content,
        folder: PathBuf,
    ) -> Result<Self, String> {
        let mut shell = Shell::new(content, Stored::new(), 0)?;
        shell.open(game, opening)?;
        Ok(Self { length: shell.schedule(None)?, shell, folder })
    }

    /// The game's level with the most in it plays the solver's line.
    pub fn densest(game: usize, content: Content) -> Result<Self, String> {
        let tools = GAMES[game].tools();
        let things = |file: &File| {
            let facts = tools.check(&json::decode(&file.bytes), false).facts;
            THINGS.iter().find_map(|name| facts.get(*name)?.as_u64())
        };
        let file = content
            .packs(tools, drop)
            .into_values()
            .flatten()
            .max_by_key(things)
            .ok_or("the game has no levels")?;
        let solved = tools.solve(&json::decode(&file.bytes), SearchOptions::DEFAULT, &mut || true);
        let line =
            solved.map_err(|problems| problems.in_file(&file.origin))?.solution.unwrap_or_default();
        let moves = line
            .split_inclusive(|letter: char| letter.is_alphabetic() || letter == ' ')
            .map(str::trim);
        let paced: Vec<_> = (1..)
            .zip(moves)
            .map(|(number, play)| format!("{play}@{}", number * TICKS_A_MOVE))
            .collect();

        let mut shell = Shell::new(content, Stored::new(), 0)?;
        shell.open(game, Opening::File(file))?;
        // In a game that makes the player wait, the rules set the pace.
        let length =
            shell.schedule(Some(&paced.join(" "))).or_else(|_| shell.schedule(Some(&line)))?;
        Ok(Self { shell, folder: PathBuf::new(), length })
    }
}

impl Client for Rerun {
    fn input(&mut self, now: Duration, input: Input) {
        self.shell.input(now, input);
    }

    fn update(&mut self, now: Duration) -> Wake {
        self.shell
            .take_jobs()
            .for_each(|job| (job.work)(Files::supply(job.source, &self.folder, None)));
        let wake = self.shell.update(now);
        self.shell.take_effects().for_each(drop);
        wake
    }

    fn scene(&self) -> (&Frame, &Resources) {
        self.shell.scene()
    }
}
