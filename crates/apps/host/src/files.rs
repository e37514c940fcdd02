//! The folder that holds saves and settings. Writing happens off the frame's thread.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{fs, iter};

use atomic_write_file::AtomicWriteFile;
use shell::Stored;
use stage::Photo;

/// A phone gives up on an app that takes much longer than this to answer.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

enum Job {
    Store(String, String),
    Keep(String, Vec<u8>),
    Remove(String),
    SetAside(String),
    /// Dropped once everything before it has been tried.
    Notify(Sender<()>),
}

/// Dropping it waits until everything has been written.
pub struct Files {
    writer: Option<(Sender<Job>, JoinHandle<()>)>,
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

    /// Every file in `folder`.
    pub fn names(folder: &Path) -> impl Iterator<Item = String> {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
    }

    pub fn new(folder: PathBuf) -> Self {
        let ((jobs, queue), (report, failures)) = (mpsc::channel(), mpsc::channel());
        let writer = Writer {
            folder,
            unwritten: BTreeMap::new(),
            unmoved: Vec::new(),
            unremoved: Vec::new(),
            unkept: BTreeMap::new(),
        };
        Self {
            writer: Some((jobs, std::thread::spawn(move || writer.run(&queue, &report)))),
            failures,
        }
    }

    pub fn store(&self, name: String, text: String) {
        self.send(Job::Store(name, text));
    }

    pub fn keep(&self, name: String, bytes: Vec<u8>) {
        self.send(Job::Keep(name, bytes));
    }

    pub fn remove(&self, name: String) {
        self.send(Job::Remove(name));
    }

    pub fn set_aside(&self, name: String) {
        self.send(Job::SetAside(name));
    }

    /// Returns once everything so far has been written, or has failed to be.
    pub fn wait(&self) {
        _ = self.marker().recv_timeout(LONGEST_WAIT);
    }

    /// It is disconnected at that same moment.
    pub fn marker(&self) -> Receiver<()> {
        let (notify, notified) = mpsc::channel();
        self.send(Job::Notify(notify));
        notified
    }

    /// Why writing has begun to fail. It is told once, and not again until writing has worked.
    pub fn take_failure(&self) -> Option<String> {
        self.failures.try_recv().ok()
    }

    fn send(&self, job: Job) {
        if let Some((jobs, _)) = &self.writer {
            _ = jobs.send(job);
        }
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.writer.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}

/// What fails stays here, and is tried again with the next job and at the end.
struct Writer {
    folder: PathBuf,
    /// Only the latest text of each file.
    unwritten: BTreeMap<String, String>,
    unmoved: Vec<String>,
    unremoved: Vec<String>,
    unkept: BTreeMap<String, Vec<u8>>,
}

impl Writer {
    fn run(mut self, queue: &Receiver<Job>, report: &Sender<String>) {
        let mut failing = false;
        while let Ok(first) = queue.recv() {
            let mut waiting = Vec::new();
            for job in iter::once(first).chain(queue.try_iter()) {
                match job {
                    Job::Store(name, text) => _ = self.unwritten.insert(name, text),
                    Job::Keep(name, bytes) => _ = self.unkept.insert(name, bytes),
                    Job::Remove(name) => {
                        self.unkept.remove(&name);
                        self.unwritten.remove(&name);
                        self.unremoved.push(name);
                    }
                    Job::SetAside(name) => self.unmoved.push(name),
                    Job::Notify(notify) => waiting.push(notify),
                }
            }
            let failure = self.flush().err();
            if let Some(error) = failure.as_ref().filter(|_| !failing) {
                eprintln!("{}: progress cannot be saved: {error}", self.folder.display());
                _ = report.send(error.kind().to_string());
            }
            failing = failure.is_some();
        }
        _ = self.flush();
    }

    fn flush(&mut self) -> io::Result<()> {
        // A damaged file is moved before anything can take its name.
        while let Some(name) = self.unmoved.last() {
            let numbered = |number| self.folder.join(format!("{name}.damaged-{number}"));
            let free =
                (1..).map(numbered).find(|path| !path.exists()).expect("some number is free");
            unless_missing(fs::rename(self.folder.join(name), free))?;
            self.unmoved.pop();
        }
        while let Some(name) = self.unremoved.last() {
            unless_missing(fs::remove_file(self.folder.join(name)))?;
            self.unremoved.pop();
        }
        while let Some(entry) = self.unkept.first_entry() {
            fs::create_dir_all(&self.folder)?;
            write_whole(&self.folder.join(entry.key()), entry.get())?;
            entry.remove();
        }
        while let Some(entry) = self.unwritten.first_entry() {
            replace(&self.folder, entry.key(), entry.get())?;
            entry.remove();
        }
        Ok(())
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
