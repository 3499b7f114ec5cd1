//! What a package says of itself, in its own `package.toml` and in an index.

use semver::{Version, VersionReq};
use tipstall_store::{Document, Table};
use toml_edit::{InlineTable, value};

use crate::PackageError;
use crate::error::Result;

pub(crate) const FORMAT: u32 = 1;
pub(crate) const FILE: &str = "package.toml";
const LONGEST_NAME: usize = 60;
const LONGEST_DESCRIPTION: usize = 200;
const MOST_NEEDS: usize = 32;
const NAME_RULE: &str =
    "use up to 60 letters, digits, spaces and - _ . + ( ), starting with a letter or digit";
/// Windows takes these for devices, whatever follows them.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// A package's name, version and needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Manifest {
    pub(crate) name: String,
    pub(crate) version: Version,
    pub(crate) description: String,
    pub(crate) needs: Vec<(String, VersionReq)>,
}

impl Manifest {
    /// Each of `needs` is a package's name, with any versions after an `@`, as in `club-parts@1.2`.
    pub fn new(name: &str, version: &str, description: &str, needs: &[String]) -> Result<Self> {
        let blame = |what: &str, text: &str, remedy: String| {
            PackageError::new(format!("`{text}` is not {what}: {remedy}"))
        };
        let named =
            |name: &str| plain_name(name).map_err(|remedy| blame("a name for a package", name, remedy));
        let need = |need: &String| {
            let (name, versions) = need.split_once('@').unwrap_or((need, "*"));
            Ok((
                named(name)?,
                read_versions(versions).map_err(|remedy| blame("a range of versions", versions, remedy))?,
            ))
        };
        Ok(Self {
            name: named(name)?,
            version: read_version(version).map_err(|remedy| blame("a version", version, remedy))?,
            description: one_line(description),
            needs: needs.iter().map(need).collect::<Result<_>>()?,
        })
    }

    /// In lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Such as `1.2.0`.
    pub fn version(&self) -> String {
        self.version.to_string()
    }

    /// A line about it, or nothing.
    pub fn description(&self) -> &str {
        &self.description
    }

    pub(crate) fn of_file(document: &Document) -> Result<Self> {
        Ok(document.read(FORMAT, Self::read)?)
    }

    pub(crate) fn read(table: &mut Table<'_>) -> Option<Self> {
        let name = table.parsed("name", plain_name).required();
        let version = table.parsed("version", |text| read_version(text).map(Some)).required();
        let description = one_line(&table.text("description").or(String::new()));
        let mut needs = Vec::new();
        if let Some(mut needed) = table.table("needs").or(None) {
            for name in needed.keys() {
                plain_name(&name)
                    .err()
                    .into_iter()
                    .for_each(|remedy| needed.reject(&name, "this is not a package's name", remedy));
                needs.push((name.clone(), needed.parsed(&name, read_versions).required()));
            }
        }
        if needs.len() > MOST_NEEDS {
            table.reject(
                "needs",
                format!("it needs {} packages", needs.len()),
                format!("name at most {MOST_NEEDS}"),
            );
        }
        Some(Self { name, version: version?, description, needs })
    }

    pub(crate) fn table(&self) -> toml_edit::Table {
        let mut table =
            toml_edit::Table::from_iter([("name", self.name.clone()), ("version", self.version())]);
        if !self.description.is_empty() {
            table["description"] = value(&self.description);
        }
        if !self.needs.is_empty() {
            table["needs"] = value(
                self.needs.iter().map(|(name, range)| (name, range.to_string())).collect::<InlineTable>(),
            );
        }
        table
    }

    pub(crate) fn text(&self) -> String {
        format!("format = {FORMAT}\n{}", self.table())
    }
}

impl std::fmt::Display for Manifest {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} {}", self.name, self.version)
    }
}

/// `text` in lower case, if it is safe as the name of a file on any system. The error is the remedy.
pub(crate) fn plain_name(text: &str) -> std::result::Result<String, String> {
    let name = text.trim().to_lowercase();
    let first = name.split('.').next().unwrap_or_default().trim_end();
    let is_a_port = ["com", "lpt"]
        .iter()
        .any(|it| first.strip_prefix(it).is_some_and(|n| n.len() == 1 && n.parse::<u8>().is_ok()));
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.len() <= 3 * LONGEST_NAME
        && name.chars().count() <= LONGEST_NAME
        && name.chars().all(|c| c.is_alphanumeric() || " -_.+()".contains(c));
    match (is_plain, DEVICES.contains(&first) || is_a_port) {
        (false, _) => Err(NAME_RULE.to_owned()),
        (_, true) => Err("Windows keeps that name for a device: choose another".to_owned()),
        _ => Ok(name),
    }
}

/// `1` and `v1.2` are 1.0.0 and 1.2.0.
fn read_version(text: &str) -> std::result::Result<Version, String> {
    let text = text.trim().trim_start_matches(['v', 'V']);
    let whole = ["", ".0", ".0.0"].iter().find_map(|rest| Version::parse(&format!("{text}{rest}")).ok());
    whole.filter(|_| text.len() <= LONGEST_NAME).ok_or_else(|| "write a version such as \"1.2.0\"".to_owned())
}

fn read_versions(text: &str) -> std::result::Result<VersionReq, String> {
    let remedy = "write \"1.2\" for that or any later 1.x, \">=1.2\" for any later, or \"*\" for any";
    VersionReq::parse(text.trim()).map_err(|_| remedy.to_owned())
}

fn one_line(text: &str) -> String {
    text.trim().replace(char::is_control, " ").chars().take(LONGEST_DESCRIPTION).collect()
}
