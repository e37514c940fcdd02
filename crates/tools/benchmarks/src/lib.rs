//! What `quintet bench` and a phone's game loop draw and measure.

mod allocations;
mod meter;
mod process;
mod rerun;
mod scenes;
mod suite;

pub use allocations::{CountingAllocator, allocations_on_this_thread};
use content::Content;
use host::Client;
pub use meter::Plan;
pub use process::as_rasteriser;
pub use rerun::Rerun;
pub use scenes::BenchScene;
use shell::{GAMES, game_named};
pub use spans::Span;
pub use suite::Suite;

/// Makes what is measured, when its turn has come.
pub type Subject = Box<dyn FnOnce() -> Result<Box<dyn Client>, String>>;

/// The standard scenes, and then the games.
pub fn names() -> impl Iterator<Item = &'static str> {
    ["board", "crowd", "jigsaw-1k", "jigsaw-10k"]
        .into_iter()
        .chain(GAMES.iter().map(|game| game.name()))
}

/// The one of [`names`] that is `wanted`, or all of them for `all`.
pub fn standard(wanted: &str, content: &Content) -> Vec<(String, Subject)> {
    let subject = |name: &'static str| -> (String, Subject) {
        let content = content.clone();
        let make = move || -> Result<Box<dyn Client>, String> {
            Ok(match game_named(name) {
                Some(game) => Box::new(Rerun::densest(game, content)?),
                None => Box::new(BenchScene::named(name, content)?.expect("it is a scene")),
            })
        };
        (name.into(), Box::new(make))
    };
    names()
        .filter(|name| ["all", name].iter().any(|known| known.eq_ignore_ascii_case(wanted)))
        .map(subject)
        .collect()
}
