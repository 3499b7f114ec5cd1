//! Typed, checked access to one TOML table.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use toml_edit::{Item, TableLike, Value};

use crate::problem::Problem;
use crate::survey::{Blank, Notebook, Wording};
use crate::units::Units;
use crate::{Entry, closest};

/// A table being read. When dropped it reports the keys that nobody asked for.
///
/// Keys and choices match in any letter case.
pub struct Table<'a> {
    /// Keys in lower case, in the file's order.
    items: Vec<Pair<'a>>,
    offset: usize,
    asked: Vec<Question>,
    problems: &'a RefCell<Vec<Problem>>,
    notebook: Option<Notebook>,
}

struct Pair<'a> {
    key: String,
    offset: usize,
    item: &'a Item,
    read: bool,
}

/// A key that the reader knows.
struct Question {
    stem: String,
    spellings: Vec<String>,
    missing: bool,
}

impl<'a> Table<'a> {
    pub(crate) fn new(table: &'a dyn TableLike, offset: usize, problems: &'a RefCell<Vec<Problem>>) -> Self {
        let pair = |(key, item): (&str, &'a Item)| Pair {
            key: key.to_lowercase(),
            offset: table.key(key).and_then(|key| key.span()).map_or(offset, |span| span.start),
            item,
            read: false,
        };
        Self { items: table.iter().map(pair).collect(), offset, asked: Vec::new(), problems, notebook: None }
    }

    /// Notes each question from here on, for a survey.
    pub(crate) fn noting(mut self, notebook: Option<Notebook>) -> Self {
        self.notebook = notebook;
        self
    }

