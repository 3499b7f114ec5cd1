//! A shared flight: who sits where, and what each may do.

use std::net::SocketAddr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::BuddySettings;

/// What a client may do. Each may do all that an earlier one may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Watch.
    Spectator,
    /// Command their own aircraft.
    Pilot,
    /// Command every aircraft, and the flight itself.
    #[default]
    Instructor,
}

/// Who is at a daemon, as one client is told it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Club {
    /// What the daemon calls itself on the network.
    pub name: String,
    /// Those that are taken.
    pub seats: Vec<Seat>,
    /// The buddy box between two seats: the student's number, and its settings.
    pub buddy: Option<(usize, BuddySettings)>,
    /// This client's.
    pub role: Role,
    /// This client's own seat, if it has one.
    pub seat: Option<usize>,
    /// The pilot whose aircraft this client is shown first, if its sticks do not move that one.
    pub watching: Option<String>,
    /// Whether the daemon is on another machine, which this one has joined.
    pub is_visit: bool,
    /// Whether this client is a kiosk's, and may change no setting.
    pub is_locked: bool,
    /// How to join, for the daemon's own screens and its instructors, if it is shared on the network.
    pub invitation: Option<Invitation>,
    /// What the last search of the network found.
    pub neighbours: Option<Vec<Neighbour>>,
}

impl Club {
    /// Whether anyone but the daemon's own pilot has a part in it.
    pub fn is_shared(&self) -> bool {
        self.is_visit || self.seats.iter().any(|seat| seat.number != Seat::OWN)
    }
}

/// One pilot's place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Seat {
    /// What a command calls it. That of the daemon's own controls is 0.
    pub number: usize,
    /// Whose it is, and whose logbook its flights go in.
    pub pilot: String,
    /// The name of its aircraft in free flight.
    pub aircraft: String,
    /// Whether its radio is plugged into the daemon's own machine.
    pub is_local: bool,
    /// False while it is being kept for a pilot whose link has dropped.
    pub is_connected: bool,
}

impl Seat {
    /// That of the daemon's own controls.
    pub const OWN: usize = 0;
    /// How many there can be: that one, and sixteen more.
    pub const MOST: usize = 17;
    /// What a pilot with no name is called.
    pub const UNNAMED: &str = "Host's radio";
}

/// What a newcomer needs in order to join.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Invitation {
    /// The daemon's, with the likeliest first.
    pub addresses: Vec<SocketAddr>,
    /// For flying and watching.
    pub pilot_code: String,
    /// For everything. A kiosk's screen is not told it.
    pub instructor_code: Option<String>,
}

impl Invitation {
    /// What opens the daemon's page with `code`. A browser does not send what follows the `#`.
    pub fn link(&self, code: &str) -> Option<String> {
        Some(format!("http://{}/#{code}", self.addresses.first()?))
    }
}

/// A daemon that has been found on the network.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Neighbour {
    /// What it calls itself.
    pub name: String,
    /// Where to join it.
    pub address: SocketAddr,
}

impl Neighbour {
    /// One that has been found.
    pub fn new(name: String, address: SocketAddr) -> Self {
        Self { name, address }
    }
}

/// Where to go and fly, and as whom.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Destination {
    /// A host's name or address, with a port if it is not 7470.
    pub address: String,
    /// The pilot code or the instructor code. With none: the one that last worked there.
    #[serde(default)]
    pub code: Option<String>,
    /// What to be called. With none: the pilot's name here, or else the user's.
    #[serde(default)]
    pub pilot: Option<String>,
    /// Whether to take no seat.
    #[serde(default)]
    pub watch: bool,
    /// Whether to accept a certificate that is not the one that was first seen there.
    #[serde(default)]
    pub trust_anew: bool,
}
