//! One sortie's way on to the disk, within the cap, and through a disk that is full.

use std::io;
use std::sync::Arc;

use tipstall_recording::{Recorder, Tape};

use crate::books::{Books, Subject};

/// One file may take this part of the cap, and the flight then goes on in another.
const FILES_TO_THE_CAP: u64 = 5;
/// What a full disk has refused waits in memory, for ten minutes or more.
const MOST_WAITING_BYTES: usize = 8 << 20;
/// A sortie that stays paused, as each does that is passed over in the hangar, gets no file unless it has this much.
const MOST_UNFLOWN_BYTES: usize = 1 << 20;

pub(crate) struct Reel {
    pub(crate) recorder: Recorder,
    books: Arc<Books>,
    subject: String,
    /// None if nothing is to be recorded.
    name: Option<String>,
    tape: Option<Tape>,
    waiting: Vec<u8>,
    /// With those that wait.
    bytes: u64,
}

impl Reel {
    pub(crate) fn new(recorder: Recorder, subject: &str, books: Arc<Books>) -> Self {
        let name = books.archive.as_ref().filter(|_| books.cap_bytes > 0).map(|it| it.unused_name(subject));
        books.set_current(None);
        Self { recorder, books, subject: subject.to_owned(), name, tape: None, waiting: Vec::new(), bytes: 0 }
    }

    pub(crate) fn name(&self) -> Option<String> {
        self.name.clone()
    }

    /// Writes all that there is so far.
    pub(crate) fn write(&mut self) {
        let bytes = self.recorder.take_bytes();
        self.store(bytes);
        if self.bytes > self.books.cap_bytes / FILES_TO_THE_CAP || self.waiting.len() > MOST_WAITING_BYTES {
            self.change_file();
        }
    }

    pub(crate) fn change_file(&mut self) {
        self.close();
        *self = Self::new(self.recorder.continuation(), &self.subject, self.books.clone());
    }

    pub(crate) fn close(&mut self) {
        let bytes = self.recorder.take_last_bytes();
        self.store(bytes);
        self.books.set_current(None);
    }

    fn store(&mut self, bytes: io::Result<Vec<u8>>) {
        let (books, has_flown) = (self.books.clone(), !self.recorder.length().is_zero());
        let (Some(archive), Some(name)) = (&books.archive, &self.name) else { return };
        let stored = bytes.and_then(|bytes| {
            self.bytes += bytes.len() as u64;
            self.waiting.extend(bytes);
            match &mut self.tape {
                Some(tape) => tape.append(&mut self.waiting),
                None if has_flown || self.waiting.len() > MOST_UNFLOWN_BYTES => {
                    archive.prune(books.cap_bytes - books.cap_bytes / FILES_TO_THE_CAP);
                    self.tape = Some(archive.create(name, &self.waiting)?);
                    self.waiting.clear();
                    books.set_current(Some(name.clone()));
                    Ok(())
                }
                None => Ok(()),
            }
        });
        let folder = archive.folder().display();
        let why = |cause| {
            format!(
                "The flight is not being recorded: {cause}. Make room in {folder}, or check that it is yours."
            )
        };
        books.warn(Subject::Recording, stored.err().map(why));
    }
}
