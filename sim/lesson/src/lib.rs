//! Lessons as data, and flying and judging them.
//!
//! A [`Lesson`] is what a file says. An [`Attempt`] flies it, and knows no clock, file or socket. Within
//! one, the guide is a way to fly each task, the demonstration follows the guide, and the judge marks
//! whatever is flown, by whoever flies it.

mod attempt;
mod course;
mod demonstration;
mod file;
mod guide;
mod judge;
mod measure;
mod ready;
mod site;
mod task;
mod voice;

use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_protocol::NamedText;
use tipstall_store::{Document, Library, Problems};

pub use crate::attempt::Attempt;
pub use crate::course::course;

use crate::file::Source;
use crate::guide::Guide;
use crate::site::Site;
use crate::task::Task;

/// A lesson, with every file that it names read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// With the lesson's wind and seed.
    pub field: Field,
    /// What a command calls it.
    name: String,
    title: String,
    is_test: bool,
    airframe: Airframe,
    /// At least one.
    tasks: Vec<Task>,
    time_limit_s: f64,
    /// The bank that a start in the air is given.
    upset_rad: f64,
    /// How far behind the no-fly line it may be flown without failing.
    behind_the_line_m: f64,
    file: NamedText,
    field_file: NamedText,
}

/// A lesson, laid out on its field for its aircraft.
struct Plan {
    lesson: Lesson,
    site: Site,
    /// One for each task.
    guides: Vec<Guide>,
}

impl Lesson {
    /// Reads a lesson file, and the field and aircraft that it names. `name` is what a command calls it.
    pub fn read(name: &str, document: &Document, library: &Library) -> Result<Self, Problems> {
        file::read(name, document, Source::Library(library))
    }

    /// Its own file, its field's and its aircraft's, which are enough to build it anywhere.
    pub fn files(&self) -> Vec<NamedText> {
        vec![self.file.clone(), self.field_file.clone(), self.aircraft_file()]
    }

    /// The lesson whose [`Self::files`] these are. It opens nothing.
    pub fn from_files(name: &str, files: &[NamedText]) -> Result<Self, Problems> {
        let document =
            files.first().map_or(Document::new(name, ""), |own| Document::new(&own.name, &own.text));
        file::read(name, &document, Source::Files(files))
    }

    fn aircraft_file(&self) -> NamedText {
        NamedText { name: self.airframe.name.clone(), text: self.airframe.text.clone() }
    }
}
