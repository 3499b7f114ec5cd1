//! What can be done to a design.

use glam::DVec3;
use tipstall_protocol::Axis;
use tipstall_store::{FindError, Problems};

use crate::Reach;
use crate::assembly::Assembly;
use crate::fixing::Landing;
use crate::modules::Module;

/// One change. A part is given by its name, and a direction as for its right-hand copy. A [`crate::Hand`] makes
/// those that place parts, and a [`crate::Section`] those of its rows and lists.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// Empty for a change that is to no one part.
    pub(crate) part: String,
    pub(crate) change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Add(Assembly, Landing),
    Reattach(Landing),
    /// At a share of the span.
    Fit(Module, f64),
    Delete,
    Move(DVec3),
    Turn {
        axis: Axis,
        by_rad: f64,
    },
    Tweak {
        name: String,
        value: f64,
    },
    Drag {
        handle: String,
        by_m: f64,
        reach: Reach,
    },
    Set {
        path: Vec<String>,
        value: Value,
    },
    Link {
        key: String,
        other: Option<String>,
    },
    AddRow {
        list: String,
        index: usize,
        row: String,
    },
    RemoveRow {
        list: String,
        index: usize,
    },
    Rename(String),
    Retitle(String),
}

impl Edit {
    /// Removes `part`, and all that it carries.
    pub fn delete(part: &str) -> Self {
        Change::Delete.to(part)
    }

    /// Moves `part`, with all that it carries.
    pub fn shift(part: &str, by_m: DVec3) -> Self {
        Change::Move(by_m).to(part)
    }

    /// Turns `part` about one of the aircraft's axes, with all that it carries.
    pub fn turn(part: &str, axis: Axis, by_rad: f64) -> Self {
        Change::Turn { axis, by_rad }.to(part)
    }

    /// Gives the [`crate::Tweak`] called `name` a value, in SI units.
    pub fn tweak(part: &str, name: &str, value: f64) -> Self {
        Change::Tweak { name: name.to_owned(), value }.to(part)
    }

    /// Pulls the [`crate::Handle`] of that name along its axis.
    pub fn drag(part: &str, handle: &str, by_m: f64, reach: Reach) -> Self {
        Change::Drag { handle: handle.to_owned(), by_m, reach }.to(part)
    }

    /// Writes a key of `part`, such as `panels.1.span_mm`.
    pub fn set(part: &str, path: &str, value: Value) -> Self {
        Change::Set { path: path.split('.').map(str::to_owned).collect(), value }.to(part)
    }

    /// Names, under a `key` such as `on`, `to` or `battery`, another part or none.
    pub fn link(part: &str, key: &str, other: Option<&str>) -> Self {
        Change::Link { key: key.to_owned(), other: other.map(str::to_owned) }.to(part)
    }

    /// Puts `row`, which is an inline TOML table, into a `list` such as `panels`.
    pub fn add_row(part: &str, list: &str, index: usize, row: &str) -> Self {
        Change::AddRow { list: list.to_owned(), index, row: row.to_owned() }.to(part)
    }

    /// Takes one out.
    pub fn remove_row(part: &str, list: &str, index: usize) -> Self {
        Change::RemoveRow { list: list.to_owned(), index }.to(part)
    }

    /// Gives `part` another name.
    pub fn rename(part: &str, name: &str) -> Self {
        Change::Rename(name.to_owned()).to(part)
    }

    /// Gives the aircraft another name.
    pub fn retitle(title: &str) -> Self {
        Change::Retitle(title.to_owned()).to("")
    }

    /// The part that it is to, unless it adds parts or is to the whole aircraft.
    pub fn part(&self) -> Option<&str> {
        Some(self.part.as_str()).filter(|part| !part.is_empty())
    }
}

impl Change {
    pub(crate) fn to(self, part: &str) -> Edit {
        Edit { part: part.to_owned(), change: self }
    }
}

/// What a key is set to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// In the unit that the key names.
    Number(f64),
    /// `true` or `false`.
    Flag(bool),
    /// Text.
    Text(String),
    /// The key is left out.
    Usual,
}

/// Why something was not done, with the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub(crate) String);

impl Refusal {
    pub(crate) fn new(words: impl Into<String>) -> Self {
        Self(words.into())
    }
}

impl From<Problems> for Refusal {
    fn from(problems: Problems) -> Self {
        Self(problems.first())
    }
}

impl From<FindError> for Refusal {
    fn from(error: FindError) -> Self {
        Self(error.to_string())
    }
}
