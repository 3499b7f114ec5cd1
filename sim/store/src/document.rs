//! One file's text, and its parsing as far as TOML goes.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item};

use crate::problem::{Problem, Problems, line_index};
use crate::survey::{Notebook, Survey};
use crate::table::Table;
use crate::{FindError, disk, spelling};

/// Each syntax error after the first costs another parse of the whole file.
const MOST_SYNTAX_ERRORS: usize = 10;

/// The text of a file, and the name that messages call it by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    name: String,
    text: String,
    /// Where the files that it names may be. Only a document from this machine's disk has any, so
    /// one that came over the network can never open a path.
    folders: Vec<PathBuf>,
    notebook: Option<Notebook>,
}

impl Document {
    /// Takes the text as editors save it: with or without a byte-order mark, and with any line ending.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let mut text = text.trim_start_matches('\u{feff}').replace('\u{a0}', " ");
        // One character is far quicker to look for than two, and the workshop does this in a frame.
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Self { name: name.into(), text, folders: Vec::new(), notebook: None }
    }

    /// The same, from bytes in any encoding that a file may have.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Self {
        Self::new(name, &disk::decode(bytes))
    }

    pub(crate) fn open(path: &Path, also_in: impl IntoIterator<Item = PathBuf>) -> Result<Self, FindError> {
        let folders = path.parent().map(Path::to_owned).into_iter().chain(also_in).collect();
        Ok(Self { folders, ..Self::new(path.display().to_string(), &disk::read_text(path)?) })
    }

    pub(crate) fn search(name: &str, folders: &[PathBuf]) -> Result<Self, FindError> {
        Self::open(&Self::locate(name, folders)?, None)
    }

    /// The path of a file that this one names, looking only from its own folder.
    pub(crate) fn path_beside(&self, name: &str) -> Result<PathBuf, FindError> {
        Self::locate(name, self.folders.get(..1).unwrap_or_default())
    }

    /// This file with other contents.
    #[must_use]
    pub fn with_text(&self, text: &str) -> Self {
        Self { folders: self.folders.clone(), ..Self::new(&self.name, text) }
    }

    /// This file with other contents, which may also name files that are beside `author`.
    pub(crate) fn rewritten(&self, text: &str, author: &Self) -> Self {
        let own = self.folders.iter().filter(|folder| !author.folders.contains(folder));
        Self { folders: own.chain(&author.folders).cloned().collect(), ..Self::new(&self.name, text) }
    }

    fn locate(name: &str, folders: &[PathBuf]) -> Result<PathBuf, FindError> {
        match folders.iter().find_map(|folder| disk::locate(folder, name)) {
            Some(path) => Ok(path),
            None if folders.is_empty() => Err(FindError::NoFolder(name.to_owned())),
            None => Err(FindError::NotBeside { name: name.to_owned(), folders: folders.to_vec() }),
        }
    }

    /// Opens a file that this one names, in any letter case.
    pub fn beside(&self, name: &str) -> Result<Self, FindError> {
        Self::search(name, &self.folders)
    }

    /// The same for a file that is not text, and may have up to `most_bytes`.
    pub fn bytes_beside(&self, name: &str, most_bytes: usize) -> Result<Vec<u8>, FindError> {
        let path = Self::locate(name, &self.folders)?;
        disk::read_up_to(&path, most_bytes)?.ok_or(FindError::TooManyBytes(path, most_bytes))
    }

    /// The path or stock name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The folder that it was read from, if it is on this machine's disk.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folders.first().map(PathBuf::as_path)
    }

    /// The contents.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The contents, and for each name and text of `additions` a table `[group.name]` that has the
    /// text under `key`.
    pub fn text_with(&self, group: &str, key: &str, additions: &[(String, String)]) -> String {
        let parsed = self.text.parse::<DocumentMut>().ok().filter(|_| !additions.is_empty());
        let Some(mut toml) = parsed else { return self.text.clone() };
        let written = spelling(toml.as_table(), group).unwrap_or(group).to_owned();
        let group = toml.entry(&written).or_insert_with(toml_edit::table);
        let inline = group.is_inline_table();
        if let Some(group) = group.as_table_like_mut() {
            for (name, text) in additions {
                let table = toml_edit::Table::from_iter([(key, text.as_str())]);
                group
                    .insert(name, if inline { table.into_inline_table().into() } else { Item::Table(table) });
            }
        }
        toml.to_string()
    }

    /// Gives the top-level table to `reader`, and returns its result if nothing was wrong.
    /// The reader gives `None` when a fault that it has met stops it from finishing.
    ///
    /// The file must declare a `format` no newer than `newest_format`.
    pub fn read<T>(
        &self,
        newest_format: u32,
        reader: impl FnOnce(&mut Table<'_>) -> Option<T>,
    ) -> Result<T, Problems> {
        let report = |problems| Problems::new(&self.name, &self.text, problems);
        let toml =
            toml_edit::Document::parse(self.text.as_str()).map_err(|_| report(syntax_errors(&self.text)))?;
        let problems = RefCell::default();
        let mut top = Table::new(toml.as_table(), 0, &problems);
        let format = top.count("format", 1..=u32::MAX).required();
        let mut top = top.noting(self.notebook.clone());
        let value = if format > newest_format {
            top.reject(
                "format",
                format!("format {format} is newer than this Tipstall reads"),
                format!("update Tipstall, or write the file in format {newest_format}"),
            );
            top.ignore_the_rest();
            None
        } else {
            reader(&mut top)
        };
        drop(top);
        let problems = problems.into_inner();
        value.filter(|_| problems.is_empty()).ok_or_else(|| report(problems))
    }

    /// What `reader` makes of this file, and every number but `format` that it asks for on the way.
    pub fn survey<T>(
        &self,
        reader: impl FnOnce(&Self) -> Result<T, Problems>,
    ) -> Result<(T, Survey), Problems> {
        let notebook = Notebook::default();
        let value = reader(&Self { notebook: Some(notebook.clone()), ..self.clone() })?;
        Ok((value, notebook.finish()))
    }
}

