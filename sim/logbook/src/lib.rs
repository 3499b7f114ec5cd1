//! A pilot's logbook, debriefs and progress sheet.
//!
//! A [`Timekeeper`] watches frames and cuts them into [`Flight`]s, and knows no file. A [`Logbook`]
//! keeps those in SQLite, and works out what they have earned.

mod book;
mod career;
mod course;
mod flight;
mod habits;
mod print;
mod timekeeper;
mod wording;

pub use book::{Logbook, LogbookError};
pub use flight::{Flight, Setting};
pub use print::{Page, ProgressSheet};
pub use timekeeper::Timekeeper;
