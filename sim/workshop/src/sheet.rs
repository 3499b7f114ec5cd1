//! Everything about one part that can be changed, as pages of rows. The file's reader says what those are, so a
//! key that it gains is on the sheet at once.

use std::ops::RangeInclusive;

use tipstall_airframe::Member;
use tipstall_store::{Number, Word, Wording};

use crate::keys::{Keys, path_of};
use crate::morph::{Lines, tweaks_of};
use crate::{Design, Edit, Refusal, Tweak, Value, links};

const PLACE: [&str; 9] =
    ["aft", "right", "up", "pitch", "yaw", "roll", "down_thrust", "right_thrust", "mirror"];
const BUILD: [&str; 6] = ["material", "mass", "strength", "stiffness", "floats", "hidden"];
const COLOURS: [&str; 4] = ["colour", "underside", "accent", "tip_colour"];
const MARKS: [&str; 6] = ["band", "stripe", "chevron", "checks", "sunburst", "roundel"];
const FAMILIES: [&str; 3] = ["thin-electric", "slow-flyer", "sport"];
const NEW_PANEL: &str = "{ span_mm = 100 }";

/// Which page a section is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Page {
    /// Its tweaks, sizes and materials.
    #[default]
    Shape,
    /// Where it is, and what it is on.
    Place,
    /// What feeds it, and its controls with their mixes and channels.
    Wiring,
    /// Its livery.
    Paint,
}

/// Rows that belong together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Section {
    /// Where it is shown.
    pub page: Page,
    /// Such as "Panel 2". No two of a part's are the same.
    pub title: String,
    /// Whether it is detail, to be folded away until it is wanted.
    pub is_detail: bool,
    /// Its values.
    pub rows: Vec<Row>,
    /// What else can be done, each with its label.
    pub actions: Vec<(String, Edit)>,
}

/// One value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// Its key without the unit, or its tweak's name.
    pub name: String,
    /// What it is now, and may be.
    pub field: Field,
    part: String,
    target: Target,
}

/// A row's value. None is one that the file leaves out, and that has no default to show.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Field {
    /// A number.
    #[non_exhaustive]
    Number {
        /// In its unit.
        value: Option<f64>,
        /// As a key would end, such as `mm`.
        unit: &'static str,
        /// What a slider should cover, or else all that the file allows.
        range: RangeInclusive<f64>,
        /// Whether that is the first of those.
        is_usual: bool,
        /// Whether it counts something.
        is_whole: bool,
    },
    /// A switch.
    Flag(bool),
    /// One of these.
    Choice(Option<String>, Vec<String>),
    /// As `#rrggbb`.
    Colour(Option<String>),
    /// Other text.
    Text(Option<String>),
}

#[derive(Clone, Debug)]
enum Target {
    /// With the size of its unit.
    Tweak(f64),
    Key(Vec<String>),
    Link,
}

impl Row {
    /// What gives it `value`, if it can have one of that kind.
    pub fn edit(&self, value: Value) -> Option<Edit> {
        let Self { part, name, .. } = self;
        match (&self.target, value) {
            (Target::Tweak(unit), Value::Number(number)) => Some(Edit::tweak(part, name, number * unit)),
            (Target::Key(path), value) => Some(Edit::set(part, &path.join("."), value)),
            (Target::Link, Value::Text(other)) => Some(Edit::link(part, name, Some(&other))),
            (Target::Link, Value::Usual) => Some(Edit::link(part, name, None)),
            _ => None,
        }
    }
}

struct Sheet<'a> {
    design: &'a Design,
    index: usize,
    member: &'a Member,
    keys: Keys,
    /// Each with the path of the table that it is for, if it is for one.
    sections: Vec<(Vec<String>, Section)>,
}

impl Design {
    /// Those of `part`, in the order to show them.
    pub fn sheet(&self, part: &str) -> Result<Vec<Section>, Refusal> {
        let (index, member, keys) = (self.index_of(part)?, self.member(part)?, Keys::of(self, part)?);
        let (tweaks, survey) = (tweaks_of(self, part, &keys)?, keys.0.clone());
        let mut sheet = Sheet { design: self, index, member, keys, sections: Vec::new() };
        tweaks.into_iter().for_each(|tweak| sheet.add_tweak(tweak));
        let is_own = |table: &[String]| table.starts_with(&path_of(part));
        survey.words.iter().filter(|word| is_own(&word.table)).for_each(|word| sheet.add_word(word));
        survey
            .numbers
            .iter()
            .filter(|number| is_own(&number.table))
            .for_each(|number| sheet.add_number(number));
        sheet.add_actions();
        sheet.sections.sort_by_key(|(within, section)| {
            (section.is_detail, within.first().cloned(), section.title == "Build")
        });
        Ok(sheet.sections.into_iter().map(|(_, section)| section).collect())
    }
}

