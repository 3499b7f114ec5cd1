//! How a sortie begins, and what is done to it, in the form that a recording keeps.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use tipstall_airframe::Airframe;
use tipstall_field::{BadWeather, Field};
use tipstall_lesson::{Attempt, Lesson};
use tipstall_protocol::{Command, Launch, NamedText, WeatherChanges, Welcome};
use tipstall_scenario::{RATES_HZ, Run, Scenario};
use tipstall_store::{Document, Problems};
use tipstall_world::{Model, World};

use crate::Sortie;
use crate::flight::Flight;
use crate::showing::{Act, Showing};

/// All that is needed to build a sortie on any machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub(crate) rate_hz: NonZeroU32,
    /// In place of the field's own.
    weather: WeatherChanges,
    plan: Plan,
    /// Given before the first step.
    commands: Vec<Command>,
    /// Made after those, for the other pilots of a shared flight.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Plan {
    Free {
        field: NamedText,
        aircraft: NamedText,
        launch: Option<Launch>,
    },
    Scenario {
        files: Vec<NamedText>,
        length_s: f64,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pilots: Vec<String>,
    },
    Lesson {
        name: String,
        files: Vec<NamedText>,
        is_demonstration: bool,
    },
}

/// What is done to a sortie between two steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Change {
    /// [`Sortie::apply`].
    Command(Command),
    /// [`Sortie::refit`], with the aircraft of this file.
    Refit(NamedText),
    /// [`Sortie::rewind`], to this age.
    Rewind(u64),
    /// [`Sortie::apply_to`].
    CommandTo {
        /// Its index.
        aircraft: usize,
        /// What it is given.
        command: Command,
    },
    /// [`Sortie::board`].
    Board(Boarding),
}

/// A pilot taking a place in a free flight, changing their aircraft, or leaving.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Boarding {
    /// The index of the aircraft that is replaced, or the next.
    pub aircraft: usize,
    /// With an empty name nobody flies it, and it is away.
    pub pilot: String,
    /// The aircraft's.
    pub file: NamedText,
    /// With none, its usual one.
    pub launch: Option<Launch>,
    /// Given to it at once.
    pub settings: Vec<Command>,
}

impl Boarding {
    /// Brings what a viewer has been told up to date.
    pub fn describe(&self, welcome: &mut Welcome) {
        let count = welcome.aircraft.len().max(self.aircraft.min(welcome.aircraft.len()) + 1);
        welcome.aircraft.resize(count, NamedText::default());
        welcome.pilots.resize(count, String::new());
        let index = self.aircraft.min(count - 1);
        (welcome.aircraft[index], welcome.pilots[index]) = (self.file.clone(), self.pilot.clone());
    }
}

