//! The packages folder on the disk, and changing it all at once.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use tipstall_store::{Document, Installed, Kind, Library, Owner, Register};

use super::{Listed, Outcome};
use crate::archive::{KINDS, SUM_DIGITS, path_of};
use crate::error::{Result, refuse};
use crate::resolve::Need;
use crate::{Manifest, Package, PackageError, manifest};

const LOCK_FILE: &str = ".lock";

/// A package that is installed, or is to be.
#[derive(Clone)]
pub(super) struct Held {
    pub(super) package: Package,
    /// One or the other says where it came from.
    pub(super) source: Option<String>,
    pub(super) index: Option<String>,
}

pub(super) struct State {
    pub(super) held: Vec<Held>,
    pub(super) indexes: Vec<String>,
    register: Register,
    library: Library,
    folder: PathBuf,
}

impl Held {
    pub(super) fn listed(&self) -> Listed {
        Listed {
            manifest: self.package.manifest.clone(),
            contents: self.package.contents(),
            source: self.source.clone().or_else(|| self.index.clone()),
        }
    }

    /// One whose manifest has been lost is still listed, as version 0, so that it can be removed or installed again.
    fn read(root: &Path, installed: &Installed) -> Result<Self> {
        let folder = root.join(&installed.folder);
        let own = Library::stock()
            .open(&folder.join(manifest::FILE))
            .ok()
            .and_then(|file| Manifest::of_file(&file).ok());
        let manifest =
            own.map_or_else(|| Manifest::new(&installed.name, "0", "DAMAGED: install it again", &[]), Ok)?;
        let mut files = BTreeMap::new();
        let alone = Library::stock().with_packages(vec![(installed.name.clone(), folder)]);
        for kind in KINDS {
            let own = alone.all(kind).filter_map(|(name, file)| Some((name, file.ok()?)));
            let own = own.filter(|(_, file)| alone.owner(file) != Owner::Stock);
            files.extend(own.map(|(name, file)| (path_of(kind, &name), file.text().as_bytes().to_vec())));
        }
        let package = Package { manifest, files, installed_in: Some(installed.folder.clone()) };
        Ok(Self { package, source: installed.source.clone(), index: installed.index.clone() })
    }
}

impl State {
    pub(super) fn read(library: &Library) -> Result<Self> {
        let folder = library
            .packages_folder()
            .ok_or_else(|| PackageError::new("there is no settings folder: set TIPSTALL_HOME to one"))?;
        let register = Register::read(&folder).map_err(|why| {
            PackageError::new(format!(
                "{why}\n\nMend it, or remove {} and install the packages again.",
                folder.display()
            ))
        })?;
        let held = register.packages.iter().map(|it| Held::read(&folder, it)).collect::<Result<_>>()?;
        Ok(Self { held, indexes: register.indexes.clone(), register, library: library.clone(), folder })
    }

    /// Makes `held` the packages that are installed, in one step, once every new one has been checked.
    pub(super) fn commit(self, held: Vec<Held>, mut warnings: Vec<String>) -> Result<Outcome> {
        let all: Vec<&Package> = held.iter().map(|it| &it.package).collect();
        let is_in_place = |package: &Package| {
            self.held
                .iter()
                .any(|it| it.package.folder() == package.folder() && it.package.reads_like(package))
        };
        let new: Vec<&Held> = held.iter().filter(|it| !is_in_place(&it.package)).collect();
        for Held { package, .. } in &new {
            check_needs_and_names(package, &all)?;
            warnings.extend(check(package, &all)?);
            warnings
                .extend(package.contents().into_iter().filter_map(|(kind, name)| self.overlap(kind, &name)));
        }

        let mut register = Register::default();
        register.indexes.clone_from(&self.indexes);
        register.packages.extend(held.iter().map(|Held { package, source, index }| {
            let mut installed = Installed::default();
            (installed.name, installed.folder) = (package.manifest.name.clone(), package.folder());
            (installed.source, installed.index) = (source.clone(), index.clone());
            installed
        }));
        if register != self.register || !new.is_empty() {
            self.write(&register, &new)?;
        }
        let stays = |old: &&Held| all.iter().any(|it| it.folder() == old.package.folder());
        let removed =
            self.held.iter().filter(|old| !stays(old)).map(|old| old.package.manifest.clone()).collect();
        Ok(Outcome { installed: new.into_iter().map(Held::listed).collect(), removed, warnings })
    }

