//! Adding, removing and reordering a file's tables. Each takes its own comments with it.

use std::fmt;

use tipstall_store::spelling;
use toml_edit::{Array, Decor, DocumentMut, InlineTable, Item, Key, KeyMut, Table, TableLike, Value};

use crate::Refusal;

/// What a reader looks for first in a part, in that order.
const LEADING_KEYS: [&str; 6] = ["kind", "on", "mirror", "aft_", "right_", "up_"];
/// Each table of things that parts name, with the keys that name them.
const SOURCES: [(&str, &[&str]); 2] = [("airfoils", &["airfoil", "tip_airfoil"]), ("meshes", &["file"])];

/// An aircraft's file. Names match in any letter case.
#[derive(Clone, Debug)]
pub(crate) struct Tables(DocumentMut);

impl Tables {
    pub(crate) fn of(text: &str) -> Result<Self, Refusal> {
        text.parse().map(Self).map_err(|_| Refusal::new("the file is not TOML: mend it in a text editor"))
    }

    pub(crate) fn top(&self, key: &str) -> Option<&Item> {
        get(self.0.as_table(), key)
    }

    /// The text that a part has under `key`, in lower case.
    pub(crate) fn text(&self, part: &str, key: &str) -> Option<String> {
        let part = get(self.top("parts")?.as_table_like()?, part)?;
        Some(get(part.as_table_like()?, key)?.as_str()?.trim().to_lowercase())
    }

    /// Leaves these parts in this order, and drops any mesh that none of them names.
    pub(crate) fn keep_only(&mut self, names: &[&str]) {
        let place = |key: &str| names.iter().position(|name| *name == key.to_lowercase());
        let parts = self.group("parts");
        parts.retain(|key, _| place(key).is_some());
        if !parts.iter().map(|(key, _)| place(key)).is_sorted() {
            parts.sort_values_by(|a, _, b, _| place(a).cmp(&place(b)));
            put_together(parts);
        }
        let named: Vec<String> = names.iter().filter_map(|name| self.text(name, "file")).collect();
        if self.top("meshes").is_some() {
            self.group("meshes").retain(|key, _| named.contains(&key.to_lowercase()));
        }
    }

    /// Brings in the parts of `other` that `names` lists, each under the name beside it, and what they name.
    pub(crate) fn take_in(&mut self, other: &Self, names: &[(String, String)]) {
        let mut other = other.clone();
        other.keep_only(&names.iter().map(|(old, _)| old.as_str()).collect::<Vec<_>>());
        for (group, keys) in
            SOURCES.into_iter().filter(|(group, _)| other.top(group).is_some()).collect::<Vec<_>>()
        {
            for (name, mut source) in std::mem::take(other.group(group)) {
                let own = self.place_for(group, &name, &source);
                other.group("parts").iter_mut().for_each(|(_, part)| repoint(part, keys, &name, &own));
                if get(self.group(group), &own).is_none() {
                    set_apart(&mut source, Some(isize::MAX));
                    self.group(group).insert(&own, source);
                }
            }
        }
        for (old, new) in names {
            let Some(mut part) = get(other.group("parts"), old).cloned() else { continue };
            set_apart(&mut part, None);
            self.group("parts").insert(new, part);
        }
    }

    /// Puts the keys that say where a part is at its head.
    pub(crate) fn lead_with_its_place(&mut self, part: &str) {
        let rank = |key: &Key| {
            let is_it = |leading: &&str| {
                if leading.ends_with('_') { key.starts_with(leading) } else { key == leading }
            };
            LEADING_KEYS.iter().position(is_it).unwrap_or(LEADING_KEYS.len())
        };
        if let Some(table) = get_mut(self.group("parts"), part).and_then(Item::as_table_mut) {
            table.sort_values_by(|a, _, b, _| rank(a).cmp(&rank(b)));
        }
    }

    /// Nothing else that names the part is changed.
    pub(crate) fn rename(&mut self, old: &str, new: &str) {
        let parts = self.group("parts");
        let names: Vec<String> = parts.iter().map(|(name, _)| name.to_owned()).collect();
        for (key, item) in names.iter().filter_map(|name| parts.remove_entry(name)).collect::<Vec<_>>() {
            parts.insert_formatted(&if key.to_lowercase() == old { Key::new(new) } else { key }, item);
        }
    }

    /// Writes `value` under `key` of a part.
    pub(crate) fn put(&mut self, part: &str, key: &str, value: Value) -> Result<(), Refusal> {
        let table = self.part(part)?;
        match get_mut(table, key) {
            Some(old) => *old = value.into(),
            None => _ = table.insert(key, value.into()),
        }
        Ok(())
    }

    pub(crate) fn add_row(&mut self, part: &str, list: &str, index: usize, row: &str) -> Result<(), Refusal> {
        let parsed = row.trim().parse::<Value>().ok().and_then(|value| value.as_inline_table().cloned());
        let row: InlineTable = parsed.ok_or_else(|| Refusal::new("write the row as { key = value, ... }"))?;
        match get_mut(self.part(part)?, list) {
            Some(Item::Value(Value::Array(rows))) => {
                rows.insert(index.min(rows.len()), row);
                one_to_a_line(rows);
            }
            Some(Item::ArrayOfTables(rows)) => {
                let mut all: Vec<Table> = std::mem::take(rows).into_iter().collect();
                let (mut row, index) = (row.into_table(), index.min(all.len()));
                row.set_position(all.get(index.saturating_sub(1)).and_then(Table::position));
                all.insert(index, row);
                rows.extend(all);
            }
            _ => self.put(part, list, Array::from_iter([row]).into())?,
        }
        Ok(())
    }

