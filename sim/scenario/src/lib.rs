//! Scenarios: aircraft on a field, how they are flown, and what happens to them.
//!
//! A [`Scenario`] is what a file says. A [`Run`] flies it, and knows no clock, file or socket.

mod crew;
mod cue;
mod file;
mod hash;
mod placement;
mod players;
mod referee;
mod run;
mod script;
mod wings;

use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::sync::Arc;

use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_pilot::{Character, Orders, Route};
use tipstall_protocol::{DamageChanges, Launch, NamedText, Programme, Shot, Welcome};
use tipstall_store::{Document, Library, Problems};

pub use crate::hash::StateHash;
pub use crate::run::Run;

use crate::cue::{Action, Cue};
use crate::file::Origin;
use crate::placement::Placement;
use crate::referee::{Objective, Race};
use crate::script::Move;
use crate::wings::Deed;

/// The tick rates that the simulation is made for.
pub const RATES_HZ: RangeInclusive<u32> = 250..=4000;
/// The rate for anyone who has not chosen one.
pub const USUAL_RATE_HZ: NonZeroU32 = NonZeroU32::new(1000).unwrap();
/// A day.
pub const LONGEST_S: f64 = 86_400.0;

/// A scenario, with every file that it names read. Change its public parts before running it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scenario {
    /// What its file calls it.
    pub name: String,
    /// With the scenario's wind, seed and poles.
    pub field: Field,
    /// Ticks a second.
    pub rate_hz: NonZeroU32,
    /// When it ends.
    pub length_s: f64,
    file: NamedText,
    field_file: NamedText,
    /// Each once, however many aircraft are built to it.
    airframes: Vec<Airframe>,
    /// In the order that they appear, which is the order of a snapshot's aircraft.
    entrants: Vec<Entrant>,
    route: Arc<Route>,
    /// The waypoints at which an aircraft leaves.
    exits: Vec<usize>,
    race: Race,
    objective: Option<Objective>,
    /// In order of time.
    cues: Vec<Cue>,
    /// In order of time.
    shots: Vec<Shot>,
}

/// One aircraft's part in a scenario.
#[derive(Clone, Debug)]
struct Entrant {
    label: String,
    /// Index into [`Scenario::airframes`].
    airframe: usize,
    appears_s: f64,
    start: Start,
    damage: DamageChanges,
    autotrim: bool,
    script: Arc<[Move]>,
    /// With one, there is no script.
    pilot: Option<(Orders, Character)>,
    is_player: bool,
    /// Its number and its name.
    team: Option<(usize, String)>,
    rounds: u32,
    /// The labels of the aircraft that must do as `awaited` before its `appears_s` begin to count.
    after: Vec<String>,
    awaited: Deed,
}

impl Entrant {
    /// When it is given its place in the world. One that waits for others has it from the start.
    fn admitted_s(&self) -> f64 {
        if self.after.is_empty() { self.appears_s } else { 0.0 }
    }

    fn team_number(&self) -> Option<usize> {
        self.team.as_ref().map(|(number, _)| *number)
    }

    fn is_against(&self, other: &Self) -> bool {
        self.team_number().zip(other.team_number()).is_some_and(|(ours, theirs)| ours != theirs)
    }
}

#[derive(Clone, Copy, Debug)]
enum Start {
    /// With none, the aircraft's usual one.
    Launched(Option<Launch>),
    Placed(Placement),
}

impl Scenario {
    /// Reads a scenario file, and the field and aircraft that it names.
    pub fn read(document: &Document, library: &Library) -> Result<Self, Problems> {
        file::read(document, Origin::Library(library))
    }

    /// Its own file, and then its field's and its aircraft's as it has changed them.
    pub fn files(&self) -> Vec<NamedText> {
        [self.file.clone(), self.field_file.clone()]
            .into_iter()
            .chain(self.airframes.iter().map(file_of))
            .collect()
    }

    /// Builds it again from its [`Self::files`], and opens nothing.
    pub fn from_files(files: &[NamedText]) -> Result<Self, Problems> {
        file::read(&Origin::document(files, 0), Origin::Files(files))
    }

    /// Each aircraft's label, in the order of a snapshot's aircraft.
    pub fn labels(&self) -> Vec<String> {
        self.entrants.iter().map(|entrant| entrant.label.clone()).collect()
    }

    /// Whether its first aircraft is for a person to fly.
    pub fn has_player(&self) -> bool {
        self.entrants.first().is_some_and(|entrant| entrant.is_player)
    }

    /// All that a viewer needs to draw it.
    pub fn welcome(&self) -> Welcome {
        let mut programme = Programme::default();
        (programme.name, programme.length_s) = (self.name.clone(), self.length_s);
        (programme.labels, programme.shots) = (self.labels(), self.shots.clone());
        programme.has_player = self.has_player();
        (programme.gates, programme.laps) = (self.race.gates.to_vec(), self.race.laps);
        programme.teams =
            self.entrants.iter().map(|entrant| Some(entrant.team.as_ref()?.1.clone())).collect();
        for cue in &self.cues {
            if let Action::Blast { at_ned_m, .. } = cue.action {
                programme.blasts.push((cue.at_s, at_ned_m));
            }
        }
        let mut welcome = Welcome::default();
        welcome.aircraft = self.entrants.iter().map(|it| file_of(&self.airframes[it.airframe])).collect();
        (welcome.field, welcome.programme) = (self.field_file.clone(), Some(programme));
        welcome
    }

    /// Whether there is anything for a referee to do.
    fn is_contest(&self) -> bool {
        !self.race.gates.is_empty() || self.entrants.iter().any(|entrant| entrant.team.is_some())
    }

    /// The tick that is nearest to `time_s`.
    fn tick_at(&self, time_s: f64) -> u64 {
        (time_s * f64::from(self.rate_hz.get())).round() as u64
    }
}

fn file_of(airframe: &Airframe) -> NamedText {
    NamedText { name: airframe.name.clone(), text: airframe.text.clone() }
}
