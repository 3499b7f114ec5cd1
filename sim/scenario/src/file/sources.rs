//! The field and aircraft that a scenario names, changes or writes out.

use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_protocol::NamedText;
use tipstall_store::{Changes, Document, Kind, Library, Problems, Table};

/// Each takes tens of milliseconds to trim.
const MOST_MODELS: usize = 100;
/// Among a scenario's files. Its aircraft follow.
const FIELD_PLACE: usize = 1;

#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    /// The scenario's own file.
    pub(super) document: &'a Document,
    pub(super) origin: Origin<'a>,
}

/// Where the files that a scenario names come from.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    Library(&'a Library),
    /// As [`crate::Scenario::files`] gives them, with the scenario's changes made already.
    Files(&'a [NamedText]),
}

impl Origin<'_> {
    /// One that is missing is blank, which its reader will refuse.
    pub(crate) fn document(files: &[NamedText], index: usize) -> Document {
        files.get(index).map_or(Document::new("a missing file", ""), |it| Document::new(&it.name, &it.text))
    }
}

impl Sources<'_> {
    /// The field, and its text for viewers.
    pub(super) fn read_field(self, top: &mut Table<'_>) -> Option<(Field, NamedText)> {
        let mut changes = Changes::at(top, "field");
        let base = if top.holds_table("field") {
            let mut table = top.table("field").or(None)?;
            let base = self.read_base(&mut table, Kind::Field, "field");
            changes.take_the_rest(&mut table);
            base
        } else {
            let name = top.text("field").or("flat".to_owned());
            self.find(top, "field", Kind::Field, &name)
        };
        changes.take(top, "wind");
        changes.append(top, "poles");
        self.read(top, FIELD_PLACE, &changes, &base?, |file| {
            Ok((Field::read(file)?, NamedText { name: file.name().to_owned(), text: file.text().to_owned() }))
        })
    }

    /// `base` with the `changes` made, or else the file at `place` that has them.
    fn read<T>(
        self,
        table: &Table<'_>,
        place: usize,
        changes: &Changes<'_>,
        base: &Document,
        reader: impl FnOnce(&Document) -> Result<T, Problems>,
    ) -> Option<T> {
        match self.origin {
            Origin::Library(_) => changes.read(base, self.document, reader),
            Origin::Files(files) => {
                Changes::at(table, "name").read(&Origin::document(files, place), self.document, reader)
            }
        }
    }

    /// The file that `table` is `like`, or else one that has only a `name`.
    fn read_base(self, table: &mut Table<'_>, kind: Kind, name: &str) -> Option<Document> {
        match table.text("like").optional() {
            Some(like) => self.find(table, "like", kind, &like),
            None => {
                let quotable = name.replace(|c: char| c == '\'' || c.is_control(), " ");
                Some(Document::new(format!("`{name}`"), &format!("format = 1\nname = '{quotable}'")))
            }
        }
    }

    fn find(self, table: &Table<'_>, key: &str, kind: Kind, name: &str) -> Option<Document> {
        let Origin::Library(library) = self.origin else { return Some(Document::new(name, "")) };
        let refuse = |why| table.reject(key, format!("`{name}` cannot be opened"), format!("{why}"));
        library.find_for(self.document, kind, name).map_err(refuse).ok()
    }
}

/// Every kind of aircraft in the scenario, each read once.
pub(super) struct Hangar<'a> {
    sources: Sources<'a>,
    /// Each name or path, with its airframe unless that has faults.
    models: Vec<(String, Option<Airframe>)>,
}

impl<'a> Hangar<'a> {
    /// Starts with the scenario's own `models`.
    pub(super) fn read(top: &mut Table<'_>, sources: Sources<'a>) -> Self {
        let mut hangar = Self { sources, models: Vec::new() };
        let Some(mut models) = top.table("models").or(None) else { return hangar };
        for name in models.keys() {
            let mut changes = Changes::at(&models, &name);
            let airframe = models.table(&name).or(None).and_then(|mut table| {
                let base = sources.read_base(&mut table, Kind::Aircraft, &name);
                changes.take_the_rest(&mut table);
                hangar.build(&models, &name, &changes, &base?)
            });
            hangar.models.push((name, airframe));
        }
        hangar
    }

    /// The index of the model that the key `model` of `table` calls `name`.
    pub(super) fn fetch(&mut self, table: &Table<'_>, name: &str) -> usize {
        let known = self.models.iter().position(|(known, _)| known == name || *known == name.to_lowercase());
        known.unwrap_or_else(|| {
            // An empty name stands in for a missing one.
            let find = |name| self.sources.find(table, "model", Kind::Aircraft, name);
            let file = Some(name).filter(|name| !name.is_empty()).and_then(find);
            let airframe =
                file.and_then(|file| self.build(table, "model", &Changes::at(table, "model"), &file));
            self.models.push((name.to_owned(), airframe));
            self.models.len() - 1
        })
    }

    fn build(
        &self,
        table: &Table<'_>,
        key: &str,
        changes: &Changes<'_>,
        base: &Document,
    ) -> Option<Airframe> {
        if self.models.len() >= MOST_MODELS {
            table.reject(key, "there are too many kinds of aircraft", format!("use at most {MOST_MODELS}"));
            return None;
        }
        self.sources.read(table, FIELD_PLACE + 1 + self.models.len(), changes, base, Airframe::read)
    }

    pub(super) fn airframe(&self, index: usize) -> Option<&Airframe> {
        self.models.get(index)?.1.as_ref()
    }

    /// `None` if any has faults.
    pub(super) fn into_airframes(self) -> Option<Vec<Airframe>> {
        self.models.into_iter().map(|(_, airframe)| airframe).collect()
    }
}
