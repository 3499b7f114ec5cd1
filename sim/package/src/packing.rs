//! Making a package.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tipstall_store::{Document, FindError, Kind, Library, write_atomically};

use crate::archive::{KINDS, LARGEST_BYTES, path_of, sha256, too_large, write_file};
use crate::contents::{kind_of, self_contained};
use crate::error::{Result, refuse};
use crate::manifest::{self, plain_name};
use crate::{Manifest, Package, PackageError, Shelf, index};

/// A package that has been written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packed {
    /// What is in it.
    pub package: Package,
    /// Of its file, in hexadecimal.
    pub sha256: String,
    /// What its author should know.
    pub warnings: Vec<String>,
}

/// A package that is to be made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packing {
    /// What it says of itself.
    pub manifest: Manifest,
    /// Each is a path, or the name of something that is installed.
    pub files: Vec<String>,
    /// The zip to write.
    pub out: PathBuf,
    /// An index to list it in, which is made if need be.
    pub index: Option<PathBuf>,
}

impl Packing {
    /// With no index.
    pub fn new(manifest: Manifest, files: Vec<String>, out: PathBuf) -> Self {
        Self { manifest, files, out, index: None }
    }

    /// Writes it, once it has been checked as an install would check it.
    pub fn write(self, library: &Library) -> Result<Packed> {
        let (manifest, out, index) = (self.manifest, self.out.as_path(), self.index.as_deref());
        if !out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            return refuse(format!("{} is not the name of a package: end it in .zip", out.display()));
        }
        let mut gathered = BTreeMap::from([(manifest::FILE.to_owned(), manifest.text().into_bytes())]);
        for given in &self.files {
            let (kind, file) = find(library, given)?;
            let stem = Path::new(file.name()).file_stem().unwrap_or_default().to_string_lossy();
            let name = plain_name(&stem)
                .map_err(|remedy| PackageError::new(format!("{given} needs another name: {remedy}")))?;
            if gathered.insert(path_of(kind, &name), self_contained(kind, &file)?.into_bytes()).is_some() {
                return refuse(format!("two of the {} are called `{name}`: rename one", kind.folder()));
            }
        }
        let bytes = Package { manifest, files: gathered, installed_in: None }
            .zip()
            .map_err(PackageError::unwritable(out))?;
        if bytes.len() > LARGEST_BYTES {
            return refuse(too_large());
        }
        let (package, sha256) = (Package::unzip(&bytes, &out.display().to_string())?, sha256(&bytes));
        let warnings = Shelf::new(library).try_alone(&package)?;

        let listing = index
            .map(|index| index::with_entry(index, &package.manifest, out, &sha256).map(|text| (index, text)))
            .transpose()?;
        write_file(out, &bytes)?;
        if let Some((index, text)) = listing {
            write_atomically(index, text.as_bytes()).map_err(PackageError::unwritable(index))?;
        }
        Ok(Packed { package, sha256, warnings })
    }
}

fn find(library: &Library, given: &str) -> Result<(Kind, Document)> {
    let has_it = |kind: &Kind| library.names(*kind).contains(&given.to_lowercase());
    match KINDS.into_iter().filter(has_it).collect::<Vec<_>>()[..] {
        [kind] => Ok((kind, library.find(kind, given)?)),
        [first, second, ..] => refuse(format!(
            "`{given}` is among both the {} and the {}: give its path",
            first.folder(),
            second.folder()
        )),
        [] => {
            let file = library.open(Path::new(given)).map_err(|why| match why {
                FindError::Unreadable { .. } if !given.contains(['/', '.']) => {
                    PackageError::new(format!("nothing is called `{given}`: give the path of a .toml file"))
                }
                why => why.into(),
            })?;
            // An entry of the catalogue need have no key that an aircraft lacks.
            let is_among_parts =
                Path::new(given).parent().is_some_and(|folder| folder.ends_with(Kind::Part.folder()));
            let kind = kind_of(&file)?;
            Ok((if is_among_parts && kind == Kind::Aircraft { Kind::Part } else { kind }, file))
        }
    }
}
