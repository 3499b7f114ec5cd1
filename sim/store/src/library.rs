//! Finding a file by its name: a path, the user's own, a package's, or stock.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::disk::LARGEST_FILE_BYTES;
use crate::{Document, Register, write_atomically};

static STOCK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../configs");

const AIRFOILS_FOLDER: &str = "airfoils";
const PACKAGES_FOLDER: &str = "packages";
const PILOTS_FOLDER: &str = "pilots";
const LONGEST_NAME: usize = 60;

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
    /// Aircraft on a field, and what happens to them.
    Scenario,
    /// What the menu remembers.
    Settings,
    /// Tasks for a student, and how they are marked.
    Lesson,
    /// An entry of the workshop's catalogue.
    Part,
}

impl Kind {
    /// What its folder is called.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Aircraft => "aircraft",
            Self::Field => "fields",
            Self::Profile => "profiles",
            Self::Scenario => "scenarios",
            Self::Settings => "settings",
            Self::Lesson => "lessons",
            Self::Part => "parts",
        }
    }
}

/// Whose a file is. A later one is nearer to the pilot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Owner {
    /// Built into the program.
    Stock,
    /// Installed from a package.
    Package,
    /// The user's, for any pilot.
    User,
    /// In the present pilot's own folder.
    Pilot,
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
    /// A file that another names is not where it should be.
    #[error("there is no `{name}` in {}: put it there, or correct the name", list(folders))]
    #[non_exhaustive]
    NotBeside {
        /// The name asked for.
        name: String,
        /// Where it was looked for.
        folders: Vec<PathBuf>,
    },
    /// Text that did not come from this machine's disk names a file.
    #[error("`{0}` cannot be opened for text that is not in a file: write its contents into the text")]
    NoFolder(String),
    /// The file is past the size limit.
    #[error("{} is over {} KiB, the limit: check that it is the right file", .0.display(), LARGEST_FILE_BYTES / 1024)]
    TooLarge(PathBuf),
    /// A file that is not text is past its own size limit, which is given in bytes.
    #[error("{} is over {} MiB, the limit: check that it is the right file", .0.display(), .1 >> 20)]
    TooManyBytes(PathBuf, usize),
}

fn list(folders: &[PathBuf]) -> String {
    let shown = |folder: &PathBuf| match folder.as_os_str().is_empty() {
        true => "the current folder".to_owned(),
        false => folder.display().to_string(),
    };
    folders.iter().map(shown).collect::<Vec<_>>().join(" or ")
}

enum Place {
    Own(PathBuf),
    Stock(&'static include_dir::File<'static>),
}

/// The stock files, and over them the packages', then the user's own, and over those one pilot's.
#[derive(Clone, Debug)]
pub struct Library {
    home: Option<PathBuf>,
    /// For what the program writes in bulk, which does not belong among settings.
    data: Option<PathBuf>,
    pilot: Option<String>,
    /// Each package's name and folder, in place of those that are installed.
    packages: Option<Vec<(String, PathBuf)>>,
}

impl Library {
    /// Uses `TIPSTALL_HOME` where it is set, and otherwise the user's settings and data folders.
    pub fn from_environment() -> Self {
        if let Some(home) = std::env::var_os("TIPSTALL_HOME").filter(|home| !home.is_empty()) {
            return Self::at(home);
        }
        directories::ProjectDirs::from("", "", "tipstall").map_or(Self::stock(), |usual| Self {
            home: Some(usual.config_dir().to_owned()),
            data: Some(usual.data_local_dir().to_owned()),
            ..Self::stock()
        })
    }

    /// Keeps the user's files under `home`.
    pub fn at(home: impl Into<PathBuf>) -> Self {
        let home = Some(home.into());
        Self { data: home.clone(), home, ..Self::stock() }
    }

    /// The stock files alone.
    pub fn stock() -> Self {
        Self { home: None, data: None, pilot: None, packages: None }
    }

    /// Looks in this pilot's folder first, and saves there. With none, the shared folder is used alone.
    #[must_use]
    pub fn for_pilot(self, pilot: Option<&str>) -> Self {
        Self { pilot: pilot.map(file_stem), ..self }
    }

