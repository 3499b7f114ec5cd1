//! What fits to a wing without being a part of its own: a control surface, a spoiler or a spar.

use toml_edit::{InlineTable, Item};

use crate::keys::{Keys, row};
use crate::tables::Tables;
use crate::{Design, Refusal};

/// The keys of a wing that a catalogue entry can be.
const KEYS: [&str; 3] = ["controls", "spoilers", "spar"];
/// Of the span. A gap that is narrower has no room for another surface.
const NARROWEST: f64 = 0.05;

/// One of those, as a catalogue entry writes it.
#[derive(Clone, Debug)]
pub(crate) struct Module {
    key: &'static str,
    table: InlineTable,
}

impl PartialEq for Module {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.table.to_string() == other.table.to_string()
    }
}

impl Module {
    /// The first that `tables` has at its top level.
    pub(crate) fn first_in(tables: &Tables) -> Option<Self> {
        KEYS.into_iter().find_map(|key| {
            let item = tables.top(key)?;
            let first = if key == "spar" { Some(item.clone()) } else { item.get(0).cloned() };
            let mut table = first.and_then(|it: Item| it.into_value().ok())?.as_inline_table()?.clone();
            table.decor_mut().clear();
            Some(Self { key, table })
        })
    }

    /// A surface takes its usual stretch if that is free and `at` is within it. Otherwise it is centred on `at`,
    /// and cut short by its neighbours.
    pub(crate) fn fitted(&self, design: &Design, part: &str, at: f64) -> Result<Design, Refusal> {
        if design.member(part)?.kind != "wing" {
            return Err(Refusal(format!("`{part}` is not a wing, tailplane or fin: choose one of those")));
        } else if self.key == "spar" {
            return design.rebuilt(|tables| tables.put(part, self.key, self.table.clone().into()));
        }
        let keys = Keys::of(design, part)?;
        let stretch = |index| ["from", "to"].map(|end| keys.si(&row(self.key, index), end));
        let taken: Vec<[f64; 2]> = (0..keys.rows(self.key)).map(stretch).collect();
        let inner = taken.iter().filter(|[from, _]| *from <= at).fold(0.0, |end, [_, to]| to.max(end));
        let outer = taken.iter().filter(|[from, _]| *from > at).fold(1.0, |end, [from, _]| from.min(end));
        if inner > at || outer - inner < NARROWEST {
            return Err(Refusal::new(
                "a surface is there already: choose a free stretch, or shorten that one",
            ));
        }
        let share = |key: &str| {
            let value = self.table.iter().find(|(it, _)| it.eq_ignore_ascii_case(key))?.1;
            Some(value.as_float().or(value.as_integer().map(|whole| whole as f64))? / 100.0)
        };
        let (from, to) = (share("from_percent").unwrap_or(0.0), share("to_percent").unwrap_or(1.0));
        let shift = if (from..=to).contains(&at) { 0.0 } else { at - from.midpoint(to) };

        let mut table = self.table.clone();
        table.retain(|key, _| !["from_percent", "to_percent"].contains(&key.to_lowercase().as_str()));
        let ends = [
            (100.0 * (from + shift).max(inner) - 1e-6).ceil(),
            (100.0 * (to + shift).min(outer) + 1e-6).floor(),
        ];
        table.extend(["from_percent", "to_percent"].into_iter().zip(ends.map(|percent| percent as i64)));
        table.fmt();
        design.rebuilt(|tables| tables.add_row(part, self.key, usize::MAX, &table.to_string()))
    }
}
