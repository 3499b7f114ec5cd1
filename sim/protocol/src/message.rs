//! What the daemon tells a viewer reliably, as opposed to the frames that it streams.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Catalogue, Club, ControlsStatus, Debrief, Event, Excerpt, Programme, Progress, Seat, Timing, Tuning,
    WeatherChanges,
};

/// A message from the daemon to a viewer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ToViewer {
    /// Sent first, and again whenever it changes.
    Welcome(Box<Welcome>),
    /// Sent after the welcome, and again whenever it changes.
    Controls(ControlsStatus),
    /// Sent after the welcome, and again whenever it changes.
    Club(Box<Club>),
    /// Sent after any [`crate::Command::ListFiles`].
    Catalogue(Catalogue),
    /// Sent soon after they happen.
    Events {
        /// Oldest first.
        events: Vec<Event>,
    },
    /// Sent after the welcome, and again whenever the logbook changes.
    Progress(Box<Progress>),
    /// Sent as each flight ends.
    Debrief(Box<Debrief>),
    /// Something is wrong that does not stop the flight, such as a full disk.
    Warning {
        /// The cause and the remedy, or none once it has passed.
        why: Option<String>,
    },
    /// Sent five times a second.
    Timing(Timing),
    /// One of a guest's commands was carried out.
    Done {
        /// That of the first frame to show it.
        clock_s: f64,
    },
    /// One of this viewer's commands was not carried out.
    Refused {
        /// The cause and the remedy.
        why: String,
    },
}

/// What a viewer must know before it can draw.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Welcome {
    /// The daemon's [`crate::DIALECT`].
    pub dialect: u64,
    /// Goes up with each change of field or aircraft that starts the flight again.
    pub staging: u32,
    /// The field's file.
    pub field: NamedText,
    /// Of the field as the daemon built it. A viewer's must match, or its trees would not be where they are hit.
    pub fingerprint: u64,
    /// The latitude and longitude of the middle of its strip, in radians, and its height above the sea.
    pub origin: [f64; 3],
    /// All of the weather, in place of the file's.
    pub weather: WeatherChanges,
    /// How the pilot's aircraft is tuned. Its file below includes that.
    pub tuning: Tuning,
    /// Each aircraft's file, in the order of a snapshot's aircraft, with those that are yet to appear.
    pub aircraft: Vec<NamedText>,
    /// Who flies each of the first aircraft. One that has been left, and is away, has an empty name.
    pub pilots: Vec<String>,
    /// The seat of each of those, unless it is a recording. To a guest, its own is 0 and no other is a real number.
    pub seats: Vec<usize>,
    /// The name or path that chose the pilot's aircraft.
    pub aircraft_name: String,
    /// The name or path that chose the field.
    pub field_name: String,
    /// The scenario that is being watched or played.
    pub programme: Option<Programme>,
    /// The recorded flight that flies beside the pilot. It is the last of the aircraft.
    pub ghost: Option<Excerpt>,
    /// If this is a recording being played. All the rest is then as it was when that was made.
    pub replay: Option<Replay>,
    /// On the way to a guest: each file that has been left out, and the one that it is the same as.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) repeats: Vec<(usize, usize)>,
}

/// A recording that is being played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Replay {
    /// What it is called.
    pub name: String,
    /// As far as it goes.
    pub length_s: f64,
    /// When its breaks, rewinds, hand-overs, failures and verdicts come, each in words.
    pub marks: Vec<(f64, String)>,
    /// Whether there is a flight to go back to.
    pub can_be_left: bool,
}

impl Welcome {
    /// What each aircraft is called. A lone pilot's free flight has no labels.
    pub fn labels(&self) -> &[String] {
        let shared = if self.pilots.len() > 1 { &self.pilots[..] } else { &[] };
        self.programme.as_ref().map_or(shared, |programme| &programme.labels)
    }

    /// The index of the aircraft that is flown from `seat`, if one is.
    pub fn aircraft_of(&self, seat: usize) -> Option<usize> {
        if self.seats.is_empty() {
            return (seat == Seat::OWN).then_some(0);
        }
        self.seats.iter().zip(&self.pilots).position(|(its, pilot)| *its == seat && !pilot.is_empty())
    }
}

/// A file's contents, sent whole so that a viewer needs no copy of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NamedText {
    /// What to call it in a message.
    pub name: String,
    /// The contents.
    pub text: String,
}
