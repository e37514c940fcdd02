//! The kira backend. Decoding, mixing and opening devices all happen off the frame's thread.

mod mixer;
mod output;

use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use mixer::Mixer;
use output::{DefaultDevice, Memory, Output};

use crate::{Audible, Audio, Bank, Command};

const DEVICE_CHECK_INTERVAL: Duration = Duration::from_secs(1);
const QUEUED_COMMANDS: usize = 1024;

/// Plays on the system's default device, and is silent for as long as there is none.
pub struct KiraAudio(SyncSender<Command>);

impl KiraAudio {
    pub fn start(bank: Bank) -> Self {
        let (sender, commands) = mpsc::sync_channel(QUEUED_COMMANDS);
        std::thread::spawn(move || {
            let mixer = Mixer::new(bank, |problem| eprintln!("{problem}"));
            let mut player = Player::new(mixer, DefaultDevice::new());
            let mut check_at = Instant::now();
            loop {
                if Instant::now() >= check_at {
                    player.check_device();
                    check_at = Instant::now() + DEVICE_CHECK_INTERVAL;
                }
                match commands.recv_timeout(DEVICE_CHECK_INTERVAL) {
                    Ok(command) => player.apply(command),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self(sender)
    }
}

impl Audio for KiraAudio {
    fn send(&mut self, command: Command) {
        // A full queue means that the device has hung. The game goes on without it.
        _ = self.0.try_send(command);
    }
}

/// The same backend, playing into memory on the caller's thread.
pub struct KiraOffline(Player<Memory>);

impl KiraOffline {
    pub fn start(bank: Bank) -> Self {
        let mut player = Player::new(Mixer::new(bank, |problem| eprintln!("{problem}")), Memory);
        player.check_device();
        Self(player)
    }
}

impl Audio for KiraOffline {
    fn send(&mut self, command: Command) {
        self.0.apply(command);
    }
}

impl Audible for KiraOffline {
    fn listen(&mut self, samples: &mut [f32]) {
        match &self.0.stream {
            Some(stream) => stream.fill(samples, 1),
            None => samples.fill(0.0),
        }
    }
}

/// Keeps the mixer connected to whichever device is the right one.
struct Player<O: Output> {
    mixer: Mixer,
    output: O,
    stream: Option<O::Stream>,
    suspended: bool,
}

impl<O: Output> Player<O> {
    fn new(mixer: Mixer, output: O) -> Self {
        Self { mixer, output, stream: None, suspended: false }
    }

    fn apply(&mut self, command: Command) {
        match command {
            Command::Suspended(suspended) => {
                self.suspended = suspended;
                self.check_device();
            }
            // It would otherwise wait in the mixer, and sound late.
            Command::Play(_) if self.stream.is_none() => {}
            _ => self.mixer.apply(command),
        }
    }

    fn check_device(&mut self) {
        self.stream.take_if(|stream| self.suspended || !self.output.is_current(stream));
        if self.stream.is_none() && !self.suspended {
            self.stream = self.output.open(self.mixer.samples());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::mixer::Samples;
    use super::*;

    /// The name of whatever is plugged in.
    struct Socket(Option<&'static str>);

    impl Output for Socket {
        type Stream = &'static str;

        fn open(&mut self, _: Samples) -> Option<&'static str> {
            self.0
        }

        fn is_current(&mut self, stream: &&'static str) -> bool {
            self.0 == Some(stream)
        }
    }

    #[test]
    fn sound_follows_the_device_and_stops_in_the_background() {
        let mut player = Player::new(Mixer::new(Bank::new(), drop), Socket(None));
        for device in [None, Some("speaker"), Some("headphones"), None, Some("speaker")] {
            player.output.0 = device;
            player.check_device();
            assert_eq!(player.stream, device);
        }
        player.apply(Command::Suspended(true));
        player.check_device();
        assert_eq!(player.stream, None);
        player.apply(Command::Suspended(false));
        assert_eq!(player.stream, Some("speaker"));
    }
}