impl Sheet<'_> {
    fn add_tweak(&mut self, Tweak { name, value, usual, unit: (unit, size) }: Tweak) {
        let [value, least, most] = [value, *usual.start(), *usual.end()].map(|si| Number::rounded(si / size));
        let field =
            Field::Number { value: Some(value), unit, range: least..=most, is_usual: true, is_whole: false };
        let row = Row { name, field, part: self.member.name.clone(), target: Target::Tweak(size) };
        self.section(&[], Page::Shape, "Tweaks", false).rows.push(row);
    }

    fn add_number(&mut self, number: &Number) {
        let (within, stem) = (&number.table[2..], number.stem.as_str());
        let is_a_tweak = within == ["tweaks"]
            || (self.member.kind == "wing"
                && within.is_empty()
                && ["chord", "thickness", "incidence"].contains(&stem));
        // The longer way to write one stick's throw is shown only where it is used.
        let is_unused =
            stem == "throw" && !number.is_written && within.first().is_some_and(|it| it == "controls");
        let is_moot = stem == "left_channel" && self.member.placements.len() == 1;
        if !(is_a_tweak || is_unused || is_moot) {
            let (unit, range) = (number.suffix.trim_start_matches('_'), number.range.clone());
            let field = Field::Number {
                value: number.value,
                unit,
                range,
                is_usual: false,
                is_whole: number.is_whole,
            };
            self.add(within, stem, field, Target::Key(number.path().split_off(2)));
        }
    }

    fn add_word(&mut self, Word { table, key, wording, .. }: &Word) {
        let (within, layout) = (&table[2..], self.design.layout());
        let text = self.keys.0.text(table, key).map(str::to_owned);
        let chosen = text.as_deref().map(str::to_lowercase);
        let is_single = self.member.carrier.is_some_and(|it| layout.members[it].placements.len() == 1);
        let field = match (key.as_str(), wording) {
            ("kind" | "file", _) => return,
            ("on", _) if self.index == 0 => return,
            ("mirror", _) if !is_single || links::is_a_rotor(self.member) => return,
            ("stick", _) if text.is_none() => return,
            (key, _) if within.is_empty() && (key == "on" || links::key_of(self.member) == Some(key)) => {
                let choices = links::choices(layout, self.index, key);
                let only = choices
                    .first()
                    .filter(|_| choices.len() == 1 && matches!(key, "battery" | "tank"))
                    .cloned();
                return self.add(within, key, Field::Choice(chosen.or(only), choices), Target::Link);
            }
            ("family", _) => Field::Choice(chosen, FAMILIES.map(str::to_owned).into()),
            (key, _) if COLOURS.contains(&key) => Field::Colour(text),
            (_, Wording::Flag(is_set)) => Field::Flag(*is_set),
            (_, Wording::Choice(choices)) => Field::Choice(chosen, choices.clone()),
            _ => Field::Text(text),
        };
        self.add(within, key, field, Target::Key([within, std::slice::from_ref(key)].concat()));
    }

    fn add(&mut self, within: &[String], name: &str, field: Field, target: Target) {
        let (page, title, is_detail) = match within.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] if name == "on" || PLACE.contains(&name) => (Page::Place, "Place".to_owned(), false),
            [] if matches!(target, Target::Link) => (Page::Wiring, "Wiring".to_owned(), false),
            [] if name == "finish" || COLOURS.contains(&name) => (Page::Paint, "Colours".to_owned(), false),
            [] if BUILD.contains(&name) => (Page::Shape, "Build".to_owned(), false),
            [] => (Page::Shape, "Details".to_owned(), false),
            ["controls" | "spoilers", ..] => (Page::Wiring, self.title_of(within), false),
            ["marks", ..] => (Page::Paint, self.title_of(within), true),
            _ => (Page::Shape, self.title_of(within), true),
        };
        let row = Row { name: name.to_owned(), field, part: self.member.name.clone(), target };
        self.section(within, page, &title, is_detail).rows.push(row);
    }

    /// One of the `panels` is "Panel 1". A mark or a control says what it is.
    fn title_of(&self, within: &[String]) -> String {
        let table = [&path_of(&self.member.name)[..], within].concat();
        let plain = within.join(" ").replace("s ", " ").replace('_', " ");
        let own = ["shape", "name", "stick"].into_iter().find_map(|key| self.keys.0.text(&table, key));
        let mut title = own.map_or(plain.clone(), |own| format!("{plain}: {own}"));
        title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        title
    }

    fn section(&mut self, within: &[String], page: Page, title: &str, is_detail: bool) -> &mut Section {
        let index = self.sections.iter().position(|(_, it)| it.title == title).unwrap_or(self.sections.len());
        if index == self.sections.len() {
            let (title, rows, actions) = (title.to_owned(), Vec::new(), Vec::new());
            self.sections.push((within.to_vec(), Section { page, title, is_detail, rows, actions }));
        }
        &mut self.sections[index].1
    }

    fn add_actions(&mut self) {
        let (part, lines) = (&self.member.name, Lines::read(&self.keys));
        let add = |list: &str, index, row: String| Edit::add_row(part, list, index, &row);
        for (within, section) in &mut self.sections {
            match &within[..] {
                [list, number]
                    if let Some(index) = number.parse::<usize>().ok().and_then(|it| it.checked_sub(1)) =>
                {
                    section.actions.push(("Remove".to_owned(), Edit::remove_row(part, list, index)));
                    let split = lines.between(index).filter(|_| list == "stations");
                    section
                        .actions
                        .extend(split.map(|row| ("Add one behind".to_owned(), add(list, index + 1, row))));
                }
                [table] if table == "spar" || table == "joint" => {
                    section.actions.push(("Remove".to_owned(), Edit::set(part, table, Value::Usual)));
                }
                _ => {}
            }
        }
        let panel = ("Add a panel at the tip".to_owned(), add("panels", usize::MAX, NEW_PANEL.to_owned()));
        let marks = MARKS.map(|shape| {
            let row = format!(
                "{{ shape = \"{shape}\", from_percent = 60, to_percent = 85, colour = \"#d8261c\" }}"
            );
            (format!("Add {shape}"), add("marks", usize::MAX, row))
        });
        if self.member.kind == "wing" {
            self.section(&[], Page::Shape, "Tweaks", false).actions.push(panel);
        }
        if matches!(self.member.kind, "wing" | "fuselage") {
            self.section(&[], Page::Paint, "Colours", false).actions.extend(marks);
        }
    }
}