    pub(crate) fn remove_row(&mut self, part: &str, list: &str, index: usize) -> Result<(), Refusal> {
        match get_mut(self.part(part)?, list) {
            Some(Item::Value(Value::Array(rows))) if index < rows.len() => _ = rows.remove(index),
            Some(Item::ArrayOfTables(rows)) if index < rows.len() => _ = rows.remove(index),
            _ => return Err(Refusal(format!("`{part}` has no such row of `{list}`: choose another"))),
        }
        Ok(())
    }

    fn part(&mut self, name: &str) -> Result<&mut Table, Refusal> {
        let table = get_mut(self.group("parts"), name).and_then(Item::as_table_mut);
        table.ok_or_else(|| Refusal(format!("no part is called `{name}`: choose another")))
    }

    /// A table of tables, each as a `[section]`: a mixture of the two ways to write them would lose their order.
    fn group(&mut self, name: &str) -> &mut Table {
        let key = spelling(self.0.as_table(), name).unwrap_or(name).to_owned();
        self.0.entry(&key).or_insert_with(|| {
            let mut unwritten = Table::new();
            unwritten.set_implicit(true);
            unwritten.into()
        });
        self.0.get_key_value_mut(&key).into_iter().for_each(make_a_section);
        let group = as_table(&mut self.0[&key]);
        if !group.iter().all(|(_, item)| is_a_section(item)) {
            group.iter_mut().for_each(make_a_section);
            put_together(group);
        }
        group
    }

    /// `name`, unless something else has that already.
    fn place_for(&self, group: &str, name: &str, source: &Item) -> String {
        let contents = |item: &Item| {
            let values = item.as_table_like().into_iter().flat_map(TableLike::iter);
            values.map(|(_, value)| value.as_str().map(str::to_owned)).collect::<Vec<_>>()
        };
        let suits = |name: &String| {
            let taken = self.top(group).and_then(Item::as_table_like).and_then(|group| get(group, name));
            taken.is_none_or(|taken| contents(taken) == contents(source))
        };
        let numbered = (2..).map(|number| format!("{number}-{name}"));
        std::iter::once(name.to_owned()).chain(numbered).find(suits).unwrap_or_default()
    }
}

impl fmt::Display for Tables {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

fn get<'a>(table: &'a dyn TableLike, name: &str) -> Option<&'a Item> {
    table.get(spelling(table, name)?)
}

fn get_mut<'a>(table: &'a mut Table, name: &str) -> Option<&'a mut Item> {
    let key = spelling(table, name)?.to_owned();
    table.get_mut(&key)
}

fn is_a_section(item: &Item) -> bool {
    item.as_table().is_some_and(|table| !table.is_dotted())
}

/// Any comment above its key goes above its heading.
fn make_a_section((mut key, item): (KeyMut<'_>, &mut Item)) {
    if !is_a_section(item) {
        let comment = above(key.leaf_decor()).trim_start().to_owned();
        key.leaf_decor_mut().clear();
        let table = as_table(item);
        table.set_dotted(false);
        table.set_implicit(false);
        table.decor_mut().set_prefix(format!("\n{comment}"));
    }
}

fn as_table(item: &mut Item) -> &mut Table {
    match item {
        Item::Table(table) => table,
        _ => {
            *item = std::mem::take(item).into_table().unwrap_or_default().into();
            as_table(item)
        }
    }
}

/// Sections are written in order of their positions, and those that tie in the order of their keys.
fn put_together(group: &mut Table) {
    let first = group.iter().filter_map(|(_, item)| item.as_table()?.position()).min();
    group.iter_mut().for_each(|(_, item)| position(item, first));
}

fn position(item: &mut Item, at: Option<isize>) {
    let tables: Vec<&mut Table> = match item {
        Item::Table(table) => vec![table],
        Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
        _ => Vec::new(),
    };
    for table in tables {
        table.set_position(at);
        table.iter_mut().for_each(|(_, item)| position(item, at));
    }
}

/// For a section from another file. With no position, it follows the one before it.
fn set_apart(item: &mut Item, at: Option<isize>) {
    position(item, at);
    let Some(decor) = item.as_table_mut().map(Table::decor_mut) else { return };
    decor.set_prefix(format!("\n{}", above(decor).trim_start()));
}

/// The blank lines and comments that come before something.
fn above(decor: &Decor) -> &str {
    decor.prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default()
}

/// Changes each of `keys` that says `old`, at any depth.
fn repoint(item: &mut Item, keys: &[&str], old: &str, new: &str) {
    let tables: Vec<&mut dyn TableLike> = match item {
        Item::Table(table) => vec![table],
        Item::ArrayOfTables(rows) => rows.iter_mut().map(|row| row as _).collect(),
        Item::Value(Value::Array(rows)) => {
            rows.iter_mut().filter_map(|row| Some(row.as_inline_table_mut()? as _)).collect()
        }
        _ => Vec::new(),
    };
    for (key, item) in tables.into_iter().flat_map(TableLike::iter_mut).filter(|_| old != new) {
        let says_it = item.as_str().is_some_and(|text| text.trim().to_lowercase() == old.to_lowercase());
        if says_it && keys.contains(&key.to_lowercase().as_str()) {
            *item = new.into();
        }
        repoint(item, keys, old, new);
    }
}

/// Rows that have comments stay as they are.
fn one_to_a_line(rows: &mut Array) {
    for decor in rows.iter_mut().map(Value::decor_mut) {
        if !above(decor).contains('\n') {
            decor.set_prefix("\n    ");
        }
    }
    if !rows.trailing().as_str().is_some_and(|trailing| trailing.contains('\n')) {
        rows.set_trailing("\n");
    }
    rows.set_trailing_comma(true);
}
