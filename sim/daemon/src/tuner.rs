//! Tuning: changes to the numbers of the pilot's aircraft, kept as edits to its file.

mod saving;
mod sheet;

use std::collections::BTreeMap;
use std::io;

use tipstall_airframe::Airframe;
use tipstall_protocol::{Tuning, printable};
use tipstall_store::{Document, FindError, Library, Number, Problems};

use self::saving::OwnCopy;
use self::sheet::Sheet;

/// The value that each row has been given, by its key.
type Edits = BTreeMap<String, f64>;

/// The aircraft as it was chosen or last saved, and as it has been tuned since. A method that
/// fails changes nothing.
#[derive(Clone)]
pub(crate) struct Tuner {
    saved: Sheet,
    edits: Edits,
    flown: Sheet,
    copy: OwnCopy,
    was_saved: bool,
    file_differs: bool,
}

/// Each message names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TuneError {
    #[error("the aircraft has no value called `{key}`: use a key from the tuning panel{}", like(example))]
    Unknown { key: String, example: Option<String> },
    #[error("`{key}` cannot be {value}: use a {kind} from {lowest} to {highest}")]
    OutOfRange { key: String, value: f64, kind: &'static str, lowest: f64, highest: f64 },
    #[error("`{key}` cannot be {value}, because {why}")]
    Impossible { key: String, value: f64, why: String },
    #[error("the aircraft cannot be built, because {}", .0.first())]
    Unbuildable(#[from] Problems),
    #[error("nothing was saved: {0}")]
    Unreadable(#[from] FindError),
    #[error("nothing was saved, as {path} has been edited and {why}. Then save again")]
    Spoilt { path: String, why: String },
    #[error(
        "nothing was saved, as `{key}` has also been changed in {path}: undo that row to keep the file's value, \
         or put the file back to keep yours"
    )]
    Conflict { key: String, path: String },
    #[error("nothing was saved: cannot write {path}: {cause}")]
    Unwritable { path: String, cause: io::Error },
}

impl Tuner {
    /// For `airframe`, as it was read from what `library` finds for `name_or_path`.
    pub(crate) fn new(library: &Library, name_or_path: &str, airframe: &Airframe) -> Self {
        // Its text has its airfoils written in, so nothing but a save needs the disk.
        let document = Document::new(name_or_path, &airframe.text);
        let saved = Sheet::read(document.clone()).map_or_else(|_| Sheet::blank(document), |(sheet, _)| sheet);
        Self {
            flown: saved.clone(),
            saved,
            edits: Edits::new(),
            copy: OwnCopy::of(library, name_or_path),
            was_saved: false,
            file_differs: false,
        }
    }

    /// The same, for a `name` that is never a path, though nothing may be installed under it yet.
    pub(crate) fn of_installed(library: &Library, name: &str, airframe: &Airframe) -> Self {
        Self { copy: OwnCopy::called(library, name), ..Self::new(library, name, airframe) }
    }

    /// Sets the row at `key`, in the unit that the key names.
    pub(crate) fn tune(&mut self, key: &str, value: f64) -> Result<Airframe, TuneError> {
        let (key, value) = (key.trim().to_lowercase(), Number::rounded(value));
        let Some(row) = self.saved.row(&key) else {
            return Err(TuneError::Unknown { example: self.saved.nearest_key(&key), key: shown(&key) });
        };
        let wanted = row.tuned_to(value);
        let mut edits = self.edits.clone();
        // Undoing leaves the text as it was, unless the row's default follows another that has moved.
        if wanted == row.saved.map(Number::rounded) {
            edits.remove(&key);
            let is_undone = |(sheet, _): &(Sheet, _)| sheet.value(&key) == row.saved;
            if let Some(undone) = self.saved.edited(&edits).ok().filter(is_undone) {
                return self.adopt(edits, undone);
            }
        }
        let (lowest, highest) = (row.lowest, row.highest);
        if !(lowest..=highest).contains(&value) || (row.is_whole && value.fract() != 0.0) {
            let kind = if row.is_whole { "whole number" } else { "number" };
            return Err(TuneError::OutOfRange { key: shown(&key), value, kind, lowest, highest });
        }
        edits.insert(key.clone(), value);
        let refuse =
            |problems: Problems| TuneError::Impossible { key: shown(&key), value, why: problems.first() };
        let tuned = self.saved.edited(&edits).map_err(refuse)?;
        self.adopt(edits, tuned)
    }

    /// Undoes every change since the aircraft was chosen or last saved.
    pub(crate) fn revert(&mut self) -> Result<Airframe, TuneError> {
        let (sheet, airframe) = self.saved.edited(&Edits::new())?;
        (self.edits, self.flown) = (Edits::new(), sheet);
        Ok(airframe)
    }

    /// Makes the changes in the user's own copy, as that now is on the disk.
    pub(crate) fn save(&mut self) -> Result<(), TuneError> {
        if !self.edits.is_empty() {
            let written = self.copy.write(&self.saved, &self.edits)?;
            (self.was_saved, self.file_differs) = (true, !written.has_values_of(&self.flown));
            (self.saved, self.edits) = (self.flown.clone(), Edits::new());
        }
        Ok(())
    }

    pub(crate) fn status(&self) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.rows = self.flown.rows_against(&self.saved);
        tuning.is_unsaved = !self.edits.is_empty();
        tuning.path = self.copy.path().ok().map(|path| path.display().to_string());
        (tuning.was_saved, tuning.file_differs) = (self.was_saved, self.file_differs);
        tuning
    }

    fn adopt(&mut self, edits: Edits, (sheet, airframe): (Sheet, Airframe)) -> Result<Airframe, TuneError> {
        if !edits.is_empty() && sheet.has_values_of(&self.saved) {
            return self.revert();
        }
        (self.edits, self.flown) = (edits, sheet);
        Ok(airframe)
    }
}

fn like(example: &Option<String>) -> String {
    example.as_ref().map(|key| format!(", such as `{}`", shown(key))).unwrap_or_default()
}

/// A key from a script or a file, made fit for a message.
fn shown(key: &str) -> String {
    printable(key).to_string().chars().take(sheet::LONGEST_KEY).collect()
}

#[cfg(test)]
mod tests;
