//! One sortie's way on to the disk: within the cap, through a disk that is full, and not for ever
//! if it is left standing.

use std::io;
use std::sync::Arc;

use tipstall_protocol::{Frame, Link};
use tipstall_recording::{Archive, Ghost, Recorder, Tape};

use crate::books::{Books, Subject};

/// One file may take this part of the cap, and the flight then goes on in another.
const FILES_TO_THE_CAP: u64 = 5;
/// Ten minutes of flying or twenty of standing. This much may wait in memory, for a full disk or for the
/// model to set off; and after this much of standing, a file is ended.
const PATIENCE_BYTES: u64 = 8 << 20;

pub(crate) struct Reel {
    pub(crate) recorder: Recorder,
    books: Arc<Books>,
    subject: String,
    /// Whether it holds anything that is worth a file.
    is_wanted: bool,
    /// Whether it goes on from a file that the pilot has kept.
    is_kept: bool,
    /// With its name.
    tape: Option<(String, Tape)>,
    waiting: Vec<u8>,
    /// With those that wait.
    bytes: u64,
    /// How many of those came before someone last flew.
    flown_bytes: u64,
}

impl Reel {
    pub(crate) fn new(recorder: Recorder, subject: &str, books: Arc<Books>) -> Self {
        let (subject, waiting) = (subject.to_owned(), Vec::new());
        Self {
            recorder,
            books,
            subject,
            is_wanted: false,
            is_kept: false,
            tape: None,
            waiting,
            bytes: 0,
            flown_bytes: 0,
        }
    }

    /// Once it has a file.
    pub(crate) fn name(&self) -> Option<&String> {
        self.tape.as_ref().map(|(name, _)| name)
    }

    /// A machine that is left on must not prune real flights to make room for a parked model.
    pub(crate) fn add_state(&mut self, frame: &Frame) {
        self.recorder.state(frame);
        let piloted = frame.snapshot.aircraft.iter().take(self.recorder.welcome().pilots.len().max(1));
        let mut set_off = piloted.filter(|aircraft| !aircraft.away && Ghost::has_set_off(aircraft));
        let is_flown = set_off.clone().any(|aircraft| aircraft.link == Link::Ok);
        if is_flown {
            self.flown_bytes = self.bytes;
        }
        // A lesson may be judged on the ground.
        let has_begun = set_off.next().is_some() || frame.snapshot.training.lesson.is_some();
        if !self.is_wanted && (is_flown || (has_begun && !self.recorder.is_continued())) {
            (self.is_wanted, self.flown_bytes) = (true, self.bytes);
            self.write();
        }
    }

    /// Writes all that there is so far.
    pub(crate) fn write(&mut self) {
        let bytes = self.recorder.take_bytes();
        self.store(bytes);
        let is_full = self.bytes > self.books.cap_bytes / FILES_TO_THE_CAP && self.archive().is_some();
        if is_full || (self.bytes - self.flown_bytes).max(self.waiting.len() as u64) > PATIENCE_BYTES {
            self.change_file();
        }
    }

    pub(crate) fn change_file(&mut self) {
        self.close();
        let stored = self.archive().zip(self.name()).and_then(|(archive, name)| archive.find(name).ok());
        let is_kept = stored.map_or(self.is_kept, |stored| stored.is_kept);
        *self =
            Self { is_kept, ..Self::new(self.recorder.continuation(), &self.subject, self.books.clone()) };
    }

    pub(crate) fn close(&mut self) {
        let bytes = self.recorder.take_last_bytes();
        self.store(bytes);
        self.books.set_current(None);
    }

    /// None if nothing is to be recorded.
    fn archive(&self) -> Option<Archive> {
        self.books.archive.clone().filter(|_| self.books.cap_bytes > 0)
    }

    fn store(&mut self, bytes: io::Result<Vec<u8>>) {
        let Some(archive) = self.archive() else { return };
        let stored = bytes.and_then(|bytes| {
            self.bytes += bytes.len() as u64;
            self.waiting.extend(bytes);
            match &mut self.tape {
                Some((_, tape)) => tape.append(&mut self.waiting),
                None if self.is_wanted => self.begin_file(&archive),
                None => Ok(()),
            }
        });
        let remedy = format!("Make room in {}, or check that it is yours", archive.folder().display());
        let why = |cause| format!("The flight is not being recorded: {cause}. {remedy}.");
        self.books.warn(Subject::Recording, stored.err().map(why));
    }

    fn begin_file(&mut self, archive: &Archive) -> io::Result<()> {
        archive.prune(self.books.cap_bytes - self.books.cap_bytes / FILES_TO_THE_CAP);
        let (name, _) = self.tape.insert(archive.create(&self.subject, &self.waiting)?);
        self.waiting = Vec::new();
        self.books.set_current(Some(name.clone()));
        archive.keep(name, self.is_kept).map(drop).map_err(io::Error::other)
    }
}
