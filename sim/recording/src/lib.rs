//! Flights as MCAP files.
//!
//! A recording holds a flight twice: as states, which still play after the physics has changed, and as
//! its set-up and inputs, which [`Recording::verify`] flies again.

mod archive;
mod container;
mod ghost;
mod input;
mod player;
mod reader;
mod recorder;
mod schema;
mod source;
mod state;
mod topics;
mod verify;

use std::io;
use std::path::PathBuf;

pub use crate::archive::{Archive, Stored, Tape};
pub use crate::ghost::Ghost;
pub use crate::input::Input;
pub use crate::player::Player;
pub use crate::reader::Recording;
pub use crate::recorder::Recorder;
pub use crate::source::Ending;
pub use crate::verify::{Difference, Verification};

/// The newest that can be read, and the one that is written.
const FORMAT: u32 = 1;
/// How many states a recording holds for each simulated second.
pub const STATES_A_SECOND: u32 = 25;

/// Why a recording cannot be used. Each message names the file, the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    /// The system would not open it or read it.
    #[error("cannot read {}: {cause}; check the path and its permissions", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// It is some other kind of file, or ends before the flight begins.
    #[error("{} holds no flight: give an .mcap file that Tipstall has recorded", .0.display())]
    NotAFlight(PathBuf),
    /// A later release wrote it.
    #[error(
        "{} was recorded by Tipstall {version} in format {format}, and this one reads up to format {FORMAT}: \
         update Tipstall. The file has not been touched",
        path.display()
    )]
    #[non_exhaustive]
    Newer {
        /// The file.
        path: PathBuf,
        /// The release that wrote it.
        version: String,
        /// Its format.
        format: u32,
    },
    /// No recording has that name.
    #[error("there is no recording called `{0}`: it may have been pruned. `tipstall recordings` lists them")]
    Unknown(String),
    /// It cannot be used in that way.
    #[error("{}: {why}", path.display())]
    #[non_exhaustive]
    Unsuitable {
        /// The file.
        path: PathBuf,
        /// The cause and the remedy.
        why: String,
    },
}
