//! Where a design is kept: its own file, once it has one, and a draft that outlives a crash.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tipstall_airframe::Layout;
use tipstall_store::{Document, FindError, Kind, LARGEST_FILE_BYTES, Library, Owner, write_atomically};

use crate::{Design, Refusal};

const DRAFTS_FOLDER: &str = "workshop";
/// The drafts of files that were opened by their paths, which only opening that path finds again.
const ELSEWHERE_FOLDER: &str = "elsewhere";

/// Work that was never saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unsaved {
    /// What [`crate::Bench::open`] knows it by.
    pub name: String,
    /// What it calls itself.
    pub title: String,
}

impl Unsaved {
    /// The newest first.
    pub fn all(library: &Library) -> Vec<Self> {
        let files = drafts_folder(library)
            .and_then(|folder| fs::read_dir(folder).ok())
            .into_iter()
            .flatten()
            .flatten();
        let read = |path: PathBuf| {
            let name = path.file_name()?.to_str()?.strip_suffix(".toml")?.to_owned();
            let layout = Layout::read(&library.open(&path).ok()?, &Layout::default());
            let title = layout.map_or_else(|_| name.clone(), |layout| layout.name);
            Some((fs::metadata(&path).and_then(|it| it.modified()).ok()?, Self { name, title }))
        };
        let mut all: Vec<(SystemTime, Self)> = files.filter_map(|file| read(file.path())).collect();
        all.sort_by_key(|(changed, _)| std::cmp::Reverse(*changed));
        all.into_iter().map(|(_, unsaved)| unsaved).collect()
    }
}

pub(crate) struct Filing {
    library: Library,
    draft: Option<PathBuf>,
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
        let drafts = Unsaved::all(library);
        let mut names = (1..).map(|number| library.unused_name(Kind::Aircraft, &format!("unsaved-{number}")));
        let name = names.find(|name| drafts.iter().all(|draft| draft.name != *name)).unwrap_or_default();
        Self {
            draft: draft_called(library, &name),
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
                if Unsaved::all(library).iter().any(|draft| draft.name == name) =>
            {
                return Ok(Self {
                    draft: draft_called(library, &name),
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
        let draft = if is_listed { draft_called(library, &name) } else { draft_for(library, &path) };
        Ok(Self {
            library: library.clone(),
            draft,
            file: is_own.then_some(path),
            seen: saved.text().to_owned(),
            saved,
        })
    }

    /// What was left unsaved last time, if anything was.
    pub(crate) fn draft(&self) -> Option<Document> {
        let draft = self.library.open(self.draft.as_ref()?).ok()?;
        Some(self.saved.with_text(draft.text())).filter(|draft| draft.text() != self.saved.text())
    }

    /// Keeps `design` for next time, unless it is what is saved.
    pub(crate) fn keep_draft(&self, design: &Design) -> Result<(), Refusal> {
        let Some(path) = &self.draft else { return Ok(()) };
        let kept = match design.text() == self.saved.text() {
            true => fs::remove_file(path)
                .or_else(|why| if why.kind() == ErrorKind::NotFound { Ok(()) } else { Err(why) }),
            false => path
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| write_atomically(path, design.text().as_bytes())),
        };
        kept.map_err(|why| {
            Refusal(format!("this work would not outlive a crash: {}", unwritable(path, &why)))
        })
    }

    /// A draft that cannot be read is put out of the way of the next, and kept.
    pub(crate) fn shelve_draft(&self) -> Option<PathBuf> {
        let (draft, shelved) =
            self.draft.as_ref().map(|draft| (draft, draft.with_extension("toml.spoilt")))?;
        fs::rename(draft, &shelved).ok().map(|()| shelved)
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
        self.draft.iter().for_each(|draft| _ = fs::remove_file(draft));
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
        write_atomically(path, design.text().as_bytes()).map_err(|why| unwritable(path, &why))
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
        let old = std::mem::replace(&mut self.draft, draft_called(&self.library, &name));
        old.iter().for_each(|draft| _ = fs::remove_file(draft));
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

fn drafts_folder(library: &Library) -> Option<PathBuf> {
    Some(library.own_folder()?.join(DRAFTS_FOLDER))
}

fn draft_called(library: &Library, name: &str) -> Option<PathBuf> {
    Some(drafts_folder(library)?.join(format!("{name}.toml")))
}

/// Under the same folders as the file itself.
fn draft_for(library: &Library, file: &Path) -> Option<PathBuf> {
    let file = file.canonicalize().ok()?;
    let steps = file.components().filter(|step| matches!(step, std::path::Component::Normal(_)));
    Some(drafts_folder(library)?.join(ELSEWHERE_FOLDER).join(steps.collect::<PathBuf>()))
}

fn unwritable(path: &Path, why: &io::Error) -> Refusal {
    Refusal(format!("cannot write {}: {why}. Check its folder, and the free space", path.display()))
}
