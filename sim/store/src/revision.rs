//! Changing some keys of a file, and leaving the user's comments and layout as they were.

use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

use crate::{Document, Number, Units};

/// Keys to set or remove, in order. A path such as `aileron.input` matches in any letter case, and
/// one such as `panels.2.span_mm` goes through the second table of a list.
#[derive(Clone, Debug, Default)]
pub struct Revision {
    changes: Vec<(Vec<String>, Option<Value>)>,
    measures: Vec<Measure>,
    sections: Vec<&'static str>,
}

/// A number whose key, and so its unit, is not known until the file is seen.
#[derive(Clone, Debug)]
struct Measure {
    table: Vec<String>,
    stem: String,
    units: Units,
    si: f64,
    finest_si: f64,
}

impl Revision {
    /// A table that is not there is made inline, or as a `[section]` if it is one of these.
    pub fn with_sections(sections: &[&'static str]) -> Self {
        Self { sections: sections.to_vec(), ..Self::default() }
    }

    /// Sets `path` to some text, or removes it.
    pub fn text(&mut self, path: &str, text: Option<&str>) {
        self.changes.push((steps(path), text.map(Value::from)));
    }

    /// Sets `path` to a number, or removes it.
    pub fn number(&mut self, path: &str, number: Option<f64>) {
        self.number_at(steps(path), number);
    }

    /// The same for a path that is given key by key, since a key may itself have a dot in it.
    pub fn number_at(&mut self, path: Vec<String>, number: Option<f64>) {
        self.changes.push((path, number.map(tidy)));
    }

    /// As [`Self::text`], key by key.
    pub fn text_at(&mut self, path: Vec<String>, text: Option<&str>) {
        self.changes.push((path, text.map(Value::from)));
    }

    /// Writes `true` or `false`, key by key.
    pub fn flag_at(&mut self, path: Vec<String>, is_set: bool) {
        self.changes.push((path, Some(is_set.into())));
    }

    /// Sets `stem` of `table`, in whichever of `units` the file already has it, or else the usual one.
    /// It gets as many decimals as tell `finest_si` apart. These changes are made after all others.
    pub fn measure(&mut self, table: &[String], stem: &str, units: Units, si: f64, finest_si: f64) {
        self.measures.push(Measure { table: table.to_vec(), stem: stem.to_owned(), units, si, finest_si });
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.measures.is_empty()
    }

    /// Sets `path` to true, or removes it.
    pub fn flag(&mut self, path: &str, is_set: bool) {
        self.changes.push((steps(path), is_set.then(|| true.into())));
    }

    /// Removes `path`, and all that is under it.
    pub fn remove(&mut self, path: &str) {
        self.changes.push((steps(path), None));
    }

    /// Empties the table at `path`, which keeps its place and its comments.
    pub fn clear(&mut self, path: &str) {
        self.changes.push((steps(path), Some(InlineTable::new().into())));
    }

    /// The revised file, or `None` if `document` is not TOML.
    pub fn apply(&self, document: &Document) -> Option<Document> {
        let mut toml: DocumentMut = document.text().parse().ok()?;
        for (path, value) in &self.changes {
            self.change(toml.as_table_mut(), path, value.clone());
        }
        for measure in &self.measures {
            let (path, number) = measure.as_written_in(toml.as_item());
            self.change(toml.as_table_mut(), &path, Some(tidy(number)));
        }
        Some(document.with_text(&toml.to_string()))
    }

    fn change(&self, table: &mut dyn TableLike, path: &[String], value: Option<Value>) {
        let Some((key, rest)) = path.split_first() else { return };
        let spelling = table.iter().map(|(found, _)| found).find(|found| found.to_lowercase() == *key);
        let key = spelling.unwrap_or(key).to_owned();
        match (rest.is_empty(), value) {
            (true, None) => _ = table.remove(&key),
            (true, Some(mut value)) => match table.get_mut(&key).and_then(Item::as_value_mut) {
                Some(old) => {
                    *value.decor_mut() = old.decor().clone();
                    *old = value;
                }
                None => _ = table.insert(&key, value.into()),
            },
            (false, value) => {
                let index = rest[0].parse::<usize>().ok().and_then(|number| number.checked_sub(1));
                let is_list = |item: &&mut Item| item.is_array() || item.is_array_of_tables();
                if let Some((list, index)) = table.get_mut(&key).filter(is_list).zip(index) {
                    return list
                        .get_mut(index)
                        .into_iter()
                        .for_each(|item| self.enter(item, &rest[1..], &value));
                }
                if value.is_some() && !table.get(&key).is_some_and(Item::is_table_like) {
                    let is_section = self.sections.contains(&key.as_str());
                    table.insert(
                        &key,
                        if is_section { toml_edit::table() } else { InlineTable::new().into() },
                    );
                }
                table.get_mut(&key).into_iter().for_each(|item| self.enter(item, rest, &value));
            }
        }
    }

    fn enter(&self, item: &mut Item, path: &[String], value: &Option<Value>) {
        let Some(table) = item.as_table_like_mut() else { return };
        let keys_before = table.len();
        self.change(table, path, value.clone());
        // Each value keeps its own spaces, which are wrong once its neighbours have come or gone.
        if table.len() != keys_before {
            item.as_inline_table_mut().filter(|it| is_on_one_line(it)).into_iter().for_each(InlineTable::fmt);
        }
    }
}

impl Measure {
    fn as_written_in(&self, top: &Item) -> (Vec<String>, f64) {
        let table = self.table.iter().try_fold(top, |item, step| child(item, step));
        let spellings = self.units.spellings(&self.stem);
        let written = spellings.iter().find(|(key, _)| table.and_then(|table| child(table, key)).is_some());
        let (key, unit) = written.unwrap_or(&spellings[0]);
        let finest = Number::rounded(self.finest_si / unit);
        let steps = std::iter::successors(Some(1.0), |step| Some(step / 10.0)).take(12);
        let step = steps.map(Number::rounded).find(|step| *step <= finest).unwrap_or(finest);
        let path = self.table.iter().chain([key]).cloned().collect();
        (path, Number::rounded((self.si / unit / step).round() * step))
    }
}

/// What is at one step of a path.
fn child<'a>(item: &'a Item, step: &str) -> Option<&'a Item> {
    match item.as_table_like() {
        Some(table) => table.get(crate::spelling(table, step)?),
        None => item.get(step.parse::<usize>().ok()?.checked_sub(1)?),
    }
}

