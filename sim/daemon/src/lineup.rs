//! What a pilot has chosen to fly or watch, and changing it while the daemon runs.
//!
//! All the slow work is done here, so that the tick thread has only to swap one value for another.

mod picks;

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tipstall_airframe::Airframe;
use tipstall_field::{BadWeather, Field};
use tipstall_lesson::Lesson;
use tipstall_protocol::{
    AircraftState, Command, Excerpt, Launch, NamedText, WeatherChanges, Welcome, printable,
};
use tipstall_recording::{Archive, Ghost, Recording, RecordingError};
use tipstall_scenario::Scenario;
use tipstall_sortie::{Sortie, settings_of};
use tipstall_store::{Document, Kind, Library};
use tipstall_world::Model;

pub(crate) use self::picks::{Entry, Site};
use crate::ServeError;
use crate::catalogue::title_of;
use crate::live::{Haunting, Live};
use crate::permits::can_fail;
use crate::replay::Playing;
use crate::stage::{Order, Stage};
use crate::staging::{showing, watchable};
use crate::tuner::TuneError;

/// More than an aircraft holds.
const MOST_FAULTS_KEPT: usize = 32;

#[derive(Clone)]
pub(crate) struct Lineup {
    library: Library,
    rate_hz: NonZeroU32,
    staging: u32,
    pub(crate) ours: Entry,
    pub(crate) site: Site,
    /// By name, those that were left with tuning that is not saved.
    set_aside: BTreeMap<String, Entry>,
    diversion: Option<Diversion>,
    /// With the title of its field.
    ghost: Option<(Arc<Ghost>, Excerpt, String)>,
    /// The drill and the timed failures of the free flight, which each new one is given.
    faults: Vec<Command>,
}

