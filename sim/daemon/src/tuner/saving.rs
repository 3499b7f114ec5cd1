//! Writing tuned values into the user's own copy of an aircraft.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tipstall_store::{FindError, Kind, LARGEST_FILE_BYTES, Library, Problems};

use super::sheet::Sheet;
use super::{Edits, TuneError, shown};

/// The file that the aircraft came from, or else the one that will shadow it under the same name.
#[derive(Clone)]
pub(super) struct OwnCopy {
    library: Library,
    name_or_path: String,
}

impl OwnCopy {
    pub(super) fn of(library: &Library, name_or_path: &str) -> Self {
        let name = name_or_path.to_lowercase();
        let name_or_path = if library.names(Kind::Aircraft).contains(&name) {
            name
        } else {
            // The library would save a bare word as a name, though it was found as a file.
            std::path::absolute(name_or_path).map_or(name_or_path.to_owned(), |it| it.display().to_string())
        };
        Self::called(library, &name_or_path)
    }

    pub(super) fn called(library: &Library, name_or_path: &str) -> Self {
        Self { library: library.clone(), name_or_path: name_or_path.to_owned() }
    }

    pub(super) fn path(&self) -> io::Result<PathBuf> {
        self.library.path_to_save(Kind::Aircraft, &self.name_or_path)
    }

    /// Makes `edits`, which were made to `base`, in the file as it is now. Returns what was written.
    pub(super) fn write(&self, base: &Sheet, edits: &Edits) -> Result<Sheet, TuneError> {
        let path =
            self.path().map_err(|cause| TuneError::Unwritable { path: "your copy".to_owned(), cause })?;
        let unwritable = |cause| TuneError::Unwritable { path: path.display().to_string(), cause };
        check_replaceable(&path).map_err(unwritable)?;

        let on_disk = self.read()?.unwrap_or_else(|| base.clone());
        if let Some(key) =
            edits.iter().find_map(|(key, value)| clashes(base, &on_disk, key, *value).then_some(key))
        {
            return Err(TuneError::Conflict { key: shown(key), path: on_disk.document().name().to_owned() });
        }
        let (merged, airframe) =
            on_disk.edited(edits).map_err(|why| spoilt(on_disk.document().name(), &why))?;
        // From another folder it would not find the airfoil files that were beside it.
        let stays = Path::new(on_disk.document().name()) == path;
        let text = if stays { merged.document().text() } else { &airframe.text };
        if text.len() > LARGEST_FILE_BYTES {
            return Err(unwritable(io::Error::other("it would be too large to read: use fewer airfoils")));
        }
        let advise =
            |cause: io::Error| io::Error::other(format!("{cause}. Check its folder, and the free space"));
        self.library.save(Kind::Aircraft, &self.name_or_path, text).map_err(advise).map_err(unwritable)?;
        Ok(merged)
    }

    /// None if the file has gone, and so has no edits to lose.
    fn read(&self) -> Result<Option<Sheet>, TuneError> {
        let document = match self.library.find(Kind::Aircraft, &self.name_or_path) {
            Err(FindError::Unknown { .. }) => return Ok(None),
            Err(FindError::Unreadable { cause, .. }) if cause.kind() == ErrorKind::NotFound => {
                return Ok(None);
            }
            found => found?,
        };
        let (sheet, _) = Sheet::read(document.clone()).map_err(|why| spoilt(document.name(), &why))?;
        Ok(Some(sheet))
    }
}

/// Replacing a file needs no leave to write to it, so its owner's wish is checked here.
fn check_replaceable(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a file: fly the aircraft from one")),
        Ok(found) if found.permissions().readonly() => {
            Err(io::Error::other("it is read-only: allow writing"))
        }
        _ => Ok(()),
    }
}

/// Whether the file has lost or moved the row at `key`, or has been given a value of its own there.
fn clashes(base: &Sheet, on_disk: &Sheet, key: &str, tuned: f64) -> bool {
    let written = |sheet: &Sheet| sheet.row(key).map(|row| row.value.filter(|_| row.is_written));
    ![written(base), Some(Some(tuned))].contains(&written(on_disk))
        || base.bearings(key) != on_disk.bearings(key)
}

fn spoilt(path: &str, problems: &Problems) -> TuneError {
    TuneError::Spoilt { path: path.to_owned(), why: problems.first() }
}
