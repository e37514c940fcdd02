//! Work that is done off the window's thread. Dropping its handle cancels it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

pub struct Background<T> {
    results: Receiver<T>,
    is_wanted: Arc<AtomicBool>,
    is_done: bool,
}

/// The work's end of it.
pub struct Reporter<T> {
    results: Sender<T>,
    is_wanted: Arc<AtomicBool>,
    window: egui::Context,
}

impl<T> Reporter<T> {
    pub fn is_wanted(&self) -> bool {
        self.is_wanted.load(Ordering::Relaxed)
    }

    pub fn send(&self, result: T) {
        _ = self.results.send(result);
        self.window.request_repaint();
    }
}

impl<T: Send + 'static> Background<T> {
    pub fn start(window: &egui::Context, work: impl FnOnce(&Reporter<T>) + Send + 'static) -> Self {
        let ((sender, results), is_wanted) = (mpsc::channel(), Arc::new(AtomicBool::new(true)));
        let reporter =
            Reporter { results: sender, is_wanted: is_wanted.clone(), window: window.clone() };
        std::thread::spawn(move || {
            work(&reporter);
            drop(reporter.results);
            reporter.window.request_repaint();
        });
        Self { results, is_wanted, is_done: false }
    }

    pub fn take(&mut self) -> Option<T> {
        let next = self.results.try_recv();
        self.is_done = matches!(next, Err(TryRecvError::Disconnected));
        next.ok()
    }

    /// Whether it has ended, and every result has been taken.
    pub fn is_done(&self) -> bool {
        self.is_done
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}
