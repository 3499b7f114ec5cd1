//! The pilots' logbooks and the recordings, as the rest of the daemon sees them. All of it may wait for the disk.

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;

use tipstall_logbook::{Flight, Logbook, LogbookError};
use tipstall_protocol::{Debrief, Excerpt, FlightEntry, Progress, Seat};
use tipstall_recording::{Archive, RecordingError, Stored};
use tipstall_store::Library;
use tokio::sync::watch;

use crate::Options;

const MEGABYTE: u64 = 1_000_000;

pub(crate) struct Books {
    library: Library,
    /// The daemon's own, as it was started. A scenario that is only watched has none.
    first_pilot: Option<String>,
    /// None if nothing is recorded, or there is no folder for the user's files.
    pub(crate) archive: Option<Archive>,
    pub(crate) cap_bytes: u64,
    /// The name of the recording that is being made.
    current: watch::Sender<Option<String>>,
    /// By pilot, for those who are here.
    pub(crate) pages: watch::Sender<BTreeMap<String, Page>>,
    pub(crate) warnings: watch::Sender<BTreeMap<Subject, String>>,
}

/// What a pilot is shown of their logbook.
#[derive(Clone, Default)]
pub(crate) struct Page {
    pub(crate) progress: Option<Progress>,
    /// Of their last flight.
    pub(crate) debrief: Option<Debrief>,
}

/// What a warning is about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Recording,
    Logbook,
    Network,
    Controller,
    /// The cockpit's wire of this number.
    Wire(usize),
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
            first_pilot: has_pilot.then(|| options.own_pilot()),
            archive: Archive::of(library).filter(|_| has_pilot || options.record),
            cap_bytes: u64::from(options.recordings_mb) * MEGABYTE,
            current: watch::Sender::default(),
            pages: watch::Sender::default(),
            warnings: watch::Sender::default(),
        }
    }

    /// Puts right what a kill has left, and then enters each of `flights` until there are no more.
    pub(crate) fn keep_up(&self, flights: Receiver<(String, Flight)>) {
        let Some(archive) = &self.archive else { return };
        self.first_pilot.iter().for_each(|pilot| self.sum_up(pilot));
        archive.mend();
        for (pilot, flight) in flights {
            let (unentered, course) = (flight.debrief(), tipstall_lesson::course(&self.library));
            let entered = self.logbook(&pilot).and_then(|mut logbook| logbook.enter(flight, &course));
            let why =
                entered.as_ref().err().map(|why| format!("The last flight is not in the logbook: {why}"));
            let mut debrief = entered.unwrap_or(unentered);
            check_recording(&mut debrief.flight, &archive.list());
            self.sum_up(&pilot);
            why.into_iter().for_each(|why| self.warn(Subject::Logbook, Some(why)));
            self.write(&pilot, |page| page.debrief = Some(debrief));
        }
    }

    /// Reads a pilot's progress afresh, and tells their viewers.
    pub(crate) fn progress(&self, pilot: &str) -> Result<Progress, BooksError> {
        let mut progress = self.logbook(pilot)?.progress(&tipstall_lesson::course(&self.library))?;
        let stored = self.recordings();
        progress.recent.iter_mut().for_each(|flight| check_recording(flight, &stored));
        self.write(pilot, |page| page.progress = Some(progress.clone()));
        Ok(progress)
    }

    /// To print.
    pub(crate) fn sheet(&self, pilot: &str) -> Result<String, BooksError> {
        Ok(self.logbook(pilot)?.sheet(&tipstall_lesson::course(&self.library))?.page().html())
    }

    pub(crate) fn sum_up(&self, pilot: &str) {
        self.warn(
            Subject::Logbook,
            self.progress(pilot).err().map(|why| format!("There is no logbook: {why}")),
        );
    }

    pub(crate) fn page(&self, pilot: &str) -> Page {
        self.pages.borrow().get(pilot).cloned().unwrap_or_default()
    }

    pub(crate) fn write(&self, pilot: &str, change: impl FnOnce(&mut Page)) {
        self.pages.send_modify(|pages| change(pages.entry(pilot.to_owned()).or_default()));
    }

    pub(crate) fn set_career(&self, pilot: &str, on: bool) -> Result<(), BooksError> {
        self.logbook(pilot)?.set_career(on)?;
        self.progress(pilot).map(drop)
    }

    fn logbook(&self, pilot: &str) -> Result<Logbook, LogbookError> {
        let name = Some(pilot).filter(|name| *name != Seat::UNNAMED);
        Logbook::open(&self.library.clone().for_pilot(name), name)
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
        let pilots: Vec<String> = self.pages.borrow().keys().filter(|it| !it.is_empty()).cloned().collect();
        pilots.iter().for_each(|pilot| self.sum_up(pilot));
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
