//! The values of an aircraft that can be changed in flight.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the pilot's aircraft is tuned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Tuning {
    /// Every flight value, part by part. There are none in a scenario.
    pub rows: Vec<TuningRow>,
    /// Whether there is anything to save or revert.
    pub is_unsaved: bool,
    /// The file that a save writes, if there is anywhere to put it.
    pub path: Option<String>,
    /// Whether that file has been written since the aircraft was chosen.
    pub was_saved: bool,
    /// Whether it was found to have edits of its own, which were kept but are not being flown.
    pub file_differs: bool,
}

/// One number of the aircraft's file. Its figures are in its own `unit`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TuningRow {
    /// Its place in the file, such as `parts.wing.panels.1.dihedral_deg`. Lists count from 1.
    pub key: String,
    /// The name of its part.
    pub part: String,
    /// That part's kind, such as `wing`.
    pub kind: String,
    /// Where it is within the part, such as `control 1`, or empty.
    pub group: String,
    /// What the file calls that group, such as `aileron`, if anything.
    pub title: Option<String>,
    /// Its own key without the unit, such as `dihedral`.
    pub name: String,
    /// As the key spells it, such as `deg`, or empty.
    pub unit: String,
    /// The least that it may be.
    pub lowest: f64,
    /// The most.
    pub highest: f64,
    /// Whether it counts something.
    pub is_whole: bool,
    /// Whether the file has it, or leaves it at its default.
    pub is_written: bool,
    /// What is being flown. There is none if the file leaves it out and it has no default.
    pub value: Option<f64>,
    /// What it was when the aircraft was chosen or last saved.
    pub saved: Option<f64>,
    /// For a part that was not weighed then, the mass that its shape gave it.
    pub worked_out: Option<f64>,
}

impl TuningRow {
    /// What to tune a row to that had no value when it was saved, so that it has none again.
    pub const LEFT_OUT: f64 = 0.0;

    /// Whether it differs from the saved aircraft's.
    pub fn is_changed(&self) -> bool {
        self.value != self.saved
    }

    /// What to tune it to, to undo any change.
    pub fn undo(&self) -> f64 {
        self.saved.unwrap_or(Self::LEFT_OUT)
    }

    /// What it becomes if it is tuned to `value`.
    pub fn tuned_to(&self, value: f64) -> Option<f64> {
        (self.saved.is_some() || value != Self::LEFT_OUT).then_some(value)
    }
}
