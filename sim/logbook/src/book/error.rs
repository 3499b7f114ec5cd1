//! Why a logbook cannot be used.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;
use tipstall_store::{FindError, Problems};

use super::file::FORMAT;

/// Displays the cause and the remedy. After any of these the logbook is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LogbookError {
    /// There is no folder to keep it in.
    #[error("there is no settings folder for the logbook: set TIPSTALL_HOME to one")]
    Homeless,
    /// A later Tipstall wrote it.
    #[error(
        "{} is in format {format}, which is newer than the {FORMAT} that this Tipstall reads: update Tipstall",
        path.display()
    )]
    #[non_exhaustive]
    Newer {
        /// The file.
        path: PathBuf,
        /// The one that it declares.
        format: i64,
    },
    /// It is corrupt, or is some other file.
    #[error(
        "{} is damaged or is not a logbook ({cause}): put back a copy, or move it away to start a new one",
        path.display()
    )]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What was found.
        cause: String,
    },
    /// The disk or another program is in the way, so trying again later may work.
    #[error("cannot use the logbook {} ({cause}): {remedy}", path.display())]
    #[non_exhaustive]
    Unavailable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: String,
        /// What to do.
        remedy: &'static str,
    },
    /// A debrief was asked for that it does not have.
    #[error("{}", no_such_flight(*flights))]
    #[non_exhaustive]
    NoSuchFlight {
        /// How many there are.
        flights: u32,
    },
    /// The career's file cannot be opened.
    #[error(transparent)]
    CareerUnreadable(#[from] FindError),
    /// The career's file has mistakes.
    #[error(transparent)]
    CareerFaulty(#[from] Problems),
}

fn no_such_flight(flights: u32) -> String {
    match flights {
        0 => "this logbook has no flights yet: fly one, or check the pilot's name".to_owned(),
        _ => format!("this logbook has no such flight: give a number from 1 to {flights}"),
    }
}

const MAKE_ROOM: &str = "make room on its disk";
const ALLOW: &str = "check that it and its folder are yours to write";

impl LogbookError {
    pub(super) fn from_sqlite(path: &Path, error: &rusqlite::Error) -> Self {
        let (path, cause) = (path.to_owned(), error.to_string());
        let remedy = match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => MAKE_ROOM,
            Some(ErrorCode::SystemIoFailure) => "check that its disk is there and has room",
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => ALLOW,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                "close the program that is holding it"
            }
            Some(ErrorCode::OutOfMemory) => "close some other programs",
            _ => return Self::Damaged { path, cause },
        };
        Self::Unavailable { path, cause, remedy }
    }

    pub(super) fn from_system(path: &Path, error: &io::Error) -> Self {
        let is_full = matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded);
        let remedy = if is_full { MAKE_ROOM } else { ALLOW };
        Self::Unavailable { path: path.to_owned(), cause: error.to_string(), remedy }
    }
}
