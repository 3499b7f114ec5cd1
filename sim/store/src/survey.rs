//! Every number and word that a reader asks a file for, written or not, found by watching it read.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What one reading of a file asked for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Survey {
    /// In the order that they were asked for.
    pub numbers: Vec<Number>,
    /// The same, for its switches, choices and texts.
    pub words: Vec<Word>,
    texts: BTreeMap<Vec<String>, String>,
}

/// One number of a file. Its figures are in the unit that its key names.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Number {
    /// The keys that lead to its table, in lower case. Those of a list are `1`, `2` and so on.
    pub table: Vec<String>,
    /// Its key, without the unit.
    pub stem: String,
    /// The rest of its key, such as `_mm`: as it is written, or else the usual one.
    pub suffix: &'static str,
    /// The size of that unit, in SI units.
    pub unit: f64,
    /// What the reader accepts.
    pub range: RangeInclusive<f64>,
    /// Whether it counts something.
    pub is_whole: bool,
    /// Whether the file has it.
    pub is_written: bool,
    /// As written, or else the default, if the reader has one.
    pub value: Option<f64>,
}

/// One key of a file that is not a number.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Word {
    /// As for a [`Number`].
    pub table: Vec<String>,
    /// Its key.
    pub key: String,
    /// What it may be. [`Survey::text`] gives any text that is written.
    pub wording: Wording,
}

/// What a [`Word`] may be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Wording {
    /// `true` or `false`: as written, or else the default.
    Flag(bool),
    /// One of these.
    Choice(Vec<String>),
    /// Other text.
    Text,
}

impl Survey {
    /// The text that was read from `key` of the table at `table`.
    pub fn text(&self, table: &[String], key: &str) -> Option<&str> {
        self.texts.get(&joined(table, key)).map(String::as_str)
    }
}

impl Number {
    /// The keys that lead to it, its own last.
    pub fn path(&self) -> Vec<String> {
        joined(&self.table, &format!("{}{}", self.stem, self.suffix))
    }

    /// To ten figures, which drops the dust of a unit conversion and stays within a range's margin.
    pub fn rounded(value: f64) -> f64 {
        format!("{value:.9e}").parse().unwrap_or(value)
    }
}

/// Where the tables of one reading note what they are asked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notebook {
    survey: Arc<Mutex<Survey>>,
    /// Of the table that holds this copy.
    table: Vec<String>,
}

/// What the file leaves out, waiting for the reader to name its default.
pub(crate) struct Blank {
    notebook: Notebook,
    slot: Slot,
}

/// An index into the survey's numbers, or its words.
enum Slot {
    Number(usize),
    Flag(usize),
}

impl Notebook {
    /// For the table at `key` of this one's.
    pub(crate) fn within(&self, key: &str) -> Self {
        Self { survey: self.survey.clone(), table: joined(&self.table, key) }
    }

    /// `range` is in SI units, and `written` is in the `unit` that `suffix` names.
    pub(crate) fn note_number(
        &self,
        stem: &str,
        (suffix, unit): (&'static str, f64),
        range: RangeInclusive<f64>,
        is_whole: bool,
        written: Option<f64>,
    ) -> Option<Blank> {
        let numbers = &mut self.survey().numbers;
        numbers.push(Number {
            table: self.table.clone(),
            stem: stem.to_owned(),
            suffix,
            unit,
            range: Number::rounded(range.start() / unit)..=Number::rounded(range.end() / unit),
            is_whole,
            is_written: written.is_some(),
            value: written,
        });
        written.is_none().then(|| Blank { notebook: self.clone(), slot: Slot::Number(numbers.len() - 1) })
    }

    /// A key that is noted twice keeps its first wording, since a choice is read as text.
    pub(crate) fn note_word(&self, key: &str, wording: Wording) {
        let words = &mut self.survey().words;
        if words.last().is_none_or(|last| last.key != key || last.table != self.table) {
            words.push(Word { table: self.table.clone(), key: key.to_owned(), wording });
        }
    }

    pub(crate) fn note_flag(&self, key: &str, written: Option<bool>) -> Option<Blank> {
        self.note_word(key, Wording::Flag(written.unwrap_or_default()));
        let slot = Slot::Flag(self.survey().words.len() - 1);
        written.is_none().then(|| Blank { notebook: self.clone(), slot })
    }

    pub(crate) fn note_text(&self, key: &str, text: &str) {
        self.survey().texts.insert(joined(&self.table, key), text.trim().to_owned());
    }

    pub(crate) fn finish(self) -> Survey {
        std::mem::take(&mut self.survey())
    }

    fn survey(&self) -> MutexGuard<'_, Survey> {
        self.survey.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Being watched does not make a document another.
impl PartialEq for Notebook {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Notebook {}

impl Blank {
    pub(crate) fn fill(self, default_si: f64) {
        let mut survey = self.notebook.survey();
        match self.slot {
            Slot::Number(index) => {
                let number = &mut survey.numbers[index];
                number.value = Some(Number::rounded(default_si / number.unit));
            }
            Slot::Flag(index) => survey.words[index].wording = Wording::Flag(default_si != 0.0),
        }
    }
}

fn joined(table: &[String], key: &str) -> Vec<String> {
    [table, &[key.to_owned()]].concat()
}
