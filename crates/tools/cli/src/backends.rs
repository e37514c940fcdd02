//! The backends that an app offers, and choosing among them.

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
pub struct Renderers(&'static [RenderBackend]);

impl Renderers {
    pub fn choose(backends: &Backends, name: Option<&str>) -> Self {
        let named = backends.renderers.iter().find(|backend| Some(backend.name) == name);
        Self(named.map_or(backends.renderers, std::slice::from_ref))
    }

    pub fn windowed(self, window: Arc<host::Window>, options: RenderOptions) -> Made {
        self.first_that_works(|backend| (backend.windowed)(window.clone(), options))
    }

    pub fn offscreen(self) -> Made {
        self.first_that_works(|backend| (backend.offscreen)())
    }

    fn first_that_works(self, make: impl Fn(&RenderBackend) -> Made) -> Made {
        self.0[1..].iter().fold(make(&self.0[0]), |made, next| {
            made.or_else(|error| {
                report::complain(format_args!(
                    "{error}\nTrying the `{}` renderer instead.",
                    next.name
                ));
                make(next)
            })
        })
    }
}
