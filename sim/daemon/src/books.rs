//! The pilot's logbook and recordings, as the rest of the daemon sees them. All of it may wait for the disk.

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;
use std::sync::{Mutex, PoisonError};

use tipstall_logbook::{Flight, Logbook, LogbookError};
use tipstall_protocol::{Debrief, Excerpt, FlightEntry, Progress};
use tipstall_recording::{Archive, RecordingError, Stored};
use tipstall_store::Library;
use tokio::sync::watch;

use crate::Options;

const MEGABYTE: u64 = 1_000_000;

pub(crate) struct Books {
    library: Library,
    pilot: Option<String>,
    has_pilot: bool,
    /// None if nothing is recorded, or there is no folder for the user's files.
    pub(crate) archive: Option<Archive>,
    pub(crate) cap_bytes: u64,
    /// Opened when it is first needed, and again after any failure.
    logbook: Mutex<Option<Logbook>>,
    /// The name of the recording that is being made.
    current: watch::Sender<Option<String>>,
    pub(crate) progress: watch::Sender<Option<Progress>>,
    /// Of the last flight.
    pub(crate) debrief: watch::Sender<Option<Debrief>>,
    pub(crate) warnings: watch::Sender<BTreeMap<Subject, String>>,
}

/// What a warning is about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Recording,
    Logbook,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BooksError {
    #[error("nothing is being recorded: fly first, or name a recording")]
    NotRecording,
    #[error(transparent)]
    Recording(#[from] RecordingError),
    #[error(transparent)]
    Logbook(#[from] LogbookError),
}

impl Books {
    pub(crate) fn new(options: &Options, library: &Library, has_pilot: bool) -> Self {
        Self {
            library: library.clone(),
            pilot: options.pilot.clone(),
            has_pilot,
            archive: Archive::of(library).filter(|_| has_pilot || options.record),
            cap_bytes: u64::from(options.recordings_mb) * MEGABYTE,
            logbook: Mutex::default(),
            current: watch::Sender::default(),
            progress: watch::Sender::default(),
            debrief: watch::Sender::default(),
            warnings: watch::Sender::default(),
        }
    }

    /// Puts right what a kill has left, and then enters each of `flights` until there are no more.
    pub(crate) fn keep_up(&self, flights: Receiver<Flight>) {
        let Some(archive) = &self.archive else { return };
        if !self.has_pilot {
            return archive.mend();
        }
        self.sum_up();
        archive.mend();
        for flight in flights {
            let unentered = flight.debrief();
            let entered =
                self.with_logbook(|logbook| logbook.enter(flight, &tipstall_lesson::course(&self.library)));
            let why =
                entered.as_ref().err().map(|why| format!("The last flight is not in the logbook: {why}"));
            let mut debrief = entered.unwrap_or(unentered);
            check_recording(&mut debrief.flight, &archive.list());
            self.sum_up();
            why.into_iter().for_each(|why| self.warn(Subject::Logbook, Some(why)));
            self.debrief.send_replace(Some(debrief));
        }
    }

    /// Reads the pilot's progress afresh, and tells viewers.
    pub(crate) fn progress(&self) -> Result<Progress, BooksError> {
        let course = tipstall_lesson::course(&self.library);
        let mut progress = self.with_logbook(|logbook| logbook.progress(&course))?;
        let stored = self.recordings();
        progress.recent.iter_mut().for_each(|flight| check_recording(flight, &stored));
        self.progress.send_replace(Some(progress.clone()));
        Ok(progress)
    }

    fn sum_up(&self) {
        self.warn(Subject::Logbook, self.progress().err().map(|why| format!("There is no logbook: {why}")));
    }

    pub(crate) fn set_career(&self, on: bool) -> Result<(), BooksError> {
        self.with_logbook(|logbook| logbook.set_career(on))?;
        self.progress().map(drop)
    }

    fn with_logbook<T>(
        &self,
        act: impl FnOnce(&mut Logbook) -> Result<T, LogbookError>,
    ) -> Result<T, LogbookError> {
        let mut slot = self.logbook.lock().unwrap_or_else(PoisonError::into_inner);
        let mut logbook =
            slot.take().map_or_else(|| Logbook::open(&self.library, self.pilot.as_deref()), Ok)?;
        act(&mut logbook).inspect(|_| *slot = Some(logbook))
    }

    pub(crate) fn recordings(&self) -> Vec<Stored> {
        self.archive.as_ref().map(Archive::list).unwrap_or_default()
    }

    pub(crate) fn current(&self) -> Option<String> {
        self.current.borrow().clone()
    }

    pub(crate) fn set_current(&self, name: Option<String>) {
        self.current.send_replace(name);
    }

    /// With no `name`, it is the recording that is being made.
    pub(crate) fn keep(&self, name: Option<String>, keep: bool) -> Result<(), BooksError> {
        let (archive, name) =
            self.archive.as_ref().zip(name.or(self.current())).ok_or(BooksError::NotRecording)?;
        let stored = archive.keep(&name, keep)?;
        tracing::info!("{} {}", if keep { "kept" } else { "gave up" }, stored.path.display());
        self.sum_up();
        Ok(())
    }

    /// Sets or clears what is wrong with `subject`, for the log and the viewers.
    pub(crate) fn warn(&self, subject: Subject, why: Option<String>) {
        self.warnings.send_if_modified(|warnings| {
            let is_news = warnings.get(&subject) != why.as_ref();
            match why.filter(|_| is_news) {
                Some(why) => {
                    tracing::warn!("{why}");
                    warnings.insert(subject, why);
                }
                None if is_news => _ = warnings.remove(&subject),
                None => {}
            }
            is_news
        });
    }
}

/// The logbook cannot know which recordings have since been kept or pruned.
fn check_recording(flight: &mut FlightEntry, stored: &[Stored]) {
    flight.recording = flight.recording.take().and_then(|mut excerpt: Excerpt| {
        excerpt.is_kept = stored.iter().find(|it| it.name == excerpt.name)?.is_kept;
        Some(excerpt)
    });
}