fn tidy(number: f64) -> Value {
    if number.fract() == 0.0 { Value::from(number as i64) } else { number.into() }
}

fn steps(path: &str) -> Vec<String> {
    path.split('.').map(str::to_owned).collect()
}

fn is_on_one_line(table: &InlineTable) -> bool {
    let mut bare = table.clone();
    bare.decor_mut().clear();
    !bare.to_string().contains('\n')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_spelling_and_other_keys_survive() {
        let before = "# Mine.\nName = \"a\" # why\nAileron = { input = \"x\", expo = 30, old = 1 }\n";
        let mut revision = Revision::with_sections(&["devices"]);
        revision.text("name", Some("say \"b\""));
        revision.remove("aileron.old");
        revision.number("aileron.low", Some(-80.0));
        revision.flag("rudder.reverse", false);
        revision.number("devices.pedals.high", Some(2.5));
        assert_eq!(
            revision.apply(&Document::new("p", before)).unwrap().text(),
            "# Mine.\nName = 'say \"b\"' # why\nAileron = { input = \"x\", expo = 30, low = -80 }\n\n\
             [devices]\npedals = { high = 2.5 }\n"
        );
    }

    #[test]
    fn a_measure_keeps_the_unit_that_the_file_has() {
        let mut revision = Revision::default();
        for stem in ["span", "chord"] {
            revision.measure(&steps("ribs.1"), stem, Units::LENGTH, 0.254_04, 0.0001);
        }
        assert_eq!(
            revision.apply(&Document::new("p", "Ribs = [{ Span_In = 4 }]\n")).unwrap().text(),
            "Ribs = [{ Span_In = 10.002, chord_mm = 254 }]\n"
        );
    }

    #[test]
    fn a_list_written_either_way_is_counted_from_one() {
        let before =
            "ribs = [\n  {x=1,y=2}, # root\n  { x = 3 }, # tip\n]\n[[Bays]]\nx = 4\n[[Bays]]\nx = 5 # last\n";
        let mut revision = Revision::default();
        for (path, number) in [("ribs.1.y", 2.5), ("ribs.2.y", 6.0), ("bays.2.x", 7.0), ("ribs.3.x", 8.0)] {
            revision.number(path, Some(number));
        }
        assert_eq!(
            revision.apply(&Document::new("p", before)).unwrap().text(),
            "ribs = [\n  {x=1,y=2.5}, # root\n  { x = 3, y = 6 }, # tip\n]\n[[Bays]]\nx = 4\n[[Bays]]\nx = 7 # last\n"
        );
    }
}
