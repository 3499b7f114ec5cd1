//! Finds aircraft, fields, profiles and scenarios by name, and reads their TOML.
//!
//! A reader walks a [`Table`] asking for the keys that it knows. Faults are collected instead of
//! returned, so that the user sees all of them at once, each with its line and remedy.

mod changes;
mod disk;
mod document;
mod draft;
mod entry;
mod library;
mod problem;
mod register;
mod revision;
mod sheet;
mod survey;
mod table;
mod units;

pub use changes::Changes;
#[doc(hidden)]
pub use changes::spelling;
pub use disk::LARGEST_FILE_BYTES;
pub use document::Document;
pub use draft::{Draft, write_atomically, write_privately};
pub use entry::Entry;
pub use library::{FindError, Kind, Library, Owner};
pub use problem::Problems;
#[doc(hidden)]
pub use register::{Installed, Register};
pub use revision::Revision;
pub use sheet::{Cell, Sheet};
pub use survey::{Number, Survey, Word, Wording};
pub use table::Table;
pub use units::Units;

/// The candidate that `word` is most likely a misspelling of.
pub(crate) fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs the product of the lengths, and nothing this long is a slip of the finger.
    if word.len() > 64 {
        return None;
    }
    candidates
        .into_iter()
        .map(|candidate| (strsim::normalized_damerau_levenshtein(word, candidate), candidate))
        .filter(|(likeness, _)| *likeness >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}
