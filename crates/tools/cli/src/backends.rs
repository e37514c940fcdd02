//! The backends that an app offers, and choosing among them.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use scene::{RenderError, RenderOptions, Renderer};

use crate::report;

type Made = Result<Box<dyn Renderer>, RenderError>;

pub struct RenderBackend {
    pub name: &'static str,
    pub windowed: fn(Arc<host::Window>, RenderOptions) -> Made,
    pub offscreen: fn() -> Made,
}

pub struct AudioBackend {
    pub name: &'static str,
    pub start: fn(audio::Bank) -> Box<dyn audio::Audio>,
}

/// What an app offers to `--renderer` and `--audio`. Each list is in order of preference.
pub struct Backends {
    pub renderers: &'static [RenderBackend],
    pub audio: &'static [AudioBackend],
}

/// The renderers to try in turn: the one that was asked for, or else all of them.
#[derive(Clone, Copy)]
pub struct Renderers {
    all: &'static [RenderBackend],
    first: usize,
    tries: usize,
}

impl Renderers {
    pub fn choose(backends: &Backends, name: Option<&str>) -> Self {
        let all = backends.renderers;
        match all.iter().position(|backend| Some(backend.name) == name) {
            Some(first) => Self { all, first, tries: 1 },
            None => Self { all, first: 0, tries: all.len() },
        }
    }

    pub fn windowed(&mut self, window: Arc<host::Window>, options: RenderOptions) -> Made {
        self.first_that_works(|backend| (backend.windowed)(window.clone(), options))
    }

    pub fn offscreen(mut self) -> Made {
        self.first_that_works(|backend| (backend.offscreen)())
    }

    fn first_that_works(&mut self, make: impl Fn(&RenderBackend) -> Made) -> Made {
        let mut made = make(&self.all[self.first]);
        for _ in 1..self.tries {
            let Err(error) = made else { break };
            self.first = (self.first + 1) % self.all.len();
            let next = &self.all[self.first];
            report::complain(format_args!("{error}\nTrying the `{}` renderer instead.", next.name));
            made = make(next);
        }
        made
    }
}

/// The backends that a running game has in use.
pub struct InUse {
    pub renderers: Rc<RefCell<Renderers>>,
    /// It goes round for ever.
    pub audio: Box<dyn Iterator<Item = &'static AudioBackend>>,
    pub bank: audio::Bank,
}

impl host::Alternatives for InUse {
    fn turn_to_next_renderer(&mut self) {
        // If the next does not work, play goes on with one that does.
        let Renderers { all, first, tries } = &mut *self.renderers.borrow_mut();
        (*first, *tries) = ((*first + 1) % all.len(), all.len());
    }

    fn start_next_audio(&mut self) -> (&'static str, Box<dyn audio::Audio>) {
        let backend = self.audio.next().expect("it goes round");
        (backend.name, (backend.start)(self.bank.clone()))
    }
}
