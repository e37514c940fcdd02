//! The command line. A wrong call ends here, with status 2.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow};
use benchmarks::Span;
use clap::builder::PossibleValuesParser;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use content::Content;
use scene::{Insets, UVec2};
use shell::{GAMES, game_named};

use crate::Backends;

const MAX_SIDE_PIXELS: u32 = 8192;

/// Five puzzle games on one small engine. With no command, it opens the hub.
#[derive(Parser)]
#[command(name = "quintet", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Common {
    /// What draws the frames [default: the first that works]
    #[arg(long, global = true)]
    pub renderer: Option<String>,
    /// What plays the sound
    #[arg(long, global = true, required = false)]
    pub audio: String,
    /// Where saves and settings are kept [default: the system's folder for app data]
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// A folder whose assets/ and levels/ replace the built-in files of the same name [default: content/ in the data folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub content: Option<PathBuf>,
    /// Threads for checking and generating [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Print one line of JSON for each level
    #[arg(long, global = true)]
    pub json: bool,
    /// The game of level files that do not name theirs
    #[arg(long = "game", id = "default_game", global = true, value_name = "GAME", value_parser = game)]
    pub default_game: Option<usize>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open a game
    Play(Play),
    /// Validate level files and folders, and replay their stored lines
    Check(Check),
    /// Search for a solution, ignoring any that is stored
    Solve(Solve),
    /// Play a line of moves, a stored solution or a save's log
    Replay(Replay),
    /// Append proven levels to a pack
    Generate(Generate),
    /// Cut a picture into jigsaw pieces, as SVG or PNG
    Cut(Cut),
    /// Draw one frame to a PNG file, with no window
    Capture(Capture),
    /// Measure the frames of a scene or a save, in a window
    Bench(Bench),
    /// Make and change levels
    #[cfg(feature = "editor")]
    Edit(Edit),
    /// Clear progress
    Reset(Reset),
}

