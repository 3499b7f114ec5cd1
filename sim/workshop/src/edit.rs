//! What can be done to a design.

use glam::DVec3;
use tipstall_protocol::Axis;
use tipstall_store::{FindError, Problems};

use crate::{Assembly, Landing, Module, Reach};

/// One change. A part is given by its name, and a direction as for its right-hand copy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Edit {
    /// Brings in new parts.
    Add(Assembly, Landing),
    /// Takes a part, with all that it carries, to another place.
    Reattach(String, Landing),
    /// Fits a control surface, spoiler or spar to a wing, at a share of its span.
    Fit(String, Module, f64),
    /// Removes a part, and all that it carries.
    Delete(String),
    /// Shifts a part by this much.
    Move(String, DVec3),
    /// Turns a part about one of the aircraft's axes, by this many radians.
    Turn(String, Axis, f64),
    /// Gives the [`crate::Tweak`] of this name a value, in SI units.
    Tweak(String, String, f64),
    /// Pulls the [`crate::Handle`] of this name by so many metres along its axis.
    Drag(String, String, f64, Reach),
    /// Writes the key at this path within a part.
    Set(String, Vec<String>, Value),
    /// Names, under a key such as `on`, `to` or `battery`, another part or none.
    Link(String, String, Option<String>),
    /// Adds a row to a list such as `panels`, at this index. The row is an inline TOML table.
    AddRow(String, String, usize, String),
    /// Takes the row at this index out of a list.
    RemoveRow(String, String, usize),
    /// Gives a part another name.
    Rename(String, String),
    /// Gives the aircraft another name.
    Retitle(String),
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