    fn write(&self, register: &Register, new: &[&Held]) -> Result<()> {
        let unwritable = PackageError::unwritable(&self.folder);
        let lock = fs::create_dir_all(&self.folder)
            .and_then(|()| File::create(self.folder.join(LOCK_FILE)))
            .map_err(&unwritable)?;
        // A file system that has no locks is used without one.
        let is_busy = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        if is_busy || Register::read(&self.folder).map_err(&unwritable)? != self.register {
            return refuse("another `tipstall packages` is making a change: try again when it has finished");
        }
        let unpacked =
            new.iter().try_for_each(|it| it.package.unpack_into(&self.folder.join(it.package.folder())));
        let written = unpacked.and_then(|()| register.write(&self.folder).map_err(&unwritable));
        self.sweep(if written.is_ok() { register } else { &self.register });
        written
    }

    /// Removes every package's folder that `register` does not name, such as what a cut-short install has left.
    fn sweep(&self, register: &Register) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_ours = name.rsplit_once('-').is_some_and(|(_, sum)| {
                sum.len() == SUM_DIGITS && sum.bytes().all(|it| it.is_ascii_hexdigit())
            });
            if is_ours && register.packages.iter().all(|it| it.folder != name) {
                fs::remove_dir_all(entry.path()).ok();
            }
        }
    }

    /// A warning, if something else has this name.
    fn overlap(&self, kind: Kind, name: &str) -> Option<String> {
        let other: Document = self.library.clone().with_packages(Vec::new()).find(kind, name).ok()?;
        Some(match self.library.owner(&other) {
            Owner::Stock => format!(
                "`{name}` takes the place of the stock one among the {}, until it is removed",
                kind.folder()
            ),
            _ => format!("`{name}` is hidden by your own {}: rename that to see it", other.name()),
        })
    }
}

/// An index may have been wrong about what a package needs.
fn check_needs_and_names(package: &Package, all: &[&Package]) -> Result<()> {
    let is_met = |need: &Need| {
        all.iter().any(|it| it.manifest.name == need.name && need.versions.matches(&it.manifest.version))
    };
    if let Some(need) = Need::all_of(&package.manifest).into_iter().find(|need| !is_met(need)) {
        return refuse(format!("{need}, which its index does not say: install that first"));
    }
    let own = package.contents();
    for other in all.iter().filter(|other| other.manifest.name != package.manifest.name) {
        if let Some((kind, name)) = other.contents().into_iter().find(|content| own.contains(content)) {
            let (own, other, kind) = (&package.manifest, &other.manifest, kind.folder());
            return refuse(format!(
                "{own} and {other} both have `{name}` among their {kind}: keep only one of them"
            ));
        }
    }
    Ok(())
}

/// Reads all that is in `package`, where only it and those of `all` that it needs can be seen. Returns any warnings.
pub(super) fn check(package: &Package, all: &[&Package]) -> Result<Vec<String>> {
    let mut seen = vec![package];
    let is_needed = |seen: &[&Package], other: &Package| {
        let name = &other.manifest.name;
        seen.iter().all(|it| it.manifest.name != *name)
            && seen.iter().any(|it| it.manifest.needs.iter().any(|need| need.0 == *name))
    };
    while let Some(next) = all.iter().find(|other| is_needed(&seen, other)) {
        seen.push(next);
    }
    // Only a lesson looks for others, and a library looks on the disk.
    seen.retain(|_| package.contents().iter().any(|(kind, _)| *kind == Kind::Lesson));
    let scratch = (!seen.is_empty())
        .then(tempfile::tempdir)
        .transpose()
        .map_err(PackageError::unwritable(&std::env::temp_dir()))?;
    let mut folders = Vec::new();
    for (package, scratch) in seen.into_iter().zip(scratch.iter().cycle()) {
        let folder = scratch.path().join(package.folder());
        package.unpack_into(&folder)?;
        folders.push((package.manifest.name.clone(), folder));
    }
    package.check(&Library::stock().with_packages(folders))
}
