//! An index: one TOML file that lists packages, which any web server can host beside them.

use std::path::Path;

use tipstall_store::{Document, Table, spelling};
use toml_edit::{DocumentMut, Item, value};

use crate::archive::{LARGEST_BYTES, sha256};
use crate::error::{Result, refuse};
use crate::manifest::FORMAT;
use crate::source::Source;
use crate::{Manifest, Package, PackageError};

const LARGEST_INDEX_BYTES: usize = 2 << 20;
const MOST_OFFERS: usize = 5000;

/// One version of one package, as an index lists it.
#[derive(Clone, Debug)]
pub struct Offer {
    pub(crate) manifest: Manifest,
    /// The address or path of the index.
    pub(crate) index: String,
    source: Source,
    sha256: String,
}

impl Offer {
    /// What the index says of it.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub(crate) fn fetch(&self) -> Result<Package> {
        let package = fetch(&self.source, Some(&self.sha256))?;
        let (own, listed) = (&package.manifest, &self.manifest);
        if (&own.name, &own.version) != (&listed.name, &listed.version) {
            return refuse(format!(
                "{} is {own}, but its index lists it as {listed}: tell whoever keeps the index",
                self.source
            ));
        }
        Ok(package)
    }
}

/// The package at `source`, if it has the checksum that is `expected`.
pub(crate) fn fetch(source: &Source, expected: Option<&str>) -> Result<Package> {
    let bytes = source.fetch(LARGEST_BYTES)?;
    let found = sha256(&bytes);
    if let Some(expected) = expected.filter(|expected| !expected.trim().eq_ignore_ascii_case(&found)) {
        return refuse(format!(
            "{source} is refused: its checksum is {found}, and should be {expected}. It has been changed or damaged: \
             try again, or tell whoever gave you it"
        ));
    }
    Package::unzip(&bytes, &source.to_string())
}

pub(crate) fn offers_at(index: &Source) -> Result<Vec<Offer>> {
    read(&open(index)?, index)
}

fn open(index: &Source) -> Result<Document> {
    Ok(Document::from_bytes(index.to_string(), &index.fetch(LARGEST_INDEX_BYTES)?))
}

fn read(document: &Document, index: &Source) -> Result<Vec<Offer>> {
    let offer = |mut table: Table<'_>| {
        let manifest = Manifest::read(&mut table);
        let source = table
            .parsed_as_written("file", |file| index.join(file).map(Some).map_err(|why| why.to_string()))
            .required();
        let is_a_sum = |text: &str| text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let checked = |text: &str| {
            is_a_sum(text)
                .then(|| text.to_owned())
                .ok_or_else(|| "write the 64 digits that `tipstall pack` printed".to_owned())
        };
        let sha256 = table.parsed("sha256", checked).required();
        Some(Offer { manifest: manifest?, index: index.to_string(), source: source?, sha256 })
    };
    Ok(document.read(FORMAT, |top| {
        top.text("name").optional();
        Some(top.list("packages", 0..=MOST_OFFERS).or(Vec::new()).into_iter().filter_map(offer).collect())
    })?)
}

/// The text of the index at `path`, with the package at `file` listed. Its comments are kept.
pub(crate) fn with_entry(path: &Path, manifest: &Manifest, file: &Path, sha256: &str) -> Result<String> {
    let blank = || Document::new(path.display().to_string(), &format!("format = {FORMAT}\n"));
    let document = if path.exists() { open(&Source::File(path.to_owned()))? } else { blank() };
    let offers = read(&document, &Source::File(path.to_owned()))?;
    match offers
        .iter()
        .find(|it| (&it.manifest.name, &it.manifest.version) == (&manifest.name, &manifest.version))
    {
        Some(same) if same.sha256 == sha256 => return Ok(document.text().to_owned()),
        Some(_) => {
            return refuse(format!(
                "{} lists another {manifest} already: give this one a later --version",
                path.display()
            ));
        }
        None => {}
    }
    let reference = reference_to(file, path)?;
    if offers.iter().any(|offer| offer.source == Source::File(path.with_file_name(&reference))) {
        return refuse(format!(
            "{} lists {reference} already, as another version: give this one a file of its own with --out",
            path.display()
        ));
    }
    let mut entry = manifest.table();
    (entry["file"], entry["sha256"]) = (value(reference), value(sha256));

    let mut toml: DocumentMut = document.text().parse().unwrap_or_default();
    let key = spelling(toml.as_table(), "packages").unwrap_or("packages").to_owned();
    match toml.entry(&key).or_insert_with(toml_edit::array) {
        Item::ArrayOfTables(entries) => entries.push(entry),
        other => other
            .as_array_mut()
            .into_iter()
            .for_each(|entries| entries.push(entry.clone().into_inline_table())),
    }
    Ok(toml.to_string())
}

fn reference_to(file: &Path, index: &Path) -> Result<String> {
    let [file, index] =
        [file, index].map(|path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
    let within = index.parent().and_then(|folder| file.strip_prefix(folder).ok());
    within.map(|path| path.to_string_lossy().replace('\\', "/")).ok_or_else(|| {
        PackageError::new(format!(
            "{} could not be served with {}: put it in that one's folder",
            file.display(),
            index.display()
        ))
    })
}