/// Why a sortie cannot be built again.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// One of its files has faults.
    #[error(transparent)]
    File(#[from] Problems),
    /// Its field cannot have its weather.
    #[error(transparent)]
    Weather(#[from] BadWeather),
    /// The simulation is not made for this many ticks a second.
    #[error("it was flown at {0} Hz, and only {low} to {high} Hz can be", low = RATES_HZ.start(), high = RATES_HZ.end())]
    Rate(NonZeroU32),
}

impl Setup {
    /// Of `scenario`, whose field has been given `weather` since it was read.
    pub fn of_scenario(scenario: &Scenario, weather: WeatherChanges) -> Self {
        let mut pilots = scenario.labels();
        pilots.truncate(if scenario.players() > 1 { scenario.players() } else { 0 });
        let plan = Plan::Scenario { files: scenario.files(), length_s: scenario.length_s, pilots };
        Self { rate_hz: scenario.rate_hz, weather, plan, commands: Vec::new(), changes: Vec::new() }
    }

    /// Adds a command to those that are given before the first step.
    pub fn prepare(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// Ticks to a simulated second.
    pub fn rate_hz(&self) -> NonZeroU32 {
        self.rate_hz
    }

    /// Reads its files, and opens nothing.
    pub fn build(&self) -> Result<Sortie, SetupError> {
        let Self { rate_hz, weather, .. } = *self;
        if !RATES_HZ.contains(&rate_hz.get()) {
            return Err(SetupError::Rate(rate_hz));
        }
        let mut sortie = match &self.plan {
            Plan::Free { field: file, aircraft, launch } => {
                let mut field = Field::read(&document(file))?;
                field.change_weather(&weather)?;
                Sortie::free(Airframe::read(&document(aircraft))?, *launch, (field, file, weather), rate_hz)
            }
            Plan::Scenario { files, length_s, pilots } => {
                let mut scenario = Scenario::from_files(files)?;
                scenario.share_among(pilots);
                (scenario.rate_hz, scenario.length_s) = (rate_hz, *length_s);
                scenario.field.change_weather(&weather)?;
                Sortie::of_scenario(scenario, weather)
            }
            Plan::Lesson { name, files, is_demonstration } => {
                Sortie::of_lesson(Lesson::from_files(name, files)?, rate_hz, *is_demonstration).0
            }
        };
        self.commands.iter().for_each(|command| sortie.prepare(command.clone()));
        self.changes.iter().try_for_each(|change| sortie.redo(change))?;
        sortie.setup.changes.clone_from(&self.changes);
        Ok(sortie)
    }
}

impl Sortie {
    /// One aircraft, to be flown as the pilot likes. With its `field` come the file that that was read
    /// from, and the weather that it has been given since.
    pub fn free(
        airframe: Airframe,
        launch: Option<Launch>,
        (field, file, weather): (Field, &NamedText, WeatherChanges),
        rate_hz: NonZeroU32,
    ) -> Self {
        let aircraft = NamedText { name: airframe.name.clone(), text: airframe.text.clone() };
        let plan = Plan::Free { field: file.clone(), aircraft, launch };
        let mut world = World::new(field, rate_hz);
        world.spawn(airframe, launch);
        Self::new(
            Setup { rate_hz, weather, plan, commands: Vec::new(), changes: Vec::new() },
            Flight::Free(world.into()),
        )
    }

    /// `scenario`, whose field has been given `weather` since it was read.
    pub fn of_scenario(scenario: Scenario, weather: WeatherChanges) -> Self {
        let (setup, mut run) = (Setup::of_scenario(&scenario, weather), Run::new(scenario));
        // A pilot's tick must not wait for another thread. Without any, a crowd only runs slower.
        if !run.scenario().has_player() {
            run.set_threads(run.useful_threads()).ok();
        }
        Self::staged(setup, Act::Scenario(run.into()))
    }

    /// An attempt at `lesson` as it was read, and what a viewer needs to draw it.
    pub fn of_lesson(lesson: Lesson, rate_hz: NonZeroU32, is_demonstration: bool) -> (Self, Welcome) {
        let files = lesson.files();
        let attempt = Box::new(Attempt::new(lesson, rate_hz, is_demonstration));
        let welcome = attempt.welcome();
        let briefing = welcome.programme.clone().and_then(|programme| programme.lesson).unwrap_or_default();
        let plan = Plan::Lesson { name: briefing.name, files, is_demonstration };
        let setup = Setup {
            rate_hz,
            weather: WeatherChanges::default(),
            plan,
            commands: Vec::new(),
            changes: Vec::new(),
        };
        (Self::staged(setup, Act::Lesson { attempt, is_test: briefing.is_test, is_demonstration }), welcome)
    }

    fn staged(setup: Setup, act: Act) -> Self {
        Self::new(setup, Flight::Staged(Showing::new(act).into()))
    }

    /// Does again what was done when `change` was noted.
    pub fn redo(&mut self, change: &Change) -> Result<(), SetupError> {
        match change {
            Change::Command(command) => self.apply(command),
            Change::Refit(file) => drop(self.refit(model_of(file)?)),
            Change::Rewind(age) => self.rewind(*age),
            Change::CommandTo { aircraft, command } => self.apply_to(*aircraft, command),
            Change::Board(boarding) => drop(self.board(boarding, model_of(&boarding.file)?)),
        }
        Ok(())
    }
}

fn model_of(file: &NamedText) -> Result<Model, Problems> {
    Airframe::read(&document(file)).map(Model::new)
}

fn document(file: &NamedText) -> Document {
    Document::new(&file.name, &file.text)
}
