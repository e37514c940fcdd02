//! Storage and jobs, with no threads: a job's file is awaited, and its work is done between two frames.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use content::File;
use host::{Backlog, Change, Surroundings};
use shell::{Input, Stored};
use stage::{Job, Source, Supply};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::DragEvent;

use crate::database::Database;
use crate::{Mailbox, dom};

pub struct Browser {
    stored: Stored,
    shared: Rc<Shared>,
}

struct Shared {
    /// A browser may refuse all storage, or close it while the page is in the background.
    database: RefCell<Option<Rc<Database>>>,
    /// Whether the files could be read at the start. If not, writing would replace progress that was never seen.
    was_read: bool,
    backlog: RefCell<Backlog>,
    is_writing: Cell<bool>,
    /// Files that were dropped on the page, by name, until a job takes them.
    dropped: RefCell<HashMap<PathBuf, web_sys::File>>,
    mailbox: Mailbox,
}

impl Browser {
    pub async fn open(mailbox: Mailbox) -> Self {
        let database = Database::open().await.ok().map(Rc::new);
        let stored = match &database {
            Some(database) => database.stored().await.ok(),
            None => None,
        };
        let shared = Rc::new(Shared {
            database: RefCell::new(database),
            was_read: stored.is_some(),
            backlog: RefCell::default(),
            is_writing: Cell::new(false),
            dropped: RefCell::default(),
            mailbox,
        });
        let taker = shared.clone();
        dom::listen(&dom::window(), "dragover", |event| event.prevent_default());
        dom::listen(&dom::window(), "drop", move |event| {
            _ = taker.take_dropped(event.unchecked_into())
        });
        Self { stored: stored.unwrap_or_default(), shared }
    }
}

impl Shared {
    fn take_dropped(&self, event: DragEvent) -> Option<()> {
        event.prevent_default();
        let files = event.data_transfer()?.files()?;
        for file in (0..files.length()).filter_map(|index| files.get(index)) {
            let name = PathBuf::from(file.name());
            self.dropped.borrow_mut().insert(name.clone(), file);
            self.mailbox.post(Input::Dropped(name));
        }
        Some(())
    }

    /// After an error it is opened again, and tried once more.
    async fn with_database<T>(
        &self,
        work: impl AsyncFn(&Database) -> Result<T, idb::Error>,
    ) -> Result<T, String> {
        let database = self
            .database
            .borrow()
            .clone()
            .filter(|_| self.was_read)
            .ok_or("the browser allows this page no storage")?;
        let again = async {
            let database = Rc::new(Database::open().await?);
            self.database.replace(Some(database.clone()));
            work(&database).await
        };
        match work(&database).await {
            Ok(done) => Ok(done),
            Err(_) => again.await.map_err(|error| error.to_string()),
        }
    }

    async fn make(&self, change: &Change) -> Result<(), String> {
        let is_kept = self.with_database(async |database| database.make(change).await).await?;
        is_kept.then_some(()).ok_or_else(|| "the browser's storage is full".into())
    }

    /// What fails is tried again with the next change.
    async fn write(self: Rc<Self>) {
        let next = || self.backlog.borrow_mut().take();
        while let Some(change) = next() {
            if let Err(cause) = self.make(&change).await {
                if self.backlog.borrow_mut().put_back(change) {
                    self.mailbox.post(Input::StoreFailed(cause));
                }
                break;
            }
        }
        self.is_writing.set(false);
    }

    async fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        while self.is_writing.get() {
            dom::next_frame().await;
        }
        let bytes = self.with_database(async |database| database.read(name).await).await?;
        bytes.ok_or_else(|| "there is no such file".into())
    }

    async fn supply(&self, source: Source) -> Supply {
        Some(match source {
            Source::Given(file) => file?,
            Source::Stored(name) => File::named(name.clone(), self.read(&name).await),
            Source::Hosted(name) => File::named(name.into(), dom::fetch(name).await),
            Source::Dropped(name, limit) => {
                let file = self.dropped.borrow_mut().remove(&name)?;
                dom::read(file, limit).await
            }
            Source::Picker(imports) => {
                dom::read(dom::pick(imports).await?, imports.max_bytes).await
            }
        })
    }
}

impl Surroundings for Browser {
    fn stored(&mut self) -> Stored {
        std::mem::take(&mut self.stored)
    }

    fn change(&mut self, change: Change) {
        self.shared.backlog.borrow_mut().add(change);
        if !self.shared.is_writing.replace(true) {
            spawn_local(self.shared.clone().write());
        }
    }

    fn run(&mut self, Job { source, work }: Job) {
        let shared = self.shared.clone();
        spawn_local(async move {
            let file = shared.supply(source).await;
            // So that the player sees that something is being loaded.
            dom::next_frame().await;
            work(file);
        });
    }

    fn export(&mut self, name: &str, text: &str) -> String {
        dom::download(name, text).map_or_else(dom::cause, |()| format!("Downloaded {name}"))
    }

    fn can_pick(&self) -> bool {
        true
    }

    fn report(&mut self, message: &str) {
        dom::report(message);
    }
}
