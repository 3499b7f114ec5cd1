//! A CSV file that is safe to open in a spreadsheet, and is written whole or not at all.

use std::io;
use std::path::Path;

use same_file::Handle;

use crate::Draft;

/// What goes in one place of a row.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// It is written to six decimals.
    Number(f64),
    /// No spreadsheet will take it for a formula.
    Text(&'a str),
    /// Nothing.
    Empty,
}

/// A CSV file being written. Each error names the file and the remedy.
#[derive(Debug)]
pub struct Sheet(csv::Writer<Draft>);

impl Sheet {
    /// Fails now if `path` could not be written later.
    pub fn create<'a>(path: &Path, headings: impl IntoIterator<Item = &'a str>) -> io::Result<Self> {
        let refuse = |why: &str| Err(io::Error::other(format!("{} {why}", path.display())));
        match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
            Some("toml") => return refuse("is named like a scenario or an aircraft: end it in .csv"),
            Some("mcap" | "sqlite") => {
                return refuse("is named like a recording or a logbook: end it in .csv");
            }
            _ if is_where_results_go(path) => {
                return refuse("is where the summary is going: name another file");
            }
            _ => {}
        }
        let draft = Draft::create(path)
            .map_err(|cause| unwritable(path, "name a file in a folder that exists and is yours", cause))?;
        let mut sheet = Self(csv::Writer::from_writer(draft));
        sheet.add(headings.into_iter().map(Cell::Text))?;
        Ok(sheet)
    }

    /// The file that it will become, with any links followed.
    pub fn path(&self) -> &Path {
        self.0.get_ref().destination()
    }

    /// Adds a row, which must be as long as the headings.
    pub fn add<'a>(&mut self, row: impl IntoIterator<Item = Cell<'a>>) -> io::Result<()> {
        let written = self.0.write_record(row.into_iter().map(Cell::written));
        written.map_err(|cause| unwritable(self.path(), MAKE_ROOM, cause.into()))
    }

    /// Puts it in the place of any old file.
    pub fn finish(self) -> io::Result<()> {
        let path = self.path().to_owned();
        let finished = self.0.into_inner().map_err(csv::IntoInnerError::into_error).and_then(Draft::finish);
        finished.map_err(|cause| unwritable(&path, MAKE_ROOM, cause))
    }
}

const MAKE_ROOM: &str = "check that its disk has room";

fn unwritable(path: &Path, remedy: &str, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("cannot write {}; {remedy}: {cause}", path.display()))
}

/// Replacing the file that standard output is redirected to would lose what is printed.
fn is_where_results_go(path: &Path) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|out| out == file))
}

impl Cell<'_> {
    fn written(self) -> String {
        match self {
            // Six decimals are a micrometre. Adding zero turns -0 into 0.
            Self::Number(number) => ((number * 1e6).round() / 1e6 + 0.0).to_string(),
            Self::Text(text) => {
                let text = text.replace(char::is_control, " ");
                let is_a_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
                if is_a_formula { format!("'{text}") } else { text }
            }
            Self::Empty => String::new(),
        }
    }
}
