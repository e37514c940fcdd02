//! The folder that holds saves and settings. Writing happens off the frame's thread.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{fs, iter};

use atomic_write_file::AtomicWriteFile;
use content::File;
use shell::Stored;
use stage::{Imports, Job, Photo, Source, Supply};

use crate::{Backlog, Change, Surroundings, names_aside};

/// A phone gives up on an app that takes much longer than this to answer.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// Has the player choose a file. It is called away from the frame's thread, and may block.
pub type Picker = fn(Imports) -> Option<PathBuf>;

enum Order {
    Change(Change),
    /// Dropped once everything before it has been tried.
    Notify(Sender<()>),
}

/// Dropping it waits until everything has been written.
pub struct Files {
    pub picker: Option<Picker>,
    /// Where exports go. At first it is the folder of saves.
    pub exports: PathBuf,
    folder: PathBuf,
    writer: Option<(Sender<Order>, JoinHandle<()>)>,
    failures: Receiver<String>,
}

impl Files {
    /// Reads whichever of the shell's files are in `folder`.
    pub fn read(folder: &Path) -> Stored {
        let read = |name: String| match fs::read(folder.join(&name)) {
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                None
            }
            read => Some((name, read.map_err(|error| error.to_string()))),
        };
        shell::stored_files(Self::names(folder)).into_iter().filter_map(read).collect()
    }

    /// The same with the photos too, for a rehearsal, which has no disk to go back to.
    pub fn read_with_photos(folder: &Path) -> Stored {
        let read = |name: String| {
            let bytes = fs::read(folder.join(&name)).map_err(|error| error.to_string());
            (name, bytes)
        };
        let photos = Self::names(folder).filter(|name| name.starts_with(Photo::FILE_PREFIX));
        Self::read(folder).into_iter().chain(photos.map(read)).collect()
    }

    /// Finds a job's file, which may block.
    pub fn supply(source: Source, folder: &Path, picker: Option<Picker>) -> Supply {
        Some(match source {
            Source::Given(file) => file?,
            Source::Stored(name) => File::read(&folder.join(name), u64::MAX),
            Source::Hosted(name) => File::read(name.as_ref(), u64::MAX),
            Source::Dropped(path, limit) => File::read(&path, limit),
            Source::Picker(imports) => File::read(&picker?(imports)?, imports.max_bytes),
        })
    }

    /// Every file in `folder`.
    pub fn names(folder: &Path) -> impl Iterator<Item = String> {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
    }

    pub fn new(folder: PathBuf) -> Self {
        let ((orders, queue), (report, failures)) = (mpsc::channel(), mpsc::channel());
        let written = folder.clone();
        let thread = std::thread::spawn(move || write(&written, &queue, &report));
        Self {
            picker: None,
            exports: folder.clone(),
            folder,
            writer: Some((orders, thread)),
            failures,
        }
    }

    /// It is disconnected once everything so far has been written, or has failed to be.
    fn marker(&self) -> Receiver<()> {
        let (notify, notified) = mpsc::channel();
        self.send(Order::Notify(notify));
        notified
    }

    fn send(&self, order: Order) {
        if let Some((orders, _)) = &self.writer {
            _ = orders.send(order);
        }
    }
}

impl Surroundings for Files {
    fn stored(&mut self) -> Stored {
        Self::read(&self.folder)
    }

    fn change(&mut self, change: Change) {
        self.send(Order::Change(change));
    }

    fn run(&mut self, Job { source, work }: Job) {
        let (folder, written, picker) = (self.folder.clone(), self.marker(), self.picker);
        std::thread::spawn(move || {
            if let Source::Stored(_) = source {
                _ = written.recv();
            }
            work(Self::supply(source, &folder, picker));
        });
    }

    fn take_failure(&mut self) -> Option<String> {
        self.failures.try_recv().ok()
    }

    fn export(&mut self, name: &str, text: &str) -> String {
        let path = self.exports.join(name);
        let written =
            fs::create_dir_all(&self.exports).and_then(|()| write_whole(&path, text.as_bytes()));
        written.map_or_else(
            |error| format!("{}: {error}", path.display()),
            |()| path.display().to_string(),
        )
    }

    fn can_pick(&self) -> bool {
        self.picker.is_some()
    }

    fn wait(&mut self) {
        _ = self.marker().recv_timeout(LONGEST_WAIT);
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        if let Some((orders, thread)) = self.writer.take() {
            drop(orders);
            _ = thread.join();
        }
    }
}

/// What fails is tried again with the next order, and at the end.
fn write(folder: &Path, queue: &Receiver<Order>, report: &Sender<String>) {
    let mut backlog = Backlog::default();
    let flush = |backlog: &mut Backlog| {
        while let Some(change) = backlog.take() {
            if let Err(error) = make(folder, &change) {
                if backlog.put_back(change) {
                    eprintln!("{}: progress cannot be saved: {error}", folder.display());
                    _ = report.send(error.kind().to_string());
                }
                return;
            }
        }
    };
    while let Ok(first) = queue.recv() {
        let mut waiting = Vec::new();
        for order in iter::once(first).chain(queue.try_iter()) {
            match order {
                Order::Change(change) => backlog.add(change),
                Order::Notify(notify) => waiting.push(notify),
            }
        }
        flush(&mut backlog);
    }
    flush(&mut backlog);
}

fn make(folder: &Path, change: &Change) -> io::Result<()> {
    match change {
        Change::SetAside(name) => {
            let free = names_aside(name).map(|name| folder.join(name)).find(|path| !path.exists());
            unless_missing(fs::rename(folder.join(name), free.expect("some number is free")))
        }
        Change::Remove(name) => unless_missing(fs::remove_file(folder.join(name))),
        Change::Keep(name, bytes) => {
            fs::create_dir_all(folder)?;
            write_whole(&folder.join(name), bytes)
        }
        Change::Store(name, text) => replace(folder, name, text),
    }
}

fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    result
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn replace(folder: &Path, name: &str, text: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    // Keeps another running copy from writing between this one's read and its write. Where the
    // file system has no locks, each file is still replaced whole.
    let lock = fs::File::create(folder.join(".lock"))?;
    _ = lock.lock();
    let path = folder.join(name);
    let Some(text) = shell::reconciled(&fs::read(&path).unwrap_or_default(), text) else {
        return Ok(());
    };
    write_whole(&path, text.as_bytes())
}

fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}