/// A scenario, a lesson or a replay that is on in place of the free flight.
#[derive(Clone)]
struct Diversion {
    welcome: Welcome,
    /// The pilot's own aircraft as it was left, with its launch and its aids.
    left: AircraftState,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LineupError {
    #[error("nothing that is installed is called `{}`: use one of {}", printable(.0), .1.join(", "))]
    NotInstalled(String, Vec<String>),
    #[error(transparent)]
    File(#[from] ServeError),
    #[error(transparent)]
    Weather(#[from] BadWeather),
    #[error(transparent)]
    Tuning(#[from] TuneError),
}

impl Lineup {
    pub(crate) fn new(library: &Library, ours: Entry, site: Site, rate_hz: NonZeroU32) -> Self {
        Self {
            library: library.clone(),
            rate_hz,
            staging: 0,
            ours,
            site,
            set_aside: BTreeMap::new(),
            diversion: None,
            ghost: None,
            faults: Vec::new(),
        }
    }

    pub(crate) fn obeys(command: &Command) -> bool {
        use Command::*;
        let is_tuning = matches!(command, Tune { .. } | SaveTuning | RevertTuning);
        is_tuning
            || matches!(command, SetAircraft { .. } | SetField { .. } | SetScenario { .. } | SetWeather(_))
            || matches!(command, SetLesson { .. } | Replay { .. } | SetGhost { .. })
    }

    /// Returns what the tick thread must then do. `now` is the aircraft as it is being flown.
    pub(crate) fn obey(&mut self, command: Command, now: &AircraftState) -> Result<Order, LineupError> {
        match &command {
            Command::SetAircraft { name } => {
                // One that was given by its path can be gone back to.
                let set_aside = Some(name.to_lowercase()).filter(|name| self.set_aside.contains_key(name));
                let name = set_aside.map_or_else(|| self.installed(Kind::Aircraft, name), Ok)?;
                if self.ours.tuner.status().is_unsaved {
                    self.set_aside.insert(self.ours.name.to_lowercase(), self.ours.clone());
                }
                let next =
                    self.set_aside.remove(&name).map_or_else(|| Entry::read(&self.library, &name), Ok)?;
                let launch = now.start.launch;
                let suits = !launch.starts_on_ground() || next.starts_like(&self.ours);
                self.ours = next;
                return Ok(self.restage(suits.then_some(launch), now));
            }
            Command::SetField { name } => {
                self.site = Site::read(&self.library, &self.installed(Kind::Field, name)?)?;
                return Ok(self.restage(Some(now.start.launch), now));
            }
            Command::SetScenario { name: Some(name) } => {
                let scenario = watchable(&self.installed(Kind::Scenario, name)?, &self.library)?;
                let sortie = self.play(scenario, WeatherChanges::default(), now);
                return Ok(self.order_to_fly(sortie));
            }
            Command::SetLesson { name, demonstration } => {
                let sortie = self.teach(&self.installed(Kind::Lesson, name)?, *demonstration, now)?;
                return Ok(self.order_to_fly(sortie));
            }
            Command::Replay { recording, from_s } => {
                let (playing, mut welcome) =
                    Playing::open(&self.recorded(recording)?, *from_s, self.rate_hz)?;
                welcome.replay.iter_mut().for_each(|replay| replay.can_be_left = true);
                self.divert(welcome, now);
                return Ok(Order::Restage {
                    stage: Stage::Replay(playing.into()),
                    staging: self.next_staging(),
                });
            }
            Command::SetGhost { recording, from_s } => {
                match recording {
                    Some(name) => self.summon(&self.recorded(name)?, *from_s)?,
                    None => self.ghost = None,
                }
                return Ok(Order::Haunt { ghost: self.haunting(), staging: self.next_staging() });
            }
            Command::SetScenario { name: None } => {
                if let Some(Diversion { left, .. }) = self.diversion.take() {
                    return Ok(self.restage(Some(left.start.launch), &left));
                }
            }
            Command::Tune { key, value } => {
                self.ours.airframe = self.ours.tuner.tune(key, *value)?;
                return Ok(self.refit());
            }
            Command::RevertTuning => {
                self.ours.airframe = self.ours.tuner.revert()?;
                return Ok(self.refit());
            }
            Command::SaveTuning => self.ours.tuner.save()?,
            Command::SetWeather(changes) => self.site.change_weather(*changes)?,
            _ => {}
        }
        Ok(Order::Command(command))
    }

    /// The sortie of `scenario`, whose field has been given `weather`.
    pub(crate) fn play(
        &mut self,
        mut scenario: Scenario,
        weather: WeatherChanges,
        now: &AircraftState,
    ) -> Sortie {
        scenario.rate_hz = self.rate_hz;
        self.divert_to(showing(scenario, weather), now)
    }

    /// The sortie of a lesson, by its name or path.
    pub(crate) fn teach(
        &mut self,
        name: &str,
        is_demonstration: bool,
        now: &AircraftState,
    ) -> Result<Sortie, ServeError> {
        let lesson =
            Lesson::read(&name.to_lowercase(), &self.library.find(Kind::Lesson, name)?, &self.library)?;
        let field = lesson.field.clone();
        let (sortie, welcome) = Sortie::of_lesson(lesson, self.rate_hz, is_demonstration);
        Ok(self.divert_to((sortie, signed(welcome, &field)), now))
    }

    fn divert_to(&mut self, (mut sortie, mut welcome): (Sortie, Welcome), now: &AircraftState) -> Sortie {
        welcome.programme.iter_mut().for_each(|programme| programme.can_be_left = true);
        let left = self.divert(welcome, now);
        if sortie.is_piloted() {
            sortie.prepare(Command::SetAutotrim { on: left.autotrim });
            sortie.prepare(Command::SetLevelling { on: left.aids.levelling });
        }
        sortie
    }

    /// Puts what `welcome` describes in place of the flight in which the pilot's aircraft is as `now`.
    /// Returns the aircraft of the free flight.
    fn divert(&mut self, welcome: Welcome, now: &AircraftState) -> &AircraftState {
        let left = self.diversion.take().map_or_else(|| now.clone(), |diversion| diversion.left);
        &self.diversion.insert(Diversion { welcome, left }).left
    }

    /// Takes the flight at `from_s` in that recording for the ghost.
    pub(crate) fn summon(&mut self, path: &Path, from_s: f64) -> Result<(), ServeError> {
        let (mut recording, mut excerpt) = (Recording::open(path)?, Excerpt::default());
        (excerpt.name, excerpt.from_s) = (recording.name(), from_s);
        let field = title_of(&recording.welcome().field);
        if field != self.field_title() {
            return Err(ServeError::GhostElsewhere(printable(&field).to_string()));
        }
        let ghost = Ghost::of(&mut recording, from_s)?;
        // A viewer that could not build it would show nothing at all.
        Airframe::read(&Document::new(&ghost.aircraft().name, &ghost.aircraft().text))?;
        self.ghost = Some((ghost.into(), excerpt, field));
        Ok(())
    }

    fn field_title(&self) -> String {
        title_of(self.diversion.as_ref().map_or(&self.site.file, |diversion| &diversion.welcome.field))
    }

    /// It is seen only at its own field.
    fn ghost_here(&self) -> Option<(&Arc<Ghost>, &Excerpt)> {
        let (ghost, excerpt, field) = self.ghost.as_ref()?;
        (*field == self.field_title()).then_some((ghost, excerpt))
    }

    /// Remembers any failure that `command` sets for every free flight.
    pub(crate) fn note_faults(&mut self, command: &Command) {
        match command {
            _ if self.diversion.is_some() => {}
            Command::Mend => self.faults.clear(),
            Command::SetDrill { .. } => self.faults = vec![command.clone()],
            Command::Fail(plan) if plan.after_s.or(plan.within_s).is_some() => {
                self.faults.drain(..self.faults.len().saturating_sub(MOST_FAULTS_KEPT));
                self.faults.push(command.clone());
            }
            _ => {}
        }
    }

    fn recorded(&self, name: &str) -> Result<PathBuf, ServeError> {
        let archive =
            Archive::of(&self.library).ok_or_else(|| RecordingError::Unknown(printable(name).to_string()))?;
        Ok(archive.find(name)?.path)
    }

    /// The pilot's own aircraft, while something else is on in its place.
    pub(crate) fn left_behind(&self) -> Option<&AircraftState> {
        self.diversion.as_ref().map(|diversion| &diversion.left)
    }

    pub(crate) fn warn_of_unsaved_tuning(&self) {
        for entry in self.set_aside.values().chain([&self.ours]).filter(|it| it.tuner.status().is_unsaved) {
            tracing::warn!(
                "the tuning of {} was not saved: click Save to keep it next time",
                printable(&entry.name)
            );
        }
    }

    /// Whoever sends a command may not have this machine's files opened by path.
    fn installed(&self, kind: Kind, name: &str) -> Result<String, LineupError> {
        let (wanted, names) = (name.trim().to_lowercase(), self.library.names(kind));
        if names.contains(&wanted) { Ok(wanted) } else { Err(LineupError::NotInstalled(wanted, names)) }
    }

    fn refit(&self) -> Order {
        let Airframe { name, text, .. } = &self.ours.airframe;
        Order::Refit(
            Model::new(self.ours.airframe.clone()).into(),
            NamedText { name: name.clone(), text: text.clone() },
        )
    }

    fn restage(&mut self, launch: Option<Launch>, now: &AircraftState) -> Order {
        if !self.faults.is_empty() {
            self.site.draw_afresh();
        }
        let mut sortie = self.free_flight(launch);
        let faults = self.faults.iter().filter(|command| can_fail(&self.ours.airframe, command).is_ok());
        faults.for_each(|command| sortie.prepare(command.clone()));
        settings_of(now).into_iter().for_each(|command| sortie.prepare(command));
        self.diversion = None;
        self.order_to_fly(sortie)
    }

    fn order_to_fly(&mut self, sortie: Sortie) -> Order {
        Order::Restage { staging: self.next_staging(), stage: self.stage(sortie) }
    }

    fn next_staging(&mut self) -> u32 {
        self.staging = self.staging.wrapping_add(1);
        self.staging
    }

    /// `sortie` is the one that this now describes.
    pub(crate) fn stage(&self, sortie: Sortie) -> Stage {
        sortie.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
        Stage::Live(Live::new(sortie, self.welcome_without_the_ghost(), self.haunting()).into())
    }

    fn haunting(&self) -> Option<Haunting> {
        let (ghost, _) = self.ghost_here()?;
        Some(Haunting::new(ghost.clone(), self.diversion.as_ref().map_or(1, |it| it.welcome.aircraft.len())))
    }

    pub(crate) fn free_flight(&self, launch: Option<Launch>) -> Sortie {
        let (airframe, Site { field, file, air, .. }) = (&self.ours.airframe, &self.site);
        tracing::info!(
            "{}: {:.2} m, {:.2} kg, at {}, {} Hz",
            printable(&airframe.name),
            airframe.span_m(),
            airframe.mass().kg,
            printable(&field.name),
            self.rate_hz
        );
        Sortie::free(airframe.clone(), launch, (field.clone(), file, *air), self.rate_hz)
    }

    pub(crate) fn welcome(&self) -> Welcome {
        let mut welcome = self.welcome_without_the_ghost();
        if let Some((ghost, excerpt)) = self.ghost_here().filter(|_| welcome.replay.is_none()) {
            welcome.aircraft.push(ghost.aircraft().clone());
            welcome.ghost = Some(excerpt.clone());
        }
        welcome
    }

    fn welcome_without_the_ghost(&self) -> Welcome {
        if let Some(diversion) = &self.diversion {
            let mut welcome = diversion.welcome.clone();
            welcome.staging = self.staging;
            return welcome;
        }
        let Self { ours, site, .. } = self;
        let mut welcome = Welcome::default();
        (welcome.staging, welcome.tuning) = (self.staging, ours.tuner.status());
        (welcome.aircraft_name, welcome.field_name) = (ours.name.clone(), site.name.clone());
        welcome.aircraft = vec![NamedText { name: ours.name.clone(), text: ours.airframe.text.clone() }];
        welcome.field = site.file.clone();
        signed(welcome, &site.field)
    }
}

/// With what a viewer needs in order to be sure that it sees what is being flown.
pub(crate) fn signed(mut welcome: Welcome, field: &Field) -> Welcome {
    welcome.dialect = tipstall_protocol::DIALECT;
    (welcome.fingerprint, welcome.weather) = (field.fingerprint(), field.weather());
    welcome
}
