//! Finding a file by its name: a path, the user's own, or stock.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::Document;

static STOCK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../configs");

/// Some fifty times the largest stock file.
const LARGEST_FILE_BYTES: u64 = 256 * 1024;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An aircraft.
    Aircraft,
    /// A flying site.
    Field,
    /// How a device's controls become sticks.
    Profile,
}

impl Kind {
    fn folder(self) -> &'static str {
        match self {
            Self::Aircraft => "aircraft",
            Self::Field => "fields",
            Self::Profile => "profiles",
        }
    }
}

/// Why a file could not be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FindError {
    /// Nothing has that name.
    #[error("none of the {folder} is called `{name}`: use one of {known}, or the path of a .toml file")]
    #[non_exhaustive]
    Unknown {
        /// The kind of file, in the plural.
        folder: &'static str,
        /// The name asked for.
        name: String,
        /// The names that exist.
        known: String,
    },
    /// The file cannot be opened or read.
    #[error("cannot read {}: {cause}; check the path and its permissions", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file is past the size limit.
    #[error("{} is over {} KiB, the limit: check that it is the right file", .0.display(), LARGEST_FILE_BYTES / 1024)]
    TooLarge(PathBuf),
}

/// The stock files, and over them the user's own.
#[derive(Clone, Debug)]
pub struct Library {
    home: Option<PathBuf>,
}

impl Library {
    /// Uses `TIPSTALL_HOME` where it is set, and otherwise the user's settings folder.
    pub fn from_environment() -> Self {
        let chosen = std::env::var_os("TIPSTALL_HOME").filter(|home| !home.is_empty());
        let usual = || directories::ProjectDirs::from("", "", "tipstall");
        Self { home: chosen.map(PathBuf::from).or_else(|| Some(usual()?.config_dir().to_owned())) }
    }

    /// Keeps the user's files under `home`.
    pub fn at(home: impl Into<PathBuf>) -> Self {
        Self { home: Some(home.into()) }
    }

    /// The stock files alone.
    pub fn stock() -> Self {
        Self { home: None }
    }

    /// Every name of this kind, in lower case: the user's first, then the rest of the stock.
    pub fn names(&self, kind: Kind) -> Vec<String> {
        let own = self.own_files(kind);
        let paths = own.iter().map(PathBuf::as_path).chain(stock_files(kind).map(|file| file.path()));
        let mut names = Vec::new();
        for name in paths.filter_map(name_of) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Opens a path, or else the user's or the stock file of that name, in any letter case.
    pub fn find(&self, kind: Kind, name_or_path: &str) -> Result<Document, FindError> {
        let path = Path::new(name_or_path);
        if path.components().count() > 1 || name_of(path).is_some() {
            return open(path);
        }
        let name = name_or_path.to_lowercase();
        let is_it = |path: &Path| name_of(path).is_some_and(|found| found == name);
        if let Some(path) = self.own_files(kind).iter().find(|path| is_it(path)) {
            return open(path);
        }
        match stock_files(kind).find(|file| is_it(file.path())) {
            Some(file) => {
                let name = format!("configs/{}", file.path().display());
                Ok(Document::new(name, &decode(file.contents())))
            }
            None if path.is_file() => open(path),
            None => Err(FindError::Unknown {
                folder: kind.folder(),
                name: name_or_path.to_owned(),
                known: self.names(kind).join(", "),
            }),
        }
    }

    fn own_files(&self, kind: Kind) -> Vec<PathBuf> {
        let folder = self.home.iter().flat_map(|home| fs::read_dir(home.join(kind.folder())));
        let mut paths: Vec<PathBuf> = folder.flatten().flatten().map(|entry| entry.path()).collect();
        paths.sort();
        paths
    }
}

fn stock_files(kind: Kind) -> impl Iterator<Item = &'static include_dir::File<'static>> {
    STOCK.get_dir(kind.folder()).into_iter().flat_map(Dir::files)
}

/// The name that a `.toml` file goes by. Hidden files, such as editors' locks, have none.
fn name_of(path: &Path) -> Option<String> {
    let file_name = path.file_name()?.to_str()?.to_lowercase();
    Some(file_name.strip_suffix(".toml").filter(|name| !name.starts_with('.'))?.to_owned())
}

fn open(path: &Path) -> Result<Document, FindError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| FindError::Unreadable { path: path.to_owned(), cause })?;
    if bytes.len() as u64 > LARGEST_FILE_BYTES {
        return Err(FindError::TooLarge(path.to_owned()));
    }
    Ok(Document::new(path.display().to_string(), &decode(&bytes)))
}

/// UTF-8, or what Windows editors write: UTF-16 with its mark, or else Latin-1.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned),
    }
}
