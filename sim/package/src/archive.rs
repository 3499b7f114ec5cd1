//! A package's zip.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::{fs, io};

use ring::digest::{SHA256, digest};
use tipstall_store::{Document, Kind, LARGEST_FILE_BYTES, write_atomically};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::error::{Result, refuse};
use crate::manifest::{self, plain_name};
use crate::{Manifest, PackageError};

/// Packed or unpacked. All the stock files together are under a hundredth of it.
pub(crate) const LARGEST_BYTES: usize = 16 << 20;
pub(crate) const MOST_FILES: usize = 500;
pub(crate) const KINDS: [Kind; 4] = [Kind::Aircraft, Kind::Part, Kind::Field, Kind::Lesson];
/// A package's folder ends in a hyphen and this many digits of a checksum.
pub(crate) const SUM_DIGITS: usize = 12;
/// What may stand beside the manifest, for people to read, as `.md`, `.txt` or neither.
const NOTES: [&str; 4] = ["readme", "licence", "license", "credits"];
/// What a desktop adds to a folder that it zips. It is passed over.
const LITTER: [&str; 3] = ["__macosx", ".ds_store", "thumbs.db"];
/// The bits of a Unix mode that give a file's type, and those types that are plain: none, a file and a folder.
const TYPE_BITS: u32 = 0o170_000;
const PLAIN_TYPES: [u32; 3] = [0, 0o100_000, 0o040_000];

/// A package, in memory.
#[derive(Clone, Debug)]
pub struct Package {
    pub(crate) manifest: Manifest,
    /// By path, in lower case. The manifest is one.
    pub(crate) files: BTreeMap<String, Vec<u8>>,
    /// The name of its folder, if it was read back from one.
    pub(crate) installed_in: Option<String>,
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    digest(&SHA256, bytes).as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Package {
    /// What it says of itself.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The kind and name of each thing in it.
    pub fn contents(&self) -> Vec<(Kind, String)> {
        self.files.keys().filter_map(|path| content_at(path)).collect()
    }

    /// Reads a zip, or refuses the whole of it. `shown` is what messages call it.
    pub(crate) fn unzip(bytes: &[u8], shown: &str) -> Result<Self> {
        let files = files_of(bytes).map_err(|why| PackageError::new(format!("{shown} is refused: {why}")))?;
        let Some(own) = files.get(manifest::FILE) else {
            return refuse(format!(
                "{shown} is not a package, as it has no {} at its top: make one with `tipstall pack`",
                manifest::FILE
            ));
        };
        Ok(Self {
            manifest: Manifest::of_file(&Document::from_bytes(format!("{shown}/{}", manifest::FILE), own))?,
            files,
            installed_in: None,
        })
    }

    /// The same files always give the same bytes.
    pub(crate) fn zip(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.files {
            zip.start_file(path, SimpleFileOptions::DEFAULT)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Its name, and a checksum of its files, so that no two packages that differ share a folder.
    pub(crate) fn folder(&self) -> String {
        self.installed_in.clone().unwrap_or_else(|| {
            let sums: Vec<String> = self.files.iter().map(|(path, bytes)| sha256(bytes) + path).collect();
            format!("{}-{}", self.manifest.name, &sha256(sums.join("\n").as_bytes())[..SUM_DIGITS])
        })
    }

    /// Whether the two have the same manifest and contents, as a reader would see them.
    pub(crate) fn reads_like(&self, other: &Self) -> bool {
        let texts = |package: &Self| {
            let contents = package.files.iter().filter(|(path, _)| content_at(path).is_some());
            contents.map(|(path, bytes)| Document::from_bytes(path, bytes)).collect::<Vec<_>>()
        };
        self.manifest == other.manifest && texts(self) == texts(other)
    }

    pub(crate) fn unpack_into(&self, folder: &Path) -> Result<()> {
        self.files.iter().try_for_each(|(path, bytes)| write_file(&folder.join(path), bytes))
    }
}

/// Its folder is made if need be.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| write_atomically(path, bytes)).map_err(PackageError::unwritable(path))
}

pub(crate) fn path_of(kind: Kind, name: &str) -> String {
    format!("{}/{name}.toml", kind.folder())
}

fn content_at(path: &str) -> Option<(Kind, String)> {
    let (folder, file) = path.split_once('/')?;
    let name = file.strip_suffix(".toml").filter(|name| plain_name(name).as_deref() == Ok(name))?;
    Some((KINDS.into_iter().find(|kind| kind.folder() == folder)?, name.to_owned()))
}

fn files_of(bytes: &[u8]) -> std::result::Result<BTreeMap<String, Vec<u8>>, String> {
    let damaged = |why: io::Error| format!("it is damaged, or is not a zip ({why}). Get it again");
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|why| damaged(why.into()))?;
    // Folders and litter are entries too.
    if zip.len() > 3 * MOST_FILES {
        return Err(too_many());
    }
    let twice = || "it has two files with one name. Ask its author to pack it again".to_owned();
    let (mut files, mut room) = (BTreeMap::new(), LARGEST_BYTES);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|why| damaged(why.into()))?;
        let written = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let shown: String = written.chars().take(120).collect();
        let is_plain = entry.unix_mode().is_none_or(|mode| PLAIN_TYPES.contains(&(mode & TYPE_BITS)));
        let Some(path) = place_of(&written, is_plain).map_err(|why| format!("`{shown}` {why}"))? else {
            continue;
        };

        // What an entry says of its own size is not believed.
        let mut contents = Vec::new();
        entry.take(LARGEST_FILE_BYTES as u64 + 1).read_to_end(&mut contents).map_err(damaged)?;
        if contents.len() > LARGEST_FILE_BYTES {
            return Err(format!(
                "`{shown}` is over {} KiB, the limit for one file",
                LARGEST_FILE_BYTES >> 10
            ));
        }
        room = room.checked_sub(contents.len()).ok_or_else(too_large)?;
        if files.insert(path, contents).is_some() {
            return Err(twice());
        }
    }
    match (zip.has_duplicate_names(), files.len() > MOST_FILES) {
        (true, _) => Err(twice()),
        (_, true) => Err(too_many()),
        _ => Ok(files),
    }
}

/// Where an entry goes, if anywhere. Only the few paths that a package can have are let through.
fn place_of(written: &str, is_plain: bool) -> std::result::Result<Option<String>, &'static str> {
    let path = written.replace('\\', "/").to_lowercase();
    let path = path.strip_prefix("./").unwrap_or(&path);
    let is_a_note = || {
        NOTES.iter().any(|note| path.strip_prefix(note).is_some_and(|end| ["", ".md", ".txt"].contains(&end)))
    };
    if path.starts_with('/') || path.contains(':') || path.split('/').any(|step| step == "..") {
        Err("is a path that leads out of the package's folder. Do not use this package")
    } else if !is_plain {
        Err("is a link or a device, and a package holds only plain files. Do not use this package")
    } else if path.is_empty() || path.ends_with('/') || path.split('/').any(|step| LITTER.contains(&step)) {
        Ok(None)
    } else if path == manifest::FILE || is_a_note() || content_at(path).is_some() {
        Ok(Some(path.to_owned()))
    } else {
        Err(
            "has no place in a package, which holds only data: package.toml, and .toml files in aircraft, parts, \
             fields and lessons. Ask its author to make it with `tipstall pack`",
        )
    }
}

pub(crate) fn too_many() -> String {
    format!("it has over {MOST_FILES} files, the limit. Split it into several packages")
}

pub(crate) fn too_large() -> String {
    format!("it is over {} MiB, the limit. Split it into several packages", LARGEST_BYTES >> 20)
}