/// The parser stops at its first error, so blank that line and ask again.
fn syntax_errors(text: &str) -> Vec<Problem> {
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    let mut problems = Vec::new();
    while problems.len() < MOST_SYNTAX_ERRORS
        && let Err(error) = toml_edit::Document::parse(lines.join("\n"))
    {
        let offset = error.span().map_or(0, |span| span.start);
        let Some(line) = lines.get_mut(line_index(text, offset)) else { break };
        problems.push(Problem {
            offset,
            cause: format!("this is not valid TOML: {}", error.message().trim()),
            remedy: syntax_remedy(line, error.message()).to_owned(),
        });
        // Without a line that opens or closes something, the errors that follow would be false.
        let balanced = |open, close| line.matches(open).count() == line.matches(close).count();
        let stands_alone = balanced('[', ']') && balanced('{', '}') && !line.trim().starts_with('[');
        if !stands_alone || line.trim().is_empty() {
            break;
        }
        *line = " ".repeat(line.len());
    }
    problems
}

fn syntax_remedy(line: &str, message: &str) -> &'static str {
    let has_decimal_comma = line
        .as_bytes()
        .windows(3)
        .any(|three| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit());
    if message.contains("duplicate") {
        "give each key and table once"
    } else if has_decimal_comma {
        "a comma separates values here: write decimals with a point (1.5) and thousands bare (1500)"
    } else if line.replace(' ', "").contains("=.") {
        "write a digit on each side of a decimal point, as in 0.5"
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes (\") in place of curly ones"
    } else if !line.contains(['=', '[', '{']) {
        "start a comment with #, or write the line as key = value"
    } else {
        "write key = value, with text in \"quotes\" and the unit in the key, as in span_mm = 700"
    }
}