    /// A number in SI units, from whichever of `units` the key's suffix names.
    pub fn measure(&mut self, stem: &str, units: Units, range: RangeInclusive<f64>) -> Entry<'_, f64> {
        let blank = self.note_number(stem, units, range.clone(), false);
        let (lowest, highest) = range.into_inner();
        let entry = self.entry(stem, units, 0_f64.clamp(lowest, highest), |item, unit| {
            // The margin admits a limit that was converted between units.
            let margin = 1e-9 * lowest.abs().max(highest.abs());
            match number_of(item).map(|number| number * unit) {
                Some(value) if (lowest - margin..=highest + margin).contains(&value) => {
                    Ok(value.clamp(lowest, highest))
                }
                Some(_) => {
                    Err(format!("use a number from {} to {}", tidy(lowest / unit), tidy(highest / unit)))
                }
                None => Err("write a bare number such as 12.5, with no quotes or unit".to_owned()),
            }
        });
        entry.filling(blank, |number| *number)
    }

    /// A whole number.
    pub fn count(&mut self, key: &str, range: RangeInclusive<u32>) -> Entry<'_, u32> {
        let blank = self.note_number(key, Units::NONE, (*range.start()).into()..=(*range.end()).into(), true);
        let entry = self.entry(key, Units::NONE, *range.start(), |item, _| {
            item.as_integer()
                .and_then(|whole| u32::try_from(whole).ok())
                .filter(|whole| range.contains(whole))
                .ok_or_else(|| {
                    format!("use a whole number from {} to {}, with no quotes", range.start(), range.end())
                })
        });
        entry.filling(blank, |whole| (*whole).into())
    }

    /// `true` or `false`.
    pub fn flag(&mut self, key: &str) -> Entry<'_, bool> {
        let written = self.items.iter().find(|pair| pair.key == key).and_then(|pair| pair.item.as_bool());
        let blank = self.notebook.as_ref().and_then(|notebook| notebook.note_flag(key, written));
        let entry = self.entry(key, Units::NONE, false, |item, _| {
            item.as_bool().ok_or_else(|| "write true or false, with no quotes".to_owned())
        });
        entry.filling(blank, |is_set| f64::from(*is_set))
    }

    /// Any text that is not blank.
    pub fn text(&mut self, key: &str) -> Entry<'_, String> {
        self.parsed_as_written(key, |text| Ok(text.to_owned()))
    }

    /// A list of texts. One alone needs no brackets.
    pub fn texts(&mut self, key: &str) -> Entry<'_, Vec<String>> {
        self.entry(key, Units::NONE, Vec::new(), |item, _| {
            let Some(values) = item.as_array() else { return Ok(vec![text_of(item)?.to_owned()]) };
            values.iter().map(|value| text_of(&Item::Value(value.clone())).map(str::to_owned)).collect()
        })
    }

    /// Text that `parse` understands. It is given lower case, and its error is the remedy.
    pub fn parsed<T: Default>(
        &mut self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Entry<'_, T> {
        self.parsed_as_written(key, |text| parse(&text.to_lowercase()))
    }

    /// As [`Self::parsed`], for text whose letter case may matter, such as a path.
    pub fn parsed_as_written<T: Default>(
        &mut self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Entry<'_, T> {
        self.notebook.iter().for_each(|notebook| notebook.note_word(key, Wording::Text));
        self.entry(key, Units::NONE, T::default(), |item, _| parse(text_of(item)?))
    }

    /// One of the named `options`. The stand-in is `None`.
    pub fn choice<T: Clone>(&mut self, key: &str, options: &[(&str, T)]) -> Entry<'_, Option<T>> {
        let names = || options.iter().map(|(name, _)| (*name).to_owned()).collect::<Vec<_>>();
        self.notebook.iter().for_each(|notebook| notebook.note_word(key, Wording::Choice(names())));
        self.parsed(key, |name| match options.iter().find(|(known, _)| *known == name) {
            Some((_, value)) => Ok(Some(value.clone())),
            None => Err(format!("use one of: {}", names().join(", "))),
        })
    }

    /// A table within this one. The stand-in is `None`.
    pub fn table(&mut self, key: &str) -> Entry<'_, Option<Table<'a>>> {
        let (problems, offset, notebook) = (self.problems, self.offset_of(key), self.notebook_within(key));
        self.entry(key, Units::NONE, None, |item, _| match item.as_table_like() {
            Some(table) => Ok(Some(Table::new(table, offset, problems).noting(notebook))),
            None => Err(format!("write it as a table: {key} = {{ key = value, ... }}")),
        })
    }

    /// A list of tables, written either way that TOML allows.
    pub fn list(&mut self, key: &str, length: RangeInclusive<usize>) -> Entry<'_, Vec<Table<'a>>> {
        let (problems, offset, notebook) = (self.problems, self.offset_of(key), self.notebook_within(key));
        self.entry(key, Units::NONE, Vec::new(), |item, _| {
            let tables = tables_of(item, offset)
                .ok_or_else(|| format!("write it as a list of tables: {key} = [{{ ... }}, {{ ... }}]"))?;
            if !length.contains(&tables.len()) {
                return Err(format!("list from {} to {} of them", length.start(), length.end()));
            }
            let numbered = |number: usize| notebook.as_ref().map(|it| it.within(&number.to_string()));
            let open = |((table, at), number)| Table::new(table, at, problems).noting(numbered(number));
            Ok(tables.into_iter().zip(1..).map(open).collect())
        })
    }

    /// Whether `key` is there and is a table, for a key that can be written in two ways.
    pub fn holds_table(&self, key: &str) -> bool {
        self.items.iter().any(|pair| pair.key == key && pair.item.is_table_like())
    }

    /// Whether `key` is there and is text, for a key that can be written in two ways.
    pub fn holds_text(&self, key: &str) -> bool {
        self.items.iter().any(|pair| pair.key == key && pair.item.is_str())
    }

    /// This table's keys in the file's order, for a table whose keys the user chooses.
    pub fn keys(&self) -> Vec<String> {
        self.items.iter().map(|pair| pair.key.clone()).collect()
    }

    /// Reports a fault that only the reader can see, at the key that starts with `stem` or else
    /// at the head of the table.
    pub fn reject(&self, stem: &str, cause: impl Into<String>, remedy: impl Into<String>) {
        self.report(self.offset_of(stem), cause.into(), remedy.into());
    }

    /// Whether the file has been free of faults so far. Until then stand-ins may be about, and
    /// a check across several values would blame the wrong one.
    pub fn is_sound(&self) -> bool {
        self.problems.borrow().is_empty() && self.asked.iter().all(|question| !question.missing)
    }

    /// Stays quiet about unread keys, when an earlier fault leaves their meaning unknown.
    pub fn ignore_the_rest(&mut self) {
        self.items.iter_mut().for_each(|pair| pair.read = true);
    }

    /// A hash of the keys that have not been read, and their values. It holds for one run of the program.
    #[doc(hidden)]
    pub fn fingerprint_of_the_rest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for pair in self.items.iter().filter(|pair| !pair.read) {
            pair.key.hash(&mut hasher);
            hash(pair.item, &mut hasher);
        }
        hasher.finish()
    }

    /// The value of `key`, whatever it is, for another reader to judge.
    pub(crate) fn item(&mut self, key: &str) -> Option<&'a Item> {
        self.entry(key, Units::NONE, None, |item, _| Ok(Some(item))).or(None)
    }

    pub(crate) fn unread_keys(&self) -> Vec<String> {
        self.items.iter().filter(|pair| !pair.read).map(|pair| pair.key.clone()).collect()
    }

    pub(crate) fn problems(&self) -> &'a RefCell<Vec<Problem>> {
        self.problems
    }

    fn notebook_within(&self, key: &str) -> Option<Notebook> {
        Some(self.notebook.as_ref()?.within(key))
    }

    fn note_number(
        &self,
        stem: &str,
        units: Units,
        range: RangeInclusive<f64>,
        is_whole: bool,
    ) -> Option<Blank> {
        let notebook = self.notebook.as_ref()?;
        let written =
            self.items.iter().find_map(|pair| Some((units.named(pair.key.strip_prefix(stem)?)?, pair)));
        let (unit, value) =
            written.map_or((units.usual(), None), |(unit, pair)| (unit, number_of(pair.item)));
        notebook.note_number(stem, unit, range, is_whole, value)
    }

    fn entry<T>(
        &mut self,
        stem: &str,
        units: Units,
        stand_in: T,
        convert: impl FnOnce(&'a Item, f64) -> Result<T, String>,
    ) -> Entry<'_, T> {
        let spellings = units.spellings(stem);
        let mut found = Vec::new();
        for pair in &mut self.items {
            if let Some((key, unit)) = spellings.iter().find(|(key, _)| *key == pair.key) {
                pair.read = true;
                found.push((key, pair.offset, pair.item, *unit));
            }
        }
        for (_, offset, ..) in found.iter().skip(1) {
            self.report(*offset, format!("`{stem}` is given twice"), "keep one".to_owned());
        }
        let absent = found.is_empty();
        let value = found.first().and_then(|(key, offset, item, unit)| {
            if let Some((notebook, text)) = self.notebook.as_ref().zip(item.as_str()) {
                notebook.note_text(key, text);
            }
            let refuse = |remedy| self.report(*offset, format!("`{key}` cannot be this"), remedy);
            convert(item, *unit).map_err(refuse).ok()
        });
        let spellings = spellings.into_iter().map(|(key, _)| key).collect();
        let question = self.asked.push_mut(Question { stem: stem.to_owned(), spellings, missing: false });
        Entry { value, stand_in, missing: absent.then_some(&mut question.missing), blank: None }
    }

    pub(crate) fn offset_of(&self, stem: &str) -> usize {
        let exact = self.items.iter().find(|pair| pair.key == stem);
        exact
            .or_else(|| self.items.iter().find(|pair| has_stem(&pair.key, stem)))
            .map_or(self.offset, |pair| pair.offset)
    }

    fn report(&self, offset: usize, cause: String, remedy: String) {
        self.problems.borrow_mut().push(Problem { offset, cause, remedy });
    }

    /// What is wrong with a key that nobody read, its remedy, and the question that it was
    /// probably meant to answer.
    fn diagnose(&self, key: &str) -> (String, String, Option<usize>) {
        let takes_unit = |question: &Question| !question.spellings.contains(&question.stem);
        if let Some(meant) = self.asked.iter().position(|q| takes_unit(q) && has_stem(key, &q.stem)) {
            let remedy = format!("write one of: {}", self.asked[meant].spellings.join(", "));
            return (format!("`{key}` does not end in a unit that fits it"), remedy, Some(meant));
        }
        let cause = format!("`{key}` is not a key here");
        let known = self.asked.iter().flat_map(|question| &question.spellings);
        match closest(key, known.map(String::as_str)) {
            Some(near) => {
                let meant = self.asked.iter().position(|q| q.spellings.iter().any(|s| s == near));
                (cause, format!("did you mean `{near}`?"), meant)
            }
            None => {
                let usual: Vec<&str> = self.asked.iter().map(|q| q.spellings[0].as_str()).collect();
                (cause, format!("remove it, or use one of: {}", usual.join(", ")), None)
            }
        }
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        for pair in std::mem::take(&mut self.items).into_iter().filter(|pair| !pair.read) {
            let (cause, remedy, meant) = self.diagnose(&pair.key);
            self.report(pair.offset, cause, remedy);
            // A misspelt key is one fault, not two.
            if let Some(meant) = meant {
                self.asked[meant].missing = false;
            }
        }
        for question in self.asked.iter().filter(|question| question.missing) {
            let key = &question.spellings[0];
            self.report(self.offset, format!("`{key}` is missing"), format!("add {key} = ..."));
        }
    }
}

