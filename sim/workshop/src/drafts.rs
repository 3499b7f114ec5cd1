//! Unsaved work, kept on the disk so that it outlives a crash.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use tipstall_airframe::Layout;
use tipstall_store::{Kind, Library, write_atomically};

const FOLDER: &str = "workshop";
/// For the drafts of files that were opened by their paths, which only opening that path finds again.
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
        let files =
            folder(library).and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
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

/// The place of one draft. Beside it is the text that it was begun from, to tell if that has changed since.
#[derive(Clone, PartialEq)]
pub(crate) struct Draft(pub(crate) PathBuf);

impl Draft {
    pub(crate) fn called(library: &Library, name: &str) -> Option<Self> {
        Some(Self(folder(library)?.join(format!("{name}.toml"))))
    }

    /// Under the same folders as the file itself.
    pub(crate) fn of_file(library: &Library, file: &Path) -> Option<Self> {
        let file = file.canonicalize().ok()?;
        let steps: PathBuf = file.components().filter(|step| matches!(step, Component::Normal(_))).collect();
        Some(Self(folder(library)?.join(ELSEWHERE_FOLDER).join(steps)))
    }

    /// One that is no aircraft's, is not in use, and is not `taken`.
    pub(crate) fn unused(library: &Library, taken: Option<&Self>) -> Option<Self> {
        let names = (1..).map(|number| library.unused_name(Kind::Aircraft, &format!("unsaved-{number}")));
        let mut drafts = names.map_while(|name| Self::called(library, &name));
        drafts.find(|draft| !draft.0.exists() && Some(draft) != taken)
    }

    pub(crate) fn is_begun_from(&self, text: &str) -> bool {
        fs::read_to_string(self.base()).is_ok_and(|base| base == text)
    }

    pub(crate) fn write(&self, text: &str, begun_from: &str) -> io::Result<()> {
        self.0.parent().map_or(Ok(()), fs::create_dir_all)?;
        // The base goes last, so that an old draft is never taken for one of the new base.
        write_atomically(&self.0, text.as_bytes())?;
        if self.is_begun_from(begun_from) {
            Ok(())
        } else {
            write_atomically(&self.base(), begun_from.as_bytes())
        }
    }

    pub(crate) fn remove(&self) -> io::Result<()> {
        let unless_gone = |why: io::Error| if why.kind() == ErrorKind::NotFound { Ok(()) } else { Err(why) };
        [&self.0, &self.base()].into_iter().try_for_each(|path| fs::remove_file(path).or_else(unless_gone))
    }

    /// One that cannot be read is put out of the way of the next, and kept.
    pub(crate) fn shelve(&self) -> Option<PathBuf> {
        let shelved = self.0.with_extension("toml.spoilt");
        fs::rename(&self.0, &shelved).ok().map(|()| shelved)
    }

    fn base(&self) -> PathBuf {
        self.0.with_extension("base")
    }
}

fn folder(library: &Library) -> Option<PathBuf> {
    Some(library.own_folder()?.join(FOLDER))
}
