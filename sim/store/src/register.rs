//! The list of installed packages. Replacing this one file is what installs or removes them.

use std::io;
use std::path::{Path, PathBuf};

use toml_edit::{ArrayOfTables, DocumentMut, Item, value};

use crate::{Document, Problems, Table, write_atomically};

const FORMAT: u32 = 1;
const FILE: &str = "installed.toml";

/// What is installed in one packages folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Register {
    /// In order of name.
    pub packages: Vec<Installed>,
    /// The addresses or paths of the indexes that names are looked up in.
    pub indexes: Vec<String>,
}

/// One package.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Installed {
    /// What it calls itself.
    pub name: String,
    /// The name of its folder, beside the register.
    pub folder: String,
    /// The address or path of its file, unless it came by way of an index.
    pub source: Option<String>,
    /// That of the index, if it did.
    pub index: Option<String>,
}

impl Register {
    /// As many as its file has room for.
    pub const MOST_PACKAGES: usize = 500;

    /// The one in `folder`, which is empty if nothing has ever been installed.
    pub fn read(folder: &Path) -> io::Result<Self> {
        let path = folder.join(FILE);
        if !path.try_exists()? {
            return Ok(Self::default());
        }
        let document = Document::open(&path, None).map_err(io::Error::other)?;
        Self::of(&document).map_err(io::Error::other)
    }

    fn of(document: &Document) -> Result<Self, Problems> {
        document.read(FORMAT, |top| {
            let listed = top.list("packages", 0..=Self::MOST_PACKAGES).or(Vec::new());
            let packages = listed.into_iter().map(Installed::read).collect();
            Some(Self { packages, indexes: top.texts("indexes").or(Vec::new()) })
        })
    }

    /// Replaces the one in `folder`, whole or not at all.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        let mut toml = DocumentMut::new();
        toml["format"] = value(i64::from(FORMAT));
        toml["indexes"] = value(toml_edit::Array::from_iter(&self.indexes));
        toml["packages"] =
            Item::ArrayOfTables(self.packages.iter().map(Installed::table).collect::<ArrayOfTables>());
        write_atomically(&folder.join(FILE), format!("# `tipstall packages` writes this.\n{toml}").as_bytes())
    }

    pub(crate) fn folders(self, folder: &Path) -> Vec<(String, PathBuf)> {
        self.packages.into_iter().map(|package| (package.name, folder.join(package.folder))).collect()
    }
}

impl Installed {
    fn read(mut table: Table<'_>) -> Self {
        let plain = |folder: &str| match folder.starts_with('.') || folder.contains(['/', '\\', ':']) {
            true => Err("name a folder that is beside this file".to_owned()),
            false => Ok(folder.to_owned()),
        };
        Self {
            name: table.text("name").required(),
            folder: table.parsed("folder", plain).required(),
            source: table.text("source").optional(),
            index: table.text("index").optional(),
        }
    }

    fn table(&self) -> toml_edit::Table {
        let origins = [("source", &self.source), ("index", &self.index)];
        let origin = origins.into_iter().filter_map(|(key, place)| Some((key, place.as_ref()?)));
        [("name", &self.name), ("folder", &self.folder)].into_iter().chain(origin).collect()
    }
}