fn hash(item: &Item, hasher: &mut DefaultHasher) {
    let tables = item.as_table_like().map(|table| vec![(table, 0)]).or_else(|| tables_of(item, 0));
    for (table, _) in tables.iter().flatten() {
        table.len().hash(hasher);
        for (key, item) in table.iter() {
            key.hash(hasher);
            hash(item, hasher);
        }
    }
    let list = item.as_array().filter(|_| tables.is_none()).map(ToString::to_string);
    (item.type_name(), item.as_str(), item.as_bool(), number_of(item).map(f64::to_bits), list).hash(hasher);
}

fn has_stem(key: &str, stem: &str) -> bool {
    key.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
}

fn number_of(item: &Item) -> Option<f64> {
    item.as_float().or(item.as_integer().map(|whole| whole as f64))
}

fn text_of(item: &Item) -> Result<&str, String> {
    let text = item.as_str().map(str::trim).filter(|text| !text.is_empty());
    text.ok_or_else(|| "write some text, in \"quotes\"".to_owned())
}

/// Each table of a list, with its offset.
pub(crate) fn tables_of(item: &Item, offset: usize) -> Option<Vec<(&dyn TableLike, usize)>> {
    let start = |span: Option<std::ops::Range<usize>>| span.map_or(offset, |span| span.start);
    match item {
        Item::ArrayOfTables(tables) => {
            Some(tables.iter().map(|table| (table as &dyn TableLike, start(table.span()))).collect())
        }
        Item::Value(Value::Array(values)) => values
            .iter()
            .map(|value| Some((value.as_inline_table()? as &dyn TableLike, start(value.span()))))
            .collect(),
        _ => None,
    }
}

/// Rounds away the dust of a unit conversion.
fn tidy(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