#[derive(clap::Args)]
pub struct Play {
    #[arg(value_parser = game)]
    pub game: usize,
    /// Such as classic/3, or a file [default: the level in progress, or the first]
    pub level: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Check {
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Also search each level, and score its difficulty
    #[arg(long)]
    pub solve: bool,
}

#[derive(clap::Args)]
pub struct Solve {
    pub file: PathBuf,
    /// Only this level of the file, counted from 1
    #[arg(long, value_name = "N")]
    pub level: Option<NonZeroUsize>,
    /// Seconds for each level
    #[arg(long, value_name = "S", default_value = "60", value_parser = seconds)]
    pub time_limit: Duration,
    /// Find a shortest solution
    #[arg(long)]
    pub optimal: bool,
}

#[derive(clap::Args)]
pub struct Replay {
    pub file: PathBuf,
    /// Only this level of the file, counted from 1
    #[arg(long, value_name = "N")]
    pub level: Option<NonZeroUsize>,
    /// Play these from the level's start
    #[arg(long, value_name = "M")]
    pub moves: Option<String>,
}

#[derive(clap::Args)]
pub struct Generate {
    #[arg(value_parser = game)]
    pub game: usize,
    /// How many levels to make
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub count: u32,
    /// The same seed gives the same levels everywhere
    #[arg(long, value_name = "S")]
    pub seed: u64,
    /// A JSON file of the game's generator settings
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    /// The pack's folder
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
}

#[derive(clap::Args)]
pub struct Cut {
    /// A JPEG, PNG or WebP file
    pub image: PathBuf,
    /// About this many, each nearly square
    #[arg(long, value_name = "N", required_unless_present_any = ["rows", "cols"], conflicts_with_all = ["rows", "cols"])]
    pub pieces: Option<NonZeroU32>,
    #[arg(long, value_name = "R", requires = "cols")]
    pub rows: Option<NonZeroU32>,
    #[arg(long, value_name = "C", requires = "rows")]
    pub cols: Option<NonZeroU32>,
    /// classic or square
    #[arg(long, value_name = "S", default_value_t)]
    pub style: jigsaw_rules::Style,
    /// The same seed gives the same pieces everywhere
    #[arg(long, value_name = "S", default_value_t)]
    pub seed: u64,
    /// Pixels between the places of pieces in a PNG [default: enough that none touch]
    #[arg(long, value_name = "PX")]
    pub gap: Option<u32>,
    /// It must end in .svg or .png
    #[arg(long, value_name = "FILE", value_parser = svg_or_png)]
    pub out: PathBuf,
}

#[derive(Clone, Copy)]
pub enum Subject {
    Hub,
    Game(usize),
}

#[derive(clap::Args)]
pub struct Capture {
    /// A game, or hub
    #[arg(value_name = "GAME", value_parser = subject)]
    pub subject: Subject,
    /// Such as classic/3, or a file [default: the level in progress, or the first]
    pub level: Option<PathBuf>,
    /// In pixels
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: UVec2,
    /// Play these first
    #[arg(long, value_name = "M")]
    pub moves: Option<String>,
    /// Milliseconds after the last move [default: at rest]
    #[arg(long, value_name = "MS")]
    pub at: Option<u32>,
    /// The pixels that a notch or system bar covers
    #[arg(long, value_name = "T,R,B,L", value_parser = insets)]
    pub insets: Option<Insets>,
    #[arg(long, value_name = "PNG", required_unless_present = "dump")]
    pub out: Option<PathBuf>,
    /// Write the frame with its meshes and textures, for any backend to draw
    #[arg(long, value_name = "FILE")]
    pub dump: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Bench {
    /// board, crowd, jigsaw-1k, jigsaw-10k, a game for its densest level, all of these, or a save file
    #[arg(value_name = "SCENE|SAVE")]
    pub subject: PathBuf,
    /// Frames to measure [default: 300, or as many as a longer save lasts, up to ten minutes]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub frames: Option<u32>,
    /// Frames to draw first
    #[arg(long, value_name = "N", default_value = "60")]
    pub warmup: u32,
    /// Write each measured frame's spans, for Perfetto or chrome://tracing
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Slow one span of the middle frame, to see that a report finds it
    #[arg(long, value_name = "SPAN:MS", value_parser = stall, requires = "trace")]
    pub stall: Option<(Span, Duration)>,
    /// Only repeat the first frame's draws: the least that the backend can cost
    #[arg(long)]
    pub floor: bool,
    /// Write the last frame to a file
    #[arg(long, value_name = "PNG")]
    pub shot: Option<PathBuf>,
}

#[cfg(feature = "editor")]
#[derive(clap::Args)]
pub struct Edit {
    #[arg(value_parser = game)]
    pub game: usize,
    /// A pack's folder, a level or a collection, which need not exist yet [default: offer the shipped packs]
    pub path: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Reset {
    /// [default: every game]
    #[arg(value_parser = game)]
    pub game: Option<usize>,
    /// Do not ask
    #[arg(long)]
    pub yes: bool,
}

impl Args {
    pub fn parse_for(backends: &Backends) -> Self {
        let renderers = backends.renderers.iter().map(|backend| backend.name);
        let audio = backends.audio.iter().map(|backend| backend.name);
        let matches = Self::command()
            .mut_arg("renderer", |arg| arg.value_parser(PossibleValuesParser::new(renderers)))
            .mut_arg("audio", |arg| {
                arg.default_value(backends.audio[0].name)
                    .value_parser(PossibleValuesParser::new(audio))
            })
            .get_matches();
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

impl Common {
    pub fn data_dir(&self) -> anyhow::Result<PathBuf> {
        let usual =
            || Some(directories::ProjectDirs::from("", "", "Quintet")?.data_dir().to_owned());
        self.data_dir
            .clone()
            .or_else(usual)
            .context("there is no home folder for saves; give --data-dir")
    }

    /// Where the editor keeps levels and pictures, away from a checkout.
    pub fn own_content(&self) -> anyhow::Result<PathBuf> {
        Ok(self.data_dir()?.join("content"))
    }

    pub fn content(&self) -> anyhow::Result<Content> {
        let own = || self.own_content().ok().filter(|folder| folder.join("levels").is_dir());
        self.content
            .clone()
            .or_else(own)
            .as_deref()
            .map_or_else(|| Ok(Content::embedded()), Content::overridden)
            .map_err(|e| anyhow!(e))
    }
}

pub fn game(name: &str) -> Result<usize, String> {
    game_named(name).ok_or_else(|| {
        let names: Vec<_> = GAMES.iter().map(|game| game.name()).collect();
        format!("`{name}` is not a game of this version, which has: {}", names.join(", "))
    })
}

fn subject(name: &str) -> Result<Subject, String> {
    if name.eq_ignore_ascii_case("hub") { Ok(Subject::Hub) } else { game(name).map(Subject::Game) }
}

fn svg_or_png(text: &str) -> Result<PathBuf, &'static str> {
    let is_known =
        [".svg", ".png"].iter().any(|extension| text.to_lowercase().ends_with(extension));
    is_known.then(|| text.into()).ok_or("the name must end in .svg or .png")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("write a number of seconds, such as 5 or 0.5")
}

fn stall(text: &str) -> Result<(Span, Duration), String> {
    let read = |(name, time): (&str, &str)| {
        Some((
            Span::ALL.into_iter().find(|span| span.name() == name)?,
            Duration::from_millis(time.parse().ok()?),
        ))
    };
    let names = Span::ALL.map(Span::name).join(", ");
    text.split_once(':')
        .and_then(read)
        .ok_or_else(|| format!("write it as rules:80, with one of {names}"))
}

fn numbers<const N: usize>(text: &str, separators: &[char]) -> Option<[u32; N]> {
    let numbers: Option<Vec<u32>> =
        text.split(separators).map(|part| part.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

fn size(text: &str) -> Result<UVec2, String> {
    let sides = numbers(text, &['x', 'X', '×'])
        .filter(|sides| sides.iter().all(|side| (1..=MAX_SIDE_PIXELS).contains(side)));
    sides
        .map(UVec2::from)
        .ok_or_else(|| format!("write it as 1080x1920, with each side from 1 to {MAX_SIDE_PIXELS}"))
}

fn insets(text: &str) -> Result<Insets, &'static str> {
    let sides = numbers(text, &[',']).ok_or("write four whole numbers, such as 141,0,102,0")?;
    let [top, right, bottom, left] = sides.map(|side| side as f32);
    Ok(Insets { top, right, bottom, left })
}
