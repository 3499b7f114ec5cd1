//! One file's changes to another, such as a scenario's to an aircraft.

use std::cell::RefCell;

use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

use crate::problem::{Problem, Problems};
use crate::table::tables_of;
use crate::{Document, Table};

/// Keys of the file being read that are to be written over another file.
///
/// A table is merged key by key, `false` removes a table, and any other value replaces the old one.
pub struct Changes<'a> {
    changes: Vec<Change<'a>>,
    /// Where to report a fault that no one change is to blame for.
    offset: usize,
    problems: &'a RefCell<Vec<Problem>>,
}

struct Change<'a> {
    key: String,
    offset: usize,
    item: &'a Item,
    /// Whether a list goes after the other file's, and not in its place.
    appends: bool,
}

impl<'a> Changes<'a> {
    /// None yet. The other file's own faults will be reported at `key` of `table`.
    pub fn at(table: &Table<'a>, key: &str) -> Self {
        Self { changes: Vec::new(), offset: table.offset_of(key), problems: table.problems() }
    }

    /// Takes `key` from `table`, if it is there.
    pub fn take(&mut self, table: &mut Table<'a>, key: &str) {
        self.push(table, key, false);
    }

    /// Takes the list `key` from `table`, if it is there, to go after the other file's.
    pub fn append(&mut self, table: &mut Table<'a>, key: &str) {
        self.push(table, key, true);
    }

    /// Takes every key of `table` that has not been read.
    pub fn take_the_rest(&mut self, table: &mut Table<'a>) {
        table.unread_keys().iter().for_each(|key| self.take(table, key));
    }

    fn push(&mut self, table: &mut Table<'a>, key: &str, appends: bool) {
        let offset = table.offset_of(key);
        self.changes.extend(table.item(key).map(|item| Change {
            key: key.to_owned(),
            offset,
            item,
            appends,
        }));
    }

    /// Gives `base`, with the changes made, to `reader`. Its faults become those of `owner`, which
    /// is the file being read, each at the line of the change that is nearest to it.
    pub fn read<T>(
        &self,
        base: &Document,
        owner: &Document,
        reader: impl FnOnce(&Document) -> Result<T, Problems>,
    ) -> Option<T> {
        let changed = self.applied_to(base).map(|text| base.rewritten(&text, owner));
        let faults = match reader(changed.as_ref().unwrap_or(base)) {
            Ok(value) => return Some(value),
            Err(faults) => faults,
        };
        let toml = changed.as_ref().and_then(|changed| toml_edit::Document::parse(changed.text()).ok());
        self.problems.borrow_mut().extend(faults.into_shown().map(|(line_number, fault)| {
            let blamed = toml.as_ref().and_then(|toml| self.blame(toml.as_table(), fault.offset));
            let cause = match blamed {
                Some(_) => fault.cause,
                None if changed.is_some() => format!("in {}: {}", base.name(), fault.cause),
                None => format!("{}:{line_number}: {}", base.name(), fault.cause),
            };
            Problem { offset: blamed.unwrap_or(self.offset), cause, remedy: fault.remedy }
        }));
        None
    }

    /// `None` if there is nothing to change, or if `base` is not TOML, which its reader will say.
    fn applied_to(&self, base: &Document) -> Option<String> {
        let toml = base.text().parse::<DocumentMut>().ok().filter(|_| !self.changes.is_empty())?;
        // Inline throughout, since a mixture of the two ways to write a table would lose their order.
        let mut top = inline_table(toml.as_table());
        for change in &self.changes {
            merge(&mut top, &change.key, inline(change.item)?, change.appends);
        }
        Some(DocumentMut::from(top.into_table()).to_string())
    }

    /// Where in the owner is the change that wrote what is at `offset` of the changed file.
    fn blame(&self, changed: &dyn TableLike, offset: usize) -> Option<usize> {
        let (key, item) = entry_at(changed, offset)?;
        let change = self.changes.iter().rfind(|change| change.key == key.to_lowercase())?;
        Some(follow(item, change.item, offset).unwrap_or(change.offset))
    }
}

fn merge(table: &mut InlineTable, key: &str, new: Value, appends: bool) {
    let key = spelling(table, key).unwrap_or(key).to_owned();
    match (table.get_mut(&key), new) {
        (Some(Value::InlineTable(old)), Value::InlineTable(new)) => {
            new.into_iter().for_each(|(key, value)| merge(old, &key, value, false));
        }
        (Some(Value::InlineTable(_)), new) if new.as_bool() == Some(false) => _ = table.remove(&key),
        (Some(Value::Array(old)), Value::Array(new)) if appends => old.extend(new),
        (_, new) => _ = table.insert(key, new),
    }
}

/// `key` as `table` has it, in whichever letter case.
pub fn spelling<'t>(table: &'t dyn TableLike, key: &str) -> Option<&'t str> {
    table.iter().map(|(found, _)| found).find(|found| found.to_lowercase() == key.to_lowercase())
}

fn inline_table(table: &dyn TableLike) -> InlineTable {
    table.iter().filter_map(|(key, item)| Some((key, inline(item)?))).collect()
}

/// A copy with none of its own file's layout.
fn inline(item: &Item) -> Option<Value> {
    if let Some(table) = item.as_table_like() {
        return Some(inline_table(table).into());
    }
    if let Some(tables) = tables_of(item, 0) {
        return Some(tables.into_iter().map(|(table, _)| inline_table(table)).collect());
    }
    let mut value = item.as_value()?.clone();
    value.decor_mut().clear();
    Some(value)
}

fn key_offset(table: &dyn TableLike, key: &str) -> Option<usize> {
    Some(table.key(key)?.span()?.start)
}

/// The key of an inline `table` that `offset` is in, or in the value of.
fn entry_at(table: &dyn TableLike, offset: usize) -> Option<(&str, &Item)> {
    table.iter().take_while(|(key, _)| key_offset(table, key).is_some_and(|start| start <= offset)).last()
}

/// Goes down through `changed` toward `offset`, and down through `change` beside it as far as that goes.
fn follow(changed: &Item, change: &Item, offset: usize) -> Option<usize> {
    let within = |changed: &dyn TableLike, change: &dyn TableLike| {
        let (key, item) = entry_at(changed, offset)?;
        let key = spelling(change, key)?;
        follow(item, change.get(key)?, offset).or_else(|| key_offset(change, key))
    };
    if let (Some(changed), Some(change)) = (changed.as_table_like(), change.as_table_like()) {
        return within(changed, change);
    }
    // From the end, where the two agree whether the list was replaced or added to.
    let mut pairs = tables_of(changed, 0)?.into_iter().rev().zip(tables_of(change, 0)?.into_iter().rev());
    let ((changed, _), (change, start)) = pairs.find(|((_, start), _)| *start <= offset)?;
    within(changed, change).or(Some(start))
}
