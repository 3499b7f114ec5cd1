//! One pilot's flights, kept for good.

mod awards;
mod error;
mod file;
mod rows;

use std::path::Path;

use rusqlite::Connection;
use tipstall_protocol::{Debrief, LessonListing, Progress};
use tipstall_store::Library;

pub use self::error::LogbookError;
use self::file::File;
use crate::career::Career;
use crate::course::Marks;
use crate::{Flight, ProgressSheet};

const FILE_NAME: &str = "logbook.sqlite";
const RECENT_FLIGHTS: u32 = 20;

/// A pilot's logbook. Any number of programs may have the same one.
#[derive(Clone, Debug)]
pub struct Logbook {
    file: File,
    library: Library,
}

impl Logbook {
    /// The one in `library`'s own folder. If there is none it reads as empty, and the first entry
    /// makes it, in the name of `pilot`.
    pub fn open(library: &Library, pilot: Option<&str>) -> Result<Self, LogbookError> {
        let path = library.own_folder().ok_or(LogbookError::Homeless)?.join(FILE_NAME);
        let file = File { path, pilot: pilot.unwrap_or_default().to_owned() };
        file.read(rows::totals)?;
        Ok(Self { file, library: library.clone() })
    }

    /// Where it is, or will be.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// Adds a flight, and says what it has earned. Once this returns, no kill or power cut can lose it.
    pub fn enter(&mut self, flight: Flight, course: &[LessonListing]) -> Result<Debrief, LogbookError> {
        self.file.write(|book| awards::enter(book, flight, course, &self.library))
    }

    /// How the pilot stands. No recording in it is marked as kept.
    pub fn progress(&self, course: &[LessonListing]) -> Result<Progress, LogbookError> {
        self.with_locks(self.file.read(|book| progress(book, course))?)
    }

    /// The same for printing, with every flight.
    pub fn sheet(&self, course: &[LessonListing]) -> Result<ProgressSheet, LogbookError> {
        let (progress, ratings, flights) = self.file.read(|book| {
            Ok((progress(book, course)?, rows::ratings(book)?, rows::flights(book, u32::MAX)?))
        })?;
        Ok(ProgressSheet { progress: self.with_locks(progress)?, course: course.to_vec(), ratings, flights })
    }

    /// That of a flight by its number, counting from 1, or else of the last. Only the latest 200 have a track.
    pub fn debrief(&self, number: Option<u32>) -> Result<Debrief, LogbookError> {
        let (debrief, totals) =
            self.file.read(|book| Ok((rows::debrief(book, number)?, rows::totals(book)?)))?;
        debrief.ok_or(LogbookError::NoSuchFlight { flights: totals.flights })
    }

    /// Whether aircraft must be earned. Ratings are earned and kept either way.
    pub fn set_career(&mut self, on: bool) -> Result<(), LogbookError> {
        if on {
            Career::read(&self.library)?;
        }
        if self.file.read(rows::totals)?.career == on {
            return Ok(());
        }
        self.file.write(|book| rows::set_career(book, on))
    }

    fn with_locks(&self, mut progress: Progress) -> Result<Progress, LogbookError> {
        if progress.career {
            progress.locked = Career::read(&self.library)?.locked(&progress.ratings);
        }
        Ok(progress)
    }
}

fn progress(book: &Connection, course: &[LessonListing]) -> rusqlite::Result<Progress> {
    let mut progress = rows::totals(book)?;
    let mut records = rows::lessons(book)?;
    // Whatever has left the course comes last.
    let place = |name: &str| course.iter().take_while(|lesson| lesson.listing.name != name).count();
    records.sort_by_key(|record| place(&record.name));
    let marks = Marks { course, records: &records };
    let order = marks.ratings();
    progress.ratings = rows::ratings(book)?.into_iter().map(|(name, _)| name).collect();
    progress.ratings.sort_by_key(|name| order.iter().take_while(|rating| *rating != name).count());
    (progress.points, progress.next_lesson) = (marks.points(), marks.next_lesson());
    (progress.lessons, progress.laps) = (records, rows::laps(book)?);
    progress.recent = rows::flights(book, RECENT_FLIGHTS)?.into_iter().map(|(_, entry)| entry).collect();
    Ok(progress)
}
