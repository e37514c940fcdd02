//! What the app asks of the system that it runs on.

use shell::Stored;
use stage::Job;

use crate::Change;

/// Keeps files and runs jobs: a folder and threads, or a browser.
pub trait Surroundings {
    /// The shell's files, as they are at the start.
    fn stored(&mut self) -> Stored;

    /// Must return at once.
    fn change(&mut self, change: Change);

    /// Must return at once.
    fn run(&mut self, job: Job);

    /// Why writing has begun to fail, unless that has been sent as an input. It is told once, and
    /// not again until writing has worked.
    fn take_failure(&mut self) -> Option<String> {
        None
    }

    /// Whether it serves [`stage::Source::Picker`].
    fn can_pick(&self) -> bool;

    /// Puts a file where a developer can get at it. Returns what to tell them.
    fn export(&mut self, name: &str, text: &str) -> String;

    /// Returns once every change so far has been tried, where it is possible to wait.
    fn wait(&mut self) {}

    /// A message for a developer.
    fn report(&mut self, message: &str) {
        eprintln!("{message}");
    }
}

/// The system's clipboard. It is used on the frame's thread.
pub trait Clipboard {
    fn copy(&mut self, text: String);

    fn paste(&mut self) -> Option<String>;
}