    /// Sees these packages, each a name and a folder, in place of those that are installed.
    #[must_use]
    pub fn with_packages(self, packages: Vec<(String, PathBuf)>) -> Self {
        Self { packages: Some(packages), ..self }
    }

    /// Where packages are installed, for every pilot. It may not exist yet.
    pub fn packages_folder(&self) -> Option<PathBuf> {
        Some(self.home.as_ref()?.join(PACKAGES_FOLDER))
    }

    /// The name of the package that a file came in, if it came in one.
    pub fn package_of(&self, document: &Document) -> Option<String> {
        let (folder, root) = (document.folder()?, self.packages_folder()?);
        let packages = if folder.starts_with(root) { self.packages() } else { Vec::new() };
        packages.into_iter().find(|(_, own)| folder.starts_with(own)).map(|(name, _)| name)
    }

    /// Every name of this kind, in lower case: the user's first, then the rest of the stock.
    pub fn names(&self, kind: Kind) -> Vec<String> {
        self.places(kind).map(|(name, _)| name).collect()
    }

    /// Each of [`Self::names`] with its file, which is opened only when it is reached.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = (String, Result<Document, FindError>)> {
        self.places(kind).map(|(name, place)| match place {
            Place::Own(path) => (name, self.open(&path)),
            Place::Stock(file) => (name, Ok(stock_document(file))),
        })
    }

    fn places(&self, kind: Kind) -> impl Iterator<Item = (String, Place)> {
        let own =
            self.own_files(kind).into_iter().filter_map(|path| Some((name_of(&path)?, Place::Own(path))));
        let stock = stock_files(kind).filter_map(|file| Some((name_of(file.path())?, Place::Stock(file))));
        let mut seen = BTreeSet::new();
        own.chain(stock).filter(move |(name, _)| seen.insert(name.clone()))
    }

    /// Opens a path, or else the user's or the stock file of that name, in any letter case.
    pub fn find(&self, kind: Kind, name_or_path: &str) -> Result<Document, FindError> {
        let path = Path::new(name_or_path);
        if is_a_path(path) {
            return self.open(path);
        }
        let is_it = |path: &Path| is_called(path, name_or_path);
        if let Some(path) = self.own_files(kind).iter().find(|path| is_it(path)) {
            return self.open(path);
        }
        match stock_files(kind).find(|file| is_it(file.path())) {
            Some(file) => Ok(stock_document(file)),
            None if path.is_file() => self.open(path),
            None => Err(FindError::Unknown {
                folder: kind.folder(),
                name: name_or_path.to_owned(),
                known: self.names(kind).join(", "),
            }),
        }
    }

    /// The user's settings of that name, if any have been saved.
    pub fn settings(&self, name: &str) -> Result<Option<Document>, FindError> {
        let files = self.own_files(Kind::Settings);
        files.iter().find(|path| is_called(path, name)).map(|path| self.open(path)).transpose()
    }

    /// As [`Self::find`], for a name that is written in `owner`. A path starts from that file's folder.
    pub fn find_for(&self, owner: &Document, kind: Kind, name_or_path: &str) -> Result<Document, FindError> {
        match is_a_path(Path::new(name_or_path)) {
            true => self.open(&owner.path_beside(name_or_path)?),
            false => self.find(kind, name_or_path),
        }
    }

    /// Whose a file is that this library has found.
    pub fn owner(&self, document: &Document) -> Owner {
        match document.folder() {
            None => Owner::Stock,
            Some(folder) if self.pilots_home().is_some_and(|home| folder.starts_with(home)) => Owner::Pilot,
            Some(_) if self.package_of(document).is_some() => Owner::Package,
            Some(_) => Owner::User,
        }
    }

    /// A name like `wanted` that no file of this kind has.
    pub fn unused_name(&self, kind: Kind, wanted: &str) -> String {
        let (stem, names) = (file_stem(wanted), self.names(kind));
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        std::iter::once(stem.clone()).chain(numbered).find(|name| !names.contains(name)).unwrap_or_default()
    }

    /// Writes the file that [`Self::find`] will then give, whole or not at all, and returns its path.
    pub fn save(&self, kind: Kind, name_or_path: &str, text: &str) -> io::Result<PathBuf> {
        let path = self.path_to_save(kind, name_or_path)?;
        if !is_a_path(Path::new(name_or_path)) {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
        }
        write_atomically(&path, text.as_bytes())?;
        Ok(path)
    }

    /// Where [`Self::save`] would write.
    pub fn path_to_save(&self, kind: Kind, name_or_path: &str) -> io::Result<PathBuf> {
        if is_a_path(Path::new(name_or_path)) {
            return Ok(name_or_path.into());
        }
        let homeless = || io::Error::other("there is no settings folder: set TIPSTALL_HOME to one");
        let folder = self.folders(kind).next().ok_or_else(homeless)?;
        let existing = files_in(&folder).into_iter().find(|path| is_called(path, name_or_path));
        Ok(existing.unwrap_or_else(|| folder.join(format!("{name_or_path}.toml"))))
    }

    /// Opens any text file. The files that it names are looked for beside it, and then in the
    /// user's `airfoils` folder.
    pub fn open(&self, path: &Path) -> Result<Document, FindError> {
        Document::open(path, self.home.iter().map(|home| home.join(AIRFOILS_FOLDER)))
    }

    /// Opens a path, or else the file of that name in the user's `airfoils` folder.
    pub fn airfoil(&self, name_or_path: &str) -> Result<Document, FindError> {
        let path = Path::new(name_or_path);
        if path.exists() || path.components().count() > 1 {
            return self.open(path);
        }
        let own = self.home.iter().map(|home| home.join(AIRFOILS_FOLDER));
        Document::search(name_or_path, &[PathBuf::new()].into_iter().chain(own).collect::<Vec<_>>())
    }

    /// The folder of the present pilot's logbook and recordings. It may not exist yet.
    pub fn own_folder(&self) -> Option<PathBuf> {
        let data = self.data.as_ref()?;
        Some(self.pilot.as_ref().map_or(data.clone(), |pilot| data.join(PILOTS_FOLDER).join(pilot)))
    }

    fn own_files(&self, kind: Kind) -> Vec<PathBuf> {
        let packaged = self.packages().into_iter().map(|(_, folder)| folder.join(kind.folder()));
        self.folders(kind).chain(packaged).flat_map(|folder| files_in(&folder)).collect()
    }

    /// A register that cannot be read lists none, and `tipstall packages list` says why.
    fn packages(&self) -> Vec<(String, PathBuf)> {
        let installed = |folder: PathBuf| Some(Register::read(&folder).ok()?.folders(&folder));
        self.packages.clone().or_else(|| installed(self.packages_folder()?)).unwrap_or_default()
    }

    /// The pilot's, then the one that all pilots share.
    fn folders(&self, kind: Kind) -> impl Iterator<Item = PathBuf> {
        self.pilots_home().into_iter().chain(self.home.clone()).map(move |home| home.join(kind.folder()))
    }

    fn pilots_home(&self) -> Option<PathBuf> {
        Some(self.home.as_ref()?.join(PILOTS_FOLDER).join(self.pilot.as_ref()?))
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn is_a_path(name_or_path: &Path) -> bool {
    name_or_path.components().count() > 1 || name_of(name_or_path).is_some()
}

fn is_called(path: &Path, name: &str) -> bool {
    name_of(path) == Some(name.to_lowercase())
}

/// Any text as a name that is safe in a path: its words, in lower case, joined by hyphens.
fn file_stem(text: &str) -> String {
    let text: String = text.to_lowercase().chars().take(LONGEST_NAME).collect();
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "unnamed".to_owned() } else { words.join("-") }
}

fn stock_files(kind: Kind) -> impl Iterator<Item = &'static include_dir::File<'static>> {
    STOCK.get_dir(kind.folder()).into_iter().flat_map(Dir::files)
}

fn stock_document(file: &include_dir::File<'_>) -> Document {
    Document::from_bytes(format!("configs/{}", file.path().display()), file.contents())
}

/// The name that a `.toml` file goes by. Hidden files, such as editors' locks, have none.
fn name_of(path: &Path) -> Option<String> {
    let file_name = path.file_name()?.to_str()?.to_lowercase();
    Some(file_name.strip_suffix(".toml").filter(|name| !name.starts_with('.'))?.to_owned())
}
