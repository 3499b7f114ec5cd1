//! Where a design is kept: its own file, once it has one, and a draft that outlives a crash.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tipstall_store::{Document, FindError, Kind, LARGEST_FILE_BYTES, Library, Owner, write_atomically};

use crate::drafts::Draft;
use crate::{Design, Refusal};

pub(crate) struct Filing {
    library: Library,
    /// None if there is no folder to keep one in.
    pub(crate) draft: Option<Draft>,
    /// The user's own. A stock, packaged or new aircraft has none until it is saved.
    pub(crate) file: Option<PathBuf>,
    /// What was opened, or has since been saved or reloaded.
    pub(crate) saved: Document,
    /// What the file last held, even if that could not be read as an aircraft.
    seen: String,
}

impl Filing {
    /// For a design that has no file anywhere.
    pub(crate) fn new(library: &Library, saved: Document) -> Self {
        Self {
            draft: Draft::unused(library, None),
            file: None,
            seen: String::new(),
            saved,
            library: library.clone(),
        }
    }

    pub(crate) fn open(library: &Library, name_or_path: &str) -> Result<Self, Refusal> {
        let name = name_or_path.to_lowercase();
        let saved = match library.find(Kind::Aircraft, name_or_path) {
            Err(FindError::Unknown { .. })
                if Draft::called(library, &name).is_some_and(|draft| draft.0.is_file()) =>
            {
                return Ok(Self {
                    draft: Draft::called(library, &name),
                    ..Self::new(library, Design::default().document().clone())
                });
            }
            found => found?,
        };
        let (path, is_listed) = (PathBuf::from(saved.name()), library.names(Kind::Aircraft).contains(&name));
        let is_own = match is_listed {
            true => library.path_to_save(Kind::Aircraft, &name).is_ok_and(|own| own == path),
            false => library.owner(&saved) != Owner::Package && !is_stock(&saved),
        };
        let draft = if is_listed { Draft::called(library, &name) } else { Draft::of_file(library, &path) };
        Ok(Self {
            library: library.clone(),
            draft,
            file: is_own.then_some(path),
            seen: saved.text().to_owned(),
            saved,
        })
    }

    /// What was left unsaved last time, if anything was, and whether the file has changed since then.
    pub(crate) fn unsaved(&self) -> Option<(Document, bool)> {
        let draft = self.draft.as_ref()?;
        let work = self.saved.with_text(self.library.open(&draft.0).ok()?.text());
        let is_stale = self.file.is_some() && !draft.is_begun_from(self.saved.text());
        Some((work, is_stale)).filter(|(work, _)| work.text() != self.saved.text())
    }

    /// Keeps `design` for next time, unless it is what is saved.
    pub(crate) fn keep_draft(&self, design: &Design) -> Result<(), Refusal> {
        let Some(draft) = &self.draft else { return Ok(()) };
        let kept = if design.text() == self.saved.text() {
            draft.remove()
        } else {
            draft.write(design.text(), self.saved.text())
        };
        kept.map_err(|why| {
            Refusal(format!("this work would not outlive a crash: {}", unwritable(&draft.0, &why)))
        })
    }

    /// Keeps `design` as unsaved work of its own, which is no longer of this file.
    pub(crate) fn set_aside(&self, design: &Design) -> Result<(), Refusal> {
        let Some(draft) = Draft::unused(&self.library, self.draft.as_ref()) else { return Ok(()) };
        let text = design.self_contained_text().unwrap_or_else(|_| design.text().to_owned());
        draft.write(&text, "").map_err(|why| unwritable(&draft.0, &why))
    }

    /// The file, if someone else has changed it since it was last looked at.
    pub(crate) fn changed(&mut self) -> Option<Document> {
        let file = self.library.open(self.file.as_ref()?).ok().filter(|file| file.text() != self.seen)?;
        self.seen = file.text().to_owned();
        Some(file)
    }

    /// Writes `design` to its own file, or if it has none or `as_copy` is set, to a new one among the user's aircraft.
    pub(crate) fn save(&mut self, design: &Design, as_copy: bool) -> Result<PathBuf, Refusal> {
        let path = match self.file.clone().filter(|_| !as_copy) {
            Some(path) => self.replace(&path, design).map(|()| path)?,
            None => self.create(design)?,
        };
        self.saved = self.library.open(&path)?;
        (self.seen, self.file) = (self.saved.text().to_owned(), Some(path.clone()));
        self.draft.iter().for_each(|draft| _ = draft.remove());
        Ok(path)
    }

    fn replace(&self, path: &Path, design: &Design) -> Result<(), Refusal> {
        let shown = path.display();
        if self
            .library
            .open(path)
            .is_ok_and(|file| ![self.saved.text(), design.text()].contains(&file.text()))
        {
            return Err(Refusal(format!(
                "nothing was saved, as {shown} has edits that have not been read: mend it, or save a copy"
            )));
        } else if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
            return Err(Refusal(format!(
                "nothing was saved, as {shown} is read-only: allow writing, or save a copy"
            )));
        }
        let line_end = if fs::read(path).is_ok_and(|bytes| bytes.contains(&b'\r')) { "\r\n" } else { "\n" };
        write_atomically(path, design.text().replace('\n', line_end).as_bytes())
            .map_err(|why| unwritable(path, &why))
    }

    /// From another folder it would not find the files that were beside it, so those are written in.
    fn create(&mut self, design: &Design) -> Result<PathBuf, Refusal> {
        let (name, text) =
            (self.library.unused_name(Kind::Aircraft, &design.layout().name), design.self_contained_text()?);
        if text.len() > LARGEST_FILE_BYTES {
            return Err(Refusal::new(
                "nothing was saved, as it would be too large to read: use fewer or simpler meshes",
            ));
        }
        let path = self
            .library
            .save(Kind::Aircraft, &name, &text)
            .map_err(|why| unwritable(Path::new(&name), &why))?;
        let old = std::mem::replace(&mut self.draft, Draft::called(&self.library, &name));
        old.iter().for_each(|draft| _ = draft.remove());
        Ok(path)
    }
}

/// As in a clone of the source, where the stock files have paths.
fn is_stock(file: &Document) -> bool {
    let name = Path::new(file.name()).file_stem().unwrap_or_default().to_string_lossy();
    let is_in_configs = std::path::absolute(file.name())
        .is_ok_and(|it| it.parent().is_some_and(|it| it.ends_with("configs/aircraft")));
    is_in_configs && Library::stock().names(Kind::Aircraft).contains(&name.to_lowercase())
}

fn unwritable(path: &Path, why: &io::Error) -> Refusal {
    Refusal(format!("cannot write {}: {why}. Check its folder, and the free space", path.display()))
}
